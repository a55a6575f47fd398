//! What the console loads first: the session, the lists and the queues.

use axum::extract::State;
use laneway_foi::view::{EventPage, EventQuery, QueuePage, QueueQuery, Reference};

use super::Reply;
use super::connected::Staff;
use crate::auth::Caller;
use crate::body::Query;
use crate::state::AppState;

/// The lists that forms choose from.
#[utoipa::path(get, path = "/api/reference", responses((status = 200, body = Reference)))]
pub async fn reference(State(app): State<AppState>, caller: Caller) -> Reply<Reference> {
    app.screen(caller, |reader| reader.reference()).await
}

/// One page of the request queue.
#[utoipa::path(get, path = "/api/queue", params(QueueQuery), responses((status = 200, body = QueuePage)))]
pub async fn queue(State(app): State<AppState>, staff: Staff, Query(query): Query<QueueQuery>) -> Reply<QueuePage> {
    app.screen_of_requests(staff, move |reader| reader.queue(&query)).await
}

/// One page of the event queue.
#[utoipa::path(get, path = "/api/queue/events", params(EventQuery), responses((status = 200, body = EventPage)))]
pub async fn event_queue(
    State(app): State<AppState>,
    staff: Staff,
    Query(query): Query<EventQuery>,
) -> Reply<EventPage> {
    app.screen_of_requests(staff, move |reader| reader.events(&query)).await
}
