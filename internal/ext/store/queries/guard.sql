-- name: lockGuard.postgres
SELECT pg_advisory_xact_lock(hashtext('beleg guard'), hashtext(current_schema()));

-- name: addBuild
INSERT INTO builds (id, versions, program) VALUES ($1, $2, $3) ON CONFLICT (id) DO NOTHING;

-- name: builds
SELECT number, id, versions, program FROM builds ORDER BY number;

-- name: addExecutable
INSERT INTO executables (build, platform, digest) VALUES ($1, $2, $3)
ON CONFLICT (build, platform) DO UPDATE SET digest = excluded.digest;

-- name: executable
SELECT COALESCE(MAX(digest), '') FROM executables WHERE build = $1 AND platform = $2;

-- name: addCore
INSERT INTO cores (id, build, profile) VALUES ($1, $2, $3) ON CONFLICT (id) DO NOTHING;

-- name: core
SELECT c.id, c.profile, b.number, b.id, b.versions, b.program FROM cores c JOIN builds b ON b.id = c.build WHERE c.id = $1;

-- name: coresBefore
SELECT c.id FROM cores c JOIN builds b ON b.id = c.build
WHERE NOT EXISTS (SELECT 1 FROM builds own WHERE own.id = $1 AND own.number <= b.number) ORDER BY c.id;

-- name: addFamily
INSERT INTO families (id, core) VALUES ($1, $2) ON CONFLICT (id) DO NOTHING;

-- name: families
SELECT id, core, candidate, locked, by_person FROM families ORDER BY id;

-- name: family
SELECT id, core, candidate, locked, by_person FROM families WHERE id = $1;

-- name: setFamily
UPDATE families SET core = $2, candidate = $3, locked = $4, by_person = $5 WHERE id = $1;

-- name: joinFamily
UPDATE documents SET family = $2 WHERE sha256 = $1 AND family <> $2;

-- name: familyDocuments
SELECT d.sha256, d.name, COALESCE(d.current_run, 0), COALESCE(m.state, ''),
       EXISTS (SELECT 1 FROM members c WHERE c.document = d.sha256 AND c.run = d.current_run AND c.summary LIKE '%"partly_read":true%')
FROM documents d LEFT JOIN members m ON m.document = d.sha256 AND m.live
WHERE d.family = $1 AND d.withdrawn = '' ORDER BY d.sha256;

-- name: setTerm
INSERT INTO terms (family, core, previous, state, accepted, at) VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (family, core) DO UPDATE
SET previous = excluded.previous, state = excluded.state, accepted = excluded.accepted, at = excluded.at;

-- name: terms
SELECT family, core, previous, state, accepted, at FROM terms WHERE family = $1 ORDER BY at, core;

-- name: addPackage
INSERT INTO packages (family, core, kind, closed_at) VALUES ($1, $2, $3, $4) RETURNING id;

-- name: setPackage
UPDATE packages SET judged_at = $2, verdict = $3, rules = $4, second = $5, released = $6 WHERE id = $1;

-- name: package
SELECT id, family, core, kind, closed_at, judged_at, verdict, rules, second, released FROM packages WHERE id = $1;

-- name: lockPackage
UPDATE packages SET released = released WHERE id = $1;

-- name: packages
SELECT id, family, core, kind, closed_at, judged_at, verdict, rules, second, released
FROM packages WHERE family = $1 OR $1 = '' ORDER BY id;

-- name: ripePackages
SELECT id FROM packages p
WHERE judged_at = 0
  AND NOT EXISTS (SELECT 1 FROM members m WHERE m.package = p.id AND m.state = 'pending')
  AND NOT EXISTS (SELECT 1 FROM jobs j WHERE j.subject = 'package:' || CAST(p.id AS TEXT))
ORDER BY id;

-- name: lastVerdict
SELECT COALESCE(MAX(judged_at), 0) FROM packages;

-- name: packageSizes
SELECT package, COUNT(*), COUNT(*) FILTER (WHERE state = 'held') FROM members WHERE role <> 'comparison' GROUP BY package;

-- name: addMember
INSERT INTO members (document, family, core, package, role, state, why, live, key, reading, proof, facts, summary, run, at)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15) RETURNING id;

-- name: setMember
UPDATE members SET role = $2, state = $3, why = $4, live = $5, key = $6, reading = $7, proof = $8, facts = $9, summary = $10, run = $11
WHERE id = $1;

