-- An area is the place that an inbox writes to. In the journal, its subjects are "inbox:" and an id.

-- A file that has been split, under one classifier and for one area.
CREATE TABLE inbox_drops (id TEXT PRIMARY KEY);

CREATE TABLE inbox_documents (
    id         TEXT PRIMARY KEY,
    area       TEXT NOT NULL,
    drop_id    TEXT NOT NULL,
    source     TEXT NOT NULL, -- the sha256 of the dropped file
    state      TEXT NOT NULL,
    due        BIGINT NOT NULL, -- 0 while there is nothing to do
    holder     TEXT NOT NULL,
    held_until BIGINT NOT NULL,
    details    TEXT NOT NULL, -- JSON
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE INDEX inbox_documents_by_due ON inbox_documents (area, due);
CREATE INDEX inbox_documents_by_state ON inbox_documents (state);
CREATE INDEX inbox_documents_by_source ON inbox_documents (source);

-- What has been computed from a dropped file: its words, its parts' PDFs, their analyses.
CREATE TABLE inbox_results (
    source TEXT NOT NULL,
    key    TEXT NOT NULL,
    shelf  TEXT NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (source, key)
) WITHOUT ROWID;
CREATE INDEX inbox_results_by_digest ON inbox_results (digest);

CREATE TABLE inbox_lessons (
    classifier TEXT NOT NULL,
    kind       TEXT NOT NULL,
    lesson     TEXT NOT NULL, -- JSON
    PRIMARY KEY (classifier, kind)
);

