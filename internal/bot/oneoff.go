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

// TypedBuild is a Jenkins build or an Actions job that a user asks about.
type TypedBuild struct {
	URL string
	// Job is a name for the rules' when.jobs, beside the build's own.
	Job   string
	Rules layer.Stack
	// Watch is put between each log and the analyzer.
	Watch func(io.Reader) io.Reader
}

// ReadBuild reads a build's logs, whichever repository it belongs to.
func (b *Bot) ReadBuild(ctx context.Context, typed TypedBuild) (ci.Result, error) {
	set, err := b.newRuleSet(typed.Rules)
	if err != nil {
		return ci.Result{}, err
	}
	repo, id, isActions := github.ParseJobURL(typed.URL)
	r := reader{Bot: b, repo: repo, rules: set, watch: typed.Watch}
	job := ci.Job{Name: typed.Job, URL: typed.URL, ID: id}
	var build ci.Build
	read := r.readJenkins
	if isActions {
		job.Kind, read = ci.ActionsJob, r.readActions
		build, err = b.GitHub.ActionsBuild(ctx, repo, job)
	} else {
		build, err = b.Jenkins.Open(ctx, typed.URL)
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
	look    *look
	summary ci.Summary
}

// Draft triages a pull request once, and retries nothing. own may be nil.
func (b *Bot) Draft(ctx context.Context, pr ci.PR, own *OwnLog) (Draft, error) {
	l, err := b.lookAt(ctx, pr)
	if err == nil && own != nil {
		err = l.takeLog(ctx, *own)
	}
	if err != nil {
		return Draft{}, err
	}
	// A status comes before its log's end, and no later event will bring the rest.
	for l.readFailures(ctx); l.again > 0 && l.waited < b.patience && ctx.Err() == nil; l.readFailures(ctx) {
		time.Sleep(l.again)
		l.again = 0
	}
	summary := l.triage(ctx)
	summary.Review = l.review(ctx)
	if l.fault != nil {
		b.log(ctx).WithError(l.fault).Warn("the comment is incomplete")
	}
	return Draft{l, summary}, ctx.Err()
}

// Body is the comment's text.
func (d Draft) Body() string { return render.Comment(d.summary) }

// Post brings the pull request's comment up to date. One that never failed gets none.
func (d Draft) Post(ctx context.Context) error {
	return d.look.publishSummary(ctx, d.summary, d.summary.Newsworthy())
}

// takeLog lets a log speak for its job, whose status may still be pending.
func (l *look) takeLog(ctx context.Context, own OwnLog) error {
	if err := l.needRules(ctx, l.pr.HeadSHA); err != nil {
		return err
	}
	at := ownJob(l.jobs, own)
	if at < 0 {
		at, l.jobs = len(l.jobs), append(l.jobs, ci.Job{Name: cmp.Or(own.Job, "build"), State: ci.Running, SHA: l.pr.HeadSHA})
	}
	job := &l.jobs[at]
	report, err := l.analyze(ctx, own.Text, own.Failed || job.State == ci.Failed, job.Name, own.Job)
	if err != nil {
		return fmt.Errorf("read the log: %w", err)
	}
	l.failures = slices.DeleteFunc(l.failures, func(o outcome) bool { return o.job == *job })
	job.URL, job.Summary = cmp.Or(own.URL, job.URL), ""
	switch {
	case report.Outcome == triage.Passed:
		job.State = ci.Passed
	case report.Outcome == triage.Failed || len(report.Findings) > 0:
		job.State = ci.Failed
		result := ci.Result{Build: "own log", Logs: []ci.Log{{URL: job.URL, Report: report}}}
		l.failures = slices.Insert(l.failures, 0, outcome{job: *job, result: result})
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

// Casualty is an open pull request's job that is failing with some cause.
type Casualty struct {
	PR    ci.PR
	Job   ci.Job
	Title string
}

// Casualties lists the jobs of a repository's open pull requests that are now failing with a fingerprint.
func (b *Bot) Casualties(ctx context.Context, repo ci.Repo, fingerprint string) ([]Casualty, error) {
	prs, err := b.GitHub.OpenPRs(ctx, repo, time.Time{})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(prs, func(a, b ci.PR) int { return a.Number - b.Number })
	var all []Casualty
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
			if at := indexOfAttempt(jobs, run.Job); at >= 0 {
				all = append(all, Casualty{pr, jobs[at], run.Findings[cause].Title})
			}
		}
	}
	return all, nil
}

func indexOfAttempt(jobs []ci.Job, job ci.Job) int {
	return slices.IndexFunc(jobs, func(now ci.Job) bool { return now.Name == job.Name && attempt(now) == attempt(job) })
}

// Rerun starts again those of a pull request's jobs that are still failing as they
// were. It returns the error of each job that it did not start, by the job's name.
func (b *Bot) Rerun(ctx context.Context, pr ci.PR, jobs []ci.Job) (refused map[string]error, err error) {
	now, err := b.GitHub.PR(ctx, pr.Repo, pr.Number)
	if err != nil {
		return nil, err
	}
	l, err := b.lookAt(ctx, now)
	if err != nil {
		return nil, err
	}
	var chosen []outcome
	var stale []string
	for _, job := range jobs {
		if at := indexOfAttempt(l.jobs, job); at >= 0 && now.Open {
			chosen = append(chosen, outcome{job: l.jobs[at]})
		} else {
			stale = append(stale, job.Name)
		}
	}
	refused = l.retry(ctx, chosen, ci.Retry{By: "the operator"})
	for _, name := range stale {
		refused[name] = &ci.Fault{Reason: "it has moved on since it was listed"}
	}
	l.tolerate(ctx, "ask for a refresh", b.Store.WantPR(ctx, pr.Repo, pr.Number))
	return refused, nil
}
