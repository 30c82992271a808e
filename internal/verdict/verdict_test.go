package verdict

import (
	"slices"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/triage"
)

var now = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)

// runs is a History in which no two pull requests share a commit.
type runs []ci.Run

func (r runs) Failures(string) []ci.Run {
	return slices.DeleteFunc(slices.Clone(r), func(run ci.Run) bool { return run.Passed })
}

func (r runs) Runs(sha string) []ci.Run {
	return slices.DeleteFunc(slices.Clone(r), func(run ci.Run) bool { return run.HeadSHA != sha })
}

func (runs) Commits(_ int, head string) []string { return []string{head} }

func TestJudge(t *testing.T) {
	finding := triage.Finding{Fingerprint: "1:a", Step: "py312"}
	build := func(state ci.State, report triage.Report) Base {
		return Base{Latest: &Build{ci.Job{State: state}, ci.Result{Build: "1", Logs: []ci.Log{{Report: &report}}}}}
	}
	failed := func(pr int, author string, ago time.Duration) ci.Run {
		return ci.Run{
			PR: pr, Author: author, Branch: "main", HeadSHA: author, BaseSHA: "base", Name: "tests",
			FinishedAt: now.Add(-ago), Job: ci.Job{URL: "first"}, Findings: []triage.Finding{finding},
		}
	}
	passed := failed(8, "bo", 0)
	passed.Passed, passed.Job.URL = true, "second"
	for name, c := range map[string]struct {
		base    Base
		history runs
		want    ci.VerdictKind
	}{
		"nothing is known":            {},
		"the base fails alike":        {base: build(ci.Failed, triage.Report{Findings: []triage.Finding{finding}}), want: ci.OnBase},
		"the base passed the step":    {base: build(ci.Passed, triage.Report{PassedSteps: []string{"py312"}}), want: ci.NotOnBase},
		"the base passed other steps": {base: build(ci.Passed, triage.Report{PassedSteps: []string{"docs"}})},
		"two other authors have it":   {history: runs{failed(8, "bo", time.Hour), failed(9, "cy", time.Hour)}, want: ci.OtherPRs},
		"one of them had it long ago": {history: runs{failed(8, "bo", time.Hour), failed(9, "cy", 2*OutageWindow)}},
		"it passed with no change":    {history: runs{passed, failed(8, "bo", time.Hour)}, want: ci.Flaky},
	} {
		cause := ci.Cause{Occurrences: []ci.Occurrence{{Place: ci.Place{Job: "tests"}, Finding: finding}}}
		facts := Facts{PR: ci.PR{Number: 7, Author: "ada", BaseRef: "main", HeadSHA: "head"}, Now: now, Base: map[string]Base{"tests": c.base}, History: c.history}
		if got := Judge(cause, facts); got.Kind != c.want || got.Kind == "" && got.Reason == "" {
			t.Errorf("%s: got %+v, want %q", name, got, c.want)
		}
		cause.Occurrences[0].Finding.Generic = true
		if got := Judge(cause, facts); got.Kind != "" {
			t.Errorf("%s: a generic line got the verdict %q", name, got.Kind)
		}
	}
}
