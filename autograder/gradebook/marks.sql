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
