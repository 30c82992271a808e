package render

import (
	"fmt"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/text/display"
)

// Answer is one part of the reply to a comment's commands.
type Answer struct{ write func(*page) }

// ReplyMarker is the first line of the reply to a comment.
func ReplyMarker(commentID int64) string {
	return fmt.Sprintf("<!-- citriage-reply %d -->", commentID)
}

// Reply writes the one reply to a comment, in at most MaxBytes.
func Reply(commentID int64, triggerPhrases []string, answers []Answer) string {
	return fit(ReplyMarker(commentID), ci.Summary{TriggerPhrases: triggerPhrases}, func(p *page) {
		for _, answer := range answers {
			answer.write(p)
		}
	})
}

func say(format string, args ...any) Answer {
	return Answer{func(p *page) { p.add(format, args...) }}
}

// Help lists the commands.
func Help() Answer {
	return say("%s", strings.Join([]string{
		"The pull request's author and anyone with write access can start a line of a new comment with:\n",
		"- `/triage` to look at the jobs again, with today's rules",
		"- `/triage explain` to see how each cause and verdict was reached",
		"- `/triage retry` to re-run the failed jobs, or `/triage retry JOB` for one (without write access: only for causes that a re-run may fix)",
		"- `/triage mute` to keep the bot quiet here, and `/triage unmute` to undo that",
		"- `/triage help` for this list",
	}, "\n"))
}

// UnknownCommand answers a command that does not exist.
func UnknownCommand(word string) Answer {
	return say("Unknown command %s. `/triage` takes `help`, `explain`, `retry`, `mute`, `unmute` or nothing.", name(word))
}

// NotAllowed answers someone who may not use commands.
func NotAllowed() Answer {
	return say("Only the pull request's author and people with write access can use `/triage`.")
}

// TooManyCommands answers the first command over the limit.
func TooManyCommands(limit int) Answer {
	return say("That makes more than %d commands in an hour on this pull request. Further ones are ignored for now.", limit)
}

// Closed answers a command on a closed pull request.
func Closed() Answer { return say("This pull request is closed, so there is nothing to triage.") }

// StillMuted answers a request for a refresh that nobody would see.
func StillMuted() Answer {
	return say("The bot is muted on this pull request. Comment `/triage unmute` to see failures again.")
}

// CouldNot answers a command that met a fault which will not pass.
func CouldNot(reason string) Answer {
	return say("That did not work: %s.", prose(reason, maxProse))
}

// NothingToRetry answers a retry that matches none of the failed jobs.
func NothingToRetry(wanted string, failed []string) Answer {
	if len(failed) == 0 {
		return say("No job has failed on the head commit, so there is nothing to retry.")
	}
	return say("No failed job is called %s. Failed: %s.", name(wanted), firstOf(each(failed, name), 10, ", "))
}

// NotRetried tells which jobs were not re-run, and why.
func NotRetried(refusals []ci.RetryNote) Answer {
	return Answer{func(p *page) {
		p.list(each(refusals, func(note ci.RetryNote) string {
			return fmt.Sprintf("Did not retry %s: %s.", name(note.Job), prose(note.Reason, maxProse))
		}), min(10, p.limits.items))
	}}
}

// Explanation tells how each cause and verdict of the summary was reached.
func Explanation(summary ci.Summary) Answer {
	return Answer{func(p *page) {
		p.Summary = summary
		if p.Count.Failed == 0 {
			p.add("No job has failed on %s, so there is nothing to explain.", p.commit())
			return
		}
		p.add("How the bot read %s, with %s:", p.commit(), strings.Join(append([]string{"the built-in rules"}, each(p.RuleFiles[:min(len(p.RuleFiles), p.limits.items)], name)...), ", "))
		shown := min(len(p.Causes), p.limits.open+p.limits.folded)
		for i := range shown {
			p.explain(i)
		}
		if shown < len(p.Causes) {
			p.add("Left out: %s.", display.Count(len(p.Causes)-shown, "more cause"))
		}
		p.unexplained()
		p.unfinished()
		p.brokenRules()
		p.add("<sub>Wrong cause? Maintainers can try rules on the log with `citriage rules explain` and add theirs to `.github/triage.yaml`.</sub>")
	}}
}

func (p *page) explain(i int) {
	cause := p.Causes[i]
	finding := cause.Finding()
	found := "In the test report of "
	if finding.Line > 0 {
		found = fmt.Sprintf("At line %d in the log of ", finding.Line)
	}
	found += place(cause.Occurrences[0].Place)
	if finding.Count > 1 {
		found += fmt.Sprintf(", %d times", finding.Count)
	}
	rule := "No rule names it; the log's structure points to it"
	if finding.Rule != "" {
		rule = "Named by the rule " + name(finding.Rule)
	}
	if finding.Transient {
		rule += ", which says that a re-run may pass"
	}
	verdict := "Verdict: " + p.verdict(cause.Verdict)
	if cause.Verdict.Kind == "" {
		verdict = "No verdict: " + prose(cause.Verdict.Reason, maxProse)
	}
	p.add("**%d. %s**", i+1, prose(finding.Title, maxTitle))
	p.list([]string{found, rule, verdict, "Fingerprint " + name(finding.Fingerprint)}, 4)
}
