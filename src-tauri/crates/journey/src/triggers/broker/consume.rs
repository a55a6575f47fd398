//! Reads the topic into the inbox. A message is acknowledged only once its result is on disk.

use futures_util::future::try_join_all;
use futures_util::{FutureExt, StreamExt};
use laneway_runtime::Actor;
use pulsar::consumer::{InitialPosition, Message};
use pulsar::error::{ConnectionError, ConsumerError};
use pulsar::{ConsumerOptions, SubType, TokioExecutor};

use super::Link;
use super::connection::{Client, Ended, Failure};
use crate::TOPIC;
use crate::store::Page;
use crate::store::inbox::{self, Receipt};
use crate::view::TriggerResult;

/// How many messages are fetched ahead, and how many may share a commit.
const WINDOW: u32 = 100;
const UNREADABLE: &str = "At least one message cannot be unpacked, and stays in the broker's backlog. \
    Its sender must publish it again with LZ4, zlib, Zstandard or no compression.";

type Consumer = pulsar::Consumer<Vec<u8>, TokioExecutor>;

impl Link<'_> {
    pub(super) async fn subscribe(&self, client: &Client, topic: &str) -> Result<Consumer, pulsar::Error> {
        let options = ConsumerOptions::default()
            .with_initial_position(InitialPosition::Earliest)
            .with_receiver_queue_size(WINDOW);
        let builder = client.consumer().with_topic(topic).with_subscription(&self.broker.settings.subscription);
        builder.with_subscription_type(SubType::KeyShared).with_batch_size(WINDOW).with_options(options).build().await
    }

    pub(super) async fn consume(&self, mut consumer: Consumer) -> Ended {
        loop {
            let first = consumer.next().await.ok_or(Failure::Closed)?;
            let mut arrived = vec![first];
            arrived.extend(std::iter::from_fn(|| consumer.next().now_or_never()?).take(WINDOW as usize));
            let (mut messages, mut unreadable) = (Vec::new(), None);
            for message in arrived {
                match message {
                    Ok(message) => messages.push(message),
                    Err(error) if is_unreadable(&error) => unreadable = Some(error),
                    Err(error) => return Err(error.into()),
                }
            }
            self.store(&mut messages).await?;
            if let Some(error) = unreadable {
                self.tell_of_unreadable(&error).await?;
            }
            for message in messages.iter().filter(|message| ends_its_batch(message)) {
                consumer.ack(message).await?;
            }
        }
    }

    async fn store(&self, messages: &mut [Message<Vec<u8>>]) -> Result<(), Failure> {
        let commits = messages.iter_mut().map(|message| {
            let (journeys, bytes) = (self.journeys.clone(), std::mem::take(&mut message.payload.data));
            self.runtime.execute(Actor::SYSTEM, move |tx| {
                journeys.receive_afterwards(tx, bytes, None);
                Ok(())
            })
        });
        let commits: Vec<_> = commits.collect();
        try_join_all(commits).await.map(drop).map_err(Failure::Store)
    }

    /// The client gives neither the bytes nor the id of such a message, so it cannot be kept or acknowledged.
    /// It comes again on each connection, and one open alert stands for all.
    async fn tell_of_unreadable(&self, error: &pulsar::Error) -> Result<(), Failure> {
        let reason = format!("{UNREADABLE} The cause: {:.300}.", error.to_string());
        let told = self.runtime.execute(Actor::SYSTEM, move |tx| {
            if inbox::alerts(tx.db(), Page::new(None, None))?.iter().any(|alert| alert.reason.starts_with(UNREADABLE)) {
                return Ok(());
            }
            tx.touch(TOPIC);
            let receipt = Receipt::of(None, TriggerResult::Parked, reason);
            Ok(inbox::put(tx.db(), None, tx.now().timestamp_millis(), &receipt, None)?)
        });
        told.await.map_err(Failure::Store)
    }
}

fn is_unreadable(error: &pulsar::Error) -> bool {
    matches!(
        error,
        pulsar::Error::Consumer(ConsumerError::Io(_)) | pulsar::Error::Connection(ConnectionError::Decoding(_))
    )
}

/// Other producers may batch, and the broker takes the acknowledgement of any one message for that of its whole batch.
fn ends_its_batch(message: &Message<Vec<u8>>) -> bool {
    let place = message.message_id.id.batch_index.zip(message.message_id.batch_size);
    place.is_none_or(|(index, size)| index + 1 >= size)
}
