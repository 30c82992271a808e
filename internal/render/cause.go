package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/triage"
)

const (
	maxExcerptLines = 20
	// inline is how many jobs or tests a cause names before it folds the list.
	inline = 3
)

func (p *page) causes() {
	open := min(len(p.Causes), p.limits.open)
	for i := range open {
		p.cause(i)
	}
	if open == len(p.Causes) {
		return
	}
	p.fold(display.Count(len(p.Causes)-open, "more cause"), func() {
		full := min(len(p.Causes), open+p.limits.folded)
		for i := open; i < full; i++ {
			p.cause(i)
		}
		var lines []string
		for i := full; i < len(p.Causes); i++ {
			lines = append(lines, p.title(i)+" · in "+firstOf(each(places(p.Causes[i]), place), 1, ""))
		}
		if len(lines) > 0 {
			p.add("Excerpts are left out from here on, to keep this comment short.")
		}
		p.list(lines, p.limits.listed)
	})
}

func (p *page) title(i int) string {
	cause := p.Causes[i]
	finding := cause.Finding()
	number := ""
	if len(p.Causes) > 1 {
		number = fmt.Sprintf("%d. ", i+1)
	}
	parts := []string{"**" + number + cmp.Or(prose(finding.Title, maxTitle), "Failure") + "**"}
	if finding.Category != "unknown" {
		parts = append(parts, prose(finding.Category, maxName))
	}
	if verdict := p.verdict(cause.Verdict); verdict != "" {
		parts = append(parts, verdict)
	}
	return strings.Join(parts, " · ")
}

func (p *page) cause(i int) {
	cause := p.Causes[i]
	finding := cause.Finding()
	all, tests := places(cause), cause.Tests()
	lines := []string{p.title(i)}
	if where := breadcrumb(cause); where != "" {
		lines = append(lines, where)
	}
	if source := source(cause); source != "" {
		lines = append(lines, source)
	}
	// The backslash is a line break in every Markdown, not only in GitHub's comments.
	p.add("%s", strings.Join(lines, "\\\n"))
	if len(finding.Excerpt) > 0 {
		p.add("%s", block(excerpt(finding, maxLine)))
	}
	if advice := advice(finding); advice != "" {
		p.add("%s", advice)
	}
	if len(all) > inline {
		p.fold(fmt.Sprintf("All %d jobs", len(all)), func() {
			p.list(each(all, func(at ci.Place) string { return "In " + placeWithEnding(at) }), p.limits.items)
		})
	}
	if len(tests) > 1 {
		p.fold(fmt.Sprintf("All %d tests", len(tests)), func() { p.list(each(tests, name), min(30, p.limits.items)) })
	}
}

// places lists, once each, the logs that show the cause.
func places(cause ci.Cause) []ci.Place {
	var all []ci.Place
	for _, occurrence := range cause.Occurrences {
		if !slices.Contains(all, occurrence.Place) {
			all = append(all, occurrence.Place)
		}
	}
	return all
}

// breadcrumb leads from the job to the step to the test.
func breadcrumb(cause ci.Cause) string {
	first := cause.Occurrences[0]
	var path []string
	if first.Place.Job != "" {
		path = append(path, firstOf(each(places(cause), placeWithEnding), inline, ", "))
	}
	outer := common(cause, func(o ci.Occurrence) string { return o.Place.Step })
	if outer != "" {
		path = append(path, link(name(outer), first.Place.StepURL))
	}
	// An Actions log calls a step "Run" and its command, where the API has the step's own name.
	inner := common(cause, func(o ci.Occurrence) string { return o.Finding.Step })
	if inner != "" && inner != outer && (outer == "" || !strings.HasPrefix(inner, "Run ")) {
		path = append(path, name(inner))
	}
	if tests := cause.Tests(); len(tests) > 0 {
		path = append(path, firstOf(each(tests, name), 1, ""))
	}
	if len(path) == 0 {
		return ""
	}
	return "In " + strings.Join(path, " › ")
}

