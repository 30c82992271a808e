package file

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v4"

	"github.com/citriage/citriage/internal/rule"
)

// The limits of a rule's values, in bytes.
const (
	maxID      = 100
	maxTitle   = 300
	maxAdvice  = 4000
	maxLink    = 2000
	maxGlob    = 300
	maxExample = 64 << 10
)

var ruleKeys = map[string]rule.Keys{
	"category": rule.KeyCategory, "title": rule.KeyTitle, "advice": rule.KeyAdvice,
	"match": rule.KeyMatch, "unless": rule.KeyUnless, "when": rule.KeyWhen,
	"priority": rule.KeyPriority, "transient": rule.KeyTransient, "link": rule.KeyLink,
	"examples": rule.KeyExamples,
}

// entry reads one item of rules: a new rule, or a change to a known one.
func (p *parser) entry(n *yaml.Node) {
	if isNull(n) {
		p.errorf(n, "this item of rules is empty; remove its `-`")
		return
	}
	defer func() { p.rule = "" }()
	if id := lookup(n, "id"); id != nil && validID(id.Value) {
		p.rule = id.Value
	}
	errorsBefore := p.errors
	fields := p.fields(n, ruleShape)
	if fields == nil {
		return
	}
	misspelt := p.errors > errorsBefore
	r := rule.Rule{ID: p.id(n, fields["id"]), At: p.position(n), Priority: rule.DefaultPriority}
	for _, key := range ruleShape.keys {
		if value := fields[key]; value != nil {
			r.Given |= ruleKeys[key]
			p.ruleValue(&r, key, value)
		}
	}
	p.set.Entries = append(p.set.Entries, r)

	if known := p.known[r.ID]; known != nil {
		p.checkInherited(n, &r, known)
		r = known.With(r)
	}
	if !r.Complete() && !misspelt && r.ID != "" {
		p.incomplete(n, &r)
	}
	p.checkPlaceholders(&r, fields)
	if fields["match"] != nil && p.errors == errorsBefore {
		p.lint(&r, n, fields["match"])
	}
}

func (p *parser) ruleValue(r *rule.Rule, key string, n *yaml.Node) {
	switch key {
	case "category":
		r.Category = p.category(n)
	case "title":
		if r.Title = p.line(n, key, maxTitle); isNull(n) || n.Kind == yaml.ScalarNode && strings.TrimSpace(n.Value) == "" {
			p.errorf(n, "title is empty; name the failure in a few words")
		}
	case "advice":
		advice, _ := p.text(n, key, maxAdvice)
		r.Advice = strings.TrimSpace(advice)
	case "match":
		if r.Match = p.patterns(n, matchShape); len(r.Match) == 0 {
			p.errorf(n, "match is empty; add `- text: ...` or `- regex: ...`, or list the id under disable")
		}
	case "unless":
		r.Unless = p.patterns(n, unlessShape)
	case "when":
		fields := p.fields(n, whenShape)
		r.When = rule.When{
			Jobs: p.globs(fields["jobs"]), Steps: p.globs(fields["steps"]),
			Tests: p.globs(fields["tests"]), Repos: p.globs(fields["repos"]),
		}
	case "priority":
		r.Priority = p.number(n, key, 0, 100)
	case "transient":
		r.Transient = p.boolean(n, key)
	case "link":
		r.Link = p.link(n)
	case "examples":
		fields := p.fields(n, examplesShape)
		r.Examples.Match, r.Examples.MatchAt = p.examples(fields["match"])
		r.Examples.NoMatch, r.Examples.NoMatchAt = p.examples(fields["no_match"])
	}
}

func validID(id string) bool {
	const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	return id != "" && len(id) <= maxID &&
		strings.Contains(alphanumeric, id[:1]) && strings.Trim(id, alphanumeric+"-_.") == ""
}

func (p *parser) id(r, n *yaml.Node) string {
	switch {
	case n == nil:
		p.errorf(r, "the rule has no id; add one, such as `id: database-not-ready`")
		return ""
	case !validID(n.Value) || isNull(n):
		p.errorf(n, "id must be up to %d letters, digits, hyphens, dots or underscores, such as database-not-ready; found %s",
			maxID, describe(n))
		return ""
	case p.seen[n.Value] != 0:
		p.errorf(r, "duplicate id: line %d has it too; rename one rule or join the two", p.seen[n.Value])
	default:
		p.seen[n.Value] = n.Line
	}
	return n.Value
}

// incomplete reports a rule that can neither stand alone nor change a known
// one. An entry that is plainly a change only warns: the layer that defines
// its rule may be one that the caller does not have, or may have dropped it.
func (p *parser) incomplete(n *yaml.Node, r *rule.Rule) {
	if !r.Given.Has(rule.KeyMatch) && !r.Given.Has(rule.KeyTitle|rule.KeyCategory) {
		p.warnf(n, "no earlier rule has this id, so this entry changes nothing (a new rule needs match, title and category)%s",
			p.suggestID(r.ID))
		return
	}
	var missing []string
	for _, key := range []string{"match", "title", "category"} {
		if !r.Given.Has(ruleKeys[key]) {
			missing = append(missing, key)
		}
	}
	p.errorf(n, "no %s: a new rule needs match, title and category%s", strings.Join(missing, " or "), p.suggestID(r.ID))
}

func (p *parser) category(n *yaml.Node) string {
	category := strings.ToLower(strings.TrimSpace(n.Value))
	if slices.Contains(rule.Categories, category) {
		return category
	}
	advice := "use one of " + strings.Join(rule.Categories, ", ")
	if meant := meantWord(category, rule.Categories); meant != "" {
		advice = fmt.Sprintf("did you mean %q?", meant)
	}
	if n.Value == "" {
		p.errorf(n, "category must be one word; %s", advice)
	} else {
		p.errorf(n, "unknown category %s; %s", describe(n), advice)
	}
	return ""
}

func (p *parser) link(n *yaml.Node) string {
	link := p.line(n, "link", maxLink)
	if link == "" {
		return ""
	}
	u, err := url.Parse(link)
	switch {
	case strings.Contains(link, "{{"):
		p.errorf(n, "link takes no placeholders, as a log must not choose where a link leads")
	case err != nil || u.Host == "" || u.Scheme != "https" && u.Scheme != "http" || strings.ContainsAny(link, " <>"):
		p.errorf(n, "link must be an address such as https://example.com/runbook; found %s", describe(n))
	case u.User != nil:
		p.errorf(n, "link holds a user name or password, which comments would show; remove it")
	}
	return link
}

func (p *parser) globs(list *yaml.Node) []string {
	const maxAlternations = 4 // each multiplies the time of a match
	var globs []string
	for _, n := range p.list(list) {
		glob, ok := p.text(n, "a glob", maxGlob)
		switch {
		case !ok:
		case glob == "" || !doublestar.ValidatePattern(glob):
			p.errorf(n, "%s is not a glob; close each [ and {, or put a backslash before it", describe(n))
		case strings.Count(glob, "{") > maxAlternations:
			p.errorf(n, "a glob may have at most %d {a,b} groups; list several globs instead", maxAlternations)
		}
		globs = append(globs, glob)
	}
	return globs
}

func (p *parser) examples(list *yaml.Node) (texts []string, positions []rule.Position) {
	for _, n := range p.list(list) {
		text, ok := p.text(n, "an example", maxExample)
		if ok && strings.TrimSpace(text) == "" {
			p.errorf(n, "the example is empty; paste a line of a log")
		}
		texts, positions = append(texts, text), append(positions, p.position(n))
	}
	return texts, positions
}
