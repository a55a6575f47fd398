//! Puts the kinds of work on the engine: their rules, their models and their demo data.

use std::net::SocketAddr;
use std::sync::Arc;

use laneway_bpmn::schedule::TimeZone;
use laneway_foi::{Foi, MODELS};
use laneway_journey::{Broker, Journeys};
use laneway_runtime::{Actor, Connector, Domain, Error, Id, Runtime, Tx};
use laneway_store::settings::Setting;
use laneway_store::{Db, Store};
use tokio::sync::{Mutex, watch};

use crate::auth::{Credentials, Keycloak};
use crate::settings::Sources;
use crate::state::{App, AppState, url_of};
use crate::{Options, StartError, gateway};

/// The values of [`Setting::Demo`].
const DEMO_EMPTY: i64 = 0;
const DEMO_FILLED: i64 = 1;

pub async fn open(
    (store, db): (Store, Db),
    options: &Options,
    address: SocketAddr,
    zone: TimeZone,
    credentials: Credentials,
    stopping: watch::Receiver<bool>,
) -> Result<AppState, StartError> {
    let setting = |setting: Setting| setting.get(&db).map_err(Error::from);
    let (demo, is_used) = (setting(Setting::Demo)?, setting(Setting::KeyCeiling)?.is_some());
    match (options.demo, demo) {
        (true, None) if is_used => return Err(StartError::NotADemo(options.folder())),
        (false, Some(_)) => return Err(StartError::IsADemo(options.folder())),
        _ => {}
    }
    let foi = Foi::load(&options.folder()).map_err(|cause| StartError::Setting(cause.to_string()))?;
    let ((sources, settings), keycloak) = (Sources::load(options).await?, Keycloak::default());
    keycloak.follow(&settings);
    foi.set_settings(settings);
    let broker = if options.demo { None } else { Broker::from_environment().map_err(StartError::Setting)? };
    let journeys = Journeys::new(broker);
    let (gateway, secrets) = gateway::open(options, url_of(address), &foi, &journeys)?;
    let (requests, applications, exchanges) =
        (Arc::new(foi.clone()), Arc::new(journeys.clone()), Arc::new(gateway.clone()));
    let domains: Vec<Arc<dyn Domain>> = vec![requests.clone(), applications.clone(), exchanges.clone()];
    let connectors: Vec<Arc<dyn Connector>> = vec![requests, applications, exchanges];
    let runtime = Runtime::start((store, db), zone, domains, connectors)?;
    let app = App {
        runtime,
        foi,
        journeys,
        gateway,
        secrets,
        credentials,
        keycloak,
        sources,
        address,
        demo: options.demo,
        demo_controls: Mutex::default(),
        stopping,
    };
    let ready = if options.demo && demo != Some(DEMO_FILLED) { app.reset_demo().await } else { app.prepare().await };
    let ready = match ready {
        Ok(()) => app.gateway.import_files(&app.runtime).await.map_err(StartError::Setting),
        Err(error) => Err(error.into()),
    };
    if ready.is_err() {
        app.runtime.stop().await;
    }
    ready?;
    app.until_stopped(app.foi.clone().keep_mirror(app.runtime.clone()));
    app.until_stopped(app.journeys.clone().keep_broker(app.runtime.clone()));
    Ok(Arc::new(app))
}

impl App {
    /// Empties the demo and fills it anew. If that is cut short, the next start does it again.
    pub async fn reset_demo(&self) -> Result<(), Error> {
        self.mark_demo(DEMO_EMPTY).await?;
        self.runtime.erase().await?;
        laneway_exchange::demo::install(&self.runtime, &self.gateway).await?;
        let gateway = self.gateway.clone();
        let answer =
            move |tx: &mut Tx<'_>, id: Id, state: &str| laneway_exchange::demo::answer(&gateway, tx, id, state);
        laneway_journey::demo::fill(&self.runtime, &self.journeys, answer).await?;
        laneway_exchange::demo::fill(&self.runtime, &self.gateway).await?;
        self.prepare().await?;
        laneway_foi::demo::fill(&self.runtime, &self.foi).await?;
        self.mark_demo(DEMO_FILLED).await
    }

    fn until_stopped(&self, work: impl Future<Output = ()> + Send + 'static) {
        let stopped = self.stopped();
        tokio::spawn(async {
            tokio::select! {
                () = work => {}
                () = stopped => {}
            }
        });
    }

    async fn mark_demo(&self, state: i64) -> Result<(), Error> {
        self.runtime.execute(Actor::SYSTEM, move |tx| Ok(Setting::Demo.set(tx.db(), state)?)).await
    }

    async fn prepare(&self) -> Result<(), Error> {
        self.deploy_models().await?;
        self.journeys.deliver_outbox(&self.runtime).await?;
        self.foi.apply_calendar(&self.runtime).await
    }

    async fn deploy_models(&self) -> Result<(), Error> {
        self.runtime
            .execute(Actor::SYSTEM, |tx| {
                MODELS.iter().try_for_each(|(name, xml)| tx.deploy_bundled(name, xml.as_bytes()))
            })
            .await
    }
}
