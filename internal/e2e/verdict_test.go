package e2e

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/demo/standin"
)

var noVerdict = []string{"CI failed", "!also fail", "!hitting other PRs", "!flaky", "!not seen on", "!not your change"}

func TestAlsoFailsOnTheBaseBranchUntilItGoesGreen(t *testing.T) {
	w := newWorld(t)
	broken := w.buildMain(standin.Build{Log: toxLog("py312", noShapely, "test_area", "test_length")})
	// The bot has never heard of that build.
	w.gh.TakeDeliveries()
	pr := w.openPR("alice")
	w.fail(pr, moduleLog)
	w.expect(pr, "[also fails on `main`]("+broken.URL()+")", "Probably not your change")

	w.repo.Commit("main", nil)
	green := w.buildMain(passing)
	w.expect(pr, "please update this branch", "[also failed on `main`]("+broken.URL(), "gone green]("+green.URL())
	equal(w, "fetches of the base's log", broken.LogFetches(), 1)
}

func TestBaseBranchThatBreaksLaterChangesTheVerdict(t *testing.T) {
	w := newWorld(t)
	green := w.buildMain(passing)
	pr := w.openPR("alice")
	w.fail(pr, moduleLog)
	w.expect(pr, "[not seen on `main`]("+green.URL()+")", "Author, please fix")

	w.repo.Commit("main", nil)
	broken := w.buildMain(standin.Build{Log: moduleLog})
	w.repo.Commit("main", nil)
	w.repo.SetStatus(w.repo.Head("main"), standin.CommitStatus{Context: branchJob, State: "pending"})
	w.expect(pr, "[also fails on `main`]("+broken.URL()+")")
}

func TestPairsOfJobs(t *testing.T) {
	w := newWorld(t)
	w.env["CITRIAGE_CONFIG"] = w.file("settings.yaml", fmt.Sprintf(
		"job_pairs: {CI / pull: CI / nightly}\njenkins: [{url: %q, pairs: {widgets-pr: widgets-main}}]", w.jenkins.URL))
	base := w.repo.Head("main")
	w.failActions(base, "test", moduleLog)
	w.failActions(base, "nightly", moduleLog)
	w.repo.SetActionsJob(base, standin.ActionsJob{Name: "unit", Conclusion: "success", Steps: []standin.Step{{Name: "Unit tests", Conclusion: "success"}}})
	w.jenkins.Add(standin.Build{Job: "widgets-main", Repo: w.repo.Name, SHA: base, Branch: "main", Log: moduleLog})
	for job, verdict := range map[string]string{"test": "also fails on", "pull": "also fails on", "unit": "not seen on"} {
		pr := w.openPR("alice")
		w.failActions(pr.Head(), job, moduleLog)
		w.expect(pr, verdict)
	}
	pr := w.openPR("alice")
	w.build(pr, standin.Build{Job: "widgets-pr", Plugin: standin.PullRequestBuilder, Log: moduleLog})
	w.expect(pr, "also fails on")
}

func TestHittingOtherPRsRefreshesEarlierComments(t *testing.T) {
	w := newWorld(t)
	first, second, third := w.openPR("alice"), w.openPR("bob"), w.openPR("carol")
	w.fail(first, dnsLog)
	evidence := w.fail(second, dnsLog)
	w.expect(first, noVerdict...)
	w.fail(third, dnsLog)
	w.expect(third, "hitting other PRs")
	w.expect(first, "hitting other PRs", evidence.URL(), "Probably not your change")
}

