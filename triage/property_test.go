package triage_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
)

// checkContract holds for any input.
func checkContract(t rapid.TB, report *triage.Report, options triage.Options) {
	t.Helper()
	if report == nil {
		return
	}
	switch {
	case options.Failed && report.Outcome != triage.Failed:
		t.Fatalf("a failed build is called %s", report.Outcome)
	case report.Outcome == triage.Passed && len(report.Findings)+len(report.FailedSteps)+len(report.FailedTests) > 0:
		t.Fatalf("a passed build has failures: %+v", report)
	case report.Findings == nil || report.FailedSteps == nil || report.FailedTests == nil || report.PassedSteps == nil:
		t.Fatalf("a list is nil: %+v", report)
	}
	for _, f := range report.Findings {
		shown := false
		for i, line := range f.Excerpt {
			shown = shown || line.Line == f.Line
			if i > 0 && line.Line <= f.Excerpt[i-1].Line || line.Line < 1 || line.Line > report.Lines || !utf8.ValidString(line.Text) {
				t.Fatalf("a bad excerpt: %+v", f)
			}
		}
		if !shown || len(f.Excerpt) > 20 || f.Title == "" || f.Count < 1 || f.Tests == nil || (f.Rule == "") != (f.Category == "unknown") {
			t.Fatalf("a bad finding: %+v", f)
		}
	}
}

// Logs are spliced from pieces of the fixtures and the rules' examples, so that blocks start and end anywhere.
func TestAnyLogAgreesWithTheOracle(t *testing.T) {
	var sources [][]string
	for _, f := range fixtures(t) {
		sources = append(sources, strings.Split(string(f.log), "\n"))
	}
	var examples []string
	for _, r := range rule.Of(rules.Builtin()).Rules {
		examples = append(append(examples, r.Examples.Match...), r.Examples.NoMatch...)
	}
	structure := strings.Split(pipeline("FAILURE", stage("Test", sh("make", "Retrying"), "Post stage"), run("a", "##[error]Process completed with exit code 1."),
		"$ b", `The command "b" exited with 0.`, `The command "b" exited with 1.`, "#5 [1/2] RUN c", "#5 DONE 1s", "#5 ERROR: c", "Post job cleanup."), "\n")
	proptest.Check(t, func(t *rapid.T) {
		var log []string
		for range rapid.IntRange(1, 12).Draw(t, "pieces") {
			source := rapid.SampledFrom([][]string{examples, structure, rapid.SampledFrom(sources).Draw(t, "fixture")}).Draw(t, "source")
			start := rapid.IntRange(0, len(source)-1).Draw(t, "start")
			prefix := rapid.SampledFrom([]string{"", "", "", "[linux] ", "#5 0.1 ", "12:00:00 "}).Draw(t, "prefix")
			for _, line := range source[start:min(len(source), start+rapid.IntRange(1, 30).Draw(t, "length"))] {
				log = append(log, prefix+line)
			}
		}
		text, options := "start\n"+strings.Join(log, "\n"), triage.Options{Failed: rapid.Bool().Draw(t, "failed")}
		report := agreeWithOracle(t, builtin(), []byte(text), options, rapid.IntRange(1, 2000).Draw(t, "chunk"))
		checkContract(t, report, options)
		if report != nil && report.Outcome == triage.Failed && len(report.Findings) == 0 {
			t.Fatalf("a failed build has no finding")
		}
	})
}

func FuzzAnalyze(f *testing.F) {
	for _, fixture := range fixtures(f) {
		f.Add(fixture.log[max(0, len(fixture.log)-2000):], fixture.options.Failed)
	}
	f.Fuzz(func(t *testing.T, log []byte, failed bool) {
		options := triage.Options{Failed: failed}
		checkContract(t, agreeWithOracle(t, builtin(), log, options, 61), options)
	})
}
