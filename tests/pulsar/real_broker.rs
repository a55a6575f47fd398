//! One broker serves all of these, because it is slow to start.

use laneway_test_support::{Server, eventually};
use serde_json::{Value, json};

use crate::broker::{Broker, token, token_signed_with};
use crate::office::{self, EXAMPLE, Office, REMOTE};

const TOPIC: &str = "laneway-journey-triggers";
const PENDING: &str = "PENDING_APPROVAL NO_MATCH";
const BORN: &str = "BIRTH_CERTIFICATE_APPROVED APPLIED";

#[test]
fn journeys_run_through_the_real_broker() {
    let mut broker = Broker::start();
    let mut server = connect(&broker, &[]);
    server.publish_journeys();
    other_systems_messages_get_their_results(&broker, &server);
    a_wrong_token_and_an_untrusted_certificate_are_problems(&broker);
    a_partitioned_topic_keeps_order_and_a_message_over_its_limit_blocks_nothing(&broker);
    the_example_outlives_both_being_killed(&mut broker, &mut server);
    assert!(!office::log(&server).contains(&token()));
}

fn connect(broker: &Broker, changes: &[(&str, &str)]) -> Server {
    office::start(|command| {
        command.env("LANEWAY_PULSAR_URL", broker.url()).env("LANEWAY_PULSAR_TOKEN", token());
        command.env("LANEWAY_PULSAR_CA_FILE", broker.certificate()).envs(changes.iter().copied());
    })
}

/// The one message that stays is the one in Snappy.
fn wait_until_acknowledged(broker: &Broker) -> Value {
    eventually("the acknowledgements", || {
        let mut stats = broker.admin().get(&format!("/persistent/public/default/{TOPIC}/stats")).body;
        Some(stats["subscriptions"]["laneway"].take()).filter(|subscription| subscription["msgBacklog"] == 1)
    })
}

fn other_systems_messages_get_their_results(broker: &Broker, server: &Server) {
    let journey = server.submit(REMOTE);
    let message = |parent: &str, sequence: u32, state: &str| {
        let trigger = json!({
            "version": 1, "parentApplicationId": parent, "childApplicationId": "B-1042", "childServiceCode": "BIRTH_CERT",
            "childState": state, "sequence": sequence, "certificates": [{ "certificateCode": "FROM_ELSEWHERE" }],
        });
        trigger.to_string()
    };
    let approval = message(&journey, 2, "BIRTH_CERTIFICATE_APPROVED");
    let batch = [
        "{ not JSON".to_owned(),
        message("01890000-0000-7000-8000-000000000000", 1, "BIRTH_CERTIFICATE_APPROVED"),
        message(&journey, 3, "ARCHIVED"),
        approval.clone(),
    ];
    let first = batch.join("\n");
    let again = ["SNAPPY", "LZ4", "ZLIB", "ZSTD"].map(|compression| [compression, approval.as_str()]);
    broker.publish(TOPIC, &[&[["NONE", first.as_str()]], &again[..]].concat());
    let mut triggers = server.wait_for_triggers(&journey, 6);
    triggers[2..].sort();
    let duplicate = "BIRTH_CERTIFICATE_APPROVED DUPLICATE";
    assert_eq!(triggers, ["ARCHIVED NO_MATCH", BORN, duplicate, duplicate, duplicate, PENDING]);
    let application = server.wait_for_state(&journey, "PASSPORT_PROCESSING");
    assert_eq!(application["certificates"].as_array().unwrap().len(), 1);

    let parked = server.attention()["triggers"].take();
    assert_eq!(parked.as_array().unwrap().len(), 3, "{parked}");
    for (index, cause) in ["cannot be unpacked", "no journey", "cannot be read"].into_iter().enumerate() {
        assert!(
            parked[index]["result"] == "PARKED" && parked[index]["reason"].as_str().unwrap().contains(cause),
            "{parked}"
        );
    }
    assert_eq!(parked[2]["message"], batch[0]);
    assert_eq!(wait_until_acknowledged(broker)["type"], "Key_Shared");
}

fn a_wrong_token_and_an_untrusted_certificate_are_problems(broker: &Broker) {
    let wrong = token_signed_with(b"a key that this broker has never heard of");
    for (name, value) in [("LANEWAY_PULSAR_TOKEN", wrong.as_str()), ("LANEWAY_PULSAR_CA_FILE", "")] {
        let server = connect(broker, &[(name, value)]);
        let told = server.wait_for_problem(name).to_string() + &office::log(&server);
        assert!(!told.contains(&wrong) && !told.contains(&token()), "{told}");
    }
}

fn a_partitioned_topic_keeps_order_and_a_message_over_its_limit_blocks_nothing(broker: &Broker) {
    let (admin, path) = (broker.admin(), "/persistent/public/default/small");
    admin.put(&format!("{path}/partitions"), json!(3)).expect(204);
    admin.post(&format!("{path}/maxMessageSize"), json!(5000)).expect(204);
    eventually("the limit", || (admin.get(&format!("{path}/maxMessageSize")).body == 5000).then_some(()));
    let server = connect(broker, &[("LANEWAY_PULSAR_TOPIC", "public/default/small")]);
    server.publish_journeys();
    let large = server.submit_with(EXAMPLE, json!({ "FULL_NAME": "Ada Example", "PLACE_OF_BIRTH": "x".repeat(9000) }));
    let journeys: Vec<_> = [large].into_iter().chain((0..8).map(|_| server.submit(EXAMPLE))).collect();
    journeys.iter().for_each(|journey| server.approve_child_of(journey));
    for journey in &journeys {
        assert_eq!(server.wait_for_triggers(journey, 3), [PENDING, BORN, PENDING]);
    }
    server.wait_for_calm();
    assert_eq!(office::log(&server).matches("will not take").count(), 2);
    assert_eq!(admin.get(&format!("{path}/partitioned-stats")).expect(200)["msgOutCounter"], 9 * 3 - 2);
}

fn the_example_outlives_both_being_killed(broker: &mut Broker, server: &mut Server) {
    let journey = server.submit(EXAMPLE);
    assert_eq!(server.wait_for_triggers(&journey, 1), [PENDING]);
    server.wait_for_calm();

    broker.kill();
    server.wait_for_problem("nothing listens");
    server.approve_child_of(&journey);
    let waiting = server.attention()["broker"].take();
    assert!(waiting["waiting"] == 1 && !waiting["waitingSince"].is_null(), "{waiting}");
    server.restart();
    assert_eq!(server.wait_for_problem("nothing listens")["waiting"], 1);
    assert_eq!(server.application(&journey)["state"], "BIRTH_CERTIFICATE_PROCESSING");

    broker.launch();
    server.wait_for_state(&journey, "PASSPORT_PROCESSING");
    // This time the trigger is somewhere between the outbox and the inbox.
    server.approve_child_of(&journey);
    server.restart();
    server.wait_for_state(&journey, "NEW_CITIZEN_COMPLETED");
    server.wait_for_calm();
    wait_until_acknowledged(broker);
    let mut triggers = server.wait_for_triggers(&journey, 4);
    triggers.retain(|trigger| !trigger.ends_with("DUPLICATE"));
    assert_eq!(triggers, [PENDING, BORN, PENDING, "PASSPORT_APPROVED APPLIED"]);
    assert_eq!(server.application(&journey)["certificates"].as_array().unwrap().len(), 2);
    assert_eq!(server.attention()["triggerCount"], 3, "each connection told of the message in Snappy again");
}
