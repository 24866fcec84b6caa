package scan

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strconv"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"beleg/internal/paper/raster"
)

// Question is what a model is shown of a page.
type Question struct {
	Page Page
	// Overview is the whole page as a PNG, to tell what kind it is.
	Overview []byte
	// Cards are PNGs of the Asked pieces, each beside its index. They are sorted by width and not as in
	// the table, so that the reader cannot work out what a number ought to be.
	Cards [][]byte
	Asked []int
}

const (
	// cardSide keeps a picture at a size that models take without scaling it.
	cardSide = 1080
	// indexWidth is the room for a piece's index, and cardGutter that between two columns.
	indexWidth, cardGutter = 56, 30
)

var cardView = View{Capital: 22, Margin: 10, Stretch: 120, Side: 4}

// Question draws the pieces that are wanted.
func (s *Sheet) Question(wanted func(*Piece) bool) (Question, error) {
	q := Question{Page: s.Page}
	strips := map[int]*image.Gray{}
	for i := range s.Pieces {
		if wanted(&s.Pieces[i]) {
			q.Asked, strips[i] = append(q.Asked, i), s.Strip(i, cardView)
		}
	}
	slices.SortStableFunc(q.Asked, func(a, b int) int { return strips[b].Rect.Dx() - strips[a].Rect.Dx() })
	pictures := []*image.Gray{raster.Shrink(s.Picture, 1+max(s.Width, s.Height)/(cardSide*3/2))}
	var card *image.Gray
	var at image.Point
	column := 0 // its width, which is that of its first strip
	for _, i := range q.Asked {
		size := strips[i].Rect.Size().Add(image.Pt(indexWidth, 1))
		if at.Y+size.Y > cardSide {
			at, column = image.Pt(at.X+column+cardGutter, 0), size.X
		}
		if card == nil || at.X+size.X > card.Rect.Dx() {
			card, at, column = raster.Blank(max(cardSide, size.X), cardSide), image.Point{}, size.X
			pictures = append(pictures, card)
		}
		pen := font.Drawer{Dst: card, Src: image.Black, Face: inconsolata.Bold8x16, Dot: fixed.P(at.X, at.Y+size.Y*2/3)}
		pen.DrawString("[" + strconv.Itoa(i) + "]")
		draw.Draw(card, strips[i].Rect.Add(at).Add(image.Pt(indexWidth, 0)), strips[i], image.Point{}, draw.Src)
		at.Y += size.Y
	}
	for _, picture := range pictures {
		var encoded bytes.Buffer
		if err := png.Encode(&encoded, picture); err != nil {
			return q, err
		}
		q.Cards = append(q.Cards, encoded.Bytes())
	}
	q.Overview, q.Cards = q.Cards[0], q.Cards[1:]
	return q, nil
}
