package triage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/citriage/citriage/triage/internal/format"
)

// TraceLimit is the most sites, and the most matches, that a Trace holds.
const TraceLimit = 5000

// Trace holds the reasons for a report. Its text is redacted, but not hidden by
// "excerpts: false". Its lists are in the log's order.
type Trace struct {
	Sites   []Site
	Matches []Match
	// Truncated is set where a list reached TraceLimit.
	Truncated bool
}

// Site is a place where the log shows a failure, or that may explain one.
type Site struct {
	Line int
	// Kind is "test", "crash", "compile", "lint", "exception" or "line".
	Kind string
	Text string
	Step string
	// Count is how often the same text occurs in that part of the log.
	Count int
	Tests []string
	// Rule is the one that names it, if any.
	Rule string
	// Finding is its place in the report, from 1, or 0.
	Finding int
	// Reason says why it is not in the report.
	Reason string
}

// Match is a line on which a rule's pattern matched.
type Match struct {
	Rule string
	Line int
	Text string
	// Won is set where the rule names a finding from this line.
	Won bool
	// Reason says why it did not: it lost to another rule, was vetoed, is in a step that passed, and so on.
	Reason string
}

// tracer remembers what became of each site and match. Its methods do nothing on nil.
type tracer struct {
	trace   *Trace
	sites   []*candidate
	matches []*tracedMatch
	byPlace map[matchPlace]*tracedMatch
}

type matchPlace struct {
	rule *compiledRule
	line int
}

type tracedMatch struct {
	hit
	reason string
	// in is the candidate that the hit belongs to.
	in *candidate
}

// match records a hit, or why one that was recorded does not count.
func (t *tracer) match(h hit, reason string) {
	if t == nil {
		return
	}
	place := matchPlace{h.rule, h.line.Number}
	switch traced := t.byPlace[place]; {
	case traced != nil:
		traced.reason = reason
	case len(t.matches) == TraceLimit:
		t.trace.Truncated = true
	default:
		if t.byPlace == nil {
			t.byPlace = map[matchPlace]*tracedMatch{}
		}
		t.byPlace[place] = &tracedMatch{hit: h, reason: reason}
		t.matches = append(t.matches, t.byPlace[place])
	}
}

// site records a candidate, or a repeat of first.
func (t *tracer) site(c, first *candidate) {
	if t == nil {
		return
	}
	for _, h := range c.hits {
		if traced := t.byPlace[matchPlace{h.rule, h.line.Number}]; traced != nil {
			traced.in = first
		}
	}
	if c == first && len(t.sites) < TraceLimit {
		t.sites = append(t.sites, c)
	} else if c == first {
		t.trace.Truncated = true
	}
}

func (t *tracer) write(result conclusion, z sanitizer) {
	if t == nil {
		return
	}
	findings := map[*candidate]int{}
	for i, c := range result.causes {
		for _, member := range c.members {
			if findings[member] = i + 1; !slices.Contains(t.sites, member) {
				t.sites = append(t.sites, member)
			}
		}
	}
	z.hide = false
	slices.SortStableFunc(t.sites, func(a, b *candidate) int { return a.head().Number - b.head().Number })
	for _, c := range t.sites {
		site := Site{
			Line: c.head().Number, Kind: c.Kind.String(), Text: z.name(c.head().Message()), Step: z.name(c.step()),
			Count: c.count, Tests: z.names((&cause{[]*candidate{c}}).tests()), Finding: findings[c],
		}
		if c.name.rule != nil {
			site.Rule = c.name.rule.ID
		}
		if site.Finding == 0 {
			site.Reason = result.reasonAgainst(c)
		}
		t.trace.Sites = append(t.trace.Sites, site)
	}
	for _, traced := range t.matches {
		reason := cmp.Or(traced.reason, result.reasonForLoss(traced, findings))
		t.trace.Matches = append(t.trace.Matches, Match{
			Rule: traced.rule.ID, Line: traced.line.Number, Text: z.name(traced.line.Message()), Won: reason == "", Reason: reason,
		})
	}
}

func (result conclusion) reasonForLoss(traced *tracedMatch, findings map[*candidate]int) string {
	for c := range findings {
		if c.name.rule == traced.rule && (c == traced.in || c.name.line.Number == traced.line.Number) {
			return ""
		}
	}
	switch {
	case traced.in == nil:
		return "the line is not part of a failure's message"
	case findings[traced.in] > 0 && traced.in.name.rule != nil:
		return "it lost to " + traced.in.name.rule.ID
	}
	return result.reasonAgainst(traced.in)
}

func (result conclusion) reasonAgainst(c *candidate) string {
	switch {
	case result.outcome == Passed:
		return "the build passed"
	case c.part.result == format.Passed:
		return "its step passed"
	case !slices.Contains(result.failures, c.part.failure) || c.part.Role == format.PostBuild:
		return "it is not in a step that failed"
	case c.recovered:
		return "its tool carried on and succeeded"
	case c.retried:
		return "the work was tried again"
	case len(result.causes) == 0:
		return "the log goes on after it, and does not say that the build failed"
	}
	return fmt.Sprintf("line %d is a likelier cause", result.causes[0].members[0].head().Number)
}
