package file

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/display"
)

// IDs holds the ids that a new rule must not take.
type IDs map[string]bool

// IDsOf returns the ids that set defines, disabled ones too.
func IDsOf(set *rule.Set) IDs {
	ids := IDs{}
	for _, entry := range set.Entries {
		ids[entry.ID] = true
	}
	return ids
}

// Take makes an unused id from the first words of name, and marks it as used.
func (ids IDs) Take(name string) string {
	const mostWords, mostBytes = 6, 60
	unaccented := strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
	words := strings.FieldsFunc(unaccented, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	stem := strings.Join(words[:min(len(words), mostWords)], "-")
	stem = cmp.Or(strings.TrimRight(stem[:min(len(stem), mostBytes)], "-"), "rule")
	id := stem
	for n := 2; ids[id]; n++ {
		id = stem + "-" + strconv.Itoa(n)
	}
	ids[id] = true
	return id
}

// AsTitle makes any text a valid title.
func AsTitle(text string) string { return display.Truncate(Literally(text), 70) }

// Literally returns text on one line, with nothing that a template would take for a placeholder.
func Literally(text string) string {
	for strings.Contains(text, "{{") {
		text = strings.ReplaceAll(text, "{{", "{ {")
	}
	return strings.Join(strings.Fields(text), " ")
}

// CategoryOf returns the category that another tool's word stands for, or "".
func CategoryOf(word string) string {
	word = strings.ToLower(word)
	for _, meant := range slices.Concat([]string{word, strings.TrimSuffix(word, "s")}, synonyms[word]) {
		if slices.Contains(rule.Categories, meant) {
			return meant
		}
	}
	return ""
}
