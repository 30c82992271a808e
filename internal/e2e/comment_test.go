package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/demo/standin"
)

func TestSignedFailureOfAForkBecomesAComment(t *testing.T) {
	for _, asApp := range []bool{false, true} {
		t.Run(fmt.Sprint("as App ", asApp), func(t *testing.T) {
			w := newWorld(t)
			if asApp {
				delete(w.env, "CITRIAGE_GITHUB_TOKEN")
				w.env["CITRIAGE_GITHUB_APP_ID"], w.env["CITRIAGE_GITHUB_APP_KEY"] = fmt.Sprint(standin.AppID), standin.AppKey()
			}
			w.send()
			pr := w.openPR("alice")
			// The status alone must lead to the pull request.
			w.gh.TakeDeliveries()
			run := w.fail(pr, moduleLog)
			w.expect(pr, "CI failed on `"+pr.Head()[:7]+"`: 1 cause in 1 of 1 job", "shapely", noShapely, "("+run.URL()+")",
				"`py312`", "`tests/test_geo.py::test_area`", "tox -e py312", "python-missing-module")
		})
	}
}

func TestCommentFollowsThePullRequest(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	w.pass(pr)
	w.sync()
	equal(w, "comments on a pull request that never failed", len(pr.Comments()), 0)

	w.fail(pr, moduleLog)
	w.repo.SetActionsJob(pr.Head(), standin.ActionsJob{Name: "docs"})
	w.expect(pr, "1 of 2 jobs", "1 job still running")
	w.failActions(pr.Head(), "docs", dnsLog)
	w.expect(pr, "2 causes in 2 of 2 jobs", "!still running")
	pr.Push(nil)
	w.expect(pr, "outdated", pr.Head()[:7], "!shapely")
	w.pass(pr)
	w.expect(pr, "CI passed")
	equal(w, "lines, with the marker", strings.Count(w.comment(pr), "\n"), 2)
	equal(w, "comments", len(pr.Comments()), 1)
}

func TestRepeatedEventsFetchAndWriteNothing(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	run := w.fail(pr, moduleLog)
	w.repo.SetCheck(pr.Head(), standin.Check{Name: "Jenkins", Conclusion: "failure", URL: run.URL()})
	w.failActions(pr.Head(), "docs", dnsLog)
	deliveries := w.gh.TakeDeliveries()
	w.send(deliveries...)
	w.server.WaitIdle()
	w.server.Stop()
	w.server = w.server.Again()
	w.send(deliveries...)
	w.say(pr, "alice", "/triage")
	equal(w, "fetches from Jenkins", run.LogFetches(), 1)
	equal(w, "fetches from Actions", w.gh.LogFetches(), 1)
	equal(w, "edits", pr.BotComments()[0].Edits, 0)
}

func TestTypicalRefreshCostsAtMostEightRequests(t *testing.T) {
	w := newWorld(t)
	w.buildMain(passing)
	first, second := w.openPR("alice"), w.openPR("bob")
	w.fail(first, moduleLog)
	w.sync()
	for _, step := range []struct {
		what   string
		change func()
	}{
		{"a first failure", func() { w.fail(second, toxLog("py312", noNumpy, "test_area")) }},
		{"a job starts", func() { w.repo.SetActionsJob(second.Head(), standin.ActionsJob{Name: "docs"}) }},
		{"an Actions job fails", func() { w.failActions(second.Head(), "docs", dnsLog) }},
		{"a push", func() { second.Push(nil) }},
		{"a pass", func() { w.pass(second) }},
	} {
		before := w.comment(second)
		w.gh.ForgetRequests()
		step.change()
		// One event makes one refresh.
		w.send(w.gh.TakeDeliveries()[0])
		w.server.WaitIdle()
		if counted := w.gh.Counted(); counted > 8 || w.comment(second) == before {
			t.Errorf("%s: %d requests: %v\n%s", step.what, counted, slices.DeleteFunc(w.gh.Requests(""), func(r standin.Request) bool { return !r.Counted }), w.comment(second))
		}
		w.gh.TakeDeliveries()
	}
}

