ALTER TABLE cells ADD COLUMN read_by SMALLINT NOT NULL DEFAULT 0; -- a page.Source

-- A call is booked at the most it can cost before it is made, and corrected when its answer has come.
CREATE TABLE model_calls (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    at          BIGINT NOT NULL,
    document    TEXT NOT NULL, -- empty for a call that serves none
    purpose     TEXT NOT NULL,
    model       TEXT NOT NULL,
    input       BIGINT NOT NULL DEFAULT 0, -- this and the next three are tokens
    output      BIGINT NOT NULL DEFAULT 0,
    cache_read  BIGINT NOT NULL DEFAULT 0,
    cache_write BIGINT NOT NULL DEFAULT 0,
    cost        BIGINT NOT NULL -- millionths of a dollar
);
CREATE INDEX model_calls_by_time ON model_calls (at);
CREATE INDEX model_calls_by_document ON model_calls (document);

-- Its one row is locked while a limit is tested, so that two nodes cannot both take the last dollar.
CREATE TABLE model_turn (turn BIGINT NOT NULL);
INSERT INTO model_turn VALUES (0);

CREATE TABLE model_answers (
    key    TEXT PRIMARY KEY,
    answer TEXT NOT NULL
);

CREATE TABLE triage (
    document TEXT PRIMARY KEY,
    scanned  INTEGER NOT NULL,
    asked    INTEGER NOT NULL,
    figures  INTEGER NOT NULL
) WITHOUT ROWID;
