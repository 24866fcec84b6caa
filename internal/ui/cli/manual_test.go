package cli

import (
	"bytes"
	"flag"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var update = flag.Bool("update", false, "rewrite the list of commands in docs/reference.md")

func newRoot() *cobra.Command { return (&app{stdout: io.Discard, stderr: io.Discard}).root() }

// workers are the commands that do something, less those that cobra adds.
func workers(root *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(withVerbs(root), func(cmd *cobra.Command) bool {
		path := cmd.CommandPath()
		return cmd.Hidden || cmd.HasSubCommands() && !cmd.HasAvailableLocalFlags() || cmd == root || path == "beleg help" || strings.HasPrefix(path, "beleg completion")
	})
}

func index() string {
	table := "| command | does | flags |\n|---|---|---|\n"
	for _, cmd := range workers(newRoot()) {
		var flags []string
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if f.Name == "format" {
				flags = append(flags, "`--format "+f.Value.Type()+"`")
			} else {
				flags = append(flags, "`--"+f.Name+"`")
			}
		})
		use := strings.TrimPrefix(cmd.Parent().CommandPath()+" "+cmd.Use, "beleg ")
		row := []string{"`" + use + "`", cmd.Short, strings.Join(flags, " ")}
		for i := range row {
			row[i] = strings.ReplaceAll(row[i], "|", `\|`)
		}
		table += "| " + strings.Join(row, " | ") + " |\n"
	}
	return table
}

func TestTheManualListsEveryCommandAndFlag(t *testing.T) {
	const page, heading = "../../../docs/reference.md", "\n## Commands\n\n"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	prose, listed, _ := strings.Cut(strings.ReplaceAll(string(text), "\r", ""), heading)
	if *update {
		if err := os.WriteFile(page, []byte(prose+heading+index()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if listed != index() {
		t.Error("the list of commands in docs/reference.md is out of step; run: go test ./internal/ui/cli -run Manual -update")
	}
	known := map[string]bool{"help": true, "version": true}
	for _, cmd := range withVerbs(newRoot()) {
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { known[f.Name] = true })
	}
	for path, text := range manual(t) {
		if filepath.Base(path) == "development.md" { // It has the flags of other programs.
			continue
		}
		for _, named := range regexp.MustCompile("`--([a-z][a-z-]*)").FindAllStringSubmatch(text, -1) {
			if !known[named[1]] {
				t.Errorf("%s names --%s, which no command has", path, named[1])
			}
		}
	}
}

// accept parses a line of shell as far as it is beleg's, and runs nothing.
func accept(line string) error {
	var words []string
	for _, word := range regexp.MustCompile(`"[^"]*"|'[^']*'|\S+`).FindAllString(line, -1)[1:] {
		if strings.ContainsAny(word[:1], "#>|&") {
			break
		}
		words = append(words, strings.Trim(word, `"'`))
	}
	cmd, rest, err := newRoot().Find(words)
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(rest); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}

func TestEveryExampleIsAccepted(t *testing.T) {
	t.Parallel()
	for _, cmd := range workers(newRoot()) {
		if examplesOf(cmd) == nil {
			t.Errorf("examples.txt has none of %s", cmd.CommandPath())
		}
	}
	pages := manual(t)
	pages["examples.txt"] = examples
	for page, text := range pages {
		for _, line := range regexp.MustCompile(`(?m)^beleg [a-z].*`).FindAllString(text, -1) {
			if err := accept(strings.TrimSuffix(line, `\`)); err != nil {
				t.Errorf("%s: %s: %v", page, line, err)
			}
		}
	}
}

func TestWrongUsageEndsAlikeEverywhere(t *testing.T) {
	t.Parallel()
	lines := []string{"bogus", "help bogus", "help case bogus", "export --year 26", "compare kosten 126", "halt lift disk a --reason b", "search %", "source add plan"}
	for _, cmd := range withVerbs(newRoot()) {
		path := strings.TrimPrefix(cmd.CommandPath(), "beleg")
		lines = append(lines, path+" --bogus")
		if cmd.HasSubCommands() {
			lines = append(lines, path+" bogus")
		}
		if cmd.Flags().Lookup("format") != nil {
			lines = append(lines, path+" --format bogus")
		}
		if regexp.MustCompile(`^\S+ [^[]`).MatchString(cmd.Use) { // It needs an argument.
			lines = append(lines, path)
		}
	}
	data := filepath.Join(t.TempDir(), "data")
	for _, line := range lines {
		var out, errs bytes.Buffer
		status := Main(t.Context(), append(strings.Fields(line), "--data", data), &out, &errs)
		if status != exitUsage || out.Len() > 0 || !regexp.MustCompile(`^beleg: .+ \(see 'beleg.* --help'\)\n$`).Match(errs.Bytes()) {
			t.Errorf("%s: exit status %d, %q, %q", line, status, &out, &errs)
		}
	}
	if _, err := os.Stat(data); err == nil {
		t.Error("wrong usage has made the data folder")
	}
}

func TestListingsCanBeParsed(t *testing.T) {
	for _, cmd := range workers(newRoot()) {
		if verb, _, _ := strings.Cut(cmd.Short, " "); slices.Contains([]string{"List", "Show"}, verb) {
			if f := cmd.Flags().Lookup("format"); f == nil || !strings.Contains(f.Value.Type(), "json") {
				t.Errorf("%s has no --format json", cmd.CommandPath())
			}
		}
	}
}
