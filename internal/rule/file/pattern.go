package file

import (
	"errors"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/match"
)

// The limits of patterns. A step is one instruction of a compiled expression:
// time and memory follow steps, and a few bytes such as x{900} make many.
const (
	MaxWithin = 1000

	maxPattern      = 4096
	maxSequence     = 20
	maxPatternSteps = 10_000
	maxFileSteps    = 1_000_000
)

func (p *parser) patterns(list *yaml.Node, s shape) []rule.Pattern {
	var patterns []rule.Pattern
	for _, n := range p.list(list) {
		patterns = append(patterns, p.pattern(n, s))
	}
	return patterns
}

// pattern returns the zero Pattern for an entry that has an error.
func (p *parser) pattern(n *yaml.Node, s shape) rule.Pattern {
	if n.Kind != yaml.MappingNode {
		p.errorf(n, "an entry of %s must say what it is: write `text: ...` for literal text or `regex: ...`; found %s",
			s.name, describe(n))
		return rule.Pattern{}
	}
	errorsBefore := p.errors
	fields := p.fields(n, s)
	kinds := slices.DeleteFunc([]string{"regex", "text", "sequence"}, func(key string) bool { return fields[key] == nil })
	var pattern rule.Pattern
	switch {
	case len(kinds) > 1:
		p.errorf(n, "this entry has both %s and %s; give each its own `- ` entry", kinds[0], kinds[1])
	case fields["regex"] != nil:
		pattern.Regex = p.regex(fields["regex"])
	case fields["text"] != nil:
		pattern.Text = p.literal(fields["text"])
	case fields["sequence"] != nil:
		pattern.Sequence = p.sequence(fields["sequence"])
	case p.errors == errorsBefore:
		p.errorf(n, "this entry of %s needs `text: ...` or `regex: ...`", s.name)
	}
	if within := fields["within"]; within != nil {
		pattern.Within = p.within(within, len(pattern.Sequence), s.name == matchShape.name && fields["sequence"] == nil)
	}
	if n := fields["on_warning"]; n != nil {
		pattern.OnWarning = p.boolean(n, "on_warning")
	}
	if p.errors > errorsBefore {
		return rule.Pattern{}
	}
	return pattern
}

func (p *parser) sequence(n *yaml.Node) []rule.Pattern {
	steps := p.patterns(n, stepShape)
	if len(steps) == 0 || len(steps) > maxSequence {
		p.errorf(n, "a sequence needs 1 to %d entries; found %d", maxSequence, len(steps))
	}
	return steps
}

func (p *parser) within(n *yaml.Node, steps int, oneLine bool) int {
	if oneLine {
		p.errorf(n, "within has no meaning for one line; it goes with a sequence, or under unless")
		return 0
	}
	least := 0
	if steps > 0 {
		least = max(steps-1, 1)
	}
	return p.number(n, "within", least, MaxWithin)
}

// patternText returns the value of a regex or text key.
func (p *parser) patternText(n *yaml.Node, key string) (string, bool) {
	text, ok := p.text(n, key, maxPattern)
	switch {
	case !ok:
	case strings.TrimSpace(text) == "":
		p.errorf(n, "%s is empty, so it would match every line; give the words to look for", key)
	case strings.Contains(text, "\n"):
		p.errorf(n, "%s holds a line break, but a pattern sees one line at a time; use a sequence", key)
	case strings.ContainsAny(text, "\a\b\f\r\x00\x1b"):
		p.errorf(n, `%s holds a control character, as "double quotes" make of \b; put it in 'single quotes'`, key)
	default:
		return text, true
	}
	return "", false
}

func (p *parser) literal(n *yaml.Node) string {
	text, ok := p.patternText(n, "text")
	if ok && matchesAllHarmless(match.Text(text)) {
		p.errorf(n, "text %s is in nearly every line; give more of the message", quote(text))
	}
	for _, sign := range []string{".*", ".+", `\d+`, `\s+`, `\S+`, `\w+`, "(?P<"} {
		if strings.Contains(text, sign) {
			p.warnf(n, "text is taken literally, %s included; for a regular expression write `regex:`", quote(sign))
			break
		}
	}
	return text
}

