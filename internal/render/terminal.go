package render

import (
	"fmt"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/triage"
)

const (
	terminalLine  = 1000
	terminalTests = 5
)

// Terminal writes reports as text. The zero value uses no colour.
type Terminal struct{ Color bool }

func (t Terminal) paint(sgr, s string) string {
	if !t.Color {
		return s
	}
	return "\x1b[" + sgr + "m" + s + "\x1b[0m"
}

func (t Terminal) bold(s string) string { return t.paint("1", s) }
func (t Terminal) dim(s string) string  { return t.paint("2", s) }

// Report explains one log. No text of the log can drive the terminal.
func (t Terminal) Report(report *triage.Report) string {
	blocks := []string{t.outcome(report)}
	for i, finding := range report.Findings {
		blocks = append(blocks, t.finding(i+1, finding))
	}
	if report.Omitted > 0 {
		blocks = append(blocks, fmt.Sprintf("Left out: %s, less likely than those above.", display.Count(report.Omitted, "more finding")))
	}
	if report.Truncated {
		blocks = append(blocks, fmt.Sprintf("The log is over the size limit; what follows line %d was not read.", report.Lines))
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

func (t Terminal) outcome(report *triage.Report) string {
	read := t.dim(" (" + display.Count(report.Lines, "line") + ")")
	causes := display.Count(len(report.Findings), "cause")
	switch {
	case report.Lines == 0 && len(report.Findings) == 0:
		return "The log is empty."
	case report.Outcome == triage.Passed:
		return t.paint("1;32", "The build passed.") + read
	case report.Outcome == triage.Failed && len(report.FailedSteps) > 0:
		return t.paint("1;31", "The build failed") + " in " + firstOf(each(report.FailedSteps, display.Printable), inline, ", ") + ": " + causes + "." + read
	case report.Outcome == triage.Failed:
		return t.paint("1;31", "The build failed") + ": " + causes + "." + read
	case len(report.Findings) > 0:
		return t.paint("1;33", "The log does not say how the build ended") + ": " + display.Count(len(report.Findings), "possible cause") + "." + read
	}
	return "No failure found, and the log does not say how the build ended." + read + "\nIf you know that it failed, add --failed."
}

func (t Terminal) finding(number int, finding triage.Finding) string {
	details := []string{finding.Category}
	if finding.Transient {
		details = append(details, "a re-run may pass")
	}
	if finding.Count > 1 {
		details = append(details, fmt.Sprintf("%d times", finding.Count))
	}
	lines := []string{t.bold(fmt.Sprintf("%d. %s", number, display.Printable(finding.Title))) + t.dim("  "+strings.Join(details, ", "))}
	for _, line := range excerpt(finding, terminalLine) {
		if strings.HasPrefix(line, ">") {
			line = t.paint("31", line)
		}
		lines = append(lines, line)
	}
	field := func(label, value string) {
		if value != "" {
			lines = append(lines, t.dim(fmt.Sprintf("%-12s", label))+display.Printable(value))
		}
	}
	field("step", finding.Step)
	for _, test := range finding.Tests[:min(len(finding.Tests), terminalTests)] {
		field("test", test)
	}
	if more := len(finding.Tests) - terminalTests; more > 0 {
		field("", fmt.Sprintf("and %d more", more))
	}
	if at := finding.Location; at != nil {
		field("at", position(at.File, at.Line))
	}
	field("advice", strings.TrimSpace(finding.Advice))
	field("more", finding.Link)
	field("reproduce", finding.Reproduce)
	field("rule", finding.Rule)
	field("fingerprint", finding.Fingerprint)
	return strings.Join(lines, "\n   ")
}

// Log explains one of a build's logs, under the build's name if it has one.
func (t Terminal) Log(log ci.Log) string {
	heading := ""
	if log.URL != "" {
		heading = t.bold(display.Printable(strings.Join(strings.Fields(log.Child+" "+log.URL), " ")))
		if log.Step != "" {
			heading += " › " + display.Printable(log.Step)
		}
		if log.Ending != "" {
			heading += " (" + string(log.Ending) + ")"
		}
		heading += "\n"
	}
	switch {
	case log.Report != nil:
		return heading + t.Report(log.Report)
	case log.Reason != "":
		return heading + "Not read: " + display.Printable(log.Reason) + ".\n"
	}
	return heading + "The build was ended before it had a result.\n"
}
