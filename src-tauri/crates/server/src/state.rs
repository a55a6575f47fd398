//! What every request handler shares.

use std::sync::Arc;

use laneway_runtime::Runtime;
use tokio::sync::watch;

use crate::auth::Credentials;

pub type AppState = Arc<App>;

pub struct App {
    pub runtime: Runtime,
    pub credentials: Credentials,
    pub demo: bool,
    pub stopping: watch::Receiver<bool>,
}

impl App {
    /// Resolves when the host begins to stop.
    pub fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.clone();
        async move { drop(stopping.wait_for(|stopping| *stopping).await) }
    }
}
