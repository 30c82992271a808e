// Package verdict decides whose failure a cause is. It does no I/O: the bot gathers
// the facts. docs/verdicts.md gives the rules as users read them.
package verdict

import (
	"slices"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/triage"
)

// Facts are all that verdicts on one pull request rest on.
type Facts struct {
	PR  ci.PR
	Now time.Time
	// Base has an entry for each failed job, by its name.
	Base    map[string]Base
	History History
	// StepsHidden is set where reports name no steps, as excerpts are off.
	StepsHidden bool
}

// Comparable reports whether a cause can be looked for in other builds at all.
func Comparable(cause ci.Cause) bool {
	return !slices.ContainsFunc(cause.Occurrences, func(o ci.Occurrence) bool { return o.Finding.Generic })
}

// Judge returns the first verdict that holds for every occurrence of the cause, or else the reason why none does.
func Judge(cause ci.Cause, facts Facts) ci.Verdict {
	if !Comparable(cause) {
		return ci.Verdict{Reason: "its line is one that unrelated failures share, so no other build can be compared"}
	}
	for _, test := range []func(ci.Occurrence) ci.Verdict{facts.onBase, facts.otherPRs, facts.flaky, facts.notOnBase} {
		if verdict := forAll(cause.Occurrences, test); verdict.Kind != "" {
			return verdict
		}
	}
	return ci.Verdict{Reason: facts.whyNone(cause)}
}

// forAll returns a verdict only if it holds for every occurrence: one job's excuse is not another's.
func forAll(occurrences []ci.Occurrence, test func(ci.Occurrence) ci.Verdict) ci.Verdict {
	var all ci.Verdict
	for _, occurrence := range occurrences {
		verdict := test(occurrence)
		if verdict.Kind == "" {
			return ci.Verdict{}
		}
		// The branch is fixed, or the author excused, only if it is so in every job.
		if all.Kind == "" || all.Fixed != nil && verdict.Fixed == nil || verdict.MayBeOwn && !all.MayBeOwn {
			all = verdict
		}
	}
	return all
}

func (f Facts) whyNone(cause ci.Cause) string {
	for _, occurrence := range cause.Occurrences {
		builds := f.Base[occurrence.Place.Job].builds()
		switch {
		case len(builds) == 0:
			return "no finished build of the same job was found on the base branch"
		case slices.ContainsFunc(builds, (*Build).failedUnread):
			return "the base branch fails too, but its log could not be read in full"
		case slices.ContainsFunc(builds, func(b *Build) bool { return b.has(occurrence.Finding.Fingerprint) }):
			return "the base branch has this failure, but not in all of these jobs and tests"
		}
	}
	if cause.Transient() {
		return "the cause comes and goes, so a build without it proves nothing"
	}
	return "the base branch's build is not known to have run this step"
}

// covers reports whether evidence has the finding's cause, in every test of the finding.
func covers(evidence []triage.Finding, finding triage.Finding) bool {
	tests, found := map[string]bool{}, false
	for _, other := range evidence {
		if other.Fingerprint != finding.Fingerprint || other.Generic {
			continue
		}
		found = found || finding.TestsDigest == "" || finding.TestsDigest == other.TestsDigest
		for _, test := range other.Tests {
			tests[test] = true
		}
	}
	return found && !slices.ContainsFunc(finding.Tests, func(test string) bool { return !tests[test] })
}
