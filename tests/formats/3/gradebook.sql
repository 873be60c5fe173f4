BEGIN TRANSACTION;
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
INSERT INTO "decisions" VALUES(1,'scale','time','1001',1,'2027-03-11T08:15:00','course.yml',NULL,'2027-01-04T21:30:31.275Z');
INSERT INTO "decisions" VALUES(2,'scale','replace','1004',3,'4','instructor',4,'2027-01-04T21:30:32.585Z');
CREATE TABLE graded (
    assignment TEXT NOT NULL,
    digest TEXT NOT NULL,
    conditions TEXT NOT NULL,
    PRIMARY KEY (assignment, digest),
    FOREIGN KEY (digest, conditions) REFERENCES results
);
INSERT INTO "graded" VALUES('scale','ac92b2b9f1bc0c05489e3cbb1c72d3687b16138e16e52ad975955dde6be23617','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8');
INSERT INTO "graded" VALUES('scale','8da0fab2ef9a7718d7a092027da1254a2705c62152727c654ca912a687b2535c','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8');
INSERT INTO "graded" VALUES('scale','7440080693ce257ea7acc7efc47283cd2afe507cdc1c84ad4fe8bfdcc2a392f6','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8');
INSERT INTO "graded" VALUES('scale','cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8');
CREATE TABLE history (
    at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ')),
    assignment TEXT NOT NULL,
    submission TEXT NOT NULL,
    what TEXT NOT NULL,
    before TEXT,
    after TEXT
, author TEXT);
INSERT INTO "history" VALUES('2027-01-04T21:30:31.269Z','scale','','seed','[]',NULL,NULL);
INSERT INTO "history" VALUES('2027-01-04T21:30:32.285Z','scale','1001','result',NULL,'["8da0fab2ef9a7718d7a092027da1254a2705c62152727c654ca912a687b2535c", "11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8", 8.0]',NULL);
INSERT INTO "history" VALUES('2027-01-04T21:30:32.285Z','scale','1003','result',NULL,'["7440080693ce257ea7acc7efc47283cd2afe507cdc1c84ad4fe8bfdcc2a392f6", "11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8", 0.0]',NULL);
INSERT INTO "history" VALUES('2027-01-04T21:30:32.285Z','scale','1004','result',NULL,'["ac92b2b9f1bc0c05489e3cbb1c72d3687b16138e16e52ad975955dde6be23617", "11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8", "unreadable"]',NULL);
INSERT INTO "history" VALUES('2027-01-04T21:30:33.475Z','scale','1004','result','["ac92b2b9f1bc0c05489e3cbb1c72d3687b16138e16e52ad975955dde6be23617", "11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8", "unreadable"]','["cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49", "11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8", 8.0]',NULL);
INSERT INTO "history" VALUES('2027-01-04T21:30:33.710Z','scale','1001','mark of test_data',NULL,'No reason given (-0.5)
Say why.','instructor');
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
INSERT INTO "marks" VALUES(1,'scale','1001','test_data',1,'{"points":null,"items":[1],"comment":"Say why.","answer":"Training.","digest":"8da0fab2ef9a7718d7a092027da1254a2705c62152727c654ca912a687b2535c","out_of":2.0,"outputs_digest":null,"is_removal":false}','instructor');
CREATE TABLE readings (
    upload INTEGER PRIMARY KEY REFERENCES uploads,
    digest TEXT NOT NULL,
    version TEXT NOT NULL,
    unsigned TEXT NOT NULL,
    student_id TEXT NOT NULL,
    partner_id TEXT NOT NULL
);
INSERT INTO "readings" VALUES(1,'8da0fab2ef9a7718d7a092027da1254a2705c62152727c654ca912a687b2535c','8da0fab2ef9a7718d7a092027da1254a2705c62152727c654ca912a687b2535c','0d4d5a848569c2b4ecbaaaab48ab65b08b3815aabf73a8225c24662dc102c77a','1001','1002');
INSERT INTO "readings" VALUES(2,'7440080693ce257ea7acc7efc47283cd2afe507cdc1c84ad4fe8bfdcc2a392f6','7440080693ce257ea7acc7efc47283cd2afe507cdc1c84ad4fe8bfdcc2a392f6','98d41286f42ac61c6326a40e3a0369353aa1a49bb1b562867cce1b612b29117f','','');
INSERT INTO "readings" VALUES(3,'ac92b2b9f1bc0c05489e3cbb1c72d3687b16138e16e52ad975955dde6be23617','ac92b2b9f1bc0c05489e3cbb1c72d3687b16138e16e52ad975955dde6be23617','ac92b2b9f1bc0c05489e3cbb1c72d3687b16138e16e52ad975955dde6be23617','','');
INSERT INTO "readings" VALUES(4,'cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49','cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49','57ccaf27921d4bf3fca478b23241d5ffd52538a20efd7b9f6904259da1c5a5d0','1004','');
CREATE TABLE results (
    digest TEXT NOT NULL,
    conditions TEXT NOT NULL,
    status TEXT NOT NULL,
    score REAL,
    record TEXT NOT NULL,
    PRIMARY KEY (digest, conditions)
);
INSERT INTO "results" VALUES('ac92b2b9f1bc0c05489e3cbb1c72d3687b16138e16e52ad975955dde6be23617','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8','unreadable',NULL,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"unreadable","score":null,"max_score":10.0,"pending":0.0,"handed_in":null,"late":false,"days_late":0,"slip_days":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{},"problem":"1004.ipynb is a PDF, which cannot be run. Ask for the .ipynb file.","notes":[]}');
INSERT INTO "results" VALUES('8da0fab2ef9a7718d7a092027da1254a2705c62152727c654ca912a687b2535c','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8','graded',8.0,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"graded","score":8.0,"max_score":10.0,"pending":2.0,"handed_in":null,"late":false,"days_late":0,"slip_days":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{"standardise":{"title":"Standardise each column","score":8.0,"max_score":8.0,"checks":[{"id":"columns_are_standardised","title":"Each column gets mean 0 and standard deviation 1","outcome":"passed","score":6.0,"max_score":6.0,"message":"","hint":null,"mistake":null,"hidden":false},{"id":"input_is_unchanged","title":"X itself is left as it was","outcome":"passed","score":2.0,"max_score":2.0,"message":"","hint":null,"mistake":null,"hidden":false}],"comparisons":[],"figures":[],"answer":null,"answer_parts":[],"outputs_digest":"","pending":0.0,"comment":"","held":null},"test_data":{"title":"Test data","score":0.0,"max_score":2.0,"checks":[],"comparisons":[],"figures":[],"answer":"Training.","answer_parts":[],"outputs_digest":"","pending":2.0,"comment":"","held":null}},"problem":null,"notes":[]}');
INSERT INTO "results" VALUES('7440080693ce257ea7acc7efc47283cd2afe507cdc1c84ad4fe8bfdcc2a392f6','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8','graded',0.0,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"graded","score":0.0,"max_score":10.0,"pending":0.0,"handed_in":null,"late":false,"days_late":0,"slip_days":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{"standardise":{"title":"Standardise each column","score":0.0,"max_score":8.0,"checks":[{"id":"columns_are_standardised","title":"Each column gets mean 0 and standard deviation 1","outcome":"failed","score":0.0,"max_score":6.0,"message":"Your code raised ValueError.\nCell 2, line 2: raise ValueError","hint":null,"mistake":null,"hidden":false},{"id":"input_is_unchanged","title":"X itself is left as it was","outcome":"blocked","score":0.0,"max_score":2.0,"message":"Waiting on: Each column gets mean 0 and standard deviation 1","hint":null,"mistake":null,"hidden":false}],"comparisons":[],"figures":[],"answer":null,"answer_parts":[],"outputs_digest":"","pending":0.0,"comment":"","held":null},"test_data":{"title":"Test data","score":0.0,"max_score":2.0,"checks":[],"comparisons":[],"figures":[],"answer":"","answer_parts":[],"outputs_digest":"","pending":0.0,"comment":"","held":null}},"problem":null,"notes":[]}');
INSERT INTO "results" VALUES('cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8','graded',8.0,'{"version":1,"assignment":"scale","submission":"","students":[],"names":[],"status":"graded","score":8.0,"max_score":10.0,"pending":0.0,"handed_in":null,"late":false,"days_late":0,"slip_days":0,"penalty":0.0,"grade":null,"max_grade":null,"held":null,"tasks":{"standardise":{"title":"Standardise each column","score":8.0,"max_score":8.0,"checks":[{"id":"columns_are_standardised","title":"Each column gets mean 0 and standard deviation 1","outcome":"passed","score":6.0,"max_score":6.0,"message":"","hint":null,"mistake":null,"hidden":false},{"id":"input_is_unchanged","title":"X itself is left as it was","outcome":"passed","score":2.0,"max_score":2.0,"message":"","hint":null,"mistake":null,"hidden":false}],"comparisons":[],"figures":[],"answer":null,"answer_parts":[],"outputs_digest":"","pending":0.0,"comment":"","held":null},"test_data":{"title":"Test data","score":0.0,"max_score":2.0,"checks":[],"comparisons":[],"figures":[],"answer":"","answer_parts":[],"outputs_digest":"","pending":0.0,"comment":"","held":null}},"problem":null,"notes":[]}');
CREATE TABLE rosters (assignment TEXT NOT NULL, name TEXT NOT NULL, content BLOB NOT NULL, people TEXT NOT NULL, batch INTEGER NOT NULL DEFAULT 2, read_by TEXT NOT NULL DEFAULT '', kind TEXT NOT NULL DEFAULT 'list');
INSERT INTO "rosters" VALUES('scale','r.csv',X'49442C4E616D650A313030312C496E76656E746564204F6E650A313030322C496E76656E7465642054776F0A313030332C496E76656E7465642054687265650A313030342C496E76656E74656420466F75720A313030352C496E76656E74656420466976650A','[{"id":"1001","name":"Invented One","keys":["1001"]},{"id":"1002","name":"Invented Two","keys":["1002"]},{"id":"1003","name":"Invented Three","keys":["1003"]},{"id":"1004","name":"Invented Four","keys":["1004"]},{"id":"1005","name":"Invented Five","keys":["1005"]}]',3,'0.3.0','list');
CREATE TABLE rubric (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment TEXT NOT NULL,
    task TEXT NOT NULL,
    text TEXT NOT NULL,
    points REAL
);
INSERT INTO "rubric" VALUES(1,'scale','test_data','No reason given',-0.5);
CREATE TABLE seeds (assignment TEXT PRIMARY KEY, seed INTEGER NOT NULL);
INSERT INTO "seeds" VALUES('scale',1619453313);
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
INSERT INTO "uploads" VALUES(1,'scale',3,'1001','{"owners":[{"id":"1001","keys":["1001"]}]}','/course/class','2d8b4f97799eff919f23e0e54ad68c364bbbb3259cccada973847a71113015d7','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8','2027-01-04T21:30:31.275Z');
INSERT INTO "uploads" VALUES(2,'scale',3,'1003','{"owners":[{"id":"1003","keys":["1003"]}]}','/course/class','b4d3428bb8619e6184a47e40a2738b643bd8973ca632c2bb99c2cab2d84ded74','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8','2027-01-04T21:30:31.275Z');
INSERT INTO "uploads" VALUES(3,'scale',3,'1004','{"owners":[{"id":"1004","keys":["1004"]}]}','/course/class','8dd7270202d7e30b141f06af59a4fa84353c1df0901494deae5d9571c52198b4','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8','2027-01-04T21:30:31.275Z');
INSERT INTO "uploads" VALUES(4,'scale',4,'1004','{"owners":[{"id":"1004","keys":["1004"]}]}','/course/1004.ipynb','47082aa3c95dc87d86bf3ff2039ee5134feb9660040f68491a915a9232669c0f','11d8fc06526bbada4a0631a4d8f093b5f767097f8f3fc85308fb330f2c0f341dd0a639425e602e1dd8b2613cb645f0f8','2027-01-04T21:30:32.585Z');
CREATE TABLE works (digest TEXT PRIMARY KEY, content TEXT NOT NULL);
INSERT INTO "works" VALUES('8da0fab2ef9a7718d7a092027da1254a2705c62152727c654ca912a687b2535c','{"cells":[{"kind":"code","source":"student_id = ''1001''\npartner_id = ''1002''","overflow":"","outputs":[]},{"kind":"code","source":"def standardise(X):\n    return (X - X.mean(axis=0)) / X.std(axis=0)","overflow":"","outputs":[]},{"kind":"code","source":"answer_test_data = ''Training.''","overflow":"","outputs":[]}],"modules":{},"files":{},"passed_self_checks":[],"notes":[],"doubt":null}');
INSERT INTO "works" VALUES('7440080693ce257ea7acc7efc47283cd2afe507cdc1c84ad4fe8bfdcc2a392f6','{"cells":[{"kind":"code","source":"student_id = ''''\npartner_id = ''''","overflow":"","outputs":[]},{"kind":"code","source":"def standardise(X):\n    raise ValueError","overflow":"","outputs":[]},{"kind":"code","source":"answer_test_data = ''''","overflow":"","outputs":[]}],"modules":{},"files":{},"passed_self_checks":[],"notes":[],"doubt":null}');
INSERT INTO "works" VALUES('cc84f3864662d8614c6c8a6f6bd762e09ffff079e4cef130715e27f5a9c61c49','{"cells":[{"kind":"code","source":"student_id = ''1004''\npartner_id = ''''","overflow":"","outputs":[]},{"kind":"code","source":"def standardise(X):\n    return (X - X.mean(axis=0)) / X.std(axis=0)","overflow":"","outputs":[]},{"kind":"code","source":"answer_test_data = ''''","overflow":"","outputs":[]}],"modules":{},"files":{},"passed_self_checks":[],"notes":[],"doubt":null}');
CREATE INDEX uploads_by_assignment ON uploads (assignment);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rubric',1);
COMMIT;
PRAGMA user_version = 3;
