package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/explain"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/check"
	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/triage"
)

// explanation is one run of `citriage rules explain`.
type explanation struct {
	*logStudy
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
	e := explanation{logStudy: newLogStudy(cmd, proc)}
	cmd.Flags().BoolVar(&e.options.Failed, "failed", false, "the build is known to have failed, as the bot always knows")
	cmd.Flags().BoolVar(&e.all, "all", false, "list every site and every match, with no repeats folded")
	id := cmd.Flags().String("rule", "", "`id` of the one rule to explain")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := e.prepare(); err != nil {
			return err
		}
		if *id != "" {
			return e.oneRule(cmd.Context(), args[0], *id)
		}
		if err := e.read(cmd.Context(), args[0], nil); err != nil {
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
	e.printf("%7d  %s\n%7s  %s", line, file.Shorten(strings.TrimSpace(text), longest), "", remark)
}

func (e explanation) printOutcome() {
	e.printf("Outcome: %s; %s in %s", e.report.Outcome, counted(len(e.report.Findings), "finding"), counted(e.report.Lines, "line"))
	if e.report.Outcome == triage.Unknown {
		e.printf("The log does not say that the build failed. Add --failed to read it as the bot would.")
	}
	if e.report.Truncated {
		e.printf("The log is longer than max_log_size, and the rest was not read.")
	}
	if e.trace.Cut {
		e.printf("Only the first %d sites and matches were kept.", explain.Limit)
	}
}

func (e explanation) printSites() {
	const fewOthers = 10
	sites := slices.Clone(e.trace.Sites)
	e.printf("\nSites: %d", len(sites))
	// Of those that are no finding, named ones and then late ones are the likeliest to be missed.
	slices.SortStableFunc(sites, func(a, b explain.Site) int {
		if a.Finding > 0 || b.Finding > 0 {
			return cmp.Or(a.Finding, explain.Limit) - cmp.Or(b.Finding, explain.Limit)
		}
		return cmp.Or(min(len(b.Rule), 1)-min(len(a.Rule), 1), b.Line-a.Line)
	})
	shown, hidden := map[int]int{}, 0
	sites = slices.DeleteFunc(sites, func(site explain.Site) bool {
		const fewOfAFinding = 3
		shown[site.Finding]++
		hide := !e.all && (shown[site.Finding] > fewOthers || site.Finding > 0 && shown[site.Finding] > fewOfAFinding)
		if hide {
			hidden++
		}
		return hide
	})
	slices.SortStableFunc(sites, func(a, b explain.Site) int { return a.Line - b.Line })
	for _, site := range sites {
		e.entry(site.Line, site.Text, siteRemark(site))
	}
	if hidden > 0 {
		e.printf("%7s  and %d more; --all lists them", "", hidden)
	}
}

func siteRemark(site explain.Site) string {
	facts := []string{site.Kind}
	if site.Count > 1 {
		facts = append(facts, fmt.Sprintf("%d times", site.Count))
	}
	if site.Step != "" {
		facts = append(facts, "step "+file.Shorten(site.Step, 40))
	}
	if len(site.Tests) == 1 {
		facts = append(facts, site.Tests[0])
	} else if len(site.Tests) > 1 {
		facts = append(facts, counted(len(site.Tests), "test"))
	}
	verdict := "not reported: " + site.Reason
	if site.Finding > 0 {
		verdict = fmt.Sprintf("finding %d, named by %s", site.Finding, cmp.Or(site.Rule, "no rule"))
	}
	return fmt.Sprintf("%s (%s)", verdict, strings.Join(facts, ", "))
}

func (e explanation) printRules() {
	var matched []rule.Rule
	for _, r := range e.set.Rules {
		if len(e.matchesOf(r.ID)) > 0 {
			matched = append(matched, r)
		}
	}
	slices.SortStableFunc(matched, func(a, b rule.Rule) int { return b.Priority - a.Priority })
	e.printf("\nRules that matched: %d", len(matched))
	for _, r := range matched {
		e.printf("  %s", ruleHeading(r))
		e.printMatches(e.matchesOf(r.ID))
	}
}

func ruleHeading(r rule.Rule) string {
	return fmt.Sprintf("%s (priority %d, %s:%d)", r.ID, r.Priority, r.At.File, r.At.Line)
}

func (e explanation) matchesOf(id string) []explain.Match {
	var matches []explain.Match
	for _, match := range e.trace.Matches {
		if match.Rule == id {
			matches = append(matches, match)
		}
	}
	return matches
}

// printMatches shows the first match of each fate, and counts the rest.
func (e explanation) printMatches(matches []explain.Match) {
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
			e.entry(match.Line, match.Text, fmt.Sprintf("%s (also on %s)", remark, counted(count-1, "later line")))
			counts[match.Reason] = 0
		}
	}
}

func (e explanation) oneRule(ctx context.Context, path, id string) error {
	defined := rule.Resolve(e.set.Entries)
	at := slices.IndexFunc(defined, func(r rule.Rule) bool { return r.ID == id })
	if at < 0 {
		advice := "name its file with --rules, or see `citriage rules list`"
		if meant := file.Nearest(id, slices.Sorted(maps.Keys(file.IDsOf(e.set)))); meant != "" && meant != id {
			advice = fmt.Sprintf("did you mean %q?", meant)
		}
		return usageError{fmt.Errorf("no rule has the id %q; %s", id, advice)}
	}
	r := defined[at]
	search := check.NewSearch(r)
	if err := e.read(ctx, path, search.Look); err != nil {
		return err
	}
	e.printOutcome()
	verdict, isOpen := e.verdict(r)
	e.printf("\n%s\n%s", ruleHeading(r), verdict)
	e.printMatches(e.matchesOf(id))
	if isOpen {
		e.printMisses(search.Misses())
	}
	return nil
}

// verdict says what became of a rule. It is open if only the log's lines can say why.
func (e explanation) verdict(r rule.Rule) (verdict string, isOpen bool) {
	switch finding := slices.IndexFunc(e.report.Findings, func(f triage.Finding) bool { return f.Rule == r.ID }); {
	case finding >= 0:
		return fmt.Sprintf("It fired: it names finding %d, at line %d.", finding+1, e.report.Findings[finding].Line), false
	case slices.Contains(e.set.Disable, r.ID):
		return "It did not fire: a rule file lists it under disable.", false
	case !(rule.When{Jobs: r.When.Jobs}).AllowsJob(e.options.Jobs, ""):
		return fmt.Sprintf("It did not fire: when.jobs is %q. Give a --job that fits.", r.When.Jobs), false
	case !r.When.AllowsJob(e.options.Jobs, e.options.Repo):
		return fmt.Sprintf("It did not fire: when.repos is %q. Give a --repo that fits.", r.When.Repos), false
	case len(e.matchesOf(r.ID)) > 0:
		return "It did not fire, though it matched:", false
	case e.trace.Cut:
		return "It did not fire, and none of the matches that were kept is its own.", true
	}
	return "It did not fire: no line matched.", true
}

func (e explanation) printMisses(misses []check.Miss) {
	const few = 3
	misses = slices.DeleteFunc(misses, func(miss check.Miss) bool { return !miss.Close })
	for _, miss := range misses[:min(len(misses), few)] {
		if miss.Line == 0 {
			e.printf("%7s  %s", "", miss.Reason)
		} else {
			e.entry(miss.Line, e.redactor.String(printable(miss.Text)), "came close: "+miss.Reason)
		}
	}
}

// printable drops what could move a terminal's cursor.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || r == '\t' {
			return r
		}
		return -1
	}, text)
}
