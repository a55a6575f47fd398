//! One broker serves all of these, because it is slow to start.

use laneway_test_support::{Server, eventually};
use serde_json::{Value, json};

use crate::broker::{Broker, LARGEST_MESSAGE, token, token_signed_with};
use crate::office::*;
use crate::watching::*;

const TOPIC: &str = "laneway-journey-triggers";
const PENDING: &str = "PENDING_APPROVAL NO_MATCH";
const BORN: &str = "BIRTH_CERTIFICATE_APPROVED APPLIED";

#[test]
fn journeys_run_through_the_real_broker() {
    let mut broker = Broker::start();
    let mut server = connect(&broker, &[]);
    publish_example(&server);
    std::thread::scope(|scope| {
        // This one spends half a minute waiting for the client's time-outs.
        scope.spawn(|| a_message_over_the_brokers_own_limit_blocks_nothing_for_good(&broker));
        a_trigger_is_published_by_itself_under_its_journeys_id(&broker, &server);
        a_new_subscription_starts_at_the_earliest_message(&broker);
        other_systems_messages_get_their_results(&broker, &server);
        a_wrong_token_and_an_untrusted_certificate_are_problems(&broker);
        a_partitioned_topic_keeps_order_and_a_message_over_its_limit_blocks_nothing(&broker);
    });
    the_example_outlives_both_being_killed(&mut broker, &mut server);
    assert!(!log(&server).contains(&token()));
}

