package web

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/render"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/draft"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/internal/rule/trial"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
)

const (
	// maxLogBytes is how much of a log is read, after decompression.
	maxLogBytes = 128 << 20
	maxProblems = 50
	maxResults  = 20
)

// input is a log to try rules on.
type input struct {
	settings settings.Settings
	base     baseRules
	repo     ci.Repo
	job, log string
}

// outcome is what came of trying rules on a log.
type outcome struct {
	Problems []rules.Problem
	// Broken is set where the rules could not be used, and the log was read without them.
	Broken bool
	// Results says what became of each of the page's own rules.
	Results []ruleResult
	// Refused says why the log could not be read. Lines is zero if it was not.
	Refused   string
	Lines     int
	Truncated bool
	Findings  []triage.Finding
	// Matches holds the lines that rules matched, among their neighbours.
	Matches     []logLine
	MoreMatches int
	Comment     string
	Preview     template.HTML
}

type ruleResult struct {
	Rule, Text string
	Fired      bool
}

func (in input) run(ctx context.Context, text string) (o outcome, err error) {
	own, problems := in.base.parse(text)
	var entries []rule.Rule
	if o.Broken = own == nil && len(problems) > 0; own != nil {
		problems, entries = append(problems, own.Test()...), own.Entries
	}
	slices.SortStableFunc(problems, func(a, b rules.Problem) int { return a.Line - b.Line })
	o.Problems = problems[:min(len(problems), maxProblems)]
	if strings.TrimSpace(in.log) == "" {
		return o, nil
	}
	t, err := in.newTrial(own)
	if err == nil {
		err = t.Run(ctx, strings.NewReader(in.log), nil)
	}
	if ctx.Err() != nil {
		return o, ctx.Err()
	} else if err != nil {
		o.Refused = fmt.Sprintf("The log cannot be read: %v.", err)
		return o, nil
	}
	o.Lines, o.Truncated, o.Findings = t.Report.Lines, t.Report.Truncated, t.Report.Findings
	o.Comment = in.comment(t)
	o.Preview = preview(o.Comment)
	if o.Matches, o.MoreMatches, err = in.matchesInContext(ctx, t, entries); err != nil {
		return o, err
	}
	o.Results, err = in.results(ctx, t, entries[:min(len(entries), maxResults)])
	return o, err
}

// newTrial reads the log as the bot reads that of a failed job.
func (in input) newTrial(own *layer.File) (t *trial.Trial, err error) {
	t = &trial.Trial{Options: triage.Options{Failed: true, Repo: string(in.repo), MaxBytes: maxLogBytes}}
	if in.job != "" {
		t.Options.Jobs = []string{in.job}
	}
	t.Rules, err = in.base.under(own).Compile(in.settings.Secrets())
	return t, err
}

// failureAt returns what to draft a rule for a line from. Its text is empty where the log cannot be read.
func (in input) failureAt(ctx context.Context, text string, line int) (failure draft.Failure) {
	own, _ := in.base.parse(text)
	if t, err := in.newTrial(own); err == nil {
		failure, _ = t.FailureAt(ctx, strings.NewReader(in.log), line)
	}
	return failure
}

func (in input) comment(t *trial.Trial) string {
	summary := ci.Summary{Count: ci.JobCount{Failed: 1}, Contact: t.Rules.Contact, Commands: true, TriggerPhrases: in.settings.TriggerPhrases()}
	summary.AddLog(ci.Job{Name: t.Rules.Redactor.String(in.job)}, ci.Log{Report: t.Report})
	return render.Comment(summary)
}

// baseRules is the rule files that the playground's own lies over, the weakest first.
type baseRules struct {
	stack layer.Stack
	names []string
}

// rulesInForce takes the server's files from disk, and those on GitHub as the bot last read them.
func (d *dashboard) rulesInForce(ctx context.Context, repo ci.Repo) (baseRules, error) {
	var base baseRules
	for _, saved := range d.folder.Layers() {
		if saved.Err == nil && base.add(saved.Name, saved.Data) {
			continue
		}
		if err := d.addLastGood(ctx, &base, saved.Name, saved.Name); err != nil {
			return base, err
		}
	}
	if repo == "" {
		return base, nil
	}
	for _, from := range slices.Compact([]string{repo.Owner() + "/.github", string(repo)}) {
		if err := d.addLastGood(ctx, &base, strings.ToLower(from), from); err != nil {
			return base, err
		}
	}
	return base, nil
}

func (d *dashboard) addLastGood(ctx context.Context, base *baseRules, source, name string) error {
	data, err := d.Store.GoodRules(ctx, source)
	if data != nil {
		base.add(name, data)
	}
	return err
}

func (base *baseRules) add(name string, data []byte) (isGood bool) {
	file, _ := base.stack.Parse(name, data)
	if file != nil {
		base.stack, base.names = append(base.stack, file), append(base.names, name)
	}
	return file != nil
}

// parse reads the playground's text as the top layer. The file is nil if the text is blank or broken.
func (base baseRules) parse(text string) (*layer.File, []rules.Problem) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	return base.stack.Parse("rules", []byte(text))
}

// under returns all the layers with own, which may be nil, on top.
func (base baseRules) under(own *layer.File) layer.Stack {
	return append(slices.Clone(base.stack), own)
}
