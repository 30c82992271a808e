package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/render"
	"github.com/citriage/citriage/internal/verdict"
	"github.com/citriage/citriage/triage"
)

// maxFailedJobs is how many of a commit's failed jobs are read.
const maxFailedJobs = 100

// Refresh makes a pull request's comment true to the present state of its head commit.
// If again is not zero, there is more to do after that long. Beside a transient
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
	s, err := b.snapshot(ctx, pr)
	if err != nil {
		return 0, err
	}
	if muted {
		s.readFailures(ctx)
		s.record(ctx)
		return s.attempt.again, errors.Join(s.attempt.err, s.comment.publish(ctx, false, func(string) string { return render.Muted() }))
	}
	summary := s.triageWithEarlyComment(ctx)
	s.retrier().retryAutomatically(ctx, &summary)
	summary.Commands = true
	// A new comment is sent by mail, and its edits are not: it had better name the cause.
	premature := len(summary.Unread) > 0 && len(summary.Causes) == 0 && s.attempt.waited < b.earlyCommentDelay
	if err := s.comment.publishSummary(ctx, summary, summary.NeedsComment() && !premature); err != nil {
		return 0, err
	}
	return s.attempt.again, s.attempt.err
}

// snapshot is a pull request's jobs as they stand now, with the helpers of one attempt at it.
type snapshot struct {
	bot  *Bot
	pr   ci.PR
	jobs []ci.Job
	// failures has the failed jobs, up to the limit. mu guards it while they are read.
	failures []jobResult
	mu       sync.Mutex

	attempt *attempt
	reader  *logReader
	history *history
	base    *baseBranch
	files   *prFiles
	comment *commentWriter
}

// snapshot gathers a pull request's jobs and, if any failed, its repository's rules.
func (b *Bot) snapshot(ctx context.Context, pr ci.PR) (*snapshot, error) {
	jobs, err := b.listJobs(ctx, pr.Repo, pr.HeadSHA)
	if err != nil {
		return nil, fmt.Errorf("list jobs: %w", err)
	}
	a := &attempt{bot: b, repo: pr.Repo}
	s := &snapshot{bot: b, pr: pr, jobs: jobs, attempt: a, reader: &logReader{bot: b, repo: pr.Repo}}
	s.history = &history{ctx: ctx, bot: b, attempt: a}
	s.base = &baseBranch{bot: b, attempt: a, reader: s.reader, history: s.history, pr: pr}
	s.files, s.comment = &prFiles{bot: b, attempt: a, pr: pr}, &commentWriter{b, a, pr}
	for _, job := range jobs {
		if job.State == ci.Failed && len(s.failures) < maxFailedJobs {
			s.failures = append(s.failures, jobResult{job: job, err: ci.ErrUnfinished})
		}
	}
	if len(s.failures) > 0 {
		return s, s.reader.loadRules(ctx, pr.HeadSHA)
	}
	return s, nil
}

func (s *snapshot) retrier() *retrier {
	r := &retrier{bot: s.bot, attempt: s.attempt, pr: s.pr, jobs: s.jobs, failures: s.failures}
	if s.reader.rules != nil {
		r.limits = s.reader.rules.Retry
	}
	return r
}

func (s *snapshot) review(ctx context.Context) *ci.RuleReview {
	return (&reviewer{s.bot, s.attempt, s.reader, s.files, s.pr}).review(ctx)
}

// triageWithEarlyComment triages, and meanwhile tells what is known so far if that takes long.
func (s *snapshot) triageWithEarlyComment(ctx context.Context) (summary ci.Summary) {
	done := make(chan struct{})
	inParallel(2, func(task int) {
		if task == 0 {
			defer close(done)
			summary = s.triage(ctx)
			summary.Review = s.review(ctx)
			return
		}
		select {
		case <-done:
		case <-time.After(s.bot.earlyCommentDelay):
			s.writeEarlyComment(ctx)
		}
	})
	return summary
}

// writeEarlyComment says that a commit has failed. It has no verdicts, so it replaces no fuller comment.
func (s *snapshot) writeEarlyComment(ctx context.Context) {
	summary := s.summarize()
	if summary.Count.Failed == 0 {
		return
	}
	summary.Commands = true
	s.attempt.tolerate(ctx, "write an early comment", s.comment.publish(ctx, true, func(present string) string {
		if render.ReportsFailure(present, s.pr.HeadSHA) {
			return present
		}
		return render.Comment(summary)
	}))
}

// triage reads the failed jobs and says what they mean.
func (s *snapshot) triage(ctx context.Context) ci.Summary {
	s.readFailures(ctx)
	s.record(ctx)
	summary := s.summarize()
	s.judge(ctx, summary.Causes)
	s.files.locate(ctx, summary.Causes)
	summary.SortCauses()
	return summary
}

// readFailures reads the failed jobs that are not read yet.
func (s *snapshot) readFailures(ctx context.Context) {
	inParallel(len(s.failures), func(i int) {
		if !errors.Is(s.failures[i].err, ci.ErrUnfinished) {
			return
		}
		read := s.reader.readJob(ctx, s.attempt, s.failures[i].job)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.failures[i] = read
	})
}

// record adds the pull request's finished jobs to the history.
func (s *snapshot) record(ctx context.Context) {
	known := s.history.Runs(s.pr.HeadSHA)
	run := ci.Run{PR: s.pr.Number, Author: s.pr.Author, Branch: s.pr.BaseRef}
	for _, failure := range s.failures {
		if failure.isFinal() {
			s.history.recordRun(run, failure, known, func() string {
				return s.base.builtOn(ctx, failure.job, failure.result.BaseSHA, failure.result.StartedAt)
			})
		}
	}
	for _, job := range s.jobs {
		if job.State != ci.Passed {
			continue
		}
		s.history.recordRun(run, jobResult{job: job}, known, func() string {
			// The base matters only to a pass that follows a failure.
			if job.Kind == ci.ActionsJob || !slices.ContainsFunc(known, func(k ci.Run) bool { return k.Name == job.Name && len(k.Findings) > 0 }) {
				return ""
			}
			build, err := s.bot.build(ctx, s.pr.Repo, job)
			if err != nil || build.State != ci.Passed {
				return ""
			}
			return s.base.builtOn(ctx, job, build.BaseSHA, build.StartedAt)
		})
	}
}

// judge gathers the facts, and gives each cause its verdict.
func (s *snapshot) judge(ctx context.Context, causes []ci.Cause) {
	bases := make([]verdict.Base, len(s.failures))
	inParallel(len(s.failures), func(i int) {
		if slices.ContainsFunc(s.failures[i].result.Findings(), func(f triage.Finding) bool { return !f.Generic }) {
			bases[i] = s.base.buildsOf(ctx, s.failures[i])
		}
	})
	facts := verdict.Facts{PR: s.pr, Now: s.bot.now(), Base: map[string]verdict.Base{}, History: s.history}
	for i, failure := range s.failures {
		facts.Base[failure.job.Name], facts.StepsHidden = bases[i], s.reader.rules.HideExcerpts
	}
	for i, cause := range causes {
		if verdict.Comparable(cause) {
			s.history.refreshOthersWith(cause.Finding().Fingerprint, s.pr.Number)
		}
		causes[i].Verdict = verdict.Judge(cause, facts)
	}
}
