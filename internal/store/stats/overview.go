package stats

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store"
)

// Unread stands for the category of a failed job that has no finding, as its log could not be read.
const Unread = "unread"

// maxFailures is how many of the queue's failures are looked at.
const maxFailures = 1000

// Overview sums up a period. Its lists are never nil.
type Overview struct {
	// Jobs counts the jobs that passed or failed.
	Jobs   int `json:"jobs"`
	Failed int `json:"failed"`
	// Each failed job is Explained, Unexplained or Unread, by its first finding.
	Explained   int `json:"explained"`
	Unexplained int `json:"unexplained"`
	Unread      int `json:"unread"`
	// Categories has the most frequent first.
	Categories []Category        `json:"categories"`
	Causes     []Cause           `json:"causes"`
	FlakyTests []store.FlakyTest `json:"flaky_tests"`
	// Stuck is the work that is failing now, whatever the period.
	Stuck []Work `json:"stuck"`
}

// Category counts the failed jobs whose first finding is of one category.
type Category struct {
	Name  string `json:"name"`
	Jobs  int    `json:"jobs"`
	Daily []int  `json:"daily"`
}

// Work is a task of the bot whose latest attempt failed.
type Work struct {
	Kind     queue.Kind `json:"kind"`
	Repo     ci.Repo    `json:"repo"`
	Subject  string     `json:"subject"`
	Error    string     `json:"error"`
	Attempts int        `json:"attempts"`
	Since    time.Time  `json:"since"`
	// GivenUp is set once no more attempts will be made.
	GivenUp bool `json:"given_up"`
}

// OfPR reports whether Subject is a pull request's number.
func (w Work) OfPR() bool { return w.Kind == queue.PR || w.Kind == queue.Commands }

// Name says what the task is.
func (w Work) Name() string {
	switch w.Kind {
	case queue.PR:
		return fmt.Sprintf("Triage %s#%s", w.Repo, w.Subject)
	case queue.Commands:
		return fmt.Sprintf("Answer commands on %s#%s", w.Repo, w.Subject)
	case queue.Commit:
		return fmt.Sprintf("Check %s@%.7s", w.Repo, w.Subject)
	case queue.Prune:
		return "Delete old history"
	case queue.Poll:
		return "Poll " + cmp.Or(string(w.Repo), "the repositories")
	}
	return "Catch up on " + cmp.Or(string(w.Repo), "the repositories")
}

// ReadOverview sums up a period, with up to limit causes and as many flaky tests.
func ReadOverview(ctx context.Context, db *store.Store, period Period, limit int) (Overview, error) {
	var o Overview
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		o.Causes, err = readCauses(ctx, db, period, limit, false)
		return err
	})
	group.Go(func() error { return o.countJobs(ctx, db, period) })
	group.Go(func() (err error) {
		flaky, err := db.FlakyTests(ctx, period.scope(), limit)
		if o.FlakyTests = append([]store.FlakyTest{}, flaky...); err != nil {
			return err
		}
		o.Stuck, err = stuckWork(ctx, db, period.Repo)
		return err
	})
	err := group.Wait()
	return o, err
}

// Read counts the failed jobs that have a finding.
func (o Overview) Read() int { return o.Explained + o.Unexplained }

// ExplainedPercent is the share of explained jobs among those that were read. It is 100 only if all are.
func (o Overview) ExplainedPercent() int { return 100 * o.Explained / max(o.Read(), 1) }

func (o *Overview) countJobs(ctx context.Context, db *store.Store, period Period) error {
	counts, err := db.FailedByDay(ctx, period.scope())
	if err != nil {
		return err
	}
	daily := map[string][]int{}
	for _, count := range counts {
		name := cmp.Or(count.Category, Unread)
		if daily[name] == nil {
			daily[name] = make([]int, period.Days)
		}
		daily[name][period.index(count.Day)] += count.Runs
		o.Failed, o.Explained = o.Failed+count.Runs, o.Explained+count.Explained
	}
	o.Unread = sum(daily[Unread])
	o.Unexplained = o.Failed - o.Explained - o.Unread
	o.Categories = []Category{}
	for _, name := range slices.Sorted(maps.Keys(daily)) {
		o.Categories = append(o.Categories, Category{name, sum(daily[name]), daily[name]})
	}
	slices.SortStableFunc(o.Categories, func(a, b Category) int { return b.Jobs - a.Jobs })
	o.Jobs, err = db.CountRuns(ctx, period.scope())
	return err
}

// stuckWork has what was given up first. Work for all repositories counts for each.
func stuckWork(ctx context.Context, db *store.Store, repo ci.Repo) ([]Work, error) {
	failures, err := queue.New(db.DB).Failures(ctx, maxFailures)
	givenUp, retried := []Work{}, []Work{}
	for _, f := range failures {
		work := Work{f.Kind, f.Repo, f.Subject, f.Error, f.Attempts, f.Since, f.Stuck}
		switch {
		case repo != "" && f.Repo != "" && !strings.EqualFold(string(f.Repo), string(repo)):
		case f.Stuck:
			givenUp = append(givenUp, work)
		default:
			retried = append(retried, work)
		}
	}
	return append(givenUp, retried...), err
}
