//! Systems that take a request and never answer.

use laneway_test_support::{Fault, eventually};
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

#[test]
fn the_reply_gives_up_first_and_then_a_call_is_retried_but_a_mail_is_not() {
    let office = Office::new();
    let [forests, health] = office.files([FORESTS, HEALTH]);
    office.fail(MAIL, Fault::Hang);
    office.fail("/102/payonline", Fault::Hang);
    let mailing = office.in_background("/engine-rest/message", forests.hold(json!({})));
    office.wait_for(MAIL);
    office.deliver(health.hold(json!({})));
    assert_eq!((mailing.join().unwrap(), office.failed()), (Some(204), vec![]));

    let [mail, read] = eventually("both to time out", || {
        std::thread::sleep(std::time::Duration::from_millis(200));
        office.failed().try_into().ok()
    });
    assert!(mail["nextAttempt"].is_null() && text(&mail["reason"]).contains("may or may not"), "{mail}");
    assert!(read["nextAttempt"].is_object() && read["reason"] == "RMA did not answer in time.", "{read}");
}