func TestFlaky(t *testing.T) {
	for name, flake := range map[string]func(*world){
		"in Jenkins": func(w *world) { failThenPass(w, w.openPR("alice"), time.Hour) },
		"on the base branch": func(w *world) {
			w.buildMain(standin.Build{Log: moduleLog})
			w.sync()
			w.buildMain(passing)
		},
		"where Jenkins' clock is wrong": func(w *world) {
			other := w.openPR("bob")
			build := standin.Build{Job: "builder", Plugin: standin.PullRequestBuilder, Log: moduleLog, StartedAt: time.Unix(1, 0)}
			w.build(other, build)
			w.sync()
			build.Result, build.Log = "SUCCESS", ""
			w.build(other, build)
		},
		"where Jenkins does not tell the base": func(w *world) {
			other := w.openPR("bob")
			w.build(other, standin.Build{Job: "builder", Plugin: standin.PullRequestBuilder, Log: moduleLog})
			w.sync()
			w.build(other, standin.Build{Job: "builder", Plugin: standin.PullRequestBuilder, Result: "SUCCESS"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			flake(w)
			w.sync()
			pr := w.openPR("alice")
			w.fail(pr, moduleLog)
			w.expect(pr, "flaky: it [failed this way](", "[then passed](", "ask a maintainer for a re-run")
		})
	}
}

func TestFlakeSeenOnlyWithTheChangeIsNoExcuse(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	failThenPass(w, pr, time.Hour)
	w.sync()
	pr.Push(nil)
	w.fail(pr, moduleLog)
	w.expect(pr, "flaky: it [failed this way](", "may be what makes it so", "Author, please check", "!re-run")

	failThenPass(w, w.openPR("bob"), 2*time.Hour)
	w.sync()
	w.say(pr, "alice", "/triage")
	w.expect(pr, "flaky", "re-run", "!may be what makes it so")
}

func TestFlakyInActionsOnlyWithinOneRun(t *testing.T) {
	w := newWorld(t)
	pr, other := w.openPR("alice"), w.openPR("bob")
	w.failActions(other.Head(), "test", moduleLog)
	w.sync()
	w.repo.SetActionsJob(other.Head(), standin.ActionsJob{Name: "test", Run: 2, Conclusion: "success"})
	w.sync()
	w.failActions(pr.Head(), "test", moduleLog)
	w.expect(pr, noVerdict...)

	w.failActions(other.Push(nil), "test", moduleLog)
	w.sync()
	w.repo.SetActionsJob(other.Head(), standin.ActionsJob{Name: "test", Conclusion: "success"})
	w.sync()
	w.say(pr, "alice", "/triage")
	w.expect(pr, "flaky")
}

func failThenPass(w *world, pr *standin.PR, ago time.Duration) {
	w.build(pr, standin.Build{Log: moduleLog, At: time.Now().Add(-ago)})
	w.sync()
	w.pass(pr)
}

func failOthers(w *world, build standin.Build, authors ...string) {
	for _, author := range authors {
		w.build(w.openPR(author), build)
	}
}

// TestNoVerdictWithoutEvidence has a case for each way in which a verdict could wrongly excuse or blame.
func TestNoVerdictWithoutEvidence(t *testing.T) {
	same := standin.Build{Log: moduleLog}
	twoTests := toxLog("py312", noShapely, "test_area", "test_new")
	for name, c := range map[string]struct {
		// log is the pull request's, moduleLog by default.
		log    string
		before func(w *world, pr *standin.PR)
	}{
		"base has it in fewer tests": {twoTests, func(w *world, _ *standin.PR) { w.buildMain(same) }},
		"base has it in fewer tests, which are hidden": {twoTests, func(w *world, _ *standin.PR) {
			w.setRules("comment: {excerpts: false}")
			w.buildMain(same)
		}},
		"base fails that test otherwise": {"", func(w *world, _ *standin.PR) {
			w.buildMain(standin.Build{Log: toxLog("py312", noNumpy, "test_area")})
		}},
		"base has it in another job": {"", func(w *world, _ *standin.PR) { w.failActions(w.repo.Head("main"), "test", moduleLog) }},
		"base has it in one of two jobs": {"", func(w *world, pr *standin.PR) {
			w.buildMain(same)
			w.failActions(pr.Head(), "test", moduleLog)
		}},
		"base's log is missing": {"", func(w *world, _ *standin.PR) {
			w.buildMain(same)
			w.jenkins.Inject(standin.Fault{Kind: standin.Status, On: "main/1/consoleText", Status: 404})
		}},
		"base's status links this very build": {"", func(w *world, pr *standin.PR) {
			link := fmt.Sprintf("%sjob/widgets/job/PR-%d/1/", w.jenkins.URL, pr.Number)
			w.repo.SetStatus(w.repo.Head("main"), standin.CommitStatus{Context: branchJob, State: "error", URL: link})
		}},
		"base had it before its latest build": {"", func(w *world, _ *standin.PR) {
			w.buildMain(same)
			w.repo.Commit("main", nil)
			w.buildMain(standin.Build{Log: exitCodeLog})
		}},
		"only an exit code, everywhere": {exitCodeLog, func(w *world, _ *standin.PR) {
			w.buildMain(standin.Build{Log: exitCodeLog})
			failOthers(w, standin.Build{Log: exitCodeLog}, "bob", "carol")
		}},
		"base did not run the step": {"", func(w *world, _ *standin.PR) {
			w.buildMain(standin.Build{Result: "SUCCESS", Log: passedToxLog("py311")})
		}},
		"base may not have run the step, which is hidden": {"", func(w *world, _ *standin.PR) {
			w.setRules("comment: {excerpts: false}")
			w.buildMain(standin.Build{Result: "SUCCESS", Log: passedToxLog("py311")})
		}},
		"base failed before the step":             {"", func(w *world, _ *standin.PR) { w.buildMain(standin.Build{Log: dnsLog}) }},
		"base passed, but the cause is transient": {dnsLog, func(w *world, _ *standin.PR) { w.buildMain(passing) }},

		"other jobs of the same commit": {"", func(w *world, pr *standin.PR) {
			w.failActions(pr.Head(), "a", moduleLog)
			w.failActions(pr.Head(), "b", moduleLog)
		}},
		"one other PR, twice": {"", func(w *world, _ *standin.PR) {
			other := w.openPR("bob")
			w.fail(other, moduleLog)
			w.failActions(other.Head(), "test", moduleLog)
		}},
		"other PRs by the same author": {"", func(w *world, _ *standin.PR) { failOthers(w, same, "alice", "alice", "bob") }},
		"other PRs in fewer tests":     {twoTests, func(w *world, _ *standin.PR) { failOthers(w, same, "bob", "carol") }},
		"other PRs over a day ago": {"", func(w *world, _ *standin.PR) {
			failOthers(w, standin.Build{Log: moduleLog, At: time.Now().Add(-25 * time.Hour)}, "bob", "carol")
		}},
		"other PRs that hold this one's commits": {"", func(w *world, pr *standin.PR) {
			w.fail(w.repo.OpenPR(standin.NewPR{Author: "bob", On: pr}), moduleLog)
			w.fail(w.repo.OpenPR(standin.NewPR{Author: "carol", On: pr}), moduleLog)
		}},
		"other PRs against this one's branch": {"", func(w *world, pr *standin.PR) {
			w.fail(w.repo.OpenPR(standin.NewPR{Author: "bob", Base: pr.Branch}), moduleLog)
			w.fail(w.repo.OpenPR(standin.NewPR{Author: "carol", Base: pr.Branch}), moduleLog)
		}},
		"PRs of another repository": {"", func(w *world, _ *standin.PR) {
			other := w.gh.Repo("acme/other")
			for _, author := range []string{"bob", "carol"} {
				job := standin.ActionsJob{Name: "test", Conclusion: "failure", Log: moduleLog}
				other.SetActionsJob(other.OpenPR(standin.NewPR{Author: author}).Head(), job)
			}
		}},

		"failed, then passed, long ago":       {"", func(w *world, _ *standin.PR) { failThenPass(w, w.openPR("bob"), 15*24*time.Hour) }},
		"failed, then passed, in fewer tests": {twoTests, func(w *world, _ *standin.PR) { failThenPass(w, w.openPR("bob"), time.Hour) }},
		"passed, then failed": {"", func(w *world, _ *standin.PR) {
			other := w.openPR("bob")
			w.build(other, standin.Build{Result: "SUCCESS", At: time.Now().Add(-time.Hour)})
			w.sync()
			w.fail(other, moduleLog)
		}},
		"failed, then passed after a push":  {"", between(func(_ *world, other *standin.PR) { other.Push(nil) })},
		"failed, then passed on a new base": {"", between(func(w *world, _ *standin.PR) { w.repo.Commit("main", nil) })},
		"failed, then passed on a base that moved during the build": {"", func(w *world, _ *standin.PR) {
			other := w.openPR("bob")
			w.repo.CommitAt(time.Now().Add(-time.Minute), "main", nil)
			w.build(other, standin.Build{Job: "builder", Plugin: standin.PullRequestBuilder, Log: moduleLog, StartedAt: time.Now().Add(-time.Hour)})
			w.sync()
			w.build(other, standin.Build{Job: "builder", Plugin: standin.PullRequestBuilder, Result: "SUCCESS"})
		}},
		"failed, then someone overrode the status": {"", func(w *world, _ *standin.PR) {
			other := w.openPR("bob")
			run := w.fail(other, moduleLog)
			w.sync()
			w.repo.SetStatus(other.Head(), standin.CommitStatus{Context: prJob, State: "success", URL: run.URL()})
		}},
		"another job failed, then passed": {"", func(w *world, _ *standin.PR) {
			other := w.openPR("bob")
			w.failActions(other.Head(), "test", moduleLog)
			w.sync()
			w.repo.SetActionsJob(other.Head(), standin.ActionsJob{Name: "test", Conclusion: "success"})
		}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			pr := w.repo.OpenPR(standin.NewPR{Author: "alice"})
			c.before(w, pr)
			w.sync()
			w.fail(pr, cmp.Or(c.log, moduleLog))
			w.expect(pr, noVerdict...)
		})
	}
}

// between has another pull request fail, then meet a change, then pass.
func between(change func(*world, *standin.PR)) func(*world, *standin.PR) {
	return func(w *world, _ *standin.PR) {
		other := w.openPR("bob")
		w.fail(other, moduleLog)
		w.sync()
		change(w, other)
		w.pass(other)
	}
}
