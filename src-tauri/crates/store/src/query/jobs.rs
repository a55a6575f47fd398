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
        Ok(Self { stored: jobs::read(row)?, definition_id: row.get(12)?, process: row.get(13)? })
    }
}
