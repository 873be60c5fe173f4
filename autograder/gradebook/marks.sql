-- Points given by hand: a written answer's mark, or an override of a task's checks.
CREATE TABLE marks (
    assignment TEXT NOT NULL,
    submission TEXT NOT NULL,
    task TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (assignment, submission, task)
);
