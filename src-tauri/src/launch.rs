//! The life of one launch: open the window, start the host, show the console or say why not, and stop.

use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use laneway_server::{Host, Options};
use tauri::async_runtime::{self, JoinHandle};
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::{DialogExt, MessageDialogKind};

use crate::commands::Connection;
use crate::single_instance::LaterLaunches;
use crate::window::{self, Console};

/// Shared by the event loop and by `main`, which ends the launch after the loop has returned.
#[derive(Clone)]
pub struct Launch {
    stage: Arc<Mutex<Stage>>,
    failed: Arc<AtomicBool>,
}

enum Stage {
    Waiting(Options, LaterLaunches),
    Hosting(JoinHandle<Option<Host>>),
    Over,
}

impl Launch {
    pub fn new(options: Options, later_launches: LaterLaunches) -> Self {
        Self { stage: Arc::new(Mutex::new(Stage::Waiting(options, later_launches))), failed: Arc::default() }
    }

    pub fn failed(&self) -> bool {
        self.failed.load(Ordering::Acquire)
    }

    /// Opens the window at once, on a splash page, because filling the demo takes a few seconds.
    pub fn begin(&self, app: &AppHandle) {
        let Stage::Waiting(options, later_launches) = self.enter(Stage::Over) else { return };
        let console = match Console::open(app, options.demo).context("Laneway cannot open its window") {
            Ok(console) => console,
            Err(error) => return self.fail(app, &error),
        };
        let shown = app.clone();
        later_launches.answer(move || window::bring_to_front(&shown));
        exit_on_signal(app.clone());
        let (launch, app) = (self.clone(), app.clone());
        let hosting = async_runtime::spawn_blocking(move || launch.host(&app, &console, options));
        self.enter(Stage::Hosting(hosting));
    }

    /// Stops the host. One that is still starting gets to finish, so that no demo is left half filled.
    pub fn end(self) -> ExitCode {
        if let Stage::Hosting(hosting) = self.enter(Stage::Over) {
            async_runtime::block_on(async {
                if let Ok(Some(host)) = hosting.await {
                    host.stop().await;
                }
            });
        }
        if self.failed() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }

    fn host(&self, app: &AppHandle, console: &Console, options: Options) -> Option<Host> {
        let host = async_runtime::block_on(Host::start(options)).map_err(|error| self.fail(app, &error.into())).ok()?;
        println!("Laneway is listening on {}", host.url());
        if let Err(error) = connect(app, console, &host) {
            self.fail(app, &error.context("Laneway cannot show the console"));
        }
        Some(host)
    }

    fn fail(&self, app: &AppHandle, error: &anyhow::Error) {
        let message = format!("{error:#}");
        eprintln!("{message}");
        self.failed.store(true, Ordering::Release);
        window::discard(app);
        let exiting = app.clone();
        let dialog = app.dialog().message(message).title("Laneway cannot start").kind(MessageDialogKind::Error);
        dialog.show(move |_| exiting.exit(1));
    }

    fn enter(&self, next: Stage) -> Stage {
        std::mem::replace(&mut self.stage.lock().unwrap_or_else(std::sync::PoisonError::into_inner), next)
    }
}

fn connect(app: &AppHandle, console: &Console, host: &Host) -> Result<()> {
    app.manage(Connection { url: host.url().to_string(), token: host.launch_token().to_string() });
    app.manage(host.desktop_sign_in());
    console.show(host.url().parse()?)
}

fn exit_on_signal(app: AppHandle) {
    async_runtime::spawn(async move {
        laneway_server::stop_requested().await;
        app.exit(0);
    });
}
