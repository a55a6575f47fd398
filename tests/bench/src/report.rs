//! Prints the results and judges them.

use crate::load::{Measurement, Run};

const LEAST_RATIO: f64 = 15.0;
const MOST_MEMORY_MIB: f64 = 100.0;

pub struct Results {
    pub laneway: Vec<Measurement>,
    /// In the same order, or empty if Camunda was left out.
    pub camunda: Vec<Measurement>,
    pub peak_memory: Option<f64>,
    pub stored_bytes: u64,
}

impl Results {
    pub fn print(&self) {
        println!("\nworkload  engine    cases/s  connections  median reply  p99 reply");
        for (index, laneway) in self.laneway.iter().enumerate() {
            print_row("Laneway", laneway);
            self.camunda.get(index).inspect(|camunda| print_row("Camunda", camunda));
        }
        println!();
        for (workload, ratio) in self.ratios() {
            println!("{workload}: {ratio:.1} times Camunda's cases a second (target: at least {LEAST_RATIO})");
        }
        match self.peak_memory {
            Some(memory) => println!("Laneway's peak memory: {memory:.0} MiB (target: under {MOST_MEMORY_MIB})"),
            None => println!("Laneway's peak memory is not measured on this system"),
        }
        let cases: u64 = self.laneway.iter().map(|measurement| measurement.cases).sum();
        println!("Laneway's store: {} bytes a case, over {cases} cases", self.stored_bytes / cases.max(1));
    }

    pub fn missed_targets(&self) -> Vec<String> {
        let slow = self.ratios().filter(|(_, ratio)| *ratio < LEAST_RATIO);
        let large = self.peak_memory.filter(|memory| *memory >= MOST_MEMORY_MIB);
        slow.map(|(workload, _)| format!("speed on {workload}")).chain(large.map(|_| "memory".into())).collect()
    }

    fn ratios(&self) -> impl Iterator<Item = (&str, f64)> {
        let pairs = self.laneway.iter().zip(&self.camunda);
        pairs.map(|(laneway, camunda)| (laneway.workload.name(), laneway.best.rate / camunda.best.rate))
    }
}

fn print_row(engine: &str, measurement: &Measurement) {
    let Run { rate, connections, median, p99, .. } = measurement.best;
    println!(
        "{:<9} {engine:<8} {rate:>8.0} {connections:>12} {median:>13.2?} {p99:>10.2?}",
        measurement.workload.name()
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
    fn every_workload_and_the_memory_must_meet_its_target() {
        let missed = |laneway, memory| {
            Results { laneway, camunda: rates(200.0, 400.0), peak_memory: Some(memory), stored_bytes: 0 }
                .missed_targets()
        };
        assert!(missed(rates(3000.0, 6000.0), 99.0).is_empty());
        assert_eq!(missed(rates(9000.0, 5999.0), 99.0), ["speed on message"]);
        assert_eq!(missed(rates(2999.0, 9000.0), 100.0), ["speed on task", "memory"]);
    }
}
