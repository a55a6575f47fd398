//! What every request handler shares.

use std::sync::Arc;

use laneway_foi::Foi;
use laneway_runtime::Runtime;
use tokio::sync::{Mutex, watch};

use crate::auth::Credentials;

pub type AppState = Arc<App>;

pub struct App {
    pub runtime: Runtime,
    pub foi: Foi,
    pub credentials: Credentials,
    pub demo: bool,
    /// Held while the demo is reset or its clock is moved.
    pub demo_controls: Mutex<()>,
    pub stopping: watch::Receiver<bool>,
}

impl App {
    /// Resolves when the host begins to stop.
    pub fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.clone();
        async move { drop(stopping.wait_for(|stopping| *stopping).await) }
    }
}
