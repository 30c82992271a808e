package file

import (
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unsafe"

	"github.com/citriage/citriage/internal/rule"
)

// plainReader reads a valid file in the plain layout, the one that Format
// writes: two spaces a level, one value a line, and "|" for an example of
// several lines. It is far quicker than a YAML parser.
type plainReader struct {
	name string
	// rest is the text after the current line.
	rest string
	// text is the current line without its indent; at the end, indent is -1.
	text           string
	number, indent int
	// badLine is the first line that is not in the plain layout.
	badLine int
	// anchors are the patterns under x-vetoes, by name.
	anchors map[string]rule.Pattern
}

// ReadPlain adds the entries and ignore patterns of a valid file to set, and its anchors to
// those that later files may name. It fails if the file is not in the plain layout.
func ReadPlain(name, text string, set *rule.Set, anchors map[string]rule.Pattern) error {
	r := &plainReader{name: name, rest: text, anchors: anchors}
	for r.next(); r.indent >= 0; {
		switch {
		case r.take(0, "version: 1"):
		case r.take(0, "rules:"):
			for r.indent == 2 {
				set.Entries = append(set.Entries, r.rule())
			}
		case r.take(0, "ignore:"):
			set.Ignore = append(set.Ignore, r.patterns(2)...)
		case r.take(0, "x-vetoes:"):
			for r.indent == 2 {
				anchor := r.value("- &")
				anchors[anchor] = rule.Pattern{Regex: r.value("regex: ")}
			}
		default:
			r.giveUp()
		}
	}
	if r.badLine > 0 {
		return fmt.Errorf("%s:%d: not in the plain layout: two spaces a level, one value a line, no [ ] or { }, and only the anchors of _vetoes.yaml", name, r.badLine)
	}
	return nil
}

// next moves to the next line that is neither blank nor a comment.
func (r *plainReader) next() {
	for r.rest != "" {
		line := r.rawLine()
		r.text = strings.TrimLeft(line, " ")
		if r.text != "" && r.text[0] != '#' {
			r.indent = len(line) - len(r.text)
			return
		}
	}
	r.text, r.indent = "", -1
}

func (r *plainReader) rawLine() (line string) {
	line, r.rest, _ = strings.Cut(r.rest, "\n")
	r.number++
	return strings.TrimSuffix(line, "\r")
}

func (r *plainReader) giveUp() {
	if r.badLine == 0 {
		r.badLine = max(r.number, 1)
	}
	r.rest, r.text, r.indent = "", "", -1
}

// take moves past the current line if it is this one.
func (r *plainReader) take(indent int, text string) bool {
	taken := r.indent == indent && r.text == text
	if taken {
		r.next()
	}
	return taken
}

// value reads the scalar that follows prefix on the current line, and moves on.
func (r *plainReader) value(prefix string) string {
	text, ok := strings.CutPrefix(r.text, prefix)
	if ok {
		text, ok = plainScalar(text)
	}
	if !ok {
		r.giveUp()
	}
	r.next()
	return text
}

func (r *plainReader) count(prefix string) int {
	n, err := strconv.Atoi(r.value(prefix))
	if err != nil {
		r.giveUp()
	}
	return n
}

func plainScalar(text string) (string, bool) {
	switch {
	case text == "":
		return "", false
	case text[0] == '"':
		unquoted, err := strconv.Unquote(text)
		return unquoted, err == nil && !strings.Contains(text, `\x`)
	case text[0] == '\'':
		inside, closed := strings.CutSuffix(text[1:], "'")
		return strings.ReplaceAll(inside, "''", "'"), closed && strings.Count(inside, "'") == 2*strings.Count(inside, "''")
	}
	return text, strings.IndexByte(" []{}&*!|>", text[0]) < 0 && !strings.Contains(text, " #") && !strings.HasSuffix(text, " ")
}

func (r *plainReader) position(column int) rule.Position {
	return rule.Position{File: r.name, Line: r.number, Column: column}
}

