//! Starting and stopping the host.

use std::io::ErrorKind;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use axum::serve::ListenerExt;
use laneway_bpmn::schedule::TimeZone;
use laneway_store::{OpenError, Store};
use tokio::net::TcpListener;
use tokio::sync::watch;
use tokio::task::JoinHandle;

use crate::auth::{Credentials, DesktopSignIn};
use crate::state::AppState;
use crate::{Options, routes, work};

/// How long requests under way may take to finish when the host stops.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("Another program is using {0}. Close it, or choose another port with --listen.")]
    PortBusy(SocketAddr),
    #[error("Laneway cannot listen on {0}: {1}")]
    Listen(SocketAddr, std::io::Error),
    #[error(
        "Other machines can reach {0}, and Laneway speaks plain HTTP. Put a TLS proxy before it, and add --behind-proxy."
    )]
    Exposed(SocketAddr),
    #[error(transparent)]
    Store(#[from] OpenError),
    #[error(
        "The data folder {0} holds real work, so the demo will not open it. Choose another folder with --data-dir."
    )]
    NotADemo(PathBuf),
    #[error("The data folder {0} holds the demo. Open it with --demo, or choose another folder with --data-dir.")]
    IsADemo(PathBuf),
    #[error("{0}")]
    Setting(String),
    #[error("Laneway cannot start: {0}")]
    Runtime(#[from] laneway_runtime::Error),
}

pub struct Host {
    state: AppState,
    stopping: watch::Sender<bool>,
    serving: JoinHandle<()>,
}

impl Host {
    pub async fn start(options: Options) -> Result<Self, StartError> {
        if !options.address().ip().to_canonical().is_loopback() && !options.behind_proxy {
            return Err(StartError::Exposed(options.address()));
        }
        let (credentials, zone) = (Credentials::new()?, cron_zone()?);
        let store = Store::open(&options.folder())?;
        let (listener, address) = listen(options.address()).await?;
        let stopping = watch::Sender::new(false);
        let state = work::open(store, &options, address, zone, credentials, stopping.subscribe()).await?;

        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let serve =
            axum::serve(listener, routes::router(&state).into_make_service()).with_graceful_shutdown(state.stopped());
        let serving = tokio::spawn(async { drop(serve.await) });
        Ok(Self { state, stopping, serving })
    }

    /// The address at which this machine reaches the host.
    pub fn url(&self) -> String {
        self.state.url()
    }

    pub fn desktop_sign_in(&self) -> DesktopSignIn {
        DesktopSignIn(self.state.clone())
    }

    /// The credential of the person who started the host. It lasts until the host stops.
    pub fn launch_token(&self) -> &str {
        self.state.credentials.launch_token()
    }

    pub async fn stop(self) {
        self.stopping.send_replace(true);
        drop(tokio::time::timeout(GRACE, self.serving).await);
        self.state.runtime.stop().await;
    }
}

async fn listen(wanted: SocketAddr) -> Result<(TcpListener, SocketAddr), StartError> {
    let bound =
        TcpListener::bind(wanted).await.and_then(|listener| listener.local_addr().map(|address| (listener, address)));
    bound.map_err(|cause| match cause.kind() {
        ErrorKind::AddrInUse => StartError::PortBusy(wanted),
        _ => StartError::Listen(wanted, cause),
    })
}

fn cron_zone() -> Result<TimeZone, StartError> {
    match std::env::var("LANEWAY_CRON_ZONE") {
        Ok(name) if !name.is_empty() => TimeZone::get(&name).map_err(|_| {
            StartError::Setting(format!(
                "LANEWAY_CRON_ZONE is '{name}', which is not a zone such as America/Vancouver."
            ))
        }),
        _ => Ok(TimeZone::UTC),
    }
}

/// Resolves on Ctrl+C or SIGTERM. It listens for SIGTERM from the call, not from the first await.
pub fn stop_requested() -> impl Future<Output = ()> {
    #[cfg(unix)]
    let mut signal = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()).ok();
    #[cfg(windows)]
    let mut signal = tokio::signal::windows::ctrl_close().ok();
    async move {
        tokio::select! {
            Ok(()) = tokio::signal::ctrl_c() => {}
            Some(()) = async { signal.as_mut()?.recv().await } => {}
            else => std::future::pending().await,
        }
    }
}
