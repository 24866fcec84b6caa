-- name: unitsOfRun
SELECT unit, part, above, code, name, level, land, kameral, partial, spending FROM units WHERE run = $1 ORDER BY unit;

-- name: seriesOfRun
SELECT series, part, unit, statement, year, phase FROM series WHERE run = $1 ORDER BY series;

-- name: seriesOfYears
SELECT series, part, unit, statement, year, phase FROM series WHERE run = $1 AND year BETWEEN $2 AND $3 ORDER BY series;

-- name: standingsOfRun
SELECT series, standing FROM standings WHERE run = $1;

-- name: wordingsOfRun
SELECT wording, measure, number, account, label, concept, direction, key FROM wordings WHERE run = $1 ORDER BY wording;

-- name: wordingsOfConcept
SELECT wording, measure, number, account, label, concept, direction, key FROM wordings WHERE run = $1 AND concept = $2;

-- name: cellLists
SELECT content FROM cell_lists WHERE run = $1;

-- name: cellListsOfConcepts
SELECT content FROM cell_lists WHERE run = $1 AND concept IN (SELECT value FROM json_each($2));

-- name: cellListsOfConcepts.postgres
SELECT content FROM cell_lists WHERE run = $1 AND concept IN (SELECT json_array_elements_text($2::text::json));

-- name: patch
SELECT run, base, content FROM run_patches WHERE run = $1;

-- name: isPatched
SELECT EXISTS (SELECT 1 FROM run_patches WHERE run = $1);

-- name: addPatch
INSERT INTO run_patches (run, base, content) VALUES ($1, $2, $3);

-- name: dropPatch
DELETE FROM run_patches WHERE run = $1;

-- name: patchesAgainst
SELECT run FROM run_patches WHERE base = $1 ORDER BY run;

-- name: patchedRuns
SELECT p.run FROM documents d JOIN runs r ON r.document = d.id JOIN run_patches p ON p.run = r.id WHERE d.sha256 = $1;

-- name: expandedRuns
SELECT r.id FROM documents d JOIN runs r ON r.document = d.id
WHERE d.sha256 = $1 AND r.id <> $2 AND NOT EXISTS (SELECT 1 FROM run_patches p WHERE p.run = r.id) ORDER BY r.id;

-- name: scopesOfRun
SELECT scope FROM parts WHERE run = $1 ORDER BY part;

-- name: unpackedRuns
SELECT id FROM runs r WHERE NOT EXISTS (SELECT 1 FROM wordings w WHERE w.run = r.id) ORDER BY id;

-- name: unpackedCells
SELECT l.measure, l.number, l.account, l.label, l.concept, l.direction, l.row_key, s.part, COALESCE(u.code, ''),
       c.cell, c.series, c.page, c.twin, c.x0, c.y0, c.x1, c.y1, c.printed, c.cents, c.status, c.leaf, c.read_by, c.closure
FROM cells c
JOIN series s ON s.run = c.run AND s.series = c.series
JOIN lines l ON l.run = c.run AND l.line = c.line
LEFT JOIN units u ON u.run = s.run AND u.unit = s.unit
WHERE c.run = $1 ORDER BY c.cell;
