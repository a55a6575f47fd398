//! Reads events and their triggers.

use super::Reader;
use super::document::{Element, Space, is_true};
use crate::schedule::{self, TimeZone, TimerKind};
use crate::{Kind, NodeIndex, Trigger};

impl Reader<'_> {
    pub(super) fn event(&mut self, element: &Element, index: NodeIndex) {
        let mut definitions = element.children.iter().filter(|child| child.tag.ends_with("EventDefinition"));
        let definition = definitions.next();
        if definitions.next().is_some() || element.child("eventDefinitionRef").is_some() {
            self.unsupported(element, "an event with several or shared definitions");
        }
        let sort = definition.map_or("", |definition| definition.tag.trim_end_matches("EventDefinition"));
        let definition = definition.unwrap_or(element);
        let (activity_type, kind) = match (element.tag.as_str(), sort) {
            ("startEvent", "") => ("startEvent", Kind::Start),
            ("startEvent", "message") => ("messageStartEvent", Kind::Start),
            ("startEvent", "timer") => ("startTimerEvent", Kind::Start),
            ("startEvent", "error") => ("errorStartEvent", Kind::Start),
            ("boundaryEvent", "message") => ("boundaryMessage", Kind::Boundary),
            ("boundaryEvent", "timer") => ("boundaryTimer", Kind::Boundary),
            ("boundaryEvent", "error") => ("boundaryError", Kind::Boundary),
            ("intermediateCatchEvent", "message") => ("intermediateMessageCatch", Kind::Wait),
            ("intermediateCatchEvent", "timer") => ("intermediateTimer", Kind::Wait),
            ("intermediateCatchEvent", "link") => ("intermediateLinkCatch", Kind::Pass),
            ("intermediateThrowEvent", "" | "link") => ("intermediateNoneThrowEvent", Kind::Pass),
            ("intermediateThrowEvent", "message") => match self.implementation(definition) {
                Some(kind) => ("intermediateMessageThrowEvent", kind),
                None => ("intermediateNoneThrowEvent", Kind::Pass),
            },
            ("endEvent", "") => ("noneEndEvent", Kind::Pass),
            ("endEvent", "message") => ("messageEndEvent", self.implementation(definition).unwrap_or(Kind::Pass)),
            ("endEvent", "error") => ("errorEndEvent", self.error_throw(definition)),
            ("endEvent", "terminate") => ("terminateEndEvent", Kind::Terminate),
            (tag, "") => return self.problem(element, format!("'{tag}' needs an event definition")),
            (tag, sort) => return self.unsupported(element, format_args!("a {sort} '{tag}'")),
        };
        let catches = matches!(kind, Kind::Start | Kind::Boundary | Kind::Wait);
        let trigger = match sort {
            "message" if catches => self.message(definition),
            "timer" => self.timer(definition),
            "error" if catches => Some(Trigger::Error {
                code: self.error_code(definition).map(Into::into),
                code_variable: definition.camunda("errorCodeVariable").map(Into::into),
                message_variable: definition.camunda("errorMessageVariable").map(Into::into),
            }),
            _ => None,
        };
        if matches!(kind, Kind::Wait) {
            self.add_catcher(element, index, index);
        }
        let node = self.at(index);
        node.interrupts = sort == "error" || element.attribute("cancelActivity").is_none_or(|flag| is_true(Some(flag)));
        node.initiator = element.camunda("initiator").map(Into::into);
        (node.activity_type, node.kind, node.trigger) = (activity_type, kind, trigger);
    }

    /// Reads the `messageRef` of an event definition or a receive task.
    pub(super) fn message(&mut self, element: &Element) -> Option<Trigger> {
        let message = element.reference("messageRef").and_then(|id| self.shared.get(id).copied());
        let name =
            self.required(element, message.and_then(|message| message.attribute("name")), "a message with a name");
        let accept_if = self.expression(element, element.attribute_in(Space::Laneway, "acceptIf"));
        Some(Trigger::Message { name: self.expression(element, name)?, accept_if })
    }

    fn timer(&mut self, definition: &Element) -> Option<Trigger> {
        let kinds =
            [("timeDate", TimerKind::Date), ("timeDuration", TimerKind::Duration), ("timeCycle", TimerKind::Cycle)];
        let found = kinds.into_iter().find_map(|(tag, kind)| Some((kind, definition.child(tag)?)));
        let (kind, element) = self.required(definition, found, "a date, a duration or a cycle")?;
        let value = self.expression(element, Some(element.text()))?;
        if let Some(Err(fault)) = value.literal().map(|text| schedule::first(kind, text, 0, &TimeZone::UTC)) {
            self.problem(element, fault.to_string());
        }
        Some(Trigger::Timer(kind, value))
    }

    /// A reference that leads nowhere is itself the code, as in Camunda.
    fn error_code<'e>(&'e self, definition: &'e Element) -> Option<&'e str> {
        let reference = definition.reference("errorRef")?;
        self.shared.get(reference).map_or(Some(reference), |error| error.attribute("errorCode"))
    }

    fn error_throw(&mut self, definition: &Element) -> Kind {
        let error = definition.reference("errorRef").and_then(|id| self.shared.get(id).copied());
        let message = self.expression(definition, error.and_then(|error| error.camunda("errorMessage")));
        let code = self.error_code(definition).map(Into::into);
        self.required(definition, code, "an error with a code")
            .map_or(Kind::Pass, |code| Kind::ThrowError { code, message })
    }
}
