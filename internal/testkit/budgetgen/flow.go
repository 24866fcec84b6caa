package budgetgen

import (
	"fmt"
	"strings"

	"beleg/internal/testkit/budgetgen/sheet"
)

const (
	pt           = sheet.Pt
	sideMargin   = 42 * pt
	topMargin    = 56 * pt
	bottomMargin = 48 * pt
	// pageShift is what binding margins move every other page by.
	pageShift = 14 * pt
	hairline  = 30

	accent     sheet.Color = 0x1f4e79
	accentTint sheet.Color = 0xdde8f3
	grey       sheet.Color = 0xe2e2e2
	lightGrey  sheet.Color = 0xf3f3f3
)

// flow is the place on the current page where printing goes on.
type flow struct {
	pages []*sheet.Page
	page  *sheet.Page
	paper Paper
	// left and width bound the type area; y is the top of what comes next.
	left, width, y int
	// owner is the name in the running head.
	owner string
	// onBreak reprints the heading that a continued page needs.
	onBreak func()
}

func (d *document) face(size int) sheet.Face {
	f := sheet.Face{Size: size}
	switch d.Font {
	case FontNarrow:
		f.Stretch = 82
	case FontSerif:
		f.Family = sheet.Times
	case FontMono:
		f.Family, f.Stretch = sheet.Courier, 85
	}
	return f
}

func (d *document) headingFace(size int) sheet.Face {
	f := d.face(size)
	if f.Bold = true; d.Colored {
		f.Color = accent
	}
	return f
}

func (d *document) tint() sheet.Color {
	if d.Colored {
		return accentTint
	}
	return grey
}

// startPage begins a page that continues nothing.
func (d *document) startPage(paper Paper) {
	d.paper, d.onBreak = paper, nil
	d.breakPage()
}

func (d *document) breakPage() {
	p := &sheet.Page{Width: sheet.A4Short, Height: sheet.A4Long}
	if d.paper != Portrait {
		p.Width, p.Height = p.Height, p.Width
		p.Turn = map[Paper]sheet.Turn{Rotate90: sheet.Rotate90, Rotate270: sheet.Rotate270, Sideways: sheet.Sideways}[d.paper]
	}
	if d.Watermark {
		if p.Watermark = "KOPIE"; d.Draft {
			p.Watermark = "ENTWURF"
		}
	}
	d.page, d.pages = p, append(d.pages, p)
	d.left, d.width, d.y = sideMargin, p.Width-2*sideMargin, topMargin
	if d.OddEvenShift {
		d.left += len(d.pages)%2*pageShift - pageShift/2
	}
	if len(d.pages) > 1 {
		d.runningHead()
	}
	if d.onBreak != nil {
		d.onBreak()
	}
}

func (d *document) runningHead() {
	face, foot := d.face(8*pt), d.page.Height-28*pt
	folio := fmt.Sprintf([]string{"Seite %d", "- %d -", "%d"}[d.Wording%3], len(d.pages))
	switch {
	case d.paper == Sideways:
		d.page.Folio = folio
	case d.Wording%3 == 0:
		d.right(d.left+d.width, foot, face, folio)
	default:
		d.centre(d.left, d.width, foot, face, folio)
	}
	if d.NoRunningHead {
		return
	}
	title := d.documentTitle()
	if d.owner != d.body() {
		title = "Wirtschaftsplan " + d.years()
	}
	d.page.Text(d.left, 38*pt, face, d.owner)
	d.right(d.left+d.width, 38*pt, face, title)
	d.page.Line(d.left, 42*pt, d.left+d.width, 42*pt, hairline)
	if d.Wording%2 == 1 {
		d.page.Text(d.left, foot, face, fmt.Sprintf("Stand: %s 09:41:07", d.date()))
	}
}

func (d *document) room() int { return d.page.Height - bottomMargin - d.y }

// ensureRoom breaks the page unless height is left on it.
func (d *document) ensureRoom(height int) {
	if d.room() < height {
		d.breakPage()
	}
}

func (d *document) right(x, y int, face sheet.Face, text string) {
	d.page.Text(x-face.Width(text), y, face, text)
}

func (d *document) centre(x, width, y int, face sheet.Face, text string) {
	d.page.Text(x+(width-face.Width(text))/2, y, face, text)
}

// write prints text as a paragraph.
func (d *document) write(face sheet.Face, text string) {
	for _, line := range wrap(face, text, d.width) {
		d.ensureRoom(face.Size * 135 / 100)
		d.page.Text(d.left, d.y+face.Size, face, line)
		d.y += face.Size * 135 / 100
	}
	d.y += face.Size / 2
}

func (d *document) writeCentred(face sheet.Face, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		d.centre(d.left, d.width, d.y+face.Size, face.Fit(line, d.width), line)
		d.y += face.Size * 3 / 2
	}
}
