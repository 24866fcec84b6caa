package invoice

import (
	"strings"
)

// role is what an amount's label says that it is.
type role uint8

const (
	roleNone     role = iota
	roleOther         // a price, a quantity, a sum that is carried over
	roleCharge        // shipping, a fee, rounding
	roleDiscount      // whichever sign it is printed with
	rolePaid
	roleNet
	roleTax
	roleSum // a total that does not say whether tax is in it
	roleDue
	roleGross
)

const (
	taxWords        = `(?:[a-z]*steuern?|ust|mwst|mw st|vat|tva|btw|tax|taxe|taxes|[csi]?gst|hst|pst|qst|tps|tvq|omzetbelasting)`
	oldBalanceWords = `previous|prior\b|last (?:bill|invoice|statement)|balance (?:brought )?forward|past due|overdue|arrears|opening balance|precedent|anterieur|ancien solde|impaye|\bvorig|vormonat|ruckstand|saldovortrag|alter saldo|offene posten|achterstand|solde au|saldo (?:per|vom|zum)|balance as (?:of|at)`
	totalWords      = `total|totaal|summe|gesamt|betrag|bedrag|montant|amount`
)

// roles are tried in order.
var roles = []struct {
	role    role
	pattern phrases
}{
	{roleOther, phrasesOf(`skonto|escompte|ubertrag|vortrag|transporteren|seitensumme|summe seite|page total|total (?:de la )?page|` + oldBalanceWords + `|(?:brought|carried) (?:forward|over)|\breport(?:er|e)?\b|vorjahr|ursprunglich|einzelpreis|(?:netto|brutto)preis|gewicht|menge|verbrauch\b|unit price|weight|quantit|\bqty|hours|stunden|saving|saved|ersparnis|gespart|economi|bespaar|points|punkte|limit\b|capital|indemnite|penalit|unitaire|poids|aantal|kapitaa?l|lohnanteil|lohnkosten|arbeitskosten|35a|to date|versicherungssumme|auftrags(?:summe|wert)|angebot|(?:du|le) (?:devis|marche|contrat)|contract (?:sum|value|total|amount)|quoted?\b|offerte|aanneemsom|jahres(?:summe|umsatz)|per (?:year|annum)|(?:customer|job) (?:total )?balance|kontostand|^(?:ihr )?guthaben$`)},
	{rolePaid, phrasesOf(`anzahlung|\bzahlungen\b|^zahlung\b|^reglement|^paiement|^betaling\b|abschlag|teilbetrage|\bbezahlt|gezahlt|erhalten|geleistet|\bpaid|prepa(?:id|y)|deposit|payments? (?:received|made|applied)|^(?:less |total )?payments?$|amount (?:applied|received|charged)|acompte|deja|\bregle\b|\bpaye\b|\bverse\b|encaisse|betaald|voldaan|aanbetaling|voorschot|termijnbedrag`)},
	{roleDiscount, phrasesOf(`rabatt|nachlass|minderung|gutschein|abschl|discount|allowance|coupon|voucher|\bpromo(?:tions?)?\b|rebate|remise|reduction|rabais|ristourne|korting`)},
	{roleCharge, phrasesOf(`zuschl|versand|fracht|porto|verpackung|rundung|pfand|trinkgeld|kurtaxe|ortstaxe|shipping|freight|postage|carriage|handling|surcharge|round(?:ing|ed| off)|\btip\b|gratuity|(?:city|tourist) tax|^charges? (?:amount|total)|frais|\bport\b|arrondi|taxe de sejour|debours|^(?:delivery|livraison|transport)$|verzend|bezorg|afronding|statiegeld|toeristenbelasting`)},
	{roleTax, phrasesOf(`enthalten|enthalt\b|darin|davon|\bdont\b|of which|waarvan|includes|^(?:in[ck]l|including|included) |^(?:\d+ )*` + taxWords + ` (?:\d+ )*(?:compris|inclu|inbegr|inkl|incl)|^` + taxWords + ` (?:payable|due|a payer)`)},
	{roleGross, phrasesOf(`brutto|\bgross\b|\bttc\b|\btvac\b|toutes taxes|` + taxWords + ` (?:compris|inclu|inbegr|inkl|incl)|\b(?:in[ck]l[a-z]*|einschl[a-z]*|inc|mit|with|met|avec|after) (?:\d+ |ges[a-z]* |der |all |sales )*` + taxWords)},
	{roleDue, phrasesOf(`zahlbetrag|zahlungsbetrag|zu zahlen|offene[rn]? (?:betrag|saldo)|noch offen|restzahlung|nachzahlung|restbetrag|falliger betrag|betrag fallig|(?:uberweisungs|einzugs|abbuchungs|forderungs)betrag|zu uberweisen|\bdue\b|payable|to pay|please pay|pay this|you owe|\bowing|^(?:(?:new|current|account|outstanding|remaining|total|closing|invoice) )?balance\b|a payer|a regler|\bsolde|(?:montant|total|reste|restant|somme) due?$|preleve|te betalen|te voldoen|openstaand|verschuldigd`)},
	{roleNet, phrasesOf(`netto|\bnet\b|\bht\b|\bhtva\b|hors|\b(?:ex[ck]l[a-z]*|exc|ex|ohne|without|before|vor|zonder|avant|pre) |zwischen(?:summe|total)|sub ?tota|sous total|positionssumme|warenwert|bemessungsgrundlage|basis|\bbase\b|grondslag|maatstaf|taxable|steuerpfl|belastbaar|untaxed|imposable|of lines|line total`)},
	{roleTax, phrasesOf(`\b` + taxWords + `(?:\b|\d|betrag|bedrag)`)},
	{roleGross, phrasesOf(`end(?:betrag|summe|preis)|gesamtbetrag|\b(?:rechnungs?|rechn|rech|re|rg|ges|brutto) ?(?:betrag|summe|total|wert)|rechnungs(?:betrag|summe)|gutschrifts?(?:betrag|summe)|grand total|(?:current|new) charges|charges (?:for )?this (?:month|period|bill)|(?:invoice|inv|bill|order) (?:total|amount|value)|total (?:amount|general|facture|invoice|de (?:la|votre) facture|(?:for |of )?this (?:invoice|bill|month|period))|montant (?:total|(?:de (?:la|votre|cette) )?facture)|totaalbedrag|(?:factuur|nota) ?(?:bedrag|totaal)|totaal (?:van )?(?:deze |uw |je )?(?:factuur|nota|maand)|eind(?:totaal|bedrag)`)},
	{roleSum, phrasesOf(`total|totaal|summe|gesamt|\bsomme\b|zusammen`)},
}

