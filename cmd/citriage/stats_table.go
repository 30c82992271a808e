package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/citriage/citriage/internal/store/stats"
	"github.com/citriage/citriage/internal/text/display"
)

func (r statsReport) writeTables(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s since %s (%s, UTC): %d of %s failed.\n", cmp.Or(string(r.Repo), "All repositories"),
		r.Since.Format(time.DateOnly), display.Count(r.Days, "day"), r.Failed, display.Count(r.Jobs, "job"))
	if r.Read() > 0 {
		fmt.Fprintf(table, "A rule explained %d of the %d whose log was read (%d%%).\n", r.Explained, r.Read(), r.ExplainedPercent())
	}
	writeRows(table, "JOBS\tCATEGORY", r.Categories, func(c stats.Category) string { return fmt.Sprintf("%d\t%s", c.Jobs, c.Name) })
	writeRows(table, "JOBS\tPRS\tTREND\tFINGERPRINT\tTOP CAUSE", r.Causes, causeRow)
	writeRows(table, "JOBS\tPRS\tTREND\tFINGERPRINT\tUNEXPLAINED", r.UnexplainedCauses, causeRow)
	writeRows(table, "JOBS\tPRS\tREPOSITORY\tFLAKY TEST", r.FlakyTests, func(t stats.FlakyTest) string {
		return fmt.Sprintf("%d\t%d\t%s\t%s", t.Jobs, t.PRs, t.Repo, cell(t.Test))
	})
	writeRows(table, "SINCE\tSTATE\tSTUCK WORK", r.Stuck, func(w stats.Work) string {
		state := "retrying"
		if w.GivenUp {
			state = "given up"
		}
		return fmt.Sprintf("%s\t%s\t%s", w.Since.Format("2006-01-02 15:04"), state, cell(w.Name()+": "+w.Error))
	})
	return table.Flush()
}

func writeRows[T any](table io.Writer, heading string, items []T, row func(T) string) {
	if len(items) > 0 {
		fmt.Fprintf(table, "\n%s\n", heading)
	}
	for _, item := range items {
		fmt.Fprintln(table, row(item))
	}
}

func causeRow(c stats.Cause) string {
	const longest = 110
	text := c.Title
	if detail := c.Detail(); detail != "" {
		text += " (" + detail + ")"
	}
	return fmt.Sprintf("%d\t%d\t%s\t%s\t%s", c.Jobs, c.PRs, c.Trend, c.Fingerprint, display.Truncate(cell(text), longest))
}

// cell keeps a stranger's text within one cell, and from driving the terminal.
func cell(text string) string { return strings.ReplaceAll(display.Printable(text), "\t", " ") }
