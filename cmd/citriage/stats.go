package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/internal/store/sqldb"
	"github.com/citriage/citriage/internal/store/stats"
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
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}
