package draft

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/fingerprint"
	"github.com/citriage/citriage/internal/text/redact"
)

// part is a stretch of a line: a word, one sign, a run of space, or what varies from run to run.
type part struct {
	text     string
	volatile bool
}

type parts []part

// generalise splits the start of line into parts. What a fingerprint masks is
// volatile, so a draft covers the failures that are grouped with this one.
func generalise(line string) parts {
	for _, clipMark := range []string{" [...] ", "…", "\uFFFD"} {
		line, _, _ = strings.Cut(line, clipMark)
	}
	line = withoutLocation(line)
	stable := slices.DeleteFunc(split(fingerprint.Mask(line)), func(p part) bool { return !p.isWord() })
	var all parts
	length := 0
	for _, p := range split(line) {
		const enough = 120
		if length += len(p.text); length > enough && p.isSpace() {
			break
		}
		if len(stable) > 0 && stable[0].text == p.text {
			stable, p.volatile = stable[1:], p.text == redact.Mask
		} else {
			p.volatile = p.isWord()
		}
		all = all.add(p)
	}
	return all.trimmed()
}

// withoutLocation drops the "file:12:3: " that a compiler puts first, as the same fault may be anywhere.
func withoutLocation(line string) string {
	place, message, found := strings.Cut(line, ": ")
	file := strings.TrimRight(place, "0123456789:(,)")
	if found && file != place && strings.Contains(file, ".") && !strings.Contains(place, " ") {
		return message
	}
	return line
}

func isWordRune(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func (p part) isWord() bool { return isWordRune(rune(p.text[0])) || p.text == redact.Mask }

func (p part) isSpace() bool { return p.text[0] == ' ' || p.text[0] == '\t' }

func split(text string) parts {
	var all parts
	for text != "" {
		rest := strings.TrimLeftFunc(text, isWordRune)
		if rest == text {
			rest = strings.TrimLeft(text, " \t")
		}
		if rest == text {
			rest = strings.TrimPrefix(text, redact.Mask)
		}
		if rest == text {
			_, size := utf8.DecodeRuneInString(text)
			rest = text[size:]
		}
		all, text = append(all, part{text: text[:len(text)-len(rest)]}), rest
	}
	return all
}

// add appends p. Volatile parts with only joining signs between them, such as
// those of a time, a path or a size with its unit, become one.
func (all parts) add(p part) parts {
	between := ""
	for i := len(all) - 1; p.volatile && i >= 0; i-- {
		if all[i].volatile {
			return append(all[:i], part{all[i].text + between + p.text, true})
		}
		if between = all[i].text + between; strings.Trim(between, `.,:-_/\+=&%@~`) != "" && strings.Trim(between, " ") != "" {
			break
		}
	}
	return append(all, p)
}

// trimmed starts at the first fixed word, and drops the signs after the last word.
func (all parts) trimmed() parts {
	says := func(p part) bool {
		return !p.volatile && strings.ContainsFunc(p.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	}
	first := slices.IndexFunc(all, says)
	if first < 0 {
		return nil
	}
	last := len(all) - 1
	for !says(all[last]) && !all[last].volatile {
		last--
	}
	// A bracket or quote that closes the last word stays with it.
	for last+1 < len(all) && strings.ContainsAny(all[last+1].text, "'\")]>`") && !all[last+1].volatile {
		last++
	}
	if first > 0 && strings.ContainsAny(all[first-1].text, "'\"([<`") && !all[first-1].volatile {
		first--
	}
	return all[first : last+1]
}

// isSpecific reports whether the fixed text is more than a word such as "Error".
func (all parts) isSpecific() bool {
	const leastBytes = 8
	return len(strings.ReplaceAll(all.name(), " ", "")) >= leastBytes
}

// name returns the fixed words, without the opening ones that any failure has.
func (all parts) name() string {
	words := strings.FieldsFunc(all.join(func(part) string { return " " }, nil), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	for len(words) > 0 && slices.Contains([]string{"error", "fatal", "err", "failed", "fail", "critical", "e"}, strings.ToLower(words[0])) {
		words = words[1:]
	}
	return strings.Join(words, " ")
}

func (all parts) title() string { return all.join(func(part) string { return "…" }, nil) }

func (all parts) pattern() rule.Pattern {
	if !slices.ContainsFunc(all, func(p part) bool { return p.volatile || p.isSpace() && p.text != " " || isRegexSign(p) }) {
		return rule.Pattern{Text: all.title()}
	}
	return rule.Pattern{Regex: all.join(wildcard, func(p part) string {
		if p.isSpace() && p.text != " " {
			return `\s+`
		}
		return quoteSign(p.text)
	})}
}

// isRegexSign finds what would make a check ask whether literal text was meant as a regex.
func isRegexSign(p part) bool { return p.text == "*" || p.text == "+" || p.text == "?" }

func quoteSign(text string) string {
	if r, _ := utf8.DecodeRuneInString(text); unicode.IsControl(r) {
		return "."
	}
	return regexp.QuoteMeta(text)
}

func wildcard(p part) string {
	switch {
	case strings.Trim(p.text, "0123456789") == "":
		return `\d+`
	case strings.Trim(p.text, "0123456789.,:") == "":
		return `[\d.,:]+`
	case strings.Contains(p.text, " ") || strings.Contains(p.text, redact.Mask):
		return ".+"
	}
	return `\S+`
}

// join writes the parts through these functions. A nil fixed leaves text as it is.
func (all parts) join(volatile, fixed func(part) string) string {
	var text strings.Builder
	for _, p := range all {
		switch {
		case p.volatile:
			text.WriteString(volatile(p))
		case fixed != nil:
			text.WriteString(fixed(p))
		default:
			text.WriteString(p.text)
		}
	}
	return text.String()
}
