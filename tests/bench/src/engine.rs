//! Starts an engine for the length of a measurement.

use std::fs::{self, File};
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use crate::http::Endpoint;
use crate::machine;

/// Camunda's first start downloads it.
const START_LIMIT: Duration = Duration::from_secs(600);

/// Stops, and removes its files, when dropped.
pub struct Engine {
    pub endpoint: Endpoint,
    process: Child,
    scratch: TempDir,
}

impl Engine {
    /// The server that was built beside this program, with its default settings.
    pub async fn laneway(folder: &Path, token: &str) -> Result<Self> {
        let name = format!("laneway-server{}", std::env::consts::EXE_SUFFIX);
        let (scratch, port) = (scratch(folder)?, free_ports()?);
        let mut command = Command::new(std::env::current_exe()?.with_file_name(name));
        command.args(["serve", "--listen", &format!("127.0.0.1:{port}"), "--data-dir"]).arg(data(&scratch));
        Self::start("Laneway", command.env("LANEWAY_SERVICE_TOKEN", token), scratch, port, token).await
    }

    /// Camunda on a PostgreSQL of its own, on the same disk.
    pub async fn camunda(folder: &Path, token: &str) -> Result<Self> {
        let (scratch, port) = (scratch(folder)?, free_ports()?);
        let mut command = Command::new("bash");
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../peers/camunda/run")).arg(port.to_string());
        Self::start("Camunda", command.env("TMPDIR", std::path::absolute(folder)?), scratch, port, token).await
    }

    pub fn peak_memory(&self) -> Option<f64> {
        machine::peak_memory(self.process.id())
    }

    /// Stops Laneway, and gives the size of its data folder.
    pub fn stored_bytes(mut self) -> Result<u64> {
        self.stop();
        machine::bytes_in(&data(&self.scratch))
    }

    async fn start(name: &str, command: &mut Command, scratch: TempDir, port: u16, token: &str) -> Result<Self> {
        println!("\nStarting {name}");
        let endpoint = Endpoint::new(&format!("http://127.0.0.1:{port}/engine-rest"), token)?;
        let log = scratch.path().join("log");
        let output = File::create(&log)?;
        let spawned = command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output).spawn();
        let process = spawned.with_context(|| format!("{} could not be run", command.get_program().display()))?;
        let (mut engine, started) = (Self { endpoint, process, scratch }, Instant::now());
        while engine.answers().await.is_err() {
            if engine.process.try_wait()?.is_some() || started.elapsed() > START_LIMIT {
                bail!("{name} did not start:\n{}", fs::read_to_string(log)?);
            }
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        println!("{name} answered after {:.2?}", started.elapsed());
        Ok(engine)
    }

    async fn answers(&self) -> Result<()> {
        self.endpoint.connect().await?.get(&["/task/count"]).await.map(drop)
    }

    fn stop(&mut self) {
        if matches!(self.process.try_wait(), Ok(Some(_))) {
            return;
        }
        // Camunda's script must get SIGTERM in order to stop its database, and `Child` can send only SIGKILL.
        if !Command::new("kill").arg(self.process.id().to_string()).status().is_ok_and(|status| status.success()) {
            let _ = self.process.kill();
        }
        let _ = self.process.wait();
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.stop();
    }
}

fn scratch(folder: &Path) -> Result<TempDir> {
    Ok(TempDir::with_prefix_in("laneway-bench-", folder)?)
}

fn data(scratch: &TempDir) -> PathBuf {
    scratch.path().join("data")
}

/// A free port whose neighbour is free too, for Camunda's database. Both are below the range that outgoing
/// connections draw from, where our own attempts to connect could take them first.
fn free_ports() -> Result<u16> {
    let is_free = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok();
    (28470..28570).step_by(2).find(|&port| is_free(port) && is_free(port + 1)).context("Ports 28470 to 28569 are busy")
}
