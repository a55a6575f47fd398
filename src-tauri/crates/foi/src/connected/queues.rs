//! What only RMA's queues can tell, and only to a member of staff: which requests were open before Laneway was
//! connected, and which files a ministry has restricted.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use laneway_runtime::{Db, Runtime, Tx};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::json;
use tokio::sync::{Mutex, watch};
use tokio::time::Instant;

use super::read::FileAddress;
use super::refresh::{rma_itself, stored};
use super::rma::Rma;
use super::{Outcome, SignedIn, fields, store};
use crate::Foi;
use crate::change::Change;
use crate::record::Request;
use crate::refusal::{Result, conflict, forbidden};
use crate::rules::Viewer;
use crate::store::requests;
use crate::view::Import;
use crate::words::counted;

const ROWS_PER_PAGE: usize = 200;
const MAX_PAGES: usize = 1_000;
/// The search lists all that is not closed, except what nobody has begun, which is in the intake team's queue.
const OPEN_LISTS: [&str; 2] = [
    "advancedsearch?requestStatus[]=overdue&requestStatus[]=ontime",
    "dashboardpagination?additionalfilter=unassignedRequests",
];
const MINISTRY_LIST: &str = "dashboardpagination/ministry?additionalfilter=All";
const CHECK_EVERY: Duration = Duration::from_secs(60);
/// A ministry's screens wait for a check only if the last is older than this.
const TRUSTED_FOR: Duration = Duration::from_secs(300);
const MAX_SCREEN_WAIT: Duration = Duration::from_secs(10);

/// As much of a row of RMA's queues as is needed here.
struct Row {
    id: Option<i64>,
    /// `None` for an unopened request.
    file: Option<i64>,
    number: Option<String>,
    is_restricted_at_ministry: bool,
}

/// The latest look at one ministry's restrictions.
#[derive(Clone, Default)]
pub struct MinistryCheck {
    turn: Arc<Mutex<()>>,
    ended: watch::Sender<Option<Instant>>,
}

impl Rma<'_> {
    async fn rows(self, list: &str, viewer: &Viewer) -> Outcome<Vec<Row>> {
        let user = utf8_percent_encode(&viewer.staff.id, NON_ALPHANUMERIC);
        let query = format!("{list}&userid={user}&sortingitems[]=idNumber&sortingorders[]=asc&size={ROWS_PER_PAGE}");
        let mut rows = Vec::new();
        for page in 1..=MAX_PAGES {
            let found = self.get(&format!("{query}&page={page}")).await?;
            rows.extend(fields::list(&found["data"]).iter().map(|row| Row {
                id: row["id"].as_i64(),
                file: row["ministryrequestid"].as_i64(),
                number: fields::text(&row["idNumber"]),
                is_restricted_at_ministry: row["isministryrestricted"] == true,
            }));
            if found["meta"]["has_next"] != true {
                break;
            }
        }
        Ok(rows)
    }
}

impl Foi {
    /// Has RMA start the workflow for each of its open requests that Laneway lacks. They arrive as any others do.
    pub async fn import(&self, runtime: &Runtime, person: SignedIn) -> Outcome<Import> {
        let viewer = Viewer::of(&person.actor)?;
        if viewer.is_ministry() {
            return Err(forbidden("Only Information Access Operations can bring in RMA's requests.").into());
        }
        self.must_be_connected()?;
        let rma = self.rma_as(person.token()?);
        let turn = Arc::clone(&self.mirror.importing).try_lock_owned();
        let turn = turn.map_err(|_| conflict("RMA's requests are being brought in already."))?;
        let mut rows = Vec::new();
        for list in OPEN_LISTS {
            rows.extend(rma.rows(list, &viewer).await?);
        }
        let lacking = runtime.read(move |db| rows.iter().filter_map(|row| lacking(db, row).transpose()).collect());
        let paths: BTreeSet<String> = lacking.await?;
        let message = match paths.len() {
            0 => "Laneway has every open request that RMA shows you.".to_owned(),
            count => {
                format!("Bringing in {} from RMA. Each joins the queue as it comes.", counted(count as i64, "file"))
            }
        };
        let foi = self.clone();
        tokio::spawn(async move {
            for path in paths {
                if let Err(error) = foi.rma().post(&path, json!({})).await {
                    tracing::warn!("RMA did not take {path}: {error}");
                }
            }
            drop(turn);
        });
        Ok(Import { message })
    }

