package store

import (
	"context"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/sqldb"
)

func retryID(retry ci.Retry) int64 { return sqldb.IDOf(string(retry.Repo), retry.HeadSHA, retry.Build) }

// ClaimRetry records a retry unless that build has one, and reports whether it did.
func (s *Store) ClaimRetry(ctx context.Context, retry ci.Retry) (claimed bool, err error) {
	return s.Change(ctx, `INSERT INTO retries (id, repo, head_sha, build, name, requested_by, comment_id, requested_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT DO NOTHING`,
		retryID(retry), retry.Repo, retry.HeadSHA, retry.Build, retry.Name, retry.By, retry.CommentID, retry.At)
}

// ReleaseRetry forgets a retry that was clearly refused.
func (s *Store) ReleaseRetry(ctx context.Context, retry ci.Retry) error {
	return s.Exec(ctx, `DELETE FROM retries WHERE id = $1`, retryID(retry))
}

// Retries lists a commit's retries, oldest first.
func (s *Store) Retries(ctx context.Context, repo ci.Repo, headSHA string) ([]ci.Retry, error) {
	return sqldb.List(s.Read(ctx), func(r *ci.Retry) []any {
		return []any{&r.Repo, &r.HeadSHA, &r.Build, &r.Name, &r.By, &r.CommentID, sqldb.TimeOf(&r.At)}
	}, `SELECT repo, head_sha, build, name, requested_by, comment_id, requested_at FROM retries
		WHERE repo = $1 AND head_sha = $2 ORDER BY requested_at, id`, repo, headSHA)
}
