//! Everything that is wrong with an integration, by JSON path.

use std::collections::HashSet;

use laneway_bpmn::draw::is_writable;
use laneway_bpmn::schedule::{self, TimeZone, TimerKind};
use laneway_expression::script;
use laneway_runtime::Fault;
use laneway_runtime::http::header::HeaderName;

use super::{Credential, Destination, Integration, Script, Step, Subtype};
use crate::outside::addresses;

pub const CODE_RULE: &str = "up to 100 letters, digits, hyphens and underscores";
const MAX_ENTRIES: usize = 200;
const MAX_NAME: usize = 200;
/// Ten years.
const MAX_MINUTES: f64 = 5_256_000.0;
const METHODS: [&str; 5] = ["GET", "POST", "PUT", "PATCH", "DELETE"];

pub fn is_code(text: &str) -> bool {
    (1..=100).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
}

/// The faults under one path.
struct At<'a> {
    faults: &'a mut Vec<Fault>,
    path: String,
}

impl At<'_> {
    fn within(&mut self, key: &str) -> At<'_> {
        At { faults: self.faults, path: format!("{}.{key:.MAX_NAME$}", self.path) }
    }

    fn require(&mut self, is_sound: bool, key: &str, message: &str) {
        if !is_sound {
            self.faults.push(Fault { path: format!("{}.{key}", self.path), message: message.into() });
        }
    }

    fn accept<T>(&mut self, key: &str, outcome: Result<T, String>) {
        self.require(outcome.is_ok(), key, &outcome.err().unwrap_or_default());
    }

    fn code(&mut self, key: &str, code: &str) {
        self.require(is_code(code), key, &format!("Give {CODE_RULE}."));
    }

    fn name(&mut self, key: &str, name: Option<&str>) {
        let is_line = |name: &str| (1..=MAX_NAME).contains(&name.trim().chars().count()) && is_writable(name);
        self.require(name.is_none_or(is_line), key, "Give one line of up to 200 characters.");
    }

    fn minutes(&mut self, minutes: Option<f64>) {
        let is_sound = minutes.is_none_or(|minutes| minutes > 0.0 && minutes <= MAX_MINUTES);
        self.require(is_sound, "timeAllowed", "Give a number of minutes above zero, and up to ten years' worth.");
    }

    fn script(&mut self, key: &str, body: Option<String>) {
        let checked = body.map_or(Ok(()), |body| script::check(&body));
        self.accept(key, checked.map_err(|why| format!("This is not JavaScript: {why}")));
    }
}

pub fn faults(integration: &Integration) -> Vec<Fault> {
    let Integration { steps, destinations, parameters, journey_services, .. } = integration;
    let mut faults = Vec::new();
    let mut root = At { faults: &mut faults, path: "$".into() };
    let counts = [
        ("steps", steps.len()),
        ("destinations", destinations.len()),
        ("parameters", parameters.len()),
        ("journeyServices", journey_services.len()),
    ];
    counts
        .iter()
        .for_each(|(key, count)| root.require(*count <= MAX_ENTRIES, key, "This may hold 200 entries at most."));
    if !root.faults.is_empty() {
        return faults;
    }
    root.code("code", &integration.code);
    root.name("description", integration.description.as_deref());
    root.minutes(integration.time_allowed);
    root.require(!steps.is_empty(), "steps", "An integration needs a step.");
    if let Some(cron) = &integration.schedule {
        root.name("schedule", Some(cron));
        root.require(!cron.contains(['$', '{']), "schedule", "Give a cron expression, such as 0 0 2 * * ?.");
        root.accept(
            "schedule",
            schedule::first(TimerKind::Cycle, cron, 0, &TimeZone::UTC).map_err(|why| format!("{why}.")),
        );
    }
    for (index, service) in journey_services.iter().enumerate() {
        root.code(&format!("journeyServices[{index}]"), service);
    }
    let mut names = HashSet::new();
    for (index, parameter) in parameters.iter().enumerate() {
        let mut at = root.within(&format!("parameters[{index}]"));
        at.code("name", &parameter.name);
        at.name("label", parameter.label.as_deref());
        at.require(names.insert(&parameter.name), "name", "Another parameter has this name.");
        let is_lacking = integration.schedule.is_some() && parameter.mandatory && parameter.default.is_none();
        at.require(!is_lacking, "default", "The schedule gives no parameters, so a mandatory one needs a default.");
        at.accept("default", parameter.default.as_ref().map_or(Ok(()), |value| parameter.choose(value).map(drop)));
    }
    for (code, destination) in destinations {
        root.within("destinations").code(&format!("{code:.MAX_NAME$}"), code);
        check_destination(destination, &mut root.within(&format!("destinations.{code}")));
    }
    let (mut codes, mut sequences, mut outputs) = (HashSet::new(), HashSet::new(), HashSet::new());
    for index in integration.order() {
        let (step, mut at) = (&steps[index], root.within(&format!("steps[{index}]")));
        at.require(
            step.input.as_ref().is_none_or(|input| codes.contains(input)),
            "input",
            "Give an earlier step's code.",
        );
        let is_new = codes.insert(&step.code);
        at.require(is_new, "code", "Another step has this code.");
        at.require(outputs.insert(step.output_name()) || !is_new, "outputName", "Another step's output has this name.");
        at.require(sequences.insert(integration.sequence_of(index)), "sequence", "Another step has this sequence.");
        let is_known = step.destination.as_ref().is_none_or(|code| destinations.contains_key(code));
        at.require(is_known, "destination", "This is not one of the integration's destinations.");
        check_step(step, &mut at);
    }
    faults
}

