package lexicon

// rule gives a concept to the labels that match. Within a list the first match wins.
type rule struct {
	when pattern
	then Definition
}

const (
	isResult   = "ergebnis|ueberschuss|fehlbetrag|saldo"
	isInternal = "intern|intleist|innerenverr|innereverr|sekundaer"
	isExtra    = "ausserord|^ao"
	isRunning  = "laufend|lfd|verwaltungst|verwt"
	isBalance  = "saldo|salden|ueberschuss|fehlbetrag|bedarf|cashflow|zufluss|abfluss"
)

var ergebnisRules = []rule{
	{"minderaufw ergebnis", ergebnisNachMinderaufwand},
	{"minderaufw", Minderaufwand},
	{"bilanzgewinn|bilanzverlust|bilanzergebnis", bilanzergebnis},
	{"^konzern " + isResult, konzernergebnis},
	{"gesellschafter " + isResult + "|anteil", andereGesellschafter},
	{"^ueberschussgem|^ueberschussnach1|^zufuehrungzumueberschuss", Ueberschusszufuehrung},
	{"^einstellung|^zufuehrung ruecklage", einstellung},
	{"^entnahme|^inanspruchnahme ruecklage", entnahme},
	{"^verrechnungeines|^verrechnungdes|^verrechnungmit|^minderungdes|^verwendungdes|^fehlbetragsvortrag|^vortrageines", ergebnisverwendung},
	{"fehlbetr vorjahr !^jahresergebnis|^ergebnis|^ordentl|^sonderergebnis|^gesamtergebnis", fehlbetraege},
	{"^ergebnisvortrag|^gewinnvortrag|^verlustvortrag|^vortrag", ergebnisvortrag},
	{"ergebnis nach|unter|einschl ruecklage|inanspruchn|fehlbetragsabd", ergebnisNachRuecklagen},
	{"ergebnis vorber|vorint|vorden|vorverr|vorveraend|ohneint", Jahresergebnis},
	{isInternal + " ergebnis|ueberschuss nach|unter|einschl|inkl|mitint", ErgebnisNachInternen},
	{"nettoressourcen", ErgebnisNachInternen},
	{isInternal + "|^kalk " + isResult, internesErgebnis},
	{isInternal + " ertr|erloes|entlast", interneErtraege},
	{isInternal + " aufw|kosten|belast", interneAufwendungen},
	{"^kalk", kalkulatorisch},
	{"^verrechnungssaldo|^saldoderverrechn", verrechnungssaldo},
	{"^verrechnete ertr", verrechneteErtraege},
	{"^verrechnete aufw", verrechneteAufwendungen},
	{"^jahresergebnis|^jahresueberschuss|^jahresfehlbetrag|^gesamtergebnis|^gesamtueberschuss|^gesamtfehlbetrag|^gesamtjahreserg", Jahresergebnis},
	{"^sonderergebnis", AusserordentlichesErgebnis},
	{isExtra + " ergebnis|saldo", AusserordentlichesErgebnis},
	{isExtra + " aufw ueberschuss", SummeAusserordentlicherAufwand},
	{isExtra + " ertr", AusserordentlicheErtraege},
	{isExtra + " aufw", AusserordentlicheAufwendungen},
	{"^finanzergebnis|^gesamtfinanzergebnis", Finanzergebnis},
	{"^saldo zins|finanzertr", Finanzergebnis},
	{"^ord|^saldoderord ergebnis|saldo", OrdentlichesErgebnis},
	{"ergebnis|saldo " + isRunning + "|^verwaltungserg|^betriebserg|gewoehnlich", Verwaltungsergebnis},
	{"^ergebnis|^teilergebnis|^ueberschuss|^fehlbetrag|^saldo|^zuschussbedarf|^produktergebnis|^budgetergebnis|^teilhaushaltsergebnis !^ergebnisaus", Jahresergebnis},
	{"^ord|^laufende|^lfd|^ertrauslaufend|^ertrauslfd|^ertralfd|^ertrausderl|^ertrausverw ertr !aufloes|veraeuss", OrdentlicheErtraege},
	{"^ord|^laufende|^lfd|^aufwauslaufend|^aufwauslfd|^aufwalfd|^aufwausderl|^aufwausverw aufw", OrdentlicheAufwendungen},
	{"^ertr$|^gesamtertraege$|^ertrgesamt$|^ertrinsgesamt$", Ertraege},
	{"^aufw$|^gesamtaufwendungen$|^aufwgesamt$|^aufwinsgesamt$", Aufwendungen},

	{"^personal versorg", PersonalUndVersorgung},
	{"personal aufw|kosten", Personal},
	{"versorgung aufw", Versorgung},
	{"sach dienstl", sachaufwand},
	{"^materialaufw|^sachaufw|fuersachu", sachaufwand},
	{"transferaufw|transferleist aufw", transferaufwand},
	{"abschreib|^afa", abschreibungen},
	{"steueraufw|umlageverpfl", steueraufwand},
	{"aufw laufendezw|lfdzw|zuweis|zuschuess|besonderefinanz", zuschussaufwand},
	{"zins|finanzaufw aufw", Finanzaufwendungen},
	{"sozialesich|sozialensich|sozsich !ertr", sozialaufwand},
	{"^sonst|^andere|^uebrige aufw", sonstigerAufwand},

	{"sozialensich|sozsich", sozialErtraege},
	{"^steuer|aussteuern", steuern},
	{"^zuwend|^zuweis|^ertrauszuw|^ertrazuw", zuwendungen},
	{"sonderposten|aufgeloest|aufloesung|sopo", sonderposten},
	{"transfer", transferErtraege},
	{"eigenleist bestand", eigenleistungenBestand},
	{"eigenleist", eigenleistungen},
	{"bestandsver|bestandes|bestands", bestandsveraenderungen},
	{"privatr|privrechtl", privatEntgelt},
	{"oeff entgelt|gebuehr", oeffentlichEntgelt},
	{"^gebuehren", oeffentlichEntgelt},
	{"kostenerst|kostenersatz|kostenumlag", erstattungen},
	{"zins|finanzertr", Finanzertraege},
	{"^sonst|^andere|^uebrige ertr", sonstigeErtraege},
}

