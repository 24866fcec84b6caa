-- The key of the body under which the built-in table lists a source. Unlike municipality, it has no say in whose budgets the files are.
ALTER TABLE sources ADD COLUMN found_for TEXT NOT NULL DEFAULT '';

-- The links to files that a source's last sync did not follow.
CREATE TABLE skipped_links (
    source BIGINT NOT NULL REFERENCES sources (id) ON DELETE CASCADE,
    links  TEXT NOT NULL, -- JSON
    PRIMARY KEY (source)
);

-- These let the status pass over the wide rows of members and runs, and sum up the journal without sorting it.
CREATE INDEX members_partly_read ON members (run) WHERE summary LIKE '%"partly_read":true%';
CREATE INDEX runs_incomplete ON runs (id) WHERE missing <> '';
CREATE INDEX journal_by_stage ON journal (stage, at, outcome, pages, millis);
CREATE INDEX offers_by_url ON offers (url, member);
