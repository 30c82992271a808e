package web

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/explain"
	"github.com/citriage/citriage/internal/render"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/text/redact"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
)

const (
	// maxLogBytes is how much of a log is read, after decompression.
	maxLogBytes = 128 << 20
	maxProblems = 50
	maxVerdicts = 20
)

// trial is a log to try rules on.
type trial struct {
	settings settings.Settings
	base     inForce
	repo     ci.Repo
	job, log string
}

// outcome is what came of trying rules on a log.
type outcome struct {
	Problems []rules.Problem
	// Broken is set where the rules could not be used, and the log was read without them.
	Broken bool
	// Verdicts says what became of each of the page's own rules.
	Verdicts []verdict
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

type verdict struct {
	Rule, Text string
	Fired      bool
}

// study is one analysis with its reasons.
type study struct {
	trial
	set      *rule.Set
	options  triage.Options
	report   *triage.Report
	trace    explain.Trace
	redactor *redact.Redactor
}

func (t trial) run(ctx context.Context, text string) (o outcome, err error) {
	own, problems := t.base.parse(text)
	if o.Broken = own == nil && len(problems) > 0; own != nil {
		problems = append(problems, own.Test()...)
	}
	slices.SortStableFunc(problems, func(a, b rules.Problem) int { return a.Line - b.Line })
	o.Problems = problems[:min(len(problems), maxProblems)]
	if strings.TrimSpace(t.log) == "" {
		return o, nil
	}
	s, err := t.analyze(ctx, t.base.under(own))
	if ctx.Err() != nil {
		return o, ctx.Err()
	} else if err != nil {
		o.Refused = fmt.Sprintf("The log cannot be read: %v.", err)
		return o, nil
	}
	o.Lines, o.Truncated, o.Findings = s.report.Lines, s.report.Truncated, s.report.Findings
	o.Comment = s.comment()
	o.Preview = preview(o.Comment)
	ids := idsOf(own)
	if o.Matches, o.MoreMatches, err = s.matchesInContext(ctx, ids); err != nil {
		return o, err
	}
	o.Verdicts, err = s.verdicts(ctx, ids[:min(len(ids), maxVerdicts)])
	return o, err
}

func idsOf(file *rules.File) (ids []string) {
	if file == nil {
		return nil
	}
	for _, entry := range rule.Of(file).Entries {
		ids = append(ids, entry.ID)
	}
	return ids
}

// analyze reads the log as the bot reads that of a failed job.
func (t trial) analyze(ctx context.Context, merged *rules.File) (*study, error) {
	s := &study{trial: t, set: rule.Of(merged)}
	s.options = triage.Options{Failed: true, Repo: string(t.repo), Secrets: t.settings.Secrets(), MaxBytes: maxLogBytes}
	if t.job != "" {
		s.options.Jobs = []string{t.job}
	}
	patterns, err := s.set.Redactions()
	if err != nil {
		return nil, err
	}
	s.redactor = redact.New(s.options.Secrets, patterns)
	analyzer, err := triage.New(merged)
	if err != nil {
		return nil, err
	}
	s.report, err = analyzer.Analyze(explain.With(ctx, &s.trace), strings.NewReader(t.log), s.options)
	return s, err
}

func (s *study) comment() string {
	summary := ci.Summary{Count: ci.JobCount{Failed: 1}, Contact: s.set.Contact, Commands: true}
	for _, server := range s.settings.Jenkins {
		summary.TriggerPhrases = append(summary.TriggerPhrases, server.TriggerPhrase)
	}
	summary.AddLog(ci.Job{Name: s.redactor.String(s.job)}, ci.Log{Report: s.report})
	return render.Comment(summary)
}
