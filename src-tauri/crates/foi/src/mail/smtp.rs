//! Handing a letter to the office's mail server.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use laneway_engine::{CallFailure, CallReport, Exchange, Id, Variables};
use laneway_runtime::http::Url;
use lettre::message::header::ContentType;
use lettre::message::{Mailbox, Message};
use lettre::transport::smtp::authentication::Credentials;
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Tokio1Executor};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::view::LetterText;
use crate::{Key, Settings};

const TIME_TO_CONNECT: Duration = Duration::from_secs(15);
const TIME_TO_SEND: Duration = Duration::from_secs(60);

/// Mail servers turn away a client that opens many connections.
static CONNECTIONS: Semaphore = Semaphore::const_new(4);

type Outcome<T = ()> = Result<T, CallFailure>;
type Transport = AsyncSmtpTransport<Tokio1Executor>;

/// Connects and signs in with these settings, and sends nothing.
pub async fn check_smtp(settings: &Settings) -> Outcome {
    let transport = transport(settings)?;
    sender(settings)?;
    reach(&transport).await
}

/// The report holds neither the address nor the server's own words, which may repeat it.
pub async fn send(settings: &Settings, call: Id, to: &str, text: LetterText) -> CallReport {
    let _turn = CONNECTIONS.acquire().await;
    let (started, mut status) = (Instant::now(), None);
    let outcome = async {
        let (transport, message) = (transport(settings)?, message(settings, call, to, text)?);
        // A failure here is known to have sent nothing, which one in the middle of sending is not.
        reach(&transport).await?;
        let reply = timeout(TIME_TO_SEND, transport.send(message)).await.ok();
        status = reply
            .as_ref()
            .and_then(|reply| reply.as_ref().map_or_else(|error| error.status(), |ok| Some(ok.code())))
            .map(u16::from);
        match (reply, status) {
            (Some(Ok(_)), _) => Ok(Variables::from([("acknowledge".into(), laneway_engine::Value::Boolean(false))])),
            (_, Some(code @ ..500)) => {
                Err(CallFailure::Passing(format!("The mail server put the letter off ({code}).")))
            }
            (_, Some(code)) => Err(CallFailure::Final(format!(
                "The mail server refused the letter ({code}). Check the applicant's address, and then retry."
            ))),
            _ => Err(CallFailure::Final(
                "The mail server broke off, so the letter may or may not have gone. Check before you retry it.".into(),
            )),
        }
    }
    .await;
    let millis = started.elapsed().as_millis().try_into().unwrap_or(u32::MAX);
    let exchange =
        Exchange { system: "Mail server".into(), request: "SMTP".into(), status, millis, ..Exchange::default() };
    CallReport { exchanges: vec![exchange], outcome }
}

async fn reach(transport: &Transport) -> Outcome {
    let cause = match timeout(TIME_TO_CONNECT, transport.test_connection()).await {
        Ok(Ok(true)) => return Ok(()),
        Ok(Err(error)) => match error.status().map(u16::from) {
            Some(code @ (530 | 534 | 535)) => format!("did not accept the user name and password ({code})"),
            Some(code) => format!("turned Laneway away ({code})"),
            None => format!("could not be reached: {:.200}", error.to_string()),
        },
        Ok(Ok(false)) | Err(_) => "did not answer".to_owned(),
    };
    Err(CallFailure::Passing(format!("The mail server {cause}.")))
}

fn transport(settings: &Settings) -> Outcome<Transport> {
    let malformed = || wrong(Key::SmtpUrl, "must look like smtps://host:465 or smtp://host:587?tls=required");
    let url = Url::parse(settings.get(Key::SmtpUrl).unwrap_or_default()).map_err(|_| malformed())?;
    let builder = Transport::from_url(url.as_str()).map_err(|_| malformed())?;
    let Some(user) = settings.get(Key::SmtpUser) else { return Ok(builder.build()) };
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
    if !(is_local || url.scheme() == "smtps" || url.query() == Some("tls=required")) {
        return Err(wrong(
            Key::SmtpUrl,
            "must use smtps:// or ?tls=required, or the password would travel in the clear",
        ));
    }
    let password = settings.get(Key::SmtpPassword).unwrap_or_default();
    Ok(builder.credentials(Credentials::new(user.to_owned(), password.to_owned())).build())
}

fn sender(settings: &Settings) -> Outcome<Mailbox> {
    let from = settings.get(Key::MailFrom).and_then(|from| from.parse().ok());
    from.ok_or_else(|| wrong(Key::MailFrom, "must be the sender's address, such as foi@example.org"))
}

fn message(settings: &Settings, call: Id, to: &str, LetterText { subject, body }: LetterText) -> Outcome<Message> {
    let unusable = "The applicant's email address cannot be used. Correct it on the request, and then retry.";
    let (from, to) = (sender(settings)?, to.parse::<Address>().map_err(|_| CallFailure::Final(unusable.into()))?);
    // The same at every attempt, so that a mailbox can drop a repeat.
    let id = format!("<{call}@{}>", from.email.domain());
    let message = Message::builder().message_id(Some(id)).from(from).to(to.into()).subject(subject);
    message.header(ContentType::TEXT_PLAIN).body(body).map_err(|_| CallFailure::Final(unusable.into()))
}

fn wrong(key: Key, what: &str) -> CallFailure {
    CallFailure::Final(format!("{} {what}.", key.name()))
}
