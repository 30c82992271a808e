package stats

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/pgtest"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/triage"
)

const (
	widgets ci.Repo = "acme/widgets"
	gadgets ci.Repo = "acme/Gadgets"
)

var (
	ctx = context.Background()
	// It is still 9 March in UTC.
	now   = time.Date(2026, 3, 10, 1, 0, 0, 0, time.FixedZone("", 3*60*60))
	start = time.Date(2026, 3, 6, 0, 0, 0, 0, time.UTC)

	disk     = triage.Finding{Fingerprint: "1:disk", Rule: "disk-full", Category: "resource", Title: "Disk full"}
	odd      = triage.Finding{Fingerprint: "1:odd", Category: "unknown", Title: "`odd`"}
	bareTest = triage.Finding{Fingerprint: "1:bare", Rule: "test-failed", Category: "test"}
	exitCode = triage.Finding{Fingerprint: "1:exit", Rule: "command-not-found", Category: "config", Generic: true}
)

// history is a store, and a count that makes each run another.
type history struct {
	*testing.T
	db   *store.Store
	runs int
}

func TestSummaries(t *testing.T) {
	t.Parallel()
	cases := map[string]func(*history){
		"jobs are counted by day and first cause":      jobsAreCounted,
		"causes count their jobs and pull requests":    causesAreCounted,
		"a cause is unexplained until a rule names it": unexplainedUntilNamed,
		"tests are flaky only on unchanged code":       flakyOnUnchangedCode,
		"nothing recorded gives empty lists":           nothingRecorded,
	}
	run := func(t *testing.T, newDatabase func(testing.TB) string) {
		for name, test := range cases {
			t.Run(name, func(t *testing.T) {
				db, err := store.Open(ctx, newDatabase(t), "test")
				if err != nil {
					t.Fatal(err)
				}
				defer db.Close()
				test(&history{T: t, db: db})
			})
		}
	}
	t.Run("sqlite", func(t *testing.T) { run(t, func(t testing.TB) string { return filepath.Join(t.TempDir(), "h.db") }) })
	t.Run("postgres", func(t *testing.T) { run(t, pgtest.Start(t).NewDatabase) })
}

// add records a run that ended so long after the period's start.
func (h *history) add(run ci.Run, after time.Duration, findings ...triage.Finding) {
	h.Helper()
	h.runs++
	run.Build, run.FinishedAt, run.Findings = fmt.Sprint(h.runs), start.Add(after), findings
	if err := h.db.RecordRun(ctx, run); err != nil {
		h.Fatal(err)
	}
}

func on(repo ci.Repo, pr int) ci.Run {
	return ci.Run{Repo: repo, PR: pr, HeadSHA: fmt.Sprint("head", pr)}
}

func passed(run ci.Run) ci.Run {
	run.Passed = true
	return run
}

func fourDays(repo ci.Repo) Period { return Period{Repo: repo, Days: 4, Now: now} }

func (h *history) overview(repo ci.Repo) Overview {
	h.Helper()
	overview, err := ReadOverview(ctx, h.db, fourDays(repo), 2)
	if err != nil {
		h.Fatal(err)
	}
	return overview
}

