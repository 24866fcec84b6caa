-- A text belongs to a reading, so every run of that reading has it, also one that a rollback returns to.
CREATE TABLE texts (
    id          INTEGER PRIMARY KEY,
    document    TEXT NOT NULL,
    reading     TEXT NOT NULL,
    key         TEXT NOT NULL, -- of the task that stored it
    sections    INTEGER NOT NULL,
    characters  INTEGER NOT NULL,
    in_sections INTEGER NOT NULL,
    units       INTEGER NOT NULL,
    undescribed INTEGER NOT NULL,
    UNIQUE (document, reading)
);

CREATE TABLE sections (
    id        BIGINT NOT NULL, -- the text's id in the upper bits, and a count in the lower 24
    part      INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    unit      TEXT NOT NULL,
    unit_name TEXT NOT NULL,
    PRIMARY KEY (id)
) WITHOUT ROWID;

-- Kept apart, so that a search sorts its hits without reading their text.
CREATE TABLE section_texts (
    id      INTEGER PRIMARY KEY,
    section BIGINT NOT NULL UNIQUE,
    places  TEXT NOT NULL, -- JSON
    content TEXT NOT NULL
);

CREATE TABLE facts (
    text_id BIGINT NOT NULL,
    fact    INTEGER NOT NULL,
    part    INTEGER NOT NULL,
    kind    TEXT NOT NULL,
    content TEXT NOT NULL, -- JSON
    PRIMARY KEY (text_id, fact)
);

-- The words are folded before they come here, so both databases find the same.
-- only: sqlite
CREATE VIRTUAL TABLE section_words USING fts5 (words, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
-- only: postgres
CREATE TABLE section_words (rowid BIGINT PRIMARY KEY, words TSVECTOR NOT NULL);
CREATE INDEX section_words_by_word ON section_words USING gin (words);
