//! Random mappings, outcomes, duplicates, orders of arrival and restarts, against a plain model of the specification.

use fastrand::Rng;
use laneway_test_support::Server;
use serde_json::{Value, json};

use crate::office::*;

const JOURNEYS: u64 = 60;
const MOST_SERVICES: usize = 6;

struct Service {
    code: String,
    is_remote: bool,
    is_required: bool,
    says_no: bool,
    is_granted: bool,
    /// As the specification's example does for its passport.
    maps_refusal_to_approve: bool,
}

impl Service {
    fn random(place: usize, random: &mut Rng) -> Self {
        let is_required = random.bool();
        Self {
            code: format!("S{place}"),
            is_remote: random.u8(..3) > 0,
            is_required,
            says_no: random.u8(..3) == 0,
            is_granted: random.u8(..4) > 0,
            maps_refusal_to_approve: !is_required && random.bool(),
        }
    }

    fn outcome(&self) -> &'static str {
        if self.is_granted { "GRANTED" } else { "REFUSED" }
    }
}

/// The specification's table: the states that a journey passes through, and the services that run.
fn model(services: &[Service]) -> (Vec<String>, Vec<&Service>) {
    let (mut states, mut run) = (vec!["SERVICE_CREATION_PENDING".to_owned()], Vec::new());
    for service in services {
        let state = |suffix| format!("{}_{suffix}", service.code);
        if !service.is_required && service.says_no {
            states.push(state("NOT_APPLICABLE"));
            continue;
        }
        run.push(service);
        states.extend([state("PROCESSING"), state(if service.is_granted { "APPROVED" } else { "REJECTED" })]);
        if service.is_required && !service.is_granted {
            states.push("TRIP_REJECTED".to_owned());
            return (states, run);
        }
    }
    states.push("TRIP_COMPLETED".to_owned());
    (states, run)
}

fn mapping(services: &[Service], random: &mut Rng) -> Value {
    let mut mapping = remote_mapping(&Vec::from_iter(services.iter().map(|it| (it.code.as_str(), it.is_required))));
    for (place, service) in services.iter().enumerate() {
        mapping["serviceSequence"][place]["order"] = json!(place * 10 + random.usize(..10));
        if !service.is_remote {
            mapping["serviceSequence"][place]["serviceSource"] = json!("IREMBO_3_0");
        }
        if service.maps_refusal_to_approve {
            mapping["triggerParentMappings"][place * 2 + 1]["parentEvent"] = json!("APPROVE");
        }
    }
    for list in ["serviceSequence", "triggerParentMappings"] {
        random.shuffle(mapping[list].as_array_mut().unwrap());
    }
    mapping
}

/// Runs a local child to its end, and gives every message that the child's system has to send, in order.
fn decide(journey: &Application, service: &Service) -> Vec<Value> {
    let (code, child) = (&service.code, journey.child());
    let (detail, certificates) = (json!([{"key": "LAST", "value": code}]), json!([{"certificateCode": code}]));
    let states = if service.is_remote {
        vec!["OPEN", service.outcome(), "FILED", service.outcome()]
    } else {
        child.post("certificates", json!({"certificateCode": code, "file": file("c.txt", "aGk=")})).expect(201);
        child.post("events", json!({"event": service.outcome(), "applicationDetails": detail})).expect(200);
        // These have arrived already, and a broker may bring them again.
        vec!["OPEN", service.outcome()]
    };
    let message = |(state, sequence)| {
        let mut message = journey.message(code, state, sequence);
        (message["certificates"], message["applicationDetails"]) = (certificates.clone(), detail.clone());
        if service.is_remote { message } else { with(&message, "/childApplicationId", json!(child.id)) }
    };
    states.into_iter().zip(1..).map(message).collect()
}

fn check(server: &mut Server, seed: u64) {
    let mut random = Rng::with_seed(seed);
    let services =
        Vec::from_iter((0..random.usize(1..=MOST_SERVICES)).map(|place| Service::random(place, &mut random)));
    publish_journey(server, "TRIP", mapping(&services, &mut random));
    let answer = |it: &Service| (format!("DO_YOU_NEED_{}", it.code), if it.says_no { "No" } else { "Yes" });
    let mut journey = Application::submit(server, "TRIP", services.iter().map(answer).collect());
    let (states, run) = model(&services);

    // Messages stay in flight across stages, and a delivered one may stay to come again.
    let mut in_flight = Vec::new();
    for service in &run {
        let waiting = format!("{}_PROCESSING", service.code);
        assert_eq!(journey.state(), waiting, "seed {seed}");
        in_flight.extend(decide(&journey, service));
        let mut is_closed = !service.is_remote;
        while !is_closed {
            if random.u8(..30) == 0 {
                server.restart();
                journey = journey.through(server);
            }
            let pick = random.usize(..in_flight.len());
            let message = if random.bool() { in_flight.swap_remove(pick) } else { in_flight[pick].clone() };
            is_closed = message["childServiceCode"] == service.code && message["childState"] == service.outcome();
            assert_eq!(deliver(server, message) == "APPLIED", is_closed, "seed {seed}");
            assert_eq!(journey.state() != waiting, is_closed, "seed {seed}");
        }
    }
    random.shuffle(&mut in_flight);
    in_flight.into_iter().for_each(|message| assert_ne!(deliver(server, message), "APPLIED", "seed {seed}"));

    let (ended, codes) = (journey.get(), Vec::from_iter(run.iter().map(|service| service.code.as_str())));
    assert_eq!(journey.path(), states, "seed {seed}");
    assert_eq!(each(&journey.children(), "/serviceCode"), codes, "seed {seed}");
    assert_eq!(each(&ended["certificates"], "/certificateCode"), codes, "seed {seed}");
    assert_eq!(each(&ended["applicationDetails"], "/value"), Vec::from_iter(codes.last().copied()), "seed {seed}");
}

#[test]
fn random_journeys_agree_with_the_specifications_table() {
    let mut server = Server::start(PROGRAM);
    for code in (0..MOST_SERVICES).map(|place| format!("S{place}")) {
        let [grant, refuse] = ["GRANTED", "REFUSED"].map(|outcome| transition(outcome, "OPEN", outcome));
        let workflow = [transition("APPLY", "NEW", "OPEN"), grant, refuse];
        publish_service(&server, json!({"serviceCode": code, "serviceName": code, "workflow": workflow}));
    }
    (0..JOURNEYS).for_each(|seed| check(&mut server, seed));
    let left = json!({"incidents": 0, "retrying": 0, "messages": 0, "journeys": 0, "exchanges": 0});
    assert_eq!(server.get("/api/attention").expect(200), left);
    assert_eq!(server.get("/engine-rest/process-instance/count").expect(200)["count"], 0);
}
