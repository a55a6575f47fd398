//! Random messages during random faults.

use laneway_test_support::Fault;
use serde_json::json;

use crate::office::*;
use crate::shapes::*;

#[test]
fn the_last_message_decides_whether_one_link_is_payable_or_none() {
    let office = Office::new();
    let file = office.file();
    let messages = [
        ("hold", file.hold(json!({})), 1),
        ("letter", file.letter(json!({})), 1),
        ("release", file.release(json!({})), 0),
        ("cancelled", file.cancelled(), 0),
        ("paid", file.paid(CALL_FOR_RECORDS), 0),
    ];
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..20 {
        let step = random.choice([READ, CREATE, REGISTER, SAVE, MAIL, PATCH, CANCEL]).unwrap();
        office.fail(step, Fault::Status(500));
        let sent: Vec<_> = (0..random.usize(1..=5)).map(|_| random.choice(&messages).unwrap()).collect();
        for (name, message, _) in &sent {
            let reply = office.send(message.clone());
            assert!(reply.status == 204 || (reply.status == 400 && ["cancelled", "paid"].contains(name)), "{reply:?}");
        }
        office.recover();

        let payable = office.forms().iter().filter(|form| *form == "NOT PAID").count();
        let (names, expected) = (sent.iter().map(|(name, ..)| name).collect::<Vec<_>>(), sent.last().unwrap().2);
        assert_eq!((payable, office.live_payments()), (expected, expected), "{names:?} while {step} failed");
    }
}
