-- A run that is not in the tables of values; see patches.go.
CREATE TABLE run_patches (
    run     BIGINT NOT NULL,
    base    BIGINT NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (run)
);
CREATE INDEX run_patches_by_base ON run_patches (base);
ALTER TABLE texts ADD COLUMN patch BLOB DEFAULT NULL; -- see text_patches.go
ALTER TABLE facts ADD COLUMN packed BLOB DEFAULT NULL; -- see facts.go

-- What follows is worked out whenever a body's standings are, so that questions about all bodies read little of each.
INSERT INTO unranked (body) SELECT id FROM bodies WHERE id NOT IN (SELECT body FROM unranked);

ALTER TABLE bodies ADD COLUMN has_values BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE bodies ADD COLUMN folded TEXT NOT NULL DEFAULT '';
ALTER TABLE bodies ADD COLUMN untitled TEXT NOT NULL DEFAULT ''; -- folded too, without the first word
CREATE INDEX bodies_by_name ON bodies (name, key, ags, ars, has_values);
CREATE INDEX bodies_by_ags ON bodies (ags);
CREATE INDEX bodies_by_ars ON bodies (ars);
CREATE INDEX bodies_by_folded ON bodies (folded);
CREATE INDEX bodies_by_untitled ON bodies (untitled);

-- A year that a body's documents are for, or that its own budget prints.
CREATE TABLE body_years (
    year     INTEGER NOT NULL,
    body     BIGINT NOT NULL,
    body_key TEXT NOT NULL,
    own      BOOLEAN NOT NULL, -- it has a document for that year
    columns  TEXT NOT NULL,    -- this and the next are lists; see totals.go
    sources  TEXT NOT NULL,
    PRIMARY KEY (year, body)
) WITHOUT ROWID;
CREATE INDEX body_years_by_body ON body_years (body);
CREATE INDEX body_years_own ON body_years (year) WHERE own;

-- What compare.Add gives for the whole budget.
CREATE TABLE totals (
    body       BIGINT NOT NULL,
    year       INTEGER NOT NULL,
    concept    TEXT NOT NULL,
    phase      TEXT NOT NULL,
    cents      BIGINT,
    unverified BIGINT NOT NULL,
    pages      TEXT NOT NULL,
    notes      TEXT NOT NULL,
    PRIMARY KEY (body, year, concept, phase)
) WITHOUT ROWID;

-- The parts of current runs, in the order in which a search lists them.
CREATE TABLE text_parts (
    recency    INTEGER NOT NULL, -- the first year, negated
    body_name  TEXT NOT NULL,
    body_key   TEXT NOT NULL,
    document   TEXT NOT NULL,
    part       INTEGER NOT NULL,
    last_year  INTEGER NOT NULL,
    text_id    BIGINT NOT NULL,  -- 0 while its sections are not stored
    parts      INTEGER NOT NULL, -- of the whole document
    PRIMARY KEY (recency, body_name, body_key, document, part)
) WITHOUT ROWID;
CREATE INDEX text_parts_by_body ON text_parts (body_key);
CREATE INDEX text_parts_without_text ON text_parts (document) WHERE text_id = 0;

CREATE INDEX members_gathering ON members (package, state, family, core, at) WHERE package = 0;
CREATE INDEX volumes_open ON volumes (edition) WHERE open;
DROP INDEX series_by_year;

-- Views for people who query the database; docs/data.md describes them. beleg itself reads none.
-- They repeat the form of cell lists, Standing.IsLeaf and the form of ids. A test holds them equal to the export.
-- only: sqlite
DROP VIEW verified_values;
DROP VIEW current_values;

-- CROSS JOIN fixes the order, so that each list is unpacked once, and only for the parts that are asked for.
CREATE VIEW current_cells AS
SELECT p.*, json_extract(r.value, '$[1]') AS page, json_extract(r.value, '$[2]') AS y0, json_extract(r.value, '$[3]') AS y1,
    json_extract(c.value, '$[1]') AS x0, json_extract(c.value, '$[1]') + json_extract(c.value, '$[2]') AS x1,
    json_extract(c.value, '$[3]') AS flags, json_extract(c.value, '$[4]') AS printed, json_extract(c.value, '$[5]') AS cents,
    w.measure, w.number AS line, w.account, w.label, l.concept, w.direction, w.key,
    s.statement, s.year, s.phase, COALESCE(t.standing, 0) AS standing, u.code AS unit, u.name AS unit_name, above.code AS parent