-- name: membersOf
SELECT id, document, family, core, package, role, state, why, live, key, reading, proof, facts, summary, run, at
FROM members WHERE document = $1 ORDER BY id;

-- name: membersIn
SELECT id, document, family, core, package, role, state, why, live, key, reading, proof, facts, summary, run, at
FROM members WHERE package = $1 ORDER BY document, id;

-- name: heldMembers
SELECT id, document, family, core, package, role, state, why, live, key, reading, proof, facts, summary, run, at
FROM members WHERE package > 0 AND state = 'held' ORDER BY package, document;

-- name: baseline
SELECT m.facts FROM members m JOIN packages p ON p.id = m.package
WHERE m.family = $1 AND m.package < $2 AND m.role = 'import' AND m.state <> 'superseded'
  AND (p.verdict IN ('green', 'yellow') OR p.released)
ORDER BY m.id DESC LIMIT $3;

-- name: gatherings
SELECT family, core, COUNT(*), MIN(at) FROM members
WHERE package = 0 AND state IN ('waiting', 'stopped') GROUP BY family, core ORDER BY family, core;

-- name: gather
UPDATE members SET package = $1 WHERE id IN (
    SELECT id FROM members WHERE package = 0 AND state IN ('waiting', 'stopped') AND family = $2 AND core = $3 ORDER BY id LIMIT $4
);

-- name: underWay
-- What has not been read yet may turn out to be of any family.
SELECT EXISTS (
    SELECT 1 FROM jobs j LEFT JOIN documents d ON d.sha256 = j.subject
    WHERE j.feeds AND j.due <= $2 AND COALESCE(d.family, '') IN ($1, '')
);

-- name: openJobs
SELECT COUNT(*), COALESCE(MIN(queued_at), 0) FROM jobs WHERE pool NOT LIKE 'inbox%';

-- name: uncounted
SELECT j.node, j.stage, j.outcome FROM journal j JOIN documents d ON d.sha256 = j.subject
WHERE j.subject = $1 AND j.id > d.counted ORDER BY j.id;

-- name: spent
SELECT spent FROM documents WHERE sha256 = $1;

-- name: setCounted
UPDATE documents SET spent = $2, counted = (SELECT COALESCE(MAX(id), 0) FROM journal WHERE subject = $1) WHERE sha256 = $1;

-- name: pointAtRun
UPDATE documents SET current_run = NULLIF(CAST($2 AS BIGINT), 0) WHERE sha256 = $1;

-- name: setGold
INSERT INTO gold (document, run, added_at, confirmed_by, confirmed_at) VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (document) DO UPDATE
SET run = excluded.run, added_at = excluded.added_at, confirmed_by = excluded.confirmed_by, confirmed_at = excluded.confirmed_at;

-- name: dropGold
DELETE FROM gold WHERE document = $1;

-- name: gold
SELECT g.document, d.name, d.family, g.run, g.added_at, g.confirmed_by, g.confirmed_at
FROM gold g CROSS JOIN documents d WHERE d.sha256 = g.document ORDER BY d.family, d.name, g.document;

-- name: addHalt
INSERT INTO halts (kind, name, reason, at) VALUES ($1, $2, $3, $4) ON CONFLICT (kind, name) DO NOTHING;

-- name: dropHalt
DELETE FROM halts WHERE kind = $1 AND name = $2;

-- name: halts
SELECT kind, name, reason, at FROM halts ORDER BY kind, name;

-- name: addLog
INSERT INTO logbook (at, actor, action, family, package, message) VALUES ($1, $2, $3, $4, $5, $6);

-- name: logbook
SELECT id, at, actor, action, family, package, message FROM logbook WHERE family = $1 OR $1 = '' ORDER BY id;

-- name: lastLogged
SELECT COALESCE(MAX(at), 0) FROM logbook WHERE action = $1;

-- name: yearLinks
SELECT DISTINCT b.key, b.name, b.ags, b.ars, CASE WHEN o.last_year = e.first_year - 1 THEN o.last_year ELSE e.last_year END AS year
FROM documents d
JOIN parts p ON p.run = d.current_run
JOIN editions e ON e.id = p.edition
JOIN bodies b ON b.id = e.body
JOIN editions o ON o.body = e.body AND (o.last_year = e.first_year - 1 OR o.first_year = e.last_year + 1)
WHERE d.sha256 = $1 ORDER BY b.key, year;
