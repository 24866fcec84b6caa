package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/ext/config"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
	"beleg/internal/office/classify"
	"beleg/internal/ui/export"
)

// withDesk makes this process a node that leaves the queue to others.
func (a *app) withDesk(ctx context.Context, open opener, names []string, use func(operator inbox.Operator, ids []string) error) error {
	return a.withOptions(ctx, open, func(data *driver.Data, options driver.Options) error {
		options.Pools = config.Pools{}
		return drive(ctx, data, options, func(driver *driver.Driver) error {
			operator := inbox.OperatorOf(driver)
			ids, err := inboxIDs(ctx, operator.Records, names)
			if err != nil {
				return err
			}
			return refusedUsage(use(operator, ids))
		})
	})
}

// changeDocument runs a change of one document, and prints those that come of it.
func (a *app) changeDocument(ctx context.Context, name string, change func(inbox.Operator, string) ([]inbox.Document, error)) error {
	return a.withDesk(ctx, driver.Open, []string{name}, func(operator inbox.Operator, ids []string) error {
		if len(ids) > 1 {
			return usageError{fmt.Errorf("%q names %d documents; give one's id, such as %s", name, len(ids), ids[0])}
		}
		made, err := change(operator, ids[0])
		if err != nil {
			return err
		}
		return a.printDocuments(formatText, made)
	})
}

var partPattern = regexp.MustCompile(`^(\d{1,6})(?:-(\d{1,6}))?(?::(.+))?$`)

func (a *app) inboxSplitCommand() *cobra.Command {
	var by func() inbox.Decision
	cmd := &cobra.Command{
		Use:   "split DOCUMENT PAGES[:KIND]...",
		Short: "Split a document anew, or join it with its neighbours",
		Long: "Split a document anew, as in 'split ID 1-2:invoice 3:other'. Pages count as in the dropped file.\n" +
			"Parts that take in all pages of a neighbour replace that too. The new documents wait for 'beleg inbox release'.",
		Args: takes("a document and its parts", 2, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			var parts []classify.Part
			for _, arg := range args[1:] {
				m := partPattern.FindStringSubmatch(arg)
				if m == nil {
					return usageError{fmt.Errorf("%q is no part; write it like 3 or 1-2:invoice", arg)}
				}
				p := classify.Part{Kind: m[3]}
				p.First, _ = strconv.Atoi(m[1]) // The pattern has only digits, or nothing.
				if p.Last, _ = strconv.Atoi(m[2]); m[2] == "" {
					p.Last = p.First
				}
				parts = append(parts, p)
			}
			return a.changeDocument(cmd.Context(), args[0], func(operator inbox.Operator, id string) ([]inbox.Document, error) {
				return operator.Resplit(cmd.Context(), id, parts, by())
			})
		},
	}
	by = signed(cmd)
	return cmd
}

// signed gives a command the flags for the logbook, and a function that gives their values.
func signed(cmd *cobra.Command) func() inbox.Decision {
	var flags decisionFlags
	flags.add(cmd, "")
	return func() inbox.Decision {
		return inbox.Decision{By: cmp.Or(strings.TrimSpace(flags.by), userName()), Reason: flags.reason}
	}
}

func (a *app) inboxRelabelCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "relabel DOCUMENT KIND", Short: "Give a document another kind, for 'beleg inbox release'", Args: takes("a document and a kind", 2, 2)}
	by := signed(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.changeDocument(cmd.Context(), args[0], func(operator inbox.Operator, id string) ([]inbox.Document, error) {
			return operator.Relabel(cmd.Context(), id, args[1], by())
		})
	}
	return cmd
}

func (a *app) inboxCorrectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "correct DOCUMENT FIELD=VALUE...",
		Short: "Correct fields of a document in review, and check its sums again",
		Long:  "Correct fields of a document in review, as in 'correct ID total=1190,00'. An empty value removes a field.\nThe document then waits for 'beleg inbox release'.",
		Args:  takes("a document and its fields", 2, math.MaxInt),
	}
	by := signed(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		values := map[string]string{}
		for _, arg := range args[1:] {
			name, value, ok := strings.Cut(arg, "=")
			if _, twice := values[name]; !ok || twice {
				return usageError{fmt.Errorf("%q: give each field once, like total=1190,00", arg)}
			}
			values[name] = value
		}
		return a.changeDocument(cmd.Context(), args[0], func(operator inbox.Operator, id string) ([]inbox.Document, error) {
			d, err := operator.Correct(cmd.Context(), id, values, by())
			return []inbox.Document{d}, err
		})
	}
	return cmd
}

func (a *app) inboxReleaseCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "release DOCUMENT...", Short: "Let documents leave review"}
	return a.decidesEach(cmd, inbox.Operator.Release, "Released %s for the inbox's next run.")
}

func (a *app) inboxDismissCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "dismiss DOCUMENT...", Short: "Keep documents from all targets; 'beleg inbox relabel' brings one back"}
	return a.decidesEach(cmd, inbox.Operator.Dismiss, "Dismissed %s.")
}

// decidesEach makes a command of a decision. A document that refuses it does not hold up the others.
func (a *app) decidesEach(cmd *cobra.Command, decide func(inbox.Operator, context.Context, string, inbox.Decision) error, done string) *cobra.Command {
	by := signed(cmd)
	cmd.Args = takes("ids or names of files", 1, math.MaxInt)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.withDesk(cmd.Context(), driver.Open, args, func(operator inbox.Operator, ids []string) (refused error) {
			decided := 0
			for _, id := range ids {
				err := decide(operator, cmd.Context(), id, by())
				if refused = errors.Join(refused, err); err == nil {
					decided++
				}
			}
			if decided == 0 {
				return refused
			}
			if refused != nil {
				a.warn("%v", refused)
			}
			return a.printLines(fmt.Sprintf(done, describe.Count(decided, "document")))
		})
	}
	return cmd
}

func (a *app) inboxPurgeCommand() *cobra.Command {
	var (
		format    export.Format
		wholeFile bool
		days      uint16
	)
	cmd := &cobra.Command{
		Use:   "purge [DOCUMENT...]",
		Short: "Remove documents for good, with their files, texts, names and journal",
		Long:  "Remove documents for good, with their files in final/ and elsewhere, their texts, names and journal.\nWhat the targets have received stays with them.",
		Args:  takes("ids or names of files", 0, math.MaxInt),
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("older-than") == (len(args) > 0) {
				return usageError{errors.New("give either documents or --older-than")}
			}
			return a.withDesk(cmd.Context(), driver.Open, args, func(operator inbox.Operator, ids []string) (err error) {
				var p inbox.Purged
				if len(ids) > 0 {
					p, err = operator.Purge(cmd.Context(), wholeFile, ids...)
				} else {
					p, err = operator.PurgeBefore(cmd.Context(), time.Now().AddDate(0, 0, -int(days)))
				}
				if err != nil && p.Files == 0 {
					return err
				}
				return errors.Join(err, a.printAs(format, p, func() []string {
					lines := []string{"Purged " + describe.Count(p.Documents, "document") + " of " + describe.Count(p.Files, "file") + "."}
					for _, digest := range p.Budgets {
						lines = append(lines, fmt.Sprintf("The budget %.12s stays with the budget pipeline.", digest))
					}
					return lines
				}, nil))
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	cmd.Flags().BoolVar(&wholeFile, "whole-file", false, "purge the other documents of the same dropped file too")
	cmd.Flags().Uint16Var(&days, "older-than", 0, "purge the files whose documents have all been final for this number of `days`")
	return cmd
}
