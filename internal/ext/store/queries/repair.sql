-- name: addAttempt
INSERT INTO attempts (document, stop, actor, agent, at, account) VALUES ($1, $2, $3, $4, $5, $6);

-- name: attempts
SELECT document, stop, actor, agent, at, account FROM attempts WHERE document = $1 AND stop = $2 ORDER BY id;

-- name: lockSeats.postgres
LOCK TABLE seats IN EXCLUSIVE MODE;

-- name: freeSeats
DELETE FROM seats WHERE ticket = $1 OR ticket NOT IN (SELECT ticket FROM jobs);

-- name: takeSeat
INSERT INTO seats (ticket, stage) SELECT CAST($1 AS BIGINT), CAST($2 AS TEXT) WHERE (SELECT COUNT(*) FROM seats WHERE stage = $2) < $3;

-- name: addGate
INSERT INTO gates (at, branch, code, expectation, state, report) VALUES ($1, $2, $3, $4, $5, $6) RETURNING id;

-- name: setGate
UPDATE gates SET expectation = $2, state = $3, report = $4 WHERE id = $1;

-- name: gates
SELECT id, at, branch, code, expectation, state, report FROM gates ORDER BY id;

-- name: readDocuments
SELECT DISTINCT document FROM results WHERE stage = 'check' ORDER BY document;

-- name: familyOfFingerprint
SELECT COALESCE(MAX(family), '') FROM fingerprints WHERE fingerprint = $1;
