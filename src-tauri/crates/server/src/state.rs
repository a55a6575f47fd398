//! What every request handler shares.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use laneway_exchange::Gateway;
use laneway_foi::Foi;
use laneway_journey::Journeys;
use laneway_runtime::Runtime;
use tokio::sync::{Mutex, watch};

use crate::auth::{Credentials, Keycloak};
use crate::gateway::Secrets;
use crate::settings::Sources;

pub type AppState = Arc<App>;

pub struct App {
    pub runtime: Runtime,
    pub foi: Foi,
    pub journeys: Journeys,
    pub gateway: Gateway,
    pub secrets: Secrets,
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

/// The address at which this machine reaches a host.
pub fn url_of(address: SocketAddr) -> String {
    let ip = Some(address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or(Ipv4Addr::LOCALHOST.into());
    format!("http://{}", SocketAddr::new(ip, address.port()))
}

impl App {
    pub fn url(&self) -> String {
        url_of(self.address)
    }

    /// Resolves when the host begins to stop.
    pub fn stopped(&self) -> impl Future<Output = ()> + use<> {
        let mut stopping = self.stopping.clone();
        async move { drop(stopping.wait_for(|stopping| *stopping).await) }
    }
}
