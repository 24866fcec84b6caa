-- What keyfigure.Compute gives for each body. It is worked out again whenever the body's standings are.
CREATE TABLE body_figures (
    body_key       TEXT NOT NULL,
    year           INTEGER NOT NULL,
    phase          TEXT NOT NULL,
    scope          TEXT NOT NULL,
    figure         TEXT NOT NULL,
    main           BOOLEAN NOT NULL,
    kameral        BOOLEAN NOT NULL,
    edition        TEXT NOT NULL,
    residents      INTEGER,
    residents_date TEXT,
    hundredths     BIGINT NOT NULL,
    per_resident   BIGINT,
    status         TEXT NOT NULL,
    document       TEXT NOT NULL,
    page           INTEGER NOT NULL,
    value_ids      TEXT NOT NULL,
    PRIMARY KEY (body_key, year, phase, scope, figure)
) WITHOUT ROWID;
INSERT INTO unranked (body) SELECT id FROM bodies WHERE id NOT IN (SELECT body FROM unranked);

CREATE VIEW key_figure_values AS
SELECT b.name AS body, b.ags, f.body_key, f.year, f.phase, f.scope, f.main, f.kameral, f.edition, f.residents, f.residents_date,
    f.figure, f.hundredths / 100.0 AS value, f.per_resident / 100.0 AS per_resident, f.status, f.document, f.page, f.value_ids
FROM body_figures f JOIN bodies b ON b.key = f.body_key;

-- A test holds its columns equal to those of 'beleg figures'.
CREATE VIEW key_figures AS
SELECT body, ags, body_key, year, phase, scope, CASE WHEN kameral THEN 'kameral' ELSE 'doppik' END AS accounting, edition, residents, residents_date,
    MAX(CASE figure WHEN 'income' THEN value END) AS income, MAX(CASE figure WHEN 'income' THEN per_resident END) AS income_per_resident,
    MAX(CASE figure WHEN 'spending' THEN value END) AS spending, MAX(CASE figure WHEN 'spending' THEN per_resident END) AS spending_per_resident,
    MAX(CASE figure WHEN 'result' THEN value END) AS result, MAX(CASE figure WHEN 'result' THEN per_resident END) AS result_per_resident,
    MAX(CASE figure WHEN 'taxes' THEN value END) AS taxes, MAX(CASE figure WHEN 'taxes' THEN per_resident END) AS taxes_per_resident,
    MAX(CASE figure WHEN 'grants' THEN value END) AS grants, MAX(CASE figure WHEN 'grants' THEN per_resident END) AS grants_per_resident,
    MAX(CASE figure WHEN 'staff_costs' THEN value END) AS staff_costs, MAX(CASE figure WHEN 'staff_costs' THEN per_resident END) AS staff_costs_per_resident,
    MAX(CASE figure WHEN 'transfers' THEN value END) AS transfers, MAX(CASE figure WHEN 'transfers' THEN per_resident END) AS transfers_per_resident,
    MAX(CASE figure WHEN 'kreisumlage' THEN value END) AS kreisumlage, MAX(CASE figure WHEN 'kreisumlage' THEN per_resident END) AS kreisumlage_per_resident,
    MAX(CASE figure WHEN 'interest' THEN value END) AS interest, MAX(CASE figure WHEN 'interest' THEN per_resident END) AS interest_per_resident,
    MAX(CASE figure WHEN 'investments' THEN value END) AS investments, MAX(CASE figure WHEN 'investments' THEN per_resident END) AS investments_per_resident,
    MAX(CASE figure WHEN 'debt' THEN value END) AS debt, MAX(CASE figure WHEN 'debt' THEN per_resident END) AS debt_per_resident,
    MAX(CASE figure WHEN 'investment_loans' THEN value END) AS investment_loans, MAX(CASE figure WHEN 'investment_loans' THEN per_resident END) AS investment_loans_per_resident,
    MAX(CASE figure WHEN 'cash_loans' THEN value END) AS cash_loans, MAX(CASE figure WHEN 'cash_loans' THEN per_resident END) AS cash_loans_per_resident,
    MAX(CASE figure WHEN 'reserves' THEN value END) AS reserves, MAX(CASE figure WHEN 'reserves' THEN per_resident END) AS reserves_per_resident,
    MAX(CASE figure WHEN 'equity' THEN value END) AS equity, MAX(CASE figure WHEN 'equity' THEN per_resident END) AS equity_per_resident,
    MAX(CASE figure WHEN 'balance_sheet_total' THEN value END) AS balance_sheet_total, MAX(CASE figure WHEN 'balance_sheet_total' THEN per_resident END) AS balance_sheet_total_per_resident,
    MAX(CASE figure WHEN 'posts' THEN value END) AS posts,
    MAX(CASE figure WHEN 'hebesatz_grundsteuer_a' THEN value END) AS hebesatz_grundsteuer_a,
    MAX(CASE figure WHEN 'hebesatz_grundsteuer_b' THEN value END) AS hebesatz_grundsteuer_b,
    MAX(CASE figure WHEN 'hebesatz_gewerbesteuer' THEN value END) AS hebesatz_gewerbesteuer,
    MAX(CASE figure WHEN 'aufwandsdeckungsgrad' THEN value END) AS aufwandsdeckungsgrad,
    MAX(CASE figure WHEN 'steuerquote' THEN value END) AS steuerquote,
    MAX(CASE figure WHEN 'zuwendungsquote' THEN value END) AS zuwendungsquote,
    MAX(CASE figure WHEN 'personalintensitaet' THEN value END) AS personalintensitaet,
    MAX(CASE figure WHEN 'transferaufwandsquote' THEN value END) AS transferaufwandsquote,
    MAX(CASE figure WHEN 'zinslastquote' THEN value END) AS zinslastquote,
    MAX(CASE figure WHEN 'eigenkapitalquote' THEN value END) AS eigenkapitalquote,
    COALESCE(GROUP_CONCAT(CASE WHEN status <> 'verified' THEN figure END, ' '), '') AS unverified
FROM key_figure_values WHERE main
GROUP BY body, ags, body_key, year, phase, scope, kameral, edition, residents, residents_date;
