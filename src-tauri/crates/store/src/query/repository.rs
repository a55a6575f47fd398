//! Lists of deployments and process definitions.

use laneway_engine::{Id, Millis};
use rusqlite::Row;

use super::Filter::{self, Flag, Like, Number, Text, Texts, Time};
use super::{Listed, id_at};

pub struct DeploymentRow {
    pub id: Id,
    pub name: Option<String>,
    pub source: Option<String>,
    pub deployed_at: Millis,
}

impl Listed for DeploymentRow {
    const COLUMNS: &str = "key, salt, name, source, deployed_at";
    const FROM: &str = "deployment";
    const ORDER: &str = "key";
    const FILTERS: &[(&str, Filter)] = &[
        ("id", Filter::Id("key = ? AND salt = ? AND ? = 0")),
        ("name", Text("name = ?")),
        ("nameLike", Like("name GLOB ?")),
        ("source", Text("source = ?")),
        ("withoutSource", Flag("source IS NULL")),
        ("after", Time("deployed_at > ?")),
        ("before", Time("deployed_at < ?")),
        ("tenantIdIn", Texts("? IS NULL")),
    ];
    const SORTS: &[(&str, &str)] =
        &[("id", "key"), ("name", "name"), ("deploymentTime", "deployed_at"), ("tenantId", "NULL")];
    const REFUSED: &str = "";

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self { id: id_at(row, 0)?, name: row.get(2)?, source: row.get(3)?, deployed_at: row.get(4)? })
    }
}

pub struct DefinitionRow {
    pub key: i64,
    pub version: i64,
    pub deployment: Id,
    pub resource: String,
}

impl Listed for DefinitionRow {
    const COLUMNS: &str = "d.key, d.version, p.key, p.salt, r.name";
    const FROM: &str = "definition d JOIN deployment p ON p.key = d.deployment
        JOIN resource r ON (r.deployment, r.serial) = (d.deployment, d.resource)";
    const ORDER: &str = "d.key";
    const FILTERS: &[(&str, Filter)] = &[
        ("processDefinitionId", Text("d.public_id = ?")),
        ("processDefinitionIdIn", Texts("d.public_id IN (SELECT value FROM json_each(?))")),
        ("key", Text("d.process = ?")),
        ("keysIn", Texts("d.process IN (SELECT value FROM json_each(?))")),
        ("keyLike", Like("d.process GLOB ?")),
        ("name", Text("d.name = ?")),
        ("nameLike", Text("d.name LIKE ? ESCAPE '\\'")),
        ("version", Number("d.version = ?")),
        ("versionTag", Text("d.version_tag = ?")),
        ("versionTagLike", Like("d.version_tag GLOB ?")),
        ("withoutVersionTag", Flag("d.version_tag IS NULL")),
        ("latestVersion", Flag("d.version = (SELECT max(version) FROM definition WHERE process = d.process)")),
        ("deploymentId", Filter::Id("p.key = ? AND p.salt = ? AND ? = 0")),
        ("deployedAfter", Time("p.deployed_at > ?")),
        ("deployedAt", Time("p.deployed_at = ?")),
        ("resourceName", Text("r.name = ?")),
        ("resourceNameLike", Like("r.name GLOB ?")),
        ("suspended", Flag("FALSE")),
        ("tenantIdIn", Texts("? IS NULL")),
    ];
    const SORTS: &[(&str, &str)] = &[
        ("id", "d.public_id"),
        ("key", "d.process"),
        ("name", "d.name"),
        ("version", "d.version"),
        ("versionTag", "d.version_tag"),
        ("deploymentId", "p.key"),
        ("deployTime", "p.deployed_at"),
        ("tenantId", "NULL"),
    ];
    const REFUSED: &str = "category categoryLike incidentId incidentMessage incidentMessageLike incidentType
        notStartableInTasklist startableBy startableInTasklist";

    fn read(row: &Row<'_>) -> rusqlite::Result<Self> {
        Ok(Self { key: row.get(0)?, version: row.get(1)?, deployment: id_at(row, 2)?, resource: row.get(4)? })
    }
}
