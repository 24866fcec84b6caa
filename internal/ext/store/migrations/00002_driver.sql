-- Times are milliseconds since 1970. A subject is a document's sha256, or "source:" and a source's id.

ALTER TABLE documents ADD COLUMN request TEXT NOT NULL DEFAULT '';

CREATE TABLE register_revision (revision BIGINT NOT NULL);
INSERT INTO register_revision VALUES (0);

CREATE TABLE results (
    document TEXT NOT NULL,
    key      TEXT NOT NULL,
    stage    TEXT NOT NULL,
    digest   TEXT NOT NULL, -- of the artifact; empty for a stage whose result is its effect
    facts    TEXT NOT NULL,
    node     TEXT NOT NULL,
    made_at  BIGINT NOT NULL,
    PRIMARY KEY (document, key)
) WITHOUT ROWID;

CREATE TABLE jobs (
    subject  TEXT NOT NULL,
    key      TEXT NOT NULL,
    ticket   BIGINT NOT NULL UNIQUE, -- the id of the row in river_job
    stage    TEXT NOT NULL,
    pool     TEXT NOT NULL,
    priority INTEGER NOT NULL,
    keeper   TEXT NOT NULL,
    failures INTEGER NOT NULL,
    error    TEXT NOT NULL,
    due      BIGINT NOT NULL,
    task     TEXT NOT NULL,
    PRIMARY KEY (subject, key)
);

CREATE TABLE nodes (
    id         TEXT PRIMARY KEY,
    host       TEXT NOT NULL,
    pid        INTEGER NOT NULL,
    version    TEXT NOT NULL,
    slots      TEXT NOT NULL, -- JSON, by pool
    dead_after BIGINT NOT NULL,
    beat_at    BIGINT NOT NULL
);

CREATE TABLE journal (
    id      INTEGER PRIMARY KEY,
    at      BIGINT NOT NULL,
    node    TEXT NOT NULL,
    subject TEXT NOT NULL,
    stage   TEXT NOT NULL,
    key     TEXT NOT NULL,
    outcome TEXT NOT NULL,
    millis  BIGINT NOT NULL,
    pages   INTEGER NOT NULL,
    message TEXT NOT NULL
);
CREATE INDEX journal_by_time ON journal (at);

CREATE TABLE troubles (
    id      INTEGER PRIMARY KEY AUTOINCREMENT, -- people type it, so it is never given twice
    subject TEXT NOT NULL,
    class   TEXT NOT NULL,
    stage   TEXT NOT NULL,
    reason  TEXT NOT NULL,
    message TEXT NOT NULL,
    name    TEXT NOT NULL,
    body    TEXT NOT NULL,
    year    INTEGER NOT NULL,
    at      BIGINT NOT NULL
);
CREATE INDEX troubles_by_subject ON troubles (subject);

CREATE TABLE sources (
    id           INTEGER PRIMARY KEY,
    url          TEXT NOT NULL UNIQUE,
    municipality TEXT NOT NULL,
    year         INTEGER NOT NULL,
    depth        INTEGER NOT NULL,
    other_sites  BOOLEAN NOT NULL,
    synced_at    BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE origins (
    url        TEXT NOT NULL,
    member     TEXT NOT NULL,
    version    INTEGER NOT NULL,
    latest     BOOLEAN NOT NULL,
    document   TEXT NOT NULL,
    final_url  TEXT NOT NULL,
    page       TEXT NOT NULL,
    title      TEXT NOT NULL,
    way        TEXT NOT NULL, -- one URL a line
    first_seen BIGINT NOT NULL,
    last_seen  BIGINT NOT NULL,
    withdrawn  BOOLEAN NOT NULL,
    PRIMARY KEY (url, member, version)
);
CREATE INDEX origins_by_document ON origins (document);

CREATE TABLE offers (
    source BIGINT NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    url    TEXT NOT NULL,
    member TEXT NOT NULL,
    PRIMARY KEY (source, url, member)
) WITHOUT ROWID;

CREATE TABLE hosts (
    host    TEXT PRIMARY KEY,
    free_at BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE validators (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
