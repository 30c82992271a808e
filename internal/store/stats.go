package store

import (
	"context"
	"fmt"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/sqldb"
)

// Scope is a part of the history.
type Scope struct {
	// Repo is empty for all repositories.
	Repo  ci.Repo
	Since time.Time
}

// where returns the condition on a table's repo and finished_at, and its
// arguments, which are numbered after those given.
func (sc Scope) where(args ...any) (string, []any) {
	args = append(args, sc.Since)
	condition := fmt.Sprintf("finished_at >= $%d", len(args))
	if sc.Repo != "" {
		args = append(args, sc.Repo)
		condition += fmt.Sprintf(" AND repo = $%d", len(args))
	}
	return condition, args
}

// dayOf is the start of the UTC day on which a row's run finished.
const dayOf = `finished_at / 86400000 * 86400000`

// Repos lists the repositories that have a history, by name.
func (s *Store) Repos(ctx context.Context) ([]ci.Repo, error) {
	// This steps from name to name in the index, where DISTINCT would read all of it.
	return sqldb.Column[ci.Repo](s.Read(ctx), `WITH RECURSIVE names (repo) AS (
			SELECT min(repo) FROM runs
			UNION ALL SELECT (SELECT min(repo) FROM runs WHERE repo > names.repo) FROM names WHERE repo IS NOT NULL)
		SELECT repo FROM names WHERE repo IS NOT NULL`)
}

// CountRuns counts the runs, passed or failed.
func (s *Store) CountRuns(ctx context.Context, scope Scope) (runs int, err error) {
	within, args := scope.where()
	_, err = s.Read(ctx).Row(`SELECT count(*) FROM runs WHERE `+within, args...).Scan(&runs)
	return runs, err
}

// DayCount counts one day's failed runs whose first finding is of one category.
type DayCount struct {
	Day time.Time
	// Category is empty for runs that have no finding.
	Category        string
	Runs, Explained int
}

// FailedByDay counts the failed runs, in no order.
func (s *Store) FailedByDay(ctx context.Context, scope Scope) ([]DayCount, error) {
	within, args := scope.where()
	return sqldb.List(s.Read(ctx), func(c *DayCount) []any { return []any{sqldb.TimeOf(&c.Day), &c.Category, &c.Runs, &c.Explained} },
		`SELECT `+dayOf+`, category, count(*), count(*) FILTER (WHERE explained) FROM runs
		WHERE NOT passed AND `+within+` GROUP BY 1, 2`, args...)
}

// FlakyTest is a test that failed in jobs which then passed with no change.
type FlakyTest struct {
	Repo     ci.Repo   `json:"repo"`
	Test     string    `json:"test"`
	Jobs     int       `json:"jobs"`
	PRs      int       `json:"prs"`
	LastSeen time.Time `json:"last_seen"`
	// Fingerprint is the cause of its latest such failure.
	Fingerprint string `json:"fingerprint"`
}

// FlakyTests lists up to limit tests, the most often flaky first.
func (s *Store) FlakyTests(ctx context.Context, scope Scope, limit int) ([]FlakyTest, error) {
	within, args := scope.where(limit)
	return sqldb.List(s.Read(ctx), func(f *FlakyTest) []any {
		return []any{&f.Repo, &f.Test, &f.Jobs, &f.PRs, sqldb.TimeOf(&f.LastSeen), &f.Fingerprint}
	}, `SELECT repo, test, runs, prs, latest, min(fingerprint)
		FROM (SELECT test_id AS id, count(*) AS runs, count(DISTINCT nullif(pr, 0)) AS prs, max(finished_at) AS latest
			FROM failed_tests WHERE flaky AND `+within+` GROUP BY test_id ORDER BY runs DESC, latest DESC, test_id LIMIT $1) AS top
		JOIN failed_tests ON flaky AND test_id = top.id AND finished_at = latest
		GROUP BY repo, test, runs, prs, latest ORDER BY runs DESC, latest DESC, test`, args...)
}

// TopCauses lists up to limit fingerprints, the most frequent first. With
// unexplained, it lists only those that no specific rule named when they were last seen.
func (s *Store) TopCauses(ctx context.Context, scope Scope, limit int, unexplained bool) ([]string, error) {
	within, args := scope.where(limit)
	if within += ` GROUP BY fingerprint`; unexplained {
		within += ` HAVING max(finished_at) FILTER (WHERE NOT explained) = max(finished_at)`
	}
	return sqldb.Column[string](s.Read(ctx), `SELECT fingerprint FROM causes WHERE `+within+`
		ORDER BY count(*) DESC, max(finished_at) DESC, fingerprint LIMIT $1`, args...)
}

// CauseDay counts one day's runs that had a cause.
type CauseDay struct {
	Day  time.Time
	Runs int
}

// CauseByDay counts the runs that had the cause, in no order.
func (s *Store) CauseByDay(ctx context.Context, scope Scope, fingerprint string) ([]CauseDay, error) {
	within, args := scope.where(fingerprint)
	return sqldb.List(s.Read(ctx), func(c *CauseDay) []any { return []any{sqldb.TimeOf(&c.Day), &c.Runs} },
		`SELECT `+dayOf+`, count(*) FROM causes WHERE fingerprint = $1 AND `+within+` GROUP BY 1`, args...)
}

// CausePRs counts the pull requests that had the cause.
func (s *Store) CausePRs(ctx context.Context, scope Scope, fingerprint string) (prs int, err error) {
	within, args := scope.where(fingerprint)
	_, err = s.Read(ctx).Row(`SELECT count(*) FROM (SELECT DISTINCT repo, pr FROM causes
		WHERE fingerprint = $1 AND pr <> 0 AND `+within+`) AS prs`, args...).Scan(&prs)
	return prs, err
}

// FirstSeen returns when the cause first showed, or zero if it never did.
func (s *Store) FirstSeen(ctx context.Context, scope Scope, fingerprint string) (first time.Time, err error) {
	within, args := scope.where(fingerprint)
	_, err = s.Read(ctx).Row(`SELECT min(finished_at) FROM causes WHERE fingerprint = $1 AND `+within, args...).Scan(sqldb.TimeOf(&first))
	return first, err
}

// Occurrences lists up to limit runs that had the cause, newest first, past the first skip.
func (s *Store) Occurrences(ctx context.Context, scope Scope, fingerprint string, skip, limit int) ([]ci.Run, error) {
	within, args := scope.where(fingerprint, skip, limit)
	return s.runs(ctx, `id IN (SELECT run_id FROM causes WHERE fingerprint = $1 AND `+within+`
		ORDER BY finished_at DESC, run_id LIMIT $3 OFFSET $2) ORDER BY finished_at DESC, id`, args...)
}
