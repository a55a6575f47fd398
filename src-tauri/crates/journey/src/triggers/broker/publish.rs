//! Empties the outbox into the topic, in order. A row goes only once the broker has it.

use laneway_runtime::{Actor, Error, Runtime};
use pulsar::error::ConnectionError;
use pulsar::producer::{Message, ProducerOptions};
use pulsar::routing_policy::RoutingPolicy;
use pulsar::{Producer, TokioExecutor};

use super::Link;
use super::connection::{Client, Ended, Failure, connection_error};
use crate::store::outbox::{self, Waiting};
use crate::{Journeys, TOPIC};

/// A broker hangs up, with no reason given, on a message that is this far over its limit. No smaller one can be.
const FRAME_PADDING: usize = 10 << 10;
const ATTEMPTS_AT_LARGE_MESSAGE: u32 = 3;

/// What became of some rows of the outbox.
#[derive(Default)]
pub struct Sent {
    /// The broker has these.
    taken: Vec<i64>,
    /// These go straight to the inbox.
    pub kept: Vec<Waiting>,
}

/// On how many connections the oldest row has been sent.
#[derive(Default)]
pub struct Attempts {
    row: i64,
    count: u32,
}

impl Attempts {
    /// Counts one more, and says whether the row must be taken for too large.
    fn are_used_up(&mut self, row: &Waiting) -> bool {
        *self = Self { row: row.id, count: if self.row == row.id { self.count.saturating_add(1) } else { 1 } };
        self.count > ATTEMPTS_AT_LARGE_MESSAGE && row.message.len() > FRAME_PADDING
    }
}

impl Journeys {
    /// Takes what has been sent out of the outbox, and gives the next rows.
    ///
    /// The writer reads them because [`super::Broker::wake`] comes before the commit. It runs this after the command
    /// that woke us, and answers only once both are on disk.
    pub(super) async fn turn_outbox(&self, runtime: &Runtime, sent: Sent) -> Result<Vec<Waiting>, Error> {
        let journeys = self.clone();
        let turn = runtime.execute(Actor::SYSTEM, move |tx| {
            for id in sent.taken.into_iter().chain(sent.kept.iter().map(|row| row.id)) {
                outbox::remove(tx.db(), id)?;
                tx.touch(TOPIC);
            }
            sent.kept.into_iter().for_each(|row| journeys.receive_afterwards(tx, row.message, None));
            Ok(outbox::oldest(tx.db())?)
        });
        turn.await
    }
}

impl Link<'_> {
    pub(super) async fn publish(&self, client: &Client, attempts: &mut Attempts) -> Ended {
        // Of the client's policies, only this one chooses the partition by the key.
        let routing_policy = Some(RoutingPolicy::RoundRobin);
        let options = ProducerOptions { routing_policy, block_queue_if_full: true, ..Default::default() };
        let mut producer =
            client.producer().with_topic(&self.broker.settings.topic).with_options(options).build().await?;
        let turn = async |sent| self.journeys.turn_outbox(self.runtime, sent).await.map_err(Failure::Store);
        let mut rows = turn(Sent::default()).await?;
        loop {
            let mut sent = Sent::default();
            let outcome = match rows.first() {
                None => {
                    self.report(None);
                    self.broker.outbox_filled.notified().await;
                    Ok(())
                }
                Some(oldest) if attempts.are_used_up(oldest) => {
                    sent.kept.extend(rows.into_iter().next());
                    Ok(())
                }
                Some(_) => send(&mut producer, rows, &mut sent).await,
            };
            for Waiting { parent, message, .. } in &sent.kept {
                let size = message.len();
                tracing::warn!(
                    "The broker will not take a trigger of {size} bytes, so it went straight to journey {parent}."
                );
            }
            rows = turn(sent).await?;
            outcome?;
            self.report(None);
        }
    }
}

/// Sends all the rows before it waits for the first receipt.
async fn send(
    producer: &mut Producer<TokioExecutor>,
    rows: Vec<Waiting>,
    sent: &mut Sent,
) -> Result<(), pulsar::Error> {
    let mut receipts = Vec::new();
    for row in &rows {
        let (payload, partition_key) = (row.message.clone(), Some(row.parent.clone()));
        receipts.push(producer.send_non_blocking(Message { payload, partition_key, ..Default::default() }).await?);
    }
    for (row, receipt) in rows.into_iter().zip(receipts) {
        match receipt.await {
            Ok(_) => sent.taken.push(row.id),
            Err(error) if is_over_topic_limit(&error) => sent.kept.push(row),
            Err(error) => return Err(error),
        }
    }
    Ok(())
}

/// The client passes on a refused send only as text.
fn is_over_topic_limit(error: &pulsar::Error) -> bool {
    matches!(connection_error(error), Some(ConnectionError::UnexpectedResponse(text)) if text.contains("maximum message size"))
}