FROM current_parts p
CROSS JOIN cell_lists l ON l.run = p.run AND l.part = p.part
CROSS JOIN json_each(l.content) r
CROSS JOIN wordings w ON w.run = l.run AND w.wording = json_extract(r.value, '$[4]')
CROSS JOIN json_each(r.value, '$[6]') c
CROSS JOIN series s ON s.run = l.run AND s.series = json_extract(r.value, '$[5]') + json_extract(c.value, '$[0]')
LEFT JOIN standings t ON t.run = s.run AND t.series = s.series
LEFT JOIN units u ON u.run = s.run AND u.unit = s.unit
LEFT JOIN units above ON above.run = u.run AND above.unit = u.above;
-- only: postgres
-- OFFSET 0 keeps the joins within one part, where the planner might otherwise read all runs.
CREATE VIEW current_cells AS
SELECT p.*, v.* FROM current_parts p CROSS JOIN LATERAL (
    SELECT (r ->> 1)::integer AS page, (r ->> 2)::integer AS y0, (r ->> 3)::integer AS y1,
        (c ->> 1)::integer AS x0, (c ->> 1)::integer + (c ->> 2)::integer AS x1,
        (c ->> 3)::integer AS flags, (c ->> 4) COLLATE "C" AS printed, (c ->> 5)::bigint AS cents,
        w.measure, w.number AS line, w.account, w.label, l.concept, w.direction, w.key,
        s.statement, s.year, s.phase, COALESCE(t.standing, 0) AS standing, u.code AS unit, u.name AS unit_name, above.code AS parent
    FROM cell_lists l
    CROSS JOIN LATERAL jsonb_array_elements(l.content::jsonb) r
    CROSS JOIN LATERAL jsonb_array_elements(r -> 6) c
    JOIN wordings w ON w.run = p.run AND w.wording = (r ->> 4)::integer
    JOIN series s ON s.run = p.run AND s.series = (r ->> 5)::integer + (c ->> 0)::integer
    LEFT JOIN standings t ON t.run = p.run AND t.series = s.series
    LEFT JOIN units u ON u.run = p.run AND u.unit = s.unit
    LEFT JOIN units above ON above.run = p.run AND above.unit = u.above
    WHERE l.run = p.run AND l.part = p.part
    OFFSET 0
) v;
-- only: both

CREATE VIEW current_values AS
SELECT page, statement, COALESCE(unit, '') AS unit, COALESCE(unit_name, '') AS unit_name, measure, line, account, label, concept, direction,
    CASE standing WHEN 1 THEN ((flags >> 7) & 16) > 0 WHEN 2 THEN FALSE ELSE ((flags & 4) > 0) <> (((flags >> 7) & 8) > 0) END AS leaf,
    scope, NULLIF(year, 0) AS year, phase, printed,
    COALESCE(cents, CAST(REPLACE(REPLACE(REPLACE(REPLACE(printed, '.', ''), ',', ''), ' ', ''), '-', '') AS BIGINT)
        * CASE WHEN printed LIKE '%,%' THEN 1 ELSE 100 END * CASE WHEN (flags & 8) > 0 THEN -1 ELSE 1 END) AS cents,
    CASE flags & 3 WHEN 0 THEN 'unchecked' WHEN 1 THEN 'verified' WHEN 2 THEN 'mismatch' END AS status,
    x0 / 100.0 AS x0, y0 / 100.0 AS y0, x1 / 100.0 AS x1, y1 / 100.0 AS y1,
    CASE (flags >> 4) & 7 WHEN 0 THEN 'text' WHEN 1 THEN 'text_layer' WHEN 2 THEN 'ocr' WHEN 3 THEN 'second_look'
        WHEN 4 THEN 'sonnet' ELSE 'opus' END AS read_by,
    SUBSTR(document, 1, 16) || '-' || page || '-' || (CASE WHEN x1 > 0 THEN x1 / 100 ELSE 0 END)
        || '-' || (CASE WHEN y1 > 0 THEN y1 / 100 ELSE 0 END) || CASE WHEN (flags >> 15) > 0 THEN '-' || (flags >> 15) ELSE '' END AS id,
    body, ags, document, document_years, edition, standing < 3 AS preferred, COALESCE(parent, '') AS parent, COALESCE(unit, '') || key AS row_key,
    body_key, enterprise, file,
    CASE standing WHEN 1 THEN ((flags >> 7) & 16) > 0 WHEN 2 THEN FALSE ELSE ((flags & 4) > 0) <> (((flags >> 7) & 1) > 0) END AS verified_leaf
FROM current_cells;

CREATE VIEW verified_values AS
SELECT page, statement, unit, unit_name, measure, line, account, label, concept, direction, verified_leaf AS leaf, scope, year, phase, printed, cents,
    status, x0, y0, x1, y1, read_by, id, body, ags, document, document_years, edition, preferred, parent, row_key, body_key, enterprise, file
FROM current_values WHERE preferred AND status = 'verified' AND scope = 'core';

DROP TABLE cells;
DROP TABLE lines;
ALTER TABLE units DROP COLUMN parent;
