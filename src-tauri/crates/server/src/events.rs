//! The event stream that keeps screens live.

use std::convert::Infallible;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures_util::{Stream, StreamExt, stream};
use laneway_runtime::Revisions;

use crate::auth::Pass;
use crate::state::AppState;

/// Commits that follow an event this closely are told in one.
const QUIET: Duration = Duration::from_millis(40);
const TOPICS: [&str; 5] = ["foi", "journey", "exchange", "engine", "clock"];

/// Server-sent events named `changed`, each with the `topics` that commits have touched. The first names them all.
///
/// An event carries no ids or data, so it tells nobody anything that they may not see. For staff, the stream
/// ends with their session or token.
#[utoipa::path(get, path = "/api/events", responses((status = 200, content_type = "text/event-stream", body = String)))]
pub async fn events(
    State(app): State<AppState>,
    pass: Option<Extension<Pass>>,
) -> Sse<impl Stream<Item = Result<Event, Infallible>>> {
    let changes = stream::unfold((app.runtime.revisions(), None::<Revisions>), |(mut revisions, told)| async move {
        if told.is_some() {
            tokio::time::sleep(QUIET).await;
            revisions.changed().await.ok()?;
        }
        let now = revisions.borrow_and_update().clone();
        let topics: Vec<_> = TOPICS
            .into_iter()
            .filter(|topic| told.as_ref().is_none_or(|told| told.get(topic) != now.get(topic)))
            .collect();
        let event = Event::default().event("changed").data(serde_json::json!({ "topics": topics }).to_string());
        Some((Ok(event), (revisions, Some(now))))
    });
    let lapsed = async {
        match pass {
            Some(Extension(pass)) => pass.lapsed().await,
            None => std::future::pending().await,
        }
    };
    Sse::new(changes.take_until(app.stopped()).take_until(lapsed)).keep_alive(KeepAlive::default())
}
