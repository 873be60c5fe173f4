-- A mark says how many points it was out of. One that does not was out of those of its submission's result.
UPDATE marks SET record = json_set(record, '$.out_of', (
    SELECT json_extract(results.record, iif(task = 'by hand', '$.max_score', '$.tasks.' || task || '.max_score'))
    FROM submissions JOIN results USING (digest, conditions)
    WHERE submissions.assignment = marks.assignment AND submissions.id = marks.submission
));

-- A credit keeps the latest work that the LMS has shown, and its time as the LMS gave it.
UPDATE submissions SET credit = json_set(credit, '$.latest', json_array(
    digest, coalesce(json_extract(hand_in, '$.time'), substr(json_extract(credit, '$.handed_in'), 1, 19))
)) WHERE json_extract(hand_in, '$.system') != '' AND json_extract(credit, '$.handed_in') NOT NULL;
