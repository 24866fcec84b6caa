// Package mail takes mails apart, and fetches them from an IMAP folder.
package mail

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime"
	"path"
	"regexp"
	"strings"

	"github.com/emersion/go-message"

	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

// deepest bounds parts within parts, forwarded mails included, and mostParts all of them.
const deepest, mostParts = 20, 500

// Message is a mail, with those that it forwards.
type Message struct {
	// Text has the head and the body of each.
	Text  string
	Files []File
	// Faults say what could not be read. CutOff is set if that is the mail's end.
	Faults []string
	CutOff bool
	parts  int
}

// File is a part that is not the text of a mail.
type File struct {
	// Name is the sender's, and no safe path.
	Name    string
	Content []byte
	// Embedded is set if it is meant to be shown within the text, as a logo is.
	Embedded bool
}

var (
	// preamble is what mail programs put before the head of a mail that they save.
	preamble   = regexp.MustCompile(`^(?:\x{feff})?\s*(?:From [^\n]*\n)?`)
	headerLine = regexp.MustCompile(`(?im)^(?:from|to|subject|date|received|message-id|mime-version):`)
	firstLine  = regexp.MustCompile(`^[!-9;-~]+:`)
)

func trimmed(content []byte) []byte { return content[len(preamble.Find(content)):] }

// Is reports whether a file begins as a mail does.
func Is(content []byte) bool {
	const reach, fewest = 64 << 10, 3
	head := trimmed(content[:min(len(content), reach)])
	head, _, _ = bytes.Cut(bytes.ReplaceAll(head, []byte("\r"), nil), []byte("\n\n"))
	return firstLine.Match(head) && len(headerLine.FindAll(head, fewest)) == fewest
}

// Parse reads as much as can be read.
func Parse(content []byte) (m Message) {
	if m.readMail(content, 0); m.CutOff { // The library misses a boundary whose line ends differently from the first.
		var again Message
		if again.readMail(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n")), 0); !again.CutOff {
			return again
		}
	}
	return m
}

func (m *Message) fault(what string, err error) {
	m.CutOff = m.CutOff || errors.Is(err, io.ErrUnexpectedEOF) || strings.HasSuffix(err.Error(), "EOF")
	m.Faults = append(m.Faults, fmt.Sprintf("%s was not read: %.200v", what, err))
}

// usable allows any character set. The library is told of none, since it would also convert an attached XML file, which must keep its bytes.
func usable(err error) bool { return err == nil || message.IsUnknownCharset(err) }

func (m *Message) readMail(content []byte, depth int) {
	entity, err := message.Read(bytes.NewReader(trimmed(content)))
	if !usable(err) {
		m.fault("the head of a mail", err)
		return
	}
	for _, name := range []string{"From", "To", "Date", "Subject"} {
		if value := decoded(entity.Header.Get(name)); value != "" {
			m.Text += name + ": " + value + "\n"
		}
	}
	m.Text += "\n"
	m.readPart(entity, depth, false)
}

// readPart keeps no text of a part that repeats another in a second form.
func (m *Message) readPart(e *message.Entity, depth int, repeats bool) {
	if m.parts++; depth > deepest {
		m.fault("a part", fmt.Errorf("beleg unpacks mails to a depth of %d", deepest))
		return
	}
	media, parameters, _ := e.Header.ContentType() // What is malformed is judged by its content.
	if parts := e.MultipartReader(); parts != nil {
		for before := len(m.Text); ; {
			part, err := parts.NextPart()
			if m.parts >= mostParts && usable(err) {
				err = fmt.Errorf("beleg unpacks %d parts of a mail", mostParts)
			}
			if err == io.EOF { //nolint:errorlint // A wrapped one means that the last boundary is missing.
				return
			} else if !usable(err) {
				m.fault("the rest of the mail", err)
				return
			}
			m.readPart(part, depth+1, repeats || media == "multipart/alternative" && strings.TrimSpace(m.Text[before:]) != "")
		}
	}
	disposition, given, _ := e.Header.ContentDisposition()
	name := decoded(cmp.Or(given["filename"], parameters["name"]))
	content, err := io.ReadAll(e.Body)
	switch isText := name == "" && disposition != "attachment"; {
	case err != nil:
		m.fault("the part "+cmp.Or(name, media), err)
	case media == "message/rfc822", media == "message/global", strings.EqualFold(path.Ext(name), ".eml"):
		m.readMail(content, depth+1)
	case isText && (media == "text/plain" || media == "text/html") && repeats:
	case isText && media == "text/plain":
		m.Text += decodedAs(parameters["charset"], content) + "\n"
	case isText && media == "text/html":
		m.Text += textOf(decodedAs(parameters["charset"], content)) + "\n"
	case strings.HasSuffix(media, "-signature"), strings.HasSuffix(media, "vcard"), media == "application/pgp-keys", media == "application/applefile":
	default:
		embedded := disposition == "inline" || disposition == "" && e.Header.Has("Content-Id")
		m.Files = append(m.Files, File{cmp.Or(name, fmt.Sprint("part ", m.parts)), content, embedded})
	}
}

// decoded leaves a header's value as it is where that fails.
func decoded(value string) string {
	if text, err := (&mime.WordDecoder{CharsetReader: charset.NewReaderLabel}).DecodeHeader(value); err == nil {
		return text
	}
	return value
}

func decodedAs(label string, content []byte) string {
	if encoding, _ := charset.Lookup(label); encoding != nil && !strings.EqualFold(label, "us-ascii") {
		if text, err := encoding.NewDecoder().Bytes(content); err == nil {
			return string(text)
		}
	}
	return string(content)
}

// textOf keeps a page's words, its lines and the addresses of its links.
func textOf(page string) string {
	var text strings.Builder
	hidden := false
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		switch t := tokens.Token(); {
		case t.Type == html.TextToken && !hidden:
			text.WriteString(spaces.ReplaceAllString(t.Data, " "))
		case t.Type == html.TextToken || t.Type == html.CommentToken:
		case t.Data == "style" || t.Data == "script" || t.Data == "title":
			hidden = t.Type == html.StartTagToken
		case t.Data == "td" || t.Data == "th":
			text.WriteString("   ")
		case strings.Contains(" br p div tr li h1 h2 h3 ", " "+t.Data+" ") && !strings.HasSuffix(text.String(), "\n"):
			text.WriteString("\n")
		case t.Data == "a":
			for _, a := range t.Attr {
				if a.Key == "href" {
					text.WriteString("<" + a.Val + "> ")
				}
			}
		}
	}
	return text.String()
}

var spaces = regexp.MustCompile(`\s+`)
