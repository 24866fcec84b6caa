-- name: coverage
SELECT b.key, b.name, b.ags, b.ars, e.first_year, e.last_year, p.scope = 'core' AND e.kind <> 'jahresabschluss',
       p.run IN (SELECT run FROM members WHERE summary LIKE '%"partly_read":true%')
FROM documents d CROSS JOIN parts p CROSS JOIN editions e CROSS JOIN bodies b -- in this order, which needs no index to be built
WHERE p.run = d.current_run AND e.id = p.edition AND b.id = e.body;

-- name: partlyReadDocuments
SELECT DISTINCT d.sha256, d.name, d.family, b.key, b.ars
FROM runs r
JOIN documents d ON d.id = r.document AND d.current_run = r.id
JOIN parts p ON p.run = r.id
JOIN editions e ON e.id = p.edition
JOIN bodies b ON b.id = e.body
WHERE r.id IN (SELECT run FROM members WHERE summary LIKE '%"partly_read":true%')
ORDER BY d.name, d.sha256;

-- name: sourceOwners
SELECT id, COALESCE(NULLIF(municipality, ''), found_for), year, synced_at = 0 FROM sources WHERE municipality <> '' OR found_for <> '';

-- name: sourcesWithQueuedFiles
SELECT DISTINCT f.source
FROM origins o JOIN offers f ON f.url = o.url AND f.member = o.member
WHERE o.latest AND o.document IN (SELECT subject FROM jobs);

-- name: casesOfSources
SELECT t.id, f.source
FROM troubles t
CROSS JOIN origins o
CROSS JOIN offers f
WHERE t.class = 'case' AND o.document = t.subject AND o.latest AND f.url = o.url AND f.member = o.member;

-- name: textTotals
SELECT COUNT(t.id), COUNT(*) - COUNT(t.id), CAST(COALESCE(SUM(t.sections), 0) AS BIGINT), CAST(COALESCE(SUM(t.characters), 0) AS BIGINT),
       CAST(COALESCE(SUM(t.in_sections), 0) AS BIGINT), CAST(COALESCE(SUM(t.units), 0) AS BIGINT), CAST(COALESCE(SUM(t.undescribed), 0) AS BIGINT)
FROM documents d
JOIN runs r ON r.id = d.current_run
LEFT JOIN texts t ON t.document = d.sha256 AND t.reading = r.reading;

-- name: retryingSubjects
SELECT COALESCE(
           (SELECT name FROM documents WHERE sha256 = j.subject),
           (SELECT url FROM sources WHERE id = CASE WHEN j.subject LIKE 'source:%' THEN CAST(SUBSTR(j.subject, 8) AS BIGINT) END),
           REPLACE(j.subject, ':', ' ')
       ), j.stage, j.failures, j.error, j.due
FROM jobs j WHERE j.failures > 0 AND j.pool NOT LIKE 'inbox%' ORDER BY j.due;
