package match

import "strings"

// minQuickLiteral is the length from which parsing an expression would hardly find a rarer literal.
const minQuickLiteral = 12

// Known is Regex for an expression that is known to be valid. Where the source
// plainly shows a long literal, it is not even parsed until a line holds that.
func Known(expr string) *Pattern {
	literal := quickLiteral(expr)
	if len(literal) < minQuickLiteral {
		return MustRegex(expr)
	}
	return &Pattern{source: expr, literals: []string{Lower(literal)}}
}

// quickLiteral returns the longest run of plain ASCII that stands outside all groups, or "" where in doubt.
func quickLiteral(expr string) string {
	if strings.Contains(expr, `\Q`) || strings.Contains(expr, "[:") {
		return ""
	}
	var longest string
	run := make([]byte, 0, 64)
	end := func() {
		if len(run) > len(longest) {
			longest = string(run)
		}
		run = run[:0]
	}
	for at := 0; at < len(expr); {
		c, next := token(expr, at)
		switch {
		case expr[at] == '|' || expr[at] == '\\' && strings.IndexByte("xpP01234567", expr[at+1]) >= 0:
			return ""
		case at > 0 && strings.HasPrefix(expr[at:], "(?") && !strings.ContainsAny(expr[at:next], ":<"):
			return "" // a count after flags alone would apply to what stands before them
		case strings.IndexByte("?*{", expr[at]) >= 0:
			run = run[:max(0, len(run)-1)] // the last character may be absent
			end()
		case c == 0:
			end()
		default:
			run = append(run, c)
		}
		at = next
	}
	end()
	return longest
}

// token reads one character, escape, class, count or group. It returns the character where that stands for itself, else 0.
func token(expr string, at int) (literal byte, next int) {
	switch c := expr[at]; {
	case c == '\\':
		if c = expr[at+1]; 'a' <= c|0x20 && c|0x20 <= 'z' {
			c = 0
		}
		return c, at + 2
	case c == '[':
		return 0, endOfClass(expr, at)
	case c == '{':
		return 0, len(expr) - len(strings.TrimPrefix(strings.TrimLeft(expr[at+1:], "0123456789,"), "}"))
	case c == '(':
		for next = at + 1; expr[next] != ')'; {
			_, next = token(expr, next)
		}
		return 0, next + 1
	case c >= 0x80 || strings.IndexByte(".^$+?*|", c) >= 0:
		return 0, at + 1
	default:
		return c, at + 1
	}
}

func endOfClass(expr string, at int) int {
	if at++; expr[at] == '^' {
		at++
	}
	for first := true; first || expr[at] != ']'; first = false {
		if expr[at] == '\\' {
			at++
		}
		at++
	}
	return at + 1
}
