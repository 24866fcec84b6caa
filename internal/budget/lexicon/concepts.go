package lexicon

import "beleg/internal/budget"

// Block is a set of the sections that statements are divided into. A result adds up the rows of its blocks.
type Block uint16

// The blocks.
const (
	Ordinary Block = 1 << iota
	Interest
	Extraordinary
	Internal
	Saving
	Offset // set off against the reserve, and printed only for information
	Appropriation
	Investment
	Loans
	Liquidity
	ThirdParty
	Cash

	// Running results add up everything above them.
	Running Block = 1<<16 - 1
)

// Definition is an entry in the closed list of concepts.
type Definition struct {
	Concept   budget.Concept
	Direction budget.Direction
	Block     Block
	// Sum marks totals and results.
	Sum bool
}

// Additive reports whether a row of this concept is part of a year's income or spending.
func (d Definition) Additive() bool {
	return d.Block == Running || d.Block&(Offset|Appropriation|Cash) == 0
}

var definitions []Definition

func define(id budget.Concept, direction budget.Direction, block Block, sum bool) Definition {
	d := Definition{id, direction, block, sum}
	definitions = append(definitions, d)
	return d
}

func in(id budget.Concept, b Block) Definition       { return define(id, budget.In, b, false) }
func out(id budget.Concept, b Block) Definition      { return define(id, budget.Out, b, false) }
func net(id budget.Concept, b Block) Definition      { return define(id, budget.Net, b, false) }
func totalIn(id budget.Concept, b Block) Definition  { return define(id, budget.In, b, true) }
func totalOut(id budget.Concept, b Block) Definition { return define(id, budget.Out, b, true) }
func result(id budget.Concept, b Block) Definition   { return define(id, budget.Net, b, true) }

// Definitions is the closed list of concepts.
func Definitions() []Definition { return definitions }

// Define looks a concept up in the closed list.
func Define(concept budget.Concept) (Definition, bool) {
	for _, d := range definitions {
		if d.Concept == concept {
			return d, true
		}
	}
	return Definition{}, false
}

// Income that Ergebnis and Finanz share.
var (
	steuern            = in("steuern", Ordinary)
	zuwendungen        = in("zuwendungen", Ordinary)
	transferErtraege   = in("transferertraege", Ordinary)
	sozialErtraege     = in("ertraege_soziale_sicherung", Ordinary)
	oeffentlichEntgelt = in("oeffentlich_rechtliche_entgelte", Ordinary)
	privatEntgelt      = in("privatrechtliche_entgelte", Ordinary)
	erstattungen       = in("kostenerstattungen", Ordinary)
)