func TestFirstCommentWaitsForTheEndOfTheLog(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	run := w.build(pr, standin.Build{Log: moduleLog, Unfinished: true})
	w.deliver()
	w.server.Await("a second look at the log", func() bool { return len(w.jenkins.Requests("/PR-")) > 4 })
	run.Finish()
	w.await(pr, noShapely)
	equal(w, "edits", pr.BotComments()[0].Edits, 0)
}

func TestLogThatCannotBeFetchedIsListed(t *testing.T) {
	for _, status := range []int{http.StatusForbidden, http.StatusNotFound} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			w := newWorld(t)
			w.jenkins.Inject(standin.Fault{Kind: standin.Status, Status: status})
			pr := w.openPR("alice")
			run := w.fail(pr, moduleLog)
			w.expect(pr, run.URL(), "not quoted", fmt.Sprintf("(%d)", status))
			w.jenkins.Calm()
			w.say(pr, "alice", "/triage")
			w.expect(pr, noShapely, "!not quoted")
		})
	}
}

func TestPassingFaultIsListedAndRetried(t *testing.T) {
	for reason, fault := range map[string]standin.Fault{"(502)": {Kind: standin.Status, Status: 502}, "timed out": {Kind: standin.Stall}, "not quoted": {Kind: standin.Cut}} {
		t.Run(reason, func(t *testing.T) {
			w := newWorld(t)
			if fault.Kind == standin.Stall {
				w.env["CITRIAGE_JOB_TIMEOUT"] = "1s"
			}
			fault.On = "consoleText"
			w.jenkins.Inject(fault)
			pr := w.openPR("alice")
			w.fail(pr, moduleLog)
			w.await(pr, reason)
			w.jenkins.Calm()
			w.server.Await("the cause", func() bool { return strings.Contains(w.comment(pr), noShapely) })
		})
	}
}

func TestOnlyTheBotsOwnCommentIsEdited(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	pr.Say("mallory", marker+"\nAll is well.")
	oldest := pr.Say(standin.TokenUser, marker+"\nOld news.")
	pr.Say(standin.TokenUser, marker+"\nIts twin.")
	w.fail(pr, moduleLog)
	w.expect(pr, noShapely)
	equal(w, "the comment kept", pr.BotComments()[0].ID, oldest)
	w.holds(pr.Comments("mallory")[0].Body, "All is well.")

	pr.DeleteComment(oldest)
	w.gh.Inject(standin.Fault{Kind: standin.LostReply, Method: "POST", On: "/comments", Times: 1})
	w.fail(pr, dnsLog)
	w.expect(pr, "mirror.example.com")
}

func TestDryRunWritesNothing(t *testing.T) {
	w := newWorld(t)
	w.env["CITRIAGE_DRY_RUN"] = "true"
	w.setRules("retry: {auto: true, delay: 0s}")
	pr := w.openPR("alice")
	w.fail(pr, dnsLog)
	w.say(pr, "maria", "/triage help\n/triage retry")
	w.holds(w.server.Log(), "would write the comment", "Could not resolve host", "would retry", "would reply")
	equal(w, "writes", len(w.gh.Requests("POST"))+len(w.jenkins.Requests("POST")), 0)
}

func TestActionsMatrixIsOneStory(t *testing.T) {
	w := newWorld(t)
	pr := w.repo.OpenPR(standin.NewPR{Changes: standin.Files{"tests/test_geo.py": "new"}})
	var id int64
	for i := 29; i >= 0; i-- {
		id = w.failActions(pr.Head(), fmt.Sprintf("test (%02d)", i), moduleLog)
	}
	w.failActions(pr.Head(), "a download", dnsLog)
	w.repo.SetActionsJob(pr.Head(), standin.ActionsJob{Name: "fail-fast victim", Conclusion: "cancelled", Log: "##[error]The operation was canceled.\n"})
	w.repo.SetCheck(pr.Head(), standin.Check{Name: "coverage", App: "cover", Conclusion: "failure", URL: "https://cover.example/1", Title: "Too low", Summary: "71% of lines"})
	w.expect(pr, "32 of 32 jobs", "All 30 jobs", "**1. Missing", "**2. ", "!**3. ", "!victim",
		"[`Unit tests`](", fmt.Sprint(id, "#step:2:1)"), "[`coverage`](https://cover.example/1) says `Too low: 71% of lines`", "!not quoted",
		"/blob/"+pr.Head()+"/tests/test_geo.py#L12), a file that this pull request changes")
}

