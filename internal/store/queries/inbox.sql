-- name: addDrop
INSERT INTO inbox_drops (id) VALUES ($1) ON CONFLICT DO NOTHING;

-- name: hasDrop
SELECT EXISTS (SELECT 1 FROM inbox_drops WHERE id = $1);

-- name: removeDrop
DELETE FROM inbox_drops WHERE id = $1;

-- name: addInboxDocument
INSERT INTO inbox_documents (id, area, drop_id, source, state, due, holder, held_until, details, created_at, updated_at)
VALUES ($1, $2, $3, $4, $5, $6, '', 0, $7, $8, $8)
ON CONFLICT (id) DO UPDATE SET details = excluded.details, updated_at = excluded.updated_at;

-- name: inbox document
SELECT id, area, drop_id, source, state, due, holder, held_until, details, created_at, updated_at
FROM inbox_documents WHERE id = $1;

-- name: inboxDocuments
SELECT id, area, drop_id, source, state, due, holder, held_until, details, created_at, updated_at
FROM inbox_documents ORDER BY created_at, id;

-- name: inboxDocumentsIn
SELECT id, area, drop_id, source, state, due, holder, held_until, details, created_at, updated_at
FROM inbox_documents WHERE state = $1 ORDER BY created_at, id;

-- name: inboxDocumentsOf
SELECT id, area, drop_id, source, state, due, holder, held_until, details, created_at, updated_at
FROM inbox_documents WHERE source = $1 ORDER BY created_at, id;

-- name: inboxDocumentsDue
SELECT id, area, drop_id, source, state, due, holder, held_until, details, created_at, updated_at
FROM inbox_documents WHERE area = $1 AND due BETWEEN 1 AND $2 ORDER BY due, id LIMIT $3;

-- name: holdInboxDocument
UPDATE inbox_documents SET holder = $3, held_until = $4 WHERE id = $1 AND holder = $2;

-- name: saveInboxDocument
UPDATE inbox_documents SET state = $3, due = $4, details = $5, updated_at = $6 WHERE id = $1 AND holder = $2;

-- name: removeInboxDocument
DELETE FROM inbox_documents WHERE id = $1 AND holder = $2;

-- name: inboxResults
SELECT key, shelf, digest FROM inbox_results WHERE source = $1 ORDER BY key;

-- name: setInboxResult
INSERT INTO inbox_results (source, key, shelf, digest) VALUES ($1, $2, $3, $4)
ON CONFLICT (source, key) DO UPDATE SET digest = excluded.digest;

-- name: removeInboxResult
DELETE FROM inbox_results WHERE source = $1 AND key = $2;

-- name: blobInUse
SELECT EXISTS (SELECT 1 FROM inbox_results WHERE digest = $1)
    OR EXISTS (SELECT 1 FROM inbox_documents WHERE source = $1)
    OR EXISTS (SELECT 1 FROM documents WHERE sha256 = $1);

-- name: setLesson
INSERT INTO inbox_lessons (classifier, kind, lesson) VALUES ($1, $2, $3)
ON CONFLICT (classifier, kind) DO UPDATE SET lesson = excluded.lesson;

-- name: lessons
SELECT classifier, kind, lesson FROM inbox_lessons ORDER BY classifier, kind;

-- name: entriesOf
SELECT at, node, subject, stage, key, outcome, millis, pages, message FROM journal WHERE subject IN ($1, $2) ORDER BY id;

-- name: removeEntries
DELETE FROM journal WHERE subject = $1;
