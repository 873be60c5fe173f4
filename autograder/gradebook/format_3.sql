-- The ledger. No row of uploads, readings, rosters, decisions or marks is ever changed or deleted.

CREATE TABLE uploads (
    id INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL,
    -- What one command was given shares a batch, with its rosters.
    batch INTEGER NOT NULL,
    submission TEXT NOT NULL,
    -- Who handed it in and when, as the source says.
    hand_in TEXT NOT NULL,
    source TEXT NOT NULL,
    files TEXT NOT NULL,
    salt TEXT NOT NULL,
    seen_at TEXT DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
);

CREATE INDEX uploads_by_assignment ON uploads (assignment);

-- What an upload's files held. An upload without one is not graded yet.
CREATE TABLE readings (
    upload INTEGER PRIMARY KEY REFERENCES uploads,
    digest TEXT NOT NULL,
    version TEXT NOT NULL,
    unsigned TEXT NOT NULL,
    student_id TEXT NOT NULL,
    partner_id TEXT NOT NULL
);

CREATE TABLE decisions (
    id INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL,
    kind TEXT NOT NULL,
    submission TEXT NOT NULL,
    upload INTEGER REFERENCES uploads,
    value TEXT,
    author TEXT NOT NULL,
    batch INTEGER,
    at TEXT DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
);

-- Not part of the ledger: for each work, the conditions under which it was last graded.
CREATE TABLE graded (
    assignment TEXT NOT NULL,
    digest TEXT NOT NULL,
    conditions TEXT NOT NULL,
    PRIMARY KEY (assignment, digest),
    FOREIGN KEY (digest, conditions) REFERENCES results
);

INSERT OR REPLACE INTO graded
SELECT assignment, json_extract(after, '$[0]'), json_extract(after, '$[1]')
FROM history WHERE what = 'result' ORDER BY rowid;

INSERT OR REPLACE INTO graded SELECT assignment, digest, conditions FROM submissions;

-- A mark's later versions are further rows, and so is its removal. Those from before have no author.
ALTER TABLE marks RENAME TO earlier_marks;

CREATE TABLE marks (
    id INTEGER PRIMARY KEY,
    assignment TEXT NOT NULL,
    submission TEXT NOT NULL,
    task TEXT NOT NULL,
    version INTEGER NOT NULL,
    record TEXT NOT NULL,
    author TEXT,
    UNIQUE (assignment, submission, task, version)
);

INSERT INTO marks (assignment, submission, task, version, record)
SELECT assignment, submission, task, 1, record FROM earlier_marks;

DROP TABLE earlier_marks;

ALTER TABLE history ADD COLUMN author TEXT;

ALTER TABLE rosters ADD COLUMN batch INTEGER NOT NULL DEFAULT 2;

ALTER TABLE rosters ADD COLUMN read_by TEXT NOT NULL DEFAULT '';

ALTER TABLE rosters ADD COLUMN kind TEXT NOT NULL DEFAULT 'list';

UPDATE rosters SET kind = CASE
    WHEN name LIKE '%://%' THEN 'api'
    WHEN people GLOB '*"keys":[[]"moodle-[0-9]*' THEN 'worksheet'
    WHEN people GLOB '*"keys":[[]"canvas-[0-9]*' THEN 'gradebook'
    ELSE 'list'
END;

