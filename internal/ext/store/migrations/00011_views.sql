-- Views for people who query the database; docs/data.md describes them. beleg itself reads none.
-- They repeat edition.Prefer, the query replacedRuns and the forms of ids and editions. A test holds them equal to the export.

CREATE VIEW current_parts AS
SELECT b.key AS body_key, b.name AS body, b.ags, d.sha256 AS document, d.name AS file,
    CASE WHEN e.first_year = 0 THEN '' WHEN e.first_year = e.last_year THEN CAST(e.first_year AS TEXT)
        ELSE e.first_year || '/' || e.last_year END AS document_years,
    e.kind || CASE WHEN e.kind = 'nachtrag' THEN '-' || e.number ELSE '' END
        || CASE WHEN e.state IN ('unknown', '') THEN '' ELSE ':' || e.state END AS edition,
    e.first_year, e.last_year, e.kind, e.number, e.state, p.scope, p.enterprise, p.first_page, p.last_page, p.run, p.part, r.binding,
    EXISTS (
        SELECT 1
        FROM origins was
        JOIN origins latest ON latest.url = was.url AND latest.member = was.member AND latest.latest
        JOIN documents successor ON successor.sha256 = latest.document
        JOIN parts same ON same.run = successor.current_run AND same.edition = e.id
        WHERE was.document = d.sha256
    ) AND NOT EXISTS (SELECT 1 FROM origins o WHERE o.document = d.sha256 AND o.latest) AS replaced
FROM bodies b
JOIN editions e ON e.body = b.id
JOIN parts p ON p.edition = e.id
JOIN runs r ON r.id = p.run
JOIN documents d ON d.id = r.document AND d.current_run = r.id;

-- Every window is cut by body, name, AGS, scope, statement, year and phase, so that a filter on these is applied before it.
CREATE VIEW current_series AS
SELECT body_key, body, ags, document, file, document_years, edition, scope, enterprise, statement, unit, unit_name, parent, year, phase, run, series,
    NOT replaced
        -- Editions count down to the first that is no Nachtrag.
        AND place <= COALESCE(MIN(CASE WHEN kind <> 'nachtrag' THEN place END)
            OVER (PARTITION BY body_key, body, ags, scope, enterprise, statement, year, phase, replaced), place)
        -- A unit goes to the best of them, and there to one file. Two volumes' other tables are different tables.
        AND 1 = RANK() OVER (PARTITION BY body_key, body, ags, scope, enterprise, statement, year, phase, replaced, unit
            ORDER BY place, statement <> 'other' AND binding = '',
                CASE WHEN statement = 'other' THEN '' WHEN binding = '' THEN document ELSE binding END) AS preferred
FROM (
    SELECT p.*, s.series, s.statement, NULLIF(s.year, 0) AS year, s.phase,
        COALESCE(u.code, '') AS unit, COALESCE(u.name, '') AS unit_name, COALESCE(above.code, '') AS parent,
        DENSE_RANK() OVER (PARTITION BY p.body_key, p.body, p.ags, p.scope, p.enterprise, s.statement, NULLIF(s.year, 0), s.phase, p.replaced ORDER BY
            CASE WHEN s.year = 0 THEN -p.last_year WHEN s.year < p.first_year THEN p.first_year - s.year
                WHEN s.year > p.last_year THEN s.year - p.last_year ELSE 0 END,
            p.state = 'draft', p.first_year DESC, p.kind <> 'jahresabschluss', p.kind <> 'nachtrag', p.number DESC,
            p.state <> 'adopted', p.last_year DESC) AS place
    FROM current_parts p
    JOIN series s ON s.run = p.run AND s.part = p.part
    LEFT JOIN units u ON u.run = s.run AND u.unit = s.unit
    LEFT JOIN units above ON above.run = u.run AND above.unit = u.above
) ranked;

CREATE VIEW current_values AS
SELECT c.page, s.statement, s.unit, s.unit_name, l.measure, l.number AS line, l.account, l.label, l.concept, l.direction, c.leaf,
    s.scope, s.year, s.phase, c.printed, c.cents,
    CASE c.status WHEN 0 THEN 'unchecked' WHEN 1 THEN 'verified' WHEN 2 THEN 'mismatch' END AS status,
    c.x0 / 100.0 AS x0, c.y0 / 100.0 AS y0, c.x1 / 100.0 AS x1, c.y1 / 100.0 AS y1,
    CASE c.read_by WHEN 0 THEN 'text' WHEN 1 THEN 'text_layer' WHEN 2 THEN 'ocr' WHEN 3 THEN 'second_look'
        WHEN 4 THEN 'sonnet' ELSE 'opus' END AS read_by,
    SUBSTR(s.document, 1, 16) || '-' || c.page || '-' || (CASE WHEN c.x1 > 0 THEN c.x1 / 100 ELSE 0 END)
        || '-' || (CASE WHEN c.y1 > 0 THEN c.y1 / 100 ELSE 0 END) || CASE WHEN c.twin > 0 THEN '-' || c.twin ELSE '' END AS id,
    s.body, s.ags, s.document, s.document_years, s.edition, s.preferred, s.parent, l.row_key, s.body_key, s.enterprise, s.file
FROM current_series s
JOIN cells c ON c.run = s.run AND c.series = s.series
JOIN lines l ON l.run = c.run AND l.line = c.line;

CREATE VIEW verified_values AS
SELECT * FROM current_values WHERE preferred AND status = 'verified' AND scope = 'core';
