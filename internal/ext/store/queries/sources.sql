-- name: addSource
INSERT INTO sources (url, municipality, year, depth, other_sites, found_for) VALUES ($1, $2, $3, $4, $5, $6)
ON CONFLICT (url) DO UPDATE
SET municipality = COALESCE(NULLIF(excluded.municipality, ''), sources.municipality),
    found_for = COALESCE(NULLIF(excluded.found_for, ''), sources.found_for),
    year = COALESCE(NULLIF(excluded.year, 0), sources.year),
    depth = COALESCE(NULLIF(excluded.depth, 0), sources.depth),
    other_sites = excluded.other_sites OR sources.other_sites
RETURNING id, url, municipality, found_for, year, depth, other_sites, synced_at, 0;

-- name: sources
SELECT s.id, s.url, s.municipality, s.found_for, s.year, s.depth, s.other_sites, s.synced_at,
       (SELECT COUNT(*) FROM offers WHERE source = s.id)
FROM sources s WHERE s.id BETWEEN $1 AND $2 ORDER BY s.id;

-- name: queuedSources
SELECT subject FROM jobs WHERE stage = 'fetch';

-- name: setSkipped
INSERT INTO skipped_links (source, links) SELECT id, $2 FROM sources WHERE id = $1
ON CONFLICT (source) DO UPDATE SET links = excluded.links;

-- name: skipped
SELECT links FROM skipped_links WHERE source = $1;

-- name: lockSource.postgres
SELECT id FROM sources WHERE id = $1 FOR NO KEY UPDATE;

-- name: dropSource
DELETE FROM sources WHERE id = $1;

-- name: markSynced
UPDATE sources SET synced_at = $2 WHERE id = $1;

-- name: addOffer
INSERT INTO offers (source, url, member) VALUES ($1, $2, $3) ON CONFLICT (source, url, member) DO NOTHING;

-- name: seeOriginAgain
UPDATE origins SET last_seen = $4, withdrawn = FALSE WHERE url = $1 AND member = $2 AND latest AND document = $3;

-- name: outdateOrigins
UPDATE origins SET latest = FALSE WHERE url = $1 AND member = $2;

-- name: addOrigin
INSERT INTO origins (url, member, version, latest, document, final_url, page, title, way, first_seen, last_seen, withdrawn)
VALUES ($1, $2, $3, TRUE, $4, $5, $6, $7, $8, $9, $9, FALSE);

-- name: withdraw
UPDATE origins SET withdrawn = TRUE WHERE url = $1 AND latest;

-- name: originsOfDocument
SELECT url, member, version, latest, document, final_url, page, title, way, first_seen, last_seen, withdrawn
FROM origins WHERE document = $1 ORDER BY url, member, version;

-- name: originsOfSource
SELECT o.url, o.member, o.version, o.latest, o.document, o.final_url, o.page, o.title, o.way, o.first_seen, o.last_seen, o.withdrawn
FROM offers f JOIN origins o ON o.url = f.url AND o.member = f.member AND o.latest
WHERE f.source = $1 ORDER BY o.url, o.member;

-- name: reserveHost
INSERT INTO hosts (host, free_at) VALUES ($1, $2)
ON CONFLICT (host) DO UPDATE SET free_at = excluded.free_at WHERE hosts.free_at <= $3;

-- name: hostFreeAt
SELECT free_at FROM hosts WHERE host = $1;

-- name: validators
SELECT value FROM validators WHERE key = $1;

-- name: saveValidators
INSERT INTO validators (key, value) VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET value = excluded.value;
