package ledger

import "beleg/internal/paper/page"

// frame turns a page so that its text runs from left to right, as a reader turns a sideways table.
type frame struct {
	direction     page.Direction
	width, height page.Coord
}

// frameOf picks the direction in which most of the page's text runs.
func frameOf(p *page.Page) frame {
	var letters [page.Slanted + 1]int
	for i := range p.Words {
		letters[p.Words[i].Direction] += len(p.Words[i].Text)
	}
	f := frame{page.Rightward, p.Width, p.Height}
	for _, d := range []page.Direction{page.Downward, page.Leftward, page.Upward} {
		if letters[d] > letters[f.direction] {
			f.direction = d
		}
	}
	return f
}

func (f frame) turn(b page.Box) page.Box {
	switch f.direction {
	case page.Downward:
		return page.Box{X0: b.Y0, Y0: f.width - b.X1, X1: b.Y1, Y1: f.width - b.X0}
	case page.Upward:
		return page.Box{X0: f.height - b.Y1, Y0: b.X0, X1: f.height - b.Y0, Y1: b.X1}
	case page.Leftward:
		return page.Box{X0: f.width - b.X1, Y0: f.height - b.Y1, X1: f.width - b.X0, Y1: f.height - b.Y0}
	default:
		return b
	}
}

func (f frame) back(b page.Box) page.Box {
	switch f.direction {
	case page.Downward:
		return frame{page.Upward, f.height, f.width}.turn(b)
	case page.Upward:
		return frame{page.Downward, f.height, f.width}.turn(b)
	default:
		return f.turn(b)
	}
}
