-- name: now
SELECT CAST(unixepoch('subsec') * 1000 AS BIGINT);

-- name: now.postgres
SELECT CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT);

-- name: addJob
INSERT INTO jobs (subject, key, ticket, stage, pool, priority, keeper, failures, error, due, feeds, queued_at, task)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13);

-- name: parkedJobs
SELECT subject, key, ticket, stage, pool, priority, keeper, failures, error, due, feeds, queued_at, task, ''
FROM jobs WHERE due = $1 ORDER BY subject, ticket;

-- name: makeAvailable
-- River fetches no available job before its time. A scheduled one would wait for an elected leader too.
UPDATE river_job SET state = 'available' WHERE id = $1;

-- name: dropJob
DELETE FROM jobs WHERE ticket = $1;

-- name: dropTicket
DELETE FROM river_job WHERE id = $1;

-- name: jobsOf
SELECT subject, key, ticket, stage, pool, priority, keeper, failures, error, due, feeds, queued_at, task, ''
FROM jobs WHERE subject = $1 ORDER BY ticket;

-- name: heldJobs
SELECT j.subject, j.key, j.ticket, j.stage, j.pool, j.priority, j.keeper, j.failures, j.error, j.due, j.feeds, j.queued_at, j.task,
       CASE WHEN r.state = 'running' THEN r.attempted_by ->> '$[#-1]' ELSE '' END
FROM jobs j JOIN river_job r ON r.id = j.ticket
WHERE r.state <> 'available' OR j.keeper <> '' ORDER BY j.ticket;

-- name: heldJobs.postgres
SELECT j.subject, j.key, j.ticket, j.stage, j.pool, j.priority, j.keeper, j.failures, j.error, j.due, j.feeds, j.queued_at, j.task,
       CASE WHEN r.state = 'running' THEN r.attempted_by[cardinality(r.attempted_by)] ELSE '' END
FROM jobs j JOIN river_job r ON r.id = j.ticket
WHERE r.state <> 'available' OR j.keeper <> '' ORDER BY j.ticket;

-- name: retryingJobs
SELECT subject, key, ticket, stage, pool, priority, keeper, failures, error, due, feeds, queued_at, task, ''
FROM jobs WHERE failures > 0 AND pool NOT LIKE 'inbox%' ORDER BY due;

-- name: anyJobDue
SELECT EXISTS (SELECT 1 FROM jobs WHERE due <= $1 AND pool <> $2 AND pool NOT LIKE 'inbox%');

-- name: poolLoads
SELECT j.pool,
       COUNT(*) FILTER (WHERE r.state = 'running'),
       COUNT(*) FILTER (WHERE r.state <> 'running' AND j.failures = 0),
       COUNT(*) FILTER (WHERE r.state <> 'running' AND j.failures > 0)
FROM jobs j JOIN river_job r ON r.id = j.ticket GROUP BY j.pool;

-- name: beat
INSERT INTO nodes (id, host, pid, version, slots, dead_after, beat_at) VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (id) DO UPDATE SET beat_at = excluded.beat_at;

-- name: nodes
SELECT id, host, pid, version, slots, dead_after, beat_at FROM nodes ORDER BY id;

-- name: dropNode
DELETE FROM nodes WHERE id = $1;

-- name: unfinished
SELECT subject FROM jobs WHERE due <= $1 AND pool NOT LIKE 'inbox%' AND subject NOT LIKE 'package:%'
UNION SELECT document FROM members WHERE package = 0 AND state = 'waiting'
UNION SELECT m.document FROM packages p JOIN members m ON m.package = p.id AND m.state = 'waiting' WHERE p.judged_at = 0;
