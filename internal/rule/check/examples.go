// Package check tries rules on lines, and says why one does not match.
package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/internal/text/match"
)

// Examples reports each example of set that its rule gets wrong.
// An entry that changes a rule of earlier is tried as that rule becomes.
func Examples(set, earlier *rule.Set, report rule.Reporter) {
	merged := rule.Merge(earlier, set)
	given := map[string]bool{}
	for _, entry := range set.Entries {
		given[entry.ID] = given[entry.ID] || entry.Given.Has(rule.KeyExamples)
	}
	t := &runner{report: report, left: maxWork, leftForHints: maxWork}
	for _, pattern := range merged.Ignore {
		if compiled, err := pattern.Compile(); err == nil { // Parse refuses the others
			t.ignore, t.ignoreSteps = append(t.ignore, ignored{pattern, compiled}), t.ignoreSteps+int64(file.Steps(pattern))
		}
	}
	for _, r := range rule.Resolve(merged.Entries) {
		if given[r.ID] {
			t.try(r)
		}
	}
}

// maxWork bounds a file's examples in bytes times the steps of their patterns,
// as the bot runs those of any pull request.
const maxWork = 1 << 29

// runner runs the examples of one rule after another.
type runner struct {
	ignore             []ignored
	ignoreSteps        int64
	left, leftForHints int64
	report             rule.Reporter

	rule     rule.Rule
	compiled *match.Rule
	cost     cost
}

type ignored struct {
	rule.Pattern
	matcher *match.Pattern
}

func (t *runner) try(r rule.Rule) {
	compiled, err := r.Compile()
	if err != nil {
		t.report(r.At, r.ID, err.Error(), false)
		return
	}
	t.rule, t.compiled, t.cost = r, compiled, costOf(r)
	t.each(r.Examples.Match, r.Examples.MatchAt, t.mustMatch)
	t.each(r.Examples.NoMatch, r.Examples.NoMatchAt, t.mustNotMatch)
}

func (t *runner) each(examples []string, positions []rule.Position, test func(string) string) {
	for i := 0; i < len(examples) && t.left >= 0; i++ {
		if t.left -= t.cost.toMatch(examples[i]) + int64(len(examples[i]))*t.ignoreSteps; t.left < 0 {
			t.report(positions[i], t.rule.ID, "the examples from here on were not run, as they would take too long; "+
				"shorten long examples, and use + or * instead of long {n,m} repeats", false)
		} else if message := test(examples[i]); message != "" {
			t.report(positions[i], t.rule.ID, message, false)
		}
	}
}

// cost is the most work that a rule can do on a byte of an example.
type cost struct {
	// once is for patterns that see each line once, nearby for those that see it again from up to reach other lines.
	once, nearby, reach int64
	// hint is for a Search, which tries each start of each pattern.
	hint int64
}

func costOf(r rule.Rule) (p cost) {
	for _, entry := range slices.Concat(r.Match, r.Unless) {
		within := entry.Within
		if len(entry.Sequence) > 0 {
			within = cmp.Or(within, rule.DefaultWithin)
		}
		p.reach = max(p.reach, 2*int64(within))
		for _, step := range entry.Steps() {
			steps := int64(file.Steps(step))
			p.once, p.hint = p.once+steps, p.hint+(steps+int64(len(step.Text)))*int64(len(step.Regex+step.Text))
			if within > 0 {
				p.nearby += steps
			}
		}
	}
	return p
}

func (p cost) toMatch(example string) int64 {
	return int64(len(example)) * (p.once + p.nearby*min(p.reach, int64(strings.Count(example, "\n"))))
}

// run returns the first entry of match that counts in lines. Where none does,
// cancelled says what cancelled a match, if anything did.
func (t *runner) run(lines []string) (entry *rule.Pattern, cancelled string) {
	for hit, veto := range t.compiled.Hits(lines) {
		if veto >= 0 {
			cancelled = "is vetoed by unless " + Describe(t.rule.Unless[veto])
		} else if at := slices.IndexFunc(t.ignore, func(i ignored) bool { return i.matcher.Match(lines[hit.Line]) }); at >= 0 {
			cancelled = "is hidden by " + Describe(t.ignore[at].Pattern) + " under ignore, in this file or an earlier layer"
		} else {
			return &t.rule.Match[hit.Sequence], ""
		}
	}
	return nil, cancelled
}

func (t *runner) mustMatch(example string) string {
	lines := logtext.Lines(example)
	entry, cancelled := t.run(lines)
	switch {
	case entry != nil:
		return ""
	case cancelled != "":
		return "the example should match, but " + cancelled
	}
	const fails = "the example should match, but does not"
	const leastBytes = 200 // what preparing a pattern costs, however short the example
	work := t.cost.toMatch(example) + t.cost.hint*int64(max(len(example), leastBytes))
	if work > t.leftForHints {
		return fails
	}
	t.leftForHints -= work
	if raw, _ := t.run(strings.Split(example, "\n")); raw != nil {
		return fails + "; patterns see a line without timestamps, colour codes, prefixes and trailing space: " + Quote(lines[len(lines)-1])
	}
	search := NewSearch(t.rule)
	for i, line := range lines {
		search.Add(i+1, line)
	}
	if misses := search.Misses(); len(misses) > 0 {
		return fails + "; " + misses[0].Reason
	}
	return fails
}

func (t *runner) mustNotMatch(example string) string {
	if entry, _ := t.run(logtext.Lines(example)); entry != nil {
		return fmt.Sprintf("the example should not match, but %s does; narrow it, or add an entry under unless", Describe(*entry))
	}
	return ""
}

// Describe names a pattern in a message.
func Describe(p rule.Pattern) string {
	switch {
	case p.Regex != "":
		return "regex " + Quote(p.Regex)
	case p.Text != "":
		return "text " + Quote(p.Text)
	}
	return "the sequence that ends in " + Describe(p.Sequence[len(p.Sequence)-1])
}

// Quote shows text on one short line, with its backslashes as they are.
func Quote(text string) string {
	text = display.Shorten(text, display.Width(text, 100))
	if strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
