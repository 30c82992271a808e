package web

import (
	"fmt"
	"html/template"
	"slices"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/triage"
)

func formats() template.FuncMap {
	return template.FuncMap{
		"number":    display.Number,
		"count":     display.Count,
		"spans":     spans,
		"address":   display.WebAddress,
		"excerpt":   excerpt,
		"brief":     brief,
		"sparkline": sparkline,
		"explained": ci.Explained,
		"printable": display.Printable,
		"percent":   func(part, whole int) int { return 100 * part / max(whole, 1) },
	}
}

func ago(age time.Duration) string {
	switch hours := int(age.Hours()); {
	case age < time.Minute:
		return "just now"
	case hours < 1:
		return fmt.Sprintf("%d min ago", int(age.Minutes()))
	case hours < 48:
		return display.Count(hours, "hour") + " ago"
	default:
		return display.Count(hours/24, "day") + " ago"
	}
}

// span is a part of a title or of advice.
type span struct {
	Text string
	Code bool
}

// spans sets apart what stands between backticks.
func spans(text string) []span {
	parts := strings.Split(text, "`")
	if len(parts)%2 == 0 {
		return []span{{Text: text}}
	}
	all := make([]span, len(parts))
	for i, part := range parts {
		all[i] = span{part, i%2 == 1}
	}
	return all
}

// logLine is a line of a log as a page shows it.
type logLine struct {
	Number int
	Text   string
	Marked bool
	// AfterGap is set where lines were left out before this one.
	AfterGap bool
	Remarks  []remark
}

// remark says why rules that match a line do not count. Reason is empty for the one that names the cause.
type remark struct {
	Rules  []string
	Reason string
}

func excerpt(finding triage.Finding) []logLine {
	lines := make([]logLine, len(finding.Excerpt))
	for i, line := range finding.Excerpt {
		lines[i] = logLine{Number: line.Line, Text: line.Text, Marked: line.Line == finding.Line}
	}
	return markGaps(lines)
}

// brief keeps the marked line and its nearest neighbours.
func brief(lines []logLine) []logLine {
	at := max(slices.IndexFunc(lines, func(line logLine) bool { return line.Marked }), 0)
	return markGaps(lines[max(at-contextLines, 0):min(at+contextLines+1, len(lines))])
}

func markGaps(lines []logLine) []logLine {
	for i := range lines {
		lines[i].AfterGap = i > 0 && lines[i].Number > lines[i-1].Number+1
	}
	return lines
}
