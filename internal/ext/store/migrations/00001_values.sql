-- The migrations are written for SQLite. migrate.go turns them into those for Postgres.

CREATE TABLE register (
    level    TEXT NOT NULL,
    ars      TEXT NOT NULL,
    ags      TEXT NOT NULL,
    name     TEXT NOT NULL,
    type     TEXT NOT NULL,
    land     TEXT NOT NULL,
    postcode TEXT NOT NULL,
    PRIMARY KEY (level, ars)
) WITHOUT ROWID;
CREATE INDEX register_by_ags ON register (ags);

CREATE TABLE populations (
    level      TEXT NOT NULL,
    ars        TEXT NOT NULL,
    as_of      TEXT NOT NULL, -- YYYY-MM-DD, or empty where the list names no day
    population INTEGER NOT NULL,
    PRIMARY KEY (level, ars, as_of)
) WITHOUT ROWID;

CREATE TABLE bodies (
    id   INTEGER PRIMARY KEY,
    key  TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    ags  TEXT NOT NULL,
    ars  TEXT NOT NULL
);

CREATE TABLE editions (
    id         INTEGER PRIMARY KEY,
    body       BIGINT NOT NULL REFERENCES bodies (id),
    first_year INTEGER NOT NULL,
    last_year  INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    number     INTEGER NOT NULL,
    state      TEXT NOT NULL,
    UNIQUE (body, first_year, last_year, kind, number, state)
);

CREATE TABLE fingerprints (
    fingerprint TEXT PRIMARY KEY,
    family      TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE documents (
    id           INTEGER PRIMARY KEY,
    sha256       TEXT NOT NULL UNIQUE,
    name         TEXT NOT NULL,
    municipality TEXT NOT NULL DEFAULT '', -- this and the next two are a person's overrides
    edition      TEXT NOT NULL DEFAULT '',
    profile      TEXT NOT NULL DEFAULT '',
    current_run  BIGINT
);

CREATE TABLE runs (
    id          INTEGER PRIMARY KEY,
    document    BIGINT NOT NULL REFERENCES documents (id),
    reading     TEXT NOT NULL,
    proof       TEXT NOT NULL,
    core        TEXT NOT NULL,
    family      TEXT NOT NULL,
    digest      TEXT NOT NULL, -- over all that the run wrote: an equal one is not imported again
    imported_at TEXT NOT NULL
);
CREATE INDEX runs_by_document ON runs (document);

CREATE TABLE parts (
    run        BIGINT NOT NULL REFERENCES runs (id),
    part       INTEGER NOT NULL,
    edition    BIGINT NOT NULL REFERENCES editions (id),
    scope      TEXT NOT NULL,
    enterprise TEXT NOT NULL,
    first_page INTEGER NOT NULL,
    last_page  INTEGER NOT NULL,
    PRIMARY KEY (run, part)
) WITHOUT ROWID;
CREATE INDEX parts_by_edition ON parts (edition);

-- The four tables below are written in bulk and in the order of their keys. They have no second index
-- and no foreign key, so that an import costs the same however full the database is.
CREATE TABLE units (
    run    BIGINT NOT NULL,
    unit   INTEGER NOT NULL,
    code   TEXT NOT NULL,
    name   TEXT NOT NULL,
    parent TEXT NOT NULL,
    PRIMARY KEY (run, unit)
) WITHOUT ROWID;

CREATE TABLE series (
    run       BIGINT NOT NULL,
    series    INTEGER NOT NULL,
    part      INTEGER NOT NULL,
    unit      INTEGER NOT NULL, -- -1 for the whole municipality
    statement TEXT NOT NULL,
    year      INTEGER NOT NULL, -- 0 for none
    phase     TEXT NOT NULL,
    PRIMARY KEY (run, series)
) WITHOUT ROWID;

CREATE TABLE lines (
    run       BIGINT NOT NULL,
    line      INTEGER NOT NULL,
    measure   TEXT NOT NULL,
    number    TEXT NOT NULL,
    account   TEXT NOT NULL,
    label     TEXT NOT NULL,
    concept   TEXT NOT NULL,
    direction TEXT NOT NULL,
    row_key   TEXT NOT NULL,
    PRIMARY KEY (run, line)
) WITHOUT ROWID;

CREATE TABLE cells (
    run     BIGINT NOT NULL,
    cell    INTEGER NOT NULL, -- the index into the reading's cells
    series  INTEGER NOT NULL,
    line    INTEGER NOT NULL,
    page    INTEGER NOT NULL,
    x0      INTEGER NOT NULL, -- hundredths of a point
    y0      INTEGER NOT NULL,
    x1      INTEGER NOT NULL,
    y1      INTEGER NOT NULL,
    twin    INTEGER NOT NULL,
    printed TEXT NOT NULL,
    cents   BIGINT NOT NULL,
    status  SMALLINT NOT NULL, -- 0 unchecked, 1 verified, 2 mismatch
    leaf    BOOLEAN NOT NULL,
    PRIMARY KEY (run, cell)
) WITHOUT ROWID;
