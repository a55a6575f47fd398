-- Integrations, exchanges and the senders of notifications. A `key` is the upper half of an id.

-- Every version of every integration, by the key of its process definition.
CREATE TABLE integration (
    definition INTEGER PRIMARY KEY,
    code TEXT NOT NULL,
    number INTEGER NOT NULL,
    is_from_file INTEGER NOT NULL,
    version TEXT NOT NULL,
    UNIQUE (code, number)
) STRICT;

-- The journeys' services that each integration's latest version carries out.
CREATE TABLE integration_service (
    service TEXT PRIMARY KEY,
    integration TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- An exchange's key is also its case. The columns before `record` repeat what lists filter by.
CREATE TABLE exchange (
    key INTEGER PRIMARY KEY,
    serial INTEGER NOT NULL UNIQUE,
    integration TEXT NOT NULL,
    status TEXT NOT NULL,
    since INTEGER NOT NULL,
    needs_attention INTEGER NOT NULL,
    -- The caller and their Idempotency-Key.
    request TEXT,
    record TEXT NOT NULL
) STRICT;
CREATE INDEX exchange_by_status ON exchange (status, since);
CREATE INDEX exchange_by_integration ON exchange (integration);
CREATE INDEX exchange_by_both ON exchange (integration, status, since);
CREATE INDEX exchange_alerts ON exchange (since, integration, status) WHERE needs_attention;
CREATE UNIQUE INDEX exchange_by_request ON exchange (integration, request) WHERE request IS NOT NULL;

-- Every correlation id that was ever given out, and the notification that it brought.
CREATE TABLE exchange_wait (
    correlation_id TEXT PRIMARY KEY,
    exchange INTEGER NOT NULL,
    position INTEGER NOT NULL,
    digest BLOB,
    status TEXT
) STRICT, WITHOUT ROWID;

CREATE TABLE exchange_work (
    work_id TEXT NOT NULL,
    exchange INTEGER NOT NULL,
    PRIMARY KEY (work_id, exchange)
) STRICT, WITHOUT ROWID;

-- Bodies and outputs are kept apart from the history, so that they can be erased without it.
CREATE TABLE exchange_payload (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    exchange INTEGER NOT NULL,
    media_type TEXT NOT NULL,
    headers TEXT,
    content BLOB NOT NULL
) STRICT;
CREATE INDEX exchange_payload_by_exchange ON exchange_payload (exchange);

CREATE TABLE unmatched_notification (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    sender TEXT NOT NULL,
    correlation_id TEXT NOT NULL,
    media_type TEXT NOT NULL,
    size INTEGER NOT NULL,
    -- Its first 64 KiB.
    content BLOB NOT NULL
) STRICT;

CREATE TABLE sender (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    -- SHA-256 of its secret. Null once revoked.
    digest BLOB UNIQUE,
    record TEXT NOT NULL
) STRICT;
