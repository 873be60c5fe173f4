BEGIN TRANSACTION;
CREATE TABLE history (
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    assignment TEXT NOT NULL,
    submission TEXT NOT NULL,
    what TEXT NOT NULL,
    before TEXT,
    after TEXT
);
INSERT INTO "history" VALUES('2027-01-04T03:14:12.424Z','scale','1004','result',NULL,'["c80a4bbc6b5aed7d5e29491c3b7c44f98f30ecef14429a3e4fb85b7bfe7363cf", "5d7ec70bd4ec4fd9e6ee718a63487e06dd0d2a8632bae15d1625af6a7053ef14", "unreadable"]');
INSERT INTO "history" VALUES('2027-01-04T03:14:12.465Z','scale','1001','result',NULL,'["868ce0e908a3a917632936eb704a188fd7c77141d3b8e8ca6447ed93228dbe07", "5d7ec70bd4ec4fd9e6ee718a63487e06dd0d2a8632bae15d1625af6a7053ef14", 8.0]');
INSERT INTO "history" VALUES('2027-01-04T03:14:12.496Z','scale','1003','result',NULL,'["3b523342801ad82ede1df6d5a7e6d531d988ef2c6bf705ae2de0fafd4dafe9aa", "5d7ec70bd4ec4fd9e6ee718a63487e06dd0d2a8632bae15d1625af6a7053ef14", 0.0]');
INSERT INTO "history" VALUES('2027-01-04T03:14:12.703Z','scale','1001','mark of test_data',NULL,'No reason given (-0.5)
Say why.');
INSERT INTO "history" VALUES('2027-01-04T05:44:09.186Z','scale','1004','result','["c80a4bbc6b5aed7d5e29491c3b7c44f98f30ecef14429a3e4fb85b7bfe7363cf", "5d7ec70bd4ec4fd9e6ee718a63487e06dd0d2a8632bae15d1625af6a7053ef14", "unreadable"]','["cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49", "f111c5d3fc623c6bbb1b1d18d0869f7c17000ee46bc5e02dc9d7fd20d5311184", 8.0]');
INSERT INTO "history" VALUES('2027-01-04T05:44:09.264Z','scale','1001','result','["868ce0e908a3a917632936eb704a188fd7c77141d3b8e8ca6447ed93228dbe07", "5d7ec70bd4ec4fd9e6ee718a63487e06dd0d2a8632bae15d1625af6a7053ef14", 8.0]','["868ce0e908a3a917632936eb704a188fd7c77141d3b8e8ca6447ed93228dbe07", "f111c5d3fc623c6bbb1b1d18d0869f7c17000ee46bc5e02dc9d7fd20d5311184", 8.0]');
INSERT INTO "history" VALUES('2027-01-04T05:44:09.264Z','scale','1003','result','["3b523342801ad82ede1df6d5a7e6d531d988ef2c6bf705ae2de0fafd4dafe9aa", "5d7ec70bd4ec4fd9e6ee718a63487e06dd0d2a8632bae15d1625af6a7053ef14", 0.0]','["3b523342801ad82ede1df6d5a7e6d531d988ef2c6bf705ae2de0fafd4dafe9aa", "f111c5d3fc623c6bbb1b1d18d0869f7c17000ee46bc5e02dc9d7fd20d5311184", 0.0]');
CREATE TABLE marks (
    assignment TEXT NOT NULL,
    submission TEXT NOT NULL,
    task TEXT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (assignment, submission, task)
);
INSERT INTO "marks" VALUES('scale','1001','test_data','{"points":null,"items":[1],"comment":"Say why.","answer":"Training.","digest":null,"out_of":2.0}');
CREATE TABLE results (
    digest TEXT NOT NULL,
    conditions TEXT NOT NULL,
    status TEXT NOT NULL,
    score REAL,
    record TEXT NOT NULL,
    PRIMARY KEY (digest, conditions)
);
INSERT INTO "results" VALUES('c80a4bbc6b5aed7d5e29491c3b7c44f98f30ecef14429a3e4fb85b7bfe7363cf','5d7ec70bd4ec4fd9e6ee718a63487e06dd0d2a8632bae15d1625af6a7053ef14','unreadable',NULL,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"unreadable","score":null,"max_score":10.0,"pending":0.0,"handed_in":null,"late":false,"days_late":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{},"problem":"1004.pdf is a PDF, which cannot be run. Ask for the .ipynb file.","notes":[]}');
INSERT INTO "results" VALUES('868ce0e908a3a917632936eb704a188fd7c77141d3b8e8ca6447ed93228dbe07','5d7ec70bd4ec4fd9e6ee718a63487e06dd0d2a8632bae15d1625af6a7053ef14','graded',8.0,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"graded","score":8.0,"max_score":10.0,"pending":2.0,"handed_in":null,"late":false,"days_late":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{"standardise":{"title":"Standardise each column","score":8.0,"max_score":8.0,"checks":[{"id":"columns_are_standardised","title":"Each column gets mean 0 and standard deviation 1","outcome":"passed","score":6.0,"max_score":6.0,"message":"","hint":null,"mistake":null,"hidden":false},{"id":"input_is_unchanged","title":"X itself is left as it was","outcome":"passed","score":2.0,"max_score":2.0,"message":"","hint":null,"mistake":null,"hidden":false}],"comparisons":[],"figures":[],"answer":null,"pending":0.0,"comment":""},"test_data":{"title":"Test data","score":0.0,"max_score":2.0,"checks":[],"comparisons":[],"figures":[],"answer":"Training.","pending":2.0,"comment":""}},"problem":null,"notes":[]}');
INSERT INTO "results" VALUES('3b523342801ad82ede1df6d5a7e6d531d988ef2c6bf705ae2de0fafd4dafe9aa','5d7ec70bd4ec4fd9e6ee718a63487e06dd0d2a8632bae15d1625af6a7053ef14','graded',0.0,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"graded","score":0.0,"max_score":10.0,"pending":0.0,"handed_in":null,"late":false,"days_late":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{"standardise":{"title":"Standardise each column","score":0.0,"max_score":8.0,"checks":[{"id":"columns_are_standardised","title":"Each column gets mean 0 and standard deviation 1","outcome":"failed","score":0.0,"max_score":6.0,"message":"The first column has mean -0.421 and deviation 0.0116.","hint":"You standardised the table as a whole. Pass `axis=0` to treat each column on its own.","mistake":"whole_table","hidden":false},{"id":"input_is_unchanged","title":"X itself is left as it was","outcome":"blocked","score":0.0,"max_score":2.0,"message":"Waiting on: Each column gets mean 0 and standard deviation 1","hint":null,"mistake":null,"hidden":false}],"comparisons":[],"figures":[],"answer":null,"pending":0.0,"comment":""},"test_data":{"title":"Test data","score":0.0,"max_score":2.0,"checks":[],"comparisons":[],"figures":[],"answer":"","pending":0.0,"comment":""}},"problem":null,"notes":[]}');
INSERT INTO "results" VALUES('cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49','f111c5d3fc623c6bbb1b1d18d0869f7c17000ee46bc5e02dc9d7fd20d5311184','graded',8.0,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"graded","score":8.0,"max_score":10.0,"pending":0.0,"handed_in":null,"late":false,"days_late":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{"standardise":{"title":"Standardise each column","score":8.0,"max_score":8.0,"checks":[{"id":"columns_are_standardised","title":"Each column gets mean 0 and standard deviation 1","outcome":"passed","score":6.0,"max_score":6.0,"message":"","hint":null,"mistake":null,"hidden":false},{"id":"input_is_unchanged","title":"X itself is left as it was","outcome":"passed","score":2.0,"max_score":2.0,"message":"","hint":null,"mistake":null,"hidden":false}],"comparisons":[],"figures":[],"answer":null,"pending":0.0,"comment":""},"test_data":{"title":"Test data","score":0.0,"max_score":2.0,"checks":[],"comparisons":[],"figures":[],"answer":"","pending":0.0,"comment":""}},"problem":null,"notes":[]}');
INSERT INTO "results" VALUES('868ce0e908a3a917632936eb704a188fd7c77141d3b8e8ca6447ed93228dbe07','f111c5d3fc623c6bbb1b1d18d0869f7c17000ee46bc5e02dc9d7fd20d5311184','graded',8.0,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"graded","score":8.0,"max_score":10.0,"pending":2.0,"handed_in":null,"late":false,"days_late":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{"standardise":{"title":"Standardise each column","score":8.0,"max_score":8.0,"checks":[{"id":"columns_are_standardised","title":"Each column gets mean 0 and standard deviation 1","outcome":"passed","score":6.0,"max_score":6.0,"message":"","hint":null,"mistake":null,"hidden":false},{"id":"input_is_unchanged","title":"X itself is left as it was","outcome":"passed","score":2.0,"max_score":2.0,"message":"","hint":null,"mistake":null,"hidden":false}],"comparisons":[],"figures":[],"answer":null,"pending":0.0,"comment":""},"test_data":{"title":"Test data","score":0.0,"max_score":2.0,"checks":[],"comparisons":[],"figures":[],"answer":"Training.","pending":2.0,"comment":""}},"problem":null,"notes":[]}');
INSERT INTO "results" VALUES('3b523342801ad82ede1df6d5a7e6d531d988ef2c6bf705ae2de0fafd4dafe9aa','f111c5d3fc623c6bbb1b1d18d0869f7c17000ee46bc5e02dc9d7fd20d5311184','graded',0.0,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"graded","score":0.0,"max_score":10.0,"pending":0.0,"handed_in":null,"late":false,"days_late":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{"standardise":{"title":"Standardise each column","score":0.0,"max_score":8.0,"checks":[{"id":"columns_are_standardised","title":"Each column gets mean 0 and standard deviation 1","outcome":"failed","score":0.0,"max_score":6.0,"message":"The first column has mean -0.421 and deviation 0.0116.","hint":"You standardised the table as a whole. Pass `axis=0` to treat each column on its own.","mistake":"whole_table","hidden":false},{"id":"input_is_unchanged","title":"X itself is left as it was","outcome":"blocked","score":0.0,"max_score":2.0,"message":"Waiting on: Each column gets mean 0 and standard deviation 1","hint":null,"mistake":null,"hidden":false}],"comparisons":[],"figures":[],"answer":null,"pending":0.0,"comment":""},"test_data":{"title":"Test data","score":0.0,"max_score":2.0,"checks":[],"comparisons":[],"figures":[],"answer":"","pending":0.0,"comment":""}},"problem":null,"notes":[]}');
CREATE TABLE rosters (assignment TEXT NOT NULL, name TEXT NOT NULL, content BLOB NOT NULL, people TEXT NOT NULL);
INSERT INTO "rosters" VALUES('scale','r.csv',X'49442C4E616D650A313030312C496E76656E746564204F6E650A313030322C496E76656E7465642054776F0A313030332C496E76656E7465642054687265650A313030342C496E76656E74656420466F75720A313030352C496E76656E74656420466976650A','[{"id":"1001","name":"Invented One","keys":["1001"],"group":"","team":"","handed_in":null,"extension":null,"draft":false},{"id":"1002","name":"Invented Two","keys":["1002"],"group":"","team":"","handed_in":null,"extension":null,"draft":false},{"id":"1003","name":"Invented Three","keys":["1003"],"group":"","team":"","handed_in":null,"extension":null,"draft":false},{"id":"1004","name":"Invented Four","keys":["1004"],"group":"","team":"","handed_in":null,"extension":null,"draft":false},{"id":"1005","name":"Invented Five","keys":["1005"],"group":"","team":"","handed_in":null,"extension":null,"draft":false}]');
CREATE TABLE rubric (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    task TEXT NOT NULL,
    text TEXT NOT NULL,
    points REAL
);
INSERT INTO "rubric" VALUES(1,'scale','test_data','No reason given',-0.5);
CREATE TABLE seeds (assignment TEXT PRIMARY KEY, seed INTEGER NOT NULL);
INSERT INTO "seeds" VALUES('scale',488141061);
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
INSERT INTO "submissions" VALUES('scale','1004','cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49','f111c5d3fc623c6bbb1b1d18d0869f7c17000ee46bc5e02dc9d7fd20d5311184','{"system":"","owners":[{"id":"1004","name":"","keys":["1004"],"group":"","team":"","handed_in":null,"extension":null,"draft":false}],"time":null,"late":null,"feedback_name":"","attempts":[],"student_id":"1004","partner_id":"","files":"ac981e2a1fb65099e484aabe103c4646b1417082cd628395ce28495732a5f985","source":"/course/mail/1004.ipynb","replaces":"c80a4bbc6b5aed7d5e29491c3b7c44f98f30ecef14429a3e4fb85b7bfe7363cf","replacements":{"c80a4bbc6b5aed7d5e29491c3b7c44f98f30ecef14429a3e4fb85b7bfe7363cf":"cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49"}}','{"students":["1004"],"names":["Invented Four"],"handed_in":null,"due":"2027-03-09T23:59:00-05:00","flagged_late":false,"outdated":false,"latest":null,"mismatched":false,"first_handed_in":null,"doubtful_extension":null,"partners_work":null}');
INSERT INTO "submissions" VALUES('scale','1001','868ce0e908a3a917632936eb704a188fd7c77141d3b8e8ca6447ed93228dbe07','f111c5d3fc623c6bbb1b1d18d0869f7c17000ee46bc5e02dc9d7fd20d5311184','{"system":"","owners":[{"id":"1001","name":"","keys":["1001"],"group":"","team":"","handed_in":null,"extension":null,"draft":false}],"time":null,"late":null,"feedback_name":"","attempts":[],"student_id":"","partner_id":"1002","files":"","source":"","replaces":"","replacements":{}}','{"students":["1001","1002"],"names":["Invented One","Invented Two"],"handed_in":"2027-03-10T08:15:00-05:00","due":"2027-03-09T23:59:00-05:00","flagged_late":false,"outdated":false,"latest":null,"mismatched":false,"first_handed_in":null,"doubtful_extension":null,"partners_work":null}');
INSERT INTO "submissions" VALUES('scale','1003','3b523342801ad82ede1df6d5a7e6d531d988ef2c6bf705ae2de0fafd4dafe9aa','f111c5d3fc623c6bbb1b1d18d0869f7c17000ee46bc5e02dc9d7fd20d5311184','{"system":"","owners":[{"id":"1003","name":"","keys":["1003"],"group":"","team":"","handed_in":null,"extension":null,"draft":false}],"time":null,"late":null,"feedback_name":"","attempts":[],"student_id":"","partner_id":"","files":"","source":"","replaces":"","replacements":{}}','{"students":["1003"],"names":["Invented Three"],"handed_in":null,"due":"2027-03-12T23:59:00-05:00","flagged_late":false,"outdated":false,"latest":null,"mismatched":false,"first_handed_in":null,"doubtful_extension":null,"partners_work":null}');
CREATE TABLE works (digest TEXT PRIMARY KEY, content TEXT NOT NULL);
INSERT INTO "works" VALUES('868ce0e908a3a917632936eb704a188fd7c77141d3b8e8ca6447ed93228dbe07','{"cells":[{"kind":"code","source":"partner_id = \"1002\"\nanswer_test_data = \"Training.\"\ndef standardise(X):\n    return (X - X.mean(0)) / X.std(0)"}],"modules":{}}');
INSERT INTO "works" VALUES('3b523342801ad82ede1df6d5a7e6d531d988ef2c6bf705ae2de0fafd4dafe9aa','{"cells":[{"kind":"code","source":"def standardise(X):\n    return (X - X.mean()) / X.std()"}],"modules":{}}');
INSERT INTO "works" VALUES('cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49','{"cells":[{"kind":"code","source":"student_id = ''1004''\npartner_id = ''''"},{"kind":"code","source":"def standardise(X):\n    return (X - X.mean(axis=0)) / X.std(axis=0)"},{"kind":"code","source":"answer_test_data = ''''"}],"modules":{}}');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rubric',1);
COMMIT;
PRAGMA user_version = 2;
