-- A comparison reads one year of many runs. The index starts with the run, so an import only appends to it.
CREATE INDEX series_by_year ON series (run, statement, year, part, unit, phase);
