-- Copies the demo's applications into the rows 1001 to $LAST, of which those after $LAST_ENDED are open.
-- A copy keeps its model's record, and so is shown as that.
PRAGMA cache_size = -400000;
CREATE TEMP TABLE model AS
SELECT row_number() OVER (PARTITION BY waits_for > 0) - 1 AS place, count(*) OVER (PARTITION BY waits_for > 0) AS places,
    waits_for > 0 AS is_open, *
FROM application;
CREATE INDEX model_by_place ON model (is_open, place);
INSERT INTO application
WITH RECURSIVE counter (id) AS (SELECT 1001 UNION ALL SELECT id + 1 FROM counter WHERE id < $LAST)
SELECT id, id, iif(parent, id - 1, NULL), service, applicant || ' ' || (id % 9973), is_hidden, NULL, waits_for, assignee,
    is_stalled, record
FROM counter CROSS JOIN model ON is_open = (id > $LAST_ENDED) AND place = id % iif(id > $LAST_ENDED,
    (SELECT places FROM model WHERE is_open), (SELECT places FROM model WHERE NOT is_open));
INSERT INTO trigger_inbox
SELECT NULL, 0, parent, key, 1, 'BIRTH_CERT', 'BIRTH_CERTIFICATE_APPROVED', '"APPLIED"', '', 0, NULL
FROM application INDEXED BY application_by_parent WHERE parent IS NOT NULL AND parent < $LAST;
