package match

import "slices"

// Set tries many patterns on one line at the cost of a few. It is safe for concurrent use.
type Set struct {
	patterns  []*Pattern
	automaton *Automaton
	// always holds the patterns that have no literal.
	always []*Pattern
}

// NewSet prepares the patterns.
func NewSet(patterns []*Pattern) *Set {
	set := &Set{patterns: patterns}
	literals := make([][]string, len(patterns))
	for i, pattern := range patterns {
		if literals[i] = pattern.Literals(); literals[i] == nil {
			set.always = append(set.always, pattern)
		}
	}
	set.automaton = NewAutomaton(literals)
	return set
}

// Find returns where in text the first of the patterns to match does so.
func (s *Set) Find(text string) (start int, found bool) {
	var line Line
	var hit Hit
	matches := func(pattern *Pattern) bool {
		if line.text == "" {
			line = NewLine(text)
		}
		return pattern.find(line, &hit)
	}
	var tried []int32
	a, state := s.automaton, uint16(0)
	for i := range len(text) {
		if state = a.step(state, text[i]); state < a.accepting {
			continue
		}
		for _, owner := range a.owners[state-a.accepting] {
			if slices.Contains(tried, owner) {
				continue
			}
			if tried = append(tried, owner); matches(s.patterns[owner]) {
				return hit.Start, true
			}
		}
	}
	found = slices.ContainsFunc(s.always, matches)
	return hit.Start, found
}
