//! Puts one engine through the plan, and checks that it did the work.

use std::cell::Cell;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use futures_util::stream::{FuturesUnordered, TryStreamExt};

use crate::http::{Connection, Endpoint};
use crate::machine;
use crate::workload::Workload;

const WARM_UP_CONNECTIONS: u16 = 8;
/// Warm-up reports its rate this often, which shows whether it was long enough.
const WARM_UP_STEP: u64 = 10;
/// How long the last cases of a run may take before the engine counts as stuck.
const GRACE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub workloads: &'a [Workload],
    pub connections: &'a [u16],
    pub warm_up: u64,
    pub seconds: u64,
}

pub struct Run {
    pub connections: u16,
    pub cases: u64,
    pub rate: f64,
    pub median: Duration,
    pub p99: Duration,
    /// The share of one core that the load generator took, where the system tells.
    pub generator_load: Option<f64>,
}

/// One workload on one engine.
pub struct Measurement {
    pub workload: Workload,
    pub best: Run,
    /// Warm-up included.
    pub cases: u64,
}

pub async fn measure(engine: &str, endpoint: &Endpoint, plan: Plan<'_>) -> Result<Vec<Measurement>> {
    let mut measurements = Vec::new();
    for &workload in plan.workloads {
        let label = format!("{engine} {}", workload.name());
        measurements.push(measure_workload(&label, endpoint, workload, plan).await.context(label)?);
    }
    Ok(measurements)
}

async fn measure_workload(label: &str, endpoint: &Endpoint, workload: Workload, plan: Plan<'_>) -> Result<Measurement> {
    workload.deploy(endpoint).await?;
    let finished_before = workload.finished(endpoint).await?;
    let mut cases = 0;
    for done in (0..plan.warm_up).step_by(WARM_UP_STEP as usize) {
        let seconds = WARM_UP_STEP.min(plan.warm_up - done);
        let run = run(endpoint, workload, WARM_UP_CONNECTIONS, seconds).await?;
        println!("{label:<16} warm-up {:>3}/{} s {:>8.0} cases/s", done + seconds, plan.warm_up, run.rate);
        cases += run.cases;
    }
    let mut runs = Vec::new();
    for &connections in plan.connections {
        let run = run(endpoint, workload, connections, plan.seconds).await?;
        let generator = run.generator_load.map(|load| format!(", generator at {:.0}% of a core", load * 100.0));
        println!(
            "{label:<16} {connections:>4} connections {:>8.0} cases/s, median {:.2?}, p99 {:.2?}{}",
            run.rate,
            run.median,
            run.p99,
            generator.unwrap_or_default()
        );
        cases += run.cases;
        runs.push(run);
    }
    let finished = workload.finished(endpoint).await?.saturating_sub(finished_before);
    ensure!(finished == cases, "{cases} cases were acknowledged, but the history holds {finished} finished ones");
    println!("{label:<16} all {cases} cases are finished in its history");
    let best = runs.into_iter().max_by(|a, b| a.rate.total_cmp(&b.rate)).context("Nothing was measured")?;
    Ok(Measurement { workload, best, cases })
}

/// Each connection works through cases until the time is up, and finishes the one that it has begun.
async fn run(endpoint: &Endpoint, workload: Workload, connections: u16, seconds: u64) -> Result<Run> {
    let root = endpoint.root();
    let endpoint = if workload.is_laneway_only() { &root } else { endpoint };
    let mut clients = try_join_all((0..connections).map(|_| endpoint.connect())).await?;
    let run_id = SystemTime::UNIX_EPOCH.elapsed()?.as_micros();
    let length = Duration::from_secs(seconds);
    let cases = Cell::new(0);
    let (started, cpu_before) = (Instant::now(), machine::own_cpu_time());
    let work = async |client: &mut Connection<'_>| {
        while started.elapsed() < length {
            cases.set(cases.get() + 1);
            workload.run_case(client, &format!("{run_id:x}-{:08}", cases.get())).await?;
        }
        anyhow::Ok(())
    };
    let working: FuturesUnordered<_> = clients.iter_mut().map(work).collect();
    tokio::time::timeout(length + GRACE, working.try_collect::<()>())
        .await
        .context("The engine stopped answering")??;
    let elapsed = started.elapsed();
    let cpu = machine::own_cpu_time().zip(cpu_before).map(|(after, before)| after - before);

    let mut waits: Vec<Duration> = clients.into_iter().flat_map(|client| client.waits).collect();
    Ok(Run {
        connections,
        cases: cases.get(),
        rate: cases.get() as f64 / elapsed.as_secs_f64(),
        median: percentile(&mut waits, 50),
        p99: percentile(&mut waits, 99),
        generator_load: cpu.map(|cpu| cpu.div_duration_f64(elapsed)),
    })
}

pub fn percentile(times: &mut [Duration], percent: usize) -> Duration {
    times.sort_unstable();
    times.get(times.len() * percent / 100).copied().unwrap_or_default()
}
