package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/render"
)

// look is a pass over a pull request as it stands now.
type look struct {
	pass
	pr   ci.PR
	jobs []ci.Job
	// failures has the failed jobs, up to the limit. pass.mu guards it while they are read.
	failures []outcome

	commits    memo[[]ci.Commit]
	baseJobs   memo[[]ci.Job]
	baseBuilds memo[outcome]
	changed    memo[[]ci.ChangedFile]
	tree       memo[listing]
}

// lookAt gathers a pull request's jobs and, if any failed, its repository's rules.
func (b *Bot) lookAt(ctx context.Context, pr ci.PR) (*look, error) {
	jobs, err := b.listJobs(ctx, pr.Repo, pr.HeadSHA)
	if err != nil {
		return nil, fmt.Errorf("list jobs: %w", err)
	}
	l := &look{pr: pr, jobs: jobs}
	l.reader = reader{Bot: b, repo: pr.Repo}
	for _, job := range jobs {
		if job.State == ci.Failed && len(l.failures) < maxFailedJobs {
			l.failures = append(l.failures, outcome{job: job, err: ci.ErrUnfinished})
		}
	}
	if len(l.failures) > 0 {
		return l, l.needRules(ctx, l.pr.HeadSHA)
	}
	return l, nil
}

// readFailures reads the failed jobs that are not read yet.
func (l *look) readFailures(ctx context.Context) {
	inParallel(len(l.failures), func(i int) {
		if !errors.Is(l.failures[i].err, ci.ErrUnfinished) {
			return
		}
		read := l.readJob(ctx, l.failures[i].job)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.failures[i] = read
	})
}

// Refresh makes a pull request's comment true to the present state of its head commit.
// If again is not zero, there is more to do after that long. Beside a passing
// error the comment has been written as well as it can be for now.
func (b *Bot) Refresh(ctx context.Context, repo ci.Repo, number int) (again time.Duration, err error) {
	pr, err := b.GitHub.PR(ctx, repo, number)
	if err != nil || !pr.Open {
		return 0, err
	}
	muted, err := b.Store.Muted(ctx, pr.Repo, number)
	if err != nil {
		return 0, err
	}
	l, err := b.lookAt(ctx, pr)
	if err != nil {
		return 0, err
	}
	if muted {
		l.readFailures(ctx)
		l.record(ctx)
		return l.again, errors.Join(l.fault, l.publish(ctx, false, func(string) string { return render.Muted() }))
	}
	summary := l.triageOrForetell(ctx)
	l.retryAutomatically(ctx, &summary)
	summary.Commands = true
	// A new comment is sent by mail, and its edits are not: it had better name the cause.
	premature := len(summary.Unread) > 0 && len(summary.Causes) == 0 && l.waited < b.patience
	if err := l.publishSummary(ctx, summary, summary.Newsworthy() && !premature); err != nil {
		return 0, err
	}
	return l.again, l.fault
}

// triageOrForetell triages, and meanwhile tells what is known so far if that takes long.
func (l *look) triageOrForetell(ctx context.Context) (summary ci.Summary) {
	done := make(chan struct{})
	inParallel(2, func(task int) {
		if task == 0 {
			defer close(done)
			summary = l.triage(ctx)
			summary.Review = l.review(ctx)
			return
		}
		select {
		case <-done:
		case <-time.After(l.patience):
			l.foretell(ctx)
		}
	})
	return summary
}

// foretell writes a commit's first word of failure. It has no verdicts, so it replaces no fuller one.
func (l *look) foretell(ctx context.Context) {
	summary := l.tally()
	if summary.Count.Failed == 0 {
		return
	}
	summary.Commands = true
	l.tolerate(ctx, "write an early comment", l.publish(ctx, true, func(present string) string {
		if render.TellsOfFailure(present, l.pr.HeadSHA) {
			return present
		}
		return render.Comment(summary)
	}))
}

// triage reads the failed jobs and says what they mean.
func (l *look) triage(ctx context.Context) ci.Summary {
	l.readFailures(ctx)
	l.record(ctx)
	summary := l.tally()
	l.judge(ctx, summary.Causes)
	l.locate(ctx, summary.Causes)
	summary.SortCauses()
	return summary
}

// tally sums up the jobs as far as they have been read.
func (l *look) tally() ci.Summary {
	l.mu.Lock()
	failures := slices.Clone(l.failures)
	l.mu.Unlock()
	summary := ci.Summary{SHA: l.pr.HeadSHA, Base: l.pr.BaseRef, TriggerPhrases: l.triggerPhrases(), OmittedJobs: -len(failures)}
	for _, job := range l.jobs {
		switch {
		case job.State == ci.Running:
			summary.Count.Running++
		case job.State == ci.Passed:
			summary.Count.Passed++
		case job.State == ci.Failed:
			summary.Count.Failed++
			summary.OmittedJobs++
		case job.Ending.Aborted():
			summary.Stopped = append(summary.Stopped, ci.Place{Job: job.Name, URL: job.URL, Ending: job.Ending})
		}
	}
	if len(failures) == 0 {
		return summary
	}
	// Beside a failure, a cancelled job is fail-fast's doing.
	summary.Stopped, summary.Contact = nil, l.rules.Contact
	for _, layer := range l.layers {
		if layer.file != nil {
			summary.RuleFiles = append(summary.RuleFiles, layer.name)
		}
		if layer.broken != nil {
			summary.BrokenRules = append(summary.BrokenRules, *layer.broken)
		}
	}
	for _, failure := range failures {
		failure.job.Summary = l.rules.Redactor.String(failure.job.Summary)
		addFailure(&summary, failure)
	}
	return summary
}

func addFailure(summary *ci.Summary, failure outcome) {
	job, result := failure.job, failure.result
	switch {
	case errors.Is(failure.err, ci.ErrUnfinished) && len(result.Findings()) == 0:
		summary.Unread = append(summary.Unread, ci.Place{Job: job.Name, URL: job.URL})
	case result.Ending.Aborted():
		summary.Count.Failed--
		if result.Ending != ci.Superseded {
			summary.Count.Aborted++
		}
		summary.Stopped = append(summary.Stopped, result.Logs[0].Place(job))
	default:
		for _, log := range result.Logs {
			summary.AddLog(job, log)
		}
	}
}
