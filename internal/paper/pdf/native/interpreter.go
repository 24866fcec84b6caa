package native

import (
	"beleg/internal/paper/page"
	"beleg/internal/paper/pdf/object"
)

// The bounds on one page, forms included. A dense table has 20,000 operators and a city map
// a million.
const (
	maxOperators = 5_000_000
	maxContent   = 2 * object.MaxStream
	maxGlyphs    = 500_000
	maxPoints    = 4_000_000
	maxOperands  = 1 << 16
	maxSaved     = 4096
	maxFormDepth = 32
	maxFonts     = 4096
)

// maxKeptBuffer separates a content buffer worth keeping for the next page from a freak.
const maxKeptBuffer = 4 << 20

// interpreter runs the content of one page after another, and keeps its buffers between them.
type interpreter struct {
	object.Reader
	document *Document
	// builder is own, unless annotations are drawn for PDFium.
	builder *page.Builder
	own     page.Builder
	// order numbers the painting operations.
	order int32
	// clipRule is set from W to the end of its path, and textClips from text that clips to its ET.
	clipRule  page.FillRule
	textClips bool
	marking

	state state
	saved []state
	// text and line are the text matrix and the text line matrix.
	text, line page.Matrix
	// shown maps the ems of the text being shown to the displayed page.
	shown page.Matrix
	// plain is room for the glyphs of one string.
	plain []page.PlainGlyph

	// numbers are the operands so far that are numbers. Arrays are flattened.
	numbers []float64
	// texts are those that are strings, and name is the last that is a name.
	texts []operand
	name  []byte
	// tag is the first name. hasDict says that a dictionary is among them, and actualAt which of
	// the texts, counted from 1, is its /ActualText.
	tag      []byte
	hasDict  bool
	actualAt int

	// levels holds the page's content stream and, after it, those of the forms being drawn.
	levels [maxFormDepth + 1]level
	depth  int

	spent budget
	// tolerated is set once a failure has been passed over.
	tolerated bool

	// unpacked has pictures by their offsets in the file.
	unpacked      map[float64]*samples
	unpackedBytes int

	surveying   bool
	survey      Survey
	sizeChecked map[float64]bool // by object number
}

// budget is what a page has used of its bounds. content and fonts are in the units of Reader.Spent.
type budget struct{ operators, glyphs, points, content, fonts, pictures, sizeChecked int }

type operand struct {
	bytes []byte
	// after is how many numbers came before it.
	after int
}

// level is one content stream being run.
type level struct {
	scanner   object.Scanner
	resources object.Object
	fonts     map[string]loadedFont // by resource name
	spaces    map[string]*colorSpace
	// floor is how many saved states belong to the levels around this one, and markedFloor how much marked content.
	floor, markedFloor int
	// lenient counts the open BX sections, in which unknown operators are allowed.
	lenient int
}

// state is the part of the graphics state that bears on words and rules.
type state struct {
	ctm       page.Matrix // to the displayed page
	lineWidth float64

	fill, stroke pen
	// blending is as set, and group that of the transparency groups around.
	blending, group blending
	clip            page.Clip

	font                 loadedFont
	size, scale, leading float64
	charSpace, wordSpace float64
	rise                 float64
	mode                 int
}

// begin forgets the page before.
func (in *interpreter) begin(b *page.Builder) {
	in.builder, in.order, in.spent, in.marking = b, 0, budget{}, marking{}
	in.surveying, in.survey, in.Lenient = false, Survey{}, false
}

// reset gives the graphics state with which a page and each of its annotations start.
func (in *interpreter) reset(frame page.Frame) {
	black := pen{space: &deviceSpaces[graySpace]}
	in.state = state{ctm: frame.Display(), lineWidth: 1, scale: 1, fill: black, stroke: black}
	in.saved, in.depth, in.clipRule, in.textClips = in.saved[:0], 0, page.NoFill, false
	in.text, in.line = page.Identity(), page.Identity()
	in.builder.PaintPath(page.NoFill, false, 0, page.Brush{})
}

