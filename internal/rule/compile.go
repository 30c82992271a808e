package rule

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"

	"github.com/citriage/citriage/internal/text/match"
)

// Compile returns the rule's patterns in the form that matches lines.
// Any and Unless keep the order of the rule's Match and Unless.
func (r Rule) Compile() (*match.Rule, error) {
	compiled := &match.Rule{}
	for _, entry := range r.Match {
		sequence := match.Sequence{Within: cmp.Or(entry.Within, DefaultWithin)}
		for _, step := range entry.Steps() {
			pattern, err := step.compile(r.Builtin)
			if err != nil {
				return nil, fmt.Errorf("rule %q: %w", r.ID, err)
			}
			sequence.Steps = append(sequence.Steps, pattern)
		}
		compiled.Any = append(compiled.Any, sequence)
	}
	for _, entry := range r.Unless {
		pattern, err := entry.compile(r.Builtin)
		if err != nil {
			return nil, fmt.Errorf("rule %q: %w", r.ID, err)
		}
		compiled.Unless = append(compiled.Unless, match.Veto{Pattern: pattern, Within: entry.Within})
	}
	return compiled, nil
}

// Steps returns a sequence's patterns, or else p alone.
func (p Pattern) Steps() []Pattern {
	if len(p.Sequence) > 0 {
		return p.Sequence
	}
	return []Pattern{p}
}

// Compile returns the matcher of a pattern for one line, so not of a sequence.
func (p Pattern) Compile() (*match.Pattern, error) { return p.compile(false) }

// compile takes less time over a pattern that is known to be valid, as those of built-in rules are.
func (p Pattern) compile(valid bool) (*match.Pattern, error) {
	switch {
	case p.Regex != "" && valid:
		return match.Known(p.Regex), nil
	case p.Regex != "":
		return match.Regex(p.Regex)
	case p.Text != "":
		return match.Text(p.Text), nil
	}
	return nil, errors.New("the pattern has neither regex nor text")
}

// Redactions returns the set's redact patterns, as redact.New takes them.
func (s *Set) Redactions() ([]*regexp.Regexp, error) {
	var all []*regexp.Regexp
	for _, pattern := range s.Redact {
		compiled, err := regexp.Compile(cmp.Or(pattern.Regex, "(?i)"+regexp.QuoteMeta(pattern.Text)))
		if err != nil {
			return nil, fmt.Errorf("redact: %w", err)
		}
		all = append(all, compiled)
	}
	return all, nil
}
