//! Random block-structured models, driven in a random order, against a plain model of what they should do.

use fastrand::Rng;
use serde_json::json;

use crate::model::*;

/// What is left to do. Completing tasks whittles it down to `Done`.
#[derive(Clone, PartialEq)]
enum Work {
    Done,
    Task(String),
    Sequence(Vec<Work>),
    Together(Vec<Work>),
}

impl Work {
    fn open(&self) -> Vec<String> {
        match self {
            Self::Done => Vec::new(),
            Self::Task(id) => vec![id.clone()],
            Self::Sequence(steps) => steps.iter().map(Self::open).find(|open| !open.is_empty()).unwrap_or_default(),
            Self::Together(branches) => branches.iter().flat_map(Self::open).collect(),
        }
    }

    fn complete(&mut self, task: &str) {
        match self {
            Self::Task(id) if id == task => *self = Self::Done,
            Self::Sequence(parts) | Self::Together(parts) => {
                parts.iter_mut().find(|part| part.open().iter().any(|open| open == task)).unwrap().complete(task);
            }
            _ => unreachable!(),
        }
    }
}

struct Builder {
    random: Rng,
    count: u32,
}

impl Builder {
    /// Appends a block after the node `from`, and returns the block's last node and its work.
    fn block(&mut self, xml: &mut String, from: &str, depth: u32) -> (String, Work) {
        self.count += 1;
        let id = format!("n{}", self.count);
        let shape = if depth == 0 { self.random.u8(..3) } else { self.random.u8(1..9) };
        if shape == 3 {
            let (middle, first) = self.block(xml, from, depth - 1);
            let (last, second) = self.block(xml, &middle, depth - 1);
            return (last, Work::Sequence(vec![first, second]));
        }
        *xml += &chains(&format!("{from} > {id}"));
        match shape {
            0 => {
                *xml += &format!(r#"<task id="{id}"/>"#);
                (id, Work::Done)
            }
            1 | 2 => {
                *xml += &tasks(&id);
                (id.clone(), Work::Task(id))
            }
            4 | 5 => {
                let times = if shape == 4 { 1 } else { self.random.usize(..3) };
                let repeat = format!(
                    r#"<multiInstanceLoopCharacteristics isSequential="true"><loopCardinality>{times}</loopCardinality></multiInstanceLoopCharacteristics>"#
                );
                let mut inner = format!(r#"{}<startEvent id="{id}s"/>"#, if shape == 4 { "" } else { &repeat });
                let (_, work) = self.block(&mut inner, &format!("{id}s"), depth - 1);
                *xml += &format!(r#"<subProcess id="{id}">{inner}</subProcess>"#);
                (id, Work::Sequence(vec![work; times]))
            }
            _ => self.branches(xml, &id, ["parallel", "exclusive", "inclusive"][usize::from(shape) - 6], depth),
        }
    }

    fn branches(&mut self, xml: &mut String, id: &str, kind: &str, depth: u32) -> (String, Work) {
        *xml += &format!(r#"<{kind}Gateway id="{id}"/><{kind}Gateway id="{id}j"/>"#);
        let mut taken = Vec::new();
        for branch in 0..3 {
            let holds = self.random.bool() || branch == 2 && taken.is_empty();
            let entry = format!("{id}b{branch}");
            *xml += &format!(r#"<task id="{entry}"/>{}"#, chains(&format!("{id} >[${{{holds}}}] {entry}")));
            let (last, work) = self.block(xml, &entry, depth - 1);
            *xml += &chains(&format!("{last} > {id}j"));
            if kind == "parallel" || holds && (kind == "inclusive" || taken.is_empty()) {
                taken.push(work);
            }
        }
        *xml += &format!(r#"<task id="{id}e"/>{}"#, chains(&format!("{id}j > {id}e")));
        (format!("{id}e"), Work::Together(taken))
    }
}

#[test]
fn random_models_offer_exactly_the_tasks_that_they_should() {
    let engine = Engine::either();
    let mut completed = 0;
    for seed in 0..100 {
        let (mut builder, mut xml) = (Builder { random: Rng::with_seed(seed), count: 0 }, String::new());
        let (_, mut work) = builder.block(&mut xml, "start", 4);
        let run = engine.run(&xml, "", json!({}));
        loop {
            let offered = engine.list(&format!("/task?processInstanceId={}", run.id));
            let mut offered: Vec<_> = offered.iter().map(|task| task["taskDefinitionKey"].as_str().unwrap()).collect();
            let mut expected = work.open();
            offered.sort_unstable();
            expected.sort_unstable();
            assert_eq!(offered, expected, "seed {seed}");
            let Some(task) = builder.random.choice(expected) else { break };
            run.try_complete(&task, json!({})).expect(204);
            work.complete(&task);
            completed += 1;
        }
        assert_eq!(run.waiting(), "ended", "seed {seed}");
    }
    assert!(completed > 200, "the models were too small to show anything: {completed} tasks");
}
