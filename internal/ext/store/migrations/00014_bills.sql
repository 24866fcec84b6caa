-- The number of an invoice or credit note that has gone to its targets, by which a repeat is found. It is '-' for one without.
ALTER TABLE inbox_documents ADD COLUMN bill TEXT NOT NULL DEFAULT '';
CREATE INDEX inbox_documents_by_bill ON inbox_documents (bill, kind);
