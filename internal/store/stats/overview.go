package stats

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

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
	Stuck []queue.Failure `json:"stuck"`
}

// Category counts the failed jobs whose first finding is of one category.
type Category struct {
	Name  string `json:"name"`
	Jobs  int    `json:"jobs"`
	Daily []int  `json:"daily"`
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
func stuckWork(ctx context.Context, db *store.Store, repo ci.Repo) ([]queue.Failure, error) {
	failures, err := queue.New(db.DB).Failures(ctx, maxFailures)
	givenUp, retried := []queue.Failure{}, []queue.Failure{}
	for _, f := range failures {
		switch {
		case repo != "" && f.Repo != "" && !strings.EqualFold(string(f.Repo), string(repo)):
		case f.GivenUp:
			givenUp = append(givenUp, f)
		default:
			retried = append(retried, f)
		}
	}
	return append(givenUp, retried...), err
}
