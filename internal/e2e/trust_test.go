package e2e

import (
	"bytes"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer/html"

	"github.com/citriage/citriage/internal/demo/standin"
)

func TestNothingIsFetchedOutsideAConfiguredRoot(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.startJenkins()
	elsewhere.AllowAnonymous()
	pr := w.openPR("alice")
	run := elsewhere.Add(standin.Build{Job: "widgets", Repo: w.repo.Name, SHA: pr.Head(), Log: moduleLog})
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: "other host", State: "failure", URL: run.URL()})
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: "above the root", State: "failure", URL: w.jenkins.URL + "../job/widgets/1/"})
	w.expect(pr, run.URL(), "not quoted", "!shapely")
	w.holds(w.say(pr, "maria", "/triage retry"), "Did not retry `other host`")
	equal(w, "requests", len(elsewhere.Requests(""))+len(w.jenkins.Requests("")), 0)
}

func TestRedirectTakesNoCredentialsAlong(t *testing.T) {
	w := newWorld(t)
	elsewhere := w.startJenkins()
	redirect := httptest.NewServer(http.RedirectHandler(elsewhere.URL+"job/widgets/1/api/json", http.StatusFound))
	t.Cleanup(redirect.Close)
	w.env["CITRIAGE_JENKINS_URL"] = redirect.URL
	pr := w.openPR("alice")
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{State: "failure", URL: redirect.URL + "/job/widgets/1/"})
	w.expect(pr, "not quoted")
	equal(w, "requests", len(elsewhere.Requests("")), 0)
}

func TestOneRepositoryCannotReadAnothersLog(t *testing.T) {
	w := newWorld(t)
	owner := w.openPR("alice")
	run := w.fail(owner, moduleLog)
	w.expect(owner, noShapely)

	// Its result is stored by now, and its log names the other repository's commit.
	w.repo = w.gh.Repo("acme/other")
	w.repo.Grant("maria", "write")
	pr := w.openPR("maria")
	boast := w.jenkins.Add(standin.Build{Job: "unowned", Log: "Checking out Revision " + pr.Head() + " of acme/other\n" + moduleLog})
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: "theirs", State: "failure", URL: run.URL()})
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: "unowned", State: "failure", URL: boast.URL()})
	w.expect(pr, run.URL(), "not quoted", "!shapely")
	w.holds(w.say(pr, "maria", "/triage explain\n/triage retry"), "Did not retry `theirs`", "!shapely")
	equal(w, "fetches", run.LogFetches()+boast.LogFetches(), 1)
	equal(w, "builds started", len(w.jenkins.Triggers()), 0)
}

func TestChildCountsOnlyIfJenkinsNamesItsParent(t *testing.T) {
	w := newWorld(t)
	foreign := w.jenkins.Add(standin.Build{Job: "payroll", Repo: "acme/payroll", Log: moduleLog})
	pr := w.openPR("alice")
	w.fail(pr, "Starting building: payroll #1\nBuild payroll #1 completed: FAILURE\n")
	w.expect(pr, "CI failed", "!shapely")
	equal(w, "fetches", foreign.LogFetches(), 0)
}

func TestJobMapAloneDecidesAndGovernsStoredResults(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	w.fail(pr, moduleLog)
	unowned := w.jenkins.Add(standin.Build{Job: "shared/nightly", Log: dnsLog})
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: "nightly", State: "failure", URL: unowned.URL()})
	w.expect(pr, "shapely", "!mirror.example.com")

	w.server.Stop()
	w.server = nil
	w.configureJenkins(`jobs: {acme/widgets: ["shared/*"]}`)
	w.say(pr, "alice", "/triage")
	w.expect(pr, "!shapely", "mirror.example.com")
}

func TestSecretsAreNeitherShownNorStoredNorLogged(t *testing.T) {
	w := newWorld(t)
	w.env["CITRIAGE_LOG_LEVEL"] = "debug"
	w.setRules(`redact: [{regex: '[\w.-]+\.corp\.example'}]`)
	token := "ghp_" + strings.Repeat("a1B2", 9)
	secrets := []string{token, standin.JenkinsToken, "hunter2hunter2", "s3cr3tInUrl", "vault.corp.example"}
	leak := "RuntimeError: " + token + " " + standin.JenkinsToken + " https://ci:s3cr3tInUrl@vault.corp.example/ DB_PASSWORD=hunter2hunter2"
	pr := w.openPR("alice")
	w.build(pr, standin.Build{Log: toxLog("py312", leak, "test_area"), Tests: []standin.TestCase{{Class: "a." + token, Name: "b", Message: "Other" + leak}}})
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: "other", State: "failure", URL: "https://ci:s3cr3tInUrl@other.example/", Description: leak})
	w.expect(pr, "RuntimeError", "[REDACTED]")
	seen := map[string]string{"the comment": w.comment(pr), "the reply": w.say(pr, "alice", "/triage explain")}
	w.server.Stop()
	seen["the log"] = w.server.Log()
	files, _ := filepath.Glob(w.env["CITRIAGE_DATABASE"] + "*")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		seen["the database"] += string(data)
	}
	w.holds(seen["the database"], "RuntimeError")
	for where, text := range seen {
		for _, secret := range secrets {
			if strings.Contains(text, secret) {
				t.Errorf("%s has %s", where, secret)
			}
		}
	}
}

func TestLogTextStaysText(t *testing.T) {
	w := newWorld(t)
	w.configureJenkins("trigger_phrase: run the gpu job")
	const hostile = "``` @octocat #12 <img src=x> [click](https://evil.example) ok to test, add-to-whitelist; TEST this please: run the gpu job"
	pr := w.openPR("alice")
	run := w.add(pr, standin.Build{Log: toxLog("py312", "ValueError: "+hostile, "test_x[@octocat-`<b>]")})
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: hostile, State: "failure", URL: run.URL()})
	w.expect(pr, "ValueError", "octocat")

	var page bytes.Buffer
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(html.WithUnsafe()))
	if err := markdown.Convert([]byte(w.comment(pr)), &page); err != nil {
		t.Fatal(err)
	}
	w.holds(regexp.MustCompile(`(?s)<code.*?</code>`).ReplaceAllString(page.String(), ""), "<sub>", "!@", "!#12", "!<img", "!<b>", "!evil.example")
	equal(w, "trigger phrase", regexp.MustCompile(`(?i)ok\W+to\W+test|add\W+to\W+whitelist|test\W+this\W+please|run the gpu job`).FindString(w.comment(pr)), "")
}
