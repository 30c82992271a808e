package render

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/internal/text/match"
)

// Limits in characters, but for maxURL, which is in bytes.
const (
	maxName  = 160
	maxTitle = 200
	maxProse = 600
	maxLine  = 240
	maxURL   = 800
)

// zeroWidthSpace is invisible, but a word with it inside is another word to a program.
const zeroWidthSpace = "\u200b"

var (
	// plainWord matches what Markdown leaves alone.
	plainWord = match.Lazy(`^(?:[\pL\pN]+(?:['’-][\pL\pN]+)*%?|\d+(?:[.,]\d+)+|e\.g|i\.e|I/O|C\+\+|[-–—…]|)$`)
	// reference matches plain words that GitHub would turn into a link to an issue or a commit.
	reference = match.Lazy(`(?i)\bGH-\d|\b[0-9a-f]{7,40}\b|^www$`)
	// botCall matches "@name verb", which some bots obey even inside code.
	botCall = match.Lazy(`(^|\W)@([\w-]+(?:\[bot\])?[:,]?[\s\pZ])`)
)

// clip shortens s to about limit characters.
func clip(s string, limit int) string { return display.Shorten(s, display.Width(s, limit)) }

func breakBotCalls(s string) string {
	if !strings.Contains(s, "@") {
		return s
	}
	// A second pass catches a call that follows another at once.
	for range 2 {
		s = botCall().ReplaceAllString(s, "${1}@"+zeroWidthSpace+"${2}")
	}
	return s
}

// fenceFor returns a run of backticks longer than any in s.
func fenceFor(s string, least int) string {
	run := 0
	for _, r := range s {
		if r != '`' {
			run = 0
			continue
		}
		run++
		least = max(least, run+1)
	}
	return strings.Repeat("`", least)
}

// name shows a job's, test's or file's name as code.
func name(s string) string { return code(clip(s, maxName)) }

// code shows s as a code span, where nothing mentions or links.
func code(s string) string {
	s = breakBotCalls(strings.TrimSpace(display.Printable(s)))
	if s == "" {
		s = "?"
	}
	fence := fenceFor(s, 1)
	if len(fence) > 1 {
		s = " " + s + " "
	}
	return fence + s + fence
}

// block shows lines, which must be printable, as a fenced block.
func block(lines []string) string {
	body := breakBotCalls(strings.Join(lines, "\n"))
	fence := fenceFor(body, 3)
	return fence + "text\n" + body + "\n" + fence
}

// prose shows a sentence that may hold a stranger's text. Plain words stay as
// they are. Any other word, and what stands between backticks, becomes code:
// a backslash would stop Markdown, but not GitHub's mentions and references.
// The result must not begin a line.
func prose(s string, limit int) string {
	var out, run []string
	opening := ""
	flush := func(closing string) {
		if len(run) > 0 {
			out = append(out, opening+code(strings.Join(run, " "))+closing)
		}
		run = nil
	}
	for _, w := range words(clip(display.Printable(s), limit)) {
		if !w.quoted && plainWord().MatchString(w.core) && !reference().MatchString(w.core) {
			flush("")
			out = append(out, w.opening+w.core+w.closing)
			continue
		}
		if w.opening != "" || w.quoted {
			flush("")
		}
		if len(run) == 0 {
			opening = w.opening
		}
		run = append(run, w.core)
		if w.closing != "" || w.quoted {
			flush(w.closing)
		}
	}
	flush("")
	return strings.Join(out, " ")
}

// word is a run of text between spaces, with the punctuation around it set apart.
type word struct {
	opening, core, closing string
	// quoted is set if core stood between backticks.
	quoted bool
}

var wordPattern = match.Lazy("([(\"']*)`([^`]+)`([)\"'.,;:!?]*)(?:[\\s\\pZ]|$)|[^\\s\\pZ]+")

func words(s string) []word {
	var all []word
	for _, groups := range wordPattern().FindAllStringSubmatch(s, -1) {
		if groups[2] != "" {
			all = append(all, word{groups[1], groups[2], groups[3], true})
			continue
		}
		rest := strings.TrimLeft(groups[0], `("'`)
		closers := `)"'.,;:!?`
		if strings.ContainsAny(rest, `("`) && rest == groups[0] {
			// The closing bracket of f(x) belongs to the word.
			closers = `.,;:!?`
		}
		core := strings.TrimRight(rest, closers)
		all = append(all, word{opening: groups[0][:len(groups[0])-len(rest)], core: core, closing: rest[len(core):]})
	}
	return all
}

// link makes markdown a link if address is a web page's, and returns it as it is otherwise.
// The result must not begin a line, where it could be read as a link's definition.
func link(markdown, address string) string {
	var target strings.Builder
	for _, b := range []byte(display.WebAddress(address)) {
		if b <= ' ' || b >= 0x7f || strings.IndexByte("()<>`\\\"'|@", b) >= 0 {
			fmt.Fprintf(&target, "%%%02X", b)
		} else {
			target.WriteByte(b)
		}
	}
	if target.Len() == 0 || target.Len() > maxURL {
		return markdown
	}
	// The breaker would spoil an address, such as one to a branch "ok-to-test".
	safe := triggerPhrase().ReplaceAllStringFunc(target.String(), func(phrase string) string {
		return fmt.Sprintf("%s%%%02X%s", phrase[:1], phrase[1], phrase[2:])
	})
	return "[" + markdown + "](" + safe + ")"
}

// triggerPhrase matches what Jenkins' pull-request builder obeys anywhere in a comment.
var triggerPhrase = match.Lazy(`(?i)ok\W+to\W+test|add\W+to\W+whitelist|test\W+this\W+please`)

// breakTriggerPhrases breaks the builder's phrases and the operator's own. It works on a
// whole comment because a phrase's words may stand in different fields or lines.
func breakTriggerPhrases(comment string, phrases []string) string {
	patterns := []*regexp.Regexp{triggerPhrase()}
	for _, phrase := range phrases {
		parts := strings.FieldsFunc(phrase, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		switch {
		case len(parts) == 1:
			// The word of "/retest" is harmless by itself.
			patterns = append(patterns, regexp.MustCompile(`(?i)`+regexp.QuoteMeta(strings.TrimSpace(phrase))))
		case len(parts) > 1:
			patterns = append(patterns, regexp.MustCompile(`(?i)`+strings.Join(parts, `\W+`)))
		}
	}
	for _, pattern := range patterns {
		// A second pass catches a phrase that overlaps the one before it.
		for range 2 {
			comment = pattern.ReplaceAllStringFunc(comment, breakFirstWord)
		}
	}
	return comment
}

func breakFirstWord(phrase string) string {
	inWord := false
	for i, r := range phrase {
		letter := unicode.IsLetter(r) || unicode.IsDigit(r)
		if inWord && letter {
			return phrase[:i] + zeroWidthSpace + phrase[i:]
		}
		inWord = letter
	}
	return phrase
}

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

// firstOf joins up to limit items and counts the others.
func firstOf(items []string, limit int, separator string) string {
	if len(items) <= limit {
		return strings.Join(items, separator)
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:limit], separator), len(items)-limit)
}

func each[T any](items []T, show func(T) string) []string {
	shown := make([]string, len(items))
	for i, item := range items {
		shown[i] = show(item)
	}
	return shown
}
