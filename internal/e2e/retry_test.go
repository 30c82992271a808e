package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/demo/standin"
)

const retryAtOnce = "retry: {auto: true, delay: 0s}"

func TestRetryRepeatsABuildWithItsParameters(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	run := w.build(pr, standin.Build{Log: moduleLog, Parameters: map[string]string{"GPU": "a100"}})
	w.repo.SetCheck(pr.Head(), standin.Check{Name: "Jenkins", Conclusion: "failure", URL: run.URL()})
	equal(w, "reply", w.say(pr, "maria", "/triage retry"), "")
	equal(w, "reactions", lastReactions(pr, "maria"), "eyes rocket")
	w.expect(pr, "has been requested")
	w.holds(w.say(pr, "maria", "/triage retry"), "requested already")
	equal(w, "builds started", fmt.Sprint(w.jenkins.Triggers()), "[{widgets/PR-1 map[GPU:a100]}]")
}

func TestRetryOfActionsJobs(t *testing.T) {
	w := newWorld(t)
	one, all := w.openPR("alice"), w.openPR("alice")
	docs := w.failActions(one.Head(), "docs", dnsLog)
	w.failActions(one.Head(), "test", moduleLog)
	w.holds(w.say(one, "maria", "/triage retry nothing"), "No failed job is called `nothing`", "`CI / docs`, `CI / test`")
	w.say(one, "maria", "/triage retry DOCS")
	want := []int64{docs, w.failActions(all.Head(), "docs", dnsLog), w.failActions(all.Head(), "test", moduleLog)}
	equal(w, "reply", w.say(all, "maria", "/triage retry"), "")
	equal(w, "jobs started", fmt.Sprint(slices.Sorted(slices.Values(w.repo.Reruns()))), fmt.Sprint(want))
}

func TestAuthorMayRetryTransientCausesWithinTheLimit(t *testing.T) {
	w := newWorld(t)
	pr := w.failedPR(moduleLog)
	w.holds(w.say(pr, "alice", "/triage retry"), "takes write access")
	w.fail(pr, dnsLog)
	w.expect(pr, "Author, comment `/triage retry`")
	equal(w, "reply", w.say(pr, "alice", "/triage retry"), "")
	w.fail(pr, dnsLog)
	w.expect(pr, "ask a maintainer for a re-run")
	w.holds(w.say(pr, "alice", "/triage retry"), "has used its retries")
	equal(w, "builds started", len(w.jenkins.Triggers()), 1)
}

func TestPullRequestBuilderIsRetriedByItsPhrase(t *testing.T) {
	for phrase, reply := range map[string]string{"retest this please": "retest this please", "": "only when its trigger phrase starts it"} {
		t.Run(phrase, func(t *testing.T) {
			w := newWorld(t)
			if phrase != "" {
				w.configureJenkins("trigger_phrase: " + phrase)
			}
			pr := w.openPR("alice")
			w.build(pr, standin.Build{Job: "builder", Plugin: standin.PullRequestBuilder, Log: moduleLog})
			w.holds(w.say(pr, "maria", "/triage retry"), reply)
			equal(w, "builds started through the API", len(w.jenkins.Triggers()), 0)
		})
	}
}

func TestRefusedRetryMayBeAskedAgainButAnUnclearOneNever(t *testing.T) {
	w := newWorld(t)
	pr := w.failedPR(moduleLog)
	w.jenkins.Inject(standin.Fault{Kind: standin.Status, Method: "POST", Status: 409, Times: 1})
	w.holds(w.say(pr, "maria", "/triage retry"), "disabled")
	w.jenkins.Inject(standin.Fault{Method: "POST", Kind: standin.LostReply, Times: 1})
	w.holds(w.say(pr, "maria", "/triage retry"), "may have started")
	w.holds(w.say(pr, "maria", "/triage retry"), "requested already")
	equal(w, "builds started", len(w.jenkins.Triggers()), 1)
}

