-- name: factsOfRun
SELECT f.fact, f.part, f.kind, f.content, f.packed
FROM runs r JOIN documents d ON d.id = r.document JOIN texts t ON t.document = d.sha256 AND t.reading = r.reading JOIN facts f ON f.text_id = t.id
WHERE r.id = $1 AND f.part = $2 AND (f.kind = 'measure') = $3 AND f.kind <> 'prose'
ORDER BY f.fact;

-- name: bodiesWithPopulations
SELECT b.key, b.name, b.ags, b.ars FROM bodies b WHERE EXISTS (SELECT 1 FROM populations p WHERE p.ars = b.ars AND p.level || ':' || p.ars = b.key) ORDER BY b.key;

-- name: dropKeyFigures
DELETE FROM body_figures WHERE body_key = $1;

-- name: keyFigures
SELECT year, phase, scope, main, kameral, edition, residents, residents_date, figure, hundredths, per_resident, status, document, page, value_ids
FROM body_figures WHERE body_key = $1 ORDER BY year, main DESC, scope DESC, phase, figure;