// The Ergebnis statement.
var (
	sonderposten           = in("aufloesung_sonderposten", Ordinary)
	eigenleistungen        = in("aktivierte_eigenleistungen", Ordinary)
	bestandsveraenderungen = in("bestandsveraenderungen", Ordinary)
	eigenleistungenBestand = in("eigenleistungen_und_bestandsveraenderungen", Ordinary)
	sonstigeErtraege       = in("sonstige_ertraege", Ordinary)
	OrdentlicheErtraege    = totalIn("ordentliche_ertraege", Ordinary)

	Personal                = out("personalaufwendungen", Ordinary)
	Versorgung              = out("versorgungsaufwendungen", Ordinary)
	PersonalUndVersorgung   = out("personal_und_versorgungsaufwendungen", Ordinary)
	sachaufwand             = out("sach_und_dienstleistungen", Ordinary)
	abschreibungen          = out("abschreibungen", Ordinary)
	zuschussaufwand         = out("zuweisungen_und_zuschuesse", Ordinary)
	steueraufwand           = out("steuern_und_umlagen", Ordinary)
	transferaufwand         = out("transferaufwendungen", Ordinary)
	sozialaufwand           = out("aufwendungen_soziale_sicherung", Ordinary)
	sonstigerAufwand        = out("sonstige_aufwendungen", Ordinary)
	Ueberschusszufuehrung   = out("zufuehrung_ueberschuss", Ordinary|Extraordinary|Appropriation)
	OrdentlicheAufwendungen = totalOut("ordentliche_aufwendungen", Ordinary)
	Verwaltungsergebnis     = result("verwaltungsergebnis", Ordinary)

	Finanzertraege       = in("finanzertraege", Interest)
	Finanzaufwendungen   = out("finanzaufwendungen", Interest)
	Finanzergebnis       = result("finanzergebnis", Interest)
	OrdentlichesErgebnis = result("ordentliches_ergebnis", Ordinary|Interest)

	AusserordentlicheErtraege      = in("ausserordentliche_ertraege", Extraordinary)
	AusserordentlicheAufwendungen  = out("ausserordentliche_aufwendungen", Extraordinary)
	SummeAusserordentlicherAufwand = totalOut("ausserordentliche_aufwendungen_und_ueberschuss", Extraordinary)
	AusserordentlichesErgebnis     = result("ausserordentliches_ergebnis", Extraordinary)
	Ertraege                       = totalIn("ertraege", Running)
	Aufwendungen                   = totalOut("aufwendungen", Running)
	Jahresergebnis                 = result("jahresergebnis", Running)

	interneErtraege      = in("interne_ertraege", Internal)
	interneAufwendungen  = out("interne_aufwendungen", Internal)
	kalkulatorisch       = out("kalkulatorische_kosten", Internal)
	internesErgebnis     = result("saldo_interne_leistungen", Internal)
	ErgebnisNachInternen = result("ergebnis_nach_internen_leistungen", Running)

	Minderaufwand             = net("globaler_minderaufwand", Saving)
	ergebnisNachMinderaufwand = result("ergebnis_nach_minderaufwand", Running)

	verrechneteErtraege     = in("verrechnete_ertraege", Offset)
	verrechneteAufwendungen = out("verrechnete_aufwendungen", Offset)
	verrechnungssaldo       = result("verrechnungssaldo", Offset)

	fehlbetraege           = out("fehlbetraege_aus_vorjahren", Appropriation)
	ergebnisvortrag        = net("ergebnisvortrag", Appropriation)
	einstellung            = out("einstellung_in_ruecklagen", Appropriation)
	entnahme               = in("entnahme_aus_ruecklagen", Appropriation)
	ergebnisverwendung     = net("sonstige_ergebnisverwendung", Appropriation)
	ergebnisNachRuecklagen = result("ergebnis_nach_ruecklagen", Running)
	andereGesellschafter   = out("anteil_anderer_gesellschafter", Appropriation)
	konzernergebnis        = result("konzernergebnis", Running)
	bilanzergebnis         = result("bilanzergebnis", Running)
)