    /// To be awaited before any screen that shows requests. It does nothing for those outside a ministry.
    pub async fn before_screen(&self, runtime: &Runtime, person: &SignedIn) {
        let Some(token) = person.token.as_ref().filter(|_| self.settings().is_connected()) else { return };
        let Some(viewer) = Viewer::of(&person.actor).ok().filter(Viewer::is_ministry) else { return };
        let check = self.mirror.ministry_check(&viewer.ministries);
        let age = check.ended.borrow().map(|at| at.elapsed());
        if age.is_some_and(|age| age < CHECK_EVERY) {
            return;
        }
        let mut ended = check.ended.subscribe();
        if let Ok(turn) = Arc::clone(&check.turn).try_lock_owned() {
            let (foi, runtime, token) = (self.clone(), runtime.clone(), token.clone());
            tokio::spawn(async move {
                if let Err(error) = foi.check_restrictions(&runtime, &viewer, &token).await {
                    tracing::warn!("A ministry's restrictions could not be read: {error}");
                }
                check.ended.send_replace(Some(Instant::now()));
                drop(turn);
            });
        }
        if age.is_none_or(|age| age > TRUSTED_FOR) {
            drop(tokio::time::timeout(MAX_SCREEN_WAIT, ended.changed()).await);
        }
    }

    /// RMA leaves a restricted file out of the ministry's queue, so each that is missing there is asked for by name.
    async fn check_restrictions(&self, runtime: &Runtime, viewer: &Viewer, token: &str) -> Outcome {
        let rma = self.rma_as(token);
        let rows = rma.rows(MINISTRY_LIST, viewer).await?;
        let listed: BTreeMap<_, _> =
            rows.iter().filter_map(|row| Some((row.file?, row.is_restricted_at_ministry))).collect();
        let viewer = viewer.clone();
        for (id, number, address, was_restricted) in runtime.read(move |db| open_files(db, &viewer)).await? {
            let is_restricted = match listed.get(&address.file) {
                Some(is_restricted) => *is_restricted,
                None => match rma.look(&format!("{}/ministry", address.path())).await? {
                    answer if answer.status == 200 => answer.body["ministryrestricteddetails"]["isrestricted"] == true,
                    answer => answer.is_restricted() || was_restricted,
                },
            };
            if is_restricted != was_restricted {
                let foi = self.clone();
                runtime.execute(rma_itself(), move |tx| foi.restrict(tx, id, number, is_restricted)).await?;
            }
        }
        Ok(())
    }

    /// A restriction takes effect at once. The next read lifts one, if RMA has no other.
    fn restrict(&self, tx: &mut Tx<'_>, id: i64, number: String, is_restricted: bool) -> Result {
        let mut change = Change { request: stored(tx.db(), id)?, tx, calendar: &self.calendar };
        let known = change.request.mirrored.get_or_insert_default().files.entry(number).or_default();
        known.restricted_at_ministry = is_restricted;
        change.request.form.restricted |= is_restricted;
        store::drop_watches(change.tx.db(), id)?;
        store::hurry(change.tx.db(), id, change.now(), false)?;
        self.mirror.wake();
        change.save()
    }
}

/// The path that has RMA reconcile a row of its queue, unless Laneway has it.
fn lacking(db: &Db, row: &Row) -> Result<Option<String>> {
    Ok(match (row.id, row.file, &row.number) {
        (_, Some(file), Some(number)) => {
            let is_known = requests::with_file_number(db, number)?.iter().any(Request::is_adopted);
            (!is_known).then(|| format!("foiworkflow/ministryrequest/{file}/sync"))
        }
        (Some(raw), None, _) => {
            requests::adopted_as(db, &raw.to_string())?.is_none().then(|| format!("foiworkflow/rawrequest/{raw}/sync"))
        }
        _ => None,
    })
}

/// RMA's open files at this person's ministries: the request, the number, the address, and whether it is restricted.
fn open_files(db: &Db, viewer: &Viewer) -> Result<Vec<(i64, String, FileAddress, bool)>> {
    let mut files = Vec::new();
    for code in &viewer.ministries {
        for id in store::open_at_ministry(db, code)? {
            let request = stored(db, id)?;
            let ours = request.live_files().filter(|(_, file)| file.ministry.as_ref() == Some(code));
            files.extend(ours.filter_map(|(index, file)| {
                let is_restricted = request.mirrored_file(file).is_some_and(|known| known.restricted_at_ministry);
                Some((id, file.number.clone(), FileAddress::of(&request, index)?, is_restricted))
            }));
        }
    }
    Ok(files)
}
