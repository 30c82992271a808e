package store

import (
	"context"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/sqldb"
)

// CountCommand notes a command, once for each comment, and counts the pull request's
// commands that were noted before it, with the same allowed, in the hour up to CreatedAt.
func (s *Store) CountCommand(ctx context.Context, command ci.Command, allowed bool) (earlier int, err error) {
	err = s.Write(ctx, func(tx sqldb.Session) error {
		_, err := tx.Row(`INSERT INTO command_counts (repo, pr, comment_id, allowed, created_at, earlier)
			VALUES ($1, $2, $3, $4, $5, (SELECT count(*) FROM command_counts
				WHERE repo = $1 AND pr = $2 AND allowed = $4 AND created_at <= $5 AND created_at > $6))
			ON CONFLICT (repo, pr, comment_id) DO UPDATE SET earlier = command_counts.earlier RETURNING earlier`,
			command.Repo, command.Number, command.CommentID, allowed, command.CreatedAt, command.CreatedAt.Add(-time.Hour)).Scan(&earlier)
		return err
	})
	return earlier, err
}

// SetMuted does nothing if a comment with a higher id has set it already.
func (s *Store) SetMuted(ctx context.Context, repo ci.Repo, number int, commentID int64, muted bool) error {
	return s.Exec(ctx, `INSERT INTO mutes (repo, pr, comment_id, muted) VALUES ($1, $2, $3, $4)
		ON CONFLICT (repo, pr) DO UPDATE SET comment_id = excluded.comment_id, muted = excluded.muted
		WHERE mutes.comment_id <= excluded.comment_id`, repo, number, commentID, muted)
}

// Muted reports whether the bot was told to be quiet on the pull request.
func (s *Store) Muted(ctx context.Context, repo ci.Repo, number int) (muted bool, err error) {
	_, err = s.Read(ctx).Row(`SELECT muted FROM mutes WHERE repo = $1 AND pr = $2`, repo, number).Scan(&muted)
	return muted, err
}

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
