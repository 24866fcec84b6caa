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
