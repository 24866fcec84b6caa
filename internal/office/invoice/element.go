package invoice

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"beleg/internal/office/form"
	"beleg/internal/paper/amount"
)

// element is any piece of XML. Only local names count, so prefixes and the versions of namespaces do not matter.
type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Text       string     `xml:",chardata"`
	Children   []element  `xml:",any"`
}

// mostTags bounds the memory that a tree takes. An invoice of 10,000 lines has half as many.
const mostTags = 2_000_000

// decoderOf expands no entity that a document declares. A byte order mark outranks the declared encoding.
func decoderOf(content []byte) *xml.Decoder {
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(content), unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(label string, in io.Reader) (io.Reader, error) {
		if _, _, marked := charset.DetermineEncoding(content, ""); marked || strings.HasPrefix(strings.ToLower(label), "utf") {
			return in, nil
		}
		return charset.NewReaderLabel(label, in)
	}
	return decoder
}

// syntaxes has the readers by the name of the root.
var syntaxes = map[string]func(element) statement{
	"CrossIndustryInvoice": readCII, "CrossIndustryDocument": readCII, "SCRDMCCBDACIOMessageStructure": readCII,
	"Invoice": readUBL, "CreditNote": readUBL,
}

// findRoot reads up to the start of the invoice, which Peppol sends within an envelope.
func findRoot(decoder *xml.Decoder) (xml.StartElement, error) {
	for {
		token, err := decoder.Token()
		if err != nil {
			return xml.StartElement{}, ErrForeignXML
		}
		switch t := token.(type) {
		case xml.CharData:
			if len(bytes.TrimSpace(t)) > 0 {
				return xml.StartElement{}, ErrForeignXML
			}
		case xml.StartElement:
			switch name := t.Name.Local; {
			case syntaxes[name] != nil:
				return t, nil
			case name == "StandardBusinessDocument":
			case name != "StandardBusinessDocumentHeader" || decoder.Skip() != nil:
				return t, ErrForeignXML
			}
		}
	}
}

// IsXML reports whether a file begins as an electronic invoice or order does.
func IsXML(content []byte) bool {
	const reach = 64 << 10 // Licences and envelopes come before the root.
	_, err := findRoot(decoderOf(content[:min(len(content), reach)]))
	return err == nil
}

// CutOff reports whether an electronic invoice ends before its root does.
func CutOff(content []byte) bool {
	decoder := decoderOf(content)
	if _, err := findRoot(decoder); err != nil {
		return false
	}
	syntax, malformed := errors.AsType[*xml.SyntaxError](decoder.Skip())
	return malformed && (strings.Contains(syntax.Msg, "EOF") || bytes.HasSuffix(content, []byte{0, 0}))
}

func parseTree(content []byte) (root element, _ error) {
	decoder := decoderOf(content)
	start, err := findRoot(decoder)
	if err != nil {
		return root, err
	}
	if bytes.Count(content, []byte("<")) > mostTags {
		return root, fmt.Errorf("it has more than %d tags", mostTags)
	}
	if err := decoder.DecodeElement(&root, &start); err != nil {
		return root, err
	}
	if _, err := findRoot(decoder); err == nil {
		return root, fmt.Errorf("another invoice follows the first, at byte %d", decoder.InputOffset())
	}
	return root, nil
}

// all follows a path like "Party/Name" through children. A step like "*Summation" takes any name that ends so, since the
// versions of the Cross Industry Invoice differ in the beginnings.
func (e element) all(path string) (found []element) {
	step, rest, deeper := strings.Cut(path, "/")
	end, loose := strings.CutPrefix(step, "*")
	for _, child := range e.Children {
		switch name := child.XMLName.Local; {
		case name != step && (!loose || !strings.HasSuffix(name, end)):
		case deeper:
			found = append(found, child.all(rest)...)
		default:
			found = append(found, child)
		}
	}
	return found
}

// at is the first element under any of the paths that has content. What is not there is an empty element.
func (e element) at(paths ...string) element {
	for _, path := range paths {
		for _, found := range e.all(path) {
			if found.value() != "" || len(found.Children) > 0 {
				return found
			}
		}
	}
	return element{}
}

func (e element) attribute(name string) string {
	for _, a := range e.Attributes {
		if a.Name.Local == name {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

func (e element) value() string { return strings.TrimSpace(e.Text) }

func (e element) field(value string) form.Field {
	return form.Field{Value: value, Status: form.Unchecked, Source: "xml", Path: e.XMLName.Local}
}

var decimalPattern = patternOf(`^([-+]?\d{0,13})(?:\.(\d{0,2})0*)?$`)

// Cents reads a decimal that has no fraction of a cent.
func Cents(decimal string) (amount.Cents, bool) {
	m := decimalPattern().FindStringSubmatch(decimal)
	if m == nil || !form.HasDigits(m[0]) {
		return 0, false
	}
	cents, err := strconv.ParseInt(m[1]+(m[2] + "00")[:2], 10, 64)
	return amount.Cents(cents), err == nil
}

// cents takes what is left out for nothing.
func (e element) cents() amount.Cents {
	cents, _ := Cents(e.value())
	return cents
}

// day reads a date of either syntax. It is empty for any other text.
func (e element) day() string {
	if inner := e.at("DateTimeString", "DateString"); inner.value() != "" {
		e = inner
	}
	const layout = "20060102"
	digits := strings.ReplaceAll(e.value(), "-", "")
	date, err := time.Parse(layout, digits[:min(len(digits), len(layout))])
	if err != nil {
		return ""
	}
	return date.Format(time.DateOnly)
}
