-- name: pruneJournal
-- The last entry stays, since SQLite would give its id again, and documents remember how far they are counted.
DELETE FROM journal
WHERE at < $1 AND subject NOT LIKE 'inbox:%' AND id < (SELECT MAX(id) FROM journal) AND NOT EXISTS (SELECT 1 FROM jobs j WHERE j.subject = journal.subject);

-- name: unreachableRuns
-- A rollback returns to a document's last import under the cores that are left. The last run of all stays, so that no id is given twice.
SELECT r.id FROM documents d JOIN runs r ON r.document = d.id
WHERE d.sha256 = $1 AND r.imported_at < $2 AND r.id <> COALESCE(d.current_run, 0) AND r.id < (SELECT MAX(id) FROM runs)
  AND NOT EXISTS (SELECT 1 FROM gold g WHERE g.document = d.sha256 AND g.run = r.id)
  AND r.id NOT IN (
    SELECT MAX(m.run) FROM members m LEFT JOIN terms t ON t.family = m.family AND t.core = m.core
    WHERE m.document = $1 AND m.state = 'imported' AND (m.family <> d.family OR COALESCE(t.state, '') <> 'rolled_back')
    GROUP BY m.family, m.core
  )
ORDER BY r.id;

-- name: baseOfRun
SELECT base FROM run_patches WHERE run = $1;

-- name: forgetRun
-- Without the digests, the artifacts can be collected.
UPDATE members SET run = 0, reading = '', proof = ''
WHERE run = $1 AND document = (SELECT d.sha256 FROM runs r JOIN documents d ON d.id = r.document WHERE r.id = $1);

-- name: dropParts
DELETE FROM parts WHERE run = $1;

-- name: dropRun
DELETE FROM runs WHERE id = $1;

-- name: textsWithoutRun
-- One that others are patches against stays.
SELECT t.id FROM texts t JOIN documents d ON d.sha256 = t.document
WHERE t.document = $1 AND NOT EXISTS (SELECT 1 FROM runs r WHERE r.document = d.id AND r.reading = t.reading)
  AND (t.patch IS NOT NULL OR NOT EXISTS (SELECT 1 FROM texts o WHERE o.document = t.document AND o.patch IS NOT NULL));

-- name: dropText
DELETE FROM texts WHERE id = $1;
