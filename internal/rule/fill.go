package rule

import "strings"

// Placeholders returns the names that template holds as {{name}}.
func Placeholders(template string) []string {
	var names []string
	for {
		_, name, rest, found := cutPlaceholder(template)
		if !found {
			return names
		}
		names, template = append(names, name), rest
	}
}

// Fill replaces each {{name}} in template with its capture. A placeholder with
// no capture is dropped with the quotes, brackets and space that it leaves
// empty. Captures are never read as templates.
func Fill(template string, captures map[string]string) string {
	filled := ""
	for {
		before, name, rest, found := cutPlaceholder(template)
		if !found {
			return filled + template
		}
		if value := captures[name]; value != "" {
			filled, template = filled+before+value, rest
		} else {
			filled, template = closeGap(filled+before, rest)
		}
	}
}

func cutPlaceholder(s string) (before, name, after string, found bool) {
	for from := 0; ; from++ {
		open := strings.Index(s[from:], "{{")
		if open < 0 {
			return s, "", "", false
		}
		from += open
		inside := strings.TrimLeft(s[from+2:], " ")
		tail := strings.TrimLeftFunc(inside, isNameRune)
		name = inside[:len(inside)-len(tail)]
		if after, closed := strings.CutPrefix(strings.TrimLeft(tail, " "), "}}"); closed && name != "" {
			return s[:from], name, after, true
		}
	}
}

func isNameRune(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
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
