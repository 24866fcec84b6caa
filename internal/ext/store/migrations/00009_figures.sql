-- The cells of one concept lie all over a run. A comparison reads them for hundreds of runs, so they are kept
-- once more in one row: a line for each, with series, page, cents, status, account and printed between tabs.
CREATE TABLE figures (
    run     BIGINT NOT NULL,
    concept TEXT NOT NULL,
    year    INTEGER NOT NULL,
    content TEXT NOT NULL,
    PRIMARY KEY (run, concept, year)
);

INSERT INTO figures (run, concept, year, content)
SELECT c.run, l.concept, s.year, string_agg(c.series || '	' || c.page || '	' || c.cents || '	' || c.status || '	' || l.account || '	' || c.printed, '
')
FROM cells c
JOIN lines l ON l.run = c.run AND l.line = c.line
JOIN series s ON s.run = c.run AND s.series = c.series
WHERE l.concept <> '' AND l.measure = '' AND s.statement NOT IN ('other', 'investition') AND (l.account <> '' OR l.row_key LIKE '%|' || l.concept || '|')
GROUP BY c.run, l.concept, s.year;

DROP INDEX lines_by_concept;
ALTER TABLE lines DROP COLUMN first_cell;
ALTER TABLE lines DROP COLUMN last_cell;
