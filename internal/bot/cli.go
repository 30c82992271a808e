package bot

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/render"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/service/jenkins"
	"github.com/citriage/citriage/triage"
)

// BuildRequest is a Jenkins build or an Actions job that a user asks about.
type BuildRequest struct {
	URL string
	// Job is a name for the rules' when.jobs, beside the build's own.
	Job   string
	Rules layer.Stack
	// Watch is put between each log and the analyzer.
	Watch func(io.Reader) io.Reader
}

// ReadBuild reads a build's logs, whichever repository it belongs to.
func (b *Bot) ReadBuild(ctx context.Context, request BuildRequest) (ci.Result, error) {
	set, err := b.newRuleSet(request.Rules)
	if err != nil {
		return ci.Result{}, err
	}
	repo, id, isActions := github.ParseJobURL(request.URL)
	r := &logReader{bot: b, repo: repo, rules: set, watch: request.Watch}
	job := ci.Job{Name: request.Job, URL: request.URL, ID: id}
	var build ci.Build
	read := r.readJenkins
	if isActions {
		job.Kind, read = ci.ActionsJob, r.readActions
		build, err = b.GitHub.ActionsBuild(ctx, repo, job)
	} else {
		build, err = b.Jenkins.Open(ctx, request.URL)
	}
	if err != nil {
		return ci.Result{}, err
	}
	job.Name = cmp.Or(job.Name, build.Job)
	return read(ctx, job, build)
}

// OwnLog is the log of the job from which the program is run.
type OwnLog struct {
	Text io.Reader
	// Job and URL name the job, as far as they are known.
	Job, URL string
	// Failed says that it is known to have failed.
	Failed bool
}

// Draft is a comment that is not yet posted.
type Draft struct {
	comment *commentWriter
	summary ci.Summary
}

// Draft triages a pull request once, and retries nothing. own may be nil.
func (b *Bot) Draft(ctx context.Context, pr ci.PR, own *OwnLog) (Draft, error) {
	s, err := b.snapshot(ctx, pr)
	if err == nil && own != nil {
		err = s.takeLog(ctx, *own)
	}
	if err != nil {
		return Draft{}, err
	}
	// A status comes before its log's end, and no later event will bring the rest.
	for s.readFailures(ctx); s.attempt.again > 0 && s.attempt.waited < b.earlyCommentDelay && ctx.Err() == nil; s.readFailures(ctx) {
		time.Sleep(s.attempt.again)
		s.attempt.again = 0
	}
	summary := s.triage(ctx)
	summary.Review = s.review(ctx)
	if s.attempt.err != nil {
		b.log(ctx).WithError(s.attempt.err).Warn("the comment is incomplete")
	}
	return Draft{s.comment, summary}, ctx.Err()
}

// Body is the comment's text.
func (d Draft) Body() string { return render.Comment(d.summary) }

// Post brings the pull request's comment up to date. One that never failed gets none.
func (d Draft) Post(ctx context.Context) error {
	return d.comment.publishSummary(ctx, d.summary, d.summary.NeedsComment())
}

// takeLog lets a log speak for its job, whose status may still be pending.
func (s *snapshot) takeLog(ctx context.Context, own OwnLog) error {
	if err := s.reader.loadRules(ctx, s.pr.HeadSHA); err != nil {
		return err
	}
	at := ownJob(s.jobs, own)
	if at < 0 {
		at, s.jobs = len(s.jobs), append(s.jobs, ci.Job{Name: cmp.Or(own.Job, "build"), State: ci.Running, SHA: s.pr.HeadSHA})
	}
	job := &s.jobs[at]
	report, err := s.reader.analyze(ctx, own.Text, own.Failed || job.State == ci.Failed, job.Name, own.Job)
	if err != nil {
		return fmt.Errorf("read the log: %w", err)
	}
	s.failures = slices.DeleteFunc(s.failures, func(o jobResult) bool { return o.job == *job })
	job.URL, job.Summary = cmp.Or(own.URL, job.URL), ""
	switch {
	case report.Outcome == triage.Passed:
		job.State = ci.Passed
	case report.Outcome == triage.Failed || len(report.Findings) > 0:
		job.State = ci.Failed
		result := ci.Result{Build: "own log", Logs: []ci.Log{{URL: job.URL, Report: report}}}
		s.failures = slices.Insert(s.failures, 0, jobResult{job: *job, result: result})
	}
	return nil
}

