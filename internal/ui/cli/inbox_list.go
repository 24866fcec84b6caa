package cli

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"beleg/internal/flow/driver"
	"beleg/internal/flow/inbox"
	"beleg/internal/ui/export"
)

func documentRows(documents []inbox.Document) [][]string {
	rows := [][]string{{"id", "state", "kind", "confidence", "pages", "file", "note"}}
	for _, d := range documents {
		var notes []string
		if d.Reason != "" {
			notes = append(notes, d.Reason)
		}
		for _, v := range d.Deliveries {
			if v.Status == inbox.Skipped || v.Status == inbox.Refused && !v.Required {
				notes = append(notes, v.Target+" "+string(v.Status)+": "+v.Message)
			}
		}
		rows = append(rows, cells(d.ID, d.State, d.Kind, d.Confidence, d.Pages(), d.Name, strings.Join(notes, "; ")))
	}
	return rows
}

// inboxIDs takes ids, their beginnings, and the names of dropped files.
func inboxIDs(ctx context.Context, records inbox.Records, args []string) (ids []string, _ error) {
	for _, arg := range args {
		found, err := records.Find(ctx, arg)
		if err != nil {
			return nil, err
		}
		for _, d := range found {
			if !slices.Contains(ids, d.ID) {
				ids = append(ids, d.ID)
			}
		}
	}
	return ids, nil
}

func (a *app) printDocuments(format export.Format, documents []inbox.Document) error {
	rows := documentRows(documents)
	return a.printAs(format, documents, func() []string { return columns(rows) }, func() [][]string { return rows })
}

func (a *app) inboxListCommand() *cobra.Command {
	const anyState inbox.State = "all"
	var (
		format export.Format
		state  inbox.State
		last   int
	)
	cmd := &cobra.Command{
		Use: "list", Short: "List the inbox's documents, the newest first", Args: takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			if last < 0 {
				return usageError{errors.New("--last cannot be negative")}
			} else if last == 0 {
				last = math.MaxInt32
			}
			if state == anyState {
				state = ""
			}
			return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
				documents, err := inbox.RecordsOf(data.Storage).List(cmd.Context(), state, last, 0)
				if err != nil {
					return err
				}
				return a.printDocuments(format, documents)
			})
		},
	}
	listFormatFlag(cmd, &format)
	choiceFlag(cmd, &state, "state", "list only these", append([]inbox.State{anyState}, inbox.States...)...)
	cmd.Flags().IntVar(&last, "last", 0, "list only this `number` of documents")
	return cmd
}

func (a *app) inboxJournalCommand() *cobra.Command {
	var format export.Format
	cmd := &cobra.Command{
		Use:   "journal [DOCUMENT]",
		Short: "Show a document's way through the stages, and its fields",
		Long:  "Show a document's way through the stages, and its fields. Name it by its id, or all those of a file by the file's name.\nWithout either, it shows the newest document.",
		Args:  takes("an id or a file's name", 0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			return a.withData(ctx, driver.Open, func(data *driver.Data) error {
				records := inbox.RecordsOf(data.Storage)
				ids, err := inboxIDs(ctx, records, args)
				if len(args) == 0 {
					var newest []inbox.Document
					if newest, err = records.List(ctx, "", 1, 0); len(newest) > 0 {
						ids = []string{newest[0].ID}
					}
				}
				ways := make([]inbox.Way, len(ids))
				for i := 0; err == nil && i < len(ids); i++ {
					ways[i], err = records.Show(ctx, ids[i])
				}
				if err != nil {
					return err
				}
				return a.printAs(format, ways, func() (lines []string) {
					for _, w := range ways {
						lines = paragraphs(lines, wayLines(w))
					}
					return lines
				}, nil)
			})
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	return cmd
}

func wayLines(w inbox.Way) []string {
	journal := [][]string{{"time", "stage", "outcome", "ms", "message"}}
	for _, e := range w.Journal {
		journal = append(journal, cells(e.At, e.Stage, e.Outcome, e.Millis, e.Message))
	}
	lines := paragraphs(columns(documentRows([]inbox.Document{w.Document})), columns(journal))
	if w.Record == nil || len(w.Record.Fields) == 0 {
		return lines
	}
	fields := [][]string{{"field", "value", "status", "source"}}
	for _, name := range slices.Sorted(maps.Keys(w.Record.Fields)) {
		f := w.Record.Fields[name]
		fields = append(fields, cells(name, f.Value, f.Status, f.Source))
	}
	lines = paragraphs(lines, columns(fields))
	for _, f := range w.Record.Findings {
		lines = append(lines, "Finding on "+f.Field+": "+f.Message+".")
	}
	return lines
}
