-- The FOI request desk.

CREATE TABLE foi_request (
    id INTEGER PRIMARY KEY,
    case_id INTEGER NOT NULL UNIQUE,
    -- The desk's own number for it, or the id that it has in the system that it was adopted from.
    serial INTEGER,
    raw_id TEXT,
    -- JSON: the form without the applicant, and the files.
    record TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX foi_request_by_serial ON foi_request (serial) WHERE serial IS NOT NULL;
CREATE INDEX foi_request_by_raw_id ON foi_request (raw_id) WHERE raw_id IS NOT NULL;

-- Apart from the request, so that it can be withheld or erased by itself.
CREATE TABLE foi_applicant (
    request_id INTEGER PRIMARY KEY,
    identity TEXT NOT NULL
) STRICT;

-- `shared_with` is the index of the file whose ministry may read it.
CREATE TABLE foi_note (
    id INTEGER PRIMARY KEY,
    request_id INTEGER NOT NULL,
    shared_with INTEGER,
    at INTEGER NOT NULL,
    author TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX foi_note_by_request ON foi_note (request_id);

-- An id is never given out again, so that a stale screen cannot fetch or remove another file by it.
CREATE TABLE foi_attachment (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    request_id INTEGER NOT NULL,
    shared_with INTEGER,
    at INTEGER NOT NULL,
    author_id TEXT NOT NULL,
    author TEXT NOT NULL,
    name TEXT NOT NULL,
    content BLOB NOT NULL
) STRICT;
CREATE INDEX foi_attachment_by_request ON foi_attachment (request_id);

CREATE TABLE foi_watch (
    person TEXT NOT NULL,
    request_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (person, request_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX foi_watch_by_request ON foi_watch (request_id);

-- Everyone who has acted or been given work. `groups` is a JSON array, empty where they are not known.
CREATE TABLE foi_staff (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL COLLATE NOCASE,
    groups TEXT NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX foi_staff_by_name ON foi_staff (name);

-- The calendar that the open files' dates were last counted with.
CREATE TABLE foi_calendar (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    fingerprint TEXT NOT NULL
) STRICT;

-- When each request that RMA holds was last read, and is to be read next. A closed one has no `due`.
CREATE TABLE foi_mirror (
    request_id INTEGER PRIMARY KEY,
    urgent INTEGER NOT NULL,
    due INTEGER,
    messages INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    read_at INTEGER,
    tried_at INTEGER,
    problem TEXT
) STRICT;
CREATE INDEX foi_mirror_by_due ON foi_mirror (urgent, due) WHERE due IS NOT NULL;

-- The rest is derived from the tables above, in the same transaction.

-- What the queue filters and sorts by, for each file. `slot` is the file's key, negated once it is closed, so that
-- the open files lie together however many closed ones there are. Dates are day numbers.
CREATE TABLE foi_queue (
    slot INTEGER PRIMARY KEY,
    request_id INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    -- The ministry that may see the file.
    shared_with TEXT,
    iao_group TEXT,
    iao_person TEXT,
    ministry_person TEXT,
    state TEXT NOT NULL,
    request_type TEXT,
    ministries TEXT NOT NULL,
    -- The due date while the clock runs, else a day later than any other.
    running_due INTEGER NOT NULL,
    records_due INTEGER NOT NULL,
    due INTEGER,
    received INTEGER,
    closed_on INTEGER,
    extensions INTEGER NOT NULL,
    pages INTEGER,
    number TEXT NOT NULL,
    category TEXT,
    applicant TEXT COLLATE NOCASE,
    on_behalf TEXT COLLATE NOCASE,
    iao_holder TEXT NOT NULL COLLATE NOCASE,
    ministry_holder TEXT NOT NULL COLLATE NOCASE,
    -- Of the file's row in the search index, which is written again only when this changes.
    words_digest INTEGER NOT NULL
) STRICT;

-- One index for each order that open files can be listed in.
CREATE INDEX foi_open_by_intake_order ON foi_queue (iao_person IS NOT NULL, received) WHERE slot > 0;
CREATE INDEX foi_open_by_iao_order ON foi_queue (iao_person IS NOT NULL, running_due) WHERE slot > 0;
CREATE INDEX foi_open_by_ministry_order ON foi_queue (ministry_person IS NOT NULL, running_due, records_due)
    WHERE slot > 0;
CREATE INDEX foi_open_by_flags ON foi_queue (flags) WHERE slot > 0;
CREATE INDEX foi_open_by_number ON foi_queue (number) WHERE slot > 0;
CREATE INDEX foi_open_by_ministries ON foi_queue (ministries) WHERE slot > 0;
CREATE INDEX foi_open_by_request_type ON foi_queue (request_type) WHERE slot > 0;
CREATE INDEX foi_open_by_applicant ON foi_queue (applicant) WHERE slot > 0;
CREATE INDEX foi_open_by_on_behalf ON foi_queue (on_behalf) WHERE slot > 0;
CREATE INDEX foi_open_by_category ON foi_queue (category) WHERE slot > 0;
CREATE INDEX foi_open_by_state ON foi_queue (state) WHERE slot > 0;
CREATE INDEX foi_open_by_iao_holder ON foi_queue (iao_holder) WHERE slot > 0;
CREATE INDEX foi_open_by_ministry_holder ON foi_queue (ministry_holder) WHERE slot > 0;
CREATE INDEX foi_open_by_running_due ON foi_queue (running_due) WHERE slot > 0;
CREATE INDEX foi_open_by_extensions ON foi_queue (extensions) WHERE slot > 0;
CREATE INDEX foi_open_by_received ON foi_queue (received) WHERE slot > 0;
CREATE INDEX foi_open_by_records_due ON foi_queue (records_due) WHERE slot > 0;
CREATE INDEX foi_open_by_pages ON foi_queue (pages) WHERE slot > 0;

-- One index for each filter that can narrow the closed files down to a few.
CREATE INDEX foi_closed_by_number ON foi_queue (number) WHERE slot < 0;
CREATE INDEX foi_closed_by_ministries ON foi_queue (ministries) WHERE slot < 0;
CREATE INDEX foi_closed_by_shared_with ON foi_queue (shared_with) WHERE slot < 0;
CREATE INDEX foi_closed_by_request_type ON foi_queue (request_type) WHERE slot < 0;
CREATE INDEX foi_closed_by_iao_group ON foi_queue (iao_group) WHERE slot < 0;
CREATE INDEX foi_closed_by_iao_person ON foi_queue (iao_person) WHERE slot < 0;
CREATE INDEX foi_closed_by_ministry_person ON foi_queue (ministry_person) WHERE slot < 0;
CREATE INDEX foi_closed_by_received ON foi_queue (received) WHERE slot < 0;
CREATE INDEX foi_closed_by_due ON foi_queue (due) WHERE slot < 0;
CREATE INDEX foi_closed_by_closed_on ON foi_queue (closed_on) WHERE slot < 0;
CREATE INDEX foi_closed_by_flags ON foi_queue (flags) WHERE slot < 0;
CREATE INDEX foi_closed_late ON foi_queue (slot) WHERE slot < 0 AND closed_on > due;

-- The words of each file, by its key. Open files have an index of their own, which stays small.
-- `shared_applicant` holds the applicant only where a ministry may know who it is.
CREATE VIRTUAL TABLE foi_open_words USING fts5(
    number, description, applicant, shared_applicant, assignee, subject_code, oipc_number, labels,
    content = '', contentless_delete = 1, prefix = '1 2 3', tokenize = 'unicode61 remove_diacritics 2'
);
CREATE VIRTUAL TABLE foi_closed_words USING fts5(
    number, description, applicant, shared_applicant, assignee, subject_code, oipc_number, labels,
    content = '', contentless_delete = 1, tokenize = 'unicode61 remove_diacritics 2'
);

-- The latest events of all requests, for the event queue.
CREATE TABLE foi_event (
    id INTEGER PRIMARY KEY,
    file INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    at INTEGER NOT NULL,
    number TEXT NOT NULL,
    actor TEXT NOT NULL,
    holder TEXT NOT NULL,
    content TEXT NOT NULL
) STRICT;
CREATE INDEX foi_event_by_file ON foi_event (file);
