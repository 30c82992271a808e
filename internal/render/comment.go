// Package render writes summaries and reports for people: Markdown for GitHub, text for a terminal.
package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/text/display"
)

// Marker is the first line of a pull request's one comment.
const Marker = "<!-- citriage -->"

// MaxBytes is the most that a comment holds.
const MaxBytes = 65536

// listLimits says how much of each list a comment shows.
type listLimits struct {
	// open causes are shown in full, folded ones in full behind a click, listed ones by title.
	open, folded, listed int
	// items limits every other list.
	items int
}

// limitLevels are tried in turn. The last one fits whatever the summary holds.
var limitLevels = []listLimits{
	{open: 3, folded: 12, listed: 100, items: 100},
	{open: 3, folded: 3, listed: 100, items: 100},
	{open: 3, folded: 3, listed: 50, items: 30},
	{open: 3, listed: 20, items: 10},
	{open: 1, listed: 5, items: 3},
	{listed: 1, items: 1},
}

// page is a comment being written, as a list of Markdown blocks.
type page struct {
	ci.Summary
	limits listLimits
	blocks []string
}

func (p *page) add(format string, args ...any) {
	p.blocks = append(p.blocks, fmt.Sprintf(format, args...))
}

// list adds up to limit items as bullets, and says how many it left out.
func (p *page) list(items []string, limit int) {
	if len(items) == 0 {
		return
	}
	if len(items) > limit {
		items = append(items[:limit:limit], fmt.Sprintf("%d more left out to fit this comment", len(items)-limit))
	}
	p.add("- %s", strings.Join(items, "\n- "))
}

// fold hides what fill adds behind a click. The label must be our own words.
func (p *page) fold(label string, fill func()) {
	p.add("<details><summary>%s</summary>", label)
	fill()
	p.add("</details>")
}

// fit returns the fullest form of a comment that GitHub accepts.
func fit(marker string, summary ci.Summary, write func(*page)) string {
	var body string
	for _, limits := range limitLevels {
		p := page{Summary: summary, limits: limits}
		write(&p)
		body = marker + "\n" + breakTriggerPhrases(strings.Join(p.blocks, "\n\n"), summary.TriggerPhrases) + "\n"
		if len(body) <= MaxBytes {
			break
		}
	}
	return body
}

// Comment writes a pull request's one comment, in at most MaxBytes.
func Comment(summary ci.Summary) string {
	return fit(Marker, summary, func(p *page) {
		if p.Count.Failed == 0 {
			p.noFailure()
			p.review()
			return
		}
		p.headline()
		p.actions()
		p.retries()
		p.causes()
		p.unexplained()
		p.unfinished()
		p.omissions()
		p.brokenRules()
		p.review()
		p.footer()
	})
}

// Muted writes the comment of a pull request on which the bot is to keep quiet.
func Muted() string {
	return Marker + "\nMuted on this pull request. Comment `/triage unmute` to see failures here again.\n"
}

// ReportsFailure reports whether a comment says that CI failed on the commit.
func ReportsFailure(comment, sha string) bool {
	return strings.HasPrefix(comment, Marker+"\n"+failedOn+commit(sha))
}

const failedOn = "### ❌ CI failed on "

func commit(sha string) string { return name(sha[:min(len(sha), 7)]) }

func (p *page) commit() string { return commit(p.SHA) }

// noFailure is the one line for a commit on which nothing has failed.
func (p *page) noFailure() {
	jobs, outdated, retried := p.Count, "", ""
	if done := slices.DeleteFunc(slices.Clone(p.Retries), func(n ci.RetryNote) bool { return n.State != ci.RetryDone }); len(done) > 0 {
		retried = ", after the bot retried " + firstOf(each(done, func(n ci.RetryNote) string { return name(n.Job) }), min(inline, p.limits.items), ", ")
	} else if p.Replaces && p.Review == nil {
		outdated = "The earlier report is outdated: "
	}
	switch {
	case p.SHA == "":
		p.add("No failure found in this log.")
	case len(p.Stopped) > 0 && (jobs.Running == 0 || jobs.Aborted > 0):
		p.add("⏹️ No job has failed on %s, but %s did not finish and may need a re-run: %s.",
			p.commit(), display.Count(len(p.Stopped), "job"), firstOf(each(p.Stopped, placeWithEnding), min(inline, p.limits.items), ", "))
	case jobs.Running > 0:
		p.add("⏳ %sCI is running on %s, with %s to go%s.", outdated, p.commit(), display.Count(jobs.Running, "job"), cmp.Or(retried, " and no failure so far"))
	case jobs.Passed == 0:
		p.add("⏳ %sCI has no result for %s yet.", outdated, p.commit())
	default:
		p.add("✅ CI passed on %s (%s)%s.", p.commit(), display.Count(jobs.Passed, "job"), retried)
	}
}

func (p *page) headline() {
	causes := display.Count(len(p.Causes), "cause")
	if p.SHA == "" {
		p.add("### ❌ The build failed: %s", causes)
		return
	}
	jobs := fmt.Sprintf("%d of %s", p.Count.Failed, display.Count(p.Count.Total(), "job"))
	switch {
	case len(p.Causes) == 0:
		p.add(failedOn+"%s in %s", p.commit(), jobs)
	case len(p.Unexplained) > 0 || len(p.Unread) > 0 || p.OmittedJobs > 0:
		p.add(failedOn+"%s in %s: %s found", p.commit(), jobs, causes)
	default:
		p.add(failedOn+"%s: %s in %s", p.commit(), causes, jobs)
	}
}

func (p *page) footer() {
	var notes, rules []string
	if p.Count.Running > 0 {
		notes = append(notes, display.Count(p.Count.Running, "job")+" still running")
	}
	if p.Contact != "" {
		notes = append(notes, "CI contact: "+prose(p.Contact, maxName))
	}
	if p.Commands {
		notes = append(notes, "`/triage help`")
	}
	for _, cause := range p.Causes {
		if rule := cause.Finding().Rule; rule != "" && !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	if len(rules) > 0 {
		notes = append(notes, "rules: "+firstOf(each(rules, name), min(8, p.limits.items), ", "))
	}
	if len(notes) > 0 {
		p.add("<sub>%s</sub>", strings.Join(notes, " · "))
	}
}