const (
	isSale        = "veraeuss|verkauf|abgaeng|abgang|veraenderungdesanlage"
	isLiquidLoan  = "liquiditaetssich|kassenkredit|liquiditaetskredit|zahlungsfaehigkeit"
	isThirdParty  = "fremde|durchlaufend|haushaltsunwirks|nichthaushaltswirks"
	isInvesting   = "investitionst|investiv|invtaet|investtaet|investitonst|invt$"
	isOnlyPayment = "^einz|^ausz|^investive"
)

var finanzRules = []rule{
	{"bestand inneredarlehen|innerendarlehen", innereDarlehen},
	{"^saldo laufend 31dez|3112 vorjahr", saldoVortrag},
	{"^saldo laufend 31dez|3112", saldoKumuliert},
	{"anfangsbestand|amanfang|zubeginn|jahresbeginn|jahresanfang|zumanfang|zum0101|zum11 !^endbestand", Anfangsbestand},
	{isThirdParty + " " + isBalance + "|aenderung", saldoFremdeMittel},
	{"^haushaltsunwirksamevorg|^haushaltsunwirksamenvorg", saldoFremdeMittel},
	{isThirdParty + " einz", fremdeEinzahlungen},
	{isThirdParty + " ausz", fremdeAuszahlungen},
	{"aenderung mittel|bestand !anlagever", Bestandsaenderung},
	{"endbestand|amende|zumende|jahresende|^liquidemittel|^bestandanliquiden|3112", Endbestand},
	{"finanzmittelueberschuss salden", Bestandsaenderung},
	{"saldo|salden finanzierungst liqu !ohne", saldoFinanzierungReserven},
	{"^salden", Bestandsaenderung},
	{isBalance + " liquiditaetsres|" + isLiquidLoan + " !ohne", saldoLiquiditaet},
	{"liquiditaetsres einz", reserveEinzahlungen},
	{"liquiditaetsres ausz", reserveAuszahlungen},
	{isBalance + " finanzierungst|finanztaet|finanzt$|kredit", saldoFinanzierung},
	{isBalance + " " + isRunning + " invest", Finanzmittelsaldo},
	{isBalance + " " + isRunning + "|ergebnishaushalt|ergebnisrechnung|ergebnishh", SaldoLaufend},
	{isBalance + " invest|invtaet|massnahme !^gesamtausgabebedarf|^ausz|^einz", SaldoInvestitionen},
	{"^saldo zins", saldoZinsen},
	{"^saldo " + isInternal, internesErgebnis},
	{"^saldo ordentlichenund|ordentlund|ordu", saldoOrdentlichUndAusser},
	{"^saldo ausserord", saldoAusserordentlich},
	{"^saldo ordentl", saldoOrdentlich},
	{"^saldo|^zuschussbedarf|^ueberschuss|^fehlbetrag|mittelueberschuss|mittelfehlbetrag|mittelbedarf|^finanzierungssaldo|mittelsaldo", Finanzmittelsaldo},
	{"^gesamtkosten", gesamtkosten},
	{"einz ^einzausl|^einzal|^einzausderl|^einzl|^laufende|^lfd|^ordentl !liqu|leistung", LaufendeEinzahlungen},
	{"ausz ^auszausl|^auszal|^auszausderl|^auszl|^auszfuerlaufendeverw|^laufende|^lfd|^ordentl !liqu|leistung", LaufendeAuszahlungen},
	{isOnlyPayment + " einz " + isInvesting + " !sonst|zuwend|zuweis|beitr|kredit|darlehen|" + isSale, InvestiveEinzahlungen},
	{isOnlyPayment + " ausz " + isInvesting + " !sonst|zuwend|zuweis|kredit|darlehen|erwerb|foerder", InvestiveAuszahlungen},
	{"^einz finanzierungst !kredit|darlehen|sonst", FinanzierungEinzahlungen},
	{"^ausz finanzierungst !kredit|darlehen|sonst", FinanzierungAuszahlungen},
	{"^einz$|^gesamteinzahlungen$|^einzgesamt$|^einzinsgesamt$|^einzdesfinanz|^einzdermassn|^einzmassn", Einzahlungen},
	{"^ausz$|^gesamtauszahlungen$|^auszgesamt$|^auszinsgesamt$|^auszdesfinanz|^auszdermassn|^auszmassn", Auszahlungen},

	{isLiquidLoan + " tilg|rueckzahl|^ausz", LiquiditaetskreditTilgung},
	{isLiquidLoan, LiquiditaetskreditAufnahme},
	{"tilg", Tilgung},
	{"aufnahme", Kreditaufnahme},
	{"ausleih|kreditgewaehr|darlehensgewaehr ausz|^gewaehr", ausleihungen},
	{"ausleih|rueckfl|kreditgewaehr", rueckfluesse},
	{"geringwert " + isSale, geringwertig},
	{isSale + " finanzanl|finanzverm", verkaufFinanzanlagen},
	{isSale, verkaufSachanlagen},
	{"sach dienstl", sachaufwand},
	{"transfer ausz", transferAuszahlungen},
	{"aktivierbar", foerderung},
	{"^ausz|^investitionsfoerder|^geleistet foerder", foerderung},
	{"invest zuwend|zuweis|zuschuess andritte|anprivate|anvereine|anuebrige|anunternehmen|geleistet", foerderung},
	{"^ausz invest zuwend|zuweis|zuschuess", foerderung},
	{"invest zuwend|zuweis|zuschuess !ausgenommen|ohneinvest|nichtfuerinvest", investitionszuwendungen},
	{"beitraeg !ausz|versorg|sozial|^oeff", beitraege},
	{"^einz finanzanl|finanzverm", verkaufFinanzanlagen},
	{"^einz sachanl|immateriell|vorraet|anlageverm", verkaufSachanlagen},
	{"^einz baumassn", sonstigeInvestEinz},
	{"baumassn|hochbau|tiefbau", baumassnahmen},
	{"grundst|unbewegl", grundstuecke},
	{"finanzanl|finanzverm", finanzanlagen},
	{"bewegl|beweg|uebrigemsach|sonstigesach|ausstattung", beweglich},
	{"immateriell", immateriell},
	{"sachanl|eigeneinvest|sachverm|anlageverm", sachanlagen},
	{"sonst|uebrig invest ausz", sonstigeInvestAusz},
	{"sonst|uebrig invest", sonstigeInvestEinz},

	{"^personal versorg", personalVersorgungAusz},
	{"personal", personalAuszahlungen},
	{"versorgung", versorgungAuszahlungen},
	{"ausz steuer|umlageverpfl", steueraufwand},
	{"ausz laufendezw|lfdzw|zuweis|zuschuess|besonderefinanz", zuschussaufwand},
	{"zins|finanzausz ausz", Zinsauszahlungen},
	{"sozialesich|sozialensich|sozsich !einz", sozialAuszahlungen},
	{"^ausserord|^ao ausz", aoAuszahlungen},
	{"^sonst|^andere|^uebrige ausz", sonstigeAuszahlungen},

	{"sozialensich|sozsich", sozialEinzahlungen},
	{"^steuer|aussteuern", steuern},
	{"^zuwend|^zuweis|^einzauszuw|^einzazuw", zuwendungen},
	{"transfer|transer", transferEinzahlungen},
	{"privatr|privrechtl", privatEntgelt},
	{"oeff entgelt|gebuehr", oeffentlichEntgelt},
	{"^gebuehren", oeffentlichEntgelt},
	{"kostenerst|kostenersatz|kostenumlag", erstattungen},
	{"zins|finanzeinz", Zinseinzahlungen},
	{"^ausserord|^ao einz", aoEinzahlungen},
	{"^sonst|^andere|^uebrige einz", sonstigeEinzahlungen},
}

