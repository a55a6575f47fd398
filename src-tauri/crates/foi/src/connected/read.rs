//! Fetches RMA's record of one request, by routes that ask the service token for no group.

use serde_json::Value as Json;

use super::{Outcome, RmaError};
use crate::Foi;
use crate::record::{FILES_PER_REQUEST, Origin, Request};
use crate::refusal::conflict;
use crate::rules::lists::GENERAL;

pub enum Record {
    /// An unopened request that RMA would not show.
    Withheld,
    Unopened(Json),
    Opened {
        files: Vec<FileRecord>,
        is_restricted: bool,
    },
}

pub struct FileRecord {
    pub address: FileAddress,
    pub request: Json,
    pub extensions: Json,
    /// The latest fee form, approved or not.
    pub fee_form: Json,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct FileAddress {
    pub request: i64,
    pub file: i64,
}

impl FileAddress {
    pub fn of(request: &Request, index: usize) -> Option<Self> {
        let Origin::Adopted { foi_request_id, .. } = request.origin else { return None };
        Some(Self { request: foi_request_id?, file: request.files.get(index)?.ministry_request_id? })
    }

    pub fn path(self) -> String {
        format!("foirequests/{}/ministryrequest/{}", self.request, self.file)
    }
}

pub fn raw_id(request: &Request) -> Outcome<i64> {
    let id = crate::rules::messages::raw_id(request).filter(|id| *id > 0);
    Ok(id.ok_or_else(|| conflict("This request came with no id that RMA could know."))?)
}

impl Foi {
    /// `staff_token` is used only for what RMA withholds from the service token.
    pub(super) async fn read_record(&self, request: &Request, staff_token: Option<&str>) -> Outcome<Record> {
        let addresses = self.addresses(request).await?;
        if addresses.is_empty() {
            return self.read_unopened(request, staff_token).await;
        }
        let mut files = Vec::new();
        for address in addresses {
            files.push(self.read_file(address).await?);
        }
        let flags: Vec<_> =
            files.iter().map(|file| file.request["iaorestricteddetails"]["isrestricted"].as_bool()).collect();
        // RMA announces an opening before it copies the restriction to the files, so intake's may still be in force.
        let is_restricted = flags.contains(&Some(true))
            || (request.form.restricted && flags.contains(&None) && self.is_restricted_at_intake(request).await?);
        Ok(Record::Opened { files, is_restricted })
    }

    async fn addresses(&self, request: &Request) -> Outcome<Vec<FileAddress>> {
        let known: Option<Vec<_>> = request.live_files().map(|(index, _)| FileAddress::of(request, index)).collect();
        if let Some(known) = known {
            return Ok(known);
        }
        let fields = self.rma().get(&format!("foirawrequest/{}/fields?names=ministries", raw_id(request)?)).await?;
        let address =
            |entry: &Json| Some(FileAddress { request: entry["foirequestid"].as_i64()?, file: entry["id"].as_i64()? });
        let entries = fields["openedMinistries"].as_array().into_iter().flatten();
        let mut addresses: Vec<_> = entries.filter_map(address).take(FILES_PER_REQUEST - 1).collect();
        addresses.sort_by_key(|address| address.file);
        if addresses.is_empty() && request.is_opened() {
            return Err(conflict("RMA has no files for this request.").into());
        }
        Ok(addresses)
    }

    async fn read_unopened(&self, request: &Request, staff_token: Option<&str>) -> Outcome<Record> {
        let path = format!("foirawrequest/{}", raw_id(request)?);
        for rma in [self.rma()].into_iter().chain(staff_token.map(|token| self.rma_as(token))) {
            let answer = rma.look(&path).await?;
            // RMA has just answered for this request. It gives 500 for a restricted one if the token has no `role`.
            if !answer.is_restricted() && answer.status != 500 {
                return Ok(Record::Unopened(whole_request(rma.body_of(answer)?)?));
            }
        }
        Ok(Record::Withheld)
    }

    async fn is_restricted_at_intake(&self, request: &Request) -> Outcome<bool> {
        let record = self.read_unopened(request, None).await?;
        Ok(!matches!(record, Record::Unopened(raw) if raw["isiaorestricted"] == false))
    }

    async fn read_file(&self, address: FileAddress) -> Outcome<FileRecord> {
        let rma = self.rma();
        let request = whole_request(rma.get(&format!("{}/payonline", address.path())).await?)?;
        let extensions = rma.get(&format!("foiextension/ministryrequest/{}", address.file)).await?;
        let fee_form = if request["requestType"] == GENERAL {
            rma.get(&format!("foicfrfee/ministryrequest/{}", address.file)).await?["current"].clone()
        } else {
            Json::Null
        };
        Ok(FileRecord { address, request, extensions, fee_form })
    }
}

/// Anything less would wipe our copy, and then be sent back to RMA.
fn whole_request(body: Json) -> Outcome<Json> {
    if body["currentState"].is_string() && body["requestType"].is_string() {
        Ok(body)
    } else {
        Err(RmaError::Unavailable("RMA answered without the request.".to_owned()))
    }
}
