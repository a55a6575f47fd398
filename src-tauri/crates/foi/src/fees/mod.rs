//! Fees at the desk.

use laneway_runtime::{Attempt, Call, Tx};

use crate::Foi;
use crate::connectors::Topic;
use crate::refusal::Result;

pub fn answer(_: &Foi, _: &mut Tx<'_>, _: Topic, _: &Call) -> Result<Attempt> {
    Ok(Attempt::Answered(Ok(laneway_engine::Variables::new()).into()))
}
