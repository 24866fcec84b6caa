package export

import (
	"strconv"

	"beleg/internal/paper/page"
)

// WordsHeader is the first line of the page layer as TSV.
const WordsHeader = "page\tx0\ty0\tx1\ty1\ttext\n"

// AppendWords appends a line for each word of a page.
func AppendWords(b []byte, p *page.Page) []byte {
	for i := range p.Words {
		w := &p.Words[i]
		b = strconv.AppendInt(b, int64(p.Number), 10)
		for _, c := range [...]page.Coord{w.X0, w.Y0, w.X1, w.Y1} {
			b = appendPoints(append(b, '\t'), c)
		}
		b = append(appendTSV(append(b, '\t'), w.Text), '\n')
	}
	return b
}
