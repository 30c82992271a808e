package match

import "slices"

const (
	// A block is scanned as several interleaved lanes, because one lane would
	// wait for each table look-up before it could start the next.
	lanes     = 8
	laneSize  = 2048 + 64 // not a power of two, which would put all lanes in one cache set
	blockSize = lanes * laneSize
)

// Occurrence is a place where literals may end.
type Occurrence struct {
	// Offset is that of the literals' last byte.
	Offset int32
	state  uint16
}

// Owners returns the indexes of the sets whose literals were sighted.
func (a *Automaton) Owners(s Occurrence) []int32 { return a.owners[s.state-a.accepting] }

// Scanner runs an automaton and owns the memory for its results.
type Scanner struct {
	automaton *Automaton
	byLane    [lanes][]Occurrence
	found     []Occurrence
}

// NewScanner returns a scanner for one goroutine.
func (a *Automaton) NewScanner() *Scanner { return &Scanner{automaton: a} }

// Scan returns the occurrences in text, in order. They are valid until the next call.
func (s *Scanner) Scan(text []byte) []Occurrence {
	a := s.automaton
	s.found = s.found[:0]
	start := 0
	for ; len(text)-start >= blockSize; start += blockSize {
		var states [lanes]uint16
		for lane := range states {
			states[lane] = a.stateAt(text, start+lane*laneSize)
			s.byLane[lane] = s.byLane[lane][:0]
		}
		s.scanBlock((*[blockSize]byte)(text[start:]), start, &states)
	}
	state := a.stateAt(text, start)
	for i := start; i < len(text); i++ {
		if state = a.step(state, text[i]); state >= a.accepting {
			s.found = append(s.found, Occurrence{int32(i), state})
		}
	}
	return s.found
}

func (s *Scanner) scanBlock(block *[blockSize]byte, start int, states *[lanes]uint16) {
	a := s.automaton
	for i := a.advance(block, 0, states); i < laneSize; i = a.advance(block, i+1, states) {
		for lane, state := range states {
			if state >= a.accepting {
				s.byLane[lane] = append(s.byLane[lane], Occurrence{int32(start + lane*laneSize + int(i)), state})
			}
		}
	}
	for _, found := range s.byLane {
		s.found = append(s.found, found...)
	}
}

// advance steps all lanes from position i until one accepts, and returns that position.
func (a *Automaton) advance(block *[blockSize]byte, i uint, states *[lanes]uint16) uint {
	next := a.next
	s0, s1, s2, s3 := uint(states[0]), uint(states[1]), uint(states[2]), uint(states[3])
	s4, s5, s6, s7 := uint(states[4]), uint(states[5]), uint(states[6]), uint(states[7])
	for ; i < laneSize; i++ {
		s0 = uint(next[s0<<classBits+uint(a.class[block[i]])])
		s1 = uint(next[s1<<classBits+uint(a.class[block[i+laneSize]])])
		s2 = uint(next[s2<<classBits+uint(a.class[block[i+2*laneSize]])])
		s3 = uint(next[s3<<classBits+uint(a.class[block[i+3*laneSize]])])
		s4 = uint(next[s4<<classBits+uint(a.class[block[i+4*laneSize]])])
		s5 = uint(next[s5<<classBits+uint(a.class[block[i+5*laneSize]])])
		s6 = uint(next[s6<<classBits+uint(a.class[block[i+6*laneSize]])])
		s7 = uint(next[s7<<classBits+uint(a.class[block[i+7*laneSize]])])
		if uint16(s0|s1|s2|s3|s4|s5|s6|s7) >= a.accepting {
			break
		}
	}
	*states = [lanes]uint16{uint16(s0), uint16(s1), uint16(s2), uint16(s3), uint16(s4), uint16(s5), uint16(s6), uint16(s7)}
	return i
}

// stateAt returns the state before text[offset], which depends only on the last maxLiteral bytes.
func (a *Automaton) stateAt(text []byte, offset int) uint16 {
	state := uint16(0)
	for _, c := range text[max(0, offset-maxLiteral):offset] {
		state = a.step(state, c)
	}
	return state
}

func (a *Automaton) step(state uint16, c byte) uint16 {
	return a.next[uint(state)<<classBits+uint(a.class[c])]
}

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
	matches := func(pattern *Pattern) bool {
		if line.text == "" {
			line = NewLine(text)
		}
		start = pattern.find(line, &Hit{})
		return start >= 0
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
				return start, true
			}
		}
	}
	found = slices.ContainsFunc(s.always, matches)
	return start, found
}
