//! Services, applications, and the journeys that run several services in order.
//!
//! A `service` is a workflow compiled to BPMN, and a journey is a service generated from a `mapping`. An `application`
//! is one run of either. A child tells its journey of each move by one of the `triggers`.

mod access;
mod application;
pub mod demo;
mod mapping;
mod reading;
mod screens;
mod service;
mod store;
mod triggers;
pub mod view;

use std::sync::{Arc, OnceLock};

use laneway_casework::remote::RemoteServices;
use quick_cache::sync::Cache;

pub use self::access::{is_staff, person};
pub use self::application::MAX_FILE_BYTES;
pub use self::screens::Reader;
use self::service::Service;
pub use self::triggers::Broker;

/// The topic that screens listen to, and the kind of this work's entries in a case's history.
const TOPIC: &str = "journey";
const CACHED_SERVICES: usize = 1000;

/// It is cheap to clone.
#[derive(Clone)]
pub struct Journeys {
    shared: Arc<Shared>,
}

struct Shared {
    /// Published versions, by their process definition.
    services: Cache<i64, Arc<Service>>,
    /// Without one, triggers go straight to the inbox.
    broker: Option<Broker>,
    gateway: OnceLock<Arc<dyn RemoteServices>>,
}

impl Journeys {
    pub fn new(broker: Option<Broker>) -> Self {
        Self { shared: Arc::new(Shared { services: Cache::new(CACHED_SERVICES), broker, gateway: OnceLock::new() }) }
    }
}
