-- name: textKeys
SELECT key FROM texts WHERE document = $1;

-- name: putText
INSERT INTO texts (document, reading, key, sections, characters, in_sections, units, undescribed) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
ON CONFLICT (document, reading) DO UPDATE
SET key = excluded.key, sections = excluded.sections, characters = excluded.characters,
    in_sections = excluded.in_sections, units = excluded.units, undescribed = excluded.undescribed
RETURNING id;

-- name: dropSections
DELETE FROM sections WHERE id BETWEEN $1 AND $2;

-- name: dropSectionTexts
DELETE FROM section_texts WHERE section BETWEEN $1 AND $2;

-- name: dropSectionWords
DELETE FROM section_words WHERE rowid BETWEEN $1 AND $2;

-- name: dropFacts
DELETE FROM facts WHERE text_id = $1 AND ($2 = '' OR kind = $2);

-- name: nextFact
SELECT COALESCE(MAX(fact), -1) + 1 FROM facts WHERE text_id = $1;

-- name: addWords
INSERT INTO section_words (rowid, words) VALUES ($1, $2);

-- name: addWords.postgres
INSERT INTO section_words (rowid, words) VALUES ($1, $2::text::tsvector);

-- name: currentTexts
SELECT t.id, p.part, d.sha256, d.name, b.key, b.name, b.ags, b.ars, e.first_year, e.last_year, e.kind, e.number, e.state, p.scope,
       t.sections, t.characters, t.in_sections, t.units, t.undescribed
FROM documents d
JOIN runs r ON r.id = d.current_run
JOIN texts t ON t.document = d.sha256 AND t.reading = r.reading
JOIN parts p ON p.run = r.id
JOIN editions e ON e.id = p.edition
JOIN bodies b ON b.id = e.body
ORDER BY e.first_year DESC, b.name, b.key, d.sha256, p.part;

-- name: documentsWithoutText
SELECT COUNT(*)
FROM documents d
JOIN runs r ON r.id = d.current_run
WHERE NOT EXISTS (SELECT 1 FROM texts t WHERE t.document = d.sha256 AND t.reading = r.reading);

-- name: matchSections
SELECT s.id, s.part, s.kind FROM section_words w CROSS JOIN sections s WHERE section_words MATCH $1 AND s.id = w.rowid;

-- name: matchSections.postgres
SELECT s.id, s.part, s.kind FROM section_words w JOIN sections s ON s.id = w.rowid WHERE w.words @@ $1::text::tsquery;

-- name: sectionsBetween
SELECT s.part, s.kind, s.unit, s.unit_name, x.places, x.content
FROM sections s JOIN section_texts x ON x.section = s.id
WHERE s.id BETWEEN $1 AND $2
ORDER BY s.id;

-- name: factsOfPart
SELECT content FROM facts WHERE text_id = $1 AND part = $2 ORDER BY fact;
