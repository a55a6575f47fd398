-- Copies the demo's files into requests 1001 to $LAST, of which those after $LAST_CLOSED are open.
-- Older copies get older dates. Closed copies keep a short record, to spare the disk.
CREATE TEMP TABLE model AS
SELECT row_number() OVER (PARTITION BY slot > 0) - 1 AS place, count(*) OVER (PARTITION BY slot > 0) AS places, q.*,
    abs(slot) % 256 AS file, record ->> '$.form.description' AS description,
    iif(slot > 0, record, json_remove(record, '$.files[1].dates', '$.files[1].clock', '$.files[0].dates')) AS record
FROM foi_queue q JOIN foi_request r ON r.id = request_id WHERE abs(slot) % 256 < 2;
CREATE INDEX model_by_place ON model (slot > 0, place);
CREATE TEMP VIEW copy AS
WITH RECURSIVE counter (id) AS (SELECT 1001 UNION ALL SELECT id + 1 FROM counter WHERE id < $LAST)
SELECT id, id * 256 + file AS key, max(0, $LAST_CLOSED - id) / 250 AS age, substr(number, 1, 9) || id AS new_number,
    applicant || ' ' || (id % 9973) AS new_applicant, model.*
FROM counter CROSS JOIN model ON (slot > 0) = (id > $LAST_CLOSED) AND place = id % iif(id > $LAST_CLOSED,
    (SELECT places FROM model WHERE slot > 0), (SELECT places FROM model WHERE slot < 0));
INSERT INTO foi_request
SELECT id, id, id, NULL, json_set(record, '$.id', id, '$.files[' || file || '].number', new_number) FROM copy;
INSERT INTO foi_queue
SELECT sign(slot) * key, id, flags, shared_with, iao_group, iao_person, ministry_person, state, request_type,
    ministries, running_due, records_due, due - age, received - age, closed_on - age, extensions, pages, new_number,
    category, new_applicant, on_behalf, iao_holder, ministry_holder, 0
FROM copy;
INSERT INTO foi_open_words (rowid, number, description, applicant, assignee, labels)
SELECT key, new_number, description, new_applicant, iao_holder, concat_ws(' ', request_type, state, category, ministries)
FROM copy WHERE id > $LAST_CLOSED;
INSERT INTO foi_closed_words (rowid, number, description, applicant, assignee, labels)
SELECT key, new_number, description, new_applicant, iao_holder, concat_ws(' ', request_type, state, category, ministries,
    iif(flags & 1, 'consultation', NULL), iif(flags & 2, 'phasedRelease', NULL), iif(flags & 4, 'oipc', NULL),
    iif(flags & 8, 'restricted', NULL))
FROM copy WHERE id <= $LAST_CLOSED;
INSERT INTO foi_payment
SELECT NULL, key, serial, p.state, expires, sign(c.slot) * key, c.id, p.flags, p.shared_with, p.iao_group, p.iao_person,
    p.ministry_person
FROM copy c CROSS JOIN foi_payment p ON p.file = abs(c.slot);
INSERT INTO foi_notification SELECT NULL, slot, 0, '"due"', 'The response is due today.' FROM foi_queue WHERE slot > 0;
INSERT OR IGNORE INTO foi_notification_audience
SELECT 'iao person ' || iao_person, id, file FROM foi_notification CROSS JOIN foi_queue ON slot = file
WHERE iao_person IS NOT NULL;
