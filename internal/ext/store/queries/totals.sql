-- name: describeBody
UPDATE bodies SET has_values = $2, folded = $3, untitled = $4 WHERE key = $1 RETURNING id;

-- name: dropBodyYears
DELETE FROM body_years WHERE body = $1;

-- name: dropTotals
DELETE FROM totals WHERE body = $1;

-- name: totalsOfAll
SELECT y.body_key, y.columns, y.sources, COALESCE(t.phase, ''), t.cents, COALESCE(t.unverified, 0), COALESCE(t.pages, ''), COALESCE(t.notes, '')
FROM body_years y LEFT JOIN totals t ON t.body = y.body AND t.year = y.year AND t.concept = $1
WHERE y.year = $2;

-- name: totalsOfBody
SELECT y.body_key, y.columns, y.sources, COALESCE(t.phase, ''), t.cents, COALESCE(t.unverified, 0), COALESCE(t.pages, ''), COALESCE(t.notes, '')
FROM body_years y LEFT JOIN totals t ON t.body = y.body AND t.year = y.year AND t.concept = $1
WHERE y.year = $2 AND y.body = (SELECT id FROM bodies WHERE key = $3);

-- name: commonYear
SELECT COALESCE((SELECT year FROM body_years WHERE own GROUP BY year ORDER BY COUNT(*) DESC, year DESC LIMIT 1), 0);

-- name: allPopulations
SELECT level || ':' || ars, as_of, population FROM populations ORDER BY level, ars, as_of;
