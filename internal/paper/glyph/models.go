package glyph

import (
	"math"
	"strings"
	"sync"
)

// skeletons are the pen strokes of characters, in the forms that common fonts give them. A point is two digits, x and y
// on a grid from 0 to 8, and the control point of a curve has ~ before it. A comma lifts the pen, and | starts another form.
var skeletons = map[rune]string{
	'0': "48 ~88 84 ~80 40 ~00 04 ~08 48|48 ~88 85 83 ~80 40 ~00 03 05 ~08 48,12 76|48 ~88 85 83 ~80 40 ~00 03 05 ~08 48,44 45",
	'1': "16 ~47 58 50|17 48 40,00 80|27 48 40,20 60|25 ~56 68 60|37 58 50|37 58 50,30 70|06 48 40,00 80",
	'2': "06 ~08 48 ~88 86 ~85 43 ~01 00 80|07 ~28 48 ~78 76 ~74 00 80|06 ~18 48 ~78 76 ~73 00 70 82",
	'3': "06 ~18 48 ~78 76 ~74 34,34 ~84 82 ~80 40 ~00 02|17 ~28 48 ~78 76 ~74 34,34 ~84 82 ~80 30 ~10 01|08 78 35 ~85 82 ~80 40 ~10 01|17 ~28 48 ~78 76 ~75 34,35 ~85 82 ~80 20 00",
	'4': "60 68 02 82|60 68 03 83|48 02 82,65 60|60 68 02 82,40 80",
	'5': "78 28 14 ~25 45 ~85 83 ~80 40 ~10 02|78 18 15 45 ~85 83 ~80 30 ~10 01|88 38 15 ~85 83 ~80 20 00",
	'6': "87 ~78 48 ~08 04 ~00 40 ~80 83 ~85 45 ~15 03|78 ~08 03 ~00 40 ~80 83 ~85 45 ~25 04|58 ~15 03 ~00 40 ~80 83 ~85 45 ~25 04",
	'7': "08 88 ~44 30|08 88 20|06 18 88 30",
	'8': "44 ~14 16 ~18 48 ~78 76 ~74 44 ~04 02 ~00 40 ~80 82 ~84 44|48 ~08 06 ~05 44 ~83 82 ~80 40 ~00 02 ~03 44 ~85 86 ~88 48",
	'9': "01 ~10 40 ~80 84 ~88 48 ~08 05 ~03 43 ~73 85|10 ~80 85 ~88 48 ~08 05 ~03 43 ~63 84|30 ~73 85 ~88 48 ~08 05 ~03 43 ~63 84",
	'A': "00 48 80,23 63|10 48 70,23 63,00 20,60 80",
	'B': "00 08 48 ~78 76 ~74 44 04,44 ~84 82 ~80 40 00|10 18,08 48 ~78 76 ~74 44 14,44 ~84 82 ~80 40 00",
	'C': "86 ~78 48 ~08 04 ~00 40 ~70 82|87 ~78 58 ~08 04 ~00 50 ~70 81",
	'D': "00 08 38 ~88 84 ~80 30 00|10 18,08 38 ~88 84 ~80 30 00",
	'E': "88 08 00 80,04 74|76 78 08,18 10,00 70 82,14 64",
	'F': "88 08 00,04 74|86 88 08,28 20,00 40,24 64",
	'G': "86 ~78 48 ~08 04 ~00 40 ~70 81 84 44|76 ~78 48 ~08 04 ~00 40 ~60 71 73,53 83",
	'H': "00 08,80 88,04 84|10 18,70 78,14 74,00 20,08 28,60 80,68 88",
	'I': "40 48|40 48,20 60,28 68|40 48,00 80,08 88",
	'J': "78 72 ~70 40 ~10 12|58 52 ~50 20|38 88,68 62 ~60 30 ~10 11",
	'K': "00 08,78 03,35 80|10 18,78 24 70,00 30,08 38,50 80,58 88",
	'L': "08 00 80|08 48,28 20,00 70 82",
	'M': "00 08 40 88 80|00 08 43 88 80|10 18 40 78 70,00 20,60 80,08 18,78 88",
	'N': "00 08 80 88|10 18 70 78,00 20,08 18,68 88",
	'O': "48 ~88 84 ~80 40 ~00 04 ~08 48",
	'P': "00 08 48 ~88 86 ~83 43 03|20 28,08 48 ~88 86 ~84 44 24,00 40",
	'Q': "48 ~88 85 ~81 41 ~01 05 ~08 48,52 80|48 ~88 85 ~82 42 ~02 05 ~08 48,42 ~50 80",
	'R': "00 08 48 ~78 76 ~74 44 04,44 80|10 18,08 48 ~78 76 ~74 44 14,44 70 80,00 30",
	'S': "86 ~78 48 ~08 06 ~05 44 ~83 82 ~80 40 ~00 02|77 ~68 48 ~08 06 ~05 44 ~83 82 ~80 40 ~10 01",
	'T': "08 88,48 40|06 08 88 86,48 40,20 60",
	'U': "08 03 ~00 40 ~80 83 88|18 13 ~10 40 ~70 73 78,08 28,68 88",
	'V': "08 40 88|18 40 78,08 28,68 88",
	'W': "08 20 48 60 88",
	'X': "00 88,08 80|10 78,18 70,00 20,08 28,60 80,68 88",
	'Y': "08 44 88,44 40|18 44 78,44 40,20 60,08 28,68 88",
	'Z': "08 88 00 80|06 18 88 00 70 82",
	'a': "16 ~18 48 ~88 85 80,85 ~04 02 ~00 30 ~60 82|16 ~18 48 ~78 75 71 80,75 ~04 02 ~00 30 ~50 72|88 80,86 ~68 48 ~08 04 ~00 40 ~60 82",
	'b': "08 00,04 ~26 46 ~86 83 ~80 40 ~20 02|08 28 20,24 ~36 56 ~86 83 ~80 50 ~30 21",
	'd': "88 80,84 ~66 46 ~06 03 ~00 40 ~60 82|58 78 70 80,74 ~56 46 ~06 03 ~00 40 ~50 72",
	'e': "04 84 ~88 48 ~08 04 ~00 40 ~70 82|05 85 ~88 48 ~08 04 ~00 50 ~70 81",
	'f': "30 36 ~38 78,05 75|30 36 ~38 88,05 65,00 60",
	'g': "88 82 ~80 40 ~10 11,86 ~68 48 ~08 05 ~02 42 ~62 84|48 ~18 16 ~14 44 ~74 76 ~78 48 88,24 13 53 ~83 82 ~80 40 ~00 01 ~02 23",
	'h': "08 00,04 ~26 56 ~86 84 80|08 18 10,14 ~36 56 ~76 74 70,00 30,50 80",
	'i': "40 45,47 48|40 45 25,47 48,20 60|40 45 15,47 48,00 80",
	'j': "56 51 ~50 20,57 58|26 66 62 ~60 10,67 68",
	'k': "08 00,76 02,33 80|08 18 10,76 23 70,00 30,50 80",
	'l': "40 48|28 48 40,20 60|18 48 40,00 80|28 48 42 ~40 70",
	'm': "00 08,06 ~18 28 ~48 46 40,46 ~58 68 ~88 86 80|08 18 10,16 ~28 38 ~48 46 40,46 ~58 68 ~78 76 70,00 20,30 50,60 80",
	'n': "00 08,05 ~28 58 ~88 85 80|08 18 10,15 ~38 58 ~78 75 70,00 30,50 80",
	'p': "08 00,06 ~28 48 ~88 85 ~82 42 ~22 04|08 28 20,26 ~38 58 ~88 85 ~82 52 ~32 24,00 40",
	'q': "88 80,86 ~68 48 ~08 05 ~02 42 ~62 84|78 70,76 ~58 48 ~08 05 ~02 42 ~52 74,50 80",
	'r': "10 18,15 ~38 78|08 38 30,35 ~58 88,00 60",
	't': "38 32 ~30 70,06 76|38 32 ~30 50 ~70 81,06 76|48 40,06 86",
	'u': "88 80,83 ~60 30 ~00 03 08|58 78 70 80,73 ~50 30 ~10 13 18 08",
	'y': "08 42,88 31 ~20 10|18 42,78 31 ~20 00,08 38,58 88",
}

