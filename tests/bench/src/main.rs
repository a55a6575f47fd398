//! Runs the same workloads over HTTP against Laneway and Camunda, one engine at a time, and compares them.

mod engine;
mod exchange;
mod http;
mod journey;
mod load;
mod machine;
mod report;
mod workload;

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};
use clap::{Parser, value_parser};

use crate::engine::Engine;
use crate::http::Endpoint;
use crate::load::{Plan, measure};
use crate::report::{Results, Session};
use crate::workload::Workload;

/// Laneway has no just-in-time compiler to warm, and a minute of its work would be most of a gigabyte.
const LANEWAY_WARM_UP: u64 = 5;

/// Compares Laneway's speed with Camunda's. Fails if Laneway misses a target, or if either engine loses a case
#[derive(Parser)]
#[command(bin_name = "cargo xtask bench")]
struct Options {
    /// The workloads to run
    #[arg(long, value_delimiter = ',', default_value = "task,message,journey,exchange")]
    workload: Vec<Workload>,
    /// The numbers of connections to try; each engine is judged by its best
    #[arg(long, value_delimiter = ',', default_value = "1,8,32", value_parser = value_parser!(u16).range(1..=512))]
    connections: Vec<u16>,
    /// The length of each measured run
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Camunda's warm-up before each workload; Laneway gets 5 seconds at most
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = value_parser!(u64).range(0..=3600))]
    warm_up: u64,
    /// Use a Camunda that is running, as in http://127.0.0.1:8080/engine-rest. The cases stay in its history
    #[arg(long, value_name = "URL", conflicts_with = "no_camunda")]
    camunda: Option<String>,
    /// Measure Laneway alone
    #[arg(long)]
    no_camunda: bool,
    /// Where both engines keep their data meanwhile; it must be on a disk
    #[arg(long, default_value_os_t = if cfg!(unix) { "/var/tmp".into() } else { std::env::temp_dir() })]
    folder: PathBuf,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let options = Options::parse();
    let outcome = tokio::select! {
        outcome = compare(&options) => outcome,
        // Dropping the comparison stops its engine and removes its data.
        _ = tokio::signal::ctrl_c() => Err(anyhow!("Interrupted")),
    };
    outcome.map(|()| ExitCode::SUCCESS).unwrap_or_else(|error| {
        eprintln!("{error:#}");
        ExitCode::FAILURE
    })
}

async fn compare(options: &Options) -> Result<()> {
    let Options { workload, connections, seconds, warm_up, folder, .. } = options;
    let (own, shared): (Vec<Workload>, Vec<_>) = workload.iter().partition(|workload| workload.is_laneway_only());
    let plan = Plan { workloads: &shared, connections, warm_up: *warm_up, seconds: *seconds };
    let token = format!("{:016x}{:016x}", RandomState::new().hash_one(0), RandomState::new().hash_one(1));
    let running_camunda = options.camunda.as_deref().map(|url| Endpoint::new(url, &token)).transpose()?;
    if let Some(camunda) = &running_camunda {
        camunda.connect().await?;
    }
    let (cores, sync) = (std::thread::available_parallelism()?, machine::sync_time(folder)?);
    println!("{cores} cores, shared with the load generator. A disk sync in {} takes {sync:.2?}.", folder.display());

    // Each of Laneway's own workloads gets a store of its own, so that its size a case says something about that work.
    let (mut laneway, mut saves) = (Vec::new(), None);
    for workloads in [&shared[..]].into_iter().chain(own.chunks(1)).filter(|some| !some.is_empty()) {
        let engine = Engine::laneway(folder, &token).await?;
        if workloads == [Workload::Journey] {
            saves = Some(journey::time_saves(&engine.endpoint.root()).await?);
        }
        let plan = Plan { workloads, warm_up: LANEWAY_WARM_UP.min(*warm_up), ..plan };
        let measurements = measure("Laneway", &engine.endpoint, plan).await?;
        laneway.push(Session { measurements, peak_memory: engine.peak_memory(), stored_bytes: engine.stored_bytes()? });
    }
    let camunda = match running_camunda {
        Some(endpoint) => measure("Camunda", &endpoint, plan).await?,
        None if options.no_camunda || shared.is_empty() => Vec::new(),
        None => measure("Camunda", &Engine::camunda(folder, &token).await?.endpoint, plan).await?,
    };

    let results = Results { laneway, camunda, saves };
    results.print();
    let missed = results.missed_targets();
    ensure!(missed.is_empty(), "Missed targets: {}", missed.join(", "));
    Ok(())
}
