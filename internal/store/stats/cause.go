package stats

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage"
)

// ErrNoCause is the error for a fingerprint that no recorded job has.
var ErrNoCause = errors.New("no recorded job has this cause")

// readers is how many queries one summary runs at a time.
const readers = 3

// Cause sums up the failed jobs that share a fingerprint.
type Cause struct {
	Fingerprint string `json:"fingerprint"`
	// Title, Category, Rule, Explained and Line are those of the latest occurrence.
	Title     string `json:"title"`
	Category  string `json:"category"`
	Rule      string `json:"rule"`
	Explained bool   `json:"explained"`
	// Line is the text that states the cause. It is empty where excerpts are off.
	Line string `json:"line"`
	Jobs int    `json:"jobs"`
	PRs  int    `json:"prs"`
	// Daily counts the jobs of each day of the period.
	Daily []int `json:"daily"`
	Trend Trend `json:"trend"`
	// FirstSeen and LastSeen may lie before the period.
	FirstSeen time.Time  `json:"first_seen"`
	LastSeen  time.Time  `json:"last_seen"`
	Latest    Occurrence `json:"-"`
}

// Detail is the line that tells the cause from others of its title. It is empty where the title quotes it.
func (c Cause) Detail() string {
	if c.Rule == "" && !c.Latest.Finding.Generic || strings.Contains(c.Title, c.Line) {
		return ""
	}
	return c.Line
}

// Occurrence is a cause in one run.
type Occurrence struct {
	ci.Run
	Finding triage.Finding
}

// Trend compares the later half of a period with the earlier one.
type Trend string

// The trends.
const (
	// New is for a cause that was never seen before the later half.
	New     Trend = "new"
	Rising  Trend = "rising"
	Steady  Trend = "steady"
	Falling Trend = "falling"
	// Quiet is for a cause that was not seen in the later half.
	Quiet Trend = "quiet"
)

// ReadCause sums up one cause, which may have no job in the period.
func ReadCause(ctx context.Context, db *store.Store, period Period, fingerprint string) (Cause, error) {
	latest, err := occurrences(ctx, db, period.ever(), fingerprint, 0, 1)
	if err != nil {
		return Cause{}, err
	}
	if len(latest) == 0 {
		return Cause{}, ErrNoCause
	}
	cause := causeOf(latest[0])
	if cause.FirstSeen, err = db.FirstSeen(ctx, period.ever(), fingerprint); err != nil {
		return cause, err
	}
	if cause.PRs, err = db.CausePRs(ctx, period.scope(), fingerprint); err != nil {
		return cause, err
	}
	days, err := db.CauseByDay(ctx, period.scope(), fingerprint)
	cause.Daily = make([]int, period.Days)
	for _, count := range days {
		cause.Daily[period.index(count.Day)] += count.Runs
	}
	cause.Jobs, cause.Trend = sum(cause.Daily), trendOf(cause.Daily, period.index(cause.FirstSeen))
	return cause, err
}

func causeOf(latest Occurrence) Cause {
	finding := latest.Finding
	return Cause{
		Fingerprint: finding.Fingerprint, Title: finding.Title, Category: finding.Category, Rule: finding.Rule,
		Explained: ci.Explained(finding), LastSeen: latest.FinishedAt, Latest: latest,
		Line: strings.Join(strings.Fields(logtext.Line{Text: ci.CauseLine(finding)}.Message()), " "),
	}
}

// trendOf calls it a change only if the count doubled or halved, and by three jobs or more.
func trendOf(daily []int, firstDay int) Trend {
	const leastChange = 3
	half := max(len(daily)/2, 1)
	middle := len(daily) - half
	earlier, later := sum(daily[max(middle-half, 0):middle]), sum(daily[middle:])
	switch {
	case later == 0:
		return Quiet
	case firstDay >= middle:
		return New
	case middle > 0 && later >= max(2*earlier, earlier+leastChange):
		return Rising
	case earlier >= max(2*later, later+leastChange):
		return Falling
	}
	return Steady
}

func sum(counts []int) (total int) {
	for _, count := range counts {
		total += count
	}
	return total
}

// Occurrences lists up to limit of a cause's occurrences in the period, newest first, past the first skip.
func Occurrences(ctx context.Context, db *store.Store, period Period, fingerprint string, skip, limit int) ([]Occurrence, error) {
	return occurrences(ctx, db, period.scope(), fingerprint, skip, limit)
}

func occurrences(ctx context.Context, db *store.Store, scope store.Scope, fingerprint string, skip, limit int) ([]Occurrence, error) {
	runs, err := db.Occurrences(ctx, scope, fingerprint, skip, limit)
	var found []Occurrence
	for _, run := range runs {
		if at := slices.IndexFunc(run.Findings, func(f triage.Finding) bool { return f.Fingerprint == fingerprint }); at >= 0 {
			found = append(found, Occurrence{run, run.Findings[at]})
		}
	}
	return found, err
}

// Unexplained lists up to limit causes that no specific rule named when they were last seen, the most frequent first.
func Unexplained(ctx context.Context, db *store.Store, period Period, limit int) ([]Cause, error) {
	return readCauses(ctx, db, period, limit, true)
}

// readCauses sums up the top causes. It leaves out one that has been pruned since it was listed.
func readCauses(ctx context.Context, db *store.Store, period Period, limit int, unexplained bool) ([]Cause, error) {
	fingerprints, listErr := db.TopCauses(ctx, period.scope(), limit, unexplained)
	causes := make([]Cause, len(fingerprints))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	for i, fingerprint := range fingerprints {
		group.Go(func() (err error) {
			if causes[i], err = ReadCause(ctx, db, period, fingerprint); errors.Is(err, ErrNoCause) {
				return nil
			}
			return err
		})
	}
	err := cmp.Or(listErr, group.Wait())
	return slices.DeleteFunc(causes, func(cause Cause) bool { return cause.Jobs == 0 }), err
}
