package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/text/match"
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
	return finding.Generic || finding.Rule == "" && len(finding.Excerpt) == 0 && finding.TestsDigest == "" ||
		childResult().MatchString(ci.CauseLine(finding))
}

var childResult = match.Lazy(`\b(?:completed(?:\. Result was| with result| with status|:)|with status ?:) (?:FAILURE|UNSTABLE|ABORTED)\b`)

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

// maxReportedTests is how many of a test report's failures, beyond those of the log, are analyzed.
const maxReportedTests = 200

// addTestReport adds to a log's report the failed tests that only the build's JUnit report explains.
func (r *logReader) addTestReport(ctx context.Context, report *triage.Report, build ci.Build, job string) error {
	failures, err := r.bot.Jenkins.TestFailures(ctx, build)
	if ci.IsPermanent(err) {
		return nil
	}
	explained := explainedTests(report)
	failures = slices.DeleteFunc(failures, func(failure ci.TestFailure) bool {
		return slices.ContainsFunc(explained, func(id []string) bool { return sameTest(id, failure) })
	})
	if len(failures) == 0 {
		return err
	}
	report.Findings = slices.DeleteFunc(report.Findings, func(f triage.Finding) bool { return isUnexplained(f) && f.Category != "timeout" })
	report.Omitted += max(0, len(failures)-maxReportedTests)
	for _, failure := range failures[:min(len(failures), maxReportedTests)] {
		finding, err := r.explainTest(ctx, failure, job, build.Job)
		if err != nil {
			return err
		}
		id := r.rules.Redactor.String(strings.TrimPrefix(failure.Class+"."+failure.Name, "."))
		addTest(report, finding, id, r.rules.HideExcerpts)
	}
	return nil
}

// explainedTests lists the words of each test id that a finding accounts for.
func explainedTests(report *triage.Report) [][]string {
	var ids [][]string
	for _, finding := range report.Findings {
		for _, test := range finding.Tests {
			if !isUnexplained(finding) {
				ids = append(ids, testWords(test))
			}
		}
	}
	return ids
}

// testWords brings "tests/test_a.py::Case::test_b" and "tests.test_a.Case.test_b" to one form.
func testWords(id string) []string {
	words := strings.FieldsFunc(id, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return slices.DeleteFunc(words, func(word string) bool { return word == "py" })
}

// sameTest reports whether either name is the other with more of its package or folder.
func sameTest(id []string, failure ci.TestFailure) bool {
	reported := testWords(failure.Class + "." + failure.Name)
	// A name that is a sentence tells the test by itself, and its class may be anything.
	if name := testWords(failure.Name); strings.Count(failure.Name, " ") >= 2 {
		reported = name
	}
	shared := min(len(id), len(reported))
	return shared > 0 && slices.Equal(id[len(id)-shared:], reported[len(reported)-shared:])
}

// explainTest reads a test's message and trace as a log of their own.
func (r *logReader) explainTest(ctx context.Context, failure ci.TestFailure, jobs ...string) (triage.Finding, error) {
	text := failure.Trace
	if !strings.Contains(text, strings.TrimSpace(failure.Message)) {
		text = failure.Message + "\n" + text
	}
	finding := genericFinding("test")
	report, err := r.analyze(ctx, strings.NewReader(text), true, jobs...)
	switch {
	case err != nil && !errors.Is(err, triage.ErrNotALog):
		return finding, err
	case err == nil && len(report.Findings) > 0:
		finding = report.Findings[0]
	}
	if finding.Rule == "" {
		finding.Category = "test"
	}
	if finding.Title == "" {
		finding.Title = "A test failed"
	}
	// These lines are not the log's.
	finding.Line, finding.Step, finding.Tests, finding.TestsDigest = 0, "", []string{}, ""
	for i := range finding.Excerpt {
		finding.Excerpt[i].Line = 0
	}
	return finding, nil
}

func addTest(report *triage.Report, finding triage.Finding, id string, hidden bool) {
	at := slices.IndexFunc(report.Findings, func(f triage.Finding) bool { return f.Fingerprint == finding.Fingerprint })
	if at < 0 {
		at, report.Findings = len(report.Findings), append(report.Findings, finding)
	}
	known := &report.Findings[at]
	if hidden || known.TestsDigest != "" {
		known.TestsDigest = digest(known.TestsDigest, id)
		return
	}
	known.Tests, report.FailedTests = append(known.Tests, id), append(report.FailedTests, id)
}
