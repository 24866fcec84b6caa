package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"beleg/internal/flow/doctor"
	"beleg/internal/ui/export"
)

func (a *app) doctorCommand() *cobra.Command {
	var format export.Format
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Say what is installed, configured and reachable",
		Args:  takes("only flags", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, at, err := a.settings()
			if err != nil {
				return err
			}
			found := doctor.Examine(cmd.Context(), doctor.Setup{Version: version(), Data: at.Folder, Database: at.Database, Blobs: at.Blobs, OCR: c.OCR, Models: c.Models, Inbox: c.Inbox})
			err = cmd.Context().Err()
			switch {
			case err != nil:
			case format == export.JSON:
				err = export.Indented(a.stdout, found)
			default:
				err = a.printLines(doctorLines(found)...)
			}
			if err == nil && !found.OK {
				return exitStatus(exitFailed)
			}
			return err
		},
	}
	choiceFlag(cmd, &format, "format", "what to print", formatText, export.JSON)
	return cmd
}

func doctorLines(found doctor.Report) []string {
	const columns = "%-6s  %-8s  %s"
	var lines []string
	for _, check := range found.Checks {
		lines = append(lines, fmt.Sprintf(columns, check.Status, check.Name, check.Detail))
		if check.Next != "" {
			lines = append(lines, fmt.Sprintf(columns, "", "", "Next: "+check.Next))
		}
	}
	return lines
}
