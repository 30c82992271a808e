package triage

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/citriage/citriage/triage/internal/format"
)

// notes remembers what became of each site and match. Its methods do nothing on nil.
type notes struct {
	trace   *Trace
	sites   []*candidate
	matches []*matchNote
	byPlace map[matchPlace]*matchNote
}

type matchPlace struct {
	rule *compiledRule
	line int
}

type matchNote struct {
	hit
	reason string
	// in is the candidate that the hit belongs to.
	in *candidate
}

// match notes a hit, or why one that was noted does not count.
func (n *notes) match(h hit, reason string) {
	if n == nil {
		return
	}
	place := matchPlace{h.rule, h.line.Number}
	switch note := n.byPlace[place]; {
	case note != nil:
		note.reason = reason
	case len(n.matches) == TraceLimit:
		n.trace.Truncated = true
	default:
		if n.byPlace == nil {
			n.byPlace = map[matchPlace]*matchNote{}
		}
		n.byPlace[place] = &matchNote{hit: h, reason: reason}
		n.matches = append(n.matches, n.byPlace[place])
	}
}

// site notes a candidate, or a repeat of first.
func (n *notes) site(c, first *candidate) {
	if n == nil {
		return
	}
	for _, h := range c.hits {
		if note := n.byPlace[matchPlace{h.rule, h.line.Number}]; note != nil {
			note.in = first
		}
	}
	if c == first && len(n.sites) < TraceLimit {
		n.sites = append(n.sites, c)
	} else if c == first {
		n.trace.Truncated = true
	}
}

func (n *notes) write(j judgement, w writer) {
	if n == nil {
		return
	}
	findings := map[*candidate]int{}
	for i, c := range j.causes {
		for _, member := range c.members {
			if findings[member] = i + 1; !slices.Contains(n.sites, member) {
				n.sites = append(n.sites, member)
			}
		}
	}
	w.hide = false
	slices.SortStableFunc(n.sites, func(a, b *candidate) int { return a.head().Number - b.head().Number })
	for _, c := range n.sites {
		site := Site{
			Line: c.head().Number, Kind: c.Kind.String(), Text: w.name(c.head().Message()), Step: w.name(c.step()),
			Count: c.count, Tests: w.names((&cause{[]*candidate{c}}).tests()), Finding: findings[c],
		}
		if c.name.rule != nil {
			site.Rule = c.name.rule.ID
		}
		if site.Finding == 0 {
			site.Reason = j.reasonAgainst(c)
		}
		n.trace.Sites = append(n.trace.Sites, site)
	}
	for _, note := range n.matches {
		reason := cmp.Or(note.reason, j.reasonForLoss(note, findings))
		n.trace.Matches = append(n.trace.Matches, Match{
			Rule: note.rule.ID, Line: note.line.Number, Text: w.name(note.line.Message()), Won: reason == "", Reason: reason,
		})
	}
}

func (j judgement) reasonForLoss(note *matchNote, findings map[*candidate]int) string {
	for c := range findings {
		if c.name.rule == note.rule && (c == note.in || c.name.line.Number == note.line.Number) {
			return ""
		}
	}
	switch {
	case note.in == nil:
		return "the line is not part of a failure's message"
	case findings[note.in] > 0 && note.in.name.rule != nil:
		return "it lost to " + note.in.name.rule.ID
	}
	return j.reasonAgainst(note.in)
}

func (j judgement) reasonAgainst(c *candidate) string {
	switch {
	case j.outcome == Passed:
		return "the build passed"
	case c.part.result == format.Passed:
		return "its step passed"
	case !slices.Contains(j.failures, c.part.failure) || c.part.Role == format.Aftermath:
		return "it is not in a step that failed"
	case c.past:
		return "its tool carried on and succeeded"
	case c.retried:
		return "the work was tried again"
	case len(j.causes) == 0:
		return "the log goes on after it, and does not say that the build failed"
	}
	return fmt.Sprintf("line %d is a likelier cause", j.causes[0].members[0].head().Number)
}