-- Format 2 kept one row for each submission, and in it the digests of some earlier uploads. Each becomes an upload:
-- batch 1 has the earlier ones, and batch 2 the current one, with the rosters. `stands_for` marks a replacement.
CREATE TEMPORARY TABLE known AS
WITH current AS (
    SELECT assignment, id, digest, hand_in, coalesce(credit, '{}') AS credit,
           coalesce(nullif(json_extract(hand_in, '$.replaces'), ''), substr(digest, 1, 64)) AS original
    FROM submissions
), replaced AS (
    SELECT assignment, current.id, hand_in, original, key AS version, value AS digest
    FROM current, json_each(hand_in, '$.replacements')
), every (assignment, submission, batch, step, hand_in, digest, stands_for) AS (
    SELECT assignment, id, 1, 1, hand_in, version, NULL FROM replaced WHERE version != original
    UNION ALL
    SELECT assignment, id, 1, 2, hand_in, digest, version FROM replaced WHERE version != original
    UNION ALL
    -- Newer work that the LMS had shown, before an old download was graded.
    SELECT assignment, id, 1, 3,
           iif(json_extract(hand_in, '$.time') IS NULL, hand_in,
               json_set(hand_in, '$.time', json_extract(credit, '$.latest[1]'))),
           json_extract(credit, '$.latest[0]'), NULL
    FROM current WHERE json_extract(credit, '$.latest[0]') != original
    -- Unless a typed time had settled the matter.
    AND (json_extract(credit, '$.typed_time') IS NULL OR json_extract(credit, '$.timed_other_work'))
    UNION ALL
    SELECT assignment, id, 2, 4, hand_in, iif(json_extract(hand_in, '$.replaces') != '', original, digest), NULL
    FROM current
    UNION ALL
    SELECT assignment, id, 2, 5, hand_in, digest, original FROM current WHERE json_extract(hand_in, '$.replaces') != ''
)
SELECT row_number() OVER (ORDER BY step, assignment, submission, digest) AS upload, *,
       substr(digest, 1, 64) AS version,
       -- The row's own files and source are those of the work that counted.
       step = 5 OR (step = 4 AND coalesce(json_extract(hand_in, '$.replaces'), '') = '') AS counted
FROM every;

CREATE INDEX known_by_version ON known (assignment, submission, version);

INSERT INTO uploads
SELECT upload, known.assignment, batch, submission,
       json_remove(known.hand_in, '$.student_id', '$.partner_id', '$.files', '$.source',
                   '$.replaces', '$.replacements'),
       iif(counted, coalesce(json_extract(known.hand_in, '$.source'), ''), ''),
       iif(counted, coalesce(json_extract(known.hand_in, '$.files'), ''), ''),
       conditions, NULL
FROM known JOIN submissions ON (submissions.assignment, submissions.id) = (known.assignment, submission);

INSERT INTO readings
SELECT upload, digest, version, coalesce(unsigned_digest(content), version),
       iif(counted, json_extract(hand_in, '$.student_id'), coalesce(json_extract(typed_ids(content), '$[0]'), '')),
       iif(counted, json_extract(hand_in, '$.partner_id'), coalesce(json_extract(typed_ids(content), '$[1]'), ''))
FROM known LEFT JOIN works USING (digest);

INSERT INTO decisions (assignment, kind, submission, upload, value, author, at)
WITH remembered (assignment, kind, submission, version, value, author) AS (
    SELECT assignment, 'replace', submission, stands_for, upload, '' FROM known WHERE stands_for NOT NULL
    UNION ALL
    SELECT assignment, 'time', id,
           json_extract(credit, '$.typed_time[0]'), json_extract(credit, '$.typed_time[1]'), 'course.yml'
    FROM submissions
    UNION ALL
    SELECT assignment, 'listed time', id,
           json_extract(credit, '$.latest[0]'), json_extract(credit, '$.latest[1]'), ''
    FROM submissions WHERE json_extract(hand_in, '$.time') IS NULL
    UNION ALL
    SELECT assignment, 'copy time', id,
           json_extract(credit, '$.first_copy[0]'), json_extract(credit, '$.first_copy[1]'), ''
    FROM submissions WHERE NOT EXISTS (
        -- A copy that still has its time tells it better.
        SELECT 1 FROM json_each(submissions.credit, '$.copies') AS each, submissions AS copy
        WHERE (copy.assignment, copy.id) = (submissions.assignment, each.value)
        AND NOT coalesce(json_extract(copy.credit, '$.timed_other_work'), 0)
    )
)
SELECT assignment, kind, submission, (
    SELECT max(upload) FROM known WHERE stands_for IS NULL
    AND (assignment, submission, version) = (remembered.assignment, remembered.submission, remembered.version)
), value, author, NULL
FROM remembered WHERE value NOT NULL;

DROP TABLE known;

DROP TABLE submissions;
