package inbox

import (
	"bytes"
	"errors"
	"regexp"
	"strconv"

	"beleg/internal/ext/mail"
	"beleg/internal/flow/survey"
	"beleg/internal/office/invoice"
	"beleg/internal/office/picture"
)

// Why a file is not complete.
var (
	errNoStart = errors.New("it lacks the start of a PDF")
	errNoEnd   = errors.New("it lacks the end of a PDF")
	errHole    = errors.New("a part of it is still blank")
)

const (
	pdfHeader = "%PDF-"
	pdfEnd    = "%%EOF"
	// headerReach is how far into a file its header and its linearization dictionary may be.
	headerReach = 1024
	// shortestUpdate separates the room that a writer has reserved after the end from a few bytes of padding.
	shortestUpdate = 64
	// shortestHole separates reserved room between objects from a black palette, which has up to 1 KiB of zeros in a row.
	shortestHole = 2 << 10
	// shortestStreamHole is the same within a stream, where a compressed blank picture has up to 8 KiB of zeros in a row.
	shortestStreamHole = 16 << 10
)

var (
	objectStart    = regexp.MustCompile(`\d+\s+\d+\s+obj\b`)
	xrefStart      = regexp.MustCompile(`^\s*(xref|\d+\s+\d+\s+obj)\b`)
	updateStart    = regexp.MustCompile(`^\s*[\d%x]`)
	xrefPointer    = regexp.MustCompile(`^startxref\s+(\d+)`)
	linearizedSize = regexp.MustCompile(`/Linearized[^>]*?/L\s+(\d+)`)
)

// headerOffset is negative if there is no header.
func headerOffset(content []byte) int {
	return bytes.Index(content[:min(len(content), headerReach+len(pdfHeader))], []byte(pdfHeader))
}

// incompleteAs is [incomplete] for a file of any format.
func incompleteAs(format survey.Format, content []byte) error {
	var whole bool
	switch format {
	case "":
		return incomplete(content)
	case survey.XML:
		whole = !invoice.CutOff(content)
	case survey.Mail:
		whole = len(content) > 0 && !mail.Parse(content).CutOff
	default:
		whole = picture.Whole(content)
	}
	if !whole {
		return errors.New("it lacks its end")
	}
	return nil
}

// incomplete says why more may be coming. It gives nil for a finished PDF, and for what no further bytes would make one.
func incomplete(content []byte) error {
	if headerOffset(content) < 0 {
		if bytes.HasPrefix([]byte(pdfHeader), content) || content[0] == 0 || objectStart.Match(content) {
			return errNoStart
		}
		return nil
	}
	end := bytes.LastIndex(content, []byte(pdfEnd))
	if end < 0 {
		return errNoEnd
	}
	// Web servers leave text after the end. An update begins with an object, a comment or a table.
	if after := content[end+len(pdfEnd):]; updateStart.Match(after) || objectStart.Match(after) || endsEarly(content, end) {
		return errNoEnd
	}
	if bytes.HasSuffix(content, make([]byte, shortestUpdate)) || hasHole(content) {
		return errHole
	}
	return nil
}

// endsEarly recognises the end of a linearized file's first page, and that of an attached PDF.
func endsEarly(content []byte, end int) bool {
	xref := xrefOffset(content)
	if xref <= 0 {
		return true
	}
	if size := number(linearizedSize, content[:min(len(content), headerReach)]); size > len(content) && end == bytes.Index(content, []byte(pdfEnd)) {
		return true
	}
	// Without an attachment a wrong offset is no sign: many finished files have one.
	return bytes.Count(content, []byte(pdfHeader)) > 1 && !isXrefAt(content, xref)
}

// xrefOffset is where the last trailer says that the cross-references are, or 0.
func xrefOffset(content []byte) int {
	return number(xrefPointer, content[max(0, bytes.LastIndex(content, []byte("startxref"))):])
}

// isXrefAt allows both ways to count, from the file's start and from the header.
func isXrefAt(content []byte, offset int) bool {
	at := func(i int) bool { return i >= 0 && i < len(content) && xrefStart.Match(content[i:]) }
	return at(offset) || at(offset+headerOffset(content))
}

func number(pattern *regexp.Regexp, text []byte) (n int) {
	if match := pattern.FindSubmatch(text); match != nil {
		n, _ = strconv.Atoi(string(match[1])) // One that is too large gives the largest.
	}
	return n
}

// hasHole finds the zeros of a file that got its full size first, and is filled in any order.
func hasHole(content []byte) bool {
	if bytes.Contains(content, make([]byte, shortestStreamHole)) {
		return true
	}
	zeros := make([]byte, shortestHole)
	for rest := content; len(rest) > 0; {
		outside, stream, _ := bytes.Cut(rest, []byte("stream"))
		inside, after, closed := bytes.Cut(stream, []byte("endstream"))
		// A stream that runs into the next one has lost its end.
		broken := !closed || bytes.Contains(inside, []byte("endobj")) && !bytes.Contains(inside, []byte(pdfHeader))
		if bytes.Contains(outside, zeros) || broken && bytes.Contains(inside, zeros) {
			return true
		}
		rest = after
	}
	return false
}

// continues reports whether a PDF is complete, and what follows its first bytes is an update that fits them.
func continues(whole []byte, first int) bool {
	xref := xrefOffset(whole)
	return incomplete(whole) == nil && xref >= first && isXrefAt(whole, xref)
}