func (p *parser) regex(n *yaml.Node) string {
	expr, ok := p.patternText(n, "regex")
	if !ok || p.steps > maxFileSteps {
		return ""
	}
	if !p.spendSteps(n, unicodeSteps(expr)) {
		return ""
	}
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		p.errorf(n, "bad regex: %s", ExplainRegex(err))
		return ""
	}
	steps := countSteps(tree)
	if !p.spendSteps(n, min(steps, maxPatternSteps)) {
		return ""
	}
	if steps > maxPatternSteps {
		p.errorf(n, "regex is too large once its {n,m} repeats are written out; use + or * instead")
		return ""
	}
	if needsLineBreak(tree) {
		p.errorf(n, `regex needs a line break (\n), but a pattern sees one line at a time; use a sequence`)
		return ""
	}
	p.checkBreadth(n, expr)
	return expr
}

func (p *parser) spendSteps(n *yaml.Node, steps int) bool {
	if p.steps += steps; p.steps > maxFileSteps {
		p.errorf(n, "the file's regexes are too large together; use fewer long {n,m} repeats and Unicode classes")
	}
	return p.steps <= maxFileSteps
}

// unicodeSteps is the price of merely parsing expr: a Unicode class is a large
// table, and to ignore case a range is walked one character at a time.
func unicodeSteps(expr string) int {
	const perClass, perRange = 100, 2000
	steps := perClass * strings.Count(strings.ToLower(expr), `\p`)
	for _, after := range strings.Split(expr, "-")[1:] {
		if strings.HasPrefix(after, `\x{`) || after != "" && after[0] >= utf8.RuneSelf {
			steps += perRange
		}
	}
	return steps
}

// Steps measures the work of matching a pattern for one line against one byte.
func Steps(pattern rule.Pattern) int {
	if tree, err := syntax.Parse(pattern.Regex, syntax.Perl); err == nil {
		return countSteps(tree)
	}
	return 1
}

func countSteps(tree *syntax.Regexp) int {
	steps := 1
	if tree.Op == syntax.OpLiteral {
		steps = len(tree.Rune)
	} else {
		steps += len(tree.Rune) / 16 // a class such as \pL has hundreds of ranges
	}
	for _, sub := range tree.Sub {
		steps += countSteps(sub)
	}
	if tree.Op == syntax.OpRepeat {
		steps *= max(tree.Min, tree.Max, 1)
	}
	return steps
}

// needsLineBreak reports whether every match of tree holds a newline.
func needsLineBreak(tree *syntax.Regexp) bool {
	switch tree.Op {
	case syntax.OpLiteral:
		return slices.Contains(tree.Rune, '\n')
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(tree.Sub, needsLineBreak)
	default:
		return false
	}
}

// ExplainRegex rewords an error of regexp/syntax for people who know Perl's,
// Python's or Java's regular expressions.
func ExplainRegex(err error) string {
	var bad *syntax.Error
	if !errors.As(err, &bad) {
		return err.Error()
	}
	starts := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(bad.Expr, prefix) })
	}
	special := bad.Code == syntax.ErrInvalidPerlOp || bad.Code == syntax.ErrInvalidNamedCapture
	escape := bad.Code == syntax.ErrInvalidEscape
	switch {
	case special && starts("(?!", "(?<!"):
		return "RE2 has no lookaround (lookahead or lookbehind); put what must not be there under `unless`"
	case special && starts("(?=", "(?<="):
		return "RE2 has no lookaround (lookahead or lookbehind); match that text too, as (?:...)"
	case special && starts("(?>"):
		return "RE2 has no atomic groups and needs none; write (?:...)"
	case special && starts("(?P="), escape && len(bad.Expr) > 1 && strings.ContainsAny(bad.Expr[1:2], "123456789k"):
		return "RE2 has no backreferences; repeat the group's pattern instead"
	case bad.Code == syntax.ErrInvalidRepeatOp && strings.HasSuffix(bad.Expr, "+"):
		return "RE2 has no possessive repeats such as " + quote(bad.Expr) + `; drop the last +, or write \+ for a plus sign`
	case bad.Code == syntax.ErrInvalidNamedCapture:
		return "a capture's name may hold only letters, digits and _, as in (?P<name>...)"
	case escape:
		return "RE2 has no escape " + quote(bad.Expr) + `; write \\ for a backslash`
	case bad.Code == syntax.ErrInvalidRepeatSize:
		return "the count in " + quote(bad.Expr) + " must be at most 1000, the lower one first"
	}
	return string(bad.Code) + " in " + quote(bad.Expr) + "; put a backslash before a literal ( ) [ * + or ?, or use `text:`"
}
