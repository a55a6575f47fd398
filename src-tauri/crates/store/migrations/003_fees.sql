-- Payments, letters, notifications and reminders.

-- Derived from the requests: what the list of payments filters and sorts by. The columns from `slot` to
-- `ministry_person` are the file's in `foi_queue`, so that the queue's conditions on who sees what apply here too.
CREATE TABLE foi_payment (
    id INTEGER PRIMARY KEY,
    file INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    state TEXT NOT NULL,
    -- While it is unpaid, its last day, or a day later than any other if it has none.
    expires INTEGER,
    slot INTEGER NOT NULL,
    request_id INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    shared_with TEXT,
    iao_group TEXT,
    iao_person TEXT,
    ministry_person TEXT
) STRICT;
CREATE UNIQUE INDEX foi_payment_by_file ON foi_payment (file, serial);
CREATE INDEX foi_payment_by_expiry ON foi_payment (expires) WHERE expires IS NOT NULL;
CREATE INDEX foi_payment_by_state ON foi_payment (state);
CREATE INDEX foi_payment_by_slot ON foi_payment (slot);
CREATE INDEX foi_payment_by_shared_with ON foi_payment (shared_with);
CREATE INDEX foi_payment_by_iao_group ON foi_payment (iao_group);
CREATE INDEX foi_payment_by_iao_person ON foi_payment (iao_person);
CREATE INDEX foi_payment_by_ministry_person ON foi_payment (ministry_person);

-- The correspondence log. A letter names the applicant, so it is kept apart from the history.
CREATE TABLE foi_letter (
    id INTEGER PRIMARY KEY,
    request_id INTEGER NOT NULL,
    -- JSON.
    letter TEXT NOT NULL
) STRICT;
CREATE INDEX foi_letter_by_request ON foi_letter (request_id);

-- The templates that the office has edited.
CREATE TABLE foi_letter_template (
    name TEXT PRIMARY KEY,
    subject TEXT NOT NULL,
    body TEXT NOT NULL
) STRICT;

-- Ids only rise, since `foi_notification_mark` compares them.
CREATE TABLE foi_notification (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    file INTEGER NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;

-- Who a notification is for: a person, a team, or those with every right.
CREATE TABLE foi_notification_audience (
    audience TEXT NOT NULL,
    id INTEGER NOT NULL,
    file INTEGER NOT NULL,
    PRIMARY KEY (audience, id)
) STRICT, WITHOUT ROWID;
CREATE INDEX foi_notification_audience_by_id ON foi_notification_audience (id);

CREATE TABLE foi_notification_read (
    id INTEGER NOT NULL,
    person TEXT NOT NULL,
    PRIMARY KEY (id, person)
) STRICT, WITHOUT ROWID;

-- The person has read every notification up to this one.
CREATE TABLE foi_notification_mark (
    person TEXT PRIMARY KEY,
    id INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The day on which the reminders next look at a file, and as JSON the last reminder of each kind that it was given.
CREATE TABLE foi_reminder (
    file INTEGER PRIMARY KEY,
    day INTEGER,
    given TEXT NOT NULL DEFAULT '[]'
) STRICT;
CREATE INDEX foi_reminder_by_day ON foi_reminder (day) WHERE day IS NOT NULL;
