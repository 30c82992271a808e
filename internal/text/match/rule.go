package match

import "iter"

// Rule matches where one of its sequences ends and no veto applies.
type Rule struct {
	Any    []Sequence
	Unless []Veto
}

// Sequence is patterns on separate lines, in order. A single pattern is a sequence of one.
type Sequence struct {
	Steps []*Pattern
	// Within is the most lines from the first step to the last.
	Within int
}

// Veto cancels a match that is at most Within lines from a line that Pattern matches.
type Veto struct {
	Pattern *Pattern
	Within  int
}

// Hit is where a rule matched.
type Hit struct {
	// Line is the index of the last step's line, and Sequence that in Rule.Any. Only Hits sets them.
	Line, Sequence int
	// Span is how many lines earlier the sequence began.
	Span     int
	Captures map[string]string
}

// Near returns the line at an offset from the one being matched, if there is one.
type Near func(offset int) (Line, bool)

// Hits yields the hit on each of the lines that has one, with the index of the veto that cancels it, or -1.
func (r *Rule) Hits(lines []string) iter.Seq2[Hit, int] {
	prepared := make([]Line, len(lines))
	for i, line := range lines {
		prepared[i] = NewLine(line)
	}
	return func(yield func(Hit, int) bool) {
		for i, line := range prepared {
			near := func(offset int) (Line, bool) {
				if i+offset < 0 || i+offset >= len(prepared) {
					return Line{}, false
				}
				return prepared[i+offset], true
			}
			for which, sequence := range r.Any {
				if hit, ok := sequence.EndsAt(line, near); ok {
					hit.Line, hit.Sequence = i, which
					if veto, _ := r.Vetoed(line, near); !yield(hit, veto) {
						return
					}
					break
				}
			}
		}
	}
}

// Find returns the first hit that no veto cancels.
func (r *Rule) Find(lines []string) (Hit, bool) {
	for hit, veto := range r.Hits(lines) {
		if veto < 0 {
			return hit, true
		}
	}
	return Hit{}, false
}

// Last returns the pattern of the line that a hit is reported on.
func (s Sequence) Last() *Pattern { return s.Steps[len(s.Steps)-1] }

// EndsAt reports whether the sequence's last step matches line, after its other steps.
// Where steps capture the same name, the latest line's capture holds.
func (s Sequence) EndsAt(line Line, near Near) (Hit, bool) {
	var hit Hit
	if s.Last().find(line, &hit) < 0 {
		return Hit{}, false
	}
	for step := len(s.Steps) - 2; step >= 0; {
		if hit.Span++; hit.Span > s.Within {
			return Hit{}, false
		}
		earlier, ok := near(-hit.Span)
		if !ok {
			return Hit{}, false
		}
		if s.Steps[step].find(earlier, &hit) >= 0 {
			step--
		}
	}
	return hit, true
}

// Vetoed returns the index of the veto that cancels a match on line, or -1, and the offset of the line that it matches.
func (r *Rule) Vetoed(line Line, near Near) (index, offset int) {
	for i, veto := range r.Unless {
		if veto.Pattern.MatchLine(line) {
			return i, 0
		}
		for distance := 1; distance <= veto.Within; distance++ {
			for _, offset := range [2]int{-distance, distance} {
				if other, ok := near(offset); ok && veto.Pattern.MatchLine(other) {
					return i, offset
				}
			}
		}
	}
	return -1, 0
}
