-- These two take the place of lines, cells and figures. migrate_cells.go fills them before the next migration.
CREATE TABLE wordings (
    run       BIGINT NOT NULL,
    wording   INTEGER NOT NULL,
    measure   TEXT NOT NULL,
    number    TEXT NOT NULL,
    account   TEXT NOT NULL,
    label     TEXT NOT NULL,
    concept   TEXT NOT NULL,
    direction TEXT NOT NULL,
    key       TEXT NOT NULL, -- the row key after the unit's code
    PRIMARY KEY (run, wording)
) WITHOUT ROWID;

CREATE TABLE cell_lists (
    run     BIGINT NOT NULL,
    part    INTEGER NOT NULL,
    concept TEXT NOT NULL,
    content TEXT NOT NULL, -- JSON; see cell_list.go
    PRIMARY KEY (run, part, concept)
);

-- Without it, an older beleg that is still at work fails to import, and does not write what is about to be dropped.
DROP TABLE figures;