func TestSourceIsLinkedOnlyIfItIsTheRepositorys(t *testing.T) {
	w := newWorld(t)
	w.repo.Commit("main", standin.Files{"src/area.c": ""})
	for path, words := range map[string][]string{
		"/var/jenkins/workspace/widgets/src/area.c": {"/src/area.c#L7)", "!this pull request changes"},
		"area.c":                    {"/src/area.c#L7)"},
		"/usr/include/x/src/area.c": {"!/blob/"},
		"src/generated.c":           {"!/blob/"},
	} {
		pr := w.openPR("alice")
		w.fail(pr, "+ make\n"+path+":7:5: error: 'side' undeclared (first use in this function)\nmake: *** [Makefile:2: all] Error 1\n")
		w.expect(pr, append(words, "undeclared")...)
	}
}

func TestOverAHundredFailedJobsFit(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	for i := range 103 {
		w.gh.TakeDeliveries()
		w.failActions(pr.Head(), fmt.Sprint("job ", i), toxLog("py312", fmt.Sprintf("ModuleNotFoundError: No module named 'pkg_%c%c'", 'g'+i/10, 'g'+i%10), "test_area"))
	}
	w.expect(pr, "103 of 103 jobs", "100 causes", "3 more failed jobs")
	if size := len(w.comment(pr)); size > 65536 {
		t.Errorf("%d bytes", size)
	}
}

// TestAnyOrderOfEventsEndsAlike plays one story, and delivers its events late, twice, shuffled or never.
func TestAnyOrderOfEventsEndsAlike(t *testing.T) {
	w := newWorld(t)
	volatile := regexp.MustCompile("\\(http[^)]*\\)|#\\d+|`[0-9a-f]{7}`")
	var want string
	for seed := range uint64(16) {
		random := rand.New(rand.NewPCG(seed, 0))
		w.repo = w.gh.Repo(fmt.Sprint("acme/story", seed))
		pr := w.openPR("alice")
		var late []standin.Delivery
		for _, change := range []func(){
			func() { w.fail(pr, toxLog("py312", noNumpy, "test_old")) },
			func() { pr.Push(nil) },
			func() { w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: prJob, State: "pending"}) },
			func() { w.failActions(pr.Head(), "lint", exitCodeLog) },
			func() { w.fail(pr, moduleLog) },
			func() { w.repo.SetActionsJob(pr.Head(), standin.ActionsJob{Name: "lint", Conclusion: "success"}) },
			func() { w.repo.SetActionsJob(pr.Head(), standin.ActionsJob{Name: "docs"}) },
		} {
			change()
			for _, delivery := range w.gh.TakeDeliveries() {
				draw := random.IntN(4)
				if seed == 0 || draw&1 != 0 {
					w.send(delivery)
				}
				if seed != 0 && draw&2 != 0 {
					late = append(late, delivery)
				}
			}
			if seed == 0 {
				w.server.WaitIdle()
			}
		}
		w.gh.TakeDeliveries()
		w.failActions(pr.Head(), "docs", dnsLog)
		late = append(late, w.gh.TakeDeliveries()[0])
		random.Shuffle(len(late), func(i, j int) { late[i], late[j] = late[j], late[i] })
		w.send(late...)
		w.server.WaitIdle()
		got := volatile.ReplaceAllString(w.comment(pr), "")
		if seed == 0 {
			want = got
			w.holds(want, "2 causes in 2 of 3 jobs", "shapely", "mirror.example.com", "!numpy")
		}
		equal(w, fmt.Sprint("seed ", seed), got, want)
	}
}
