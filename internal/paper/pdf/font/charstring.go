package font

import (
	"math"

	"beleg/internal/paper/glyph"
	"beleg/internal/paper/page"
)

// The operators of Type 1 and Type 2 charstrings, which agree where they share a number.
const (
	hStem, vStem, vMoveTo, rLineTo, hLineTo, vLineTo, rrCurveTo, closePath = 1, 3, 4, 5, 6, 7, 8, 9
	callSubr, endSubr, escape, hSBW, endChar                               = 10, 11, 12, 13, 14
	hStemHM, hintMask, counterMask, rMoveTo, hMoveTo, vStemHM              = 18, 19, 20, 21, 22, 23
	rCurveLine, rLineCurve, vvCurveTo, hhCurveTo, shortInt, callGlobal     = 24, 25, 26, 27, 28, 29
	vhCurveTo, hvCurveTo, firstOperand, longOperand                        = 30, 31, 32, 255

	// escaped is added to the byte that follows escape.
	escaped                                       = 256
	dotSection, vStem3, hStem3, divide            = escaped, escaped + 1, escaped + 2, escaped + 12
	callOther, popOther, setCurrentPoint          = escaped + 16, escaped + 17, escaped + 33
	hFlex, flex, hFlex1, flex1                    = escaped + 34, escaped + 35, escaped + 36, escaped + 37
	maxCharstringSteps, maxCallDepth, maxOperands = 8192, 10, 48
)

// operand reads the integer that starts with the byte b.
func (c *cursor) operand(b int) int {
	switch {
	case b == shortInt:
		return c.int(2)
	case b < 247:
		return b - 139
	case b < 251:
		return (b-247)*256 + c.uint(1) + 108
	}
	return -(b-251)*256 - c.uint(1) - 108
}

// charstring runs the code of one glyph of a Type 1 or compact font.
type charstring struct {
	type1           bool
	locals, globals [][]byte

	path  glyph.Outline
	toEms page.Matrix
	x, y  float64
	// others are the results of a Type 1 font's PostScript routines.
	stack, others []float64
	stems, steps  int
	// inFlex is set while the moves of a Type 1 font are the points of a shallow curve.
	inFlex, ended, failed bool
}

// outline gives nil for what it does not understand, such as an accented letter that is put together from two glyphs.
func (s *charstring) outline(code []byte, fontMatrix []float64) *glyph.Outline {
	s.toEms = page.Matrix{A: 0.001, D: 0.001}
	if m := fontMatrix; len(m) == 6 {
		s.toEms = page.Matrix{A: m[0], B: m[1], C: m[2], D: m[3]}
	}
	if s.run(code, 0); s.failed || !s.ended || s.toEms.A <= 0 || s.toEms.D <= 0 {
		return nil
	}
	return &s.path
}

func (s *charstring) pop() float64 {
	if len(s.stack) == 0 {
		s.failed = true
		return 0
	}
	last := s.stack[len(s.stack)-1]
	s.stack = s.stack[:len(s.stack)-1]
	return last
}

func (s *charstring) run(code []byte, depth int) {
	for c := (cursor{data: code}); c.pos < len(code) && !s.ended && !s.failed; {
		op := c.uint(1)
		if op == escape {
			op = escaped + c.uint(1)
		}
		switch {
		case op == longOperand && s.type1:
			s.stack = append(s.stack, float64(c.int(4)))
		case op == longOperand:
			s.stack = append(s.stack, float64(c.int(4))/(1<<16))
		case op == shortInt || op >= firstOperand && op < escaped:
			s.stack = append(s.stack, float64(c.operand(op)))
		case op == endSubr:
			return
		case op == callSubr:
			s.call(s.locals, depth)
		case op == callGlobal:
			s.call(s.globals, depth)
		case op == divide:
			divisor := s.pop()
			quotient := s.pop() / divisor
			s.stack = append(s.stack, quotient)
		case op == callOther:
			s.callOther()
		case op == popOther && len(s.others) > 0:
			s.stack, s.others = append(s.stack, s.others[0]), s.others[1:]
		case op == hintMask || op == counterMask:
			s.operate(vStem)
			c.take((s.stems + 7) / 8)
		default:
			s.operate(op)
		}
		s.steps++
		s.failed = s.failed || c.bad || s.steps > maxCharstringSteps || len(s.stack) > maxOperands+1
	}
}

func (s *charstring) call(subroutines [][]byte, depth int) {
	n := s.pop()
	// Type 2 numbers them from below zero.
	switch count := len(subroutines); {
	case s.type1:
	case count < 1240:
		n += 107
	case count < 33900:
		n += 1131
	default:
		n += 32768
	}
	if n >= 0 && n < float64(len(subroutines)) && depth < maxCallDepth {
		s.run(subroutines[int(n)], depth+1)
	} else {
		s.failed = true
	}
}

