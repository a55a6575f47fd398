//! An integration as BPMN. Each exchange step is a call, but for a wait, which is a receive task with a timer.

use laneway_bpmn::draw::{Drawing, Due, Flow, Node, Shape};

use super::{Integration, Part, Task};

pub const PROCESS_PREFIX: &str = "laneway-integration-";
pub const NOTIFIED: &str = "laneway-notification";
/// Followed by the element's id.
pub const TOPIC_PREFIX: &str = "exchange.";
pub const START: &str = "start";
pub const COMPLETED: &str = "completed";
pub const ERASE: &str = "erase";
/// The ids of a wait's timer, and of all that follows it, begin with this.
pub const TIMED_OUT: &str = "timed_out";
/// A variable: when the open wait ends.
pub const DEADLINE: &str = "deadline";
/// A variable: whether the rest of the integration's step is passed over.
pub const SKIPS: &str = "skips";
const STEP_PREFIX: &str = "step_";

pub fn element_of(position: usize) -> String {
    format!("{STEP_PREFIX}{position}")
}

pub fn position_of(element: &str) -> Option<usize> {
    element.strip_prefix(STEP_PREFIX)?.parse().ok()
}

struct Compiler(Drawing);

impl Integration {
    pub fn tasks(&self) -> Vec<Task> {
        self.order()
            .into_iter()
            .flat_map(|step| self.steps[step].parts().map(move |part| Task { step, part }))
            .collect()
    }

    /// It must have passed its checks.
    pub fn compile(&self) -> String {
        let (key, name) = (format!("{PROCESS_PREFIX}{}", self.code), self.title().to_owned());
        let mut model = Compiler(Drawing { key, name, ..Drawing::default() });
        let cron = self.schedule.clone().filter(|_| self.is_enabled());
        model.add(START, "", cron.map_or(Shape::Start, |cron| Shape::Schedule { cron }), None);

        // The node of the task at a position has the index after it, and completion follows the last.
        let tasks = self.tasks();
        for (position, Task { step, part }) in tasks.iter().enumerate() {
            let (step, id) = (&self.steps[*step], element_of(position));
            let shape =
                if *part == Part::ReceiveNotification { Shape::Receive { message: NOTIFIED } } else { call(&id) };
            let system = self.system_of(step).filter(|_| matches!(part, Part::Invoke | Part::ReceiveNotification));
            model.add(&id, &step.label(*part), shape, system);
        }
        model.add_completion(self.keep_payloads_days);
        model.join(0, 1, None, None);
        for (position, task) in tasks.iter().enumerate() {
            let (node, step) = (position + 1, &self.steps[task.step]);
            let next_step = node + tasks[position..].iter().take_while(|later| later.step == task.step).count();
            let reason = match task.part {
                Part::EvaluateCondition => Some("Not needed"),
                Part::CheckResult => Some("No files"),
                _ => None,
            };
            model.join(node, node + 1, None, reason.map(|_| format!("!{SKIPS}")));
            if reason.is_some() {
                model.join(node, next_step, reason, Some(SKIPS.into()));
            }
            let minutes = step.time_allowed.into_iter().chain(self.time_allowed).reduce(f64::min);
            if let Some(minutes) = minutes.filter(|_| task.part == Part::ReceiveNotification) {
                let call = (node - 1, Due::After(format!("PT{}S", (minutes * 60.0).ceil())));
                let hosts = [(node, Due::At(DEADLINE))].into_iter().chain(step.destination.as_ref().map(|_| call));
                model.add_time_out(node, hosts, self.system_of(step));
            }
        }
        model.0.to_xml()
    }
}

fn call(id: &str) -> Shape {
    Shape::Call { topic: format!("{TOPIC_PREFIX}{id}") }
}

impl Compiler {
    fn add_completion(&mut self, keep_payloads_days: Option<u16>) {
        let first = self.add(COMPLETED, "Completed", keep_payloads_days.map_or(Shape::End, |_| Shape::Step), None);
        let Some(days) = keep_payloads_days else { return };
        self.add("keep", "Keep the payloads", Shape::Pause { duration: format!("P{days}D") }, None);
        self.add(ERASE, "Erase the payloads", call(ERASE), None);
        let last = self.add("erased", "", Shape::End, None);
        (first..last).for_each(|node| self.join(node, node + 1, None, None));
    }

    fn add_time_out(&mut self, wait: usize, hosts: impl Iterator<Item = (usize, Due)>, system: Option<&str>) {
        let to = self.add(&format!("{TIMED_OUT}_{wait}"), "Timed out", Shape::End, system);
        for (host, due) in hosts {
            let from = self.add(&format!("{TIMED_OUT}_timer_{host}"), "", Shape::Timer { host, due }, system);
            self.0.flows.push(Flow { id: format!("{TIMED_OUT}_flow_{host}"), from, to, name: None, condition: None });
        }
    }

    fn add(&mut self, id: &str, name: &str, shape: Shape, system: Option<&str>) -> usize {
        let (lanes, lane) = (&mut self.0.lanes, system.unwrap_or("Gateway"));
        let lane = lanes.iter().position(|known| known == lane).unwrap_or_else(|| {
            lanes.push(lane.into());
            lanes.len() - 1
        });
        self.0.nodes.push(Node { id: id.into(), name: name.into(), shape, lane, paint: None });
        self.0.nodes.len() - 1
    }

    fn join(&mut self, from: usize, to: usize, name: Option<&str>, condition: Option<String>) {
        let id = format!("flow_{}", self.0.flows.len() + 1);
        self.0.flows.push(Flow { id, from, to, name: name.map(Into::into), condition });
    }
}
