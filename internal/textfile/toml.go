package textfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"beleg/internal/bounded"
	"beleg/internal/charset"
)

const (
	// maxTOMLMiB is a hundred times the profile of a large budget.
	maxTOMLMiB = 1
	// maxTries bounds how often one file is decoded, to mend its lines or to find a wrong one.
	maxTries = 1000
)

// ReadTOML lays a file over what start returns, and has check judge the result, which it may also normalise.
// An error names its line but never quotes it, since it may hold a password.
func ReadTOML[T any](data []byte, start func() T, check func(*T) error) (T, error) {
	value := start()
	if err := bounded.Check(int64(len(data)), maxTOMLMiB); err != nil {
		return value, err
	}
	text, err := charset.Decode(data)
	if err != nil {
		return value, err
	}
	// Text pasted from a web page or a mail has no-break spaces, which TOML refuses.
	lines := strings.SplitAfter(strings.ReplaceAll(text, "\u00a0", " "), "\n")
	decode := func(lines []string) error {
		value = start()
		return toml.NewDecoder(strings.NewReader(strings.Join(lines, ""))).DisallowUnknownFields().Decode(&value)
	}
	err = decode(lines)
	for tries := 0; tries < maxTries && mend(lines, err); tries++ {
		err = decode(lines)
	}
	if err != nil {
		return value, explain(lines, err)
	}
	if err = check(&value); err == nil {
		return value, nil
	}
	return start(), blame(lines, err, func(lines []string) error {
		if err := decode(lines); err != nil {
			return err
		}
		return check(&value)
	})
}

// rewrite is a pattern with the text to put in its place.
type rewrite struct {
	pattern *regexp.Regexp
	to      string
}

// slips are what people write who know other formats, where there is no doubt what they mean.
var slips = sync.OnceValue(func() []rewrite {
	return []rewrite{
		{regexp.MustCompile(`^([^=]*=\s*)(?i:true)\b`), "${1}true"},
		{regexp.MustCompile(`^([^=]*=\s*)(?i:false)\b`), "${1}false"},
		{regexp.MustCompile("^\\s*(;|```)"), "#"},
		{regexp.MustCompile(`;+(\s*)$`), "$1"},
	}
})

// mend changes only the line that TOML refuses, and so never the inside of a string.
func mend(lines []string, err error) bool {
	at, ok := refusedLine(lines, err)
	for _, slip := range slips() {
		if ok && slip.pattern.ReplaceAllString(lines[at], slip.to) != lines[at] {
			lines[at] = slip.pattern.ReplaceAllString(lines[at], slip.to)
			return true
		}
	}
	return false
}

func refusedLine(lines []string, err error) (index int, ok bool) {
	malformed, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return 0, false
	}
	line, _ := malformed.Position()
	return min(max(line, 1), len(lines)) - 1, true
}

var goNames = sync.OnceValue(func() rewrite {
	return rewrite{regexp.MustCompile(`cannot decode TOML (.+) into struct field \S+ of type .*`), "this setting takes no $1"}
})

// wantsText matches the errors of a number where text belongs, and of a word without quotes.
var wantsText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`TOML (integer|float) into .* of type string$|expected keyword|[A-Za-z]' at start of value`)
})

func explain(lines []string, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return fmt.Errorf("line %d: unknown setting %q", line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	at, ok := refusedLine(lines, err)
	if !ok {
		return err
	}
	cause := goNames().pattern.ReplaceAllString(strings.TrimPrefix(err.Error(), "toml: "), goNames().to)
	switch line := lines[at]; {
	case strings.HasSuffix(cause, "takes no string"):
		cause += "; write a number, true or false without quotes, and a list in [ ]"
	case strings.ContainsAny(line, "„“”‚‘’"):
		cause += `; use straight quotes, " or '`
	case strings.Contains(line, `\`) && strings.Contains(cause, "escape"):
		cause += "; put a path with backslashes in single quotes"
	case wantsText().MatchString(err.Error()):
		cause += "; put text in quotes"
	case !strings.ContainsAny(line, `=[]"'`):
		cause += "; write name = value, or begin a title or remark with #"
	}
	return fmt.Errorf("line %d: %s", at+1, cause)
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

// blame puts a line before each complaint: that of the first statement with which the file, read no further, draws it.
// So a check needs to know nothing of lines, and one that weighs two settings names the one that tips it.
func blame(lines []string, err error, judge func(lines []string) error) error {
	list := statements(strings.Join(lines, ""))
	// drawn[i] holds the complaints about all that stands before the i-th statement.
	drawn := make([][]string, len(list)+1)
	for i, s := range append(list, statement{line: len(lines) + 1}) {
		if err := judge(lines[:s.line-1]); err != nil && i < maxTries {
			drawn[i] = strings.Split(err.Error(), "\n")
		}
	}
	var placed []error
	for complaint := range strings.SplitSeq(err.Error(), "\n") {
		if at := slices.IndexFunc(drawn, func(d []string) bool { return slices.Contains(d, complaint) }); at > 0 {
			complaint = fmt.Sprintf("line %d: %s", named(list[at-1:], complaint).line, complaint)
		}
		placed = append(placed, errors.New(complaint))
	}
	return errors.Join(placed...)
}

// named prefers the setting that a complaint names, further down the same table: a wrong one
// may draw the same complaint as one that is still missing.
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
