//! Who is asking, across the kinds of work.

use axum::extract::State;
use laneway_casework::view::Person;
use laneway_foi::view::Session;
use laneway_runtime::{Actor, Error};

use super::Reply;
use crate::auth::Caller;
use crate::body::Json;
use crate::state::AppState;

/// Refuses someone who has no part in any work.
pub fn person(actor: &Actor) -> Result<Person, Error> {
    laneway_foi::person(actor).or_else(|refusal| laneway_journey::person(actor).ok_or(refusal))
}

pub fn demo_person(id: &str) -> Option<Actor> {
    demo_people().find(|person| person.id == id)
}

fn demo_people() -> impl Iterator<Item = Actor> {
    laneway_foi::demo::people().into_iter().chain(laneway_journey::demo::people())
}

/// Who the caller is, and the time.
#[utoipa::path(get, path = "/api/session", responses((status = 200, body = Session)))]
pub async fn session(State(app): State<AppState>, Caller(actor): Caller) -> Reply<Session> {
    Ok(Json(Session {
        demo: app.demo,
        sees_applications: laneway_journey::is_staff(&actor),
        sees_exchanges: laneway_casework::oversees(&actor),
        demo_people: demo_people().filter(|_| app.demo).map(|actor| person(&actor)).collect::<Result<_, _>>()?,
        ..app.foi.session(&actor, person(&actor)?, app.runtime.now())
    }))
}
