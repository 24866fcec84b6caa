package pdfium

import (
	"errors"
	"image"
	"math"
	"slices"

	"beleg/internal/paper/page"
)

const (
	// checkScale, in pixels per point, gives the thinnest stroke of small print a pixel of its own.
	checkScale = 2
	// checkPixels bounds the pictures of a page that is far larger than A3.
	checkPixels = 16e6
	// maxRounds bounds the renderings of one page.
	maxRounds = 12
)

var errRounds = errors.New("too much of its text lies on top of other text to tell what shows")

// round is objects that do not overlap, and so can be tried at once.
type round struct {
	orders []int32
	boxes  []page.Box
}

// checkByRendering draws the page without the objects in doubt, and then with some of them at a time.
// Ink shows where that changes the picture.
func (s *session) checkByRendering(number int, doubts []page.Doubt, scans []int32) ([]bool, error) {
	// The page that was read has had its text moved.
	handle := s.call("FPDF_LoadPage", s.document, uint64(number-1))
	if handle == 0 {
		return nil, errPage
	}
	defer s.call("FPDF_ClosePage", handle)
	objects := []uint64{0}
	for i := range s.int("FPDFPage_CountObjects", handle) {
		objects = s.list(objects, s.call("FPDFPage_GetObject", handle, uint64(i)))
	}
	shows := make([]bool, len(doubts))
	// Invisible text comes last, because the scan is taken away for it.
	for _, subject := range []page.Subject{page.OfText, page.OfLine, page.OfInvisibleText} {
		invisible := subject == page.OfInvisibleText
		asked := map[int32][]int{}
		var orders []int32
		for i, d := range doubts {
			switch {
			case d.Of != subject:
			case int(d.Order) >= len(objects), // an annotation, which lies on top
				invisible && s.int("FPDFTextObj_GetTextRenderMode", objects[d.Order]) == clipOnlyMode:
				shows[i] = true
			case asked[d.Order] == nil:
				orders = append(orders, d.Order)
				fallthrough
			default:
				asked[d.Order] = append(asked[d.Order], i)
			}
		}
		if len(orders) == 0 {
			continue
		}
		if invisible {
			s.expose(objects, orders, scans)
		}
		t := trial{s, handle, objects, doubts, asked}
		if err := t.run(orders, shows); err != nil {
			return nil, err
		}
	}
	return shows, nil
}

// list appends an object and those within it, in the order in which they were read.
func (s *session) list(objects []uint64, handle uint64) []uint64 {
	objects = append(objects, handle)
	if s.call("FPDFPageObj_GetType", handle) == objectForm {
		for i := range s.int("FPDFFormObj_CountObjects", handle) {
			objects = s.list(objects, s.call("FPDFFormObj_GetObject", handle, uint64(i)))
		}
	}
	return objects
}

// expose paints invisible text black, and takes the scan away.
func (s *session) expose(objects []uint64, texts, scans []int32) {
	for _, order := range texts {
		s.call("FPDFTextObj_SetTextRenderMode", objects[order], fillMode)
		s.call("FPDFPageObj_SetFillColor", objects[order], 0, 0, 0, math.MaxUint8)
	}
	s.setActive(objects, scans, 0)
}

func (s *session) setActive(objects []uint64, orders []int32, active uint64) {
	for _, order := range orders {
		if int(order) < len(objects) {
			s.call("FPDFPageObj_SetIsActive", objects[order], active)
		}
	}
}

// trial tries some objects of a loaded page.
type trial struct {
	*session
	page    uint64
	objects []uint64
	doubts  []page.Doubt
	// asked lists the doubts of each object, by its order.
	asked map[int32][]int
}

func (t trial) rounds(orders []int32) (rounds []round, all page.Box) {
	all = t.doubts[t.asked[orders[0]][0]].Box
	for _, order := range orders {
		box := t.doubts[t.asked[order][0]].Box
		for _, i := range t.asked[order] {
			box = box.Union(t.doubts[i].Box)
		}
		at := slices.IndexFunc(rounds, func(r round) bool { return !slices.ContainsFunc(r.boxes, box.Touches) })
		if all = all.Union(box); at < 0 {
			at, rounds = len(rounds), append(rounds, round{})
		}
		rounds[at] = round{append(rounds[at].orders, order), append(rounds[at].boxes, box)}
	}
	return rounds, all
}

func (t trial) run(orders []int32, shows []bool) error {
	rounds, all := t.rounds(orders)
	if len(rounds) > maxRounds {
		return errRounds
	}
	width, height := t.frame(t.page).Size()
	scale := min(checkScale, math.Sqrt(checkPixels/(width*height)))
	size := image.Pt(int(math.Ceil(width*scale)), int(math.Ceil(height*scale)))
	pixels := func(b page.Box) image.Rectangle {
		at := func(c page.Coord, points float64, count int) int {
			return int(math.Round(float64(c) / float64(page.Point) * float64(count) / points))
		}
		x, y := at(b.X0, width, size.X), at(b.Y0, height, size.Y)
		return image.Rect(x, y, max(at(b.X1, width, size.X), x+1), max(at(b.Y1, height, size.Y), y+1)).Intersect(image.Rectangle{Max: size})
	}
	part := pixels(all)
	if part.Empty() {
		return nil
	}
	t.setActive(t.objects, orders, 0)
	defer t.setActive(t.objects, orders, 1)
	without, err := t.render(t.page, size, part)
	for i := 0; i < len(rounds) && err == nil; i++ {
		var with *image.RGBA
		t.setActive(t.objects, rounds[i].orders, 1)
		if with, err = t.render(t.page, size, part); err != nil {
			break
		}
		t.setActive(t.objects, rounds[i].orders, 0)
		for _, order := range rounds[i].orders {
			for _, doubt := range t.asked[order] {
				shows[doubt] = differ(with, without, pixels(t.doubts[doubt].Box).Intersect(part))
			}
		}
	}
	return err
}

func differ(a, b *image.RGBA, within image.Rectangle) bool {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if at := a.PixOffset(x, y); !page.Color(a.Pix[at : at+3]).Resembles(page.Color(b.Pix[at : at+3])) {
				return true
			}
		}
	}
	return false
}
