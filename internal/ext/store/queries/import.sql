-- name: document
SELECT d.name, d.municipality, d.edition, d.profile, d.request, d.family, d.withdrawn,
       COALESCE(r.id, 0), COALESCE(r.reading, ''), COALESCE(r.proof, ''), COALESCE(r.core, ''),
       COALESCE(r.family, ''), COALESCE(r.digest, ''), COALESCE(r.imported_at, '')
FROM documents d LEFT JOIN runs r ON r.id = d.current_run
WHERE d.sha256 = $1;

-- name: addDocument
-- The update changes nothing. It locks the row, so that two imports of one file take turns.
INSERT INTO documents (sha256, name) VALUES ($1, $2)
ON CONFLICT (sha256) DO UPDATE SET name = documents.name
RETURNING id;

-- name: setOverrides
UPDATE documents SET municipality = $2, edition = $3, profile = $4 WHERE id = $1;

-- name: addFingerprint
INSERT INTO fingerprints (fingerprint, family) VALUES ($1, $2)
ON CONFLICT (fingerprint) DO UPDATE SET family = fingerprints.family
RETURNING family;

-- name: addRun
INSERT INTO runs (document, reading, proof, core, family, digest, imported_at, binding, missing, leaves, binding_leaves)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
RETURNING id;

-- name: addBody
-- Of several spellings the same one wins whichever came first. Only the register renames a body.
INSERT INTO bodies (key, name, ags, ars) VALUES ($1, $2, $3, $4)
ON CONFLICT (key) DO UPDATE
SET name = CASE WHEN excluded.ars <> '' OR excluded.name > bodies.name THEN excluded.name ELSE bodies.name END
RETURNING id;

-- name: addEdition
INSERT INTO editions (body, first_year, last_year, kind, number, state) VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (body, first_year, last_year, kind, number, state) DO UPDATE SET state = excluded.state
RETURNING id;

-- name: addPart
INSERT INTO parts (run, part, edition, scope, enterprise, first_page, last_page)
VALUES ($1, $2, $3, $4, $5, $6, $7);

-- name: setWithdrawn
UPDATE documents SET withdrawn = $2 WHERE sha256 = $1;

-- name: lockDocument.postgres
SELECT id FROM documents WHERE sha256 = $1 FOR UPDATE;

-- name: setRequest
UPDATE documents SET request = $2 WHERE sha256 = $1 AND request <> $2;

-- name: documentsByPrefix
SELECT sha256 FROM documents WHERE sha256 BETWEEN $1 AND $2 ORDER BY sha256 LIMIT 2;

-- name: lastRun
SELECT COALESCE(MAX(id), 0) FROM runs;
