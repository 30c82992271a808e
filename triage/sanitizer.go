package triage

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/internal/text/redact"
	"github.com/citriage/citriage/triage/internal/format"
)

// sanitizer is the only way by which a log's text reaches a report. It redacts first and shortens after.
type sanitizer struct {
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

func (z sanitizer) name(text string) string {
	if z.hide {
		return ""
	}
	return display.Shorten(display.Printable(z.redactor.String(text)), maxNameLength)
}

func (z sanitizer) names(texts []string) []string {
	names := []string{}
	for _, text := range texts[:min(len(texts), maxListed)] {
		if name := z.name(text); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// command returns a command only if it can be given whole.
func (z sanitizer) command(text string) string {
	if z.name(text) != text {
		return ""
	}
	return text
}

func (z sanitizer) excerpt(c *cause) []ExcerptLine {
	excerpt := []ExcerptLine{}
	if z.hide {
		return excerpt
	}
	lines := c.excerpt()
	redacted := z.redactAmong(lines, slices.Concat(c.members[:min(len(c.members), maxExcerptLines)], c.members[0].alternatives))
	for _, line := range lines {
		excerpt = append(excerpt, ExcerptLine{line.Number, display.Shorten(display.Printable(redacted[line.Number]), maxLineLength)})
	}
	return excerpt
}

// redactAmong redacts lines together with their neighbours, which may show that they are part of a secret.
func (z sanitizer) redactAmong(lines []logtext.Line, candidates []*candidate) map[int]string {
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
		texts[i] = display.Printable(line.Text)
	}
	redacted := map[int]string{}
	for i, text := range z.redactor.Lines(texts) {
		redacted[all[i].Number] = text
	}
	return redacted
}

// captures returns a hit's captures, but for those that lie in a secret: out of its line, a secret may not look like one.
func (z sanitizer) captures(h hit, c *candidate) map[string]string {
	if z.hide || len(h.captures) == 0 {
		return nil
	}
	sources := append([]logtext.Line{h.line}, h.earlier...)
	redacted := z.redactAmong(sources, []*candidate{c})
	safe := map[string]string{}
	for name, value := range h.captures {
		value = display.Printable(value)
		hidden := slices.ContainsFunc(sources, func(line logtext.Line) bool {
			return strings.Count(redacted[line.Number], value) < strings.Count(display.Printable(line.Text), value)
		})
		if safe[name] = redact.Mask; !hidden {
			safe[name] = display.Shorten(strings.ReplaceAll(z.redactor.String(value), "`", "'"), maxCaptureLength)
		}
	}
	return safe
}

// quote returns a message for a title, in backticks. Where its line holds a secret, it quotes the whole line redacted.
func (z sanitizer) quote(line logtext.Line, message string, c *candidate) string {
	const longest = 90
	if redacted := z.redactAmong([]logtext.Line{line}, []*candidate{c})[line.Number]; redacted != display.Printable(line.Text) {
		message = redacted
	}
	message = z.redactor.String(display.Printable(message))
	return "`" + display.Shorten(strings.Join(strings.Fields(strings.ReplaceAll(message, "`", "'")), " "), longest) + "`"
}
