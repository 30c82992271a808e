package check

import (
	"cmp"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/match"
)

// Search looks for the lines that come closest to a rule that matches none.
type Search struct {
	entries []rule.Pattern
	// steps holds a probe for each step of each entry.
	steps [][]*probe
}

// Miss says how near one entry of a rule's match came.
type Miss struct {
	// Line is 0 where no line shows the reason.
	Line   int
	Text   string
	Reason string
	// Close is set where enough matched to single the line out in a whole log.
	Close bool
	// reach ranks misses: the fewest characters that the matching start stands for.
	reach int
}

// NewSearch starts a search. Show it every line, then ask for its misses.
func NewSearch(r rule.Rule) *Search {
	s := &Search{entries: r.Match}
	for _, entry := range r.Match {
		var probes []*probe
		for _, step := range entry.Steps() {
			probes = append(probes, newProbe(step))
		}
		s.steps = append(s.steps, probes)
	}
	return s
}

// Add takes in one cleaned line.
func (s *Search) Add(number int, text string) {
	line := match.NewLine(text)
	for _, probes := range s.steps {
		for _, p := range probes {
			p.look(number, text, line)
		}
	}
}

// Misses returns the entries that matched in part, the nearest first.
func (s *Search) Misses() []Miss {
	var misses []Miss
	for i, probes := range s.steps {
		if miss := entryMiss(s.entries[i], probes); miss.reach > 0 {
			misses = append(misses, miss)
		}
	}
	slices.SortStableFunc(misses, func(a, b Miss) int { return b.reach - a.reach })
	return misses
}

func entryMiss(entry rule.Pattern, probes []*probe) Miss {
	if len(probes) == 1 {
		return probes[0].miss()
	}
	reach, isClose := 0, false
	for _, p := range probes {
		reach, isClose = reach+p.miss().reach, isClose || p.miss().Close
	}
	for i, p := range probes {
		if !p.matched {
			miss := p.miss()
			miss.Reason = fmt.Sprintf("step %d of the sequence is not found: %s", i+1, miss.Reason)
			miss.reach, miss.Close = reach, isClose
			return miss
		}
	}
	last := probes[len(probes)-1]
	return Miss{last.line, last.text, fmt.Sprintf(
		"each step of the sequence matches a line, but not in order, each on its own line and within %d lines",
		cmp.Or(entry.Within, rule.DefaultWithin)), true, reach}
}

// probe finds the longest start of one pattern that any line matches, in any letter case.
type probe struct {
	pattern rule.Pattern
	source  string
	whole   *match.Pattern
	// literal is a regex read as text, for one that was meant so.
	literal *match.Pattern
	// reached is how much of source has matched, and next matches it up to cut.
	reached, cut int
	next         *match.Pattern

	matched, matchedAsText bool
	line                   int
	text                   string
}

func newProbe(pattern rule.Pattern) *probe {
	p := &probe{pattern: pattern, source: pattern.Regex + pattern.Text}
	p.whole, _ = pattern.Compile() // Parse refuses a pattern that fails
	p.literal = match.Text(p.source)
	p.advance()
	return p
}

// advance prepares the next longer start of the pattern, which ends where a word or a sign does.
func (p *probe) advance() {
	for p.next = nil; p.next == nil && p.cut < len(p.source); {
		p.cut++
		if p.cut < len(p.source) && !canCut(p.source[:p.cut], p.source[p.cut:]) {
			continue
		}
		start := p.source[:p.cut]
		if p.pattern.Text != "" {
			start = regexp.QuoteMeta(start)
		}
		p.next, _ = match.Regex("(?i)" + start) // nil inside a group or a class
	}
}

func canCut(before, after string) bool {
	isWord := func(c byte) bool {
		return c > unicode.MaxASCII || unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c))
	}
	inCount := strings.LastIndexByte(before, '{') > strings.LastIndexByte(before, '}')
	inWord := isWord(before[len(before)-1]) && isWord(after[0])
	return !inWord && strings.IndexByte("*+?{", after[0]) < 0 && !inCount &&
		!strings.HasSuffix(before, "|")
}

func (p *probe) look(number int, text string, line match.Line) {
	switch {
	case p.matched:
	case p.whole.MatchLine(line):
		p.matched, p.reached, p.line, p.text = true, len(p.source), number, text
	case p.matchedAsText:
	case p.literal.MatchLine(line) && regexp.QuoteMeta(p.source) != p.source:
		p.matchedAsText, p.reached, p.line, p.text = true, len(p.source), number, text
	default:
		for p.next != nil && p.next.MatchLine(line) {
			p.reached, p.line, p.text = p.cut, number, text
			p.advance()
		}
	}
}

func (p *probe) miss() Miss {
	// A shorter start, such as ^ or one letter, is on most lines.
	const least, telling = 3, 16
	name, miss := Describe(p.pattern), Miss{Line: p.line, Text: p.text, reach: p.width(p.reached)}
	miss.Close = miss.reach >= telling || miss.reach*2 >= p.width(len(p.source))
	switch {
	case p.matched:
		miss.Reason = name + " matches"
	case p.matchedAsText:
		miss.Reason = name + " is there as literal text; write `text:`, or put a backslash before each special character"
	case p.reached == len(p.source):
		miss.Reason = name + " differs in letter case; start it with (?i) to ignore that"
	case miss.reach >= least:
		miss.Reason = fmt.Sprintf("the pattern matches as far as %s, and fails at %s", Quote(p.source[:p.reached]), Quote(p.source[p.reached:]))
	default:
		return Miss{Reason: "no line has even the start of " + name}
	}
	return miss
}

// width returns the fewest characters that match the pattern up to a cut.
func (p *probe) width(cut int) int {
	tree, err := syntax.Parse(p.source[:cut], syntax.Perl)
	if p.pattern.Text != "" || err != nil {
		return cut
	}
	return shortestMatch(tree)
}

func shortestMatch(tree *syntax.Regexp) int {
	widths, sum := make([]int, len(tree.Sub)), 0
	for i, sub := range tree.Sub {
		widths[i] = shortestMatch(sub)
		sum += widths[i]
	}
	switch tree.Op {
	case syntax.OpLiteral:
		return len(tree.Rune)
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return 1
	case syntax.OpAlternate:
		return slices.Min(widths)
	case syntax.OpStar, syntax.OpQuest, syntax.OpRepeat:
		return sum * tree.Min
	default:
		return sum
	}
}
