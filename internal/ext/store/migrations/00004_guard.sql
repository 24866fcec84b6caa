ALTER TABLE documents ADD COLUMN family TEXT NOT NULL DEFAULT '';
-- The last journal entry and the spending that a package has accounted for.
ALTER TABLE documents ADD COLUMN counted BIGINT NOT NULL DEFAULT 0;
ALTER TABLE documents ADD COLUMN spent TEXT NOT NULL DEFAULT '{}';
CREATE INDEX documents_by_family ON documents (family);

ALTER TABLE results ADD COLUMN stale TEXT NOT NULL DEFAULT '';
ALTER TABLE jobs ADD COLUMN feeds BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE jobs ADD COLUMN queued_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX journal_by_subject ON journal (subject, id);

CREATE TABLE builds (
    number   INTEGER PRIMARY KEY, -- the order in which they were first started
    id       TEXT NOT NULL UNIQUE,
    versions TEXT NOT NULL, -- JSON, by stage
    program  TEXT NOT NULL
);

CREATE TABLE executables (
    build    TEXT NOT NULL REFERENCES builds (id),
    platform TEXT NOT NULL,
    digest   TEXT NOT NULL,
    PRIMARY KEY (build, platform)
) WITHOUT ROWID;

CREATE TABLE cores (
    id      TEXT PRIMARY KEY,
    build   TEXT NOT NULL REFERENCES builds (id),
    profile TEXT NOT NULL
);

CREATE TABLE families (
    id        TEXT PRIMARY KEY,
    core      TEXT NOT NULL REFERENCES cores (id),
    candidate TEXT NOT NULL DEFAULT '',
    locked    TEXT NOT NULL DEFAULT '', -- why
    by_person BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE terms (
    family   TEXT NOT NULL REFERENCES families (id),
    core     TEXT NOT NULL REFERENCES cores (id),
    previous TEXT NOT NULL,
    state    TEXT NOT NULL,
    accepted BOOLEAN NOT NULL,
    at       BIGINT NOT NULL,
    PRIMARY KEY (family, core)
) WITHOUT ROWID;

CREATE TABLE packages (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    family    TEXT NOT NULL REFERENCES families (id),
    core      TEXT NOT NULL,
    kind      TEXT NOT NULL,
    closed_at BIGINT NOT NULL,
    judged_at BIGINT NOT NULL DEFAULT 0,
    verdict   TEXT NOT NULL DEFAULT '',
    rules     TEXT NOT NULL DEFAULT '[]', -- JSON
    second    TEXT NOT NULL DEFAULT '{}', -- JSON: the double reading
    released  BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX packages_by_family ON packages (family);
CREATE INDEX packages_by_time ON packages (judged_at);

CREATE TABLE members (
    id       INTEGER PRIMARY KEY,
    document TEXT NOT NULL,
    family   TEXT NOT NULL,
    core     TEXT NOT NULL,
    package  BIGINT NOT NULL, -- 0 until one closes, and for a reading that is current already
    role     TEXT NOT NULL,
    state    TEXT NOT NULL,
    why      TEXT NOT NULL,
    live     BOOLEAN NOT NULL, -- the one that the document's way to its import goes by
    key      TEXT NOT NULL,    -- of the preview
    reading  TEXT NOT NULL,
    proof    TEXT NOT NULL,
    facts    TEXT NOT NULL,    -- JSON, for the guard
    summary  TEXT NOT NULL,    -- JSON, for people
    run      BIGINT NOT NULL,
    at       BIGINT NOT NULL
);
CREATE INDEX members_by_document ON members (document);
CREATE INDEX members_by_package ON members (package, state);
CREATE INDEX members_by_family ON members (family, id);

ALTER TABLE runs ADD COLUMN binding TEXT NOT NULL DEFAULT ''; -- the same in all volumes that were read as one
ALTER TABLE runs ADD COLUMN missing TEXT NOT NULL DEFAULT ''; -- what shows that a volume is not there

CREATE TABLE volumes (
    number   INTEGER PRIMARY KEY,
    document TEXT NOT NULL UNIQUE,
    edition  TEXT NOT NULL,
    given    TEXT NOT NULL,
    body     TEXT NOT NULL,
    open     BOOLEAN NOT NULL,
    outline  TEXT NOT NULL, -- JSON
    inputs   TEXT NOT NULL
);
CREATE INDEX volumes_by_body ON volumes (edition, body);
CREATE INDEX volumes_by_given ON volumes (edition, given);

CREATE TABLE gold (
    document     TEXT PRIMARY KEY,
    run          BIGINT NOT NULL REFERENCES runs (id), -- runs never change, so this freezes the values
    added_at     BIGINT NOT NULL,
    confirmed_by TEXT NOT NULL,
    confirmed_at BIGINT NOT NULL
);

CREATE TABLE halts (
    kind   TEXT NOT NULL,
    name   TEXT NOT NULL,
    reason TEXT NOT NULL,
    at     BIGINT NOT NULL,
    PRIMARY KEY (kind, name)
) WITHOUT ROWID;

CREATE TABLE logbook (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    at      BIGINT NOT NULL,
    actor   TEXT NOT NULL,
    action  TEXT NOT NULL,
    family  TEXT NOT NULL,
    package BIGINT NOT NULL,
    message TEXT NOT NULL
);
CREATE INDEX logbook_by_action ON logbook (action, at);

-- only: sqlite
CREATE TRIGGER logbook_no_update BEFORE UPDATE ON logbook BEGIN SELECT RAISE(ABORT, 'the logbook is append-only'); END;
CREATE TRIGGER logbook_no_delete BEFORE DELETE ON logbook BEGIN SELECT RAISE(ABORT, 'the logbook is append-only'); END;
-- only: postgres
CREATE FUNCTION logbook_refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION 'the logbook is append-only'; END $$;
CREATE TRIGGER logbook_no_change BEFORE UPDATE OR DELETE OR TRUNCATE ON logbook EXECUTE FUNCTION logbook_refuse();
