package verdict

import (
	"cmp"
	"slices"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/triage"
)

// Base is how a pull request's job fares on the base branch.
type Base struct {
	// Job is its name there.
	Job string
	// AtBaseCommit is the build of the base commit, Latest the branch's last finished one. Either may be nil.
	AtBaseCommit, Latest *Build
}

// Build is a finished job, and what its logs told.
type Build struct {
	Job    ci.Job
	Result ci.Result
}

func (b Base) builds() []*Build {
	return slices.DeleteFunc([]*Build{b.Latest, b.AtBaseCommit}, func(build *Build) bool { return build == nil })
}

func (f Facts) onBase(occurrence ci.Occurrence) ci.Verdict {
	base := f.Base[occurrence.Place.Job]
	for _, build := range base.builds() {
		log, found := build.sameLog(occurrence)
		if build.Job.State != ci.Failed || !found || log.Report == nil || !covers(log.Report.Findings, occurrence.Finding) || passedStep(log, occurrence) {
			continue
		}
		verdict := ci.Verdict{Kind: ci.OnBase, Evidence: build.evidence(log)}
		if base.Latest != nil && base.Latest.Job.State == ci.Passed {
			verdict.Fixed = &ci.Evidence{URL: base.Latest.Job.URL}
		}
		return verdict
	}
	return ci.Verdict{}
}

func (f Facts) notOnBase(occurrence ci.Occurrence) (verdict ci.Verdict) {
	if occurrence.Finding.Transient {
		return verdict
	}
	for _, build := range f.Base[occurrence.Place.Job].builds() {
		if build.failedUnread() || build.has(occurrence.Finding.Fingerprint) {
			return ci.Verdict{}
		}
		if log, ran := build.ranStep(occurrence, f.StepsHidden); ran {
			verdict = ci.Verdict{Kind: ci.NotOnBase, Evidence: build.evidence(log)}
		}
	}
	return verdict
}

// failedUnread reports a failed build that may have more causes than are known.
func (b *Build) failedUnread() bool { return b.Job.State == ci.Failed && !b.Result.Complete() }

func (b *Build) has(fingerprint string) bool {
	return b.Job.State == ci.Failed && slices.ContainsFunc(b.Result.Findings(), func(f triage.Finding) bool { return f.Fingerprint == fingerprint })
}

// sameLog returns the build's log of the same child as the occurrence's.
func (b *Build) sameLog(occurrence ci.Occurrence) (ci.Log, bool) {
	at := slices.IndexFunc(b.Result.Logs, func(log ci.Log) bool { return log.Child == occurrence.Place.Child })
	if at < 0 {
		return ci.Log{}, false
	}
	return b.Result.Logs[at], true
}

func (b *Build) evidence(log ci.Log) []ci.Evidence {
	return []ci.Evidence{{URL: cmp.Or(log.URL, b.Job.URL)}}
}

// passedStep reports whether a log shows the occurrence's step to have run and passed.
func passedStep(log ci.Log, occurrence ci.Occurrence) bool {
	return occurrence.Place.Step != "" && slices.Contains(log.PassedSteps, occurrence.Place.Step) ||
		log.Report != nil && slices.Contains(log.Report.PassedSteps, occurrence.Finding.Step)
}

// ranStep reports whether a build without the occurrence's cause got as far as where it lies.
func (b *Build) ranStep(occurrence ci.Occurrence, stepsHidden bool) (ci.Log, bool) {
	finding := occurrence.Finding
	log, found := b.sameLog(occurrence)
	switch {
	case !found || log.Reason != "" || b.Result.Build == "":
		return log, false
	case passedStep(log, occurrence):
		return log, true
	case b.Job.State == ci.Passed:
		// A log with no steps ran as a whole.
		return log, finding.Step == "" && occurrence.Place.Step == "" && !stepsHidden
	}
	// The step failed there too. It got to the tests if others failed, and none of these.
	report := log.Report
	return log, report != nil && log.Step == occurrence.Place.Step && (finding.Step == "" || slices.Contains(report.FailedSteps, finding.Step)) &&
		len(finding.Tests) > 0 && len(report.FailedTests) > 0 &&
		!slices.ContainsFunc(report.FailedTests, func(test string) bool { return slices.Contains(finding.Tests, test) })
}
