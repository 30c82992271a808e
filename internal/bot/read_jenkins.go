package bot

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"sync"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/triage"
)

// treeBuild is a Jenkins build or one of those that it started, with its log read.
type treeBuild struct {
	build  ci.Build
	parent string
	log    ci.Log
}

// readJenkins reads a build and the failing builds below it.
func (r *logReader) readJenkins(ctx context.Context, job ci.Job, top ci.Build) (ci.Result, error) {
	var tree []treeBuild
	var problem error
	for each := range r.bot.Jenkins.Logs(ctx, top) {
		log, err := r.readTreeBuild(ctx, job, top, each)
		switch {
		case each.Parent == "" && err != nil:
			return r.unread(ctx, log, err)
		case each.Parent != "" && log.Ending.Aborted():
			continue
		case err != nil:
			unread, err := r.unread(ctx, log, err)
			// A child that stays out of reach is no reason to fetch the others again.
			if log = unread.Logs[0]; !ci.IsPermanent(err) {
				problem = err
			}
		}
		tree = append(tree, treeBuild{each.Build, each.Parent, log})
	}
	if first := tree[0].log; len(tree) == 1 && first.Ending.Aborted() {
		first.Report = nil
		return ci.Result{Logs: []ci.Log{first}, Ending: first.Ending}, nil
	}
	var result ci.Result
	for _, one := range tree {
		report := one.log.Report
		switch {
		case report == nil, top.State == ci.Passed:
		case slices.ContainsFunc(tree, func(other treeBuild) bool { return other.parent == one.build.Key }):
			// That a child failed adds nothing to the child's own log.
			report.Findings = slices.DeleteFunc(report.Findings, echoesChild)
			if len(report.Findings) == 0 {
				continue
			}
		default:
			problem = cmp.Or(problem, r.addTestReport(ctx, report, one.build, job.Name))
		}
		result.Logs = append(result.Logs, one.log)
	}
	return result, problem
}

// echoesChild reports whether a parent's finding says no more than that a child failed.
func echoesChild(finding triage.Finding) bool {
	if finding.Generic || finding.Rule == "" && len(finding.Excerpt) == 0 && finding.TestsDigest == "" {
		return true
	}
	return slices.ContainsFunc(finding.Excerpt, func(line triage.ExcerptLine) bool {
		return line.Line == finding.Line && childResult().MatchString(line.Text)
	})
}

var childResult = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:completed(?:\. Result was| with result| with status|:)|with status ?:) (?:FAILURE|UNSTABLE|ABORTED)\b`)
})

func (r *logReader) readTreeBuild(ctx context.Context, job ci.Job, top ci.Build, each ci.BuildLog) (ci.Log, error) {
	log := r.describe(job, each.Build)
	log.Child = r.rules.Redactor.String(each.Name)
	if each.Err != nil {
		return log, each.Err
	}
	report, err := r.analyze(ctx, each.Text, top.State != ci.Passed, job.Name, top.Job, each.Build.Job)
	if err == nil {
		// Only the log may tell why a build was aborted.
		log.Report, log.Ending = report, each.Ending()
		nameTimeout(log)
	}
	return log, err
}
