package redact

import "strings"

// window is how much of a value is read to judge it, which keeps the time for
// a line in proportion to its length.
const window = 512

const (
	// stateWords say whether there is a secret, or what type it has.
	stateWords = " true false none null nil undefined yes no on off unset set empty missing required optional " +
		"hidden masked redacted filtered secure sensitive default str string bytes int bool any read write inherit " +
		"include omit same-origin "
	// proseWords start a sentence about a secret.
	proseWords = " a an the is are was were be has have had not no must should can cannot can't could couldn't does did " +
		"will would may to for of in on or and if with without from as at by via instead when that this it its you your we please " +
		"invalid incorrect wrong bad expired expected unexpected unknown unable failed failure error denied permission " +
		"unauthorized forbidden authentication command field value input parameter variable unbound flag option argument " +
		"too only none null nil missing required empty undefined found provided given using used need needs requires " +
		"get post put open context connection timeout request response status line "
)

// value is the text after a name, without its quotes.
type value struct {
	span
	text   string
	quoted bool
}

// readValue returns the value that starts at i.
func readValue(line string, i int) value {
	if strings.HasPrefix(line[i:], "b'") || strings.HasPrefix(line[i:], "u'") || strings.HasPrefix(line[i:], `b"`) {
		i++
	}
	open := i
	for open < len(line) && line[open] == '\\' {
		open++
	}
	if !quotes.at(line, open) {
		end := bareEnd(line, i)
		return value{span{i, end}, line[i:end], false}
	}
	quote, start := line[i:open+1], open+1
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(line[i:], triple) {
		quote, start = triple, i+len(triple)
	}
	end := start
	for end < len(line) && !strings.HasPrefix(line[end:], quote) {
		if line[end] == '\\' {
			end++
		}
		end++
	}
	end = min(end, len(line))
	return value{span{start, end}, line[start:end], true}
}

// bareEnd returns the end of a value that has no quotes. A password may hold
// any sign, so one ends it only before the next pair or at the end of the word.
func bareEnd(line string, start int) int {
	end := start
	for ; end < len(line) && !blanks.at(line, end); end++ {
		if strings.IndexByte("&;,", line[end]) >= 0 {
			if next := dotted.skip(line, end+1); next > end+1 && equals.at(line, next) {
				break
			}
		}
		if quotes.at(line, end) && end+1 < len(line) && strings.IndexByte(",}])>", line[end+1]) >= 0 {
			break
		}
	}
	return start + len(strings.TrimRight(line[start:end], `,;)]}"'`+"`\\"))
}

// isPlaceholder reports whether text stands for a secret and is none.
func isPlaceholder(text string) bool {
	switch {
	case strings.Trim(text, `*xX•._-?<>[](){}|&:=\ `) == "", among(stateWords, strings.ToLower(strings.Trim(text, "[]()<>."))):
		return true
	case hasAnyPrefix(text, "${", "$(", "{{", "#{", "%("), strings.HasPrefix(text, "%") && len(text) == 2:
		return true
	case text[0] == '$':
		name := strings.TrimPrefix(text[1:], "env:")
		return isUpperSnake(name) || lowers.spells(name) || word.spells(name) && strings.Contains(name, "_")
	case text[0] == '<' || text[0] == '{' || text[0] == '%':
		return (letters | underscore | hyphen | dot | blanks).spells(strings.TrimRight(text[1:], ">}%"))
	}
	return false
}

// isMetavariable reports whether text names a secret, as TOKEN does in a usage line.
func isMetavariable(text string) bool {
	return (uppers | underscore).spells(text) && kindOfName(text) != public
}

// isVersion reports whether text is what follows a package such as PyJWT or jsonwebtoken.
func isVersion(text string) bool {
	text = strings.TrimLeft(text, "^~>=v")
	end := digits.skip(text, 0)
	return end > 0 && end <= 4 && dot.at(text, end) && digits.at(text, end+1) && len(text) <= 16
}

// isPath reports whether text says where a secret is kept.
func isPath(text string) bool {
	rooted := hasAnyPrefix(text, "/", "./", "../", "~/") || len(text) > 2 && text[1:3] == `:\`
	return rooted && (!(base64Std | equals).spells(text) || strings.Count(text, "/") > 1 && !looksEncoded(text))
}

// isCode reports whether an unquoted value is an expression, as in quoted source.
func isCode(text string) bool {
	text = strings.TrimLeft(text, "&*@:!")
	end := dotted.skip(text, 0)
	switch {
	case hasAnyPrefix(text, "{", "[", "("):
		return true
	case !(letters | underscore).at(text, 0), looksGenerated(text[:end]):
		return false
	case end < len(text):
		return hasAnyPrefix(text[end:], "(", "[", "<", "::", "})") || text[end:] == ":"
	}
	return digits.count(text) == 0 && (strings.ContainsAny(text, "._") || kindOfName(text) != public) && !strings.Contains(text, "-")
}

func isProse(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return among(proseWords, strings.ToLower(strings.TrimRight(first, ".,:;!")))
}

// isOpaque reports whether text can only be a credential.
func isOpaque(text string) bool {
	return len(text) >= 16 && tokenBytes.spells(strings.ReplaceAll(text, "%", "")) && !isPath(text) &&
		(looksGenerated(text) || len(text) >= 24 && looksEncoded(text))
}

// mixesKinds reports whether text is more than a word, a number or a name.
func mixesKinds(text string) bool {
	text = strings.TrimRight(text, ".:!?")
	return len(text) >= 6 && letters.count(text) > 0 && (!(letters | hyphen | underscore | dot).spells(text) || looksGenerated(text))
}
