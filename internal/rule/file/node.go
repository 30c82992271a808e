package file

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/citriage/citriage/internal/text/display"
)

// shape names one kind of mapping and the keys that it may have.
type shape struct {
	name string
	keys []string
}

var (
	fileShape = shape{"the file", []string{"version", "rules", "ignore", "redact", "disable", "comment", "retry"}}
	ruleShape = shape{"a rule", []string{
		"id", "category", "title", "advice", "match", "unless", "when", "priority", "transient", "link", "examples",
	}}
	whenShape     = shape{"when", []string{"jobs", "steps", "tests", "repos"}}
	examplesShape = shape{"examples", []string{"match", "no_match"}}
	commentShape  = shape{"comment", []string{"excerpts", "contact"}}
	retryShape    = shape{"retry", []string{"auto", "max", "delay"}}
	matchShape    = shape{"match", []string{"regex", "text", "sequence", "within", "on_warning"}}
	unlessShape   = shape{"unless", []string{"regex", "text", "within"}}
	stepShape     = shape{"sequence", []string{"regex", "text"}}
	ignoreShape   = shape{"ignore", []string{"regex", "text"}}
	redactShape   = shape{"redact", []string{"regex", "text"}}
)

// target follows an alias.
func target(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool {
	return n == nil || n.Kind == yaml.ScalarNode && n.ShortTag() == "!!null"
}

// lookup returns the value that mapping n itself gives for key, or nil.
func lookup(n *yaml.Node, key string) *yaml.Node {
	for i := 0; n.Kind == yaml.MappingNode && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == key {
			return target(n.Content[i+1])
		}
	}
	return nil
}

// fields returns the values of mapping n by key, with those merged in by <<.
func (p *parser) fields(n *yaml.Node, s shape) map[string]*yaml.Node {
	if isNull(n) {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		p.errorf(n, "%s needs `key: value` pairs (%s); found %s", s.name, strings.Join(s.keys, ", "), describe(n))
		return nil
	}
	fields := map[string]*yaml.Node{}
	var merged []*yaml.Node
	for i := 0; i+1 < len(n.Content); i += 2 {
		key, value := target(n.Content[i]), target(n.Content[i+1])
		switch {
		case key.Value == "<<":
			merged = append(merged, p.list(value)...)
		case s.name == fileShape.name && strings.HasPrefix(key.Value, "x-"):
			// A place to define anchors.
		case !slices.Contains(s.keys, key.Value):
			p.unknownKey(key, value, n, s, fields)
		case fields[key.Value] != nil && lookup(n, key.Value) != value:
			p.errorf(key, "key %q is given twice; keep one, or start a new list item with `- `", key.Value)
		default:
			fields[key.Value] = value
		}
	}
	for _, source := range merged {
		for key, value := range p.fields(source, s) {
			if fields[key] == nil {
				fields[key] = value
			}
		}
	}
	return fields
}

// unknownKey reports key. A misspelt key's value is still read as the key that
// was meant, so that its own problems show and none follows from its absence.
func (p *parser) unknownKey(key, value, mapping *yaml.Node, s shape, fields map[string]*yaml.Node) {
	if p.errors > maxProblems {
		return
	}
	if mapping.Style&yaml.FlowStyle != 0 && isNull(value) {
		p.errorf(key, "unknown key %s; inside { } a comma ends a value, so put the value in 'single quotes'", describe(key))
		return
	}
	meant, advice := suggestKey(key.Value, s)
	p.errorf(key, "unknown key %s; %s", describe(key), advice)
	if meant != "" && lookup(mapping, meant) == nil {
		fields[meant] = value
	}
}

// list returns the items of n. A single value is a list of one, and a list
// inside a list, as an alias to a shared list gives, is spliced in.
func (p *parser) list(n *yaml.Node) []*yaml.Node {
	if isNull(n) {
		return nil
	}
	return appendItems(nil, n)
}

func appendItems(items []*yaml.Node, n *yaml.Node) []*yaml.Node {
	if n.Kind != yaml.SequenceNode {
		return append(items, n)
	}
	for _, item := range n.Content {
		items = appendItems(items, target(item))
	}
	return items
}

// text returns a scalar as it was typed, so that `text: 404` is "404".
func (p *parser) text(n *yaml.Node, key string, limit int) (string, bool) {
	switch {
	case n.Kind != yaml.ScalarNode:
		p.errorf(n, "%s must be text; found %s. If it starts with [ or { or holds a colon, put it in 'single quotes'",
			key, describe(n))
	case n.Style&yaml.TaggedStyle != 0 && n.ShortTag() != "!!str":
		p.errorf(n, "YAML reads ! as a tag; put the value of %s in 'single quotes'", key)
	case isNull(n):
		return "", true
	case len(n.Value) > limit:
		p.errorf(n, "%s has %d bytes; the limit is %d", key, len(n.Value), limit)
	default:
		p.checkPlain(n)
		return strings.TrimRight(n.Value, "\n"), true
	}
	return "", false
}

// checkPlain warns of unquoted text that YAML reads in a way people do not.
func (p *parser) checkPlain(n *yaml.Node) {
	if n.Style != 0 {
		return
	}
	if comment := n.LineComment; len(comment) > 1 && comment[1] != ' ' {
		p.warnf(n, "YAML drops %s as a comment; to keep it, put the value in 'single quotes'", quote(comment))
	}
	first, _ := utf8.DecodeRuneInString(n.Value)
	last, _ := utf8.DecodeLastRuneInString(n.Value)
	if first == '‘' && last == '’' || first == '“' && last == '”' {
		p.warnf(n, "curly quotes are part of the value; to quote it, use straight 'single quotes'")
	}
}

// line is text with its line breaks and runs of space made single spaces.
func (p *parser) line(n *yaml.Node, key string, limit int) string {
	text, _ := p.text(n, key, limit)
	return strings.Join(strings.Fields(text), " ")
}

func (p *parser) boolean(n *yaml.Node, key string) bool {
	switch strings.ToLower(n.Value) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
	default:
		p.errorf(n, "%s must be true or false; found %s", key, describe(n))
	}
	return false
}

func (p *parser) number(n *yaml.Node, key string, least, most int) int {
	value, err := strconv.Atoi(strings.TrimSuffix(n.Value, ".0"))
	if err != nil || value < least || value > most {
		p.errorf(n, "%s must be a whole number from %d to %d; found %s", key, least, most, describe(n))
		return least
	}
	return value
}

func describe(n *yaml.Node) string {
	switch {
	case n.Kind == yaml.MappingNode:
		return "a mapping"
	case n.Kind == yaml.SequenceNode:
		return "a list"
	case n.Value == "":
		return "nothing"
	}
	return quote(n.Value)
}

// quote shows a piece of the file on one short line.
func quote(text string) string {
	text = display.Truncate(text, 60)
	if strings.Contains(text, `\`) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
