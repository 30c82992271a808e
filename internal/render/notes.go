package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/text/display"
)

// place names and links a job. It must not begin a line.
func place(at ci.Place) string {
	label := at.Job
	if at.Child != "" {
		label += " › " + at.Child
	}
	return link(name(strings.TrimSpace(label+" "+at.Label)), at.URL)
}

func placeWithEnding(at ci.Place) string {
	switch at.Ending {
	case "":
		return place(at)
	case ci.Stopped:
		return place(at) + " (stopped by a person)"
	}
	return place(at) + " (" + prose(string(at.Ending), maxName) + ")"
}

func (p *page) unexplained() {
	if len(p.Unexplained) == 0 {
		return
	}
	lines := each(p.Unexplained, func(at ci.Place) string {
		line := "Failed: " + placeWithEnding(at)
		if at.Step != "" {
			line += " › " + link(name(at.Step), at.StepURL)
		}
		if at.Summary != "" {
			line += " says " + code(clip(at.Summary, maxTitle))
		}
		if at.Reason != "" {
			line += " · not quoted: " + prose(at.Reason, maxTitle)
		}
		return line
	})
	if len(p.Causes) == 0 {
		p.add("**Author, please open %s:** the bot cannot tell the cause. If you have no access, ask %s.", plural(len(lines), "the job", "the jobs"), p.contactName())
	} else {
		p.add("**No known cause**")
	}
	shown := min(len(lines), 5, p.limits.items)
	p.list(lines[:shown], shown)
	if rest := lines[shown:]; len(rest) > 0 {
		p.fold(display.Count(len(rest), "more failure"), func() { p.list(rest, p.limits.items) })
	}
}

func (p *page) unfinished() {
	if len(p.Unread) > 0 {
		p.add("⏳ Failed, with the log still to be read: %s.", firstOf(each(p.Unread, place), min(inline, p.limits.items), ", "))
	}
	if len(p.Stopped) > 0 {
		p.add("Did not finish, so not counted: %s.", firstOf(each(p.Stopped, placeWithEnding), min(inline, p.limits.items), ", "))
	}
}

func (p *page) omissions() {
	if len(p.Truncated) > 0 {
		p.add("The log of %s is over the size limit; its end was not read.", firstOf(each(p.Truncated, place), 1, ""))
	}
	if p.OmittedCauses > 0 {
		p.add("Left out: %s, less likely than those above.", display.Count(p.OmittedCauses, "more finding"))
	}
	if p.OmittedJobs > 0 {
		p.add("Left out: %s, past the limit of logs that are read for one commit.", display.Count(p.OmittedJobs, "more failed job"))
	}
}

// retries tells of retries, with one line for the jobs that fare alike.
func (p *page) retries() {
	var alike []ci.RetryNote
	jobs := map[ci.RetryNote][]string{}
	for _, note := range p.Retries {
		job := note.Job
		note.Job = ""
		if !slices.Contains(alike, note) {
			alike = append(alike, note)
		}
		jobs[note] = append(jobs[note], name(job))
	}
	for _, note := range alike[:min(len(alike), 5, p.limits.items)] {
		p.add("🔁 %s", retry(note, firstOf(jobs[note], min(inline, p.limits.items), ", ")))
	}
}

func retry(note ci.RetryNote, jobs string) string {
	switch note.State {
	case ci.RetryPlanned:
		when := "once the rest of its workflow has finished"
		if !note.Due.IsZero() {
			when = "at " + note.Due.UTC().Format("15:04") + " UTC"
		}
		return fmt.Sprintf("The bot will retry %s automatically %s (retry %d of %d).", jobs, when, note.Used+1, note.Max)
	case ci.RetryHeld:
		return fmt.Sprintf("The automatic retry of %s waits while this failure is hitting other PRs.", jobs)
	case ci.RetrySent:
		return fmt.Sprintf("The bot retried %s automatically (retry %d of %d).", jobs, note.Used, note.Max)
	case ci.RetryDone:
		return fmt.Sprintf("The bot retried %s automatically after a failure.", jobs)
	case ci.RetryAsked:
		return fmt.Sprintf("A re-run of %s has been requested.", jobs)
	case ci.RetryRefused:
		return fmt.Sprintf("The bot could not retry %s: %s.", jobs, prose(note.Reason, maxTitle))
	}
	return fmt.Sprintf("Failed again, with no automatic retry left (%d of %d used): %s.", note.Used, note.Max, jobs)
}

func (p *page) brokenRules() {
	for _, broken := range p.BrokenRules[:min(len(p.BrokenRules), 5, p.limits.items)] {
		problem := "cannot be used"
		if broken.Problem.Line > 0 {
			problem = fmt.Sprintf("is broken at line %d", broken.Problem.Line)
		}
		if broken.Problem.Message != "" {
			problem += " (" + prose(broken.Problem.Message, maxTitle) + ")"
		}
		instead := "Until it is fixed, log excerpts and automatic retries are off."
		if broken.LastGood {
			instead = "Its last good version is in use."
		}
		p.add("⚠️ Maintainers: the rule file %s %s. %s", link(name(broken.File), broken.URL), problem, instead)
	}
}
