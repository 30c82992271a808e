package server_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/pgtest"
	"github.com/citriage/citriage/internal/e2e/servetest"
)

func TestAStatusAloneFindsAForksPullRequest(t *testing.T) {
	w := newWorld(t)
	server := w.start()
	idle := w.open("acme/widgets", standin.NewPR{Fork: true, At: time.Now().Add(-300 * day)})
	for range 120 {
		w.open("acme/widgets", standin.NewPR{})
	}
	w.github.TakeDeliveries()
	idle.fail("first")
	w.settle(server)
	idle.mustName(t, "first")

	idle.Push(standin.Files{"app.py": "import second"})
	w.github.TakeDeliveries()
	idle.fail("second")
	w.settle(server)
	idle.mustName(t, "second")

	idle.DeleteComment(idle.BotComments()[0].ID)
	idle.fail("third")
	w.settle(server)
	idle.mustName(t, "third")
}

func TestMetricsAndLogTellOfTheWorkAndOfNoSecret(t *testing.T) {
	w := newWorld(t)
	w.useToken()
	server := w.start("LOG_FORMAT", "json", "LOG_LEVEL", "debug")
	pr := w.open("acme/widgets", standin.NewPR{Number: 7})
	w.settle(server)
	pr.fail("numpy")
	failure := w.github.TakeDeliveries()[0]
	check(t, failure.Send(t.Context(), server.WebhookURL(), secret))
	server.WaitIdle()
	if err := failure.Send(t.Context(), server.WebhookURL(), "wrong"); err == nil {
		t.Error("a wrong signature was taken")
	}
	// A careless sender puts a secret where the server logs it.
	failure.ID = standin.JenkinsToken
	check(t, failure.Send(t.Context(), server.WebhookURL(), secret))

	for series, want := range map[string]float64{
		`citriage_deliveries_total{code="202"}`:                                      3,
		`citriage_deliveries_total{code="401"}`:                                      1,
		`citriage_comments_total{action="created"}`:                                  1,
		`citriage_time_to_comment_seconds_count`:                                     1,
		`citriage_failed_jobs_total{result="explained"}`:                             1,
		`citriage_findings_total{category="dependency",rule="python-missing-module"`: 1,
		`citriage_queue_stuck`:                                                       0,
	} {
		equal(t, series, server.Metric(series), want)
	}
	if left := server.Metric(`citriage_github_rate_limit_remaining{account="token"}`); left < 4900 || left >= 5000 {
		t.Errorf("%v requests are said to be left", left)
	}
	server.Stop()
	told := false
	for line := range strings.Lines(server.Log()) {
		var entry struct {
			Msg, Delivery, Repo string
			PR                  int
		}
		check(t, json.Unmarshal([]byte(line), &entry))
		told = told || entry.Msg == "comment created" && entry.Delivery != "" && entry.Repo == "acme/widgets" && entry.PR == 7
		for _, hidden := range []string{secret, standin.Token, standin.JenkinsToken} {
			equal(t, "a secret is in "+line, strings.Contains(line, hidden), false)
		}
	}
	equal(t, "the comment is logged with its delivery, repository and pull request", told, true)
	equal(t, "the wrong signature is logged", strings.Contains(server.Log(), "wrong signature"), true)
}

