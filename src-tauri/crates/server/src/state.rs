//! What every request handler shares.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use laneway_foi::Foi;
use laneway_journey::Journeys;
use laneway_runtime::Runtime;
use tokio::sync::{Mutex, watch};

use crate::auth::{Credentials, Keycloak};
use crate::settings::Sources;

pub type AppState = Arc<App>;

pub struct App {
    pub runtime: Runtime,
    pub foi: Foi,
    pub journeys: Journeys,
    pub credentials: Credentials,
    pub keycloak: Keycloak,
    pub sources: Sources,
    /// Where the host listens.
    pub address: SocketAddr,
    pub demo: bool,
    /// Held while the demo is reset or its clock is moved.
    pub demo_controls: Mutex<()>,
    pub stopping: watch::Receiver<bool>,
}

impl App {
    /// The address at which this machine reaches the host.
    pub fn url(&self) -> String {
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or(Ipv4Addr::LOCALHOST.into());
        format!("http://{}", SocketAddr::new(ip, self.address.port()))
    }

    /// Resolves when the host begins to stop.
    pub fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.clone();
        async move { drop(stopping.wait_for(|stopping| *stopping).await) }
    }
}