func same[T any](t testing.TB, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func jobsAreCounted(h *history) {
	h.add(on(widgets, 1), -time.Millisecond, disk)
	h.add(on(widgets, 1), 0, disk, odd)
	h.add(on(widgets, 1), day-time.Millisecond, disk)
	h.add(on(widgets, 2), day, odd, disk)
	h.add(on(widgets, 2), day, bareTest)
	h.add(on(widgets, 2), 2*day)
	h.add(passed(on(widgets, 3)), 2*day)
	h.add(on(gadgets, 1), 9*day, disk)

	ignore := cmpopts.IgnoreFields(Overview{}, "Causes", "FlakyTests", "Stuck")
	all := h.overview("")
	same(h, all, Overview{Jobs: 7, Failed: 6, Explained: 3, Unexplained: 2, Unread: 1, Categories: []Category{
		{"resource", 3, []int{2, 0, 0, 1}}, {"test", 1, []int{0, 1, 0, 0}}, {"unknown", 1, []int{0, 1, 0, 0}}, {Unread, 1, []int{0, 0, 1, 0}},
	}}, ignore)
	same(h, all.ExplainedPercent(), 60)
	same(h, h.overview(gadgets), Overview{Jobs: 1, Failed: 1, Explained: 1, Categories: []Category{{"resource", 1, []int{0, 0, 0, 1}}}}, ignore)
}

func causesAreCounted(h *history) {
	retitled := disk
	retitled.Title, retitled.Line, retitled.Excerpt = "No space", 8, []triage.ExcerptLine{{Line: 7, Text: "before"}, {Line: 8, Text: "full"}}
	h.add(on(widgets, 9), -5*day, disk, exitCode)
	h.add(on(widgets, 1), 0, disk, disk)
	h.add(on(widgets, 1), time.Hour, bareTest, disk)
	h.add(on(widgets, 0), day, disk)
	h.add(on(gadgets, 1), 2*day, odd, retitled)
	h.add(on(gadgets, 2), 3*day, odd)

	same(h, h.overview("").Causes, []Cause{{
		Fingerprint: "1:disk", Title: "No space", Category: "resource", Rule: "disk-full", Explained: true, Line: "full",
		Jobs: 4, PRs: 2, Daily: []int{2, 1, 1, 0}, Trend: Steady, FirstSeen: start.Add(-5 * day), LastSeen: start.Add(2 * day),
	}, {
		Fingerprint: "1:odd", Title: "`odd`", Category: "unknown",
		Jobs: 2, PRs: 2, Daily: []int{0, 0, 1, 1}, Trend: New, FirstSeen: start.Add(2 * day), LastSeen: start.Add(3 * day),
	}}, cmpopts.IgnoreFields(Cause{}, "Latest"))

	own := h.overview(widgets).Causes[0]
	same(h, fmt.Sprint(own.Title, own.Jobs, own.PRs, own.Trend), fmt.Sprint("Disk full", 3, 1, Quiet))
	old, err := ReadCause(ctx, h.db, fourDays(""), "1:exit")
	if err != nil || old.Jobs != 0 || !old.LastSeen.Equal(start.Add(-5*day)) {
		h.Errorf("a cause from before the period: %+v, %v", old, err)
	}
	if _, err := ReadCause(ctx, h.db, fourDays(widgets), "1:odd"); !errors.Is(err, ErrNoCause) {
		h.Errorf("another repository's cause gave %v", err)
	}
	second, err := Occurrences(ctx, h.db, fourDays(""), "1:disk", 2, 1)
	if err != nil || len(second) != 1 || !second[0].FinishedAt.Equal(start.Add(time.Hour)) || second[0].Finding.Rule != "disk-full" {
		h.Errorf("the third occurrence: %+v, %v", second, err)
	}
}

func unexplainedUntilNamed(h *history) {
	unexplained := func(repo ci.Repo) (fingerprints []string) {
		causes, err := Unexplained(ctx, h.db, fourDays(repo), 10)
		if err != nil {
			h.Fatal(err)
		}
		for _, cause := range causes {
			fingerprints = append(fingerprints, cause.Fingerprint)
		}
		return fingerprints
	}
	assertion := triage.Finding{Fingerprint: "1:assert", Rule: "assertion-failed", Category: "test"}
	compile := triage.Finding{Fingerprint: "1:compile", Rule: "source-compile-error", Category: "compile"}
	h.add(on(widgets, 1), 0, disk, odd, assertion, compile)
	h.add(on(widgets, 2), 0, odd, bareTest)
	h.add(on(gadgets, 3), day, odd, exitCode)
	same(h, unexplained(""), []string{"1:odd", "1:exit", "1:bare"})

	named := odd
	named.Rule = "a-rule-of-our-own"
	h.add(on(widgets, 4), 2*day, named)
	same(h, unexplained(widgets), []string{"1:bare"})
	same(h, unexplained(gadgets), []string{"1:exit", "1:odd"})
}

func flakyOnUnchangedCode(h *history) {
	failing := func(fingerprint string, tests ...string) triage.Finding {
		return triage.Finding{Fingerprint: fingerprint, Category: "test", Tests: tests}
	}
	jenkins := func(pr int, base string) ci.Run {
		run := on(widgets, pr)
		run.BaseSHA = base
		return run
	}
	actions := func(pr int, id int64) ci.Run {
		run := on(widgets, pr)
		run.Job = ci.Job{Kind: ci.ActionsJob, RunID: id}
		return run
	}
	for _, pair := range [][2]ci.Run{{jenkins(1, "a"), jenkins(1, "b")}, {jenkins(2, ""), jenkins(2, "")}, {actions(3, 1), actions(3, 2)}} {
		h.add(pair[0], 0, failing("1:a", "fixed"))
		h.add(passed(pair[1]), time.Hour)
	}
	same(h, h.overview("").FlakyTests, []store.FlakyTest{})

	for i, run := range []ci.Run{jenkins(4, "a"), actions(5, 3), on(widgets, 0)} {
		h.add(run, time.Duration(i)*time.Minute, failing(fmt.Sprint("1:", i), "racy"))
		h.add(passed(run), time.Hour)
	}
	// The pass may be recorded before the failure.
	h.add(passed(on(gadgets, 0)), time.Hour)
	h.add(on(gadgets, 0), 0, failing("1:g", "racy"))
	inGadgets := store.FlakyTest{Repo: gadgets, Test: "racy", Jobs: 1, LastSeen: start, Fingerprint: "1:g"}
	same(h, h.overview("").FlakyTests, []store.FlakyTest{{Repo: widgets, Test: "racy", Jobs: 3, PRs: 2, LastSeen: start.Add(2 * time.Minute), Fingerprint: "1:2"}, inGadgets})
	same(h, h.overview(gadgets).FlakyTests, []store.FlakyTest{inGadgets})
}

func nothingRecorded(h *history) {
	same(h, h.overview(""), Overview{Categories: []Category{}, Causes: []Cause{}, FlakyTests: []store.FlakyTest{}, Stuck: []queue.Failure{}})
	repos, err := h.db.Repos(ctx)
	if len(repos) > 0 || err != nil {
		h.Errorf("the repositories are %q, %v", repos, err)
	}
}

func TestTrend(t *testing.T) {
	for _, c := range []struct {
		daily    []int
		firstDay int
		want     Trend
	}{
		{[]int{0, 0, 0, 1}, 3, New},
		{[]int{0, 0, 0, 1}, -1, Steady},
		{[]int{1, 0, 2, 1}, 0, Steady},
		{[]int{1, 0, 2, 2}, 0, Rising},
		{[]int{50, 0, 99, 0}, 0, Steady},
		{[]int{4, 2, 3, 0}, 0, Falling},
		{[]int{9, 9, 0, 0}, 0, Quiet},
		{[]int{90, 5, 5}, 0, Steady},
		{[]int{9}, -1, Steady},
		{[]int{9}, 0, New},
	} {
		if got := trendOf(c.daily, c.firstDay); got != c.want {
			t.Errorf("%v, first seen on day %d, is %s; want %s", c.daily, c.firstDay, got, c.want)
		}
	}
}
