ALTER TABLE cells ADD COLUMN closure SMALLINT NOT NULL DEFAULT 0; -- a budget.Closure
ALTER TABLE documents ADD COLUMN withdrawn TEXT NOT NULL DEFAULT ''; -- the reason that a person gave

ALTER TABLE register_revision ADD COLUMN applied TEXT NOT NULL DEFAULT ''; -- the state that stored documents were last filed by

ALTER TABLE runs ADD COLUMN leaves INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN binding_leaves INTEGER NOT NULL DEFAULT 0; -- those of all volumes that were read as one
CREATE INDEX runs_by_binding ON runs (binding) WHERE binding <> '';

-- The edition.Standing of a current run's series. One that counts in full has no row.
CREATE TABLE standings (
    run      BIGINT NOT NULL,
    series   INTEGER NOT NULL,
    standing SMALLINT NOT NULL,
    PRIMARY KEY (run, series)
) WITHOUT ROWID;

-- Bodies whose standings have yet to be worked out. Opening the database does that.
CREATE TABLE unranked (
    body BIGINT NOT NULL,
    PRIMARY KEY (body)
) WITHOUT ROWID;
INSERT INTO unranked (body) SELECT id FROM bodies;

-- Views for people who query the database; docs/data.md describes them. beleg itself reads none.
-- They repeat Standing.IsLeaf and the form of ids. A test holds them equal to the export.
-- only: sqlite
DROP VIEW verified_values;
DROP VIEW current_values;
DROP VIEW current_series;
-- only: both

CREATE VIEW current_series AS
SELECT p.body_key, p.body, p.ags, p.document, p.file, p.document_years, p.edition, p.scope, p.enterprise, s.statement,
    COALESCE(u.code, '') AS unit, COALESCE(u.name, '') AS unit_name, COALESCE(above.code, '') AS parent, NULLIF(s.year, 0) AS year, s.phase, s.run, s.series,
    COALESCE(t.standing, 0) < 3 AS preferred, COALESCE(t.standing, 0) AS standing
FROM current_parts p
JOIN series s ON s.run = p.run AND s.part = p.part
LEFT JOIN standings t ON t.run = s.run AND t.series = s.series
LEFT JOIN units u ON u.run = s.run AND u.unit = s.unit
LEFT JOIN units above ON above.run = u.run AND above.unit = u.above;

CREATE VIEW current_values AS
SELECT c.page, s.statement, s.unit, s.unit_name, l.measure, l.number AS line, l.account, l.label, l.concept, l.direction,
    CASE s.standing WHEN 1 THEN (c.closure & 16) > 0 WHEN 2 THEN FALSE ELSE c.leaf <> ((c.closure & 8) > 0) END AS leaf,
    s.scope, s.year, s.phase, c.printed, c.cents,
    CASE c.status WHEN 0 THEN 'unchecked' WHEN 1 THEN 'verified' WHEN 2 THEN 'mismatch' END AS status,
    c.x0 / 100.0 AS x0, c.y0 / 100.0 AS y0, c.x1 / 100.0 AS x1, c.y1 / 100.0 AS y1,
    CASE c.read_by WHEN 0 THEN 'text' WHEN 1 THEN 'text_layer' WHEN 2 THEN 'ocr' WHEN 3 THEN 'second_look'
        WHEN 4 THEN 'sonnet' ELSE 'opus' END AS read_by,
    SUBSTR(s.document, 1, 16) || '-' || c.page || '-' || (CASE WHEN c.x1 > 0 THEN c.x1 / 100 ELSE 0 END)
        || '-' || (CASE WHEN c.y1 > 0 THEN c.y1 / 100 ELSE 0 END) || CASE WHEN c.twin > 0 THEN '-' || c.twin ELSE '' END AS id,
    s.body, s.ags, s.document, s.document_years, s.edition, s.preferred, s.parent, l.row_key, s.body_key, s.enterprise, s.file,
    CASE s.standing WHEN 1 THEN (c.closure & 16) > 0 WHEN 2 THEN FALSE ELSE c.leaf <> ((c.closure & 1) > 0) END AS verified_leaf
FROM current_series s
JOIN cells c ON c.run = s.run AND c.series = s.series
JOIN lines l ON l.run = c.run AND l.line = c.line;

CREATE VIEW verified_values AS
SELECT page, statement, unit, unit_name, measure, line, account, label, concept, direction, verified_leaf AS leaf, scope, year, phase, printed, cents,
    status, x0, y0, x1, y1, read_by, id, body, ags, document, document_years, edition, preferred, parent, row_key, body_key, enterprise, file
FROM current_values WHERE preferred AND status = 'verified' AND scope = 'core';
