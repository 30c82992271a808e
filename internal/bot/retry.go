package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/rule"
)

// heldRetryInterval is how soon a retry that waits for an outage to end is considered again.
const heldRetryInterval = 15 * time.Minute

var (
	errRetriedAlready = &ci.Fault{Reason: "a re-run of that build was requested already"}
	errForeignJob     = &ci.Fault{Reason: "the bot can re-run only Actions jobs and builds of its Jenkins servers"}
	errNoPhrase       = &ci.Fault{Reason: "that job reports back only when its trigger phrase starts it, and the bot has been given none, so ask a maintainer to comment it"}
	errPushedSince    = &ci.Fault{Reason: "the pull request has a newer commit"}
)

// retrier starts a pull request's failed jobs again.
type retrier struct {
	bot     *Bot
	attempt *attempt
	pr      ci.PR
	jobs    []ci.Job
	// failures have been read, and limits are those of the rule files.
	failures []jobResult
	limits   rule.Retry
}

// rerun is one request that starts failed jobs again.
type rerun struct {
	jobs   []jobResult
	claims []ci.Retry
	send   func() error
}

// retry starts jobs again on behalf of by, and returns the error of each that it did not.
func (r *retrier) retry(ctx context.Context, chosen []jobResult, by ci.Retry) map[string]error {
	refused := map[string]error{}
	for _, one := range r.planReruns(ctx, chosen, refused) {
		if err := r.sendRerun(ctx, one, by); err != nil {
			for _, failure := range one.jobs {
				refused[failure.job.Name] = err
			}
		}
	}
	return refused
}

// planReruns finds the fewest requests for the jobs: one a Jenkins build, one a workflow run.
func (r *retrier) planReruns(ctx context.Context, chosen []jobResult, refused map[string]error) []*rerun {
	var plan []*rerun
	planned := map[string]*rerun{}
	phrases := map[string]error{}
	for _, failure := range chosen {
		job := failure.job
		if job.Kind != ci.ActionsJob && !r.bot.Jenkins.Knows(job.URL) {
			refused[job.Name] = errForeignJob
			continue
		}
		build, err := r.bot.build(ctx, r.pr.Repo, job)
		if err != nil {
			refused[job.Name] = err
			continue
		}
		group := build.Key
		send := func() error { return r.rebuild(ctx, build, phrases) }
		if job.Kind == ci.ActionsJob {
			send = func() error { return r.bot.GitHub.RerunJob(ctx, r.pr.Repo, job.ID) }
			if job.RunID != 0 && r.coversRun(chosen, job.RunID) {
				group, send = fmt.Sprint("run ", job.RunID), func() error { return r.bot.GitHub.RerunFailed(ctx, r.pr.Repo, job.RunID) }
			}
		}
		if planned[group] == nil {
			planned[group] = &rerun{send: send}
			plan = append(plan, planned[group])
		}
		one := planned[group]
		one.jobs = append(one.jobs, failure)
		if !slices.ContainsFunc(one.claims, func(claim ci.Retry) bool { return claim.Build == build.Key }) {
			one.claims = append(one.claims, ci.Retry{Repo: r.pr.Repo, HeadSHA: r.pr.HeadSHA, Build: build.Key, Name: job.Name})
		}
	}
	return plan
}

// coversRun reports whether all failed jobs of a workflow run are among the chosen.
func (r *retrier) coversRun(chosen []jobResult, runID int64) bool {
	return !slices.ContainsFunc(r.jobs, func(job ci.Job) bool {
		return job.Kind == ci.ActionsJob && job.RunID == runID && job.State == ci.Failed &&
			!slices.ContainsFunc(chosen, func(o jobResult) bool { return o.job == job })
	})
}

// rebuild starts a Jenkins build again. phrases has those that were posted, as one starts many jobs.
func (r *retrier) rebuild(ctx context.Context, build ci.Build, phrases map[string]error) error {
	if err := r.bot.Jenkins.Rebuild(ctx, build); !errors.Is(err, ci.ErrNeedsPhrase) {
		return err
	}
	phrase := r.bot.Jenkins.TriggerPhrase(build)
	if phrase == "" {
		return errNoPhrase
	}
	if err, posted := phrases[phrase]; posted {
		return err
	}
	// The phrase builds whatever the head is by now, with the bot's standing.
	now, err := r.bot.GitHub.PR(ctx, r.pr.Repo, r.pr.Number)
	if err == nil && now.HeadSHA != r.pr.HeadSHA {
		err = errPushedSince
	}
	if err == nil {
		_, err = r.bot.GitHub.CreateComment(ctx, r.pr.Repo, r.pr.Number, phrase)
	}
	phrases[phrase] = err
	return err
}

