package budgetgen

import (
	"fmt"
	"slices"
)

func (d *document) printHeading(u *unit) {
	defer d.muteIf(d.omitsHeading(u))()
	large, small := d.headingFace(11*pt), d.face(850)
	path := u.path()
	ancestors := path[:len(path)-1]
	switch d.Heading {
	case HeadingPath:
		d.printPath(path)
	case HeadingReverse:
		d.write(large, u.word+" "+u.code+" "+u.name)
		for _, a := range slices.Backward(ancestors) {
			d.write(small, a.word+" "+a.code+" "+a.name)
		}
	case HeadingColon:
		for _, a := range ancestors {
			d.write(small, a.word+": "+a.code+" - "+a.name)
		}
		d.write(large, u.word+": "+u.code+" - "+u.name)
	case HeadingBare:
		// A lone "1" or "I" would pass for the number of a chapter.
		if len(u.code) > 2 && u.word != "Dezernat" {
			d.write(large, u.code+"   "+u.name)
			break
		}
		d.write(large, u.word+" "+u.code+"   "+u.name)
	case HeadingSplit:
		d.right(d.left+d.width, d.y+large.Size, large, u.word+" "+u.code)
		d.write(large.Fit(u.name, d.width*6/10), u.name)
	case HeadingAfter:
		d.right(d.left+d.width, d.y+large.Size, large, u.code)
		d.write(large.Fit(u.word+": "+u.name, d.width*7/10), u.word+": "+u.name)
	case HeadingBrackets:
		d.write(large, u.word+" "+u.name+" ("+u.code+")")
	case HeadingBox:
		d.printBox(path)
	case HeadingBlock:
		d.printBlock(path)
	case HeadingHead:
		d.page.Text(d.left, 27*pt, d.face(8*pt), u.word+" "+u.code+" "+u.name)
	case HeadingFoot:
		d.page.Text(d.left, d.page.Height-17*pt, d.face(8*pt), u.word+" "+u.code+" "+u.name)
	default:
		d.write(large, u.word+" "+u.code+" "+u.name)
	}
	d.y += 4 * pt
}

func (d *document) printPath(path []*unit) {
	const leading, inset = 14 * pt, 6 * pt
	height := len(path)*leading + inset
	if d.Shaded {
		d.page.Fill(d.left, d.y, d.width, height, d.tint())
	} else {
		d.page.Line(d.left, d.y+height, d.left+d.width, d.y+height, 2*hairline)
	}
	for i, u := range path {
		face := d.face(9 * pt)
		if i == len(path)-1 {
			face = d.headingFace(10 * pt)
		}
		y := d.y + (i+1)*leading - pt
		d.page.Text(d.left+inset, y, face, u.word)
		d.page.Text(d.left+100*pt, y, face, u.code)
		d.page.Text(d.left+175*pt, y, face, u.name)
	}
	d.y += height + inset
}

// printBox prints a form in which the unit's path stands between the codes of those who run it.
func (d *document) printBox(path []*unit) {
	u := path[len(path)-1]
	serial := slices.Index(path[0].parent.all(), u)
	office := &unit{word: "Amt", code: fmt.Sprint(10 * (1 + serial%3)), name: []string{"Hauptamt", "Kämmerei", "Ordnungsamt"}[serial%3]}
	costCentre := &unit{word: "Kostenstelle", code: fmt.Sprint(410000 + 130*serial), name: u.name}
	fields := slices.Clone(path)
	if len(u.children) == 0 {
		fields = append(fields, office, costCentre)
	}
	const leading, inset = 12 * pt, 5 * pt
	face, top := d.face(850), d.y
	for _, f := range fields {
		d.y += leading
		d.page.Text(d.left+inset, d.y, face, f.word+":")
		d.page.Text(d.left+100*pt, d.y, face, f.code)
		d.page.Text(d.left+175*pt, d.y, face, f.name)
	}
	d.y += inset
	right := d.left + d.width
	for _, side := range [][4]int{{d.left, top, right, top}, {d.left, d.y, right, d.y}, {d.left, top, d.left, d.y}, {right, top, right, d.y}} {
		d.page.Line(side[0], side[1], side[2], side[3], hairline)
	}
	d.y += inset
}

// printBlock prints the levels side by side: each word above its name and code.
func (d *document) printBlock(path []*unit) {
	const levels = 3
	width := d.width / levels
	for i, u := range path {
		face, text := d.headingFace(9*pt), u.name+"  "+u.code
		d.page.Text(d.left+i*width, d.y+8*pt, d.face(7*pt), u.word)
		d.page.Text(d.left+i*width, d.y+19*pt, face.Fit(text, width-16*pt), text)
	}
	d.y += 26 * pt
}

// printSheet fills a page with a unit's name and who answers for it. Its tables start on the next.
func (d *document) printSheet(u *unit) {
	face := d.face(850)
	d.write(bold(face), "Verantwortlich")
	d.write(face, "Fachbereichsleitung")
	d.write(bold(face), "Auftragsgrundlage")
	d.write(face, "Hauptsatzung, Beschlüsse des Rates zur Aufgabe "+u.name)
	d.startPage(d.planPaper())
}