func (in *interpreter) runPage(l *pageNode, frame page.Frame) {
	in.builder.Begin(frame)
	in.reset(frame)
	resources := in.Resolve(l.resources)
	in.passOver()
	switch contents := in.Resolve(l.contents); contents.Kind {
	case object.Null:
	case object.Array:
		in.run(resources, contents.Items...)
	default:
		in.run(resources, contents)
	}
	in.drawAnnotations(l, frame)
	for i := range in.levels {
		if l := &in.levels[i]; cap(l.scanner.Data) > maxKeptBuffer {
			*l = level{}
		}
	}
}

// run interprets streams as one, at the current depth.
func (in *interpreter) run(resources object.Object, streams ...object.Object) {
	l := &in.levels[in.depth]
	content := l.scanner.Data[:0]
	for _, stream := range streams {
		before := in.Spent
		content = append(in.Decode(content, in.Resolve(stream)), '\n')
		// Starting a decoder costs as much as a kilobyte, however little it yields.
		if in.spent.content += max(in.Spent-before, 1024); in.spent.content > maxContent {
			in.Fail(object.Limit(maxContent, "bytes of content on a page"))
		}
		if !in.passOver() {
			return
		}
	}
	l.scanner.Data = content
	in.execute(resources)
}

// passOver reports whether the run goes on. A lenient one does, unless its failure is final.
func (in *interpreter) passOver() bool {
	if in.Err != nil && in.Lenient && !isFinal(in.Err) {
		in.Err, in.tolerated = nil, true
	}
	return in.Err == nil
}

// execute interprets the content that the scanner of the current depth holds.
func (in *interpreter) execute(resources object.Object) {
	l := &in.levels[in.depth]
	s := &l.scanner
	s.Pos = 0
	l.resources, l.floor, l.markedFloor, l.lenient = resources, len(in.saved), in.marked, 0
	clear(l.fonts)
	clear(l.spaces)
	in.dropOperands()
	defer in.closeMarked(l.markedFloor)

	for in.Err == nil || in.passOver() {
		var kind object.Kind
		switch in.numbers, kind = s.Operands(in.numbers, maxOperands-len(in.texts)); kind {
		case object.Number:
			in.numbers = append(in.numbers, s.Num)
		case object.String:
			in.texts = append(in.texts, operand{s.Bytes, len(in.numbers)})
		case object.Name:
			if in.name == nil {
				in.tag = s.Bytes
			}
			if in.name = s.Bytes; in.hasDict && string(s.Bytes) == "ActualText" {
				in.actualAt = len(in.texts) + 1
			}
		case object.Dict:
			in.hasDict = true
		case object.Keyword:
			if in.spent.operators++; in.spent.operators > maxOperators {
				in.Fail(object.Limit(maxOperators, "operators on a page"))
			}
			in.operate(l, s.Bytes)
			in.dropOperands()
			s.Recycle()
			continue
		case object.Invalid:
			in.Failf("malformed page content")
		case object.End:
			return
		}
		if len(in.numbers)+len(in.texts) > maxOperands {
			in.Fail(object.Limit(maxOperands, "operands of one operator"))
		}
	}
}

func (in *interpreter) dropOperands() {
	in.numbers, in.texts, in.name = in.numbers[:0], in.texts[:0], nil
	in.hasDict, in.actualAt = false, 0
}

// args is the last n operands that are numbers.
func (in *interpreter) args(n int) []float64 {
	if len(in.numbers) < n {
		in.Failf("an operator with too few operands")
		return make([]float64, n)
	}
	return in.numbers[len(in.numbers)-n:]
}

func matrix(v []float64) page.Matrix {
	return page.Matrix{A: v[0], B: v[1], C: v[2], D: v[3], E: v[4], F: v[5]}
}

// resource looks up the name operand in a category such as "Font". A form that lacks the whole
// category uses the page's.
func (in *interpreter) resource(category string) object.Object {
	names := in.Get(in.levels[in.depth].resources, category)
	if names.Kind == object.Null {
		names = in.Get(in.levels[0].resources, category)
	}
	entry := names.Entry(string(in.name))
	if in.surveying {
		in.checkSize(entry)
	}
	return in.Resolve(entry)
}