func TestRoutes(t *testing.T) {
	w := newWorld(t)
	open, guarded := w.start(), w.start("ADMIN_PASSWORD", "open-sesame")
	password := func(text string) func(*http.Request) {
		return func(req *http.Request) { req.SetBasicAuth("anyone", text) }
	}
	for _, test := range []struct {
		method, url string
		edit        func(*http.Request)
		want        int
	}{
		{"GET", open.URL("/healthz"), nil, 200},
		{"GET", open.URL("/readyz"), nil, 200},
		{"GET", open.URL("/metrics"), nil, 404},
		{"GET", open.WebhookURL(), nil, 405},
		{"POST", open.WebhookURL(), nil, 401},
		{"GET", open.AdminURL("/metrics"), nil, 200},
		{"GET", open.AdminURL("/metrics"), func(req *http.Request) { req.Host = "localhost:1" }, 200},
		{"GET", open.AdminURL("/metrics"), func(req *http.Request) { req.Host = "localhost.example" }, 403},
		{"GET", guarded.AdminURL("/metrics"), nil, 401},
		{"GET", guarded.AdminURL("/"), password("open"), 401},
		{"GET", guarded.AdminURL("/metrics"), password("open-sesame"), 200},
	} {
		equal(t, test.method+" "+test.url, statusOf(t, test.method, test.url, test.edit), test.want)
	}
	for status, delivery := range map[string]standin.Delivery{
		"400": {Event: "status", Body: []byte(`{"sha": `)},
		"413": {Event: "status", Body: make([]byte, 25<<20+1)},
	} {
		// A client that is still sending may see the connection close before it reads the answer.
		if err := delivery.Send(t.Context(), open.WebhookURL(), secret); err == nil {
			t.Errorf("no refusal, want %s", status)
		}
		open.Await("an answer of "+status, func() bool { return open.Metric(`citriage_deliveries_total{code="`+status) == 1 })
	}
	check(t, standin.Delivery{Event: "star", Body: []byte(`{}`)}.Send(t.Context(), open.WebhookURL(), secret))

	second := exec.Command(servetest.Binary(t), "serve", "--listen", strings.TrimPrefix(open.URL(""), "http://"))
	second.Dir = t.TempDir()
	for name, value := range w.env {
		second.Env = append(second.Env, name+"="+value)
	}
	if output, err := second.CombinedOutput(); err == nil || !strings.Contains(string(output), "CITRIAGE_LISTEN") {
		t.Errorf("on a port that is taken: %v, %s", err, output)
	}
}

func TestOnlyChosenRepositoriesAreServed(t *testing.T) {
	w := newWorld(t)
	missed := w.failing("other/gadgets", "numpy")
	server := w.start("REPOS", "Acme/*")
	served := w.failing("acme/widgets", "numpy")
	w.settle(server)
	served.mustName(t, "numpy")
	missed.mustBeSilent(t)
	equal(t, "requests for the other repository", len(w.github.Requests("/other/")), 0)
}

func TestADryRunLogsTheCommentAndWritesNothing(t *testing.T) {
	w := newWorld(t)
	w.useToken()
	server := w.start("DRY_RUN", "true")
	pr := w.failing("acme/widgets", "numpy")
	pr.repo.Grant("bob", "write")
	pr.Say("bob", "/triage help")
	pr.Say("bob", "/triage retry")
	w.settle(server)
	server.Await("the comment in the log", func() bool { return strings.Contains(server.Log(), "No module named 'numpy'") })
	for _, request := range append(w.github.Requests(""), w.jenkins.Requests("")...) {
		equal(t, request.Path, request.Method, http.MethodGet)
	}
}

func TestSIGTERMFinishesTheWorkInHand(t *testing.T) {
	w := newWorld(t)
	server := w.start()
	w.jenkins.Inject(standin.Fault{Kind: standin.Slow, For: time.Second, Times: 1})
	pr := w.failing("acme/widgets", "numpy")
	w.deliver(server)
	server.Await("a request to Jenkins", func() bool { return len(w.jenkins.Requests("")) > 0 })
	server.Stop()
	pr.mustName(t, "numpy")
}

func TestAPermanentErrorStopsRetriesUntilARestart(t *testing.T) {
	w := newWorld(t)
	server := w.start()
	w.github.Inject(standin.Fault{Kind: standin.Status, Status: http.StatusForbidden, Method: http.MethodPost, On: "/comments"})
	// The pull request is too old for the catch-up to find it.
	pr := w.open("acme/widgets", standin.NewPR{At: time.Now().Add(-30 * day)})
	w.settle(server)
	pr.fail("numpy")
	w.settle(server)
	equal(t, "stuck work", server.Metric("citriage_queue_stuck"), 1)
	equal(t, "tries", len(w.github.Requests("POST /api/v3/repos")), 1)
	server.Stop()
	equal(t, "the error is logged", strings.Contains(server.Log(), `level=error msg="work given up`), true)

	w.github.Calm()
	server = server.Again()
	server.WaitIdle()
	pr.mustName(t, "numpy")
	equal(t, "stuck work", server.Metric("citriage_queue_stuck"), 0)
}

