// Package display prepares text for people to read, in a report, a comment, a page or a terminal.
package display

import (
	"net/url"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
)

// Printable removes what could move a cursor or reorder text, turns line breaks
// into spaces, and replaces invalid UTF-8.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return r
		case unicode.IsSpace(r) && !unicode.Is(unicode.Zs, r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return -1
		}
		return r
	}, text)
}

// Shorten cuts the middle out of a text that is over limit bytes: a test's id and an error tell most at their ends.
func Shorten(text string, limit int) string {
	const mark = " … "
	if len(text) <= limit {
		return text
	}
	head, tail := (limit-len(mark))*3/5, len(text)-(limit-len(mark))*2/5
	for head > 0 && !utf8.RuneStart(text[head]) {
		head--
	}
	for tail < len(text) && !utf8.RuneStart(text[tail]) {
		tail++
	}
	return text[:head] + mark + text[tail:]
}

// Width returns how many bytes the first n characters of a text take, to give Shorten a limit in characters.
func Width(text string, n int) int {
	for offset := range text {
		if n--; n < 0 {
			return offset
		}
	}
	return len(text)
}

// Truncate cuts off a text after at most limit characters, at a space if one is near.
func Truncate(text string, limit int) string {
	start := text[:Width(text, limit)]
	if start == text {
		return text
	}
	if space := strings.LastIndexByte(start, ' '); space > len(start)/2 {
		start = start[:space]
	}
	return strings.TrimRight(start, " .,:;") + "..."
}

// Number writes a number with commas between the thousands.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count writes "1 job" or "2,000 jobs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// WebAddress returns a stranger's link without its credentials if it leads to a web page, and else nothing.
func WebAddress(link string) string {
	parsed, err := url.Parse(link)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return ""
	}
	parsed.User = nil
	return parsed.String()
}
