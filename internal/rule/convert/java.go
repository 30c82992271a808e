package convert

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// javaEscapes gives RE2's spelling of Java's escapes, as the inside of a class.
var javaEscapes = map[string]string{
	`\h`: ` \t`, `\R`: `\n`, `\v`: `\n`,
	`\p{Alpha}`: "[:alpha:]", `\p{Alnum}`: "[:alnum:]", `\p{Digit}`: "0-9", `\p{XDigit}`: "[:xdigit:]",
	`\p{Lower}`: "a-z", `\p{Upper}`: "A-Z", `\p{Punct}`: "[:punct:]", `\p{Space}`: `\s`, `\p{Blank}`: ` \t`,
	`\p{Graph}`: "[:graph:]", `\p{Print}`: "[:print:]", `\p{ASCII}`: "[:ascii:]", `\p{Cntrl}`: "[:cntrl:]",
}

// translator rewrites one Java regular expression for RE2. It works on the
// text rather than on a syntax tree, so that people still recognise the result.
type translator struct {
	rest string
	// name returns the name for a group that must capture, or "".
	name   func(group int) string
	groups int
	err    error
}

// translate returns the expression's top-level pieces, each with its repeat.
// What RE2 lacks and also refuses, such as lookaround, is passed on as it is.
func translate(java string, name func(group int) string) ([]string, error) {
	const longest = 4096
	if len(java) > longest {
		return nil, errors.New("it is longer than 4096 bytes")
	}
	t := &translator{rest: java, name: name}
	var pieces []string
	for depth := 0; t.rest != ""; {
		token := t.token()
		if last := len(pieces) - 1; last >= 0 && (depth > 0 || token != "" && strings.ContainsAny(token[:1], "*+?{")) {
			pieces[last] += token
		} else if token != "" {
			pieces = append(pieces, token)
		}
		if token == ")" {
			depth--
		} else if strings.HasPrefix(token, "(") && !strings.HasSuffix(token, ")") {
			depth++
		}
	}
	return pieces, t.err
}

func (t *translator) take(n int) string {
	taken := t.rest[:min(n, len(t.rest))]
	t.rest = t.rest[len(taken):]
	return taken
}

// through takes the text up to and with end, or all of it.
func (t *translator) through(end string) string {
	before, _, _ := strings.Cut(t.rest, end)
	return t.take(len(before) + len(end))
}

func (t *translator) token() string {
	switch t.rest[0] {
	case '\\':
		return t.escape(false)
	case '[':
		return t.class()
	case '(':
		return t.group()
	case '{':
		return t.through("}")
	case '\n':
		t.take(1)
		return `\n`
	}
	_, size := utf8.DecodeRuneInString(t.rest)
	return t.take(size)
}

func (t *translator) escape(inClass bool) string {
	_, size := utf8.DecodeRuneInString(t.rest[1:])
	escape := t.take(1 + size)
	switch {
	case escape == `\Q`:
		return regexp.QuoteMeta(strings.TrimSuffix(t.through(`\E`), `\E`))
	case escape == `\u`:
		escape = `\x{` + t.take(4) + "}"
	case escape == `\x` && !strings.HasPrefix(t.rest, "{"):
		escape += t.take(2)
	case strings.HasPrefix(t.rest, "{") && strings.ContainsAny(escape, "pPx"):
		escape += t.through("}")
	case escape == `\Z`:
		return "$"
	case size > 1, !inClass && strings.ContainsAny(escape, " :'\"/-=,;<>!@#%&_~"):
		return escape[1:]
	}
	if slices.Contains([]string{`\e`, `\x1b`, `\x{001b}`, `\x{1b}`}, strings.ToLower(escape)) || escape == `\0` && strings.HasPrefix(t.rest, "33") {
		t.err = errors.New("it looks for a colour code, and rules see lines without them")
	}
	inside, differs := javaEscapes[escape]
	switch {
	case !differs:
		return escape
	case inClass || inside == `\n`:
		return inside
	}
	return "[" + inside + "]"
}