fn check_destination(destination: &Destination, at: &mut At<'_>) {
    at.name("name", destination.name.as_deref());
    at.accept("url", addresses::base(&destination.url));
    at.require(destination.allow.len() <= MAX_ENTRIES, "allow", "This may hold 200 entries at most.");
    for (index, url) in destination.allow.iter().enumerate().take(MAX_ENTRIES) {
        at.accept(&format!("allow[{index}]"), addresses::base(url));
    }
    let is_timed = destination.timeout_seconds.is_none_or(|seconds| (1..=600).contains(&seconds));
    at.require(is_timed, "timeoutSeconds", "Give from 1 to 600 seconds.");
    let Some(credential) = &destination.credential else { return };
    let secret = credential.secret();
    let is_name = is_code(secret) && !secret.contains(|letter: char| letter == '-' || letter.is_ascii_lowercase());
    at.require(is_name, "credential.secret", "Give the secret's name, such as PARTNER_TOKEN, and never its value.");
    if let Credential::Header { header, .. } = credential {
        at.require(header.parse::<HeaderName>().is_ok(), "credential.header", "Give a header's name.");
    }
}

fn check_step(step: &Step, at: &mut At<'_>) {
    at.code("code", &step.code);
    step.output_name.iter().for_each(|name| at.code("outputName", name));
    at.name("name", step.name.as_deref());
    at.minutes(step.time_allowed);
    at.script("condition", step.condition.as_ref().map(Script::returned));
    for (key, script) in [("payload", &step.payload), ("transform", &step.transform), ("extractor", &step.extractor)] {
        at.script(key, script.as_ref().map(Script::text));
    }
    at.require(METHODS.contains(&step.method().as_str()), "method", "Give GET, POST, PUT, PATCH or DELETE.");
    at.accept("path", step.path.as_deref().map_or(Ok(()), addresses::check_path));
    let is_utf8 = |mime: mime::Mime| mime.get_param(mime::CHARSET).is_none_or(|charset| charset == mime::UTF_8);
    let is_type = step.content_type.as_ref().is_none_or(|text| text.parse().is_ok_and(is_utf8));
    at.require(is_type, "contentType", "Give a media type, such as application/xml, with no charset but UTF-8.");
    at.name("file", step.file.as_deref());
    at.require(step.file.as_deref().is_none_or(addresses::is_file_code), "file", "Give a name with no slash in it.");

    let (is_transform, calls) = (step.subtype == Subtype::Transform, step.destination.is_some());
    at.require(!is_transform || step.transform.is_some(), "transform", "A TRANSFORM step needs its script.");
    at.require(calls || is_transform || step.waits(), "destination", "This step needs a destination.");
    let may_wait = !is_transform && step.subtype != Subtype::Query;
    let has_body = calls && !is_transform && step.method() != "GET";
    let uses = [
        ("indicatorExpectNotification", step.waits(), may_wait, "a PROCESS, an ACTIVITY or a DELIVERY"),
        (
            "extractor",
            step.extractor.is_some(),
            step.waits() && step.subtype == Subtype::Process,
            "a PROCESS that waits",
        ),
        ("timeAllowed", step.time_allowed.is_some(), step.waits(), "a step that waits"),
        ("onFailure", step.on_failure.is_some(), step.waits(), "a step that waits"),
        ("onLateNotification", step.on_late_notification.is_some(), step.waits(), "a step that waits"),
        ("transform", step.transform.is_some(), is_transform, "a TRANSFORM"),
        ("input", step.input.is_some(), is_transform, "a TRANSFORM"),
        ("file", step.file.is_some(), is_transform, "a TRANSFORM"),
        ("method", step.method.is_some(), calls, "a step with a destination"),
        ("path", step.path.is_some(), calls, "a step with a destination"),
        ("payload", step.payload.is_some(), has_body, "a step that sends a body and is not a TRANSFORM"),
    ];
    for (key, is_given, has_effect, kind) in uses {
        at.require(!is_given || has_effect, key, &format!("This is only for {kind}."));
    }
}
