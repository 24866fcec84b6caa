-- name: bodiesOfDocument
SELECT DISTINCT d.sha256, b.key, b.name, b.ags, b.ars
FROM documents d
JOIN parts p ON p.run = d.current_run
JOIN editions e ON e.id = p.edition
JOIN bodies b ON b.id = e.body
WHERE d.sha256 BETWEEN $1 AND $2;

-- name: replacedRuns
SELECT DISTINCT p.run
FROM bodies b
JOIN editions e ON e.body = b.id
JOIN parts p ON p.edition = e.id
JOIN runs r ON r.id = p.run
JOIN documents d ON d.id = r.document AND d.current_run = r.id
JOIN origins was ON was.document = d.sha256
JOIN origins latest ON latest.url = was.url AND latest.member = was.member AND latest.latest
JOIN documents successor ON successor.sha256 = latest.document
JOIN parts same ON same.run = successor.current_run AND same.edition = e.id
WHERE b.key = $1 AND NOT EXISTS (SELECT 1 FROM origins o WHERE o.document = d.sha256 AND o.latest);

-- name: bodies
SELECT key, name, ags, ars FROM bodies WHERE has_values ORDER BY name, key;

-- name: bodiesNamed
SELECT key, name, ags, ars FROM bodies
WHERE has_values AND (ags = $1 OR ars = $1 OR folded = $2 OR untitled = $2 AND $2 <> '' OR key IN (SELECT value FROM json_each($3)))
ORDER BY name, key;

-- name: bodiesNamed.postgres
SELECT key, name, ags, ars FROM bodies
WHERE has_values AND (ags = $1 OR ars = $1 OR folded = $2 OR untitled = $2 AND $2 <> '' OR key = ANY (ARRAY(SELECT json_array_elements_text($3::text::json))))
ORDER BY name, key;
