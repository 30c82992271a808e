package bot

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service/jenkins"
	"github.com/citriage/citriage/triage"
)

// reader reads the jobs of one repository with one set of rules.
type reader struct {
	*Bot
	repo  ci.Repo
	rules *ruleSet
	// trial is set for proposed rules, whose results are neither stored nor counted.
	trial bool
	// watch, if set, is put between a log and the analyzer.
	watch func(io.Reader) io.Reader
}

// read returns what a finished job's logs tell. Beside an error, the result holds
// what could be read and says why the rest was not.
func (r reader) read(ctx context.Context, job ci.Job) (ci.Result, error) {
	if job.Kind != ci.ActionsJob && !r.Jenkins.Knows(job.URL) && !jenkins.IsBuildURL(job.URL) {
		return ci.Result{Logs: []ci.Log{{URL: job.URL, Ending: job.Ending}}}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, r.Settings.JobTimeout)
	defer cancel()
	// Under this key a result outlives its build, and costs no request.
	return r.once(ctx, job, fmt.Sprint("job ", job.Kind, job.ID, job.SHA, job.State, job.URL), func() (ci.Result, error) {
		build, err := r.build(ctx, r.repo, job)
		if err != nil {
			return r.unread(ctx, ci.Log{URL: job.URL, Ending: job.Ending}, err)
		}
		return r.readBuild(ctx, job, build)
	})
}

// build finds a job's build, and for Jenkins checks that it belongs to the repository.
func (b *Bot) build(ctx context.Context, repo ci.Repo, job ci.Job) (ci.Build, error) {
	if job.Kind == ci.ActionsJob {
		return b.GitHub.ActionsBuild(ctx, repo, job)
	}
	return b.Jenkins.Build(ctx, repo, job.SHA, job.URL)
}

var errStillRunning = &ci.Fault{Reason: "the build is still running", Passing: true, Err: ci.ErrUnfinished}

func (r reader) readBuild(ctx context.Context, job ci.Job, build ci.Build) (ci.Result, error) {
	if build.State == ci.Running {
		return r.unread(ctx, r.describe(job, build), errStillRunning)
	}
	return r.once(ctx, job, fmt.Sprint("build ", build.Key, job.State), func() (result ci.Result, err error) {
		log := r.describe(job, build)
		// Of an Actions job that passed, only the steps matter.
		needless := job.Kind == ci.ActionsJob && (build.State == ci.Skipped || build.State == ci.Passed && len(build.PassedSteps) > 0)
		switch {
		case build.Ending == ci.Superseded, build.Ending == ci.Stopped, needless:
			result = ci.Result{Logs: []ci.Log{log}, Ending: build.Ending}
		case job.State == ci.Failed && build.State == ci.Passed:
			log.Reason = "the build that it links to passed"
			result.Logs = []ci.Log{log}
		case job.Kind == ci.ActionsJob:
			result, err = r.readActions(ctx, job, build)
		default:
			result, err = r.readJenkins(ctx, job, build)
		}
		result.Build, result.BaseSHA, result.StartedAt = build.Key, build.BaseSHA, build.StartedAt
		if err == nil && len(result.Findings()) > 0 && !r.trial && r.OnAnalyzed != nil {
			r.OnAnalyzed(ctx, result)
		}
		return result, err
	})
}

// once returns the result stored under name, or else computes it, and stores it if it is whole.
func (r reader) once(ctx context.Context, job ci.Job, name string, compute func() (ci.Result, error)) (ci.Result, error) {
	if r.trial {
		return compute()
	}
	if r.rules.namesJobs {
		name += " as " + job.Name
	}
	key := digest(r.scope, r.rules.digest, name)
	unlock, err := r.locks.lock(ctx, string(r.repo)+key)
	if err != nil {
		return r.unread(ctx, ci.Log{URL: job.URL}, err)
	}
	defer unlock()
	result, found, err := r.Store.Result(ctx, r.repo, key)
	if err != nil {
		return r.unread(ctx, ci.Log{URL: job.URL}, err)
	}
	if found {
		return result, nil
	}
	if result, err = compute(); err != nil {
		return result, err
	}
	return result, r.Store.SaveResult(ctx, r.repo, key, result)
}

// digest names a list of strings.
func digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(hash, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// unread is the result of a log that err kept from being read.
func (r reader) unread(ctx context.Context, log ci.Log, err error) (ci.Result, error) {
	switch {
	case errors.Is(err, triage.ErrNotALog):
		err = &ci.Fault{Reason: "a web page or a binary file came in place of the log", Err: err}
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		err = &ci.Fault{Reason: "reading the log timed out", Passing: true, Err: ctx.Err()}
	}
	log.Reason = ci.Reason(err)
	return ci.Result{Logs: []ci.Log{log}, Ending: log.Ending}, err
}

func (r reader) describe(job ci.Job, build ci.Build) ci.Log {
	log := ci.Log{
		URL:         cmp.Or(build.URL, job.URL),
		Ending:      build.Ending,
		Step:        r.rules.Redactor.String(build.Step),
		StepURL:     build.StepURL,
		PassedSteps: r.rules.Redactor.Lines(build.PassedSteps),
	}
	if job.Kind != ci.ActionsJob && build.Number > 0 {
		log.Label = fmt.Sprint("#", build.Number)
	}
	return log
}

func (r reader) analyze(ctx context.Context, text io.Reader, failed bool, jobs ...string) (*triage.Report, error) {
	if r.watch != nil {
		text = r.watch(text)
	}
	return r.rules.Analyze(ctx, text, triage.Options{
		Failed:   failed,
		Jobs:     jobs,
		Repo:     string(r.repo),
		MaxBytes: r.Settings.MaxLogBytes,
	})
}

func (r reader) readActions(ctx context.Context, job ci.Job, build ci.Build) (ci.Result, error) {
	log := r.describe(job, build)
	text, err := r.GitHub.ActionsLog(ctx, build)
	if err != nil {
		return r.unread(ctx, log, err)
	}
	defer text.Close()
	if log.Report, err = r.analyze(ctx, text, build.State == ci.Failed, job.Name); err != nil {
		return r.unread(ctx, log, err)
	}
	nameTimeout(log)
	return ci.Result{Logs: []ci.Log{log}, Ending: build.Ending}, nil
}

// nameTimeout gives a build that ran out of time that cause, where its log does not tell of it.
func nameTimeout(log ci.Log) {
	report := log.Report
	if log.Ending != ci.TimedOut || slices.ContainsFunc(report.Findings, func(f triage.Finding) bool { return f.Category == "timeout" }) {
		return
	}
	// A vague finding's excerpt shows what the build was doing last.
	at := slices.IndexFunc(report.Findings, isVague)
	if at < 0 {
		at, report.Findings = len(report.Findings), append(report.Findings, vagueFinding("timeout"))
	}
	timeout := &report.Findings[at]
	timeout.Category, timeout.Title = "timeout", "The job ran out of time"
	timeout.Advice = "See what it was doing last. Fix the hang, or raise the limit if the work is only slow."
}

func isVague(finding triage.Finding) bool { return finding.Generic && finding.Rule == "" }

// vagueFinding is one that no line of a log states. It can never be evidence.
func vagueFinding(category string) triage.Finding {
	return triage.Finding{Category: category, Fingerprint: "1:" + category, Generic: true, Count: 1, Tests: []string{}, Excerpt: []triage.ExcerptLine{}}
}
