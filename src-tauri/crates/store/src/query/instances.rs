//! Lists of process instances: those that run, and all there have been.

use laneway_engine::{Id, Millis};
use rusqlite::Row;

use super::Filter::{self, Flag, Ids, Like, Text, Texts, Time, Variables};
use super::{Listed, id_at};

pub struct InstanceRow {
    pub id: Id,
    pub definition_id: String,
    pub process: String,
    pub business_key: Option<String>,
}

impl Listed for InstanceRow {
    const COLUMNS: &str = "i.key, i.salt, d.public_id, d.process, i.business_key";
    // The cross join keeps the planner from walking a whole definition when a narrower criterion is there.
    const FROM: &str = "instance i CROSS JOIN definition d ON d.key = i.definition";
    const ORDER: &str = "i.key";
    const FILTERS: &[(&str, Filter)] = &[
        ("processInstanceId", Filter::Id("i.key = ? AND i.salt = ? AND ? = 0")),
        ("processInstanceIds", Ids("i.key IN (SELECT value FROM json_each(?))")),
        ("businessKey", Text("i.business_key = ?")),
        ("businessKeyLike", Like("i.business_key GLOB ?")),
        ("processDefinitionId", Text("i.definition = (SELECT key FROM definition WHERE public_id = ?)")),
        ("processDefinitionKey", Text("likely(i.definition IN (SELECT key FROM definition WHERE process = ?))")),
        ("processDefinitionKeyIn", Texts("d.process IN (SELECT value FROM json_each(?))")),
        ("processDefinitionKeyNotIn", Texts("d.process NOT IN (SELECT value FROM json_each(?))")),
        (
            "deploymentId",
            Filter::Id("d.deployment = (SELECT key FROM deployment WHERE key = ? AND salt = ? AND ? = 0)"),
        ),
        (
            "superProcessInstance",
            Filter::Id("i.caller = (SELECT key FROM instance WHERE key = ? AND salt = ? AND ? = 0)"),
        ),
        (
            "subProcessInstance",
            Filter::Id("i.key = (SELECT caller FROM instance WHERE key = ? AND salt = ? AND ? = 0)"),
        ),
        ("rootProcessInstances", Flag("i.caller IS NULL")),
        ("leafProcessInstances", Flag("NOT EXISTS (SELECT 1 FROM instance called WHERE called.caller = i.key)")),
        ("withIncident", Flag("i.key IN (SELECT owner FROM job WHERE retries = 0)")),
        ("suspended", Flag("FALSE")),
        ("tenantIdIn", Texts("? IS NULL")),
        ("variables", Variables("i.key")),
    ];
    const SORTS: &[(&str, &str)] = &[
        ("instanceId", "i.key"),
        ("definitionKey", "d.process"),
        ("definitionId", "d.public_id"),
        ("businessKey", "i.business_key"),
        ("tenantId", "NULL"),
    ];
    const REFUSED: &str = "activityIdIn caseInstanceId incidentId incidentMessage incidentMessageLike incidentType
        orQueries rootProcessInstanceId subCaseInstance superCaseInstance variableNamesIgnoreCase variableValuesIgnoreCase";

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self { id: id_at(row, 0)?, definition_id: row.get(2)?, process: row.get(3)?, business_key: row.get(4)? })
    }
}

pub struct HistoricInstanceRow {
    pub instance: InstanceRow,
    pub process_name: Option<String>,
    pub version: i64,
    pub started_at: Millis,
    pub ended_at: Option<Millis>,
    /// Camunda's word for how it stands, such as `COMPLETED`.
    pub state: String,
}

impl Listed for HistoricInstanceRow {
    const COLUMNS: &str = "i.key, i.salt, d.public_id, d.process, i.business_key, d.name, d.version, i.started_at, i.ended_at,
        CASE i.ending WHEN 0 THEN 'COMPLETED' WHEN 1 THEN 'INTERNALLY_TERMINATED' WHEN 2 THEN 'EXTERNALLY_TERMINATED' ELSE 'ACTIVE' END";
    const FROM: &str = "(SELECT key, salt, definition, business_key, started_at, ended_at, ending FROM ended_instance
        UNION ALL SELECT key, salt, definition, business_key, started_at, NULL, NULL FROM instance) i
        JOIN definition d ON d.key = i.definition";
    const ORDER: &str = "i.key";
    const FILTERS: &[(&str, Filter)] = &[
        ("processInstanceId", Filter::Id("i.key = ? AND i.salt = ? AND ? = 0")),
        ("processInstanceIds", Ids("i.key IN (SELECT value FROM json_each(?))")),
        ("processInstanceBusinessKey", Text("i.business_key = ?")),
        ("processDefinitionId", Text("d.public_id = ?")),
        ("processDefinitionKey", Text("d.process = ?")),
        ("finished", Flag("i.ended_at IS NOT NULL")),
        ("unfinished", Flag("i.ended_at IS NULL")),
        ("active", Flag("i.ended_at IS NULL")),
        ("completed", Flag("i.ending = 0")),
        ("internallyTerminated", Flag("i.ending = 1")),
        ("externallyTerminated", Flag("i.ending = 2")),
        ("suspended", Flag("FALSE")),
        ("startedAfter", Time("i.started_at >= ?")),
        ("startedBefore", Time("i.started_at <= ?")),
        ("finishedAfter", Time("i.ended_at >= ?")),
        ("finishedBefore", Time("i.ended_at <= ?")),
        ("tenantIdIn", Texts("? IS NULL")),
    ];
    const SORTS: &[(&str, &str)] = &[
        ("instanceId", "i.key"),
        ("definitionKey", "d.process"),
        ("definitionId", "d.public_id"),
        ("businessKey", "i.business_key"),
        ("startTime", "i.started_at"),
        ("endTime", "i.ended_at"),
        ("duration", "i.ended_at - i.started_at"),
    ];
    const REFUSED: &str = "activeActivityIdIn activityIdIn caseInstanceId executedActivityAfter executedActivityBefore
        executedActivityIdIn executedJobAfter executedJobBefore incidentIdIn incidentMessage incidentMessageLike incidentStatus
        incidentType orQueries processDefinitionKeyIn processDefinitionKeyNotIn processDefinitionName processDefinitionNameLike
        processInstanceBusinessKeyIn processInstanceBusinessKeyLike processInstanceIdNotIn rootProcessInstanceId
        rootProcessInstances startedBy subCaseInstanceId subProcessInstanceId superCaseInstanceId superProcessInstanceId
        variables withIncidents withJobsRetrying withRootIncidents";

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self {
            instance: InstanceRow::read(row)?,
            process_name: row.get(5)?,
            version: row.get(6)?,
            started_at: row.get(7)?,
            ended_at: row.get(8)?,
            state: row.get(9)?,
        })
    }
}
