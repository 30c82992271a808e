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
	// maxFailedJobs is how many of a commit's failed jobs are read.
	maxFailedJobs = 100
	// parallelReads is how many logs are read at once for one commit.
	parallelReads = 8
	// A log that is not finished is asked for again after a quarter of the time waited so far.
	leastWait, mostWait = 250 * time.Millisecond, 2 * time.Minute
)

// pass is one go at a piece of work. It goes on past faults, and keeps what they ask for.
type pass struct {
	reader
	layers                            []ruleLayer
	runsOfCommit, runsWithFingerprint memo[[]ci.Run]

	mu sync.Mutex
	// again is when to go again although nothing went wrong.
	again time.Duration
	// fault is a passing fault, the one that asks for the longest wait.
	fault error
	// waited is the longest that a log has been unfinished.
	waited time.Duration
}

func (p *pass) goAgainIn(wait time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.again == 0 || wait < p.again {
		p.again = wait
	}
}

// tolerate notes an error, if any, that leaves the comment less telling but still true.
func (p *pass) tolerate(ctx context.Context, doing string, err error) {
	switch {
	case err == nil:
	case errors.Is(err, ci.ErrUnfinished):
		since, known, _ := p.awaited.PeekOrAdd(string(p.repo)+doing, p.now())
		waited := time.Duration(0)
		if known {
			waited = p.now().Sub(since)
		}
		p.goAgainIn(min(max(waited/4, leastWait), mostWait))
		p.mu.Lock()
		defer p.mu.Unlock()
		p.waited = max(p.waited, waited)
	case ci.IsPermanent(err):
		p.log(ctx).WithError(err).Warn("cannot " + doing)
	default:
		p.mu.Lock()
		defer p.mu.Unlock()
		if p.fault == nil || ci.RetryAfter(err) > ci.RetryAfter(p.fault) {
			p.fault = fmt.Errorf("%s: %w", doing, err)
		}
	}
}

// outcome is a finished job, and what reading it gave.
type outcome struct {
	job    ci.Job
	result ci.Result
	err    error
}

func (p *pass) readJob(ctx context.Context, job ci.Job) outcome {
	result, err := p.read(ctx, job)
	p.tolerate(ctx, fmt.Sprintf("read job %q (%d)", job.Name, job.ID), err)
	return outcome{job, result, err}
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

// listJobs lists a commit's jobs, whose text is a stranger's.
func (b *Bot) listJobs(ctx context.Context, repo ci.Repo, sha string) ([]ci.Job, error) {
	jobs, err := b.GitHub.Jobs(ctx, repo, sha)
	for i := range jobs {
		job := &jobs[i]
		job.Name, job.Summary, job.URL = b.redactor.String(job.Name), b.redactor.String(job.Summary), b.redactor.String(job.URL)
	}
	return jobs, err
}

func (p *pass) needRules(ctx context.Context, sha string) (err error) {
	if p.rules != nil {
		return nil
	}
	if p.layers, err = p.loadLayers(ctx, p.repo, sha); err != nil {
		return err
	}
	p.rules, err = p.compile(ctx, p.layers)
	return err
}

func (p *pass) runsOf(ctx context.Context, sha string) []ci.Run {
	return p.runsOfCommit.get(sha, func() []ci.Run {
		runs, err := p.Store.RunsOfCommit(ctx, p.repo, sha)
		p.tolerate(ctx, "read the history", err)
		return runs
	})
}

func (p *pass) runsWith(ctx context.Context, fingerprint string) []ci.Run {
	return p.runsWithFingerprint.get(fingerprint, func() []ci.Run {
		runs, err := p.Store.RunsWithFingerprint(ctx, p.repo, fingerprint, p.now().Add(-flakyWindow))
		p.tolerate(ctx, "read the history", err)
		return runs
	})
}

// memo computes each key's value once, for any number of goroutines.
type memo[V any] struct{ values sync.Map }

func (m *memo[V]) get(key string, compute func() V) V {
	value, _ := m.values.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() V)()
}
