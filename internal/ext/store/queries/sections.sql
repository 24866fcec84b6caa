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

-- name: sectionsBetween
SELECT s.part, s.kind, s.unit, s.unit_name, x.places, x.content
FROM sections s JOIN section_texts x ON x.section = s.id
WHERE s.id BETWEEN $1 AND $2
ORDER BY s.id;

-- name: factsOfPart
SELECT fact, part, kind, content, packed FROM facts WHERE text_id = $1 AND part = $2 ORDER BY fact;

-- name: dropTextParts
DELETE FROM text_parts WHERE body_key = $1;

-- name: addTextParts
INSERT INTO text_parts (recency, body_name, body_key, document, part, last_year, text_id, parts)
SELECT -e.first_year, b.name, b.key, d.sha256, p.part, e.last_year, COALESCE(t.id, 0), (SELECT COUNT(*) FROM parts o WHERE o.run = r.id)
FROM bodies b
JOIN editions e ON e.body = b.id
JOIN parts p ON p.edition = e.id
JOIN runs r ON r.id = p.run
JOIN documents d ON d.id = r.document AND d.current_run = r.id
LEFT JOIN texts t ON t.document = d.sha256 AND t.reading = r.reading
WHERE b.key = $1;

-- name: textParts
SELECT text_id, part, parts, -recency, last_year FROM text_parts WHERE text_id <> 0 ORDER BY recency, body_name, body_key, document, part;

-- name: textPartsOfBodies
SELECT text_id, part, parts, -recency, last_year FROM json_each($1) k CROSS JOIN text_parts ON body_key = k.value WHERE text_id <> 0
ORDER BY recency, body_name, body_key, document, part;

-- name: textPartsOfBodies.postgres
SELECT text_id, part, parts, -recency, last_year FROM text_parts WHERE text_id <> 0 AND body_key = ANY (ARRAY(SELECT json_array_elements_text($1::text::json)))
ORDER BY recency, body_name, body_key, document, part;

-- name: documentsWithoutText
SELECT COUNT(DISTINCT document) FROM text_parts WHERE text_id = 0;

-- name: currentText
SELECT t.id FROM documents d JOIN runs r ON r.id = d.current_run JOIN texts t ON t.document = d.sha256 AND t.reading = r.reading WHERE d.sha256 = $1;

-- name: text
SELECT t.id, p.part, d.sha256, d.name, b.key, b.name, b.ags, b.ars, e.first_year, e.last_year, e.kind, e.number, e.state, p.scope,
       t.sections, t.characters, t.in_sections, t.units, t.undescribed
FROM texts t
JOIN documents d ON d.sha256 = t.document
JOIN parts p ON p.run = d.current_run
JOIN editions e ON e.id = p.edition
JOIN bodies b ON b.id = e.body
WHERE t.id = $1 AND p.part = $2;

-- name: matchSections
SELECT COALESCE(string_agg(rowid, ' '), '') FROM section_words WHERE section_words MATCH $1 AND rowid BETWEEN $2 AND $3;

-- name: matchSections.postgres
SELECT COALESCE(string_agg(rowid::text, ' '), '') FROM section_words WHERE words @@ $1::text::tsquery AND rowid BETWEEN $2 AND $3;

-- name: matchSectionsOfKinds
SELECT COALESCE(string_agg(s.id, ' '), '') FROM section_words w CROSS JOIN sections s
WHERE section_words MATCH $1 AND w.rowid BETWEEN $2 AND $3 AND s.id = w.rowid AND s.kind IN (SELECT value FROM json_each($4));

-- name: matchSectionsOfKinds.postgres
SELECT COALESCE(string_agg(s.id::text, ' '), '') FROM section_words w JOIN sections s ON s.id = w.rowid
WHERE w.words @@ $1::text::tsquery AND w.rowid BETWEEN $2 AND $3 AND s.kind IN (SELECT json_array_elements_text($4::text::json));

-- name: sectionsOfPart
SELECT id FROM sections WHERE id IN (SELECT value FROM json_each($1)) AND part = $2 ORDER BY id;

-- name: sectionsOfPart.postgres
SELECT id FROM sections WHERE id = ANY (ARRAY(SELECT json_array_elements_text($1::text::json)::bigint)) AND part = $2 ORDER BY id;

-- name: factsWithoutProse
SELECT fact, part, kind, content, packed FROM facts WHERE text_id = $1 AND kind <> 'prose' ORDER BY fact;

-- name: dropFactsWithoutProse
DELETE FROM facts WHERE text_id = $1 AND kind <> 'prose';

-- name: textsOfDocument
SELECT id, patch FROM texts WHERE document = $1 ORDER BY patch IS NOT NULL, id;

-- name: setTextPatch
UPDATE texts SET patch = $2 WHERE id = $1;

-- name: patchedCurrentText
SELECT t.id FROM documents d JOIN runs r ON r.id = d.current_run JOIN texts t ON t.document = d.sha256 AND t.reading = r.reading
WHERE d.sha256 = $1 AND t.patch IS NOT NULL;
