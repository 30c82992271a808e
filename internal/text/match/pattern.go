// Package match finds patterns in lines: one automaton spots the literals that
// each pattern needs, and only those lines are shown to a regular expression.
package match

import (
	"encoding/binary"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// Pattern matches one line. It is safe for concurrent use.
type Pattern struct {
	source string
	// text is the lower-case literal of a pattern that needs no regexp.
	text string
	// needs lists sets of lower-case literals, the most telling set first.
	// A matching line holds one literal of every set.
	needs [][]string
	// literals is set where the expression is parsed only on first use.
	literals []string
	// first is set where the pattern is anchored to a line's start.
	first *byteSet

	parsed   sync.Once
	once     sync.Once
	compiled *regexp.Regexp
}

// Regex returns the pattern for an RE2 expression, which is compiled on first use.
func Regex(expr string) (*Pattern, error) {
	p := &Pattern{source: expr}
	if err := p.parse(); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Pattern) parse() error {
	tree, err := syntax.Parse(p.source, syntax.Perl)
	if err == nil {
		p.needs, p.first = requiredLiterals(tree), firstBytes(tree)
	}
	return err
}

// ready returns the pattern, parsed.
func (p *Pattern) ready() *Pattern {
	if p.literals != nil {
		p.parsed.Do(func() { _ = p.parse() }) // Known was promised a valid expression
	}
	return p
}

// MustRegex is Regex for expressions in the source code.
func MustRegex(expr string) *Pattern {
	pattern, err := Regex(expr)
	if err != nil {
		panic(err)
	}
	return pattern
}

// Lazy is regexp.MustCompile on first use, which spares the program's start.
func Lazy(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// Text returns the pattern for a literal that ignores letter case.
func Text(literal string) *Pattern {
	if literal == "" || strings.ContainsFunc(literal, hasCaseBeyondASCII) {
		return MustRegex("(?i)" + regexp.QuoteMeta(strings.ToValidUTF8(literal, "\uFFFD")))
	}
	text := Lower(literal)
	return &Pattern{text: text, needs: [][]string{{text}}}
}

// HasLiteral reports whether the automaton can spare the pattern most lines.
func (p *Pattern) HasLiteral() bool { return len(p.Literals()) > 0 }

// Literals returns lower-case strings of which every matching line holds one,
// or nothing where the pattern has to see every line.
func (p *Pattern) Literals() []string {
	if p.literals != nil {
		return p.literals
	}
	if len(p.needs) == 0 || shortest(p.needs[0]) < minLiteral {
		return nil
	}
	return p.needs[0]
}

// Match reports whether line matches.
func (p *Pattern) Match(line string) bool {
	return p.mayStart(line) && p.MatchLine(NewLine(line))
}

// MatchLine is Match for a line that several patterns look at.
func (p *Pattern) MatchLine(line Line) bool {
	return p.possible(line) && (p.text != "" || p.regexp().MatchString(line.text))
}

// Groups returns the match and its groups, or nil. The pattern must be a Regex.
func (p *Pattern) Groups(text string) []string {
	if !p.mayStart(text) || !p.possible(NewLine(text)) {
		return nil
	}
	return p.regexp().FindStringSubmatch(text)
}

// GroupNames returns the name of each of the Groups.
func (p *Pattern) GroupNames() []string { return p.regexp().SubexpNames() }

// find adds the named captures to hit, and returns where in the line the match starts, or -1.
func (p *Pattern) find(line Line, hit *Hit) int {
	if p.text != "" {
		return strings.Index(line.lower, p.text)
	}
	if !p.possible(line) {
		return -1
	}
	spans := p.regexp().FindStringSubmatchIndex(line.text)
	if spans == nil {
		return -1
	}
	for i, name := range p.regexp().SubexpNames() {
		if start, end := spans[2*i], spans[2*i+1]; name != "" && start < end && hit.Captures[name] == "" {
			if hit.Captures == nil {
				hit.Captures = map[string]string{}
			}
			hit.Captures[name] = line.text[start:end]
		}
	}
	return spans[0]
}

// mayStart reports whether a match may start as text does. It is the cheapest test, and needs no folded line.
func (p *Pattern) mayStart(text string) bool {
	return p.ready().first == nil || text != "" && p.first.has(text[0])
}

func (p *Pattern) possible(line Line) bool {
	if !p.mayStart(line.text) {
		return false
	}
	for _, set := range p.needs {
		if !slices.ContainsFunc(set, func(literal string) bool { return strings.Contains(line.lower, literal) }) {
			return false
		}
	}
	return true
}

func (p *Pattern) regexp() *regexp.Regexp {
	p.once.Do(func() { p.compiled = regexp.MustCompile(p.source) })
	return p.compiled
}

// Line is a line's text, folded once for all the patterns that look at it.
type Line struct{ text, lower string }

// NewLine prepares text for matching.
func NewLine(text string) Line { return Line{text, Lower(text)} }

// Lower folds ASCII letters only, so that offsets stay the same.
func Lower(s string) string {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	var folded strings.Builder
	folded.Grow(len(s))
	var block [128]byte
	for len(s) > 0 {
		n := copy(block[:], s)
		// Eight bytes at a time: the sums set a byte's high bit from 'A' on, and from after 'Z' on.
		for i := 0; i < n; i += 8 {
			word := binary.LittleEndian.Uint64(block[i:])
			low := word &^ highBits
			upper := (low + (0x80-'A')*ones) &^ (low + (0x80-'Z'-1)*ones) &^ word & highBits
			binary.LittleEndian.PutUint64(block[i:], word|upper>>2)
		}
		folded.Write(block[:n])
		s = s[n:]
	}
	return folded.String()
}
