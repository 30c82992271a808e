package ci

import (
	"cmp"
	"slices"
	"sync"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/triage"
)

// Cause is one reason for failure, in however many jobs it shows.
type Cause struct {
	// Occurrences is never empty. The first one supplies the title and the excerpt.
	Occurrences []Occurrence
	// Source is set where the finding points into the repository.
	Source  *Source
	Verdict Verdict
}

// Occurrence is a finding in one log.
type Occurrence struct {
	Place   Place
	Finding triage.Finding
}

// Source is a line of the repository at the head commit.
type Source struct {
	Path string
	Line int
	URL  string
	// Touched is set if the pull request changes the file.
	Touched bool
}

// Finding is the finding that speaks for the cause.
func (c Cause) Finding() triage.Finding { return c.Occurrences[0].Finding }

// Tests lists, once each, the tests that the cause broke.
func (c Cause) Tests() []string {
	var tests []string
	seen := map[string]bool{}
	for _, occurrence := range c.Occurrences {
		for _, test := range occurrence.Finding.Tests {
			if !seen[test] {
				seen[test] = true
				tests = append(tests, test)
			}
		}
	}
	return tests
}

// Transient reports whether a re-run may fix every occurrence.
func (c Cause) Transient() bool {
	return !slices.ContainsFunc(c.Occurrences, func(o Occurrence) bool { return !o.Finding.Transient })
}

// Place names the log as one of the job's.
func (l Log) Place(job Job) Place {
	return Place{Job: job.Name, Label: l.Label, Child: l.Child, URL: l.URL, Ending: l.Ending, Step: l.Step, StepURL: l.StepURL}
}

// AddLog takes a log's findings into the summary, or notes why it has none.
func (s *Summary) AddLog(job Job, log Log) {
	place := log.Place(job)
	if log.Report == nil || len(log.Report.Findings) == 0 {
		place.Reason, place.Summary = log.Reason, job.Summary
		s.Unexplained = append(s.Unexplained, place)
		return
	}
	if log.Report.Truncated {
		s.Truncated = append(s.Truncated, place)
	}
	s.OmittedCauses += log.Report.Omitted
	for _, finding := range log.Report.Findings {
		s.addOccurrence(Occurrence{Place: place, Finding: finding})
	}
}

func (s *Summary) addOccurrence(occurrence Occurrence) {
	for i := range s.Causes {
		cause := &s.Causes[i]
		if !sameCause(cause.Occurrences[0], occurrence) {
			continue
		}
		cause.Occurrences = append(cause.Occurrences, occurrence)
		return
	}
	s.Causes = append(s.Causes, Cause{Occurrences: []Occurrence{occurrence}})
}

// sameCause keeps generic findings of different steps apart: an exit code does not make them one.
func sameCause(a, b Occurrence) bool {
	if a.Finding.Generic && (a.Finding.Step != b.Finding.Step || a.Place.Step != b.Place.Step) {
		return false
	}
	return a.Finding.Fingerprint == b.Finding.Fingerprint && a.Finding.Rule == b.Finding.Rule
}

// SortCauses puts first what the author must fix, and keeps the order of the logs otherwise.
func (s *Summary) SortCauses() {
	slices.SortStableFunc(s.Causes, func(a, b Cause) int { return cmp.Compare(a.Action(), b.Action()) })
}

var catchAlls = sync.OnceValue(func() map[string]bool {
	ids := map[string]bool{}
	for _, r := range layer.Builtin().Entries {
		if r.Class() == rule.CatchAll {
			ids[r.ID] = true
		}
	}
	return ids
})

// Explained reports whether a specific rule named the finding. A failed assertion or
// a compile error is explained; an exit code or a bare "test failed" is not.
func Explained(finding triage.Finding) bool {
	return finding.Rule != "" && !finding.Generic && !catchAlls()[finding.Rule]
}

// CauseLine returns the line of a finding's excerpt that states its cause. It is empty where excerpts are off.
func CauseLine(finding triage.Finding) (text string) {
	for _, line := range finding.Excerpt {
		if line.Line == finding.Line {
			text = line.Text
		}
	}
	return text
}