// model is what a character looks like: each of its forms in a light and a bold stroke.
type model struct {
	char  rune
	forms func() []features
}

// models has the digits first. Small letters that look like their capitals have none.
var models = func() (all []model) {
	for char := '0'; char <= 'z'; char++ {
		if skeleton, known := skeletons[char]; known {
			all = append(all, model{char, sync.OnceValue(func() []features { return formsOf(skeleton) })})
		}
	}
	return all
}()

// The steps of the skeletons' grid, and half the widths of the two strokes.
const gridX, gridY, lightPen, boldPen = 100, 160, 70, 135

func formsOf(skeleton string) (forms []features) {
	pens, edges := [...]int{lightPen, boldPen}, make([]edge, 0, 256)
	forms = make([]features, 0, len(pens)*(1+strings.Count(skeleton, "|")))
	for form := range strings.SplitSeq(skeleton, "|") {
		var strokes [][]point
		for stroke := range strings.SplitSeq(form, ",") {
			strokes = append(strokes, pointsOf(stroke))
		}
		for _, pen := range pens {
			o := Outline{edges: edges}
			for _, stroke := range strokes {
				o.trace(stroke, pen)
			}
			o.move(point{})
			forms = append(forms, featuresOf(o.rasterize(0)))
		}
	}
	return forms
}

func pointsOf(stroke string) (points []point) {
	var control point
	var curved bool
	for field := range strings.FieldsSeq(stroke) {
		digits, isControl := strings.CutPrefix(field, "~")
		switch p := (point{int(digits[0]-'0') * gridX, int(digits[1]-'0') * gridY}); {
		case isControl:
			control = p
		case curved:
			curve := quadratic(points[len(points)-1], control, p)
			points = append(points, curve[:]...)
		default:
			points = append(points, p)
		}
		curved = isControl
	}
	return points
}

// trace inks a box around each step of a stroke.
func (o *Outline) trace(points []point, pen int) {
	for i := 1; i < len(points); i++ {
		a, b := points[i-1], points[i]
		dx, dy := b.x-a.x, b.y-a.y
		length := max(int(math.Sqrt(float64(dx*dx+dy*dy))), 1)
		dx, dy = dx*pen/length, dy*pen/length
		a, b = point{a.x - dx/2, a.y - dy/2}, point{b.x + dx/2, b.y + dy/2}
		o.move(point{a.x - dy, a.y + dx})
		o.line(point{b.x - dy, b.y + dx})
		o.line(point{b.x + dy, b.y - dx})
		o.line(point{a.x + dy, a.y - dx})
	}
}
