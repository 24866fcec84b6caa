-- name: spendOf
SELECT COUNT(*), CAST(COALESCE(SUM(input), 0) AS BIGINT), CAST(COALESCE(SUM(output), 0) AS BIGINT),
       CAST(COALESCE(SUM(cache_read), 0) AS BIGINT), CAST(COALESCE(SUM(cache_write), 0) AS BIGINT), CAST(COALESCE(SUM(cost), 0) AS BIGINT)
FROM model_calls WHERE document = $1;

-- name: spendSince
SELECT COUNT(*), CAST(COALESCE(SUM(input), 0) AS BIGINT), CAST(COALESCE(SUM(output), 0) AS BIGINT),
       CAST(COALESCE(SUM(cache_read), 0) AS BIGINT), CAST(COALESCE(SUM(cache_write), 0) AS BIGINT), CAST(COALESCE(SUM(cost), 0) AS BIGINT)
FROM model_calls WHERE at >= $1;

-- name: takeModelTurn
UPDATE model_turn SET turn = turn + 1;

-- name: addCall
INSERT INTO model_calls (at, document, purpose, model, input, output, cache_read, cache_write, cost)
VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) RETURNING id;

-- name: settleCall
UPDATE model_calls SET input = $2, output = $3, cache_read = $4, cache_write = $5, cost = $6 WHERE id = $1;

-- name: dropCall
DELETE FROM model_calls WHERE id = $1;

-- name: modelAnswer
SELECT answer FROM model_answers WHERE key = $1;

-- name: addModelAnswer
INSERT INTO model_answers (key, answer) VALUES ($1, $2) ON CONFLICT (key) DO UPDATE SET answer = excluded.answer;

-- name: triageOf
SELECT scanned, asked, figures FROM triage WHERE document = $1;

-- name: setTriage
INSERT INTO triage (document, scanned, asked, figures) VALUES ($1, $2, $3, $4)
ON CONFLICT (document) DO UPDATE SET scanned = excluded.scanned, asked = excluded.asked, figures = excluded.figures;
