-- name: currentParts
SELECT p.run, p.part, d.sha256, e.first_year, e.last_year, e.kind, e.number, e.state, p.scope, p.enterprise, r.binding, d.id
FROM bodies b
JOIN editions e ON e.body = b.id
JOIN parts p ON p.edition = e.id
JOIN runs r ON r.id = p.run
JOIN documents d ON d.id = r.document AND d.current_run = r.id
WHERE b.key = $1
ORDER BY e.first_year, d.sha256, p.part;

-- name: dictionary
SELECT x.code, x.name, x.bereich, x.gruppe, x.method
FROM bodies b JOIN dictionary x ON x.body = b.id
WHERE b.key = $1
ORDER BY x.entry;

-- name: dictionaryOwners
SELECT key, name, ags, ars FROM bodies b WHERE EXISTS (SELECT 1 FROM dictionary x WHERE x.body = b.id) ORDER BY name, key;

-- name: putEntry
-- A model never replaces what a person has said.
INSERT INTO dictionary (body, entry, code, name, bereich, gruppe, method) VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (body, entry) DO UPDATE
SET code = excluded.code, name = excluded.name, bereich = excluded.bereich, gruppe = excluded.gruppe, method = excluded.method
WHERE excluded.method = 'person' OR dictionary.method <> 'person';

-- name: dropEntry
DELETE FROM dictionary WHERE body = (SELECT id FROM bodies WHERE key = $1) AND entry = $2;

-- name: populations
SELECT as_of, population FROM populations WHERE level = $1 AND ars = $2 ORDER BY as_of;
