package font

import (
	"bytes"
	"encoding/hex"
	"slices"
	"strconv"

	"beleg/internal/paper/glyph"
	"beleg/internal/paper/pdf/object"
)

// type1Names reads the lines "dup 49 /one put" in the clear-text part of a Type 1 program.
// It gives nil and true for the standard encoding.
func type1Names(program []byte) (names *[256]string, ok bool) {
	program, _, _ = bytes.Cut(program, []byte("eexec"))
	_, program, _ = bytes.Cut(program, []byte("/Encoding"))
	names = new([256]string)
	s := object.Scanner{Data: program}
	for kind := s.Next(); kind != object.End; kind = s.Next() {
		if kind != object.Keyword {
			continue
		}
		switch string(s.Bytes) {
		case "StandardEncoding":
			return nil, true
		case "def":
			return names, true
		case "dup":
			if s.Next() == object.Number && s.Num >= 0 && s.Num < 256 && s.Next() == object.Name {
				names[int(s.Num)] = string(s.Bytes)
			}
		}
	}
	return nil, false
}

func type1Encoding(program []byte) *encoding {
	names, ok := type1Names(program)
	if !ok {
		return nil
	}
	if names == nil {
		return standardEncoding()
	}
	var e encoding
	for code, name := range names {
		e[code] = charOfName(name)
	}
	return &e
}

// type1 holds the outlines of a Type 1 program.
type type1 struct {
	matrix      []float64
	codeNames   *[256]string
	subroutines [][]byte
	byName      map[string][]byte
	byChar      map[rune][]byte
}

// The keys of the two layers of encryption, and how many random bytes each starts with.
const programKey, charstringKey, saltSize = 55665, 4330, 4

func decrypt(cipher []byte, key uint16, salt int) []byte {
	plain := make([]byte, len(cipher))
	for i, b := range cipher {
		plain[i], key = b^byte(key>>8), (uint16(b)+key)*52845+22719
	}
	return plain[min(salt, len(plain)):]
}

// numbersAfter reads the numbers that follow a key, in brackets or not.
func numbersAfter(program []byte, key string) (numbers []float64) {
	_, rest, _ := bytes.Cut(program, []byte(key))
	s := object.Scanner{Data: rest}
	for kind := s.Next(); (kind == object.Number || kind == object.Array) && s.Pos < 256; kind = s.Next() {
		if kind == object.Number {
			numbers = append(numbers, s.Num)
		}
	}
	return numbers
}

func parseType1(program []byte) *type1 {
	const maxSubroutines = 1 << 16
	open, private, _ := bytes.Cut(program, []byte("eexec"))
	private = bytes.TrimLeft(private, " \t\r\n")
	if _, err := hex.DecodeString(string(private[:min(len(private), 2*saltSize)])); err == nil {
		private, _ = hex.AppendDecode(nil, bytes.Join(bytes.Fields(private), nil)) // as far as it goes
	}
	private = decrypt(private, programKey, saltSize)
	f := &type1{matrix: numbersAfter(open, "/FontMatrix"), byName: map[string][]byte{}, byChar: map[rune][]byte{}}
	f.codeNames, _ = type1Names(program)
	salt := saltSize
	if stated := numbersAfter(private, "/lenIV"); len(stated) > 0 && stated[0] >= 0 && stated[0] < saltSize {
		salt = int(stated[0])
	}
	// The entries are "dup 5 23 RD bytes" and "/one 23 RD bytes".
	var key, length []byte
	for len(private) > 0 {
		end := slices.IndexFunc(private, object.IsWhite)
		if end < 0 {
			break
		}
		word := private[:end]
		if private = private[end+1:]; end == 0 {
			continue
		}
		if string(word) != "RD" && string(word) != "-|" {
			key, length = length, word
			continue
		}
		size, err := strconv.Atoi(string(length))
		if err != nil || size < 0 || size > len(private) {
			continue
		}
		code := decrypt(private[:size], charstringKey, salt)
		private = private[size:]
		if name, isGlyph := bytes.CutPrefix(key, []byte("/")); isGlyph {
			if f.byName[string(name)] = code; !bytes.ContainsRune(name, '.') {
				f.byChar[charOfName(string(name))] = code
			}
		} else if n, err := strconv.Atoi(string(key)); err == nil && n >= 0 && n < maxSubroutines {
			f.subroutines = append(f.subroutines, make([][]byte, max(n+1-len(f.subroutines), 0))...)
			f.subroutines[n] = code
		}
	}
	return f
}

func (f *type1) outline(key glyphKey) *glyph.Outline {
	if key.builtin && f.codeNames != nil {
		key.name = f.codeNames[byte(key.code)]
	}
	code := f.byName[key.name]
	if key.name == "" && key.char != 0 {
		code = f.byChar[key.char]
	}
	if code == nil || key.name == ".notdef" {
		return nil
	}
	run := charstring{type1: true, locals: f.subroutines}
	return run.outline(code, f.matrix)
}
