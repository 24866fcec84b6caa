package cli

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"beleg/internal/ext/heap"
	"beleg/internal/flow/driver"
	"beleg/internal/flow/status"
	"beleg/internal/ui/export"
)

func (a *app) statusCommand() *cobra.Command {
	var (
		format export.Format
		where  status.Where
	)
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Show what is there and what is missing, the pools, the nodes and the throughput; or who in an area has a budget",
		Args:  takes("only flags", 0, 0),
	}
	limit := allFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := checkYear(where.Year); err != nil {
			return err
		}
		heap.Prepare() // All of Germany takes 40 MB.
		return a.withData(cmd.Context(), driver.Open, func(data *driver.Data) error {
			if where != (status.Where{}) || format == export.CSV {
				return a.printCoverage(cmd.Context(), data, where, format, limit())
			}
			status, err := data.Status.Get(cmd.Context())
			if err != nil {
				return err
			}
			if format == export.JSON {
				return export.Indented(a.stdout, status)
			}
			return a.printLines(statusLines(status.Page(limit(), 0))...)
		})
	}
	listFormatFlag(cmd, &format)
	areaFlags(cmd, &where.Land, &where.Kreis)
	cmd.Flags().IntVar(&where.Year, "year", 0, "count who has a budget for this `year`")
	return cmd
}

// statusTable is a table of the status, with the number of rows that it has when it is not cut.
type statusTable struct {
	rows  [][]string
	total int
}

// statusTables sets the tables that have rows apart by empty lines.
func statusTables(tables ...statusTable) (lines []string) {
	for _, t := range tables {
		if len(t.rows) > 1 {
			lines = append(append(lines, ""), shortTable(t.rows, t.total)...)
		}
	}
	return lines
}

func statusLines(s status.Status) []string {
	troubles := [][]string{{"Trouble", "Class", "Stage", "What"}}
	for _, t := range s.Troubles {
		troubles = append(troubles, cells(t.ID, t.Class, t.Stage, t.Name+": "+t.Message))
	}
	held := [][]string{{"Package", "Held"}}
	for _, h := range s.Held {
		held = append(held, cells(h.Package, h.Name+": "+h.Why))
	}
	incomplete := [][]string{{"A volume seems to be missing"}}
	for _, i := range s.Incomplete {
		incomplete = append(incomplete, cells(i.Name+": "+i.Why))
	}
	halts := [][]string{strings.Split(haltTitles, ",")}
	for _, h := range s.Halts {
		halts = append(halts, haltRow(h))
	}
	retrying := [][]string{{"Next attempt", "Failures", "Stage", "What"}}
	for _, r := range s.Retrying {
		retrying = append(retrying, cells(r.Due, r.Failures, r.Stage, r.Name+": "+r.Error))
	}
	pools := [][]string{{"Pool", "Slots", "Running", "Waiting", "Retrying"}}
	for _, p := range s.Pools {
		pools = append(pools, cells(p.Pool, p.Slots, p.Running, p.Waiting, p.Retrying))
	}
	nodes := [][]string{{"Node", "State", "Running", "PID", "Last heartbeat", "Version"}}
	for _, n := range s.Nodes {
		state := "dead"
		if n.Alive {
			state = "alive"
		}
		nodes = append(nodes, cells(n.ID, state, n.Running, n.PID, n.LastBeat, n.Version))
	}
	throughput := [][]string{{"Last hour", "Attempts", "Done", "Pages", "Work", "Pages/s"}}
	for _, t := range s.Throughput {
		rate := float64(t.Pages) / max(t.To.Sub(t.From), time.Millisecond).Seconds()
		throughput = append(throughput, cells(t.Stage, t.Attempts, t.Done, t.Pages, time.Duration(t.Millis)*time.Millisecond, fmt.Sprintf("%.1f", rate)))
	}
	var lines []string
	if len(s.AwaitingUpgrade) > 0 {
		lines = []string{"", upgradeHint(s.AwaitingUpgrade)}
	}
	n := s.Totals
	lines = append(lines, statusTables(
		statusTable{rows: touchedRegionRows(s.Coverage)}, statusTable{coverageRows(s.Municipalities), n.Municipalities},
		statusTable{familyRows(s.Coverage.PartlyRead), n.PartlyRead}, statusTable{rows: sectionRows(s.Sections)},
		statusTable{troubles, n.Troubles}, statusTable{held, n.Held}, statusTable{incomplete, n.Incomplete}, statusTable{rows: halts},
		statusTable{retrying, n.Retrying}, statusTable{rows: pools}, statusTable{rows: nodes}, statusTable{rows: throughput},
	)...)
	return lines[1:] // There are always pools.
}

func coverageRows(municipalities []status.Coverage) [][]string {
	used := map[int][]string{}
	for _, m := range municipalities {
		maps.Copy(used, m.Years)
	}
	years := slices.Sorted(maps.Keys(used))
	rows := [][]string{{"Municipality", "AGS"}}
	for _, year := range years {
		title := strconv.Itoa(year)
		if year == 0 {
			title = "No year"
		}
		rows[0] = append(rows[0], title)
	}
	for _, m := range municipalities {
		row := []string{cmp.Or(m.Name, "(not named)"), cmp.Or(m.AGS, "-")}
		for _, year := range years {
			row = append(row, cmp.Or(strings.Join(m.Years[year], ","), "-"))
		}
		rows = append(rows, row)
	}
	return rows
}