func (s *charstring) callOther() {
	const endFlex, beginFlex, changeHints = 0, 1, 3
	routine, count := s.pop(), s.pop()
	for s.others = nil; count > 0 && !s.failed; count-- {
		s.others = append(s.others, s.pop())
	}
	s.inFlex = routine == beginFlex || s.inFlex && routine != endFlex
	s.failed = s.failed || routine > changeHints
}

func (s *charstring) step(dx, dy float64) (x, y float64) {
	s.x, s.y = s.x+dx, s.y+dy
	return s.toEms.Apply(s.x, s.y)
}

func (s *charstring) move(dx, dy float64) {
	if x, y := s.step(dx, dy); s.inFlex {
		s.path.LineTo(x, y)
	} else {
		s.path.MoveTo(x, y)
	}
}

func (s *charstring) curve(d ...float64) {
	x1, y1 := s.step(d[0], d[1])
	x2, y2 := s.step(d[2], d[3])
	x, y := s.step(d[4], d[5])
	s.path.CubeTo(x1, y1, x2, y2, x, y)
}

// operate does what takes all operands. The first such operator may have the glyph's width before its own.
func (s *charstring) operate(op int) {
	switch v := s.stack; op {
	case hStem, vStem, hStemHM, vStemHM:
		s.stems += len(v) / 2
	case closePath, dotSection, vStem3, hStem3, setCurrentPoint:
	case hSBW:
		s.pop()
		s.x = s.pop()
	case endChar:
		s.ended, s.failed = true, len(v) >= 4
	case rMoveTo:
		dy := s.pop()
		s.move(s.pop(), dy)
	case hMoveTo:
		s.move(s.pop(), 0)
	case vMoveTo:
		s.move(0, s.pop())
	case hLineTo, vLineTo:
		for i, d := range v {
			if (i%2 == 0) == (op == hLineTo) {
				s.path.LineTo(s.step(d, 0))
			} else {
				s.path.LineTo(s.step(0, d))
			}
		}
	case rLineTo:
		s.lines(v)
	case rrCurveTo, rCurveLine, flex:
		s.lines(s.curves(v))
	case rLineCurve:
		split := max(len(v)-6, 0)
		s.lines(v[:split])
		s.curves(v[split:])
	case vvCurveTo, hhCurveTo, vhCurveTo, hvCurveTo:
		s.axisCurves(op, v)
	default:
		s.shortFlex(op, v)
	}
	s.stack = s.stack[:0]
}

func (s *charstring) lines(v []float64) {
	for ; len(v) >= 2; v = v[2:] {
		s.path.LineTo(s.step(v[0], v[1]))
	}
}

func (s *charstring) curves(v []float64) (rest []float64) {
	for ; len(v) >= 6; v = v[6:] {
		s.curve(v...)
	}
	return v
}

// axisCurves start and end along an axis, but for one operand more at the very start or end.
func (s *charstring) axisCurves(op int, v []float64) {
	var extra float64
	if len(v)%2 == 1 && (op == vvCurveTo || op == hhCurveTo) {
		extra, v = v[0], v[1:]
	}
	for ; len(v) >= 4; v, extra = v[4:], 0 {
		if len(v) == 5 {
			extra = v[4]
		}
		switch op {
		case vvCurveTo:
			s.curve(extra, v[0], v[1], v[2], 0, v[3])
		case hhCurveTo:
			s.curve(v[0], extra, v[1], v[2], v[3], 0)
		case vhCurveTo:
			s.curve(0, v[0], v[1], v[2], v[3], extra)
			op = hvCurveTo
		default:
			s.curve(v[0], 0, v[1], v[2], extra, v[3])
			op = vhCurveTo
		}
	}
}

// shortFlex draws two curves that end level with their start, and so need fewer operands.
func (s *charstring) shortFlex(op int, v []float64) {
	switch {
	case op == hFlex && len(v) == 7:
		s.curves([]float64{v[0], 0, v[1], v[2], v[3], 0, v[4], 0, v[5], -v[2], v[6], 0})
	case op == hFlex1 && len(v) == 9:
		s.curves([]float64{v[0], v[1], v[2], v[3], v[4], 0, v[5], 0, v[6], v[7], v[8], -v[1] - v[3] - v[7]})
	case op == flex1 && len(v) == 11:
		if dx, dy := v[0]+v[2]+v[4]+v[6]+v[8], v[1]+v[3]+v[5]+v[7]+v[9]; math.Abs(dx) > math.Abs(dy) {
			s.curves(append(v, -dy))
		} else {
			s.curves(append(v[:10], -dx, v[10]))
		}
	default:
		s.failed = true
	}
}
