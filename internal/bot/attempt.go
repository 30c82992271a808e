package bot

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/citriage/citriage/internal/ci"
)

const (
	// parallelReads is how many logs are read at once for one commit.
	parallelReads = 8
	// A log that is not finished is asked for again after a quarter of the time waited so far.
	minWait, maxWait = 250 * time.Millisecond, 2 * time.Minute
)

// attempt is one try at a task. It goes on past errors, and keeps what they ask of the next try.
type attempt struct {
	bot  *Bot
	repo ci.Repo

	mu sync.Mutex
	// again is when to try again although nothing went wrong.
	again time.Duration
	// err is the transient error that asks for the longest wait.
	err error
	// waited is the longest that a log has been unfinished.
	waited time.Duration
}

func (a *attempt) againIn(wait time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.again == 0 || wait < a.again {
		a.again = wait
	}
}

// tolerate records an error, if any, that leaves the comment less complete but still true.
func (a *attempt) tolerate(ctx context.Context, doing string, err error) {
	switch {
	case err == nil:
	case errors.Is(err, ci.ErrUnfinished):
		since, known, _ := a.bot.unfinishedSince.PeekOrAdd(string(a.repo)+doing, a.bot.now())
		waited := time.Duration(0)
		if known {
			waited = a.bot.now().Sub(since)
		}
		a.againIn(min(max(waited/4, minWait), maxWait))
		a.mu.Lock()
		defer a.mu.Unlock()
		a.waited = max(a.waited, waited)
	case ci.IsPermanent(err):
		a.bot.log(ctx).WithError(err).Warn("cannot " + doing)
	default:
		a.mu.Lock()
		defer a.mu.Unlock()
		if a.err == nil || ci.RetryAfter(err) > ci.RetryAfter(a.err) {
			a.err = fmt.Errorf("%s: %w", doing, err)
		}
	}
}

// inParallel calls work for 0 to n-1. A panic is passed on to the caller, whose worker survives it.
func inParallel(n int, work func(int)) {
	var group errgroup.Group
	group.SetLimit(parallelReads)
	for i := range n {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v\n%s", cause, debug.Stack())
				}
			}()
			work(i)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		panic(err)
	}
}

// memo computes each key's value once, for any number of goroutines.
type memo[V any] struct{ values sync.Map }

func (m *memo[V]) get(key string, compute func() V) V {
	value, _ := m.values.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() V)()
}

// keyedLocks lets one goroutine at a time work on a key.
type keyedLocks struct{ held sync.Map }

func (k *keyedLocks) lock(ctx context.Context, key string) (unlock func(), err error) {
	for released := make(chan struct{}); ; {
		other, taken := k.held.LoadOrStore(key, released)
		if !taken {
			return func() { k.held.Delete(key); close(released) }, nil
		}
		select {
		case <-other.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
