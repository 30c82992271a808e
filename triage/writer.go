package triage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/internal/text/redact"
	"github.com/citriage/citriage/triage/internal/format"
)

// writer is the only way by which a log's text reaches a report. It redacts first and shortens after.
type writer struct {
	redactor *redact.Redactor
	// hide leaves all of the log's text out.
	hide bool
}

// These are lengths in bytes.
const (
	maxLineLength    = 400
	maxNameLength    = 500
	maxCaptureLength = 120
)

func (w writer) name(text string) string {
	if w.hide {
		return ""
	}
	return shorten(printable(w.redactor.String(text)), maxNameLength)
}

func (w writer) names(texts []string) []string {
	names := []string{}
	for _, text := range texts[:min(len(texts), maxListed)] {
		if name := w.name(text); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// command returns a command only if it can be given whole.
func (w writer) command(text string) string {
	if w.name(text) != text {
		return ""
	}
	return text
}

func (w writer) excerpt(c *cause) []ExcerptLine {
	excerpt := []ExcerptLine{}
	if w.hide {
		return excerpt
	}
	lines := c.excerpt()
	redacted := w.redactAmong(lines, slices.Concat(c.members[:min(len(c.members), maxExcerptLines)], c.members[0].rivals))
	for _, line := range lines {
		excerpt = append(excerpt, ExcerptLine{line.Number, shorten(printable(redacted[line.Number]), maxLineLength)})
	}
	return excerpt
}

// redactAmong redacts lines together with their neighbours, which may show that they are part of a secret.
func (w writer) redactAmong(lines []logtext.Line, candidates []*candidate) map[int]string {
	all := slices.Clone(lines)
	for _, c := range candidates {
		if c.Kind == format.Line {
			all = append(all, c.around.Lines()...)
		}
		for _, row := range c.Rows {
			all = append(all, row.Line)
		}
	}
	slices.SortStableFunc(all, func(a, b logtext.Line) int { return a.Number - b.Number })
	all = slices.CompactFunc(all, func(a, b logtext.Line) bool { return a.Number == b.Number })
	texts := make([]string, len(all))
	for i, line := range all {
		texts[i] = printable(line.Text)
	}
	redacted := map[int]string{}
	for i, text := range w.redactor.Lines(texts) {
		redacted[all[i].Number] = text
	}
	return redacted
}

// captures returns a hit's captures, but for those that lie in a secret: out of its line, a secret may not look like one.
func (w writer) captures(h hit, c *candidate) map[string]string {
	if w.hide || len(h.captures) == 0 {
		return nil
	}
	sources := append([]logtext.Line{h.line}, h.earlier...)
	redacted := w.redactAmong(sources, []*candidate{c})
	safe := map[string]string{}
	for name, value := range h.captures {
		value = printable(value)
		hidden := slices.ContainsFunc(sources, func(line logtext.Line) bool {
			return strings.Count(redacted[line.Number], value) < strings.Count(printable(line.Text), value)
		})
		if safe[name] = redact.Mask; !hidden {
			safe[name] = shorten(strings.ReplaceAll(w.redactor.String(value), "`", "'"), maxCaptureLength)
		}
	}
	return safe
}

// quote returns a message for a title, in backticks. Where its line holds a secret, it quotes the whole line redacted.
func (w writer) quote(line logtext.Line, message string, c *candidate) string {
	const longest = 90
	if redacted := w.redactAmong([]logtext.Line{line}, []*candidate{c})[line.Number]; redacted != printable(line.Text) {
		message = redacted
	}
	message = w.redactor.String(printable(message))
	return "`" + shorten(strings.Join(strings.Fields(strings.ReplaceAll(message, "`", "'")), " "), longest) + "`"
}

// printable drops what could move a terminal's cursor or reorder text, and mends invalid UTF-8.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, text)
}

// shorten keeps a long text's start and end.
func shorten(text string, limit int) string {
	const mark = " … "
	if len(text) <= limit {
		return text
	}
	head, tail := (limit-len(mark))*3/5, len(text)-(limit-len(mark))*2/5
	for !utf8.RuneStart(text[head]) {
		head--
	}
	for tail < len(text) && !utf8.RuneStart(text[tail]) {
		tail++
	}
	return text[:head] + mark + text[tail:]
}
