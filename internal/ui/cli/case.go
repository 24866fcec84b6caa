package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/budget/describe"
	"beleg/internal/budget/register"
	"beleg/internal/flow/cases"
	"beleg/internal/flow/driver"
)

func caseID(args []string) (int64, error) {
	ids, err := numbers(args, "a case in 'beleg case list'")
	return append(ids, 0)[0], err
}

func (a *app) caseCommand() *cobra.Command {
	list := lists(a, &cobra.Command{Use: "list", Short: "List the open cases, and who has them"},
		func(ctx context.Context, data *driver.Data) ([]cases.Case, error) { return data.Cases.List(ctx) },
		"Case,With,Attempts,What", func(c cases.Case) []string { return cells(c.ID, c.With, len(c.Attempts), c.Name+": "+c.Message) })
	show := shows(a, &cobra.Command{Use: "show CASE", Short: "Show a case with all that was tried", Args: takes("a case's number", 1, 1)},
		func(ctx context.Context, data *driver.Data, args []string) (cases.Case, error) {
			id, err := caseID(args)
			if err != nil {
				return cases.Case{}, err
			}
			return data.Cases.Get(ctx, id)
		}, caseLines)
	return noun("case", "See and resolve the documents that have stopped or are only partly read", list, show, a.resolveCommand())
}

func caseLines(c cases.Case) []string {
	lines := []string{fmt.Sprintf("Case %d, with: %s", c.ID, c.With), fmt.Sprintf("%s (%.12s): %s", c.Name, c.Subject, c.Message)}
	if c.Account != nil {
		for _, f := range c.Account.FailedForms {
			lines = append(append(lines, ""), describe.FormLines(f)...)
		}
	}
	for _, attempt := range c.Attempts {
		lines = append(lines, "", fmt.Sprintf("%s at %s", attempt.Actor, attempt.At))
		account := attempt.Account
		for _, p := range account.Proposals {
			lines = append(lines, "  Proposed "+p.What, "    "+cmp.Or(p.Refusal, "It passed."))
		}
		if account.Said != "" {
			lines = append(lines, "  Said: "+account.Said)
		}
		if account.Enquiry != "" {
			lines = append(lines, "  Draft of an enquiry, not sent:")
			for line := range strings.Lines(account.Enquiry) {
				lines = append(lines, "    "+strings.TrimSpace(line))
			}
		}
	}
	return lines
}

// proposalFlags name the parts of a proposal.
type proposalFlags struct{ profile, municipality, register, mapping string }

func (f proposalFlags) load() (p cases.Proposal, err error) {
	p.Municipality = strings.TrimSpace(f.municipality)
	if f.profile != "" {
		options, err := (&overrideFlags{profile: f.profile}).options()
		if err != nil {
			return p, err
		}
		text, err := options.Profile.TOML()
		if p.Profile = string(text); err != nil {
			return p, about(f.profile, err)
		}
	}
	if f.register != "" {
		content, err := readFile(f.register)
		if err == nil {
			p.Register, err = register.Parse(content, register.Options{})
		}
		if err != nil {
			return p, about(f.register, err)
		}
	}
	if f.mapping == "" {
		return p, nil
	}
	content, err := readFile(f.mapping)
	if err != nil {
		return p, about(f.mapping, err)
	}
	p.Mapping, err = cases.ParseMapping(content)
	return p, about(f.mapping, err)
}

func (a *app) resolveCommand() *cobra.Command {
	var (
		parts proposalFlags
		flags batchFlags
		by    string
		dry   bool
	)
	cmd := &cobra.Command{
		Use:   "resolve CASE",
		Short: "Propose a profile, a municipality, register entries or a mapping for a case",
		Long: "Propose a profile, a municipality, register entries or a mapping for a case.\n" +
			"It counts if the document then passes its checks and its family's gold set stays as it is. If not, the exit status is 3.",
		Args: takes("a case's number", 1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			id, err := caseID(args)
			if err != nil {
				return err
			}
			proposal, err := parts.load()
			if err != nil {
				return err
			}
			ctx := cmd.Context()
			return a.withOptions(ctx, driver.Open, func(data *driver.Data, options driver.Options) error {
				options.Password = flags.pdf.Password
				return drive(ctx, data, options, func(driver *driver.Driver) error {
					batch, err := driver.Cases.Resolve(ctx, id, proposal, cmp.Or(by, userName()), !dry)
					switch out := a.outcomes(flags.format); {
					case err != nil:
						return err
					case dry:
						return a.printTextOrJSON(flags.format, map[string]bool{"counts": true}, []string{"The proposal would count."})
					case flags.noWait:
						return out.unwaited(batch)
					default:
						return out.await(ctx, driver, batch)
					}
				})
			})
		},
	}
	flags.add(cmd)
	passwordFlag(cmd, &flags.pdf)
	set := cmd.Flags()
	set.StringVar(&parts.profile, "profile", "", "read the document with this TOML `file`")
	set.StringVar(&parts.municipality, "municipality", "", "whose budget it is, by `name` or AGS")
	set.StringVar(&parts.register, "register", "", "add the bodies of this CSV `file` to the register")
	set.StringVar(&parts.mapping, "mapping", "", "add the entries of this CSV `file` to the body's dictionary")
	set.StringVar(&by, "by", "", "the `name` to sign the logbook with (default your user name)")
	set.BoolVar(&dry, "dry-run", false, "only say whether it would count")
	return cmd
}
