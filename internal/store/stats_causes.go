package store

import (
	"context"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/sqldb"
)

// TopCauses lists up to limit fingerprints, the most frequent first.
func (s *Store) TopCauses(ctx context.Context, scope Scope, limit int) ([]string, error) {
	within, args := scope.where(limit)
	return sqldb.Column[string](s.Read(ctx), `SELECT fingerprint FROM causes WHERE `+within+`
		GROUP BY fingerprint ORDER BY count(*) DESC, max(finished_at) DESC, fingerprint LIMIT $1`, args...)
}

// UnexplainedCauses is TopCauses for those that no specific rule named when they were last seen.
func (s *Store) UnexplainedCauses(ctx context.Context, scope Scope, limit int) ([]string, error) {
	within, args := scope.where(limit)
	return sqldb.Column[string](s.Read(ctx), `SELECT fingerprint FROM causes WHERE `+within+`
		GROUP BY fingerprint HAVING max(finished_at) FILTER (WHERE NOT explained) = max(finished_at)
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
