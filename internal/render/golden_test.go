package render

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
)

const sha = "1acb54c9d0e1f2a3b4c5d6e7f8091a2b3c4d5e6f"

var (
	missingModule = triage.Finding{
		Rule: "python-missing-module", Category: "dependency", Title: "Missing module `shapely`",
		Advice: "Add the package that provides it.", Fingerprint: "1:aa", Line: 100, Count: 2, Step: "py312",
		Tests: []string{"tests/test_geo.py::test_area", "tests/test_geo.py::test_length"}, Reproduce: "tox -e py312",
		Excerpt: []triage.ExcerptLine{{Line: 97, Text: "    import shapely"}, {Line: 100, Text: "E   ModuleNotFoundError: No module named 'shapely'"}},
	}
	noDNS = triage.Finding{
		Rule: "name-resolution", Category: "network", Title: "Cannot resolve mirror.example.com", Transient: true,
		Advice: "Check the host's name.", Link: "https://ci.example/runbook", Fingerprint: "1:bb", Line: 7, Count: 1, Step: "Run make deps",
		Excerpt: []triage.ExcerptLine{{Line: 7, Text: "curl: (6) Could not resolve host: mirror.example.com"}},
	}
	jenkinsBuild = ci.Place{Job: "ci/jenkins", Label: "#691", URL: "https://ci.example/job/widgets/691/"}
	actionsJob   = ci.Place{Job: "CI / docs", URL: "https://ci.example/job/5", Step: "Install", StepURL: "https://ci.example/job/5#step:3:1"}
	baseBuild    = []ci.Evidence{{URL: "https://ci.example/job/main/12/"}}
)

func cause(finding triage.Finding, verdict ci.Verdict, places ...ci.Place) ci.Cause {
	cause := ci.Cause{Verdict: verdict}
	for _, place := range places {
		cause.Occurrences = append(cause.Occurrences, ci.Occurrence{Place: place, Finding: finding})
	}
	return cause
}

func failed(causes ...ci.Cause) ci.Summary {
	return ci.Summary{SHA: sha, Base: "main", Commands: true, Count: ci.JobCount{Failed: len(causes), Passed: 1}, Causes: causes}
}

func twoCauses() ci.Summary {
	summary := failed(
		cause(missingModule, ci.Verdict{Kind: ci.NotOnBase, Evidence: baseBuild}, jenkinsBuild),
		cause(noDNS, ci.Verdict{Kind: ci.OnBase, Evidence: baseBuild}, actionsJob))
	summary.Causes[0].Source = &ci.Source{Path: "src/geo.py", Line: 3, URL: "https://ci.example/blob/src/geo.py#L3", Touched: true}
	summary.Count.Running, summary.Contact = 1, "@acme/ci-team"
	return summary
}

func matrix(jobs int) []ci.Place {
	var places []ci.Place
	for i := range jobs {
		places = append(places, ci.Place{Job: fmt.Sprintf("CI / test (%d)", i), URL: fmt.Sprintf("https://ci.example/job/%d", i)})
	}
	return places
}

func with(summary ci.Summary, change func(*ci.Summary)) ci.Summary {
	change(&summary)
	return summary
}

