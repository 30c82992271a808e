package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/check"
	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/internal/rule/trial"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage"
)

// explanation is one run of `citriage rules explain`.
type explanation struct {
	*logTrial
	all bool
}

func rulesExplainCommand(proc process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain LOG|-",
		Short: "Show why each rule won, lost or was vetoed on a log",
		Long: `Show the failure sites in a log, every rule that matched, and why each won,
lost or was vetoed. With --rule, show why that one did or did not fire.`,
		Example: "  citriage rules explain --failed console.log\n" +
			"  citriage rules explain --rules .github/triage.yaml --rule shard-lost console.log",
	}
	e := explanation{logTrial: newLogTrial(cmd, proc)}
	cmd.Flags().BoolVar(&e.Options.Failed, "failed", false, "the build is known to have failed, as the bot always knows")
	cmd.Flags().BoolVar(&e.all, "all", false, "list every site and every match, with no repeats folded")
	id := cmd.Flags().String("rule", "", "`id` of the one rule to explain")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := e.prepare(); err != nil {
			return err
		}
		if *id != "" {
			return e.oneRule(cmd.Context(), args[0], *id)
		}
		if err := e.run(cmd.Context(), args[0], nil); err != nil {
			return err
		}
		e.printOutcome()
		e.printSites()
		e.printRules()
		return nil
	}
	return cmd
}

func (e explanation) printf(format string, args ...any) { fmt.Fprintf(e.stdout, format+"\n", args...) }

// entry prints a line of the log with what is said of it below.
func (e explanation) entry(line int, text, remark string) {
	const longest = 160
	e.printf("%7d  %s\n%7s  %s", line, display.Truncate(strings.TrimSpace(text), longest), "", remark)
}

func (e explanation) printOutcome() {
	e.printf("Outcome: %s; %s in %s", e.Report.Outcome, display.Count(len(e.Report.Findings), "finding"), display.Count(e.Report.Lines, "line"))
	if e.Report.Outcome == triage.Unknown {
		e.printf("The log does not say that the build failed. Add --failed to read it as the bot would.")
	}
	if e.Report.Truncated {
		e.printf("The log is longer than max_log_size, and the rest was not read.")
	}
	if e.Trace.Truncated {
		e.printf("Only the first %d sites and matches were kept.", triage.TraceLimit)
	}
}

func (e explanation) printSites() {
	const fewOthers = 10
	sites := slices.Clone(e.Trace.Sites)
	e.printf("\nSites: %d", len(sites))
	// Of those that are no finding, named ones and then late ones are the likeliest to be missed.
	slices.SortStableFunc(sites, func(a, b triage.Site) int {
		if a.Finding > 0 || b.Finding > 0 {
			return cmp.Or(a.Finding, triage.TraceLimit) - cmp.Or(b.Finding, triage.TraceLimit)
		}
		return cmp.Or(min(len(b.Rule), 1)-min(len(a.Rule), 1), b.Line-a.Line)
	})
	shown, hidden := map[int]int{}, 0
	sites = slices.DeleteFunc(sites, func(site triage.Site) bool {
		const fewOfAFinding = 3
		shown[site.Finding]++
		hide := !e.all && (shown[site.Finding] > fewOthers || site.Finding > 0 && shown[site.Finding] > fewOfAFinding)
		if hide {
			hidden++
		}
		return hide
	})
	slices.SortStableFunc(sites, func(a, b triage.Site) int { return a.Line - b.Line })
	for _, site := range sites {
		e.entry(site.Line, site.Text, siteRemark(site))
	}
	if hidden > 0 {
		e.printf("%7s  and %d more; --all lists them", "", hidden)
	}
}

