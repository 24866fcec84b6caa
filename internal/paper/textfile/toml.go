package textfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"beleg/internal/paper/bounded"
)

const (
	// maxTOMLMiB is a hundred times the profile of a large budget.
	maxTOMLMiB = 1
	// maxTries bounds how often one file is decoded to find the line of a wrong setting.
	maxTries = 1000
)

// ReadTOML lays a file over what start returns, and has check judge the result, which it may also normalise.
// An error names its line but never quotes it, since it may hold a password.
func ReadTOML[T any](data []byte, start func() T, check func(*T) error) (T, error) {
	value := start()
	if err := bounded.Check(int64(len(data)), maxTOMLMiB); err != nil {
		return value, err
	}
	text, err := Decode(data)
	if err != nil {
		return value, err
	}
	// Text pasted from a web page or a mail has no-break spaces, which TOML refuses.
	lines := strings.SplitAfter(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	decode := func(lines []string) error {
		value = start()
		return toml.NewDecoder(strings.NewReader(strings.Join(lines, ""))).DisallowUnknownFields().Decode(&value)
	}
	if err := decode(lines); err != nil {
		return value, withLine(err)
	}
	if err = check(&value); err == nil {
		return value, nil
	}
	return start(), locate(lines, err, func(lines []string) error {
		if err := decode(lines); err != nil {
			return err
		}
		return check(&value)
	})
}

func withLine(err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: unknown setting %q", line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

// statement is a setting or the heading of a table.
type statement struct {
	line    int
	name    string
	heading bool
}

func statements(text string) (list []statement) {
	var parser unstable.Parser
	for parser.Reset([]byte(text)); len(list) < maxTries && parser.NextExpression(); {
		s := statement{heading: parser.Expression().Kind != unstable.KeyValue}
		for key := parser.Expression().Key(); key.Next(); {
			s.line, s.name = parser.Shape(key.Node().Raw).Start.Line, strings.ToLower(string(key.Node().Data))
		}
		list = append(list, s)
	}
	return list
}

// locate puts a line number before each of a check's complaints, so that checks need not know of lines.
// It checks ever longer prefixes of the file, and blames the statement after which a complaint first appears.
func locate(lines []string, err error, check func(lines []string) error) error {
	list := statements(strings.Join(lines, ""))
	// before[i] holds the complaints about the file up to the i-th statement.
	before := make([][]string, len(list)+1)
	for i, s := range append(list, statement{line: len(lines) + 1}) {
		if err := check(lines[:s.line-1]); err != nil && i < maxTries {
			before[i] = strings.Split(err.Error(), "\n")
		}
	}
	var placed []error
	for complaint := range strings.SplitSeq(err.Error(), "\n") {
		if at := slices.IndexFunc(before, func(d []string) bool { return slices.Contains(d, complaint) }); at > 0 {
			complaint = fmt.Sprintf("line %d: %s", named(list[at-1:], complaint).line, complaint)
		}
		placed = append(placed, errors.New(complaint))
	}
	return errors.Join(placed...)
}

// named prefers a setting further down the table if the complaint names it. A missing setting and
// a wrong one can give the same complaint, which then first appears at the table's heading.
func named(from []statement, complaint string) statement {
	words := strings.FieldsFunc(complaint, func(r rune) bool { return strings.ContainsRune(" .,:;", r) })
	for i, s := range from {
		if s.heading && i > 0 {
			break
		}
		if !s.heading && slices.Contains(words, s.name) {
			return s
		}
	}
	return from[0]
}
