-- name: putInboxDocument
INSERT INTO inbox_documents (id, area, source, classifier, kind, first_page, state, troubled, details, created_at, updated_at, bill)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)
ON CONFLICT (id) DO UPDATE SET kind = excluded.kind, state = excluded.state, troubled = excluded.troubled, details = excluded.details, updated_at = excluded.updated_at,
    bill = excluded.bill;

-- name: lockInboxDocument
SELECT id FROM inbox_documents WHERE id = $1;

-- name: lockInboxDocument.postgres
SELECT id FROM inbox_documents WHERE id = $1 FOR UPDATE;

-- name: inbox document
SELECT id, area, source, classifier, kind, first_page, state, troubled, details, created_at, updated_at
FROM inbox_documents WHERE id = $1;

-- name: inboxDocuments
SELECT id, area, source, classifier, kind, first_page, state, troubled, details, created_at, updated_at
FROM inbox_documents ORDER BY created_at DESC, source, first_page, id LIMIT $1 OFFSET $2;

-- name: inboxDocumentsIn
SELECT id, area, source, classifier, kind, first_page, state, troubled, details, created_at, updated_at
FROM inbox_documents WHERE state = $3 ORDER BY created_at DESC, source, first_page, id LIMIT $1 OFFSET $2;

-- name: inboxDocumentsAt
SELECT id, area, source, classifier, kind, first_page, state, troubled, details, created_at, updated_at
FROM inbox_documents WHERE area = $1 AND state = $2 AND updated_at BETWEEN $3 AND $4 ORDER BY created_at, source, first_page;

-- name: inboxDocumentsOf
SELECT id, area, source, classifier, kind, first_page, state, troubled, details, created_at, updated_at
FROM inbox_documents WHERE source = $1 ORDER BY first_page, id;

-- name: lockInboxBill
SELECT $1;

-- name: lockInboxBill.postgres
SELECT pg_advisory_xact_lock(hashtext('bill ' || $1));

-- name: billedInboxDocuments
SELECT id, area, source, classifier, kind, first_page, state, troubled, details, created_at, updated_at
FROM inbox_documents WHERE bill = $1 AND state <> 'purging' ORDER BY created_at, id;

-- name: unbilledInboxDocuments
SELECT id, area, source, classifier, kind, first_page, state, troubled, details, created_at, updated_at
FROM inbox_documents WHERE bill = '' AND kind IN ('invoice', 'credit_note') AND state IN ('delivering', 'undelivered', 'final');

-- name: inboxPairs
SELECT DISTINCT classifier, kind FROM inbox_documents WHERE area = $1 AND state = $2;

-- name: anyFromInbox
SELECT EXISTS (SELECT 1 FROM inbox_documents) OR EXISTS (SELECT 1 FROM documents WHERE name LIKE $1);

-- name: inboxCounts
SELECT state, COUNT(*) FROM inbox_documents GROUP BY state;

-- name: troubledInboxDocuments
SELECT id, area, source, classifier, kind, first_page, state, troubled, details, created_at, updated_at
FROM inbox_documents WHERE area = $1 AND troubled ORDER BY created_at, source, first_page;

-- name: inboxSourcesBefore
SELECT DISTINCT d.source FROM inbox_documents d WHERE $1 IN ('', d.area) AND REPLACE(d.state, 'dismissed', 'final') = $2 AND d.updated_at < $3
AND NOT EXISTS (SELECT 1 FROM inbox_documents o WHERE o.source = d.source AND (REPLACE(o.state, 'dismissed', 'final') <> $2 OR o.updated_at >= $3 OR $1 NOT IN ('', o.area)));

-- name: jobOf
SELECT subject, key, ticket, stage, pool, priority, keeper, failures, error, due, feeds, queued_at, task, ''
FROM jobs WHERE subject = $1 AND key = $2;

-- name: inboxDigest
SELECT digest FROM inbox_results WHERE source = $1 AND key = $2;

-- name: removeInboxDocument
DELETE FROM inbox_documents WHERE id = $1;

-- name: anyJobDueIn
SELECT EXISTS (SELECT 1 FROM jobs WHERE due <= $1 AND pool = $2);

-- name: lease
SELECT name, node, token, expires FROM inbox_leases WHERE name = $1;

-- name: takeLease
INSERT INTO inbox_leases (name, node, token, expires) VALUES ($1, $2, $3, $4)
ON CONFLICT (name) DO UPDATE SET node = excluded.node, token = excluded.token, expires = excluded.expires
WHERE inbox_leases.token = $5 AND inbox_leases.expires = $6;

-- name: renewLease
UPDATE inbox_leases SET expires = $3 WHERE name = $1 AND token = $2;

-- name: dropLease
DELETE FROM inbox_leases WHERE name = $1 AND token = $2;

-- name: dropLeasesBefore
DELETE FROM inbox_leases WHERE expires < $1;

-- name: inboxResults
SELECT key, shelf, digest FROM inbox_results WHERE source = $1 ORDER BY key;

-- name: setInboxResult
INSERT INTO inbox_results (source, key, shelf, digest) VALUES ($1, $2, $3, $4)
ON CONFLICT (source, key) DO UPDATE SET digest = excluded.digest;

-- name: removeInboxResults
DELETE FROM inbox_results WHERE source = $1;

-- name: removeInboxDocuments
DELETE FROM inbox_documents WHERE source = $1;

-- name: blobInUse
SELECT EXISTS (SELECT 1 FROM inbox_results WHERE shelf = $1 AND digest = $2 AND source <> $3)
    OR $1 = 'raw' AND EXISTS (SELECT 1 FROM inbox_documents WHERE source = $2 AND source <> $3)
    OR $1 = 'raw' AND EXISTS (SELECT 1 FROM documents WHERE sha256 = $2);

-- name: documentStays
SELECT EXISTS (SELECT 1 FROM documents WHERE sha256 = $1 AND (name NOT LIKE $2 OR current_run IS NOT NULL))
    OR EXISTS (SELECT 1 FROM members WHERE document = $1)
    OR EXISTS (SELECT 1 FROM jobs WHERE subject = $1);

-- name: ownArtifacts
SELECT DISTINCT digest FROM results r WHERE document = $1 AND digest <> ''
AND NOT EXISTS (SELECT 1 FROM results o WHERE o.digest = r.digest AND o.document <> $1);

-- name: removeResults
DELETE FROM results WHERE document = $1;

-- name: removeTriage
DELETE FROM triage WHERE document = $1;

-- name: removeDocument
DELETE FROM documents WHERE sha256 = $1;

-- name: setLesson
INSERT INTO inbox_lessons (classifier, kind, lesson) VALUES ($1, $2, $3)
ON CONFLICT (classifier, kind) DO UPDATE SET lesson = excluded.lesson;

-- name: lessons
SELECT classifier, kind, lesson FROM inbox_lessons ORDER BY classifier, kind;

-- name: entriesOf
SELECT at, node, subject, stage, key, outcome, millis, pages, message FROM journal WHERE subject = $1 ORDER BY id;

-- name: removeEntries
DELETE FROM journal WHERE subject = $1;
