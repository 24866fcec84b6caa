-- name: listedDocuments
SELECT d.sha256, d.name, d.withdrawn, COALESCE(d.current_run, 0), COALESCE(m.state, ''), COALESCE(m.why, ''), COALESCE(m.package, 0), COALESCE(m.summary, ''),
       COALESCE((SELECT MIN(j.stage) FROM jobs j WHERE j.subject = d.sha256), ''),
       COALESCE((SELECT MAX(t.id) FROM troubles t WHERE t.subject = d.sha256), 0),
       EXISTS (SELECT 1 FROM results r WHERE r.document = d.sha256 AND r.stage = 'unpack')
FROM documents d LEFT JOIN members m ON m.document = d.sha256 AND m.live
WHERE d.id IN (SELECT id FROM documents WHERE sha256 BETWEEN $1 AND $2 ORDER BY id DESC LIMIT $3 OFFSET $4) ORDER BY d.id DESC;

-- name: partlyRead
SELECT EXISTS (
    SELECT 1 FROM documents d JOIN members m ON m.document = d.sha256 AND m.run = d.current_run
    WHERE d.sha256 = $1 AND m.summary LIKE '%"partly_read":true%'
);

-- name: countDocuments
SELECT COUNT(*) FROM documents;

-- name: lastEntriesOf
SELECT at, node, subject, stage, key, outcome, millis, pages, message FROM journal WHERE subject = $1 ORDER BY id DESC LIMIT $2;

-- name: body
SELECT key, name, ags, ars FROM bodies WHERE key = $1;

-- name: currentRunsOf
SELECT DISTINCT p.run
FROM bodies b JOIN editions e ON e.body = b.id JOIN parts p ON p.edition = e.id
JOIN runs r ON r.id = p.run JOIN documents d ON d.id = r.document AND d.current_run = r.id
WHERE b.key = $1 ORDER BY p.run;

-- name: bodiesOfYear
SELECT b.key, b.name, b.ags, b.ars FROM body_years y JOIN bodies b ON b.id = y.body WHERE y.year = $1 AND y.own ORDER BY y.body LIMIT $2;

-- name: bodiesOfYearAmong
SELECT b.key, b.name, b.ags, b.ars FROM bodies b
WHERE b.key IN (SELECT value FROM json_each($2)) AND (SELECT y.own FROM body_years y WHERE y.year = $1 AND y.body = b.id);

-- name: bodiesOfYearAmong.postgres
SELECT b.key, b.name, b.ags, b.ars FROM bodies b
WHERE b.key = ANY (ARRAY(SELECT json_array_elements_text($2::text::json))) AND (SELECT y.own FROM body_years y WHERE y.year = $1 AND y.body = b.id);
