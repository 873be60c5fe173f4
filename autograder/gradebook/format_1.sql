-- Each later format_N.sql migrates the one before it, and must lose nothing.

CREATE TABLE seeds (assignment TEXT PRIMARY KEY, seed INTEGER NOT NULL);

-- Every piece of work ever handed in, by the hash of its content.
CREATE TABLE works (digest TEXT PRIMARY KEY, content TEXT NOT NULL);

-- What the checks said of a work under some conditions (checks, limits, libraries, seed).
CREATE TABLE results (
    digest TEXT NOT NULL,
    conditions TEXT NOT NULL,
    status TEXT NOT NULL,
    score REAL,
    record TEXT NOT NULL,
    PRIMARY KEY (digest, conditions)
);

-- The submissions that count now.
CREATE TABLE submissions (
    assignment TEXT NOT NULL,
    id TEXT NOT NULL,
    digest TEXT NOT NULL,
    conditions TEXT NOT NULL,
    -- Who handed it in and when, as the LMS and the notebook say.
    hand_in TEXT NOT NULL,
    -- For whom it counts, as last worked out from the hand-ins, the rosters and course.yml.
    credit TEXT,
    PRIMARY KEY (assignment, id),
    FOREIGN KEY (digest, conditions) REFERENCES results
);

CREATE TABLE rosters (assignment TEXT NOT NULL, name TEXT NOT NULL, content BLOB NOT NULL, people TEXT NOT NULL);

CREATE TABLE history (
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    assignment TEXT NOT NULL,
    submission TEXT NOT NULL,
    what TEXT NOT NULL,
    before TEXT,
    after TEXT
);

-- Points given by hand: a written answer's mark, an override of a task's checks, or a whole score.
CREATE TABLE marks (
    assignment TEXT NOT NULL,
    submission TEXT NOT NULL,
    task TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (assignment, submission, task)
);

-- Remarks that many marks share. One without points is only a comment.
CREATE TABLE rubric (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    task TEXT NOT NULL,
    text TEXT NOT NULL,
    points REAL
);
