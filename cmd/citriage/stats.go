package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/internal/store/sqldb"
	"github.com/citriage/citriage/internal/store/stats"
	"github.com/citriage/citriage/internal/text/display"
)

const maxStatsRows = 1000

// statsQuery is what `citriage stats` was asked.
type statsQuery struct {
	repo, format string
	days, limit  int
}

// statsReport is also the JSON form.
type statsReport struct {
	Schema int `json:"schema"`
	// Repo is empty for all repositories.
	Repo  ci.Repo   `json:"repo"`
	Since time.Time `json:"since"`
	Days  int       `json:"days"`
	stats.Overview
	UnexplainedCauses []stats.Cause `json:"unexplained_causes"`
}

func statsCommand(proc process) *cobra.Command {
	var query statsQuery
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Show what has been breaking CI",
		Long: `Sum up the server's history as the dashboard does: failed jobs by category, the
top causes, those that no rule explains, the flakiest tests, and stuck work.

It reads the server's database, and may run beside the server.`,
		Example: "  citriage stats --repo acme/widgets --days 30\n  citriage stats --format json",
		Args:    cobra.NoArgs,
	}
	cmd.Flags().StringVar(&query.repo, "repo", "", "the one repository to count, as `owner/name`")
	cmd.Flags().IntVar(&query.days, "days", stats.DefaultDays, "`number` of days to count, today among them")
	cmd.Flags().IntVar(&query.limit, "limit", 10, "most causes and tests to list (a `number`)")
	cmd.Flags().StringVar(&query.format, "format", "table", "`format`: table or json")
	settings.AddFlags(cmd.Flags(), settings.ForStore)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := query.check(); err != nil {
			return usageError{err}
		}
		s, err := loadSettings(cmd, proc)
		if err != nil {
			return err
		}
		db, err := openHistory(cmd.Context(), s.Database)
		if err != nil {
			return err
		}
		defer db.Close()
		report, err := query.read(cmd.Context(), db)
		if err != nil {
			return err
		}
		return report.write(proc.stdout, query.format)
	}
	return cmd
}

// openHistory opens the server's database, and makes no new one where a path is wrong.
func openHistory(ctx context.Context, location string) (*store.Store, error) {
	if _, err := os.Stat(location); err != nil && !sqldb.IsURL(location) {
		return nil, usageError{fmt.Errorf("no database at %s: set CITRIAGE_DATABASE as for the server", location)}
	}
	return store.Open(ctx, location, version())
}

func (q statsQuery) check() error {
	if err := stats.CheckDays(q.days); err != nil {
		return fmt.Errorf("--days %d: %w", q.days, err)
	}
	if q.limit < 1 || q.limit > maxStatsRows {
		return fmt.Errorf("--limit %d: a list has 1 to %d rows", q.limit, maxStatsRows)
	}
	if q.format != "table" && q.format != "json" {
		return fmt.Errorf("--format %q: use table or json", q.format)
	}
	return nil
}

func (q statsQuery) read(ctx context.Context, db *store.Store) (report statsReport, err error) {
	repos, err := db.Repos(ctx)
	if err != nil {
		return report, err
	}
	period := stats.Period{Days: q.days, Now: time.Now()}
	if period.Repo, err = stats.FindRepo(repos, q.repo); err != nil {
		return report, usageError{fmt.Errorf("--repo: %w", err)}
	}
	report = statsReport{Schema: 1, Repo: period.Repo, Since: period.Start(), Days: period.Days}
	if report.Overview, err = stats.ReadOverview(ctx, db, period, q.limit); err != nil {
		return report, err
	}
	report.UnexplainedCauses, err = stats.Unexplained(ctx, db, period, q.limit)
	return report, err
}

func (r statsReport) write(out io.Writer, format string) error {
	if format == "table" {
		return r.writeTables(out)
	}
	return writeJSON(out, r)
}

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
	writeRows(table, "JOBS\tPRS\tREPOSITORY\tFLAKY TEST", r.FlakyTests, func(t store.FlakyTest) string {
		return fmt.Sprintf("%d\t%d\t%s\t%s", t.Jobs, t.PRs, t.Repo, cell(t.Test))
	})
	writeRows(table, "SINCE\tSTATE\tSTUCK WORK", r.Stuck, func(w queue.Failure) string {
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
