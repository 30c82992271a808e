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
