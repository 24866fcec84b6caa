-- name: dropRekeyed
-- A Gemeinde that joins another Verband keeps its AGS and gets a new Regionalschlüssel.
DELETE FROM register WHERE ags = $1 AND ags <> '' AND ars <> $2;

-- name: addRegistered
INSERT INTO register (level, ars, ags, name, type, land, postcode) VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (level, ars) DO UPDATE
SET ags = excluded.ags, name = excluded.name, land = excluded.land,
    type = COALESCE(NULLIF(excluded.type, ''), register.type),
    postcode = COALESCE(NULLIF(excluded.postcode, ''), register.postcode);

-- name: addPopulation
INSERT INTO populations (level, ars, as_of, population) VALUES ($1, $2, $3, $4)
ON CONFLICT (level, ars, as_of) DO UPDATE SET population = excluded.population;

-- name: register
SELECT r.level, r.ars, r.ags, r.name, r.type, r.land, r.postcode, COALESCE(p.population, 0), COALESCE(p.as_of, '')
FROM register r
LEFT JOIN populations p ON p.level = r.level AND p.ars = r.ars
    AND p.as_of = (SELECT MAX(as_of) FROM populations WHERE level = r.level AND ars = r.ars)
ORDER BY r.ars, r.level;

-- name: reviseRegister
UPDATE register_revision SET revision = revision + 1;

-- name: registerRevision
SELECT revision FROM register_revision;

-- name: registerApplied
SELECT applied FROM register_revision;

-- name: setRegisterApplied
UPDATE register_revision SET applied = $1;

-- name: allFiled
SELECT DISTINCT d.sha256, d.request, b.key, b.name, b.ags, b.ars
FROM documents d JOIN parts p ON p.run = d.current_run JOIN editions e ON e.id = p.edition JOIN bodies b ON b.id = e.body
ORDER BY d.sha256;

-- name: inheritDictionary
-- What was said of a body's units before it had its official key holds afterwards too.
INSERT INTO dictionary (body, entry, code, name, bereich, gruppe, method)
SELECT DISTINCT e.body, x.entry, x.code, x.name, x.bereich, x.gruppe, x.method
FROM parts p JOIN editions was ON was.id = p.edition JOIN bodies a ON a.id = was.body
JOIN parts q ON q.run = $2 AND q.part = p.part JOIN editions e ON e.id = q.edition JOIN bodies b ON b.id = e.body
JOIN dictionary x ON x.body = was.body
WHERE p.run = $1 AND a.id <> b.id AND b.ars <> '' AND (a.ars = '' OR a.ags = b.ags)
ON CONFLICT (body, entry) DO NOTHING;
