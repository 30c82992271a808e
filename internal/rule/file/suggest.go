package file

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// synonyms gives, for a word that other tools use, ours in order of preference.
var synonyms = map[string][]string{
	"pattern": {"regex", "match"}, "patterns": {"match"}, "regexp": {"regex", "match"}, "regex": {"match"},
	"contains": {"text"}, "string": {"text"}, "literal": {"text"},
	"name": {"title"}, "summary": {"title"}, "description": {"advice"}, "message": {"advice"}, "hint": {"advice"},
	"url": {"link"}, "exclude": {"unless"}, "flaky": {"transient"}, "retryable": {"transient"},
	"type": {"category"}, "kind": {"category"}, "negative": {"no_match"}, "positive": {"match"},
	"infra": {"infrastructure"}, "build": {"compile"}, "memory": {"resource"}, "dependencies": {"dependency"},
	"dns": {"network"}, "disk": {"resource"}, "oom": {"resource"}, "coverage": {"lint"}, "compiler": {"compile"},
	"configuration": {"config"}, "authentication": {"auth"}, "compilation": {"compile"},
}

// Nearest returns the choice that word most likely misspells, or "".
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word)
	best, bestDistance := "", min(len(word)/4+1, 3)+1
	for _, choice := range choices {
		if max(len(word)-len(choice), len(choice)-len(word)) >= bestDistance {
			continue
		}
		if d := distance(word, strings.ToLower(choice)); d < bestDistance {
			best, bestDistance = choice, d
		}
	}
	return best
}

// meantWord is Nearest, but also knows other tools' words for ours.
func meantWord(word string, choices []string) string {
	if choice := Nearest(word, choices); choice != "" {
		return choice
	}
	for _, ours := range synonyms[Nearest(word, slices.Sorted(maps.Keys(synonyms)))] {
		if slices.Contains(choices, ours) {
			return ours
		}
	}
	return ""
}

// suggestKey returns advice on an unknown key, and the key whose place its
// value can take, if any.
func suggestKey(key string, s shape) (standsFor, advice string) {
	if strings.Contains(key, "\u00a0") {
		return "", "it holds no-break spaces, as text copied from a web page does; use plain spaces"
	}
	for _, home := range []shape{ruleShape, fileShape, matchShape, whenShape, examplesShape, commentShape, retryShape} {
		if slices.Contains(home.keys, key) {
			return "", fmt.Sprintf("it belongs in %s, and %s takes %s", home.name, s.name, strings.Join(s.keys, ", "))
		}
	}
	if meant := meantWord(key, s.keys); meant != "" {
		return Nearest(key, s.keys), fmt.Sprintf("did you mean %q?", meant)
	}
	advice = s.name + " takes " + strings.Join(s.keys, ", ")
	if s.name == fileShape.name {
		advice += ", and keys that start with x- to hold anchors"
	}
	return "", advice
}

// suggestID returns the end of a message about an id that no rule has.
func (p *parser) suggestID(id string) string {
	if p.errors+p.warnings > maxProblems {
		return ""
	}
	if meant := Nearest(id, slices.Sorted(maps.Keys(p.known))); meant != "" {
		return fmt.Sprintf("; did you mean %q?", meant)
	}
	return ""
}

// distance counts the insertions, deletions, changes and swaps from a to b.
func distance(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, last, row = last, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			row[j] = min(last[j], row[j-1], last[j-1]) + 1
			if a[i-1] == b[j-1] {
				row[j] = last[j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
