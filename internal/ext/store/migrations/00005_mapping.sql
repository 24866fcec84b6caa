-- A unit's place in the Produktrahmen is worked out when it is asked for, so a corrected dictionary shows at once.
-- These columns hold what that needs.
ALTER TABLE units ADD COLUMN part INTEGER NOT NULL DEFAULT 0;
ALTER TABLE units ADD COLUMN above INTEGER NOT NULL DEFAULT -1; -- the parent's number; its code need not be unique
ALTER TABLE units ADD COLUMN level TEXT NOT NULL DEFAULT '';
ALTER TABLE units ADD COLUMN land TEXT NOT NULL DEFAULT ''; -- as the document names it
ALTER TABLE units ADD COLUMN kameral BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE units ADD COLUMN partial BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE units ADD COLUMN spending BIGINT NOT NULL DEFAULT 0;

UPDATE units SET
    above = COALESCE((SELECT MAX(p.unit) FROM units p WHERE p.run = units.run AND p.code = units.parent AND p.unit < units.unit), -1),
    part = COALESCE((SELECT MIN(s.part) FROM series s WHERE s.run = units.run AND s.unit = units.unit), 0),
    kameral = EXISTS (SELECT 1 FROM series s WHERE s.run = units.run AND s.statement IN ('verwaltung', 'vermoegen'));

-- A line leads to its cells, so that one concept is found without reading all cells of a run.
ALTER TABLE lines ADD COLUMN first_cell INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lines ADD COLUMN last_cell INTEGER NOT NULL DEFAULT -1;

UPDATE lines SET first_cell = c.low, last_cell = c.high
FROM (SELECT run, line, MIN(cell) AS low, MAX(cell) AS high FROM cells GROUP BY run, line) c
WHERE c.run = lines.run AND c.line = lines.line;

CREATE INDEX lines_by_concept ON lines (run, concept);

CREATE TABLE dictionary (
    body    BIGINT NOT NULL REFERENCES bodies (id),
    entry   TEXT NOT NULL, -- code and name, folded
    code    TEXT NOT NULL,
    name    TEXT NOT NULL,
    bereich TEXT NOT NULL, -- empty where a model was asked and did not know
    gruppe  TEXT NOT NULL,
    method  TEXT NOT NULL,
    PRIMARY KEY (body, entry)
) WITHOUT ROWID;
