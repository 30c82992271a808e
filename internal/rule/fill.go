package rule

import (
	"strings"

	"github.com/citriage/citriage/internal/text/match"
)

var placeholder = match.Lazy(`\{\{ *(\w+) *\}\}`)

// Placeholders returns the names that template holds as {{name}}.
func Placeholders(template string) (names []string) {
	for _, groups := range placeholder().FindAllStringSubmatch(template, -1) {
		names = append(names, groups[1])
	}
	return names
}

// Fill replaces each {{name}} in template with its capture. A placeholder with
// no capture is dropped with the quotes, brackets and space that it leaves
// empty. Captures are never read as templates.
func Fill(template string, captures map[string]string) string {
	filled := ""
	for {
		at := placeholder().FindStringSubmatchIndex(template)
		if at == nil {
			return filled + template
		}
		before, name, rest := template[:at[0]], template[at[2]:at[3]], template[at[1]:]
		if value := captures[name]; value != "" {
			filled, template = filled+before+value, rest
		} else {
			filled, template = closeGap(filled+before, rest)
		}
	}
}

// closeGap tidies the text on both sides of a dropped placeholder.
func closeGap(left, right string) (string, string) {
	for _, pair := range []string{"``", "''", `""`, "()", "[]"} {
		if strings.HasSuffix(left, pair[:1]) && strings.HasPrefix(right, pair[1:]) {
			left, right = left[:len(left)-1], right[1:]
		}
	}
	switch {
	case strings.Count(left, "`")%2 == 1:
		// Inside a command, a gap would change what the command does.
		return left + "...", right
	case left == "":
		return "", strings.TrimLeft(right, " :,")
	case right == "" || right[0] == '.' || right[0] == '\n':
		return strings.TrimRight(left, " :,"), right
	case strings.ContainsRune(" ,;:)!?", rune(right[0])):
		return strings.TrimRight(left, " "), right
	}
	return left, right
}
