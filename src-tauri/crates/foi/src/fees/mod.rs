//! Payments: their records, and the desk's answers to the workflows' calls.

mod answers;
mod follow;
mod outcomes;
mod payment;
mod screens;

pub use self::answers::{answer, office_link};
pub use self::follow::{MESSAGES, REPLACED, is_news, moved_on};
pub use self::outcomes::Place;
pub use self::payment::{DAYS_TO_PAY, EXPIRING_DAYS, Payment, split_id};
