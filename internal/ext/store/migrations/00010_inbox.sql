-- An area is the place that an inbox writes to. In the journal and the queue, its subjects are "inbox:" and a dropped file's sha256.

CREATE TABLE inbox_documents (
    id         TEXT PRIMARY KEY,
    area       TEXT NOT NULL,
    source     TEXT NOT NULL, -- the sha256 of the dropped file, which is among the raw blobs
    classifier TEXT NOT NULL,
    kind       TEXT NOT NULL,
    first_page INTEGER NOT NULL,
    state      TEXT NOT NULL,
    troubled   BOOLEAN NOT NULL, -- something has failed that a retry repeats
    details    TEXT NOT NULL, -- JSON
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX inbox_documents_by_state ON inbox_documents (state, updated_at);
CREATE INDEX inbox_documents_by_source ON inbox_documents (source);
CREATE INDEX inbox_documents_by_age ON inbox_documents (created_at);

-- What has been computed from a dropped file: its words, its parts' PDFs, their analyses.
CREATE TABLE inbox_results (
    source TEXT NOT NULL,
    key    TEXT NOT NULL,
    shelf  TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (source, key)
) WITHOUT ROWID;
CREATE INDEX inbox_results_by_digest ON inbox_results (digest);

CREATE TABLE inbox_leases (
    name    TEXT PRIMARY KEY,
    node    TEXT NOT NULL,
    token   TEXT NOT NULL,
    expires BIGINT NOT NULL -- by the database's clock
);

CREATE TABLE inbox_lessons (
    classifier TEXT NOT NULL,
    kind       TEXT NOT NULL,
    lesson     TEXT NOT NULL, -- JSON
    PRIMARY KEY (classifier, kind)
);