// sendRerun records a retry before it sends it, and forgets it only if it was clearly refused.
func (r *retrier) sendRerun(ctx context.Context, one *rerun, by ci.Retry) (err error) {
	if r.bot.Settings.DryRun {
		r.bot.log(ctx).WithField("job", one.jobs[0].job.Name).Info("dry run: would retry")
		return nil
	}
	var held []ci.Retry
	defer func() {
		if err != nil && !errors.Is(err, ci.ErrUnclear) {
			for _, claim := range held {
				r.attempt.tolerate(ctx, "forget a refused retry", r.bot.Store.ReleaseRetry(context.WithoutCancel(ctx), claim))
			}
		}
	}()
	for _, claim := range one.claims {
		claim.By, claim.CommentID, claim.At = by.By, by.CommentID, r.bot.now()
		claimed, err := r.bot.Store.ClaimRetry(ctx, claim)
		if err != nil {
			return err
		}
		if !claimed {
			return errRetriedAlready
		}
		held = append(held, claim)
	}
	if err = one.send(); err == nil {
		r.bot.log(ctx).WithField("job", one.jobs[0].job.Name).Info("retry sent")
	}
	return err
}

// retriesOf picks, from the commit's retries, those of a job and of the jobs that share its build.
func (r *retrier) retriesOf(failure jobResult, all []ci.Retry) []ci.Retry {
	names := []string{failure.job.Name}
	for _, other := range r.failures {
		if other.result.Build != "" && other.result.Build == failure.result.Build {
			names = append(names, other.job.Name)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(retry ci.Retry) bool { return !slices.Contains(names, retry.Name) })
}

// retryAutomatically sends the retries that are due, and tells the summary of all retries.
func (r *retrier) retryAutomatically(ctx context.Context, summary *ci.Summary) {
	all, err := r.bot.Store.Retries(ctx, r.pr.Repo, r.pr.HeadSHA)
	if r.attempt.tolerate(ctx, "list the retries", err); err != nil {
		return
	}
	for _, job := range r.jobs {
		if job.State != ci.Failed && slices.ContainsFunc(all, func(retry ci.Retry) bool { return retry.Name == job.Name && retry.By == "" }) {
			summary.Retries = append(summary.Retries, ci.RetryNote{Job: job.Name, State: ci.RetryDone})
		}
	}
	var due []jobResult
	for _, failure := range r.failures {
		earlier := r.retriesOf(failure, all)
		transient := failure.err == nil && failure.result.Transient()
		summary.AuthorMayRetry = summary.AuthorMayRetry || transient && len(earlier) < r.limits.Max
		note := ci.RetryNote{Job: failure.job.Name, Used: min(len(earlier), r.limits.Max), Max: r.limits.Max}
		at := slices.IndexFunc(earlier, func(retry ci.Retry) bool { return retry.Build == failure.result.Build })
		switch {
		case at >= 0 && earlier[at].By != "":
			note = ci.RetryNote{Job: note.Job, State: ci.RetryAsked}
		case at >= 0:
			note.State = ci.RetrySent
		case !transient || !r.limits.Auto || note.Max == 0:
			continue
		case r.schedule(&note, failure.job, summary.Causes):
			due = append(due, failure)
		}
		summary.Retries = append(summary.Retries, note)
	}
	refused := r.retry(ctx, due, ci.Retry{})
	for i := range summary.Retries {
		if note := &summary.Retries[i]; slices.ContainsFunc(due, func(o jobResult) bool { return o.job.Name == note.Job }) {
			r.recordRetryResult(ctx, note, refused[note.Job])
		}
	}
}

// schedule says in note when a job's automatic retry is to be sent, and reports whether that is now.
func (r *retrier) schedule(note *ci.RetryNote, job ci.Job, causes []ci.Cause) bool {
	due := job.UpdatedAt.Add(r.limits.Delay)
	note.State = ci.RetryPlanned
	switch {
	case note.Used >= note.Max:
		note.State = ci.RetrySpent
	case slices.ContainsFunc(causes, func(cause ci.Cause) bool {
		return cause.Verdict.Kind == ci.OtherPRs && slices.ContainsFunc(cause.Occurrences, func(o ci.Occurrence) bool { return o.Place.Job == job.Name })
	}):
		note.State = ci.RetryHeld
		r.attempt.againIn(heldRetryInterval)
	case due.After(r.bot.now()):
		note.Due = due
		r.attempt.againIn(max(due.Sub(r.bot.now()), time.Millisecond))
	case job.Kind == ci.ActionsJob && slices.ContainsFunc(r.jobs, func(other ci.Job) bool { return other.RunID == job.RunID && other.State == ci.Running }):
		// GitHub re-runs nothing before the whole run has ended, which brings an event.
	default:
		return true
	}
	return false
}

func (r *retrier) recordRetryResult(ctx context.Context, note *ci.RetryNote, err error) {
	switch {
	case err == nil, errors.Is(err, errRetriedAlready), errors.Is(err, ci.ErrUnclear):
		note.State = ci.RetrySent
		note.Used++
		return
	case !errors.Is(err, ci.ErrUnfinished):
		note.State, note.Reason = ci.RetryRefused, ci.Reason(err)
	}
	r.attempt.tolerate(ctx, "retry "+note.Job+" of "+r.pr.HeadSHA, err)
}

// retryable lists the failed jobs or, where there is none, the cancelled ones.
func (r *retrier) retryable() []jobResult {
	if len(r.failures) > 0 {
		return append(slices.Clone(r.failures), inState(r.jobs, ci.Failed)[len(r.failures):]...)
	}
	return slices.DeleteFunc(inState(r.jobs, ci.Skipped), func(o jobResult) bool { return o.job.Ending != ci.Cancelled })
}
