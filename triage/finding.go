package triage

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/fingerprint"
	"github.com/citriage/citriage/internal/text/redact"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/wording"
)

const (
	schema      = 1
	maxFindings = 10
	// maxListed is the most tests in a list.
	maxListed = 1000
)

func (s *scan) report(result conclusion) *Report {
	z := sanitizer{redact.New(s.options.Secrets, s.redactions), s.hideExcerpts}
	report := &Report{Schema: schema, Outcome: result.outcome, Findings: []Finding{}}
	shown := result.causes[:min(len(result.causes), maxFindings)]
	for _, c := range shown {
		report.Findings = append(report.Findings, s.finding(c, z))
	}
	report.Omitted = len(result.causes) - len(shown) + s.unranked
	for _, p := range s.parts {
		if slices.Contains(result.failures, p.failure) {
			report.Omitted += p.omitted
		}
	}
	failedSteps := result.failedSteps()
	report.FailedSteps, report.PassedSteps = z.names(failedSteps), z.names(s.passedSteps(result, failedSteps))
	report.FailedTests = z.names(s.testsThatFailed(result))
	s.tracer.write(result, z)
	return report
}

// failedSteps names the innermost steps that failed.
func (result conclusion) failedSteps() []string {
	var steps []string
	for _, f := range result.failures {
		if !f.outer {
			steps = append(steps, f.step)
		}
	}
	for _, c := range result.causes {
		for _, member := range c.members {
			if result.outcome == Failed {
				steps = append(steps, member.step())
			}
		}
	}
	return distinct(steps)
}

// passedSteps counts a stage with no result of its own only if it was over before anything went wrong.
func (s *scan) passedSteps(result conclusion, failed []string) []string {
	firstFailure := s.at.Number + 1
	if result.outcome != Passed && (len(result.causes) == 0 || result.causes[0].members[0].step() == "") {
		firstFailure = 0
	}
	for _, c := range result.causes {
		firstFailure = min(firstFailure, c.members[0].First)
	}
	var steps []string
	for _, step := range s.endedSteps {
		if (step.passed || step.last < firstFailure) && !slices.Contains(failed, step.name) {
			steps = append(steps, step.name)
		}
	}
	return distinct(steps)
}

func (s *scan) testsThatFailed(result conclusion) []string {
	var ids []string
	parents := map[string]bool{}
	for _, test := range slices.Backward(s.failedTests) {
		if test.part.result == format.Passed || test.part.result == format.Retried || !slices.Contains(result.failures, test.part.failure) {
			continue
		}
		if at := strings.LastIndexByte(test.ID, '/'); at > 0 {
			parents[test.ID[:at]] = true
		}
		if !test.bare || !parents[test.ID] {
			ids = append(ids, test.ID)
		}
	}
	slices.Reverse(ids)
	return distinct(ids)
}

func (s *scan) finding(c *cause, z sanitizer) Finding {
	first, tests := c.members[0], c.tests()
	f := Finding{
		Category: first.category(), Line: first.head().Number, Generic: first.isGeneric(),
		// The user's own patterns are left out, so that editing them keeps history.
		Fingerprint: fingerprint.Of(redact.New(s.options.Secrets, nil).Lines(c.identity())...),
		Step:        z.name(first.step()), Tests: z.names(tests), Excerpt: z.excerpt(c),
	}
	for _, member := range c.members {
		f.Count += member.count
	}
	if first.Kind == format.TestFailure && len(tests) > 0 {
		f.Count = len(tests) // runners repeat a failure in their summary
	}
	if len(f.Tests) < len(tests) {
		sum := sha256.Sum256([]byte(strings.Join(slices.Sorted(slices.Values(tests)), "\n")))
		f.TestsDigest = hex.EncodeToString(sum[:8])
	}
	f.Reproduce = z.command(first.reproduce())
	if file := z.name(first.File); file != "" && first.Line > 0 && file == first.File {
		f.Location = &Location{file, first.Line}
	}
	r := first.name.rule
	if r == nil {
		if f.Title = "No clear cause was found"; !z.hide && !f.Generic {
			f.Title = z.quote(first.head(), first.Message, first)
		}
		return f
	}
	captures := z.captures(first.name, first)
	f.Rule, f.Link, f.Transient = r.ID, r.Link, r.Transient
	f.Title, f.Advice = rule.Fill(r.Title, captures), rule.Fill(r.Advice, captures)
	quotable := first.Kind > format.Line && !first.NoMessage || r.ID == testRule && first.isFailedTestItem()
	if r.Builtin && len(captures) == 0 && r.class < rule.Specific && quotable && !z.hide {
		// Such a rule names a whole family of failures.
		f.Title += ": " + z.quote(first.head(), first.Message, first)
	}
	if !first.borrowed && (r.class >= rule.Specific || !r.Builtin) {
		f.Line = first.name.line.Number
	}
	return f
}

// isGeneric reports a line that unrelated failures share.
func (c *candidate) isGeneric() bool {
	switch {
	case c.Kind > format.Exception || c.class() == rule.Trusted:
		return false
	case c.wording.Kind == wording.Wrapper || c.class() == rule.CatchAll && !c.borrowed && c.wording.Kind != wording.FailedItem:
		return true
	case c.Kind == format.Exception:
		return false
	case c.name.rule == nil || c.borrowed:
		return c.wording.Kind != wording.Complaint && c.wording.Kind != wording.FailedItem
	}
	// "Segmentation fault" and "timed out" say how a program ended, but not why.
	return len(c.name.captures) == 0 && (c.category() == "crash" || c.category() == "timeout" || len(strings.Fields(c.Message)) == 1)
}

func (c *candidate) reproduce() string {
	command := c.part.Reproduce
	if c.part.failure != nil {
		command = cmp.Or(c.part.failure.reproduce, command)
	}
	if len(c.tests) > 0 {
		command = cmp.Or(command, c.tests[0].Reproduce)
	}
	return command
}
