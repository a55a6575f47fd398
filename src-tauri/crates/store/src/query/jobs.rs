//! The list of jobs.

use rusqlite::Row;

use super::Filter::{self, Flag, Ids, Text, Texts, Time};
use super::Listed;
use crate::jobs::{self, StoredJob};

pub struct JobRow {
    pub stored: StoredJob,
    pub definition_id: String,
    pub process: String,
}

impl Listed for JobRow {
    const COLUMNS: &str = "j.*, d.public_id, d.process";
    const FROM: &str = "job j CROSS JOIN definition d ON d.key = j.definition";
    const ORDER: &str = "j.owner, j.serial";
    const FILTERS: &[(&str, Filter)] = &[
        ("jobId", Filter::Id("j.owner = ? AND j.salt = ? AND j.serial = ?")),
        ("processInstanceId", Filter::Id("j.owner = ? AND j.salt = ? AND ? = 0")),
        ("executionId", Filter::Id("j.owner = ? AND j.salt = ? AND j.execution = ?")),
        ("processInstanceIds", Ids("j.owner IN (SELECT value FROM json_each(?))")),
        ("processDefinitionId", Text("d.public_id = ?")),
        ("processDefinitionKey", Text("d.process = ?")),
        ("activityId", Text("j.activity = ?")),
        ("failedActivityId", Text("j.failure IS NOT NULL AND j.activity = ?")),
        ("timers", Flag("j.is_timer")),
        ("messages", Flag("NOT j.is_timer")),
        // The host turns `executable` into this, since the store has no clock.
        ("executableAt", Time("j.retries > 0 AND j.due <= ?")),
        ("withRetriesLeft", Flag("j.retries > 0")),
        ("noRetriesLeft", Flag("j.retries = 0")),
        ("withException", Flag("j.failure IS NOT NULL")),
        ("exceptionMessage", Text("j.failure = ?")),
        ("suspended", Flag("FALSE")),
        ("tenantIdIn", Texts("? IS NULL")),
    ];
    const SORTS: &[(&str, &str)] = &[
        ("jobId", "j.owner, j.serial"),
        ("executionId", "j.owner, j.execution"),
        ("processInstanceId", "j.owner"),
        ("processDefinitionId", "d.public_id"),
        ("processDefinitionKey", "d.process"),
        ("jobRetries", "j.retries"),
        ("jobDueDate", "j.due"),
        ("jobPriority", "NULL"),
        ("tenantId", "NULL"),
    ];
    const REFUSED: &str = "acquired createTimes dueDates jobDefinitionId jobIds priorityHigherThanOrEquals
        priorityLowerThanOrEquals rootProcessInstanceId";

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            stored: jobs::read(row)?,
            definition_id: row.get(jobs::COLUMN_COUNT)?,
            process: row.get(jobs::COLUMN_COUNT + 1)?,
        })
    }
}

/// A job with no retries left.
pub struct IncidentRow(pub JobRow);

impl Listed for IncidentRow {
    const COLUMNS: &str = JobRow::COLUMNS;
    const FROM: &str = "job j CROSS JOIN definition d ON d.key = j.definition AND j.retries = 0";
    const ORDER: &str = JobRow::ORDER;
    const FILTERS: &[(&str, Filter)] = &[
        ("incidentId", Filter::Id("j.owner = ? AND j.salt = ? AND j.serial = ?")),
        ("configuration", Filter::Id("j.owner = ? AND j.salt = ? AND j.serial = ?")),
        ("processInstanceId", Filter::Id("j.owner = ? AND j.salt = ? AND ? = 0")),
        ("executionId", Filter::Id("j.owner = ? AND j.salt = ? AND j.execution = ?")),
        ("processDefinitionId", Text("d.public_id = ?")),
        ("processDefinitionKeyIn", Texts("d.process IN (SELECT value FROM json_each(?))")),
        ("activityId", Text("j.activity = ?")),
        ("failedActivityId", Text("j.activity = ?")),
        ("incidentType", Text("? = 'failedJob'")),
        ("incidentMessage", Text("j.failure = ?")),
        ("incidentMessageLike", Filter::Like("j.failure GLOB ?")),
        ("incidentTimestampAfter", Time("j.due > ?")),
        ("incidentTimestampBefore", Time("j.due < ?")),
        ("tenantIdIn", Texts("? IS NULL")),
    ];
    const SORTS: &[(&str, &str)] = &[
        ("incidentId", "j.owner, j.serial"),
        ("incidentTimestamp", "j.due"),
        ("incidentMessage", "j.failure"),
        ("activityId", "j.activity"),
        ("processInstanceId", "j.owner"),
        ("processDefinitionId", "d.public_id"),
    ];
    const REFUSED: &str = "causeIncidentId jobDefinitionIdIn rootCauseIncidentId";

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        JobRow::read(row).map(Self)
    }
}
