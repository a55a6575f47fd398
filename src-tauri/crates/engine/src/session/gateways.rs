//! Choosing outgoing flows, and joining tokens.

use std::collections::HashSet;

use laneway_bpmn::{Kind, NodeIndex, Process};

use super::agenda::Step;
use super::{Place, Session};
use crate::error::Result;
use crate::{Error, Id, Stage};

impl Session<'_> {
    /// The positions of the flows to take.
    pub(super) fn choose_flows(&mut self, id: Id, place: &Place) -> Result<Vec<usize>> {
        if matches!(place.kind, Kind::ParallelGateway) {
            return Ok((0..place.outgoing.len()).collect());
        }
        let mut chosen = Vec::new();
        for (position, flow) in place.outgoing.iter().enumerate().filter(|(_, flow)| !flow.is_default) {
            if flow.condition.as_ref().map_or(Ok(true), |condition| self.holds(id, condition))? {
                chosen.push(position);
                if matches!(place.kind, Kind::ExclusiveGateway) {
                    break;
                }
            }
        }
        if chosen.is_empty() && !place.outgoing.is_empty() {
            let default = place.outgoing.iter().position(|flow| flow.is_default).ok_or_else(|| {
                let id = &place.id;
                Error::Model(format!("No outgoing sequence flow for the element with id '{id}' could be selected"))
            });
            chosen.push(default?);
        }
        Ok(chosen)
    }

    /// Lets the tokens that wait at a gateway go on as one, if it is time. `id` is one of them.
    pub(super) fn try_join(&mut self, id: Id, place: &Place) -> Result {
        if place.incoming.len() <= 1 {
            return self.leave(id);
        }
        let tokens = self.instance(id)?.tree.children(self.execution(id)?.parent());
        let (waiting, elsewhere): (Vec<_>, Vec<_>) =
            tokens.partition(|token| token.activity == place.id && token.stage == Stage::Active);
        let is_free = waiting.len() >= place.incoming.len()
            || matches!(place.kind, Kind::InclusiveGateway) && {
                let upstream = upstream(place.process(), place.index);
                !elsewhere.iter().any(|token| match place.process().find(&token.activity) {
                    Some(node) if node.index == place.index => token.stage == Stage::Arriving,
                    node => node.is_some_and(|node| upstream.contains(&node.index)),
                })
            };
        if !is_free {
            return Ok(());
        }
        let others: Vec<_> =
            waiting.iter().map(|token| id.with_serial(token.serial)).filter(|other| *other != id).collect();
        for other in others {
            self.close(other, place, None)?;
            self.remove(other)?;
        }
        self.leave(id)
    }

    /// An inclusive join may have waited for a token that has since ended or gone another way.
    pub(super) fn recheck_joins(&mut self, scope: Id) -> Result {
        let around = self.place(scope)?;
        for join in &around.inclusive_joins {
            let join = self.place_named(scope, &around.process()[*join].id)?;
            let mut tokens = self.instance(scope)?.tree.children(scope.serial);
            let waiting = tokens.find(|token| token.activity == join.id && token.stage == Stage::Active);
            let Some(waiting) = waiting.map(|token| scope.with_serial(token.serial)) else { continue };
            drop(tokens);
            self.try_join(waiting, &join)?;
            if self.execution(waiting).is_ok_and(|token| token.stage == Stage::Departing) {
                self.plan(scope, Step::Settle);
            }
        }
        Ok(())
    }
}

/// The nodes from which sequence flows lead to `join`, whatever their conditions.
fn upstream(process: &Process, join: NodeIndex) -> HashSet<NodeIndex> {
    let mut seen = HashSet::new();
    let mut frontier = vec![join];
    while let Some(node) = frontier.pop() {
        frontier.extend(process[node].incoming.iter().filter(|source| seen.insert(**source)));
    }
    seen
}