func (t *translator) class() string {
	class := t.take(1)
	for t.rest != "" && (t.rest[0] != ']' || class == "[" || class == "[^") {
		switch {
		case t.rest[0] == '\\':
			class += t.escape(true)
		case t.rest[0] == '[' || strings.HasPrefix(t.rest, "&&"):
			t.err = errors.New("RE2 has no class inside a class and no &&; write the characters out in one [...]")
			fallthrough
		default:
			class += t.take(1)
		}
	}
	return class + t.take(1)
}

func (t *translator) group() string {
	open := t.take(1)
	named := strings.HasPrefix(t.rest, "?<") && !strings.HasPrefix(t.rest, "?<=") && !strings.HasPrefix(t.rest, "?<!")
	if named {
		t.through(">")
	}
	if named || !strings.HasPrefix(t.rest, "?") {
		t.groups++
		if name := t.name(t.groups); name != "" {
			return "(?P<" + name + ">"
		}
		return open
	}
	end := len(t.rest) - len(strings.TrimLeft(t.rest[1:], "idmsuxU-"))
	if !strings.HasPrefix(t.rest[end:], ")") && !strings.HasPrefix(t.rest[end:], ":") {
		return open + t.take(1)
	}
	// On one line only i and x matter, and U would mean something else to RE2.
	flags := strings.NewReplacer("d", "", "m", "", "s", "", "u", "", "U", "").Replace(t.take(end))
	if open += strings.TrimSuffix(flags, "-") + t.take(1); open == "(?)" {
		return ""
	}
	return open
}

// branches splits pieces at each top-level |, and takes a leading (?i) off as their common flags.
func branches(pieces []string) (flags string, all [][]string) {
	all = [][]string{nil}
	for _, piece := range pieces {
		last := len(all) - 1
		switch {
		case piece == "(?i)" && last == 0 && !slices.ContainsFunc(all[0], func(p string) bool { return p != "^" && !isAnything(p) }):
			flags = piece
		case piece == "|":
			all = append(all, nil)
		default:
			all[last] = append(all[last], piece)
			if piece == "(?i)" { // it holds in the later branches too, so they must stay together
				return "", [][]string{{"(?:" + strings.Join(pieces, "") + ")"}}
			}
		}
	}
	return flags, all
}

// isAnything reports whether piece matches any stretch of text, even an empty one.
func isAnything(piece string) bool {
	for _, group := range []string{"(?:", "("} {
		if inside, ok := strings.CutPrefix(piece, group); ok && strings.HasSuffix(inside, "*)") || ok && strings.HasSuffix(inside, "*?)") {
			return isAnything(strings.TrimSuffix(inside, ")"))
		}
	}
	return slices.Contains([]string{".*", `[\s\S]*`, `[\S\s]*`, `(.|\n)*`, `(?:.|\n)*`}, strings.TrimSuffix(piece, "?"))
}

// lineRegex joins the pieces of one line, anchored where asked. A leading or
// trailing .* says no more than the lack of an anchor, so both go.
func lineRegex(pieces []string, atStart, atEnd bool) string {
	for len(pieces) > 0 && (pieces[0] == "^" || isAnything(pieces[0])) {
		atStart, pieces = pieces[0] == "^", pieces[1:]
	}
	for last := len(pieces) - 1; last >= 0 && (pieces[last] == "$" || isAnything(pieces[last])); last-- {
		atEnd, pieces = pieces[last] == "$", pieces[:last]
	}
	regex := strings.Join(pieces, "")
	if regex == "" {
		return ""
	}
	if atStart {
		regex = "^" + regex
	}
	// Rules see a line without its trailing space.
	if trimmed := strings.TrimSuffix(regex, " "); trimmed != regex && atEnd {
		regex = trimmed
	}
	if atEnd {
		regex += "$"
	}
	return regex
}
