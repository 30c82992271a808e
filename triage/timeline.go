package triage

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
)

// part is a run of lines with one result, most often one command's output.
type part struct {
	format.Part
	// last is 0 while the part is open.
	first, last int
	// stream is set where the part is only one stream's share of those lines.
	stream string
	// opened is set where a new command starts with the part.
	opened bool
	// result is Unknown where nothing was said at the part's end.
	result format.Result
	// failure is the innermost one that holds the part.
	failure *failure
	// tail holds the last lines, for tools that no reader knows; regions mark some of them.
	tail    logtext.Passage
	regions []region
	// recoveredAt is the last line on which a tool recovered from all before it; retriedAt, the last on which one tried again.
	recoveredAt, retriedAt int
	// hasResult is set once the step's result has come, so that a later run of the step is judged by itself.
	hasResult bool
	// omitted counts the failed tests' sites that had to be forgotten.
	omitted int
}

// failure is a step, or a command, that is known to have failed.
type failure struct {
	first, last     int
	step, reproduce string
	// outer is set where it may have failed only because one inside it did.
	outer bool
	// resumed is set where commands ran after the last failure inside it.
	resumed bool
	// ambiguous is true when several steps could own this failure. It then takes no name from a failure around it.
	ambiguous bool
}

// timeline is what the log says of its steps.
type timeline struct {
	open *part
	// justEnded is the last part that ended badly. Its last line is checked after its reader has closed it.
	justEnded *part
	parts     []*part
	failures  []*failure
	// branches are those that failed in the latest parallel step.
	branches []branch
	// unranked counts the failures that were too many to look into.
	unranked int
	// endedSteps holds the steps that ended with no sign of failure.
	endedSteps []endedStep
	// ciOutcome is the CI system's; toolOutcome is the last tool's, given on the line toolLine.
	ciOutcome, toolOutcome Outcome
	toolLine               int
}

type endedStep struct {
	name string
	last int
	// passed is set where the log says that it passed.
	passed bool
}

const (
	tailLines = 200
	tailBytes = 32 << 10
	maxSteps  = 1000
)

func (s *scan) Begin(next format.Part) {
	if s.open.failure != nil {
		s.finishReaders()
	}
	// A part within a step that it names goes on with that step's failure.
	var resumed *failure
	if next.Nested && next.Step != "" {
		resumed = s.lastFailureOf(next.Step)
	} else if next.Nested {
		next.Step, next.Reproduce, next.Role = s.open.Step, s.open.Reproduce, s.open.Role
	}
	s.closePart(s.at.Number - 1)
	s.open.Part, s.open.opened, s.open.failure = next, next.Command != "" || next.Shell, resumed
}

func (s *scan) lastFailureOf(step string) *failure {
	for _, f := range slices.Backward(s.failures) {
		if f.step == step {
			return f
		}
	}
	return nil
}

// closePart ends the open part after a line, and opens one like it.
func (s *scan) closePart(last int) {
	s.closeSites(math.MaxInt)
	closed := s.open
	if last < closed.first {
		return
	}
	closed.last = last
	s.open = &part{Part: closed.Part, first: last + 1}
	onlyItsTitle := last == closed.first && last < s.at.Number && len(s.seen) == 0
	if len(s.seen) > 0 {
		s.seen = map[string]*candidate{}
	}
	if !onlyItsTitle {
		s.saveTail(closed)
	}
}

func (s *scan) saveTail(p *part) {
	first := max(p.first, p.last-tailLines)
	if p.stream != "" {
		first = p.first
	}
	p.tail, p.regions = s.at.Before(first, tailBytes), s.regions.since(first)
	s.parts = append(s.parts, p)
	s.bytes += p.size()
	s.makeRoom()
}

func (s *scan) End(ending format.Ending) {
	alone := ending.First == 0
	if alone {
		ending.First = s.open.first
	}
	if ending.Stream != "" {
		s.endStream(ending)
		return
	}
	if ending.Result != format.ToolFailed {
		s.finishReaders()
	}
	ended := s.open
	if ending.Result == format.Passed {
		s.pass(ending)
		return
	}
	s.closePart(s.at.Number)
	s.justEnded = ended
	if ended.result = ending.Result; alone && ending.Step != "" {
		ended.Step = ending.Step
	}
	switch ending.Result {
	case format.Failed:
		s.fail(ending, s.partsSince(ending.First))
	case format.BranchFailed:
		ended.result = format.Failed
		s.failBranch(ending)
	}
}

func (s *scan) partsSince(first int) []*part {
	from := len(s.parts)
	for from > 0 && (s.parts[from-1].last > first || s.parts[from-1].first == first) {
		from--
	}
	return s.parts[from:]
}