func TestARateLimitHoldsOneInstallationAlsoAfterARestart(t *testing.T) {
	w := newWorld(t)
	w.hideRepositories()
	server := w.start()
	w.github.Inject(standin.Fault{Kind: standin.SecondaryLimit, Status: http.StatusTooManyRequests, For: time.Hour, On: "/acme/widgets/pulls", Times: 1})
	limited := w.open("acme/widgets", standin.NewPR{})
	w.deliver(server)
	server.Await("the limit", func() bool { return server.Metric(`citriage_work_total{kind="pr",result="retried"`) == 1 })
	server.Stop()

	w.github.ForgetRequests()
	server = server.Again()
	limited.fail("numpy")
	w.failing("acme/tools", "numpy")
	free := w.failing("other/gadgets", "numpy")
	w.deliver(server)
	server.Await("the other installation's comment", func() bool { return free.names("numpy") })
	equal(t, "requests of the limited installation", len(w.github.Requests("/repos/acme/")), 0)
}

func TestASlowJenkinsDoesNotHoldUpAnother(t *testing.T) {
	w := newWorld(t)
	slow := startJenkins(t)
	slow.Inject(standin.Fault{Kind: standin.Stall})
	config := filepath.Join(t.TempDir(), "citriage.yaml")
	check(t, os.WriteFile(config, fmt.Appendf(nil, "jenkins: [{url: %q}]", slow.URL), 0o600))
	server := w.start("CONFIG", config, "WORKERS", "20")
	// These could fill every worker, with each repository within its share.
	for i := range 25 {
		pr := w.open(fmt.Sprintf("acme/slow-%d", i%5), standin.NewPR{})
		pr.jenkins = slow
		pr.fail("numpy")
	}
	w.deliver(server)
	// A refresh that waited for Jenkins would end as a failure.
	server.Await("refreshes that do not wait", func() bool { return server.Metric(`citriage_work_total{kind="pr",result="done"`) >= 9 })
	pr := w.failing("acme/widgets", "numpy")
	w.deliver(server)
	server.Await("the comment", func() bool { return pr.names("numpy") })
}

// rideOut checks that a server refuses deliveries while its database is out, and then goes on.
func rideOut(t *testing.T, w *world, server *servetest.Process, begin, end func()) {
	t.Helper()
	pr := w.open("acme/widgets", standin.NewPR{})
	w.settle(server)
	equal(t, "/readyz before", get(t, server.URL("/readyz")), http.StatusOK)
	pr.fail("numpy")
	failure := w.github.TakeDeliveries()[0]

	begin()
	server.Await("/readyz to fail", func() bool { return get(t, server.URL("/readyz")) == http.StatusServiceUnavailable })
	if err := failure.Send(t.Context(), server.WebhookURL(), secret); err == nil || !strings.Contains(err.Error(), "503") {
		t.Errorf("a delivery gave %v, want 503", err)
	}
	equal(t, "/healthz", get(t, server.URL("/healthz")), http.StatusOK)

	end()
	server.Await("/readyz to pass", func() bool { return get(t, server.URL("/readyz")) == http.StatusOK })
	server.Await("a redelivery to be taken", func() bool { return failure.Send(t.Context(), server.WebhookURL(), secret) == nil })
	server.Await("the comment", func() bool { return pr.names("numpy") })
}

func TestAnOutageOfPostgreSQL(t *testing.T) {
	w := newWorld(t)
	postgres := pgtest.Start(t)
	rideOut(t, w, w.start("DATABASE", postgres.NewDatabase(t)), postgres.Stop, func() { check(t, postgres.Resume()) })
}

func TestTwoServersMayShareAFile(t *testing.T) {
	w := newWorld(t)
	first := w.start()
	servers := []*servetest.Process{first, first.Again()}
	var prs []pull
	for i := range 20 {
		prs = append(prs, w.failing("acme/widgets", fmt.Sprint("module", i)))
	}
	for _, delivery := range w.github.TakeDeliveries() {
		for _, server := range servers {
			check(t, delivery.Send(t.Context(), server.WebhookURL(), secret))
		}
	}
	first.WaitIdle()
	for i, pr := range prs {
		pr.mustName(t, fmt.Sprint("module", i))
	}
	equal(t, "comments created", len(w.github.Requests("POST /api/v3/repos")), len(prs))
}
