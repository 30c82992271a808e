package render

import (
	"fmt"
	"slices"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/rules"
)

// review tells what a pull request's change to the rule file would do.
func (p *page) review() {
	review := p.Review
	if review == nil {
		return
	}
	file := link(name(review.File), review.URL)
	errors := len(slices.DeleteFunc(slices.Clone(review.Problems), func(problem rules.Problem) bool { return problem.Warning }))
	switch {
	case review.Removed:
		p.add("### Rule change: %s is removed", name(review.File))
	case errors > 0:
		p.add("### ❌ Rule change: %s has %s", file, display.Count(errors, "problem"))
	default:
		p.add("### ✅ Rule change: %s loads and no example fails", file)
	}
	p.list(each(review.Problems, func(problem rules.Problem) string { return ruleProblem(problem, review.URL) }), min(20, p.limits.items))
	if !review.Loads {
		p.add("Past failures will be replayed once the file loads.")
		return
	}
	p.replay(*review)
}

func ruleProblem(problem rules.Problem, fileURL string) string {
	kind := "Error"
	if problem.Warning {
		kind = "Warning"
	}
	if problem.Line > 0 {
		kind += " at " + link(fmt.Sprintf("line %d", problem.Line), fmt.Sprintf("%s#L%d", fileURL, problem.Line))
	}
	return kind + ": " + prose(problem.Message, maxProse)
}

func (p *page) replay(review ci.RuleReview) {
	unread := ""
	if review.Unread > 0 {
		unread = fmt.Sprintf(" The logs of %s could not be fetched again.", display.Count(review.Unread, "failed job"))
	}
	switch {
	case review.Withheld:
		p.add("Past failures were not replayed: logs are not shown here, so that takes an author with write access.")
	case review.Replayed == 0:
		p.add("There is no past failure to replay these rules on.%s", unread)
	case len(review.Changes) == 0:
		p.add("Replayed on the latest %s: none would read differently.%s", display.Count(review.Replayed, "failed job"), unread)
	default:
		p.add("Replayed on the latest %s: %d would read differently.%s", display.Count(review.Replayed, "failed job"), len(review.Changes), unread)
	}
	limit := min(inline, p.limits.items)
	p.list(each(review.Changes, func(change ci.RuleChange) string {
		before, after := ruleMatches(change.Before, limit), ruleMatches(change.After, limit)
		if before == after {
			return fmt.Sprintf("In %s: still %s, but its title, advice or a later finding changes", place(change.Place), after)
		}
		return fmt.Sprintf("In %s: was %s, would be %s", place(change.Place), before, after)
	}), p.limits.items)
}

func ruleMatches(all []ci.RuleMatch, limit int) string {
	if len(all) == 0 {
		return "no finding"
	}
	return firstOf(each(all, func(match ci.RuleMatch) string {
		rule, details := "no rule", prose(match.Category, maxName)
		if match.Rule != "" {
			rule = name(match.Rule)
		}
		if match.Transient {
			details += ", transient"
		}
		if match.Line > 0 {
			details += fmt.Sprintf(", line %d", match.Line)
		}
		return rule + " (" + details + ")"
	}), limit, " + ")
}
