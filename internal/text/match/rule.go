package match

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
	// Line is the index of the last step's line. Only Find sets it.
	Line int
	// Start and End are the last step's bytes in that line.
	Start, End int
	// Span is how many lines earlier the sequence began.
	Span     int
	Captures map[string]string
}

// Near returns the line at an offset from the one being matched, if there is one.
type Near func(offset int) (Line, bool)

// Find returns the rule's first hit in lines.
func (r *Rule) Find(lines []string) (Hit, bool) {
	prepared := make([]Line, len(lines))
	for i, line := range lines {
		prepared[i] = NewLine(line)
	}
	for i, line := range prepared {
		near := func(offset int) (Line, bool) {
			if i+offset < 0 || i+offset >= len(prepared) {
				return Line{}, false
			}
			return prepared[i+offset], true
		}
		for _, sequence := range r.Any {
			if hit, ok := sequence.EndsAt(line, near); ok {
				if _, vetoed := r.Vetoed(line, near); !vetoed {
					hit.Line = i
					return hit, true
				}
			}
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
	if !s.Last().find(line, &hit) {
		return Hit{}, false
	}
	start, end := hit.Start, hit.End
	for step := len(s.Steps) - 2; step >= 0; {
		if hit.Span++; hit.Span > s.Within {
			return Hit{}, false
		}
		earlier, ok := near(-hit.Span)
		if !ok {
			return Hit{}, false
		}
		if s.Steps[step].find(earlier, &hit) {
			step--
		}
	}
	hit.Start, hit.End = start, end
	return hit, true
}

// Vetoed reports whether a veto cancels a match on line, and the offset of the line that does.
func (r *Rule) Vetoed(line Line, near Near) (offset int, vetoed bool) {
	for _, veto := range r.Unless {
		if veto.Pattern.MatchLine(line) {
			return 0, true
		}
		for distance := 1; distance <= veto.Within; distance++ {
			for _, offset := range [2]int{-distance, distance} {
				if other, ok := near(offset); ok && veto.Pattern.MatchLine(other) {
					return offset, true
				}
			}
		}
	}
	return 0, false
}
