package match

import (
	"regexp/syntax"
	"unicode"
	"unicode/utf8"
)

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
