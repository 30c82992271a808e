package queue

import (
	"context"
	"strconv"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/sqldb"
)

// EnqueueCommand stores a command and asks for its handling, unless its comment is known.
func (q *Queue) EnqueueCommand(ctx context.Context, command ci.Command, delivery string) error {
	defer q.wake()
	return q.db.Write(ctx, func(tx sqldb.Session) error {
		isNew, err := tx.Change(`INSERT INTO commands (repo, pr, comment_id, author, body, created_at, stored_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
			command.Repo, command.Number, command.CommentID, command.Author, command.Body, command.CreatedAt, q.db.Now())
		if !isNew {
			return err
		}
		return q.enqueue(tx, Task{Kind: Commands, Repo: command.Repo, Subject: strconv.Itoa(command.Number), Delivery: delivery})
	})
}

// PendingCommands lists, oldest first, the commands that were stored since then and are not done.
func (q *Queue) PendingCommands(ctx context.Context, repo ci.Repo, number int, since time.Time) ([]ci.Command, error) {
	return sqldb.List(q.db.Read(ctx), func(c *ci.Command) []any {
		return []any{&c.Repo, &c.Number, &c.CommentID, &c.Author, &c.Body, sqldb.TimeOf(&c.CreatedAt)}
	}, `SELECT repo, pr, comment_id, author, body, created_at FROM commands
		WHERE repo = $1 AND pr = $2 AND body <> '' AND stored_at >= $3 ORDER BY comment_id`, repo, number, since)
}

// CommandDone forgets a command's text, and keeps its id so that it acts once.
func (q *Queue) CommandDone(ctx context.Context, command ci.Command) error {
	return q.db.Exec(ctx, `UPDATE commands SET body = '' WHERE repo = $1 AND pr = $2 AND comment_id = $3`,
		command.Repo, command.Number, command.CommentID)
}
