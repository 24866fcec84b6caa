-- name: results
SELECT key, stage, digest, facts, node, made_at, stale FROM results WHERE document = $1;

-- name: addResult
INSERT INTO results (document, key, stage, digest, facts, node, made_at) VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (document, key) DO UPDATE
SET digest = excluded.digest, facts = excluded.facts, node = excluded.node, made_at = excluded.made_at, stale = ''
WHERE results.stale <> '';

-- name: markLost
UPDATE results SET stale = $3 WHERE stage = $1 AND digest = $2 RETURNING document;

-- name: markStale
UPDATE results SET stale = $4 WHERE document = $1 AND stage = $2 AND digest = $3;

-- name: dropResults
DELETE FROM results WHERE document = $1 AND stage = $2 AND digest = $3;

-- name: addEntry
INSERT INTO journal (at, node, subject, stage, key, outcome, millis, pages, message)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: entries
SELECT at, node, subject, stage, key, outcome, millis, pages, message FROM journal ORDER BY id DESC LIMIT $1;

-- name: deaths
-- A node that hands its own jobs back has not died.
SELECT COUNT(*) FROM journal WHERE subject = $1 AND key = $2 AND at >= $3 AND outcome = $4 AND message <> $5 || node;

-- name: throughput
SELECT stage, COUNT(*), COUNT(*) FILTER (WHERE outcome = 'done'),
       CAST(SUM(pages) AS BIGINT), CAST(SUM(millis) AS BIGINT), MIN(at - millis), MAX(at)
FROM journal WHERE at >= $1 GROUP BY stage;

-- name: addTrouble
INSERT INTO troubles (subject, class, stage, reason, message, name, body, year, at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9);

-- name: troubles
SELECT id, subject, class, stage, reason, message, name, body, year, at FROM troubles ORDER BY id;

-- name: troublesOf
SELECT id, subject, class, stage, reason, message, name, body, year, at FROM troubles WHERE subject = $1 ORDER BY id;

-- name: clearTroubles
DELETE FROM troubles WHERE subject = $1;

-- name: dropTrouble
DELETE FROM troubles WHERE id = $1;
