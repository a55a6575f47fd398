-- Services, applications and their triggers. A `key` is the upper half of an id.

CREATE TABLE service_version (
    key INTEGER PRIMARY KEY,
    code TEXT NOT NULL,
    -- Its place among the service's published versions.
    number INTEGER,
    version TEXT NOT NULL
) STRICT;
CREATE INDEX service_version_by_code ON service_version (code, number);

CREATE TABLE service_content (
    key INTEGER PRIMARY KEY,
    plan TEXT NOT NULL,
    -- The mapping or the definition, as it was saved.
    source TEXT NOT NULL,
    bpmn TEXT NOT NULL
) STRICT;

-- The columns before `record` repeat what lists filter by.
CREATE TABLE application (
    key INTEGER PRIMARY KEY,
    serial INTEGER NOT NULL UNIQUE,
    parent INTEGER,
    service TEXT NOT NULL,
    applicant TEXT COLLATE NOCASE,
    is_hidden INTEGER NOT NULL,
    instance INTEGER,
    waits_for INTEGER NOT NULL,
    assignee TEXT,
    is_stalled INTEGER NOT NULL,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX application_by_parent ON application (parent) WHERE parent IS NOT NULL;
CREATE INDEX application_by_service ON application (service);
CREATE INDEX application_by_applicant ON application (applicant, is_hidden, service) WHERE applicant IS NOT NULL;
CREATE INDEX application_by_instance ON application (instance) WHERE instance IS NOT NULL;
-- Each of the queue's lists has what narrows it further in its own index, so that a search reads no record.
CREATE INDEX application_waiting ON application (waits_for, key, service, applicant) WHERE waits_for > 0;
CREATE INDEX application_by_assignee ON application (assignee, key, waits_for, service, applicant)
    WHERE assignee IS NOT NULL AND waits_for > 0;
CREATE INDEX application_stalled ON application (is_stalled, key, service, applicant) WHERE is_stalled;

CREATE TABLE application_file (
    key INTEGER PRIMARY KEY,
    salt INTEGER NOT NULL,
    name TEXT NOT NULL,
    content BLOB NOT NULL
) STRICT;

-- Triggers that the broker has yet to take.
CREATE TABLE trigger_outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    parent TEXT NOT NULL,
    at INTEGER NOT NULL,
    message BLOB NOT NULL
) STRICT;

-- Every trigger that has arrived. `message` is kept while a replay could still apply it.
CREATE TABLE trigger_inbox (
    id INTEGER PRIMARY KEY,
    at INTEGER NOT NULL,
    parent INTEGER,
    child TEXT,
    sequence INTEGER,
    service TEXT,
    state TEXT,
    result TEXT NOT NULL,
    reason TEXT NOT NULL,
    alert INTEGER NOT NULL,
    message BLOB
) STRICT;
CREATE INDEX trigger_by_parent ON trigger_inbox (parent, child, sequence);
CREATE INDEX trigger_alerts ON trigger_inbox (alert) WHERE alert;