// common returns a field of the cause's occurrences if they all share it.
func common(cause ci.Cause, field func(ci.Occurrence) string) string {
	first := field(cause.Occurrences[0])
	if slices.ContainsFunc(cause.Occurrences, func(o ci.Occurrence) bool { return field(o) != first }) {
		return ""
	}
	return first
}

func source(cause ci.Cause) string {
	at := cause.Source
	if at == nil {
		return ""
	}
	line := "At " + link(name(position(at.Path, at.Line)), at.URL)
	if at.Touched {
		return line + ", a file that this pull request changes"
	}
	return line
}

func position(path string, line int) string {
	if line == 0 {
		return path
	}
	return fmt.Sprintf("%s:%d", path, line)
}

func advice(finding triage.Finding) string {
	var parts []string
	if text := prose(finding.Advice, maxProse); text != "" {
		parts = append(parts, text)
	}
	if more := link("More", finding.Link); more != "More" {
		parts = append(parts, more+".")
	}
	// A shortened command would be a wrong one.
	if finding.Reproduce != "" && len(finding.Reproduce) <= maxProse {
		parts = append(parts, "Reproduce: "+code(finding.Reproduce))
	}
	if len(parts) == 0 {
		return ""
	}
	return "→ " + strings.Join(parts, " ")
}

// excerpt numbers a finding's lines and points at the one that states the cause.
// The gutter also keeps log text from the start of a line, where bots look for commands.
func excerpt(finding triage.Finding, width int) []string {
	lines := finding.Excerpt
	if len(lines) > maxExcerptLines {
		key := slices.IndexFunc(lines, func(l triage.ExcerptLine) bool { return l.Line == finding.Line })
		start := max(0, min(key-maxExcerptLines/2, len(lines)-maxExcerptLines))
		lines = lines[start : start+maxExcerptLines]
	}
	digits := 0
	for _, line := range lines {
		digits = max(digits, len(lineNumber(line)))
	}
	var shown []string
	for i, line := range lines {
		if i > 0 && line.Line > lines[i-1].Line+1 {
			shown = append(shown, fmt.Sprintf("  %*s ⋮", digits, ""))
		}
		pointer := " "
		if line.Line > 0 && line.Line == finding.Line && len(lines) > 1 {
			pointer = ">"
		}
		shown = append(shown, strings.TrimRight(fmt.Sprintf("%s %*s | %s", pointer, digits, lineNumber(line), clip(display.Printable(line.Text), width)), " \t"))
	}
	return shown
}

// lineNumber is empty for a line of a test report, which is not in the log.
func lineNumber(line triage.ExcerptLine) string {
	if line.Line <= 0 {
		return ""
	}
	return strconv.Itoa(line.Line)
}

func (p *page) verdict(verdict ci.Verdict) string {
	if len(verdict.Evidence) == 0 {
		return ""
	}
	first, last := verdict.Evidence[0].URL, verdict.Evidence[len(verdict.Evidence)-1].URL
	switch verdict.Kind {
	case ci.OnBase:
		if verdict.Fixed != nil {
			return link("also failed on "+name(p.Base), first) + ", which " + link("has since gone green", verdict.Fixed.URL)
		}
		return link("also fails on "+name(p.Base), first)
	case ci.OtherPRs:
		// Builds are linked, not pull requests, which would each get a note of the mention.
		builds := each(verdict.Evidence, func(e ci.Evidence) string { return link(fmt.Sprintf("PR %d", e.PR), e.URL) })
		return "hitting other PRs, such as " + strings.Join(builds[:min(len(builds), 2)], " and ")
	case ci.Flaky:
		flaky := "flaky: it " + link("failed this way", first) + " and " + link("then passed", last) + " with no change"
		if verdict.MayBeOwn {
			return flaky + ", but this pull request may be what makes it so"
		}
		return flaky
	case ci.NotOnBase:
		return link("not seen on "+name(p.Base), first)
	}
	return ""
}
