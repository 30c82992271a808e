package server_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/servetest"
)

// awaitSweep waits for a whole sweep of acme/widgets that begins after now.
func (w *world) awaitSweep(server *servetest.Process) {
	w.t.Helper()
	lists := func() int { return len(w.github.Requests("/acme/widgets/issues/comments?")) }
	before := lists()
	server.Await("a sweep", func() bool { return lists() >= before+2 })
}

func TestInstallingCatchesUpOnRecentFailuresOnly(t *testing.T) {
	w := newWorld(t)
	longAgo := time.Now().Add(-3 * day)
	old := func() pull {
		pr := w.open("acme/widgets", standin.NewPR{At: longAgo})
		pr.report("failure", standin.Build{Log: failureLog("numpy"), At: longAgo})
		return pr
	}
	idle, discussed, commanded := old(), old(), old()
	discussed.Say("stale[bot]", "This pull request has had no activity.")
	commanded.SayAt(time.Now().Add(-time.Hour), commanded.Author, "/triage")
	recent := w.failing("acme/widgets", "numpy")
	w.start()
	recent.mustName(t, "numpy")
	for _, pr := range []pull{idle, discussed, commanded} {
		pr.mustBeSilent(t)
	}
}

func TestMissedWebhooksAreMadeUpFor(t *testing.T) {
	w := newWorld(t)
	server := w.start()
	pr := w.failing("acme/widgets", "first")
	w.settle(server)
	server.Stop()

	pr.fail("second")
	server = server.Again()
	server.WaitIdle()
	pr.mustName(t, "second")
}

func TestATokenCatchesUpOnlyWhereAWebhookIs(t *testing.T) {
	w := newWorld(t)
	w.useToken()
	unhooked := w.failing("acme/private", "numpy")
	w.github.TakeDeliveries()
	w.env["CITRIAGE_CATCH_UP_INTERVAL"] = "1s"
	server := servetest.Start(t, w.env)
	pr := w.open("acme/widgets", standin.NewPR{})
	w.deliver(server)
	w.awaitSweep(server)
	pr.fail("numpy")
	server.Await("the comment", func() bool { return pr.names("numpy") })
	equal(t, "requests for the repository with no webhook", len(w.github.Requests(unhooked.repo.Name)), 0)
}

func TestPollingNeedsNoWebhookAndIsFreeWhileIdle(t *testing.T) {
	for name, poll := range map[string]string{"app": "acme/w*", "token": "Acme/Widgets"} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			if name == "token" {
				w.useToken()
			}
			unpolled, rerun := w.failing("acme/tools", "numpy"), w.open("acme/widgets", standin.NewPR{At: time.Now().Add(-10 * day)})
			rerun.fail("rerun")
			w.env["CITRIAGE_WEBHOOK_SECRET"], w.env["CITRIAGE_POLL"], w.env["CITRIAGE_POLL_INTERVAL"] = "", poll, "1s"
			server := servetest.Start(t, w.env)
			server.Await("the re-run's comment", func() bool { return rerun.names("rerun") })
			equal(t, "/webhook", statusOf(t, http.MethodPost, server.WebhookURL(), nil), http.StatusNotFound)

			pr := w.failing("acme/widgets", "numpy")
			pr.Say(pr.Author, "/triage help")
			pr.EditComment(pr.SayAt(time.Now().Add(-5*time.Second), pr.Author, "thanks"), "/triage mute")
			server.Await("the comment and the reply", func() bool { return pr.names("numpy") && len(pr.BotComments()) == 2 })

			// The bot's own comments are changes too, which the next sweeps must fetch.
			server.Await("a sweep that costs no rate limit", func() bool {
				w.github.ForgetRequests()
				w.awaitSweep(server)
				return w.github.Counted() == 0
			})
			pr.mustName(t, "numpy")
			equal(t, "comments, with the one reply", len(pr.BotComments()), 2)
			unpolled.mustBeSilent(t)
		})
	}
}
