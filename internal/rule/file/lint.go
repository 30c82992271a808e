package file

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/match"
)

// harmless holds lines of builds that pass. A pattern that matches them all
// says nothing, and a rule that matches one is probably too loose.
var harmless = []string{
	"Collecting requests (from -r requirements.txt)",
	"Tests run: 12, Failures: 0, Errors: 0, Skipped: 0",
	"tests/test_errors.py::test_timeout_exception PASSED",
	"test result: ok. 8 passed; 0 failed; 0 ignored",
	"Done",
}

func matchesAllHarmless(pattern *match.Pattern) bool {
	return !slices.ContainsFunc(harmless, func(line string) bool { return !pattern.Match(line) })
}

// checkBreadth refuses an expression that says nothing about a line.
func (p *parser) checkBreadth(n *yaml.Node, expr string) {
	pattern, err := match.Regex(expr)
	if err != nil {
		p.errorf(n, "bad regex: %s", ExplainRegex(err))
		return
	}
	const advice = "require some literal text, and look for a stray | or an all-optional pattern"
	everything := matchesAllHarmless(pattern)
	switch empty := pattern.Match(""); {
	case empty && everything:
		p.errorf(n, "regex matches the empty line and every other line; %s", advice)
	case empty:
		p.errorf(n, "regex matches the empty line; %s", advice)
	case everything:
		p.errorf(n, "regex matches nearly every line; %s", advice)
	}
}

// lint warns of a valid rule that is likely to mislead or to be slow.
func (p *parser) lint(r *rule.Rule, entry, patterns *yaml.Node) {
	if len(r.Examples.Match) == 0 {
		p.warnf(entry, "no example; paste a real log line under `examples: {match: [...]}` so that `rules test` can prove the rule")
	}
	compiled, err := r.Compile()
	if err != nil {
		return // only in a file whose regexes are too large together, which is reported
	}
	unvetoed := slices.DeleteFunc(slices.Clone(harmless), func(line string) bool {
		return slices.ContainsFunc(compiled.Unless, func(veto match.Veto) bool { return veto.Pattern.Match(line) })
	})
	for i, n := range p.list(patterns) {
		one := match.Rule{Any: compiled.Any[i : i+1]}
		if !compiled.Any[i].Last().HasLiteral() {
			p.warnf(n, "the pattern has no literal text that each match must hold, so it is tried on every line (slow); add a fixed word")
		}
		if hit, ok := one.Find(unvetoed); ok {
			p.warnf(n, "the pattern is loose: it also matches %s, which a passing build prints; add more of the message", quote(unvetoed[hit.Line]))
		}
	}
}

// checkInherited warns of an entry that reads as a new rule, whose author may
// not know that it takes keys from an earlier one.
func (p *parser) checkInherited(n *yaml.Node, entry, known *rule.Rule) {
	var kept []string
	for _, key := range []string{"advice", "unless", "when", "priority", "transient", "link"} {
		if known.Given.Has(ruleKeys[key]) && !entry.Given.Has(ruleKeys[key]) {
			kept = append(kept, key)
		}
	}
	if entry.Complete() && len(kept) > 0 {
		p.warnf(n, "%s has this id, so this rule takes its place and keeps its %s; give those keys too, or choose another id",
			known.At.File, strings.Join(kept, ", "))
	}
}

// checkPlaceholders reports each {{name}} that no pattern of rule captures.
// The rule is the entry laid over the known rule that it changes, if any.
func (p *parser) checkPlaceholders(r *rule.Rule, fields map[string]*yaml.Node) {
	templates := map[string]string{"title": r.Title, "advice": r.Advice}
	if !strings.Contains(r.Title+r.Advice, "{{") {
		return
	}
	names, complete := captureNames(r.Match)
	if len(r.Match) == 0 {
		return
	}
	for key, template := range templates {
		for _, name := range rule.Placeholders(template) {
			switch {
			case slices.Contains(names, name), !complete && holdsText(fields["match"], "<"+name+">"):
			case fields[key] != nil:
				p.errorf(fields[key], "unknown placeholder {{%s}} in %s; %s", name, key, suggestCapture(name, names))
			case fields["match"] != nil:
				p.warnf(fields["match"],
					"the rule's %s has {{%s}}, which these patterns do not capture; add (?P<%s>...) or give a new %s",
					key, name, name, key)
			}
		}
	}
}

// captureNames is not complete if one of the patterns had an error.
func captureNames(patterns []rule.Pattern) (names []string, complete bool) {
	for _, pattern := range patterns {
		if pattern.Regex == "" && pattern.Text == "" && len(pattern.Sequence) == 0 {
			return nil, false
		}
		if tree, err := syntax.Parse(pattern.Regex, syntax.Perl); err == nil {
			names = append(names, tree.CapNames()...)
		}
		inner, _ := captureNames(pattern.Sequence)
		names = append(names, inner...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" }), true
}

// holdsText searches the values below n, where a broken pattern still shows what it would capture.
func holdsText(n *yaml.Node, text string) bool {
	return n != nil && (strings.Contains(n.Value, text) || holdsText(n.Alias, text) ||
		slices.ContainsFunc(n.Content, func(inner *yaml.Node) bool { return holdsText(inner, text) }))
}

func suggestCapture(name string, names []string) string {
	if meant := Nearest(name, names); meant != "" {
		return fmt.Sprintf("did you mean {{%s}}?", meant)
	}
	return fmt.Sprintf("capture it in a regex with (?P<%s>...)", name)
}
