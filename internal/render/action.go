package render

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/internal/text/match"
)

const maxShortTitle = 90

// call asks someone to act. It heads a list of causes, or is a sentence about the only one.
type call struct{ heading, sentence string }

// actions says who has to do what, in one line for each kind of action.
func (p *page) actions() {
	if len(p.Causes) == 0 {
		return
	}
	// What was left out may be the author's, though all that is shown is not.
	unseen := (p.OmittedCauses > 0 || p.OmittedJobs > 0 || len(p.Truncated) > 0) &&
		!slices.ContainsFunc(p.Causes, func(cause ci.Cause) bool { return cause.Action() <= ci.Check })
	if len(p.Causes) == 1 && len(p.Unexplained) == 0 && !unseen {
		p.add("%s", p.call(p.Causes[0].Action()).sentence)
		return
	}
	var lines []string
	for action := ci.Fix; action <= ci.Wait; action++ {
		var titles []string
		for i, cause := range p.Causes {
			if cause.Action() == action {
				titles = append(titles, p.shortTitle(i))
			}
		}
		heading := p.call(action).heading
		if action == ci.Rerun && !p.rerunHelps() {
			heading = "May go away in the next run, but a re-run is not enough"
		}
		if len(titles) > 0 {
			lines = append(lines, fmt.Sprintf("**%s:** %s", heading, firstOf(titles, min(inline, p.limits.items), "; ")))
		}
	}
	if len(p.Unexplained) > 0 {
		lines = append(lines, fmt.Sprintf("**Author, please open:** %s with no known cause, listed below", display.Count(len(p.Unexplained), "failure")))
	}
	if unseen {
		lines = append(lines, "**Author, please check:** the failures left out below, which may come from your change")
	}
	p.list(lines, len(lines))
}

// rerunHelps reports whether some job has only causes that a re-run may fix.
func (p *page) rerunHelps() bool {
	blocked := map[string]bool{}
	for _, cause := range p.Causes {
		lasting := cause.Verdict.Kind != ci.Flaky && !cause.Transient()
		for _, occurrence := range cause.Occurrences {
			blocked[occurrence.Place.Job] = blocked[occurrence.Place.Job] || lasting
		}
	}
	return slices.Contains(slices.Collect(maps.Values(blocked)), false)
}

func (p *page) shortTitle(i int) string {
	title := prose(p.Causes[i].Finding().Title, maxShortTitle)
	if len(p.Causes) == 1 {
		return title
	}
	return fmt.Sprintf("(%d) %s", i+1, title)
}

func (p *page) call(action ci.Action) call {
	switch action {
	case ci.Fix:
		return call{"Author, please fix", "**Author, please fix this:** it does not happen on " + name(p.Base) + "."}
	case ci.Update:
		update := "Author, please update this branch from " + name(p.Base)
		return call{update + " to get the fix for", "**" + update + ":** it is fixed there."}
	case ci.Rerun:
		who := p.whoReruns()
		return call{who, "**" + who + ":** the job may pass next time."}
	case ci.Ask:
		who := "For " + p.maintainers() + " to check"
		return call{who, "**" + who + ":** the trouble is with the CI system."}
	case ci.Wait:
		who := "for " + p.maintainers()
		return call{"Probably not your change; " + who + " to fix", "**Probably not your change:** this is " + who + " to fix."}
	}
	return call{"Author, please check", "**Author, please check** whether your change causes this."}
}

func (p *page) whoReruns() string {
	underWay := func(note ci.RetryNote) bool {
		return note.State == ci.RetryPlanned || note.State == ci.RetrySent || note.State == ci.RetryAsked
	}
	switch {
	case slices.ContainsFunc(p.Retries, underWay):
		return "Wait for the re-run"
	case !p.Commands:
		return "Try a re-run"
	case p.AuthorMayRetry:
		return "Author, comment `/triage retry` for a re-run"
	}
	return "Author, ask " + p.contactName() + " for a re-run (`/triage retry`)"
}

var handles = match.Lazy(`^(?:@[A-Za-z0-9][A-Za-z0-9-]*(?:/[A-Za-z0-9]+(?:[._-][A-Za-z0-9]+)*)?(?:,? +|$)){1,5}$`)

// maintainers lets the maintainers' own setting mention people, and nothing more.
func (p *page) maintainers() string {
	switch {
	case p.Contact == "":
		return "the maintainers"
	case len(p.Contact) <= maxName && handles().MatchString(p.Contact):
		return strings.TrimRight(p.Contact, ", ")
	}
	return prose(p.Contact, maxName)
}

// contactName names the maintainers and mentions nobody.
func (p *page) contactName() string {
	if p.Contact == "" {
		return "a maintainer"
	}
	return prose(p.Contact, maxName)
}
