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

-- name: seriesOfRun
SELECT s.series, s.part, s.unit, s.year, s.phase, s.statement, COALESCE(t.standing, 0)
FROM series s LEFT JOIN standings t ON t.run = s.run AND t.series = s.series
WHERE s.run = $1;

-- name: seriesOfYears
SELECT s.series, s.part, s.unit, s.year, s.phase, s.statement, COALESCE(t.standing, 0)
FROM series s LEFT JOIN standings t ON t.run = s.run AND t.series = s.series
WHERE s.run = $1 AND s.statement = $2 AND s.year BETWEEN $3 AND $4;

-- name: lines
SELECT measure, number, account, label, concept, direction, row_key FROM lines WHERE run = $1 ORDER BY line;

-- name: cells
SELECT cell, series, line, page, x0, y0, x1, y1, twin, printed, cents, status, leaf, read_by, closure
FROM cells
WHERE run = $1 AND page BETWEEN $2 AND $3
ORDER BY cell;

-- name: chartedCells
SELECT cell, series, line, page, x0, y0, x1, y1, twin, printed, cents, status, leaf, read_by, closure
FROM cells
WHERE run = $1 AND page BETWEEN $2 AND $3 AND ((leaf OR closure <> 0) AND cents <> 0 OR series IN (SELECT s.series FROM series s WHERE s.run = $1 AND s.unit = -1))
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
