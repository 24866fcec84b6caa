-- name: lockVolumes.postgres
SELECT pg_advisory_xact_lock(hashtext('beleg volumes ' || $1), hashtext(current_schema()));

-- name: setVolume
INSERT INTO volumes (document, edition, given, body, open, outline, inputs) VALUES ($1, $2, $3, $4, $5, $6, $7)
ON CONFLICT (document) DO UPDATE
SET edition = excluded.edition, given = excluded.given, body = excluded.body, open = excluded.open,
    outline = excluded.outline, inputs = excluded.inputs;

-- name: volume
SELECT number, document, edition, given, outline, inputs FROM volumes WHERE document = $1;

-- name: volumesNear
SELECT number, document, edition, given, outline, inputs FROM volumes WHERE number <> $1 AND number IN (
    SELECT number FROM volumes WHERE edition = $2 AND given = $3 AND $3 <> ''
    UNION SELECT number FROM volumes WHERE edition = $2 AND body = $4 AND $4 <> ''
    UNION SELECT number FROM volumes WHERE edition = $2 AND body = '' AND given = '' AND $5
    UNION SELECT number FROM volumes WHERE $6 AND edition = $2 AND open
) ORDER BY ABS(number - $1), number LIMIT 50;

-- name: incompletes
SELECT d.sha256, d.name, r.missing FROM runs r CROSS JOIN documents d
WHERE r.missing <> '' AND d.id = r.document AND d.current_run = r.id ORDER BY d.name, d.sha256;
