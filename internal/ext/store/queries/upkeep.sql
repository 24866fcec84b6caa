-- name: booleanColumns
SELECT name FROM pragma_table_info($1) WHERE type = 'BOOLEAN';

-- name: booleanColumns.postgres
SELECT attname::text FROM pg_attribute WHERE attrelid = $1::text::regclass AND atttypid = 'boolean'::regtype;

-- name: counters
SELECT name, 'rowid' FROM sqlite_schema WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%';

-- name: counters.postgres
SELECT table_name::text, column_name::text FROM information_schema.columns WHERE table_schema = current_schema() AND is_identity = 'YES';

-- name: counter
SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = $1;

-- name: counter.postgres
SELECT COALESCE(MAX(pg_sequence_last_value(pg_get_serial_sequence($1::text, attname))), 0)
FROM pg_attribute WHERE attrelid = $1::text::regclass AND attidentity <> '';

-- name: setCounter
INSERT OR REPLACE INTO sqlite_sequence (rowid, name, seq) VALUES ((SELECT rowid FROM sqlite_sequence WHERE name = $1), $1, $2);

-- name: setCounter.postgres
SELECT setval(pg_get_serial_sequence($1::text, attname), $2) FROM pg_attribute WHERE attrelid = $1::text::regclass AND attidentity <> '';

-- name: allJobs
SELECT subject, key, ticket, stage, pool, priority, keeper, failures, error, due, feeds, queued_at, task, '' FROM jobs ORDER BY ticket;

-- name: allSectionTexts
SELECT section, content FROM section_texts;

-- name: allDocuments
SELECT sha256 FROM documents ORDER BY id;

-- name: flaws
SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'
UNION ALL
SELECT DISTINCT 'a row of ' || "table" || ' refers to a missing one of ' || parent FROM pragma_foreign_key_check
UNION ALL
SELECT 'the current run of ' || d.name || ' is missing' FROM documents d
WHERE d.current_run IS NOT NULL AND d.current_run NOT IN (SELECT id FROM runs WHERE document = d.id);

-- name: flaws.postgres
SELECT 'the current run of ' || d.name || ' is missing' FROM documents d
WHERE d.current_run IS NOT NULL AND d.current_run NOT IN (SELECT id FROM runs WHERE document = d.id);

-- name: neededBlobs
WITH needed (shelf, digest, owner) AS (
    SELECT 'raw', sha256, sha256 FROM documents
    UNION SELECT 'artifacts', digest, document FROM results WHERE digest <> '' AND stale = ''
    UNION SELECT 'artifacts', r.reading, d.sha256 FROM documents d JOIN runs r ON r.id = d.current_run
    UNION SELECT 'artifacts', r.proof, d.sha256 FROM documents d JOIN runs r ON r.id = d.current_run
    UNION SELECT 'executables', digest, '' FROM executables
    UNION SELECT 'raw', source, '' FROM inbox_documents WHERE state <> 'purging'
    UNION SELECT shelf, digest, '' FROM inbox_results WHERE source NOT IN (SELECT source FROM inbox_documents WHERE state = 'purging')
)
SELECT n.shelf, n.digest, n.owner, COALESCE(d.name, '') FROM needed n LEFT JOIN documents d ON d.sha256 = n.owner ORDER BY n.shelf DESC, n.digest, n.owner;

-- name: identity
SELECT 'SQLite, set up at ' || MIN(tstamp) FROM goose_db_version;
-- name: identity.postgres
SELECT 'Postgres database ' || current_database() || ', table ' || 'documents'::regclass::oid || ', set up at ' || to_char(MIN(tstamp), 'YYYY-MM-DD HH24:MI:SS.US')
FROM goose_db_version;

-- name: forgetResults
DELETE FROM results WHERE digest = $1;

-- name: forgetInboxResults
DELETE FROM inbox_results WHERE digest = $1;

-- name: forgetExecutables
DELETE FROM executables WHERE digest = $1;

-- name: dropResult
DELETE FROM results WHERE document = $1 AND key = $2;

-- name: partsOfRun
SELECT p.part, p.scope, p.enterprise, p.first_page, p.last_page, e.first_year, e.last_year, e.kind, e.number, e.state
FROM parts p JOIN editions e ON e.id = p.edition JOIN bodies b ON b.id = e.body WHERE p.run = $1 ORDER BY p.part;
