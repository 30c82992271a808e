// Package trial says what some rules make of a log, and why. It is behind
// `rules explain`, `rules draft` and the playground. All text that it returns is redacted.
package trial

import (
	"context"
	"io"
	"slices"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/check"
	"github.com/citriage/citriage/internal/rule/draft"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage"
)

// Trial is one analysis with its reasons.
type Trial struct {
	Rules   *layer.Compiled
	Options triage.Options
	// Run sets these.
	Report *triage.Report
	Trace  *triage.Trace
}

// Run analyzes a log. It reads it once, and meanwhile shows each line to visit, unless that is nil.
func (t *Trial) Run(ctx context.Context, log io.Reader, visit logtext.Visitor) (err error) {
	if visit != nil {
		copied, copier := io.Pipe()
		done := make(chan struct{})
		go func() {
			defer close(done)
			_ = logtext.Walk(ctx, copied, t.Options.MaxBytes, visit) // the analysis meets the same error
			_, _ = io.Copy(io.Discard, copied)
		}()
		defer func() { copier.Close(); <-done }()
		log = io.TeeReader(log, copier)
	}
	t.Report, t.Trace, err = t.Rules.Explain(ctx, log, t.Options)
	return err
}

// Status is what became of a rule.
type Status int

// A rule has the first status that holds.
const (
	Fired Status = iota
	Disabled
	// OtherJobs and OtherRepos are for a rule whose when does not allow the trial's job or repository.
	OtherJobs
	OtherRepos
	// Lost rules matched, but name no finding.
	Lost
	// Untraced rules have none of the matches that the trace had room for.
	Untraced
	Unmatched
)

// Result is what became of a rule.
type Result struct {
	Status Status
	// Finding is the index of the first finding that a Fired rule names.
	Finding int
	Matches []triage.Match
}

// ResultOf says what became of a rule, which may be a disabled one.
func (t *Trial) ResultOf(r rule.Rule) Result {
	result := Result{Finding: slices.IndexFunc(t.Report.Findings, func(f triage.Finding) bool { return f.Rule == r.ID })}
	for _, match := range t.Trace.Matches {
		if match.Rule == r.ID {
			result.Matches = append(result.Matches, match)
		}
	}
	switch {
	case result.Finding >= 0:
		result.Status = Fired
	case slices.Contains(t.Rules.Disable, r.ID):
		result.Status = Disabled
	case !(rule.When{Jobs: r.When.Jobs}).AllowsJob(t.Options.Jobs, ""):
		result.Status = OtherJobs
	case !r.When.AllowsJob(t.Options.Jobs, t.Options.Repo):
		result.Status = OtherRepos
	case len(result.Matches) > 0:
		result.Status = Lost
	case t.Trace.Truncated:
		result.Status = Untraced
	default:
		result.Status = Unmatched
	}
	return result
}

// NearMisses returns the lines that came close in a finished search, the nearest first.
func (t *Trial) NearMisses(search *check.Search) []check.Miss {
	misses := slices.DeleteFunc(search.Misses(), func(miss check.Miss) bool { return !miss.Close })
	for i, miss := range misses {
		misses[i].Text, misses[i].Reason = t.Rules.Redactor.String(display.Printable(miss.Text)), t.Rules.Redactor.String(miss.Reason)
	}
	return misses
}

// Around returns a line with up to n on each side. They are redacted among many
// more, which may show that they are part of a secret.
func (t *Trial) Around(at logtext.Cursor, n int) []logtext.Line {
	const reach = 100
	lines := at.Around(reach, reach, 2*logtext.MaxLine).Lines()
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = display.Printable(line.Text)
	}
	for i, text := range t.Rules.Redactor.Lines(texts) {
		lines[i].Text = text
	}
	return slices.DeleteFunc(lines, func(line logtext.Line) bool { return line.Number < at.Number-n || line.Number > at.Number+n })
}

// FailureOf returns what to draft a rule for a finding from. It works where excerpts are off too.
func (t *Trial) FailureOf(finding triage.Finding) draft.Failure {
	failure := draft.Failure{Line: ci.CauseLine(finding), Category: finding.Category}
	place := 1 + slices.IndexFunc(t.Report.Findings, func(f triage.Finding) bool { return f.Line == finding.Line })
	at := slices.IndexFunc(t.Trace.Sites, func(site triage.Site) bool { return site.Finding == place })
	if failure.Line == "" && at >= 0 {
		failure.Line = t.Trace.Sites[at].Text
	}
	return failure
}

// FailureAt runs the trial, and returns what to draft a rule for one line from. Its Line is empty if the log has no such line.
func (t *Trial) FailureAt(ctx context.Context, log io.Reader, line int) (failure draft.Failure, err error) {
	err = t.Run(ctx, log, func(number int, at func() logtext.Cursor) {
		if number == line {
			failure.Line = t.Around(at(), 0)[0].Text
		}
	})
	if err != nil {
		return failure, err
	}
	if i := slices.IndexFunc(t.Report.Findings, func(f triage.Finding) bool { return f.Line == line }); i >= 0 {
		failure.Category = t.Report.Findings[i].Category
	}
	return failure, nil
}
