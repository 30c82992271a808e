package triage

import (
	"slices"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/rank"
	"github.com/citriage/citriage/triage/internal/wording"
)

// conclusion is the outcome of a log and its causes.
type conclusion struct {
	outcome Outcome
	// causes are ordered with the most likely first.
	causes []*cause
	// failures are those that count.
	failures []*failure
}

// linesAfterOutcome is how many lines may follow a tool's outcome for that to count.
const linesAfterOutcome = 10

func (s *scan) conclude() conclusion {
	s.forgetRecoveredTests()
	result := conclusion{outcome: s.outcome()}
	if result.outcome == Passed || s.at.Number == 0 {
		return result
	}
	if len(s.failures) == 0 || s.ciOutcome == "" {
		s.fail(format.Ending{First: 1}, s.parts)
	}
	result.failures = s.failures
	// Each failure's first cause comes before any failure's second.
	var chosen, further []*candidate
	for i, failed := range s.rankFailures() {
		if result.outcome == Unknown {
			failed.ranked = slices.DeleteFunc(failed.ranked, (*candidate).wasTolerated)
		}
		if causes := s.choose(failed, i == 0); len(causes) > 0 {
			chosen, further = append(chosen, causes[0]), append(further, causes[1:]...)
		}
	}
	chosen = append(chosen, further...)
	if len(chosen) == 0 && result.outcome == Failed {
		chosen = s.lastLine()
	}
	result.causes = mergeCauses(chosen)
	return result
}

// forgetRecoveredTests drops the failures of tests that passed on another try.
func (s *scan) forgetRecoveredTests() {
	s.failedTests = slices.DeleteFunc(s.failedTests, func(test failedTest) bool { return test.Recovered })
	s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool {
		c.tests = slices.DeleteFunc(c.tests, func(test *format.Test) bool { return test.Recovered })
		return c.Test != nil && len(c.tests) == 0
	})
}

func (s *scan) outcome() Outcome {
	switch {
	case s.options.Failed:
		return Failed
	case s.ciOutcome != "":
		return s.ciOutcome
	case len(s.failures) > 0 || slices.ContainsFunc(s.failedTests, func(test failedTest) bool { return test.part.result != format.Passed }):
		return Failed
	case s.toolOutcome == "" || s.at.Number > s.toolLine+linesAfterOutcome:
		return Unknown
	case s.toolOutcome == Passed && slices.ContainsFunc(s.candidates, func(c *candidate) bool { return c.latest > s.toolLine || !c.recovered }):
		return Unknown
	}
	return s.toolOutcome
}

// wasTolerated reports, of a log with no known outcome, that it went on well after the candidate.
func (c *candidate) wasTolerated() bool {
	switch {
	case c.recovered || c.part.Role == format.PostBuild:
		return true
	case c.Kind >= format.Lint || c.class() == rule.Trusted:
		return false
	case c.Kind == format.Exception:
		return c.part.recoversAfter(c.latest)
	}
	return c.score < rank.Likely || c.distance >= rank.NearEnd || c.retried || c.part.recoversAfter(c.latest)
}

// lastLine stands for a failed log in which nothing speaks against any step: its last line that is not blank.
func (s *scan) lastLine() []*candidate {
	for back := s.at; ; {
		if back.Text != "" {
			c := lineCandidate(back.Line, wording.Class{})
			c.part, c.around = &part{first: 1, last: s.at.Number}, back.Around(linesBefore, 0, aroundBytes)
			return []*candidate{c}
		}
		if !back.Prev() {
			return nil
		}
	}
}

// recoversAfter reports whether the part's last lines, after this one, report success.
func (p *part) recoversAfter(line int) bool {
	t := readTail(p)
	for i := len(t.lines) - 1; i >= 0 && t.lines[i].Number > line; i-- {
		switch {
		case wording.SaysSuccess(t.lines[i].Text):
			return true
		case t.classes[i].Kind == wording.Wrapper || t.classes[i].IsError():
			return false
		}
	}
	return false
}
