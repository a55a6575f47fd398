//! The demo's stand-in for a payment site.

use laneway_runtime::{Actor, Db, Tx};

use crate::Foi;
use crate::fees::split_id;
use crate::mail::office_name;
use crate::present::pay_options;
use crate::record::FileId;
use crate::refusal::{Result, no_such};
use crate::store::requests;
use crate::view::{Pay, PayPage, PaymentState};

/// Who the history names, as RMA's does.
pub fn payer() -> Actor {
    Actor { name: "Online Payment".into(), ..Actor::SERVICE }
}

pub fn pay_page(foi: &Foi, db: &Db, id: &str) -> Result<PayPage> {
    let unknown = || no_such("payment");
    let (file, serial) = split_id(id).ok_or_else(unknown)?;
    let FileId { request, index } = file.parse().map_err(|_| unknown())?;
    let request = requests::get(db, request)?.ok_or_else(unknown)?;
    let file = request.files.get(index).ok_or_else(unknown)?;
    let payment =
        file.payments.iter().find(|payment| payment.serial == serial && payment.link.is_some()).ok_or_else(unknown)?;
    let options = if payment.state.is_live() { pay_options(&file.fee) } else { Vec::new() };
    let message = match (payment.state, payment.received) {
        (PaymentState::Paid, Some(amount)) => {
            format!("Thank you. Your payment of {} has been received.", amount.dollars())
        }
        (PaymentState::Paid, None) => "Thank you. Your payment has been received.".to_owned(),
        _ if options.is_empty() => "This link is no longer valid. Please use the one in your latest letter.".to_owned(),
        (PaymentState::Expired, _) => "The last day to pay has passed, but a late payment is still taken.".to_owned(),
        _ => format!("Please pay the {} for your request.", payment.purpose().to_lowercase()),
    };
    let (request_id, office) = (request.id.to_string(), office_name(&foi.settings()).to_owned());
    Ok(PayPage { request_id, file_number: file.number.clone(), office, state: payment.state, message, options })
}

/// Run it as [`payer`].
pub fn pay(foi: &Foi, tx: &mut Tx<'_>, id: &str, Pay { portion }: Pay) -> Result<PayPage> {
    pay_page(foi, tx.db(), id)?;
    foi.pay_online(tx, id, portion)?;
    pay_page(foi, tx.db(), id)
}
