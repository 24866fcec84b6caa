package native

import (
	"strings"

	"beleg/internal/paper/pdf/object"
)

// maxSearched bounds the resources among which Ligature looks for a font.
const maxSearched = 1024

// Ligature is the ligature that a code stands for in the font of that name, or 0. It looks
// among the fonts of a page and of its forms.
func (d *Document) Ligature(number int, name string, code byte) rune {
	if number > len(d.pages) {
		return 0
	}
	r := &object.Reader{File: d.file}
	searched := 0
	for queue := []object.Object{r.Resolve(d.pages[number-1].resources)}; len(queue) > 0; queue = queue[1:] {
		fonts, forms := r.Get(queue[0], "Font").Items, r.Get(queue[0], "XObject").Items
		for i := 1; i < len(fonts) && searched < maxSearched; i, searched = i+2, searched+1 {
			dict := r.Resolve(fonts[i])
			// PDFium drops the tag of a subset, as in "ABCDEF+Arial".
			if base := string(r.Get(dict, "BaseFont").Bytes); base != name && !strings.HasSuffix(base, "+"+name) {
				continue
			}
			if f := d.font(r, dict); f.err == nil && f.font.Simple != nil {
				if char := f.font.Simple[code].Char; char >= '\uFB00' && char <= '\uFB06' {
					return char
				}
			}
		}
		for i := 1; i < len(forms) && searched < maxSearched; i, searched = i+2, searched+1 {
			queue = append(queue, r.Get(r.Resolve(forms[i]), "Resources"))
		}
	}
	return 0
}
