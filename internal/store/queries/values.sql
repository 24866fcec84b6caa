-- name: bodies
SELECT b.key, b.name, b.ags, b.ars
FROM bodies b
WHERE EXISTS (
    SELECT 1
    FROM editions e
    JOIN parts p ON p.edition = e.id
    JOIN runs r ON r.id = p.run
    JOIN documents d ON d.id = r.document AND d.current_run = r.id
    WHERE e.body = b.id
);

-- name: seriesOfBody
SELECT s.run, s.series, s.part, s.unit, d.sha256, r.binding, e.first_year, e.last_year, e.kind, e.number, e.state,
       p.scope, p.enterprise, s.statement, s.year, s.phase,
       COALESCE(u.code, ''), COALESCE(u.name, ''), COALESCE(u.parent, '')
FROM bodies b
JOIN editions e ON e.body = b.id
JOIN parts p ON p.edition = e.id
JOIN runs r ON r.id = p.run
JOIN documents d ON d.id = r.document AND d.current_run = r.id
JOIN series s ON s.run = p.run AND s.part = p.part
LEFT JOIN units u ON u.run = s.run AND u.unit = s.unit
WHERE b.key = $1 AND s.year BETWEEN $2 AND $3 AND ($4 = '' OR s.statement IN ($4, $5))
ORDER BY e.first_year, d.sha256, s.series;

-- name: lines
SELECT measure, number, account, label, concept, direction, row_key FROM lines WHERE run = $1 ORDER BY line;

-- name: cells
SELECT cell, series, line, page, x0, y0, x1, y1, twin, printed, cents, status, leaf, read_by
FROM cells
WHERE run = $1 AND page BETWEEN $2 AND $3
ORDER BY cell;

-- name: bodiesOfDocument
SELECT DISTINCT d.sha256, b.key, b.name, b.ags, b.ars
FROM documents d
JOIN parts p ON p.run = d.current_run
JOIN editions e ON e.id = p.edition
JOIN bodies b ON b.id = e.body
WHERE d.sha256 BETWEEN $1 AND $2;

-- name: replacedRuns
SELECT DISTINCT p.run
FROM bodies b
JOIN editions e ON e.body = b.id
JOIN parts p ON p.edition = e.id
JOIN runs r ON r.id = p.run
JOIN documents d ON d.id = r.document AND d.current_run = r.id
JOIN origins was ON was.document = d.sha256
JOIN origins latest ON latest.url = was.url AND latest.member = was.member AND latest.latest
JOIN documents successor ON successor.sha256 = latest.document
JOIN parts same ON same.run = successor.current_run AND same.edition = e.id
WHERE b.key = $1 AND NOT EXISTS (SELECT 1 FROM origins o WHERE o.document = d.sha256 AND o.latest);