func (r *plainReader) rule() rule.Rule {
	entry := rule.Rule{At: r.position(len("  - ") + 1), Priority: rule.DefaultPriority}
	for entry.ID = r.value("- id: "); r.indent == 4; {
		key, _, _ := strings.Cut(r.text, ":")
		entry.Given |= ruleKeys[key]
		switch {
		case key == "category":
			entry.Category = r.value("category: ")
		case key == "title":
			entry.Title = r.value("title: ")
		case key == "advice":
			entry.Advice = r.value("advice: ")
		case key == "link":
			entry.Link = r.value("link: ")
		case key == "priority":
			entry.Priority = r.count("priority: ")
		case r.take(4, "transient: true"):
			entry.Transient = true
		case r.take(4, "transient: false"):
		case r.take(4, "match:"):
			entry.Match = r.patterns(6)
		case r.take(4, "unless:"):
			entry.Unless = r.patterns(6)
		case r.take(4, "examples:"):
			entry.Examples.Match, entry.Examples.MatchAt = r.examples("match:")
			entry.Examples.NoMatch, entry.Examples.NoMatchAt = r.examples("no_match:")
		default:
			r.giveUp()
		}
	}
	return entry
}

func (r *plainReader) patterns(indent int) []rule.Pattern {
	var spare [32]rule.Pattern
	patterns := spare[:0]
	for r.indent == indent {
		var pattern rule.Pattern
		switch {
		case r.take(indent, "- sequence:"):
			pattern.Sequence = r.patterns(indent + 4)
		case strings.HasPrefix(r.text, "- text: "):
			pattern.Text = r.value("- text: ")
		case strings.HasPrefix(r.text, "- *") && r.anchors[r.text[len("- *"):]].Regex != "":
			pattern = r.anchors[r.value("- *")]
		default:
			pattern.Regex = r.value("- regex: ")
		}
		if r.indent == indent+2 && strings.HasPrefix(r.text, "within: ") {
			pattern.Within = r.count("within: ")
		}
		pattern.OnWarning = r.take(indent+2, "on_warning: true")
		patterns = append(patterns, pattern)
	}
	return append([]rule.Pattern(nil), patterns...)
}

func (r *plainReader) examples(key string) (texts []string, positions []rule.Position) {
	const indent = 8
	for given := r.take(indent-2, key); given && r.indent == indent; {
		positions = append(positions, r.position(indent+len("- ")+1))
		if r.text == "- |" || r.text == "- |-" {
			texts = append(texts, r.block(strings.Repeat(" ", indent+2)))
		} else {
			texts = append(texts, strings.TrimRight(r.value("- "), "\n"))
		}
	}
	return texts, positions
}

func (r *plainReader) block(margin string) string {
	if !strings.HasPrefix(r.rest, margin) || strings.HasPrefix(r.rest, margin+" ") {
		r.giveUp()
	}
	var lines []string
	for strings.HasPrefix(r.rest, margin) || strings.HasPrefix(r.rest, "\n") || strings.HasPrefix(r.rest, "\r\n") {
		lines = append(lines, strings.TrimPrefix(r.rawLine(), margin))
	}
	r.next()
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

// packPriority is the priority of a built-in rule that gives none.
const packPriority = 30

// ReadPacks returns the built-in rules, from builtin/*.yaml. It checks only their layout,
// as every run of the program would pay for more: tests hold the packs to Parse.
func ReadPacks(packs fs.FS) (*rule.Set, error) {
	const room = 512
	all := &rule.Set{Entries: make([]rule.Rule, 0, room)}
	anchors := map[string]rule.Pattern{}
	names, _ := fs.Glob(packs, "builtin/*.yaml") // fails only for a bad glob
	for _, name := range names {
		data, _ := fs.ReadFile(packs, name) // an embedded file is always there
		// Nothing writes to data, and a copy would cost a good part of the start.
		if err := ReadPlain(name, unsafe.String(unsafe.SliceData(data), len(data)), all, anchors); err != nil {
			return nil, err
		}
	}
	for i := range all.Entries {
		entry := &all.Entries[i]
		entry.Builtin = true
		if !entry.Given.Has(rule.KeyPriority) {
			entry.Priority = packPriority
		}
	}
	all.Rules, all.Retry = all.Entries, rule.DefaultRetry
	return all, nil
}
