package cli

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// examples has one command line in each line, which the help of its command shows.
//
//go:embed examples.txt
var examples string

// group lists commands under one heading of the help.
func group(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, cmd := range commands {
		cmd.GroupID = title
	}
	root.AddCommand(commands...)
}

func addHelp(root *cobra.Command) {
	show := root.HelpFunc()
	root.SetHelpFunc(func(cmd *cobra.Command, args []string) {
		cmd.Example = strings.Join(examplesOf(cmd), "\n")
		show(cmd, args)
	})
	root.InitDefaultHelpCmd()
	// Cobra's own answers an unknown topic with success.
	verb(root, "help").Args = func(_ *cobra.Command, args []string) error {
		if _, rest, err := root.Find(args); err != nil || len(rest) > 0 {
			return fmt.Errorf("there is no command %q", strings.Join(args, " "))
		}
		return nil
	}
}

func examplesOf(cmd *cobra.Command) (lines []string) {
	for line := range strings.Lines(examples) {
		if words := strings.Fields(line); len(words) > 0 {
			if meant, _, _ := cmd.Root().Find(words[1:]); meant == cmd {
				lines = append(lines, "  "+strings.TrimSpace(line))
			}
		}
	}
	return lines
}

// verb gives a command that cobra has added.
func verb(parent *cobra.Command, name string) *cobra.Command {
	cmd, _, _ := parent.Find([]string{name})
	return cmd
}
