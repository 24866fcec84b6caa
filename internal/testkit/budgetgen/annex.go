package budgetgen

import "strconv"

// printAnnex binds in the plan of an Eigenbetrieb, which adds up perfectly and is not the town's.
func (d *document) printAnnex() {
	name := []string{"Abwasserwerk", "Bäderbetrieb", "Bauhof"}[d.Seed%3] + " " + d.Town
	if d.Wording%2 == 0 { // else the town's running head goes on
		d.owner = "Eigenbetrieb " + name
	}
	d.scope = "eigenbetrieb"
	d.startChapter("Wirtschaftsplan "+name, Portrait)
	d.y = 260 * pt
	d.writeCentred(d.headingFace(22*pt), "Wirtschaftsplan "+d.years())
	d.writeCentred(d.face(16*pt), name+"\nEigenbetrieb "+d.ofBody())

	works := newUnit("", "", "")
	works.ideas = []string{"Betriebsgebäude", "Fuhrpark"}
	d.ledger(3).fillProduct(works)
	d.startPage(d.planPaper())
	if d.Annex == AnnexCommercial {
		d.printTable(d.erfolgsplan(works))
		return
	}
	for _, b := range []book{operating, capital} {
		d.printTable(d.statementTable(d.dated(d.statementTitle("", b)), d.gesamt[b], works, b))
	}
}

func (d *document) erfolgsplan(works *unit) *table {
	t := &table{title: "Erfolgsplan " + d.years(), numberHead: "Nr.", labelHead: "Bezeichnung", columns: d.columns(withoutCommitments)}
	var result figures
	for i, item := range []struct{ label, kinds string }{
		{"Umsatzerlöse", "fee rent"}, {"Sonstige betriebliche Erträge", "grant sopo refund other"}, {"Materialaufwand", "goods"},
		{"Personalaufwand", "staff pension"}, {"Abschreibungen", "depr"}, {"Sonstige betriebliche Aufwendungen", "misc aid"},
	} {
		kinds := kindsOf(item.kinds)
		dir := kinds[0].direction()
		r := &row{number: strconv.Itoa(i+1) + ".", label: item.label, values: works.sum(operating, dir, kinds...), factor: 1}
		result.add(r.values, dir.towards(net))
		t.rows = append(t.rows, r)
	}
	t.rows = append(t.rows, &row{style: sumRow, number: "7.", label: "Jahresgewinn / Jahresverlust", values: &result, factor: 1})
	return t
}
