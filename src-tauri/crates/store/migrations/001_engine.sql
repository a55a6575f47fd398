-- An id is split over `key`, `salt` and, inside an instance, `serial`. Times are milliseconds since 1970, UTC.

CREATE TABLE setting (
    name TEXT PRIMARY KEY,
    value INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE deployment (
    key INTEGER PRIMARY KEY,
    salt INTEGER NOT NULL,
    name TEXT,
    source TEXT,
    deployed_at INTEGER NOT NULL,
    -- Laneway's own models, which never supersede anyone else's.
    bundled INTEGER NOT NULL
) STRICT;
CREATE INDEX deployment_by_name ON deployment (name);

CREATE TABLE resource (
    deployment INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    name TEXT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (deployment, serial)
) STRICT;

CREATE TABLE definition (
    key INTEGER PRIMARY KEY,
    salt INTEGER NOT NULL,
    public_id TEXT NOT NULL UNIQUE,
    process TEXT NOT NULL,
    version INTEGER NOT NULL,
    name TEXT,
    version_tag TEXT,
    deployment INTEGER NOT NULL,
    resource INTEGER NOT NULL,
    UNIQUE (process, version)
) STRICT;
CREATE INDEX definition_by_deployment ON definition (deployment);

CREATE TABLE message_start (
    message TEXT PRIMARY KEY,
    definition INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Running instances. `state` is the truth; the tables below it that name an instance are derived from it.
CREATE TABLE instance (
    key INTEGER PRIMARY KEY,
    salt INTEGER NOT NULL,
    case_id INTEGER NOT NULL,
    definition INTEGER NOT NULL,
    business_key TEXT,
    caller INTEGER,
    started_at INTEGER NOT NULL,
    version INTEGER NOT NULL,
    state BLOB NOT NULL
) STRICT;
CREATE INDEX instance_by_definition ON instance (definition);
CREATE INDEX instance_by_business_key ON instance (business_key) WHERE business_key IS NOT NULL;
CREATE INDEX instance_by_caller ON instance (caller) WHERE caller IS NOT NULL;

-- The executions of an instance that has too many for one record.
CREATE TABLE execution (
    instance INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (instance, serial)
) STRICT, WITHOUT ROWID;

CREATE TABLE large_value (
    instance INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    name TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (instance, serial, name)
) STRICT;

CREATE TABLE ended_instance (
    key INTEGER PRIMARY KEY,
    salt INTEGER NOT NULL,
    case_id INTEGER NOT NULL,
    definition INTEGER NOT NULL,
    business_key TEXT,
    started_at INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    -- 0 completed, 1 interrupted by its caller, 2 deleted.
    ending INTEGER NOT NULL
) STRICT;
CREATE INDEX ended_instance_by_definition ON ended_instance (definition);

CREATE TABLE subscription (
    message TEXT NOT NULL,
    instance INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (message, instance, serial)
) STRICT, WITHOUT ROWID;

CREATE TABLE task (
    instance INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    salt INTEGER NOT NULL,
    definition INTEGER NOT NULL,
    execution INTEGER NOT NULL,
    activity TEXT NOT NULL,
    name TEXT,
    description TEXT,
    assignee TEXT,
    priority INTEGER NOT NULL,
    form_key TEXT,
    created_at INTEGER NOT NULL,
    updated_at INTEGER,
    due INTEGER,
    follow_up INTEGER,
    PRIMARY KEY (instance, serial)
) STRICT, WITHOUT ROWID;
CREATE INDEX task_by_assignee ON task (assignee) WHERE assignee IS NOT NULL;

CREATE TABLE task_candidate (
    is_group INTEGER NOT NULL,
    name TEXT NOT NULL,
    instance INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (is_group, name, instance, serial)
) STRICT, WITHOUT ROWID;

-- A start timer's `owner` is its definition and its `execution` is null; this row is then all there is of it.
CREATE TABLE job (
    owner INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    salt INTEGER NOT NULL,
    definition INTEGER NOT NULL,
    execution INTEGER,
    activity TEXT NOT NULL,
    is_timer INTEGER NOT NULL,
    repeat TEXT,
    created_at INTEGER NOT NULL,
    due INTEGER NOT NULL,
    retries INTEGER NOT NULL,
    failure TEXT,
    case_id INTEGER,
    -- The rest is for calls. `progress` is 0 ready, 1 behind another, 2 under way, 3 under way and unsafe to repeat.
    topic TEXT,
    service TEXT,
    attempts INTEGER NOT NULL,
    progress INTEGER NOT NULL,
    PRIMARY KEY (owner, serial)
) STRICT, WITHOUT ROWID;
CREATE INDEX job_by_due ON job (due) WHERE retries > 0 AND progress = 0;
CREATE INDEX job_by_service ON job (case_id, service) WHERE service IS NOT NULL;
CREATE INDEX job_under_way ON job (progress) WHERE progress > 1;
CREATE INDEX job_failed ON job (retries) WHERE failure IS NOT NULL OR retries = 0;

CREATE TABLE unmatched_message (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    sender TEXT NOT NULL,
    case_id INTEGER,
    reason TEXT NOT NULL,
    is_whole INTEGER NOT NULL,
    message BLOB NOT NULL
) STRICT;

-- Only the names that something has searched by are indexed, so other variables cost nothing here.
CREATE TABLE indexed_variable (
    name TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE variable_index (
    name TEXT NOT NULL,
    -- 0 null, 1 Boolean, 2 number, 3 String, 4 Date.
    kind INTEGER NOT NULL,
    value ANY NOT NULL,
    instance INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (name, kind, value, instance, serial)
) STRICT, WITHOUT ROWID;

-- One row per command and case. An erased row keeps its payload's digest in `payload`, so the chain still holds.
CREATE TABLE history (
    sequence INTEGER PRIMARY KEY,
    case_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    actor TEXT NOT NULL,
    actor_name TEXT NOT NULL,
    erased INTEGER NOT NULL DEFAULT 0,
    hash BLOB NOT NULL,
    payload BLOB NOT NULL
) STRICT;
CREATE INDEX history_by_case ON history (case_id);
