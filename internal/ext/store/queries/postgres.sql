-- name: boundIdleness.postgres
-- A node that freezes inside a transaction would otherwise keep its locks, and so its jobs.
SET LOCAL idle_in_transaction_session_timeout = '60s';
