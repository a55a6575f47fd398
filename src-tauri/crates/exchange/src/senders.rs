//! The systems that may call the gateway, each with a secret of its own.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use laneway_casework::refusal::{Result, conflict, invalid, no_such};
use laneway_casework::view::Moment;
use laneway_runtime::{Actor, Db, Tx};
use sha2::{Digest, Sha256};

use crate::integration::{CODE_RULE, is_code};
use crate::store::{integrations, senders};
use crate::view::{NewSender, Sender, SenderRights, SenderSecret};
use crate::{Gateway, TOPIC, access, internal};

/// It tells a sender's secret from other tokens, and lets a scanner find one that has leaked.
pub const SECRET_PREFIX: &str = "lws_";

/// The secrets are random and long, so a plain digest keeps them as well as a slow one would.
pub fn sender_with(db: &Db, secret: &str) -> Result<Option<Actor>> {
    Ok(senders::with_digest(db, &Sha256::digest(secret))?.as_ref().map(Actor::from))
}

impl Gateway {
    pub fn add_sender(
        &self,
        tx: &mut Tx<'_>,
        NewSender { name, grants, integrations }: NewSender,
    ) -> Result<SenderSecret> {
        access::only_administrators(tx.actor())?;
        let name = name.trim().to_owned();
        if !is_code(&name) {
            return Err(invalid("name", format!("A sender's name is {CODE_RULE}.")));
        }
        if senders::get(tx.db(), &name)?.is_some() {
            return Err(conflict(format!("There is already a sender named {name}.")));
        }
        let SenderRights { grants, integrations } = checked(tx.db(), SenderRights { grants, integrations })?;
        let (changed_by, changed) = stamp(tx);
        issue_secret(tx, Sender { name, grants, integrations, is_revoked: false, changed_by, changed })
    }

    pub fn set_sender_rights(&self, tx: &mut Tx<'_>, name: &str, rights: SenderRights) -> Result<Sender> {
        let sender = to_change(tx, name)?;
        let SenderRights { grants, integrations } = checked(tx.db(), rights)?;
        let sender = Sender { grants, integrations, ..sender };
        senders::update(tx.db(), &sender)?;
        Ok(sender)
    }

    /// The old secret stops working at once. A revoked sender works again.
    pub fn renew_sender(&self, tx: &mut Tx<'_>, name: &str) -> Result<SenderSecret> {
        let sender = Sender { is_revoked: false, ..to_change(tx, name)? };
        issue_secret(tx, sender)
    }

    pub fn revoke_sender(&self, tx: &mut Tx<'_>, name: &str) -> Result<Sender> {
        let sender = Sender { is_revoked: true, ..to_change(tx, name)? };
        senders::put(tx.db(), &sender, None)?;
        Ok(sender)
    }
}

fn stamp(tx: &mut Tx<'_>) -> (String, Moment) {
    tx.touch(TOPIC);
    (tx.actor().name.to_string(), Moment::at(tx.now().timestamp_millis()))
}

fn to_change(tx: &mut Tx<'_>, name: &str) -> Result<Sender> {
    access::only_administrators(tx.actor())?;
    let (changed_by, changed) = stamp(tx);
    Ok(Sender { changed_by, changed, ..senders::get(tx.db(), name)?.ok_or_else(|| no_such("sender"))? })
}

fn checked(db: &Db, mut rights: SenderRights) -> Result<SenderRights> {
    rights.grants.sort();
    rights.grants.dedup();
    rights.integrations.sort();
    rights.integrations.dedup();
    for code in &rights.integrations {
        if integrations::latest(db, code)?.is_none() {
            return Err(invalid("integrations", format!("There is no integration '{code:.100}'.")));
        }
    }
    Ok(rights)
}

fn issue_secret(tx: &Tx<'_>, sender: Sender) -> Result<SenderSecret> {
    let mut random = [0; 32];
    getrandom::fill(&mut random).map_err(internal)?;
    let secret = format!("{SECRET_PREFIX}{}", URL_SAFE_NO_PAD.encode(random));
    senders::put(tx.db(), &sender, Some(&Sha256::digest(&secret)))?;
    Ok(SenderSecret { sender, secret })
}
