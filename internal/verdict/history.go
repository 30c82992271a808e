package verdict

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

// History answers questions about one repository's past. What it cannot find out, it leaves empty.
type History interface {
	// Failures lists, newest first, the runs of the last FlakyWindow that had a fingerprint.
	Failures(fingerprint string) []ci.Run
	// Runs lists the runs of a commit.
	Runs(sha string) []ci.Run
	// Commits lists a pull request's commits, or none if head is no longer among them.
	Commits(pr int, head string) []string
}

// The windows are how far back the verdicts look.
const (
	OutageWindow = 24 * time.Hour
	FlakyWindow  = 14 * 24 * time.Hour
	// MinOtherPRs is how many other pull requests a cause must hit.
	MinOtherPRs = 2
	// maxMatchingRuns is how many runs are examined for one verdict.
	maxMatchingRuns = 50
)

// otherPRs looks for pull requests by other authors that have the occurrence's cause now.
func (f Facts) otherPRs(occurrence ci.Occurrence) ci.Verdict {
	runs := f.matchingRuns(occurrence, func(run ci.Run) bool {
		return run.PR != 0 && !f.isOwn(run) && !strings.EqualFold(run.Author, f.PR.Author) && f.Now.Sub(run.FinishedAt) <= OutageWindow
	})
	var evidence []ci.Evidence
	// The oldest come first, so that a newcomer does not change the comment.
	for _, run := range slices.Backward(runs) {
		if slices.ContainsFunc(evidence, func(e ci.Evidence) bool { return e.PR == run.PR }) ||
			len(f.passesAfter(run)) > 0 || !f.independent(run) {
			continue
		}
		if evidence = append(evidence, ci.Evidence{URL: run.Job.URL, PR: run.PR}); len(evidence) == MinOtherPRs {
			return ci.Verdict{Kind: ci.OtherPRs, Evidence: evidence}
		}
	}
	return ci.Verdict{}
}

// flaky looks for the same job failing this way, and then passing with no change.
// It prefers builds without this pull request's commits, which alone excuse it.
func (f Facts) flaky(occurrence ci.Occurrence) (verdict ci.Verdict) {
	job := occurrence.Place.Job
	for _, run := range f.matchingRuns(occurrence, func(run ci.Run) bool {
		return run.Name == job || run.PR == 0 && run.Name == f.Base[job].Job
	}) {
		for _, pass := range f.passesAfter(run) {
			if !sameCode(run, pass) {
				continue
			}
			evidence := []ci.Evidence{{URL: run.Job.URL, PR: run.PR}, {URL: pass.Job.URL, PR: pass.PR}}
			if !f.isOwn(run) && f.independent(run) {
				return ci.Verdict{Kind: ci.Flaky, Evidence: evidence}
			}
			verdict = ci.Verdict{Kind: ci.Flaky, Evidence: evidence, MayBeOwn: true}
		}
	}
	return verdict
}

func (f Facts) isOwn(run ci.Run) bool { return run.PR == f.PR.Number || run.HeadSHA == f.PR.HeadSHA }

// matchingRuns lists, newest first, the fitting runs that failed as the occurrence did.
func (f Facts) matchingRuns(occurrence ci.Occurrence, fits func(ci.Run) bool) []ci.Run {
	var runs []ci.Run
	for _, run := range f.History.Failures(occurrence.Finding.Fingerprint) {
		if len(runs) < maxMatchingRuns && fits(run) && covers(run.Findings, occurrence.Finding) {
			runs = append(runs, run)
		}
	}
	return runs
}

// passesAfter lists the later builds of a failed run's job, on its commit, that passed.
func (f Facts) passesAfter(failed ci.Run) []ci.Run {
	var passes []ci.Run
	for _, run := range f.History.Runs(failed.HeadSHA) {
		later := cmp.Or(run.FinishedAt.Compare(failed.FinishedAt), cmp.Compare(run.Job.ID, failed.Job.ID)) > 0
		if later && run.Passed && run.PR == failed.PR && run.Name == failed.Name {
			passes = append(passes, run)
		}
	}
	return passes
}

// sameCode reports whether two runs of one head commit are two builds of the same merge.
// With no link, or the same one, someone has overridden the status.
func sameCode(a, b ci.Run) bool {
	return b.Job.URL != "" && a.Job.URL != b.Job.URL && a.CodeBuilt() != "" && a.CodeBuilt() == b.CodeBuilt()
}

// independent reports whether a run built none of this pull request's commits.
func (f Facts) independent(run ci.Run) bool {
	pr := f.PR
	// Any other base could be this pull request's branch, or one that grew from it.
	if run.Branch != pr.BaseRef && (run.Branch != pr.DefaultBranch || pr.HeadRepo == pr.Repo && pr.HeadRef == run.Branch) {
		return false
	}
	if run.PR == 0 {
		return true
	}
	theirs := f.History.Commits(run.PR, run.HeadSHA)
	if len(theirs) == 0 {
		return false
	}
	ours := f.History.Commits(pr.Number, pr.HeadSHA)
	return len(ours) > 0 && !slices.ContainsFunc(theirs, func(sha string) bool { return slices.Contains(ours, sha) })
}
