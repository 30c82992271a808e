package match

import (
	"cmp"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	// minLiteral is the length below which a literal is on too many lines to help.
	minLiteral = 2
	// maxSpellings bounds how far alternatives are multiplied out.
	maxSpellings = 12
	maxClassSize = 4
	maxNeeds     = 4
)

// facts is what holds of every text that an expression matches.
type facts struct {
	// exact lists all those texts in lower case; nil where there are too many.
	exact []string
	needs [][]string
}

// requiredLiterals returns sets of literals, the most telling first, such that
// a match holds one literal of each set.
func requiredLiterals(tree *syntax.Regexp) [][]string {
	needs := factsOf(tree).allNeeds()
	return needs[:min(len(needs), maxNeeds)]
}

func (f facts) allNeeds() [][]string {
	needs := f.needs
	if f.exact != nil {
		needs = [][]string{f.exact}
	}
	needs = slices.DeleteFunc(needs, func(set []string) bool { return shortest(set) == 0 })
	slices.SortStableFunc(needs, func(a, b []string) int {
		return cmp.Or(min(shortest(b), maxLiteral)-min(shortest(a), maxLiteral), len(a)-len(b))
	})
	return needs
}

func factsOf(node *syntax.Regexp) facts {
	switch node.Op {
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return facts{exact: []string{""}}
	case syntax.OpLiteral:
		return literalFacts(node)
	case syntax.OpCharClass:
		return classFacts(node.Rune)
	case syntax.OpCapture:
		return factsOf(node.Sub[0])
	case syntax.OpQuest:
		if inner := factsOf(node.Sub[0]); inner.exact != nil && len(inner.exact) < maxSpellings {
			return facts{exact: append(inner.exact, "")}
		}
	case syntax.OpPlus, syntax.OpRepeat:
		if node.Op == syntax.OpPlus || node.Min > 0 {
			return facts{needs: factsOf(node.Sub[0]).allNeeds()}
		}
	case syntax.OpConcat:
		return concatFacts(node.Sub)
	case syntax.OpAlternate:
		return alternateFacts(node.Sub)
	default:
	}
	return facts{}
}

// literalFacts splits a literal at the runes whose bytes cannot be foreseen.
func literalFacts(node *syntax.Regexp) facts {
	var needs [][]string
	start := 0
	for i, r := range node.Rune {
		if r == utf8.RuneError || node.Flags&syntax.FoldCase != 0 && hasCaseBeyondASCII(r) {
			needs = append(needs, []string{Lower(string(node.Rune[start:i]))})
			start = i + 1
		}
	}
	last := []string{Lower(string(node.Rune[start:]))}
	if needs == nil {
		return facts{exact: last}
	}
	return facts{needs: append(needs, last)}
}

// hasCaseBeyondASCII is false for k and s: the Kelvin sign and the long s do not count as their other case.
func hasCaseBeyondASCII(r rune) bool {
	return r >= utf8.RuneSelf && unicode.SimpleFold(r) != r
}

func classFacts(ranges []rune) facts {
	var exact []string
	for i := 0; i < len(ranges); i += 2 {
		for r := ranges[i]; r <= ranges[i+1]; r++ {
			if r == utf8.RuneError || len(exact) > maxClassSize {
				return facts{}
			}
			if spelling := Lower(string(r)); !slices.Contains(exact, spelling) {
				exact = append(exact, spelling)
			}
		}
	}
	return facts{exact: exact}
}

func concatFacts(parts []*syntax.Regexp) facts {
	var needs [][]string
	run, whole := []string{""}, true
	for _, part := range parts {
		next := factsOf(part)
		if next.exact != nil && len(run)*len(next.exact) <= maxSpellings {
			run = product(run, next.exact)
			continue
		}
		needs, whole = append(append(needs, run), next.needs...), false
		if run = next.exact; run == nil {
			run = []string{""}
		}
	}
	if whole {
		return facts{exact: run}
	}
	return facts{needs: append(needs, run)}
}

func alternateFacts(branches []*syntax.Regexp) facts {
	var exact, best []string
	allExact, allNeed := true, true
	for _, branch := range branches {
		known := factsOf(branch)
		allExact = allExact && known.exact != nil
		exact = append(exact, known.exact...)
		if needs := known.allNeeds(); len(needs) > 0 {
			best = append(best, needs[0]...)
		} else {
			allNeed = false
		}
	}
	switch {
	case allExact:
		return facts{exact: exact}
	case allNeed:
		return facts{needs: [][]string{best}}
	}
	return facts{}
}

func product(heads, tails []string) []string {
	all := make([]string, 0, len(heads)*len(tails))
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}

func shortest(set []string) int {
	return len(slices.MinFunc(set, func(a, b string) int { return len(a) - len(b) }))
}

// byteSet holds ASCII bytes one by one; the place of utf8.RuneSelf stands for all others.
type byteSet [3]uint64

func (s *byteSet) add(first, last rune) {
	for r := min(first, utf8.RuneSelf); r <= min(last, utf8.RuneSelf); r++ {
		s[r/64] |= 1 << (r % 64)
	}
}

func (s *byteSet) has(c byte) bool {
	c = min(c, utf8.RuneSelf)
	return s[c/64]&(1<<(c%64)) != 0
}

// firstBytes returns the bytes with which a line must start to match, or nil where any may do.
func firstBytes(tree *syntax.Regexp) *byteSet {
	if tree.Op != syntax.OpConcat || tree.Sub[0].Op != syntax.OpBeginText {
		return nil
	}
	set := &byteSet{}
	if mayBeEmpty := set.addFirstBytes(tree); mayBeEmpty {
		return nil
	}
	return set
}

// addFirstBytes adds the first byte of every match of node, and reports whether one may be empty.
func (s *byteSet) addFirstBytes(node *syntax.Regexp) (mayBeEmpty bool) {
	switch node.Op {
	case syntax.OpLiteral:
		first := node.Rune[0]
		s.add(first, first)
		for r := unicode.SimpleFold(first); node.Flags&syntax.FoldCase != 0 && r != first; r = unicode.SimpleFold(r) {
			s.add(r, r)
		}
	case syntax.OpCharClass:
		for i := 0; i < len(node.Rune); i += 2 {
			s.add(node.Rune[i], node.Rune[i+1])
		}
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.add(0, unicode.MaxRune)
	case syntax.OpAlternate:
		for _, branch := range node.Sub {
			mayBeEmpty = s.addFirstBytes(branch) || mayBeEmpty
		}
	default:
		// All else is a sequence of no, one or several parts.
		mayBeEmpty = true
		for i := 0; i < len(node.Sub) && mayBeEmpty; i++ {
			mayBeEmpty = s.addFirstBytes(node.Sub[i])
		}
		return mayBeEmpty || node.Op == syntax.OpStar || node.Op == syntax.OpQuest || node.Op == syntax.OpRepeat && node.Min == 0
	}
	return mayBeEmpty
}