fn connect(broker: &Broker, changes: &[(&str, &str)]) -> Server {
    start(|command| {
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

fn a_trigger_is_published_by_itself_under_its_journeys_id(broker: &Broker, server: &Server) {
    let journey = citizen(server, json!("No"));
    let child = journey.child().send("APPROVE");
    journey.wait_for_state("NEW_CITIZEN_COMPLETED");
    let latest = format!("/persistent/public/default/{TOPIC}/examinemessage?initialPosition=latest&messagePosition=1");
    let reply = broker.admin().request("GET", &latest).send().unwrap();
    assert_eq!(reply.headers()["X-Pulsar-partition-key"], journey.id);
    assert!(!reply.headers().contains_key("X-Pulsar-num-batch-message"));
    let mut message: serde_json::Map<_, _> = reply.json().unwrap();
    assert!(["eventId", "occurredAt"].iter().all(|key| message.remove(*key).is_some_and(|value| value.is_string())));
    let expected = json!({
        "version": 1, "parentApplicationId": journey.id, "childApplicationId": child["id"],
        "childServiceCode": "BIRTH_CERT", "childState": "BIRTH_CERTIFICATE_APPROVED", "sequence": 2,
        "formModel": child["formModel"], "applicationDetails": [], "userAttachments": [],
        "certificates": child["certificates"],
    });
    assert_eq!(Value::from(message), expected);
}

/// This store has never heard of the journey above, so it parks both of its triggers.
fn a_new_subscription_starts_at_the_earliest_message(broker: &Broker) {
    let late = connect(broker, &[("LANEWAY_PULSAR_SUBSCRIPTION", "late")]);
    eventually("the earlier triggers", || (attention(&late)["triggerCount"] == 2).then_some(()));
}

fn other_systems_messages_get_their_results(broker: &Broker, server: &Server) {
    let mapping = with(&example(server), "/serviceSequence/0/serviceSource", json!("IREMBO_2_0"));
    publish_journey(server, "BORN_ELSEWHERE", mapping);
    let journey = Application::submit(server, "BORN_ELSEWHERE", json!({"PASSPORT": {"FULL_NAME": "Ada Example"}}));
    let approval = journey.message("BIRTH_CERT", "BIRTH_CERTIFICATE_APPROVED", 2);
    let approval = with(&approval, "/certificates", json!([{"certificateCode": "FROM_ELSEWHERE"}]));
    let batch = [
        "{ not JSON".to_owned(),
        with(&approval, "/parentApplicationId", json!(NOBODY)).to_string(),
        journey.message("BIRTH_CERT", "ARCHIVED", 3).to_string(),
        approval.to_string(),
    ];
    let first = batch.join("\n");
    let again = ["SNAPPY", "LZ4", "ZLIB", "ZSTD"].map(|compression| [compression, batch[3].as_str()]);
    broker.publish(TOPIC, &[&[["NONE", first.as_str()]], &again[..]].concat());
    let mut triggers = journey.wait_for_triggers(6);
    triggers[2..].sort();
    let duplicate = "BIRTH_CERTIFICATE_APPROVED DUPLICATE";
    assert_eq!(triggers, ["ARCHIVED NO_MATCH", BORN, duplicate, duplicate, duplicate, PENDING]);
    assert_eq!(journey.state(), "PASSPORT_PROCESSING");
    assert_eq!(each(&journey.get()["certificates"], "/certificateCode"), ["FROM_ELSEWHERE"]);

    assert_eq!(wait_until_acknowledged(broker)["type"], "Key_Shared");
    let parked = attention(server)["triggers"].take();
    assert_eq!(each(&parked, "/result"), ["PARKED"; 3]);
    for (reason, cause) in each(&parked, "/reason").iter().zip(["cannot be unpacked", "no journey", "cannot be read"]) {
        assert!(reason.contains(cause), "{parked}");
    }
    assert_eq!(parked[2]["message"], batch[0]);
}

fn a_wrong_token_and_an_untrusted_certificate_are_problems(broker: &Broker) {
    let wrong = token_signed_with(b"a key that this broker has never heard of");
    for (name, value) in [("LANEWAY_PULSAR_TOKEN", wrong.as_str()), ("LANEWAY_PULSAR_CA_FILE", "")] {
        let server = connect(broker, &[(name, value)]);
        let told = wait_for_problem(&server, name).to_string() + &log(&server);
        assert!(!told.contains(&wrong) && !told.contains(&token()), "{told}");
    }
}

fn a_partitioned_topic_keeps_order_and_a_message_over_its_limit_blocks_nothing(broker: &Broker) {
    let (admin, path) = (broker.admin(), "/persistent/public/default/small");
    admin.put(&format!("{path}/partitions"), json!(3)).expect(204);
    admin.post(&format!("{path}/maxMessageSize"), json!(5000)).expect(204);
    eventually("the limit", || (admin.get(&format!("{path}/maxMessageSize")).body == 5000).then_some(()));
    let server = connect(broker, &[("LANEWAY_PULSAR_TOPIC", "public/default/small")]);
    publish_example(&server);
    let mut journeys = vec![large_citizen(&server, 9000)];
    journeys.extend((0..8).map(|_| citizen(&server, json!("Yes"))));
    journeys.iter().for_each(|journey| _ = journey.child().send("APPROVE"));
    for journey in &journeys {
        assert_eq!(journey.wait_for_triggers(3), [PENDING, BORN, PENDING]);
    }
    wait_for_calm(&server);
    assert_eq!(log(&server).matches("will not take").count(), 2);
    assert_eq!(admin.get(&format!("{path}/partitioned-stats")).expect(200)["msgOutCounter"], 9 * 3 - 2);
}

fn a_message_over_the_brokers_own_limit_blocks_nothing_for_good(broker: &Broker) {
    let server = connect(broker, &[("LANEWAY_PULSAR_TOPIC", "large")]);
    publish_example(&server);
    let (large, behind) = (large_citizen(&server, 2 * LARGEST_MESSAGE), citizen(&server, json!("No")));
    behind.child().send("APPROVE");
    wait_for_problem(&server, "The broker at");
    behind.wait_for_state("NEW_CITIZEN_COMPLETED");
    assert_eq!(large.wait_for_triggers(1), [PENDING]);
    assert_eq!(log(&server).matches("will not take").count(), 1);
}

fn the_example_outlives_both_being_killed(broker: &mut Broker, server: &mut Server) {
    let journey = citizen(server, json!("Yes"));
    assert_eq!(journey.wait_for_triggers(1), [PENDING]);
    wait_for_calm(server);
    let alerts = |server: &Server| server.get("/api/attention").expect(200)["journeys"].take();
    assert_eq!(alerts(server), 3);

    broker.kill();
    wait_for_problem(server, "nothing listens");
    assert_eq!(journey.child().send("APPROVE")["state"], "BIRTH_CERTIFICATE_APPROVED");
    let meanwhile = citizen(server, json!("No"));
    assert_eq!(meanwhile.child().send("REJECT")["state"], "BIRTH_CERTIFICATE_REJECTED");
    let waiting = attention(server)["broker"].take();
    assert!(waiting["waiting"] == 3 && waiting["waitingSince"].is_object(), "{waiting}");
    assert_eq!(alerts(server), 4, "the broker is one more, and no journey counts as stalled");
    server.restart();
    let journey = journey.through(server);
    assert_eq!(wait_for_problem(server, "nothing listens"), waiting);
    assert_eq!(journey.state(), "BIRTH_CERTIFICATE_PROCESSING");

    broker.launch();
    journey.wait_for_state("PASSPORT_PROCESSING");
    meanwhile.through(server).wait_for_state("NEW_CITIZEN_REJECTED");
    // This time the trigger is somewhere between the outbox and the inbox.
    journey.child().send("APPROVE");
    server.restart();
    let journey = journey.through(server);
    journey.wait_for_state("NEW_CITIZEN_COMPLETED");
    wait_for_calm(server);
    wait_until_acknowledged(broker);
    let mut triggers = journey.wait_for_triggers(4);
    triggers.retain(|trigger| !trigger.ends_with("DUPLICATE"));
    assert_eq!(triggers, [PENDING, BORN, PENDING, "PASSPORT_APPROVED APPLIED"]);
    assert_eq!(each(&journey.get()["certificates"], "/serviceCode"), ["BIRTH_CERT", "PASSPORT"]);
    assert_eq!(alerts(server), 3, "each connection meets the message in Snappy, and one alert stands for all");
}
