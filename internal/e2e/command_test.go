package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/demo/standin"
)

func (w *world) failedPR(log string) *standin.PR {
	pr := w.openPR("alice")
	w.fail(pr, log)
	w.sync()
	return pr
}

func lastReactions(pr *standin.PR, author string) string {
	comments := pr.Comments(author)
	return strings.Join(slices.Sorted(slices.Values(comments[len(comments)-1].Reactions)), " ")
}

func TestBareCommandUsesTodaysRules(t *testing.T) {
	w := newWorld(t)
	pr := w.failedPR(datasetLog)
	w.setRules(datasetRule)
	w.expect(pr, "!Dataset criteo")
	equal(w, "reply", w.say(pr, "alice", "Once more.\n/TRIAGE"), "")
	equal(w, "reactions", lastReactions(pr, "alice"), "eyes")
	w.expect(pr, "Dataset criteo is not mounted")
}

func TestRepliesToCommands(t *testing.T) {
	w := newWorld(t)
	pr := w.failedPR(moduleLog)
	w.holds(w.say(pr, "alice", "/triage help"), "`/triage explain`", "`/triage retry", "`/triage mute`")
	w.holds(w.say(pr, "maria", "/triage explain"), "At line 10 in the log", "the rule `python-missing-module`", "No verdict: no finished build", "Fingerprint `1:")
	w.holds(w.say(pr, "alice", "/triage dance"), "Unknown command `dance`")
	w.holds(w.say(pr, "mallory", "/triage mute"), "Only the pull request's author and people with write access")
	w.expect(pr, noShapely)
	pr.Close()
	w.holds(w.say(pr, "alice", "/triage"), "closed")
}

func TestMute(t *testing.T) {
	w := newWorld(t)
	pr := w.failedPR(moduleLog)
	equal(w, "reply", w.say(pr, "alice", "/triage mute"), "")
	w.fail(pr, dnsLog)
	w.expect(pr, "Muted", "!shapely", "!mirror")
	w.holds(w.say(pr, "alice", "/triage"), "/triage unmute")
	w.say(pr, "maria", "/triage unmute")
	w.expect(pr, "mirror.example.com")

	quiet := w.openPR("bob")
	w.say(quiet, "bob", "/triage mute")
	w.fail(quiet, moduleLog)
	w.expect(quiet, "!"+marker)
}

func TestWhatIsNoCommand(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	w.repo.Grant(standin.TokenUser, "write")
	pr.Say("alice", "> /triage help\n\n```\n/triage help\n```\nsee /triage help")
	pr.Say("helper[bot]", "/triage help")
	pr.Say(standin.TokenUser, "/triage help")
	pr.EditComment(pr.SayAt(time.Now().Add(-time.Minute), "alice", "hello"), "/triage help")
	w.sync()
	equal(w, "writes", len(w.gh.Requests("POST")), 0)
}

func TestRedeliveredCommandActsOnce(t *testing.T) {
	w := newWorld(t)
	pr := w.failedPR(moduleLog)
	w.gh.Inject(standin.Fault{Kind: standin.LostReply, Method: "POST", On: "/issues/1/comments", Times: 1})
	pr.Say("maria", "/triage help\n/triage retry")
	deliveries := w.gh.TakeDeliveries()
	for range 2 {
		w.send(deliveries...)
		w.server.WaitIdle()
		w.fail(pr, moduleLog)
		w.sync()
	}
	equal(w, "builds started", len(w.jenkins.Triggers()), 1)
	equal(w, "the comment and its replies", len(pr.BotComments()), 2)
}

func TestTooManyCommandsGetOneNotice(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	for range 12 {
		pr.Say("mallory", "/triage")
	}
	w.sync()
	for range 9 {
		pr.Say("alice", "/triage")
	}
	w.sync()
	w.holds(w.say(pr, "alice", "/triage help"), "`/triage explain`")
	w.holds(w.say(pr, "alice", "/triage help"), "more than 10 commands", "!`/triage explain`")
	equal(w, "reply", w.say(pr, "alice", "/triage help"), "")
}