// The Finanz statement and investment measures.
var (
	transferEinzahlungen = in("transfereinzahlungen", Ordinary)
	sozialEinzahlungen   = in("einzahlungen_soziale_sicherung", Ordinary)
	Zinseinzahlungen     = in("zinseinzahlungen", Interest)
	geringwertig         = in("veraeusserung_geringwertiger_gegenstaende", Ordinary)
	sonstigeEinzahlungen = in("sonstige_einzahlungen", Ordinary)
	LaufendeEinzahlungen = totalIn("einzahlungen_laufende_verwaltung", Ordinary)

	personalAuszahlungen     = out("personalauszahlungen", Ordinary)
	versorgungAuszahlungen   = out("versorgungsauszahlungen", Ordinary)
	personalVersorgungAusz   = out("personal_und_versorgungsauszahlungen", Ordinary)
	Zinsauszahlungen         = out("zinsauszahlungen", Interest)
	transferAuszahlungen     = out("transferauszahlungen", Ordinary)
	sozialAuszahlungen       = out("auszahlungen_soziale_sicherung", Ordinary)
	sonstigeAuszahlungen     = out("sonstige_auszahlungen", Ordinary)
	LaufendeAuszahlungen     = totalOut("auszahlungen_laufende_verwaltung", Ordinary)
	SaldoLaufend             = result("saldo_laufende_verwaltung", Ordinary|Interest)
	saldoZinsen              = result("saldo_zinsen", Interest)
	saldoOrdentlich          = result("saldo_ordentliche_zahlungen", Ordinary|Interest)
	aoEinzahlungen           = in("ausserordentliche_einzahlungen", Extraordinary)
	aoAuszahlungen           = out("ausserordentliche_auszahlungen", Extraordinary)
	saldoAusserordentlich    = result("saldo_ausserordentliche_zahlungen", Extraordinary)
	saldoOrdentlichUndAusser = result("saldo_ordentliche_und_ausserordentliche_zahlungen", Running)

	investitionszuwendungen = in("investitionszuwendungen", Investment)
	beitraege               = in("beitraege", Investment)
	verkaufSachanlagen      = in("veraeusserung_sachanlagen", Investment)
	verkaufFinanzanlagen    = in("veraeusserung_finanzanlagen", Investment)
	rueckfluesse            = in("rueckfluesse_ausleihungen", Investment)
	sonstigeInvestEinz      = in("sonstige_investitionseinzahlungen", Investment)
	InvestiveEinzahlungen   = totalIn("einzahlungen_investitionen", Investment)

	grundstuecke          = out("erwerb_grundstuecke", Investment)
	baumassnahmen         = out("baumassnahmen", Investment)
	beweglich             = out("erwerb_bewegliches_vermoegen", Investment)
	immateriell           = out("erwerb_immaterielles_vermoegen", Investment)
	sachanlagen           = out("erwerb_sachanlagen", Investment)
	finanzanlagen         = out("erwerb_finanzanlagen", Investment)
	ausleihungen          = out("gewaehrung_ausleihungen", Investment)
	foerderung            = out("investitionsfoerderung", Investment)
	sonstigeInvestAusz    = out("sonstige_investitionsauszahlungen", Investment)
	InvestiveAuszahlungen = totalOut("auszahlungen_investitionen", Investment)
	SaldoInvestitionen    = result("saldo_investitionen", Investment)
	gesamtkosten          = totalOut("gesamtkosten_massnahme", Investment)
	Finanzmittelsaldo     = result("finanzmittelsaldo", Running)

	Kreditaufnahme             = in("kreditaufnahme", Loans)
	Tilgung                    = out("tilgung", Loans)
	LiquiditaetskreditAufnahme = in("aufnahme_liquiditaetskredite", Loans|Liquidity)
	LiquiditaetskreditTilgung  = out("tilgung_liquiditaetskredite", Loans|Liquidity)
	FinanzierungEinzahlungen   = totalIn("einzahlungen_finanzierung", Loans)
	FinanzierungAuszahlungen   = totalOut("auszahlungen_finanzierung", Loans)
	saldoFinanzierung          = result("saldo_finanzierung", Loans)
	reserveEinzahlungen        = in("aufloesung_liquiditaetsreserven", Liquidity)
	reserveAuszahlungen        = out("zufuehrung_liquiditaetsreserven", Liquidity)
	saldoLiquiditaet           = result("saldo_liquiditaet", Liquidity)
	saldoFinanzierungReserven  = result("saldo_finanzierung_und_liquiditaet", Loans|Liquidity)
	Einzahlungen               = totalIn("einzahlungen", Running)
	Auszahlungen               = totalOut("auszahlungen", Running)
	Bestandsaenderung          = result("aenderung_finanzmittelbestand", Running)

	fremdeEinzahlungen = in("einzahlungen_fremde_mittel", ThirdParty)
	fremdeAuszahlungen = out("auszahlungen_fremde_mittel", ThirdParty)
	saldoFremdeMittel  = result("saldo_fremde_mittel", ThirdParty)
	Anfangsbestand     = net("anfangsbestand_finanzmittel", Cash)
	Endbestand         = result("endbestand_finanzmittel", Running)
	innereDarlehen     = net("bestand_innere_darlehen", Cash)
	saldoVortrag       = net("vortrag_saldo_laufende_zahlungen", Cash)
	saldoKumuliert     = result("saldo_laufende_zahlungen_mit_vortrag", Running)
)

// Cash accounting: the Hauptgruppen of the Gruppierungsplan, and the totals.
var (
	hauptgruppen = [10]Definition{
		in("steuern_und_allgemeine_zuweisungen", Ordinary),
		in("einnahmen_verwaltung_und_betrieb", Ordinary),
		in("sonstige_finanzeinnahmen", Ordinary),
		in("einnahmen_vermoegenshaushalt", Ordinary),
		out("personalausgaben", Ordinary),
		sachausgaben,
		sachausgaben,
		out("laufende_zuweisungen_und_zuschuesse", Ordinary),
		out("sonstige_finanzausgaben", Ordinary),
		out("ausgaben_vermoegenshaushalt", Ordinary),
	}
	sachausgaben = out("saechlicher_aufwand", Ordinary)
	Einnahmen    = totalIn("einnahmen", Running)
	Ausgaben     = totalOut("ausgaben", Running)
	Saldo        = result("saldo", Running)
)

// Hauptgruppe gives the concept of a Gruppierung, which its first digit decides.
func Hauptgruppe(account string) Definition {
	if account == "" || !isDigit(account[0]) {
		return Definition{}
	}
	return hauptgruppen[account[0]-'0']
}