// ownJob finds the log's job by its link or name, or else as the only one that it can be.
func ownJob(jobs []ci.Job, own OwnLog) int {
	var candidates []int
	for i, job := range jobs {
		if job.Name == own.Job || own.URL != "" && strings.HasPrefix(job.URL+"/", strings.TrimSuffix(own.URL, "/")+"/") {
			return i
		}
		if job.State != ci.Passed && jenkins.IsBuildURL(job.URL) {
			candidates = append(candidates, i)
		}
	}
	if len(candidates) == 1 && own.URL == "" {
		return candidates[0]
	}
	return -1
}

// FailingJob is an open pull request's job that is failing with some cause.
type FailingJob struct {
	PR    ci.PR
	Job   ci.Job
	Title string
}

// JobsFailingWith lists the jobs of a repository's open pull requests that are now failing with a fingerprint.
func (b *Bot) JobsFailingWith(ctx context.Context, repo ci.Repo, fingerprint string) ([]FailingJob, error) {
	prs, err := b.GitHub.OpenPRs(ctx, repo, time.Time{})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(prs, func(a, b ci.PR) int { return a.Number - b.Number })
	var all []FailingJob
	for _, pr := range prs {
		runs, err := b.Store.RunsOfCommit(ctx, pr.Repo, pr.HeadSHA)
		if err != nil {
			return nil, err
		}
		var jobs []ci.Job
		for _, run := range runs {
			cause := slices.IndexFunc(run.Findings, func(f triage.Finding) bool { return f.Fingerprint == fingerprint })
			if cause < 0 || run.PR != pr.Number {
				continue
			}
			if jobs == nil {
				if jobs, err = b.listJobs(ctx, pr.Repo, pr.HeadSHA); err != nil {
					return nil, err
				}
			}
			if at := indexOfBuild(jobs, run.Job); at >= 0 {
				all = append(all, FailingJob{pr, jobs[at], run.Findings[cause].Title})
			}
		}
	}
	return all, nil
}

func indexOfBuild(jobs []ci.Job, job ci.Job) int {
	return slices.IndexFunc(jobs, func(now ci.Job) bool { return now.Name == job.Name && buildID(now) == buildID(job) })
}

// Rerun starts again those of a pull request's jobs that are still failing as they
// were. It returns the error of each job that it did not start, by the job's name.
func (b *Bot) Rerun(ctx context.Context, pr ci.PR, jobs []ci.Job) (refused map[string]error, err error) {
	now, err := b.GitHub.PR(ctx, pr.Repo, pr.Number)
	if err != nil {
		return nil, err
	}
	s, err := b.snapshot(ctx, now)
	if err != nil {
		return nil, err
	}
	var chosen []jobResult
	var stale []string
	for _, job := range jobs {
		if at := indexOfBuild(s.jobs, job); at >= 0 && now.Open {
			chosen = append(chosen, jobResult{job: s.jobs[at]})
		} else {
			stale = append(stale, job.Name)
		}
	}
	refused = s.retrier().retry(ctx, chosen, ci.Retry{By: "the operator"})
	for _, name := range stale {
		refused[name] = &ci.Fault{Reason: "it has moved on since it was listed"}
	}
	s.attempt.tolerate(ctx, "ask for a refresh", b.Queue.EnqueueRefresh(ctx, pr.Repo, pr.Number))
	return refused, nil
}