func TestGolden(t *testing.T) {
	others := []ci.Evidence{{URL: "https://ci.example/job/8/", PR: 8}, {URL: "https://ci.example/job/9/", PR: 9}}
	report := &triage.Report{Outcome: triage.Failed, Lines: 120, FailedSteps: []string{"py312"}, Findings: []triage.Finding{missingModule, noDNS}, Omitted: 1, Truncated: true}
	for file, got := range map[string]string{
		"two-causes.md": Comment(twoCauses()),
		"matrix.md":     Comment(with(failed(cause(missingModule, ci.Verdict{}, matrix(5)...)), func(s *ci.Summary) { s.Count.Failed = 5 })),
		"fixed.md":      Comment(failed(cause(missingModule, ci.Verdict{Kind: ci.OnBase, Evidence: baseBuild, Fixed: &others[0]}, jenkinsBuild))),
		"flaky.md":      Comment(failed(cause(missingModule, ci.Verdict{Kind: ci.Flaky, Evidence: others}, jenkinsBuild))),
		"outage.md": Comment(with(failed(cause(noDNS, ci.Verdict{Kind: ci.OtherPRs, Evidence: others}, actionsJob)), func(s *ci.Summary) {
			s.Retries = []ci.RetryNote{{Job: actionsJob.Job, State: ci.RetryHeld}}
		})),
		"retry-planned.md": Comment(with(failed(cause(noDNS, ci.Verdict{}, actionsJob)), func(s *ci.Summary) {
			s.Retries = []ci.RetryNote{{Job: actionsJob.Job, State: ci.RetryPlanned, Max: 2, Due: time.Date(2026, 1, 2, 9, 5, 0, 0, time.UTC)}}
		})),
		"no-cause.md": Comment(ci.Summary{
			SHA: sha, Count: ci.JobCount{Failed: 3},
			Unexplained: []ci.Place{
				{Job: "ci/jenkins", URL: jenkinsBuild.URL, Reason: "Jenkins refused the bot's credentials (401)"},
				{Job: "coverage", URL: "https://ci.example/coverage", Summary: "71% (target 80%)"},
			},
			Unread:      []ci.Place{actionsJob},
			Stopped:     []ci.Place{{Job: "ci/nightly", Ending: ci.Superseded}},
			BrokenRules: []ci.BrokenRules{{File: ".github/triage.yaml", Problem: rules.Problem{Line: 4, Message: `unknown key "macth"`}}},
		}),
		"green.md":    Comment(ci.Summary{SHA: sha, Count: ci.JobCount{Passed: 3}, Replaces: true}),
		"outdated.md": Comment(ci.Summary{SHA: sha, Count: ci.JobCount{Running: 2}, Replaces: true}),
		"stopped.md":  Comment(ci.Summary{SHA: sha, Count: ci.JobCount{Aborted: 1}, Stopped: []ci.Place{{Job: "ci/jenkins", Ending: ci.Stopped}}}),
		"review.md": Comment(ci.Summary{SHA: sha, Count: ci.JobCount{Passed: 1}, Review: &ci.RuleReview{
			File: ".github/triage.yaml", URL: "https://ci.example/blob/triage.yaml", Loads: true, Replayed: 12, Unread: 1,
			Problems: []rules.Problem{{Line: 3, Message: "the rule has no example", Warning: true}},
			Changes: []ci.RuleChange{{
				Place:  jenkinsBuild,
				Before: []ci.RuleMatch{{Category: "unknown", Line: 9}},
				After:  []ci.RuleMatch{{Rule: "dataset-missing", Category: "infrastructure", Transient: true, Line: 8}},
			}},
		}}),
		"help.md": Reply(7, nil, []Answer{Help()}),
		"explain.md": Reply(7, nil, []Answer{Explanation(with(twoCauses(), func(s *ci.Summary) {
			s.Causes[1].Verdict = ci.Verdict{Reason: "no build of this job was found on the base branch"}
		}))}),
		"report.txt": Terminal{}.Report(report),
	} {
		t.Run(file, func(t *testing.T) {
			path := filepath.Join("testdata", file)
			if os.Getenv("UPDATE") != "" {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("(-want +got; UPDATE=1 accepts it)\n%s", diff)
			}
		})
	}
}

func TestNoRerunIsAskedOfAJobThatWouldFailAgain(t *testing.T) {
	for place, asked := range map[ci.Place]bool{jenkinsBuild: false, actionsJob: true} {
		got := Comment(failed(cause(missingModule, ci.Verdict{}, jenkinsBuild), cause(noDNS, ci.Verdict{}, place)))
		if strings.Contains(got, "/triage retry") != asked {
			t.Errorf("with the transient cause in %s, want a re-run asked for: %v, got:\n%s", place.Job, asked, got)
		}
	}
}

func TestWhatWasLeftOutIsNotExcused(t *testing.T) {
	summary := failed(cause(missingModule, ci.Verdict{Kind: ci.OnBase, Evidence: baseBuild}, jenkinsBuild))
	for omitted, asked := range []bool{false, true} {
		summary.OmittedCauses = omitted
		if got := Comment(summary); strings.Contains(got, "Author, please check") != asked {
			t.Errorf("with %d left out, want the author asked to check: %v, got:\n%s", omitted, asked, got)
		}
	}
}
