package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// addCompletion lets shells complete commands, flags and the words of flags with a closed list.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion := verb(root, "completion")
	completion.Short = "Print the script that completes commands in bash, zsh, fish or PowerShell"
	needVerb(completion)
	for _, cmd := range withVerbs(root) {
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if words := strings.Split(flag.Value.Type(), "|"); len(words) > 1 {
				// It fails only for a flag that is unknown or registered twice.
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
			}
		})
	}
}

// withVerbs is a command with all those below it.
func withVerbs(cmd *cobra.Command) []*cobra.Command {
	all := []*cobra.Command{cmd}
	for _, below := range cmd.Commands() {
		all = append(all, withVerbs(below)...)
	}
	return all
}