func TestAutomaticRetry(t *testing.T) {
	w := newWorld(t)
	w.setRules(retryAtOnce)
	w.jenkins.Inject(standin.Fault{Method: "POST", Kind: standin.LostReply, Times: 1})
	pr := w.failedPR(dnsLog)
	w.say(pr, "alice", "/triage")
	w.expect(pr, "The bot retried `"+prJob+"` automatically (retry 1 of 1)", "Wait for the re-run")
	w.fail(pr, dnsLog)
	w.expect(pr, "no automatic retry left")
	equal(w, "builds started", len(w.jenkins.Triggers()), 1)

	pr.Push(nil)
	w.build(pr, standin.Build{Log: dnsLog, Tests: []standin.TestCase{{Class: "a", Name: "b", Message: "AssertionError: 1 != 2"}}})
	w.expect(pr, "2 causes", "!retried")
	w.fail(pr, dnsLog)
	w.sync()
	equal(w, "builds started after a push", len(w.jenkins.Triggers()), 2)
}

func TestAutomaticRetryWaitsForItsDelay(t *testing.T) {
	w := newWorld(t)
	w.setRules("retry: {auto: true, delay: 1h}")
	pr, ended := w.openPR("alice"), time.Now()
	w.build(pr, standin.Build{Log: dnsLog, At: ended})
	w.await(pr, "will retry `"+prJob+"` automatically at "+ended.Add(time.Hour).UTC().Format("15:04"))
	equal(w, "builds started", len(w.jenkins.Triggers()), 0)

	// No event tells of the delay's end.
	soon := w.openPR("alice")
	w.build(soon, standin.Build{Log: dnsLog, At: time.Now().Add(2*time.Second - time.Hour)})
	w.await(soon, "The bot retried")
}

func TestAutomaticRetryWaitsForTheWorkflow(t *testing.T) {
	w := newWorld(t)
	w.setRules(retryAtOnce)
	pr := w.openPR("alice")
	w.repo.SetActionsJob(pr.Head(), standin.ActionsJob{Name: "test"})
	docs := w.failActions(pr.Head(), "docs", dnsLog)
	w.expect(pr, "once the rest of its workflow has finished")
	w.failActions(pr.Head(), "test", moduleLog)
	w.expect(pr, "The bot retried `CI / docs`")
	equal(w, "jobs started", fmt.Sprint(w.repo.Reruns()), fmt.Sprint([]int64{docs}))
	for _, name := range []string{"docs", "test"} {
		w.repo.SetActionsJob(pr.Head(), standin.ActionsJob{Name: name, Conclusion: "success"})
	}
	w.expect(pr, "CI passed", "after the bot retried `CI / docs`.\n")
}

func TestOutageHoldsRetriesUntilTheOperatorSendsThem(t *testing.T) {
	w := newWorld(t)
	bob, fixed, closed := w.openPR("bob"), w.openPR("carol"), w.openPR("dave")
	for _, pr := range []*standin.PR{bob, fixed, closed} {
		w.fail(pr, dnsLog)
	}
	w.failedPR(moduleLog)
	fingerprint := regexp.MustCompile("Fingerprint `(.+)`").FindStringSubmatch(w.say(bob, "bob", "/triage explain"))[1]
	w.setRules(retryAtOnce)
	pr := w.openPR("alice")
	w.fail(pr, dnsLog)
	w.await(pr, "waits while this failure is hitting other PRs")
	w.pass(fixed)
	closed.Close()

	stdout, stderr := w.run(1, "n\n", nil, "retry", "--fingerprint", fingerprint)
	w.holds(stdout+stderr, "acme/widgets#1 ", "acme/widgets#5 ", "!#2", "!#3", "!#4", "Re-run 2 jobs?", "nothing was re-run")
	equal(w, "builds started", len(w.jenkins.Triggers()), 0)
	w.server.Stop()
	stdout, _ = w.run(0, "y\n", nil, "retry", "--fingerprint", fingerprint)
	w.holds(stdout, "Started 2 of 2 jobs")
	_, stderr = w.run(1, "", nil, "retry", "--yes", "--fingerprint", fingerprint)
	w.holds(stderr, "requested already")
	equal(w, "builds started", len(w.jenkins.Triggers()), 2)
}
