-- name: lockBody.postgres
SELECT id FROM bodies WHERE key = $1 FOR NO KEY UPDATE;

-- name: dropStandings
DELETE FROM standings WHERE run = $1 AND series IN (
    SELECT s.series FROM series s JOIN parts p ON p.run = s.run AND p.part = s.part JOIN editions e ON e.id = p.edition JOIN bodies b ON b.id = e.body
    WHERE s.run = $1 AND b.key = $2
);

-- name: bodiesOfAnyRun
-- Also those of the volumes that it has been read with.
WITH own AS (SELECT r.id, r.binding FROM documents d JOIN runs r ON r.document = d.id WHERE d.sha256 = $1)
SELECT DISTINCT b.key, b.name, b.ags, b.ars
FROM parts p JOIN editions e ON e.id = p.edition JOIN bodies b ON b.id = e.body
WHERE p.run IN (SELECT id FROM own UNION SELECT r.id FROM own JOIN runs r ON r.binding = own.binding AND r.binding <> '')
ORDER BY b.key;

-- name: lacksVolume
SELECT SUM(r.leaves) < MAX(r.binding_leaves) FROM runs r JOIN documents d ON d.id = r.document AND d.current_run = r.id
WHERE r.binding = $1 AND r.binding <> '';

-- name: bodiesOfRun
SELECT DISTINCT b.key, b.name, b.ags, b.ars FROM parts p JOIN editions e ON e.id = p.edition JOIN bodies b ON b.id = e.body WHERE p.run = $1 ORDER BY b.key;

-- name: bodiesAtOrigin
SELECT DISTINCT b.key, b.name, b.ags, b.ars
FROM origins o JOIN documents d ON d.sha256 = o.document JOIN parts p ON p.run = d.current_run JOIN editions e ON e.id = p.edition JOIN bodies b ON b.id = e.body
WHERE o.url = $1 AND o.member = $2 ORDER BY b.key;

-- name: bodiesWithRivals
SELECT DISTINCT b.key, b.name, b.ags, b.ars
FROM documents d JOIN parts p ON p.run = d.current_run JOIN editions e ON e.id = p.edition JOIN bodies b ON b.id = e.body
JOIN editions same ON same.body = e.body AND same.first_year = e.first_year AND same.kind = e.kind
JOIN parts other ON other.edition = same.id AND other.run <> p.run
WHERE d.sha256 = $1 ORDER BY b.key;

-- name: unranked
SELECT b.key, b.name, b.ags, b.ars FROM bodies b WHERE b.id IN (SELECT body FROM unranked) ORDER BY b.id;

-- name: dropUnranked
DELETE FROM unranked WHERE body = (SELECT id FROM bodies WHERE key = $1);
