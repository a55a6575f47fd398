//! Prints the results and judges them.

use std::time::Duration;

use crate::journey::{LONG_SERVICES, SAVES, Saves};
use crate::load::{Measurement, Run};

const LEAST_RATIO: f64 = 15.0;
const MOST_MEMORY_MIB: f64 = 100.0;
const LONGEST_SAVE: Duration = Duration::from_millis(100);
/// A development build's times say nothing about the product's, and half of its memory is its own code.
const IS_JUDGED: bool = cfg!(any(test, not(debug_assertions)));

/// One start of Laneway.
pub struct Session {
    pub measurements: Vec<Measurement>,
    pub peak_memory: Option<f64>,
    pub stored_bytes: u64,
}

pub struct Results {
    pub laneway: Vec<Session>,
    /// In the same order and without Laneway's own workloads, or empty if Camunda was left out.
    pub camunda: Vec<Measurement>,
    pub saves: Option<Saves>,
}

impl Results {
    pub fn print(&self) {
        println!("\nworkload  engine    cases/s  connections  median reply  p99 reply  per command");
        for (index, laneway) in self.measurements().enumerate() {
            print_row("Laneway", laneway);
            self.camunda.get(index).inspect(|camunda| print_row("Camunda", camunda));
        }
        println!();
        for (workload, ratio) in self.ratios() {
            println!("{workload}: {ratio:.1} times Camunda's cases a second (target: at least {LEAST_RATIO})");
        }
        self.laneway.iter().for_each(Session::print);
        if let Some(Saves { median, worst }) = self.saves {
            println!(
                "Saving a journey of {LONG_SERVICES} services, {SAVES} times: median {median:.1?}, worst {worst:.1?} \
                 (target: under {LONGEST_SAVE:?} in a release build)"
            );
        }
    }

    pub fn missed_targets(&self) -> Vec<String> {
        let slow = self.ratios().filter(|(_, ratio)| *ratio < LEAST_RATIO);
        let mut memories = self.laneway.iter().filter_map(|session| session.peak_memory);
        let large = memories.find(|memory| IS_JUDGED && *memory >= MOST_MEMORY_MIB);
        let slow_save = self.saves.as_ref().filter(|saves| IS_JUDGED && saves.worst >= LONGEST_SAVE);
        slow.map(|(workload, _)| format!("speed on {workload}"))
            .chain(large.map(|_| "memory".into()))
            .chain(slow_save.map(|_| "saving a journey".into()))
            .collect()
    }

    fn measurements(&self) -> impl Iterator<Item = &Measurement> {
        self.laneway.iter().flat_map(|session| &session.measurements)
    }

    fn ratios(&self) -> impl Iterator<Item = (&str, f64)> {
        let pairs = self.measurements().zip(&self.camunda);
        pairs.map(|(laneway, camunda)| (laneway.workload.name(), laneway.best.rate / camunda.best.rate))
    }
}

impl Session {
    fn print(&self) {
        let names = self.measurements.iter().map(|done| done.workload.name()).collect::<Vec<_>>().join(" and ");
        match self.peak_memory {
            Some(memory) => {
                println!(
                    "Laneway's peak memory on {names}: {memory:.0} MiB (target: under {MOST_MEMORY_MIB} in a release build)"
                )
            }
            None => println!("Laneway's peak memory is not measured on this system"),
        }
        let cases: u64 = self.measurements.iter().map(|measurement| measurement.cases).sum();
        println!("Laneway's store on {names}: {} bytes a case, over {cases} cases", self.stored_bytes / cases.max(1));
    }
}

/// The time per command is that of the whole run, reads included, shared among its commands.
fn print_row(engine: &str, measurement: &Measurement) {
    let (Run { rate, connections, median, p99, .. }, workload) = (&measurement.best, measurement.workload);
    let micros = 1e6 / (rate * f64::from(workload.commands()));
    println!(
        "{:<9} {engine:<8} {rate:>8.0} {connections:>12} {median:>13.2?} {p99:>10.2?} {micros:>10.0}µs",
        workload.name()
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workload::Workload;

    fn rates(task: f64, message: f64) -> Vec<Measurement> {
        let (median, p99, generator_load) = Default::default();
        let best = |rate| Run { connections: 8, cases: 1, rate, median, p99, generator_load };
        [(Workload::Task, task), (Workload::Message, message)]
            .map(|(workload, rate)| Measurement { workload, best: best(rate), cases: 1 })
            .into()
    }

    #[test]
    fn every_workload_the_memory_and_the_slowest_save_must_meet_their_targets() {
        let missed = |measurements, memory, worst| {
            let laneway = vec![Session { measurements, peak_memory: Some(memory), stored_bytes: 0 }];
            let saves = Some(Saves { median: Duration::ZERO, worst: Duration::from_millis(worst) });
            Results { laneway, camunda: rates(200.0, 400.0), saves }.missed_targets()
        };
        assert!(missed(rates(3000.0, 6000.0), 99.0, 99).is_empty());
        assert_eq!(missed(rates(9000.0, 5999.0), 99.0, 99), ["speed on message"]);
        assert_eq!(missed(rates(2999.0, 9000.0), 100.0, 100), ["speed on task", "memory", "saving a journey"]);
    }
}
