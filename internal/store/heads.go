package store

import (
	"context"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/sqldb"
)

// AddHead notes that the commit is, or was, the head of an open pull request. Earlier
// heads stay: events come in any order, and a stale head costs only a needless refresh.
func (s *Store) AddHead(ctx context.Context, repo ci.Repo, number int, sha string) error {
	now := s.Now()
	fresh, err := s.Read(ctx).Row(`SELECT 1 FROM heads WHERE repo = $1 AND sha = $2 AND pr = $3 AND seen_at > $4`,
		repo, sha, number, now.Add(-24*time.Hour)).Scan(new(int))
	if fresh || err != nil {
		return err
	}
	return s.Exec(ctx, `INSERT INTO heads (repo, sha, pr, seen_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (repo, sha, pr) DO UPDATE SET seen_at = excluded.seen_at`, repo, sha, number, now)
}

// ForgetHeads takes a closed pull request out of the index.
func (s *Store) ForgetHeads(ctx context.Context, repo ci.Repo, number int) error {
	return s.Exec(ctx, `DELETE FROM heads WHERE repo = $1 AND pr = $2`, repo, number)
}

// PRsWithHead lists the pull requests that AddHead noted for the commit.
func (s *Store) PRsWithHead(ctx context.Context, repo ci.Repo, sha string) ([]int, error) {
	return sqldb.Column[int](s.Read(ctx), `SELECT pr FROM heads WHERE repo = $1 AND sha = $2 ORDER BY pr`, repo, sha)
}

// Mark names a time that is kept for each repository and only moves forward.
type Mark string

// The marks.
const (
	// HeadsListed is the update time down to which open pull requests need no listing.
	// It is dropped each week, so that the heads of idle ones are renewed before they are pruned.
	HeadsListed Mark = "heads"
	// Swept is when the last complete search for missed events began.
	Swept Mark = "swept"
	// Delivered is roughly when the repository's webhook was last heard from.
	Delivered Mark = "delivered"
)

// Mark returns the zero time for a mark that is not set.
func (s *Store) Mark(ctx context.Context, repo ci.Repo, mark Mark) (reached time.Time, err error) {
	_, err = s.Read(ctx).Row(`SELECT reached FROM marks WHERE repo = $1 AND name = $2`, repo, string(mark)).Scan(sqldb.TimeOf(&reached))
	return reached, err
}

// Advance moves a mark forward, and never back.
func (s *Store) Advance(ctx context.Context, repo ci.Repo, mark Mark, to time.Time) error {
	if reached, err := s.Mark(ctx, repo, mark); err != nil || !to.After(reached) {
		return err
	}
	return s.Exec(ctx, `INSERT INTO marks (repo, name, reached, begun_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (repo, name) DO UPDATE SET reached = excluded.reached WHERE marks.reached < excluded.reached`,
		repo, string(mark), to, s.Now())
}

// Marked lists the repositories whose mark has reached that time.
func (s *Store) Marked(ctx context.Context, mark Mark, since time.Time) ([]ci.Repo, error) {
	return sqldb.Column[ci.Repo](s.Read(ctx), `SELECT repo FROM marks WHERE name = $1 AND reached >= $2 ORDER BY repo`, string(mark), since)
}
