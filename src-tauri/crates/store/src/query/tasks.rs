//! The list of open user tasks.

use laneway_engine::{Id, Millis};
use rusqlite::Row;

use super::Filter::{self, Flag, Ids, Like, Number, Text, Texts, Time, Variables};
use super::{Criteria, Listed, id_at};

pub struct TaskRow {
    pub id: Id,
    pub execution: Id,
    pub definition_id: String,
    pub activity: String,
    pub name: Option<String>,
    pub description: Option<String>,
    pub assignee: Option<String>,
    pub priority: i32,
    pub form_key: Option<String>,
    pub created_at: Millis,
    pub updated_at: Option<Millis>,
    pub due: Option<Millis>,
    pub follow_up: Option<Millis>,
}

macro_rules! offered_to {
    ($test:literal) => {
        concat!("(t.instance, t.serial) IN (SELECT instance, serial FROM task_candidate WHERE ", $test, ")")
    };
}

macro_rules! in_instance {
    ($test:literal) => {
        concat!("t.instance IN (SELECT key FROM instance WHERE ", $test, ")")
    };
}

impl Listed for TaskRow {
    const COLUMNS: &str = "t.instance, t.salt, t.serial, t.execution, d.public_id, t.activity, t.name, t.description,
        t.assignee, t.priority, t.form_key, t.created_at, t.updated_at, t.due, t.follow_up";
    const FROM: &str = "task t CROSS JOIN definition d ON d.key = t.definition";
    const ORDER: &str = "t.instance, t.serial";
    const FILTERS: &[(&str, Filter)] = &[
        ("processInstanceId", Filter::Id("t.instance = ? AND t.salt = ? AND ? = 0")),
        ("taskId", Filter::Id("t.instance = ? AND t.salt = ? AND t.serial = ?")),
        ("executionId", Filter::Id("t.instance = ? AND t.salt = ? AND t.execution = ?")),
        ("processInstanceIdIn", Ids("t.instance IN (SELECT value FROM json_each(?))")),
        ("processInstanceBusinessKey", Text(in_instance!("business_key = ?"))),
        ("processInstanceBusinessKeyIn", Texts(in_instance!("business_key IN (SELECT value FROM json_each(?))"))),
        ("processInstanceBusinessKeyLike", Like(in_instance!("business_key GLOB ?"))),
        ("processDefinitionId", Text("d.public_id = ?")),
        ("processDefinitionKey", Text("d.process = ?")),
        ("processDefinitionKeyIn", Texts("d.process IN (SELECT value FROM json_each(?))")),
        ("processDefinitionName", Text("d.name = ?")),
        ("processDefinitionNameLike", Like("d.name GLOB ?")),
        ("taskDefinitionKey", Text("t.activity = ?")),
        ("taskDefinitionKeyIn", Texts("t.activity IN (SELECT value FROM json_each(?))")),
        ("taskDefinitionKeyLike", Like("t.activity GLOB ?")),
        ("name", Text("upper(t.name) = upper(?)")),
        ("nameNotEqual", Text("upper(t.name) <> upper(?)")),
        ("nameLike", Text("t.name LIKE ? ESCAPE '\\'")),
        ("nameNotLike", Text("t.name NOT LIKE ? ESCAPE '\\'")),
        ("description", Text("upper(t.description) = upper(?)")),
        ("descriptionLike", Text("t.description LIKE ? ESCAPE '\\'")),
        ("assignee", Text("t.assignee = ?")),
        ("assigneeIn", Texts("t.assignee IN (SELECT value FROM json_each(?))")),
        ("assigneeNotIn", Texts("t.assignee NOT IN (SELECT value FROM json_each(?))")),
        ("assigneeLike", Like("t.assignee GLOB ?")),
        ("assigned", Flag("t.assignee IS NOT NULL")),
        ("unassigned", Flag("t.assignee IS NULL")),
        ("candidateGroup", Text(offered_to!("is_group = 1 AND name = ?"))),
        ("candidateGroups", Texts(offered_to!("is_group = 1 AND name IN (SELECT value FROM json_each(?))"))),
        ("candidateUser", Text(offered_to!("is_group = 0 AND name = ?"))),
        ("priority", Number("t.priority = ?")),
        ("minPriority", Number("t.priority >= ?")),
        ("maxPriority", Number("t.priority <= ?")),
        ("createdOn", Time("t.created_at = ?")),
        ("createdAfter", Time("t.created_at > ?")),
        ("createdBefore", Time("t.created_at < ?")),
        ("updatedAfter", Time("coalesce(t.updated_at, t.created_at) > ?")),
        ("dueDate", Time("t.due = ?")),
        ("dueAfter", Time("t.due > ?")),
        ("dueBefore", Time("t.due < ?")),
        ("withoutDueDate", Flag("t.due IS NULL")),
        ("followUpDate", Time("t.follow_up = ?")),
        ("followUpAfter", Time("t.follow_up > ?")),
        ("followUpBefore", Time("t.follow_up < ?")),
        ("followUpBeforeOrNotExistent", Time("t.follow_up IS NULL OR t.follow_up < ?")),
        ("suspended", Flag("FALSE")),
        ("tenantIdIn", Texts("? IS NULL")),
        ("processVariables", Variables("t.instance")),
    ];
    const SORTS: &[(&str, &str)] = &[
        ("id", "t.instance, t.serial"),
        ("instanceId", "t.instance"),
        ("executionId", "t.instance, t.execution"),
        ("created", "t.created_at"),
        ("lastUpdated", "t.updated_at"),
        ("dueDate", "t.due"),
        ("followUpDate", "t.follow_up"),
        ("priority", "t.priority"),
        ("name", "t.name"),
        ("nameCaseInsensitive", "lower(t.name)"),
        ("description", "t.description"),
        ("assignee", "t.assignee"),
    ];
    const REFUSED: &str = "activityInstanceIdIn candidateGroupLike caseDefinitionId caseDefinitionKey caseDefinitionName
        caseDefinitionNameLike caseExecutionId caseInstanceBusinessKey caseInstanceBusinessKeyLike caseInstanceId
        caseInstanceVariables created delegationState due followUp involvedUser orQueries owner parentTaskId
        taskDefinitionKeyNotIn taskIdIn taskVariables variableNamesIgnoreCase variableValuesIgnoreCase withCandidateGroups
        withCandidateUsers withCommentAttachmentInfo withTaskLocalVariablesInReturn withTaskVariablesInReturn
        withoutCandidateGroups withoutCandidateUsers";

    /// A search by candidate finds only the tasks that nobody has claimed, unless it asks for them all.
    fn complete(criteria: &mut Criteria) {
        let wants_all = criteria.get("includeAssignedTasks").is_some_and(|flag| *flag != "false");
        if !wants_all && criteria.keys().any(|name| name.starts_with("candidate")) {
            criteria.insert("unassigned".into(), true.into());
        }
    }

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        let instance = id_at(row, 0)?;
        Ok(Self {
            id: instance.with_serial(row.get(2)?),
            execution: instance.with_serial(row.get(3)?),
            definition_id: row.get(4)?,
            activity: row.get(5)?,
            name: row.get(6)?,
            description: row.get(7)?,
            assignee: row.get(8)?,
            priority: row.get(9)?,
            form_key: row.get(10)?,
            created_at: row.get(11)?,
            updated_at: row.get(12)?,
            due: row.get(13)?,
            follow_up: row.get(14)?,
        })
    }
}