var (
	// folded is what a total says that it has in it, or has been reduced by.
	folded = patternOf(` (?:in[ck]l[a-z]*|inc|einschl[a-z]*|after|nach|apres|na|and|und|et|en) (?:versand|porto|shipping|delivery|frais|verzend|rabatt|discount|remise|korting|rundung|rounding)[a-z]*(?: de (?:port|livraison))?| (?:frais de )?port (?:compris|inclus)| (?:ohne abzug|ohne skonto|gerundet|rounded|arrondi)$`)
	// settled is a total that says that it has been paid.
	settled    = patternOf(`^(.*(?:ttc|brutto|gesamtbetrag|rechnungsbetrag|btw|vat\b).*?) (?:paid|paye|regle|bezahlt|betaald)\b.*`)
	oldBalance = phrasesOf(oldBalanceWords)
	namesTotal = phrasesOf(totalWords)
	// request ends a sentence that asks for the amount after it.
	request = phrasesOf(`(?:\b(?:[a-z]*betrag|summe|honorar|gebuhr|amount|total|sum|payment|fee|montant|somme|[a-z]*bedrag|totaal)(?: (?:von|in hohe von|uber|betragt|of|is|de|est de|s eleve a|van|ad|bedraagt))+|in hohe von|ten bedrage van|uberweisen sie(?: bitte)?|please (?:pay|remit|transfer)|you paid|^(?:betrag|amount|montant|bedrag|preis|price|prix|prijs|fare|honorar))$`)
	// outlook begins a line about what will be billed later, or one that is given for comparison.
	outlook = patternOf(`^(?:\S+ )?(?:zum vergleich|vorjahr|(?:neuer?|kunftiger?|nachster?|monatlicher?) (?:monatlicher )?(?:abschl|teilbetr|rechnung)|next (?:bill|invoice|payment)|estimated|(?:prochaine?|nouvelle)s? (?:facture|mensualit|echeanc)|nieuwe? (?:termijn|voorschot|maandbedrag))`)
	untaxed = phrasesOf(`reverse charge|steuerschuld|\b13b\b|kleinunternehm|steuerfrei|steuerbefreit|autoliquidation|tva non applicable|exoner|verlegd|vrijgesteld|exempt`)
	// wholeInvoice says that a total is the invoice's, whatever else is collected with it.
	wholeInvoice = phrasesOf(`rechnungs|invoice|bill|charges|factu|nota`)
)

// labelWords is more than a label has, and less than a sentence.
const labelWords = 9

func roleOf(label string) role {
	if strings.Count(label, " ") >= labelWords {
		return roleNone
	}
	if namesTotal.MatchString(label) {
		label = settled().ReplaceAllString(folded().ReplaceAllString(label, ""), "$1")
	}
	label = strings.Replace(label, "to be paid", "to pay", 1)
	for _, r := range roles {
		if r.pattern.MatchString(label) {
			return r.role
		}
	}
	return roleNone
}