var kameralRules = []rule{
	{"saldo|ueberschuss|zuschussbedarf|zuschuss$|^zuschuss|fehlbetrag|^abgleich|^differenz|^ergebnis|^abschluss$|mehrausgaben|unterschied", Saldo},
	{"einnahm|einn$", Einnahmen},
	{"ausgab|ausg$", Ausgaben},
}

// opposites pairs the concepts whose labels can be the same for income and for spending.
var opposites = [][2]Definition{
	{sonstigeInvestEinz, sonstigeInvestAusz},
	{investitionszuwendungen, foerderung},
	{verkaufSachanlagen, sachanlagen},
	{verkaufSachanlagen, grundstuecke},
	{verkaufSachanlagen, beweglich},
	{verkaufSachanlagen, immateriell},
	{verkaufFinanzanlagen, finanzanlagen},
	{rueckfluesse, ausleihungen},
	{zuwendungen, zuschussaufwand},
	{steuern, steueraufwand},
	{transferErtraege, transferaufwand},
	{transferEinzahlungen, transferAuszahlungen},
	{sozialErtraege, sozialaufwand},
	{sozialEinzahlungen, sozialAuszahlungen},
	{Finanzertraege, Finanzaufwendungen},
	{Zinseinzahlungen, Zinsauszahlungen},
	{sonstigeInvestEinz, baumassnahmen},
}

// Opposite gives the concept that the same label has where the money flows the other way, if there is one.
func (d Definition) Opposite() Definition {
	for _, pair := range opposites {
		if pair[0] == d {
			return pair[1]
		}
		if pair[1] == d {
			return pair[0]
		}
	}
	return Definition{}
}
