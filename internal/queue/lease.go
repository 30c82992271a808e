package queue

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/sqldb"
)

const (
	// leaseTime is how long a dead worker holds up its task, and a lost dispatch its row.
	leaseTime  = 15 * time.Second
	maxBackoff = 5 * time.Minute
	// maxAttempts last for about a day.
	maxAttempts = 300
)

var (
	errLeaseLost = errors.New("the lease on this work has run out")
	errKilled    = errors.New("the server was killed each time it did this work")
)

// Claim is a task that one worker holds.
type Claim struct {
	Task
	// Attempt counts from 1, and from 1 again each time the task is enqueued.
	Attempt int
	// Since is when the work was asked for.
	Since time.Time

	wanted, lease int64
	at            time.Time
}

// GivesUp reports whether this error leaves the task stuck.
func (c Claim) GivesUp(err error) bool { return ci.IsPermanent(err) || c.Attempt >= maxAttempts }

func backoff(attempt int) time.Duration {
	return min(time.Second/4<<min(attempt, 20), maxBackoff)
}

// startable holds for a task that a worker may claim at the time $1.
const startable = `done < wanted AND not_before <= $1 AND lease_until <= $1 AND NOT EXISTS
	(SELECT 1 FROM pauses WHERE pauses.owner IN (wishes.owner, '') AND until_at > $1)`

// markDispatched picks the due tasks that have no River job on the way. No repository gets
// more than share of them, those at work included, and each one's first comes before
// any other's second.
func (q *Queue) markDispatched(ctx context.Context, share int) (ids []int64, err error) {
	const due = `SELECT id FROM (
			SELECT id, wanted_at, coalesce(busy.places, 0)
				+ row_number() OVER (PARTITION BY wishes.repo ORDER BY kind <> 'commands', wanted_at) AS place
			FROM wishes LEFT JOIN (SELECT repo, count(*) AS places FROM wishes
				WHERE done < wanted AND (lease_until > $1 OR prodded_until > $1) GROUP BY repo) AS busy ON busy.repo = wishes.repo
			WHERE prodded_until <= $1 AND ` + startable + `) AS ranked
		WHERE place <= $2 ORDER BY place, wanted_at LIMIT $3`
	// Most calls find nothing, and need not wait for the right to write.
	if ids, err = sqldb.Column[int64](q.db.Read(ctx), due, q.db.Now(), share, maxDispatches); len(ids) == 0 {
		return nil, err
	}
	err = q.db.Write(ctx, func(tx sqldb.Session) (err error) {
		if err := q.db.Exclude(tx); err != nil {
			return err
		}
		now := q.db.Now()
		ids, err = sqldb.Column[int64](tx, due, now, share, maxDispatches)
		for _, id := range ids {
			if err := tx.Exec(`UPDATE wishes SET prodded_until = $2 WHERE id = $1`, id, now.Add(leaseTime)); err != nil {
				return err
			}
		}
		return err
	})
	return ids, err
}

// nextChange is the first moment after that time at which a wait ends, or zero.
func (q *Queue) nextChange(ctx context.Context, after time.Time) (next time.Time, err error) {
	_, err = q.db.Read(ctx).Row(`SELECT min(moment) FROM (
			SELECT not_before AS moment FROM wishes WHERE done < wanted
			UNION ALL SELECT lease_until FROM wishes WHERE done < wanted
			UNION ALL SELECT prodded_until FROM wishes WHERE done < wanted
			UNION ALL SELECT until_at FROM pauses) AS moments WHERE moment > $1`, after).Scan(sqldb.TimeOf(&next))
	return next, err
}

// claim counts the attempt and sets its backoff at once, so that work that
// kills the process is also slowed down and given up.
func (q *Queue) claim(ctx context.Context, id int64) (claim Claim, claimed bool, err error) {
	err = q.db.Write(ctx, func(tx sqldb.Session) (err error) {
		claim = Claim{lease: rand.Int64(), at: q.db.Now()}
		claimed, err = tx.Row(`UPDATE wishes SET attempts = attempts + 1, lease = $3, lease_until = $4 WHERE id = $2 AND `+startable+`
			RETURNING kind, repo, subject, hint, delivery, attempts, wanted, wanted_at`, claim.at, id, claim.lease, claim.at.Add(leaseTime)).
			Scan(&claim.Kind, &claim.Repo, &claim.Subject, &claim.Hint, &claim.Delivery, &claim.Attempt, &claim.wanted, sqldb.TimeOf(&claim.Since))
		switch {
		case err != nil:
			return err
		case !claimed:
			return tx.Exec(`UPDATE wishes SET prodded_until = 0 WHERE id = $1`, id)
		}
		return tx.Exec(`UPDATE wishes SET prodded_until = 0, not_before = $2 WHERE id = $1`, id, claim.at.Add(backoff(claim.Attempt)))
	})
	return claim, claimed && err == nil, err
}

func (q *Queue) renew(ctx context.Context, claim Claim) (held bool, err error) {
	return q.db.Change(ctx, `UPDATE wishes SET lease_until = $3 WHERE id = $1 AND lease = $2`, claim.id(), claim.lease, q.db.Now().Add(leaseTime))
}

// progress is the part of a task's row that the end of an attempt decides.
type progress struct {
	wanted, done        int64
	attempts            int
	wantedAt, notBefore time.Time
	failure             string
}

// after returns the row as the attempt's result leaves it.
func (p progress) after(claim Claim, now time.Time, again time.Duration, err error) progress {
	wantedSince := p.wanted > claim.wanted
	p.notBefore, p.failure = time.Time{}, ""
	switch {
	case err == nil:
		p.done, p.attempts, p.wantedAt = claim.wanted, 0, claim.at
		if again > 0 && !wantedSince {
			p.wanted, p.wantedAt, p.notBefore = p.wanted+1, now.Add(again), now.Add(again)
		}
	case claim.GivesUp(err):
		p.done, p.failure = claim.wanted, err.Error()
	case wantedSince:
		p.failure = err.Error()
	default:
		p.failure, p.notBefore = err.Error(), now.Add(max(backoff(claim.Attempt), ci.RetryAfter(err)))
	}
	return p
}

// finish ends the lease and records the attempt's result, unless another worker has claimed the task since.
func (q *Queue) finish(ctx context.Context, claim Claim, again time.Duration, failure error) error {
	return q.db.Write(ctx, func(tx sqldb.Session) error {
		var p progress
		held, err := tx.Row(`UPDATE wishes SET lease = 0, lease_until = 0 WHERE id = $1 AND lease = $2
			RETURNING wanted, done, attempts, wanted_at`, claim.id(), claim.lease).Scan(&p.wanted, &p.done, &p.attempts, sqldb.TimeOf(&p.wantedAt))
		if !held {
			return err
		}
		p = p.after(claim, q.db.Now(), again, failure)
		return tx.Exec(`UPDATE wishes SET wanted = $2, done = $3, attempts = $4, wanted_at = $5, not_before = $6, error = $7 WHERE id = $1`,
			claim.id(), p.wanted, p.done, p.attempts, p.wantedAt, p.notBefore, p.failure)
	})
}

// release hands an interrupted task back for anyone to claim at once.
func (q *Queue) release(ctx context.Context, claim Claim) error {
	return q.db.Exec(ctx, `UPDATE wishes SET lease = 0, lease_until = 0, not_before = 0 WHERE id = $1 AND lease = $2`, claim.id(), claim.lease)
}
