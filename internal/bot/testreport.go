package bot

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/triage"
)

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