func siteRemark(site triage.Site) string {
	facts := []string{site.Kind}
	if site.Count > 1 {
		facts = append(facts, fmt.Sprintf("%d times", site.Count))
	}
	if site.Step != "" {
		facts = append(facts, "step "+display.Truncate(site.Step, 40))
	}
	if len(site.Tests) == 1 {
		facts = append(facts, site.Tests[0])
	} else if len(site.Tests) > 1 {
		facts = append(facts, display.Count(len(site.Tests), "test"))
	}
	result := "not reported: " + site.Reason
	if site.Finding > 0 {
		result = fmt.Sprintf("finding %d, named by %s", site.Finding, cmp.Or(site.Rule, "no rule"))
	}
	return fmt.Sprintf("%s (%s)", result, strings.Join(facts, ", "))
}

func (e explanation) printRules() {
	var matched []rule.Rule
	for _, r := range e.Rules.Rules {
		if len(e.ResultOf(r).Matches) > 0 {
			matched = append(matched, r)
		}
	}
	slices.SortStableFunc(matched, func(a, b rule.Rule) int { return b.Priority - a.Priority })
	e.printf("\nRules that matched: %d", len(matched))
	for _, r := range matched {
		e.printf("  %s", ruleHeading(r))
		e.printMatches(e.ResultOf(r).Matches)
	}
}

func ruleHeading(r rule.Rule) string {
	return fmt.Sprintf("%s (priority %d, %s:%d)", r.ID, r.Priority, r.At.File, r.At.Line)
}

// printMatches shows the first match for each reason, and counts the rest.
func (e explanation) printMatches(matches []triage.Match) {
	counts := map[string]int{}
	for _, match := range matches {
		counts[match.Reason]++
	}
	for _, match := range matches {
		remark, count := "won", counts[match.Reason]
		if !match.Won {
			remark = "did not count: " + match.Reason
		}
		switch {
		case e.all, count == 1:
			e.entry(match.Line, match.Text, remark)
		case count > 1:
			e.entry(match.Line, match.Text, fmt.Sprintf("%s (also on %s)", remark, display.Count(count-1, "later line")))
			counts[match.Reason] = 0
		}
	}
}

func (e explanation) oneRule(ctx context.Context, path, id string) error {
	r, found := e.Rules.Find(id)
	if !found {
		advice := "name its file with --rules, or see `citriage rules list`"
		if meant := file.Nearest(id, slices.Sorted(maps.Keys(file.IDsOf(e.Rules.Set)))); meant != "" && meant != id {
			advice = fmt.Sprintf("did you mean %q?", meant)
		}
		return usageError{fmt.Errorf("no rule has the id %q; %s", id, advice)}
	}
	search := check.NewSearch(r)
	if err := e.run(ctx, path, func(number int, at func() logtext.Cursor) { search.Add(number, at().Message()) }); err != nil {
		return err
	}
	e.printOutcome()
	result := e.ResultOf(r)
	e.printf("\n%s\n%s", ruleHeading(r), e.describe(r, result))
	e.printMatches(result.Matches)
	if result.Status >= trial.Untraced {
		e.printMisses(e.NearMisses(search))
	}
	return nil
}

func (e explanation) describe(r rule.Rule, result trial.Result) string {
	switch result.Status {
	case trial.Fired:
		return fmt.Sprintf("It fired: it names finding %d, at line %d.", result.Finding+1, e.Report.Findings[result.Finding].Line)
	case trial.Disabled:
		return "It did not fire: a rule file lists it under disable."
	case trial.OtherJobs:
		return fmt.Sprintf("It did not fire: when.jobs is %q. Give a --job that fits.", r.When.Jobs)
	case trial.OtherRepos:
		return fmt.Sprintf("It did not fire: when.repos is %q. Give a --repo that fits.", r.When.Repos)
	case trial.Lost:
		return "It did not fire, though it matched:"
	case trial.Untraced:
		return "It did not fire, and none of the matches that were kept is its own."
	}
	return "It did not fire: no line matched."
}

func (e explanation) printMisses(misses []check.Miss) {
	const few = 3
	for _, miss := range misses[:min(len(misses), few)] {
		if miss.Line == 0 {
			e.printf("%7s  %s", "", miss.Reason)
		} else {
			e.entry(miss.Line, miss.Text, "came close: "+miss.Reason)
		}
	}
}
