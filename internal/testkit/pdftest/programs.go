package pdftest

import (
	"encoding/binary"
	"fmt"
	"image"
	"strings"
)

// charstring writes the outline with the operators that Type 1 and Type 2 share.
func (s shape) charstring(number func(int) string) string {
	const rmoveto, rlineto, rrcurveto, endchar = "\x15", "\x05", "\x08", "\x0E"
	var code strings.Builder
	var at image.Point
	for _, part := range s.segments {
		for _, p := range part.points {
			code.WriteString(number(p.X-at.X) + number(p.Y-at.Y))
			at = p
		}
		code.WriteString(part.choose(rmoveto, rlineto, rrcurveto))
	}
	return code.String() + endchar
}

func short(v int) string { return string(binary.BigEndian.AppendUint16(nil, uint16(v))) }
func long(v int) string  { return string(binary.BigEndian.AppendUint32(nil, uint32(v))) }

// Type1Program is a Type 1 font with the ASCII glyphs, named g32 to g126.
func Type1Program() string {
	encrypt := func(plain string, key uint16) string {
		cipher := []byte("salt" + plain)
		for i := range cipher {
			cipher[i] ^= byte(key >> 8)
			key = (uint16(cipher[i])+key)*52845 + 22719
		}
		return string(cipher)
	}
	number := func(v int) string { return "\xFF" + long(v) }
	entry := func(name string, s shape) string {
		const hsbw = "\x0D"
		code := encrypt(number(0)+number(s.advance)+hsbw+s.charstring(number), 4330)
		return fmt.Sprintf("/%s %d RD %s ND\n", name, len(code), code)
	}
	private := "dup /Private 8 dict dup begin /RD {string currentfile exch readstring pop} executeonly def /ND {noaccess def} executeonly def\n" +
		"/password 5839 def /MinFeature {16 16} def /BlueValues [] def 2 index /CharStrings 96 dict dup begin\n" + entry(".notdef", shape{})
	for char := rune(firstCode); char <= lastCode; char++ {
		private += entry(fmt.Sprintf("g%d", char), shapeOf(char))
	}
	private += "end end readonly put noaccess put dup /FontName get exch definefont pop mark currentfile closefile\n"
	return "%!PS-AdobeFont-1.0: Go\n10 dict begin /FontName /Go def /FontType 1 def /PaintType 0 def /FontMatrix [0.001 0 0 0.001 0 0] def\n" +
		"/FontBBox {0 -250 1000 900} def /Encoding StandardEncoding def currentdict end currentfile eexec\n" + encrypt(private, 55665)
}

// CompactProgram is the same in Compact Font Format.
func CompactProgram() string {
	index := func(items ...string) string {
		offsets, at := long(1), 1
		for _, item := range items {
			at += len(item)
			offsets += long(at)
		}
		return short(len(items)) + "\x04" + offsets + strings.Join(items, "")
	}
	const firstOwnString = 391
	number := func(v int) string { return "\x1C" + short(v) }
	names, glyphs, charset := []string{}, []string{shape{}.charstring(number)}, "\x00"
	for char := rune(firstCode); char <= lastCode; char++ {
		charset += short(firstOwnString + len(names))
		names, glyphs = append(names, fmt.Sprintf("g%d", char)), append(glyphs, shapeOf(char).charstring(number))
	}
	head := func(size int) string {
		const opCharset, opCharStrings, opPrivate = "\x0F", "\x11", "\x12"
		top := number(size) + opCharset + number(size+len(charset)) + opCharStrings + number(0) + number(size) + opPrivate
		return "\x01\x00\x04\x04" + index("Go") + index(top) + index(names...) + short(0)
	}
	return head(len(head(0))) + charset + index(glyphs...)
}
