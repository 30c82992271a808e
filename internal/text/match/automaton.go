package match

import (
	"math/bits"
	"slices"
	"strings"
)

const (
	// maxLiteral is how much of a literal the automaton looks for.
	maxLiteral = 20
	classBits  = 6
	classes    = 1 << classBits
	// maxStates leaves room in 16 bits for the gap before the accepting states.
	maxStates = 1 << 15
)

// Automaton is an Aho-Corasick DFA that ignores ASCII letter case. It never
// misses a literal, but may report one that is not there: it shortens long
// literals, and rare bytes may share a class. It is safe for concurrent use.
type Automaton struct {
	class [256]uint8
	// next holds a row of states for each state, indexed by class.
	next []uint16
	// accepting is a power of two. States from there on end a literal, so one
	// comparison tests several states that were ORed together.
	accepting uint16
	// owners lists, for each accepting state, the sets with a literal that ends there.
	owners [][]int32
}

// NewAutomaton builds the automaton for sets of non-empty literals without
// line breaks. A set is known by its index.
func NewAutomaton(sets [][]string) *Automaton {
	a := &Automaton{class: classify(sets)}
	words := a.spell(sets)
	states := trimToFit(words)
	a.accepting = 1 << bits.Len(uint(states-1))
	a.next = make([]uint16, (int(a.accepting)+len(words)*3/2+classes)<<classBits)
	a.build(words)
	return a
}

// classify gives the bytes that literals use most a class each; class 0 is in no literal.
func classify(sets [][]string) (class [256]uint8) {
	var uses [256]int
	for _, set := range sets {
		for _, literal := range set {
			for _, c := range []byte(Lower(literal)) {
				uses[c]++
			}
		}
	}
	var used []byte
	for c, n := range uses {
		if n > 0 && c != '\n' {
			used = append(used, byte(c))
		}
	}
	slices.SortStableFunc(used, func(x, y byte) int { return uses[y] - uses[x] })
	const shared = 8
	for rank, c := range used {
		if rank >= classes-1 {
			rank = classes - 1 - shared + rank%shared
		}
		class[c] = uint8(rank + 1)
	}
	copy(class['A':'Z'+1], class['a':'z'+1])
	return class
}

// word is a literal, spelt in classes.
type word struct {
	classes string
	owner   int32
}

// spell returns the literals in sorted order, in which those that share a state stand together.
func (a *Automaton) spell(sets [][]string) []word {
	var words []word
	for owner, set := range sets {
		for _, literal := range set {
			var spelt [maxLiteral]byte
			n := copy(spelt[:], literal)
			for i, c := range spelt[:n] {
				spelt[i] = a.class[c]
			}
			words = append(words, word{string(spelt[:n]), int32(owner)})
		}
	}
	slices.SortFunc(words, func(x, y word) int { return strings.Compare(x.classes, y.classes) })
	return words
}

// trimToFit cuts the sorted words until they fit into maxStates, and returns the states that they take.
// A start that several words share is likely to be common in logs too, so those words keep more.
func trimToFit(words []word) (states int) {
	const beyondShared = 3
	// before is how much a word shares with the one before it; apart, the most that it shares with any other literal.
	before, apart := make([]int, len(words)+1), make([]int, len(words))
	for i := 1; i < len(words); i++ {
		previous, this := words[i-1].classes, words[i].classes
		for before[i] < min(len(previous), len(this)) && previous[before[i]] == this[before[i]] {
			before[i]++
		}
	}
	for start, end := 0, 0; start < len(words); start = end {
		for end < len(words) && words[end].classes == words[start].classes {
			end++
		}
		for i := start; i < end; i++ {
			apart[i] = max(before[start], before[end])
		}
	}
	usual := maxLiteral + 1
	length := func(i int) int { return min(len(words[i].classes), max(usual, apart[i]+beyondShared), 2*usual) }
	for states = maxStates + 1; states > maxStates; {
		usual, states = usual-1, 1
		for i := range words {
			states += max(0, length(i)-before[i])
		}
	}
	for i := range words {
		words[i].classes = words[i].classes[:length(i)]
	}
	return states
}

// node is a state whose row is yet to be filled, with the words that go on from it.
type node struct {
	// fallback is the state of the longest proper suffix.
	state, fallback uint16
	words           []word
}

// build fills the table breadth first, so that shallow states share cache lines and a fallback's row is always ready.
func (a *Automaton) build(words []word) {
	plain := uint16(1)
	level, below := []node{{words: words}}, []node(nil)
	for depth := 0; len(level) > 0; depth++ {
		for _, at := range level {
			if needed := (int(a.accepting) + len(a.owners) + classes) << classBits; needed > len(a.next) {
				a.next = append(a.next, make([]uint16, len(a.next)/4+classes*classes)...)
			}
			row := a.next[int(at.state)<<classBits:][:classes]
			copy(row, a.next[int(at.fallback)<<classBits:])
			for rest := at.words; len(rest) > 0; {
				class, n := rest[0].classes[depth], 1
				for n < len(rest) && rest[n].classes[depth] == class {
					n++
				}
				child := node{state: plain, fallback: row[class]}
				if child.words = a.accept(&child, rest[:n], depth+1); child.state == plain {
					plain++
				}
				row[class], rest, below = child.state, rest[n:], append(below, child)
			}
		}
		level, below = below, level[:0]
	}
}

// accept makes a state an accepting one if words end at its depth or in its fallback. It returns the words that go on.
func (a *Automaton) accept(at *node, words []word, depth int) []word {
	var owners []int32
	for ; len(words) > 0 && len(words[0].classes) == depth; words = words[1:] {
		owners = append(owners, words[0].owner)
	}
	if at.fallback >= a.accepting {
		owners = append(owners, a.owners[at.fallback-a.accepting]...)
	}
	if owners != nil {
		slices.Sort(owners)
		at.state = a.accepting + uint16(len(a.owners))
		a.owners = append(a.owners, slices.Compact(owners))
	}
	return words
}
