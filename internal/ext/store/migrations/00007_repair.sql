CREATE TABLE attempts (
    id       INTEGER PRIMARY KEY,
    document TEXT NOT NULL,
    stop     TEXT NOT NULL, -- the message of the case
    actor    TEXT NOT NULL,
    agent    BOOLEAN NOT NULL,
    at       BIGINT NOT NULL,
    account  TEXT NOT NULL  -- JSON
);
CREATE INDEX attempts_by_document ON attempts (document);

-- A seat is free again once its ticket is gone from the jobs.
CREATE TABLE seats (
    ticket BIGINT NOT NULL UNIQUE,
    stage  TEXT NOT NULL
);

CREATE TABLE gates (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    at          BIGINT NOT NULL,
    branch      TEXT NOT NULL,
    code        TEXT NOT NULL, -- a hash of the branch's files without the expectation
    expectation TEXT NOT NULL, -- its sha256, once a shadow has begun under it
    state       TEXT NOT NULL,
    report      TEXT NOT NULL  -- JSON
);
