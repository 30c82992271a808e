package file

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/citriage/citriage/internal/rule"
)

// Header is what stands above the rules of a file.
const Header = "version: 1\nrules:\n"

// Format returns a whole file that holds these rules.
func Format(rules ...rule.Rule) string {
	entries := make([]string, len(rules))
	for i, r := range rules {
		entries[i] = FormatRule(r)
	}
	return Header + strings.Join(entries, "\n")
}

// FormatRule returns a rule as an item of a file's rules list.
func FormatRule(r rule.Rule) string {
	var w writer
	w.value(2, "- id", r.ID)
	w.value(4, "category", r.Category)
	w.value(4, "title", r.Title)
	w.value(4, "advice", r.Advice)
	w.value(4, "link", r.Link)
	if r.Priority != rule.DefaultPriority {
		w.line(4, "priority: "+strconv.Itoa(r.Priority))
	}
	if r.Transient {
		w.line(4, "transient: true")
	}
	if when := r.When; len(when.Jobs)+len(when.Steps)+len(when.Tests)+len(when.Repos) > 0 {
		w.line(4, "when:")
		w.list("jobs", when.Jobs)
		w.list("steps", when.Steps)
		w.list("tests", when.Tests)
		w.list("repos", when.Repos)
	}
	w.patterns(4, "match:", r.Match)
	w.patterns(4, "unless:", r.Unless)
	if len(r.Examples.Match)+len(r.Examples.NoMatch) > 0 {
		w.line(4, "examples:")
		w.list("match", r.Examples.Match)
		w.list("no_match", r.Examples.NoMatch)
	}
	return w.String()
}

type writer struct{ strings.Builder }

func (w *writer) line(indent int, text string) { fmt.Fprintf(w, "%*s%s\n", indent, "", text) }

func (w *writer) value(indent int, key, text string) {
	if text != "" {
		w.line(indent, key+": "+scalar(text))
	}
}

func (w *writer) patterns(indent int, heading string, patterns []rule.Pattern) {
	if len(patterns) > 0 {
		w.line(indent, heading)
	}
	indent += strings.Count(heading, "- ")*2 + 2
	for _, pattern := range patterns {
		w.value(indent, "- regex", pattern.Regex)
		w.value(indent, "- text", pattern.Text)
		w.patterns(indent, "- sequence:", pattern.Sequence)
		if pattern.Within > 0 {
			w.line(indent+2, "within: "+strconv.Itoa(pattern.Within))
		}
		if pattern.OnWarning {
			w.line(indent+2, "on_warning: true")
		}
	}
}

func (w *writer) list(key string, texts []string) {
	if len(texts) > 0 {
		w.line(6, key+":")
	}
	for _, text := range texts {
		lines := strings.Split(text, "\n")
		if len(lines) == 1 || lines[0] == "" || text[0] == ' ' || slices.ContainsFunc(lines, needsEscapes) {
			w.line(8, "- "+scalar(text))
			continue
		}
		w.line(8, "- |")
		for _, line := range lines {
			w.line(10*min(len(line), 1), line)
		}
	}
}

func needsEscapes(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) })
}

// scalar quotes text unless it is plain words that every YAML reader takes as text.
func scalar(text string) string {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	text = strings.ToValidUTF8(text, "\uFFFD")
	switch {
	case needsEscapes(text):
		return strconv.Quote(text)
	case len(text) > len("false") && strings.Contains(letters, text[:1]) && !strings.HasSuffix(text, " ") &&
		strings.Trim(text, letters+"0123456789 -_.,;/()`") == "",
		slices.Contains(rule.Categories, text):
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", "''") + "'"
}
