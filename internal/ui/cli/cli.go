// Package cli is the command line: each command parses a request, calls one function and prints.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/job/fault"
)

// The exit statuses.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
	exitPerson = 3 // done, but something needs a person
)

// app is what all commands share.
type app struct {
	stdout, stderr io.Writer
	places
	// started is set once the command line has been accepted. Any error before that is wrong usage.
	started bool
}

// usageError is wrong usage that only a command itself can tell.
type usageError struct{ error }

// exitStatus ends a command that has already said what went wrong.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprint("exit status ", int(s)) }

// Main runs a command line and returns its exit status.
func Main(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: stdout, stderr: stderr}
	root := a.root()
	root.SetArgs(append([]string{}, args...))
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if _, ok := errors.AsType[usageError](err); ok || !a.started {
		a.warn("%s (see '%s --help')", strings.Join(strings.Fields(err.Error()), " "), cmd.CommandPath())
		return exitUsage
	}
	if ctx.Err() != nil {
		a.warn("interrupted")
		return exitFailed
	}
	a.warn("%v", err)
	return statusOf(err)
}

func statusOf(err error) int {
	if _, ok := errors.AsType[*fault.StopError](err); ok {
		return exitPerson
	}
	return exitFailed
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "beleg",
		Short: "Read municipal budgets from PDF, and prove each figure by the document's own sums",
		Long: "beleg reads municipal budgets from PDF, and proves each figure by the document's own sums.\n\n" +
			"Exit status: 0 done, 1 failed, 2 wrong usage, 3 done but something needs a person.",
		Version:          version(),
		SilenceErrors:    true,
		SilenceUsage:     true,
		PersistentPreRun: func(*cobra.Command, []string) { a.started = true },
	}
	root.SetVersionTemplate(thisBuild().String() + "\n")
	// The commands for completion keep the writer that they find.
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	a.addFlags(root)
	group(root, "Everyday", a.readCommand(), a.runCommand(), a.statusCommand(), a.figuresCommand(), a.exportCommand(), a.compareCommand(),
		a.searchCommand(), a.showCommand(), a.serveCommand(), a.inboxCommand())
	group(root, "When a budget is not read right", a.layoutCommand(), a.wordsCommand(), a.findingsCommand(), a.caseCommand(), a.withdrawCommand())
	group(root, "Collecting and comparing", a.sourceCommand(), a.registerCommand(), a.changesCommand(), a.investmentsCommand(), a.diffCommand(),
		a.sectionsCommand(), a.factsCommand(), a.dictionaryCommand(), a.mapCommand())
	group(root, "Upkeep", a.doctorCommand(), a.upgradeCommand(), a.fsckCommand(), a.gcCommand(), a.backupCommand(), a.restoreCommand(), a.copyCommand())
	group(root, "Running the queue", a.workCommand(), a.journalCommand(), a.retryCommand(), a.dismissCommand(), a.explainCommand())
	group(root, "Guarding and repairing the reader", a.packageCommand(), a.familyCommand(), a.goldCommand(), a.haltCommand(), a.logbookCommand(),
		a.gateCommand(), a.repairCommand())
	root.AddCommand(a.versionCommand(), a.coreCommand())
	addHelp(root)
	addCompletion(root)
	return root
}

// warn prints one line on stderr. A failure to do so has nowhere to be told.
func (a *app) warn(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, "beleg:", describe.Plain(fmt.Sprintf(format, args...)))
}

// takes accepts between least and most arguments, and names them when they are missing.
func takes(what string, least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s takes %s, but got %s", cmd.Name(), what, describe.Count(len(args), "argument"))
		}
		return nil
	}
}

// noun makes a command that only holds verbs.
func noun(name, short string, verbs ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short}
	needVerb(cmd)
	cmd.AddCommand(verbs...)
	return cmd
}

// needVerb keeps cobra from answering a mistyped verb with the help text and success.
func needVerb(cmd *cobra.Command) {
	cmd.Args, cmd.RunE = cobra.NoArgs, func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
}
