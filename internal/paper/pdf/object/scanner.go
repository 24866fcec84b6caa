package object

// The classes of bytes.
const (
	regular = iota
	white
	delimiter
)

var class = [256]uint8{
	0: white, '\t': white, '\n': white, '\f': white, '\r': white, ' ': white,
	'(': delimiter, ')': delimiter, '<': delimiter, '>': delimiter, '[': delimiter, ']': delimiter,
	'{': delimiter, '}': delimiter, '/': delimiter, '%': delimiter,
}

// IsWhite reports whether c is white space in PDF syntax.
func IsWhite(c byte) bool { return class[c] == white }

// Scanner splits a file, a content stream or a CMap into tokens.
type Scanner struct {
	Data []byte
	Pos  int
	// Num is the value of the last Number token.
	Num float64
	// Bytes is the text of the last String, Name or Keyword token. It is valid until Recycle.
	Bytes []byte

	// unescaped holds the texts that are not a plain slice of Data.
	unescaped []byte
	// stack holds the items of the arrays and dictionaries being parsed.
	stack []Object
	items int // in the object being parsed
}

// Recycle lets the scanner reuse the memory of the tokens so far.
func (s *Scanner) Recycle() { s.unescaped = s.unescaped[:0] }

// Next reads a token.
func (s *Scanner) Next() Kind {
	data := s.Data
	for i := s.Pos; i < len(data); i++ {
		c := data[i]
		switch class[c] {
		case white:
			continue
		case regular:
			if c <= '9' {
				if value, end := number(data, i); end > 0 {
					s.Num, s.Pos = value, end
					return Number
				}
			}
			s.word(i)
			return Keyword
		}
		s.Pos = i + 1
		doubled := s.Pos < len(data) && data[s.Pos] == c
		switch {
		case c == '%':
			for i < len(data) && data[i] != '\n' && data[i] != '\r' {
				i++
			}
			continue
		case c == '(':
			return s.literal()
		case c == '/':
			return s.name()
		case c == '[':
			return Array
		case c == ']':
			return ArrayEnd
		case c == '<' && doubled:
			s.Pos++
			return Dict
		case c == '>' && doubled:
			s.Pos++
			return DictEnd
		case c == '<':
			return s.hex()
		}
		return Invalid
	}
	s.Pos = len(data)
	return End
}

func (s *Scanner) word(from int) {
	data, i := s.Data, from
	for i < len(data) && class[data[i]] == regular {
		i++
	}
	s.Bytes, s.Pos = data[from:i], i
}

// Operands appends the numbers that come next, which are most of a content stream, while dst is shorter than limit.
// It then reads a token as Next does.
func (s *Scanner) Operands(dst []float64, limit int) ([]float64, Kind) {
	data, i := s.Data, s.Pos
	for i < len(data) && len(dst) < limit {
		c := data[i]
		if c == ' ' || c == '\n' {
			i++
			continue
		}
		if c-'0' <= 9 && i+1 < len(data) && data[i+1] == ' ' { // as in every matrix and colour
			dst, i = append(dst, float64(c-'0')), i+2
			continue
		}
		if class[c] != regular {
			break
		}
		if c <= '9' {
			if value, end := number(data, i); end > 0 {
				dst, i = append(dst, value), end
				continue
			}
		}
		s.word(i)
		return dst, Keyword
	}
	s.Pos = i
	return dst, s.Next()
}

func (s *Scanner) name() Kind {
	s.word(s.Pos)
	for _, c := range s.Bytes {
		if c == '#' {
			s.unescapeName()
			break
		}
	}
	return Name
}

func (s *Scanner) unescapeName() {
	raw, from := s.Bytes, len(s.unescaped)
	for i := 0; i < len(raw); i++ {
		c := raw[i]
		if c == '#' && i+2 < len(raw) && unhex(raw[i+1])|unhex(raw[i+2]) < 16 {
			c = unhex(raw[i+1])<<4 | unhex(raw[i+2])
			i += 2
		}
		s.unescaped = append(s.unescaped, c)
	}
	s.Bytes = s.unescaped[from:]
}

// unhex is the value of a hexadecimal digit, or 16 for any other byte.
func unhex(c byte) byte {
	if c-'0' <= 9 {
		return c - '0'
	}
	if c |= 0x20; c-'a' < 6 {
		return c - 'a' + 10
	}
	return 16
}

func (s *Scanner) hex() Kind {
	from := len(s.unescaped)
	out, n := appendHex(s.unescaped, s.Data[s.Pos:])
	s.unescaped, s.Bytes, s.Pos = out, out[from:], s.Pos+n
	if s.Pos == len(s.Data) || s.Data[s.Pos] != '>' {
		return Invalid
	}
	s.Pos++
	return String
}

// appendHex decodes src up to the first byte that is neither a digit nor white, and returns
// that byte's index.
func appendHex(dst, src []byte) ([]byte, int) {
	odd := false
	for i, c := range src {
		switch v := unhex(c); {
		case v < 16 && odd:
			dst[len(dst)-1] |= v
			odd = false
		case v < 16:
			dst = append(dst, v<<4)
			odd = true
		case class[c] != white:
			return dst, i
		}
	}
	return dst, len(src)
}

func (s *Scanner) literal() Kind {
	data := s.Data
	for i := s.Pos; i < len(data); i++ {
		switch data[i] {
		case ')':
			s.Bytes, s.Pos = data[s.Pos:i], i+1
			return String
		case '(', '\\':
			return s.escapedLiteral()
		}
	}
	s.Pos = len(data)
	return Invalid
}

func (s *Scanner) escapedLiteral() Kind {
	data, out, depth := s.Data, s.unescaped, 0
	for i := s.Pos; i < len(data); i++ {
		c := data[i]
		switch {
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case c == ')':
			s.Bytes, s.unescaped, s.Pos = out[len(s.unescaped):], out, i+1
			return String
		case c == '\\' && i+1 < len(data):
			i++
			switch c = data[i]; c {
			case 'n':
				c = '\n'
			case 'r':
				c = '\r'
			case 't':
				c = '\t'
			case 'b':
				c = '\b'
			case 'f':
				c = '\f'
			case '\r', '\n':
				if c == '\r' && i+1 < len(data) && data[i+1] == '\n' {
					i++
				}
				continue
			case '0', '1', '2', '3', '4', '5', '6', '7':
				c -= '0'
				for n := 1; n < 3 && i+1 < len(data) && data[i+1]-'0' < 8; n++ {
					i++
					c = c<<3 | (data[i] - '0')
				}
			}
		}
		out = append(out, c)
	}
	s.Pos = len(data)
	return Invalid
}
