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

// logReader reads the jobs of one repository with one set of rules.
type logReader struct {
	bot  *Bot
	repo ci.Repo
	// loadRules sets these.
	layers []ruleLayer
	rules  *ruleSet
	// proposed is set for proposed rules, whose results are neither stored nor counted.
	proposed bool
	// watch, if set, is put between a log and the analyzer.
	watch func(io.Reader) io.Reader
}

// loadRules reads and compiles the rules in force for a triage of a commit, unless it has.
func (r *logReader) loadRules(ctx context.Context, sha string) (err error) {
	if r.rules != nil {
		return nil
	}
	if r.layers, err = r.bot.loadLayers(ctx, r.repo, sha); err != nil {
		return err
	}
	r.rules, err = r.bot.compile(ctx, r.layers)
	return err
}

// jobResult is a finished job, and what reading it gave.
type jobResult struct {
	job    ci.Job
	result ci.Result
	err    error
}

// isFinal reports whether the job passed or failed, and its result will not grow.
func (j jobResult) isFinal() bool {
	return (j.err == nil || ci.IsPermanent(j.err)) && !j.result.Ending.Aborted()
}

func inState(jobs []ci.Job, state ci.State) []jobResult {
	var found []jobResult
	for _, job := range jobs {
		if job.State == state {
			found = append(found, jobResult{job: job})
		}
	}
	return found
}

// readJob is read for an attempt that goes on whatever the error.
func (r *logReader) readJob(ctx context.Context, a *attempt, job ci.Job) jobResult {
	result, err := r.read(ctx, job)
	a.tolerate(ctx, fmt.Sprintf("read job %q (%d)", job.Name, job.ID), err)
	return jobResult{job, result, err}
}

// read returns what a finished job's logs tell. Beside an error, the result holds
// what could be read and says why the rest was not.
func (r *logReader) read(ctx context.Context, job ci.Job) (ci.Result, error) {
	if job.Kind != ci.ActionsJob && !r.bot.Jenkins.Knows(job.URL) && !jenkins.IsBuildURL(job.URL) {
		return ci.Result{Logs: []ci.Log{{URL: job.URL, Ending: job.Ending}}}, nil
	}
	ctx, cancel := context.WithTimeout(ctx, r.bot.Settings.JobTimeout)
	defer cancel()
	// Under this key a result outlives its build, and costs no request.
	return r.once(ctx, job, fmt.Sprint("job ", job.Kind, job.ID, job.SHA, job.State, job.URL), func() (ci.Result, error) {
		build, err := r.bot.build(ctx, r.repo, job)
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

var errStillRunning = &ci.Fault{Reason: "the build is still running", Transient: true, Err: ci.ErrUnfinished}

func (r *logReader) readBuild(ctx context.Context, job ci.Job, build ci.Build) (ci.Result, error) {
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
		if err == nil && len(result.Findings()) > 0 && !r.proposed && r.bot.OnAnalyzed != nil {
			r.bot.OnAnalyzed(ctx, result)
		}
		return result, err
	})
}

// once returns the result stored under name, or else computes it, and stores it if it is whole.
func (r *logReader) once(ctx context.Context, job ci.Job, name string, compute func() (ci.Result, error)) (ci.Result, error) {
	if r.proposed {
		return compute()
	}
	if r.rules.namesJobs {
		name += " as " + job.Name
	}
	key := digest(r.bot.scope, r.rules.digest, name)
	unlock, err := r.bot.locks.lock(ctx, string(r.repo)+key)
	if err != nil {
		return r.unread(ctx, ci.Log{URL: job.URL}, err)
	}
	defer unlock()
	result, found, err := r.bot.Store.Result(ctx, r.repo, key)
	if err != nil {
		return r.unread(ctx, ci.Log{URL: job.URL}, err)
	}
	if found {
		return result, nil
	}
	if result, err = compute(); err != nil {
		return result, err
	}
	return result, r.bot.Store.SaveResult(ctx, r.repo, key, result)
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
func (r *logReader) unread(ctx context.Context, log ci.Log, err error) (ci.Result, error) {
	switch {
	case errors.Is(err, triage.ErrNotALog):
		err = &ci.Fault{Reason: "a web page or a binary file came in place of the log", Err: err}
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		err = &ci.Fault{Reason: "reading the log timed out", Transient: true, Err: ctx.Err()}
	}
	log.Reason = ci.Reason(err)
	return ci.Result{Logs: []ci.Log{log}, Ending: log.Ending}, err
}

func (r *logReader) describe(job ci.Job, build ci.Build) ci.Log {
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

func (r *logReader) analyze(ctx context.Context, text io.Reader, failed bool, jobs ...string) (*triage.Report, error) {
	if r.watch != nil {
		text = r.watch(text)
	}
	return r.rules.Analyze(ctx, text, triage.Options{
		Failed:   failed,
		Jobs:     jobs,
		Repo:     string(r.repo),
		MaxBytes: r.bot.Settings.MaxLogBytes,
	})
}

func (r *logReader) readActions(ctx context.Context, job ci.Job, build ci.Build) (ci.Result, error) {
	log := r.describe(job, build)
	text, err := r.bot.GitHub.ActionsLog(ctx, build)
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
	// An unexplained finding's excerpt shows what the build was doing last.
	at := slices.IndexFunc(report.Findings, isUnexplained)
	if at < 0 {
		at, report.Findings = len(report.Findings), append(report.Findings, genericFinding("timeout"))
	}
	timeout := &report.Findings[at]
	timeout.Category, timeout.Title = "timeout", "The job ran out of time"
	timeout.Advice = "See what it was doing last. Fix the hang, or raise the limit if the work is only slow."
}

func isUnexplained(finding triage.Finding) bool { return finding.Generic && finding.Rule == "" }

// genericFinding is one that no line of a log states. It can never be evidence.
func genericFinding(category string) triage.Finding {
	return triage.Finding{Category: category, Fingerprint: "1:" + category, Generic: true, Count: 1, Tests: []string{}, Excerpt: []triage.ExcerptLine{}}
}