// pass forgets the lines of a step that passed. They end before the present line, or with it.
func (s *scan) pass(ending format.Ending) {
	s.closeSites(math.MaxInt)
	passed := s.partsSince(ending.First)
	for _, p := range passed {
		p.result = format.Passed
	}
	s.parts = s.parts[:len(s.parts)-len(passed)]
	s.open.result, s.open.last = format.Passed, s.at.Number
	s.open = &part{Part: s.open.Part, first: s.at.Number}
	s.failures = slices.DeleteFunc(s.failures, func(f *failure) bool { return f.first >= ending.First })
	s.forgetPassed()
	if ending.Step != "" {
		s.endStep(ending.Step, true)
	}
}

func (s *scan) forgetPassed() {
	s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool { return c.part.result == format.Passed })
	for n := len(s.failedTests); n > 0 && s.failedTests[n-1].part.result == format.Passed; n-- {
		s.failedTests = s.failedTests[:n-1]
	}
	if len(s.seen) > 0 {
		s.seen = map[string]*candidate{}
	}
}

// fail makes one failure of the parts that no failure holds yet.
func (s *scan) fail(ending format.Ending, parts []*part) *failure {
	f := &failure{first: ending.First, last: s.at.Number, step: ending.Step, reproduce: ending.Reproduce}
	for _, p := range parts {
		if p.failure == nil {
			p.failure = f
			f.resumed = f.outer && (f.resumed || p.opened && p.Role == format.Command)
			continue
		}
		f.outer, f.resumed = true, false
		if inner := p.failure; inner.step == "" && !inner.ambiguous {
			inner.step, inner.reproduce = ending.Step, cmp.Or(inner.reproduce, ending.Reproduce)
		}
	}
	s.addFailure(f)
	return f
}

func (s *scan) addFailure(f *failure) {
	if len(s.failures) == maxSteps {
		s.failures = slices.Delete(s.failures, maxSteps/4, maxSteps*3/4)
	}
	s.failures = append(s.failures, f)
}

// endStream takes one stream's share out of the parts that it is interleaved with.
func (s *scan) endStream(ending format.Ending) {
	s.closeSites(s.at.Number)
	share := &part{Part: s.open.Part, first: ending.First, last: s.at.Number, stream: ending.Stream, result: ending.Result}
	share.Role = format.Command
	inShare := func(stream string, line int) bool {
		return line >= ending.First && strings.HasPrefix(stream, ending.Stream)
	}
	for _, c := range s.candidates {
		if inShare(c.Stream, c.latest) {
			c.part = share
			delete(s.seen, c.key)
		}
	}
	for i := len(s.failedTests) - 1; i >= 0 && s.failedTests[i].line >= ending.First; i-- {
		if test := &s.failedTests[i]; inShare(test.stream, test.line) {
			test.part = share
		}
	}
	s.regions.remember(region{ending.First, s.at.Number - 1, ending.Stream, format.Quoted})
	if ending.Result == format.Passed {
		s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool { return c.part == share })
		return
	}
	s.saveTail(share)
	share.regions = slices.DeleteFunc(share.regions, func(c region) bool { return c.stream == share.stream && c.first <= share.first })
	s.fail(ending, []*part{share})
}

func (s *scan) StepResult(step string, result format.Result) {
	if result != format.Unknown {
		s.setResult(step, result != format.Failed)
	}
	if result == format.Unknown || result == format.Passed {
		s.endStep(step, result == format.Passed)
	}
}

func (s *scan) endStep(step string, passed bool) {
	if len(s.endedSteps) < maxSteps {
		s.endedSteps = append(s.endedSteps, endedStep{step, s.at.Number, passed})
	}
}

func (s *scan) setResult(step string, passed bool) {
	s.finishReaders()
	ofStep := func(f *failure) bool { return f.step == step }
	var parts []*part
	for _, p := range s.parts {
		if p.Step == step && !p.hasResult {
			p.hasResult = true
			parts = append(parts, p)
		}
		if p.Step == "" && p.failure != nil {
			p.failure.ambiguous = true
		}
	}
	switch {
	case passed:
		for _, p := range parts {
			p.result = format.Passed
			s.failures = slices.DeleteFunc(s.failures, func(f *failure) bool { return f == p.failure })
		}
		s.parts = slices.DeleteFunc(s.parts, func(p *part) bool { return p.result == format.Passed })
		s.forgetPassed()
	case !slices.ContainsFunc(s.failures, ofStep):
		ending := format.Ending{First: s.at.Number, Step: step}
		if len(parts) > 0 {
			ending.First, ending.Reproduce = parts[0].first, parts[0].Reproduce
		}
		s.fail(ending, parts)
	}
}

func (s *scan) Outcome(passed bool, from format.Source) {
	outcome := Failed
	if passed {
		outcome = Passed
	}
	if from == format.FromCI {
		s.ciOutcome = outcome
	} else {
		s.toolOutcome, s.toolLine = outcome, s.at.Number
	}
}
