//! One connection to the broker, from its making to its failure.

use std::convert::Infallible;
use std::io::ErrorKind;
use std::time::Duration;

use futures_util::future::{select_all, try_join_all};
use pulsar::error::{ConnectionError, ConsumerError, ProducerError, ServiceDiscoveryError};
use pulsar::{Authentication, ConnectionRetryOptions, OperationRetryOptions, Pulsar, TokioExecutor};

use super::Link;
use super::publish::Attempts;
use super::settings::{CA_FILE, Settings, TOKEN};

/// How long the broker may take over any one answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// How often a quiet broker is asked whether it is still there.
const HEARTBEAT: Duration = Duration::from_secs(10);

pub type Client = Pulsar<TokioExecutor>;
/// Work that ends only by failing.
pub type Ended = Result<Infallible, Failure>;

pub enum Failure {
    Broker(pulsar::Error),
    Store(laneway_runtime::Error),
    Closed,
    Repartitioned,
}

impl Link<'_> {
    pub(super) async fn run(&self, attempts: &mut Attempts) -> Ended {
        let Settings { topic, .. } = &self.broker.settings;
        let client = connect(&self.broker.settings).await?;
        let count = client.lookup_partitioned_topic_number(topic).await?;
        // The client's own consumer of several partitions hides their failures, so each partition gets one.
        let partitions: Vec<String> = match count {
            0 => vec![topic.clone()],
            _ => (0..count).map(|index| format!("{topic}-partition-{index}")).collect(),
        };
        // These come first: a broker need not keep what is published to a topic that has no subscription.
        let consumers = try_join_all(partitions.iter().map(|partition| self.subscribe(&client, partition))).await?;
        let consuming = select_all(consumers.into_iter().map(|consumer| Box::pin(self.consume(consumer))));
        tokio::select! {
            (ended, ..) = consuming => ended,
            ended = self.publish(&client, attempts) => ended,
            ended = watch(&client, topic, count) => ended,
        }
    }
}

/// The client is told to give up soon, because an operator hears nothing of its own retries.
async fn connect(settings: &Settings) -> Result<Client, pulsar::Error> {
    let connections = ConnectionRetryOptions { max_retries: 0, connection_timeout: PATIENCE, ..Default::default() };
    let operations = OperationRetryOptions {
        operation_timeout: PATIENCE,
        retry_delay: Duration::from_millis(500),
        max_retries: Some(2),
    };
    let mut builder = Pulsar::builder(settings.url.as_str(), TokioExecutor)
        .with_connection_retry_options(connections)
        .with_operation_retry_options(operations);
    if let Some(token) = &settings.token {
        builder = builder.with_auth(Authentication { name: "token".to_owned(), data: token.clone().into_bytes() });
    }
    if let Some(authorities) = &settings.authorities {
        builder = builder.with_certificate_chain(authorities.clone().into_bytes());
    }
    builder.build().await
}

/// Notices a broker that hangs while there is nothing to send, and partitions that nobody reads yet.
async fn watch(client: &Client, topic: &str, partitions: u32) -> Ended {
    loop {
        tokio::time::sleep(HEARTBEAT).await;
        if client.lookup_partitioned_topic_number(topic).await? != partitions {
            return Err(Failure::Repartitioned);
        }
    }
}

impl Failure {
    pub fn in_words(&self, settings: &Settings) -> String {
        let what = match self {
            Self::Store(cause) => return format!("Laneway cannot store the broker's work: {cause}"),
            Self::Closed => "closed the connection".to_owned(),
            Self::Repartitioned => "has changed the topic's partitions".to_owned(),
            Self::Broker(error) => describe(error, settings),
        };
        // A broker may quote the token in its refusal.
        let what = settings.token.iter().fold(what, |what, token| what.replace(token, "(the token)"));
        format!("The broker at {} {:.500}.", settings.url, what.trim_end_matches('.'))
    }
}

fn describe(error: &pulsar::Error, settings: &Settings) -> String {
    match (connection_error(error), error) {
        (Some(ConnectionError::Io(cause)), _) => match cause.kind() {
            ErrorKind::ConnectionRefused => "cannot be reached: nothing listens there".to_owned(),
            ErrorKind::TimedOut => format!("did not answer within {} seconds", PATIENCE.as_secs()),
            // The client gives this one error for every handshake that fails.
            ErrorKind::Other if settings.uses_tls() => {
                format!("could not be signed in to. Check the address, {TOKEN}, and that {CA_FILE} vouches for it")
            }
            ErrorKind::Other => {
                format!("could not be signed in to. Check the address, {TOKEN}, and whether it needs TLS")
            }
            _ => format!("cannot be reached: {cause}"),
        },
        (Some(ConnectionError::NotFound), _) => "cannot be reached: its name was not found".to_owned(),
        (Some(ConnectionError::Disconnected | ConnectionError::Canceled), _) => "closed the connection".to_owned(),
        (Some(ConnectionError::PulsarError(_, Some(reason))), _)
        | (_, pulsar::Error::ServiceDiscovery(ServiceDiscoveryError::Query(_, Some(reason)))) => {
            format!("refused {}: {reason}", settings.topic)
        }
        _ => format!("failed: {error}"),
    }
}

pub fn connection_error(error: &pulsar::Error) -> Option<&ConnectionError> {
    match error {
        pulsar::Error::Connection(cause)
        | pulsar::Error::Consumer(ConsumerError::Connection(cause))
        | pulsar::Error::Producer(ProducerError::Connection(cause))
        | pulsar::Error::ServiceDiscovery(ServiceDiscoveryError::Connection(cause)) => Some(cause),
        _ => None,
    }
}

impl<Cause: Into<pulsar::Error>> From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self::Broker(cause.into())
    }
}
