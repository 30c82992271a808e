// Package queue keeps the server's work in the database until it is done. Tasks are
// rows of the table "wishes"; River runs the workers and the timers. docs/architecture.md
// says why the retries are ours.
package queue

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/sqldb"
)

// Queue is safe for concurrent use, also by several processes.
type Queue struct {
	db *sqldb.DB
	// changed wakes the dispatcher, where this process has one.
	changed chan struct{}
}

// New returns the queue in a database that store.Open has migrated.
func New(db *sqldb.DB) *Queue { return &Queue{db, make(chan struct{}, 1)} }

// Kind says what a task asks for.
type Kind string

// The kinds of task, with their subjects.
const (
	// PR asks for a refresh of the pull request of that number.
	PR Kind = "pr"
	// Commit asks for the pull requests or the branch of the commit of that SHA.
	Commit Kind = "commit"
	// Commands asks to handle the stored commands of the pull request of that number.
	Commands Kind = "commands"
	// Poll and CatchUp ask to search a repository for missed events; with no Repo, to ask that for each.
	Poll    Kind = "poll"
	CatchUp Kind = "catch-up"
	Prune   Kind = "prune"
)

// Task asks for work. Kind, Repo and Subject identify it: however often it is enqueued,
// one worker has it at a time, and the work starts again after the last time.
type Task struct {
	Kind    Kind    `json:"kind"`
	Repo    ci.Repo `json:"repo"`
	Subject string  `json:"subject"`
	// Hint is for the worker. An empty one leaves the task's earlier hint in place.
	Hint string `json:"-"`
	// Delivery is the id of the latest delivery that enqueued the task, if one did.
	Delivery string `json:"-"`
}

// PRTask asks for a refresh of a pull request.
func PRTask(repo ci.Repo, number int) Task {
	return Task{Kind: PR, Repo: repo, Subject: strconv.Itoa(number)}
}

func (t Task) id() int64 { return sqldb.IDOf(string(t.Kind), string(t.Repo), t.Subject) }

// OfPR reports whether Subject is a pull request's number.
func (t Task) OfPR() bool { return t.Kind == PR || t.Kind == Commands }

// Name says what the task is.
func (t Task) Name() string {
	switch t.Kind {
	case PR:
		return fmt.Sprintf("Triage %s#%s", t.Repo, t.Subject)
	case Commands:
		return fmt.Sprintf("Answer commands on %s#%s", t.Repo, t.Subject)
	case Commit:
		return fmt.Sprintf("Check %s@%.7s", t.Repo, t.Subject)
	case Prune:
		return "Delete old history"
	case Poll:
		return "Poll " + cmp.Or(string(t.Repo), "the repositories")
	}
	return "Catch up on " + cmp.Or(string(t.Repo), "the repositories")
}

// Enqueue returns nil once the task is on disk. It ends any wait, and revives a stuck task.
func (q *Queue) Enqueue(ctx context.Context, task Task) error {
	defer q.wake()
	return q.db.Write(ctx, func(tx sqldb.Session) error { return q.enqueue(tx, task) })
}

// EnqueueRefresh asks for a refresh of the pull request.
func (q *Queue) EnqueueRefresh(ctx context.Context, repo ci.Repo, number int) error {
	return q.Enqueue(ctx, PRTask(repo, number))
}

func (q *Queue) enqueue(tx sqldb.Session, task Task) error {
	return tx.Exec(`INSERT INTO wishes (id, kind, repo, owner, subject, hint, delivery, wanted_at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
		ON CONFLICT (id) DO UPDATE SET wanted = wishes.wanted + 1, not_before = 0, attempts = 0, delivery = excluded.delivery,
			hint = CASE WHEN excluded.hint = '' THEN wishes.hint ELSE excluded.hint END,
			wanted_at = CASE WHEN wishes.done < wishes.wanted AND wishes.wanted_at < excluded.wanted_at
				THEN wishes.wanted_at ELSE excluded.wanted_at END`,
		task.id(), string(task.Kind), task.Repo, task.Repo.Owner(), task.Subject, task.Hint, task.Delivery, q.db.Now())
}

// Hint returns a task's hint, and whether the task was enqueued in the last two weeks.
func (q *Queue) Hint(ctx context.Context, task Task) (hint string, known bool, err error) {
	known, err = q.db.Read(ctx).Row(`SELECT hint FROM wishes WHERE id = $1`, task.id()).Scan(&hint)
	return hint, known, err
}

// Pause holds back all tasks for the owner's repositories, in every process.
// The empty owner stands for all.
func (q *Queue) Pause(ctx context.Context, owner string, wait time.Duration) error {
	return q.db.Exec(ctx, `INSERT INTO pauses (owner, until_at) VALUES ($1, $2)
		ON CONFLICT (owner) DO UPDATE SET until_at = excluded.until_at WHERE pauses.until_at < excluded.until_at`, owner, q.db.Now().Add(wait))
}

// Revive gives every stuck task one more try, for when its cause may have been fixed.
func (q *Queue) Revive(ctx context.Context) error {
	defer q.wake()
	return q.db.Write(ctx, func(tx sqldb.Session) error {
		if err := q.db.Exclude(tx); err != nil {
			return err
		}
		return tx.Exec(`UPDATE wishes SET wanted = wanted + 1, not_before = 0, attempts = 0 WHERE error <> '' AND done = wanted`)
	})
}

// Failure is a task whose latest attempt failed. `citriage stats` prints its JSON.
type Failure struct {
	Task
	Error    string `json:"error"`
	Attempts int    `json:"attempts"`
	// Since is when the work was asked for.
	Since time.Time `json:"since"`
	// GivenUp is set once no more attempts will be made.
	GivenUp bool `json:"given_up"`
}

// Failures lists up to limit failures, the latest first.
func (q *Queue) Failures(ctx context.Context, limit int) ([]Failure, error) {
	return sqldb.List(q.db.Read(ctx), func(f *Failure) []any {
		return []any{&f.Kind, &f.Repo, &f.Subject, &f.Delivery, &f.Error, &f.Attempts, sqldb.TimeOf(&f.Since), &f.GivenUp}
	}, `SELECT kind, repo, subject, delivery, error, attempts, wanted_at, done = wanted FROM wishes
		WHERE error <> '' ORDER BY wanted_at DESC LIMIT $1`, limit)
}

// Backlog describes the queue.
type Backlog struct {
	// Pending counts tasks that are waiting or being worked on, Stuck those given up.
	Pending, Stuck int
	// Age is how long ago the oldest pending work was asked for.
	Age time.Duration
}

// Backlog describes the queue as it is now.
func (q *Queue) Backlog(ctx context.Context) (backlog Backlog, err error) {
	var oldest time.Time
	_, err = q.db.Read(ctx).Row(`SELECT count(*), min(wanted_at), (SELECT count(*) FROM wishes WHERE error <> '' AND done = wanted)
		FROM wishes WHERE done < wanted`).Scan(&backlog.Pending, sqldb.TimeOf(&oldest), &backlog.Stuck)
	if !oldest.IsZero() {
		backlog.Age = max(q.db.Now().Sub(oldest), 0)
	}
	return backlog, err
}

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
