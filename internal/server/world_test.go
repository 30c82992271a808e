package server_test

import (
	"flag"
	"fmt"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/servetest"
)

const (
	secret = "secret-of-the-webhook"
	day    = 24 * time.Hour
)

func TestMain(m *testing.M) {
	// These tests mostly wait, so more may run at once than there are cores. The flag still wins.
	_ = flag.Set("test.parallel", "6")
	m.Run()
	servetest.Cleanup()
}

// world is a GitHub and a Jenkins, and the settings that lead a server to them as an App.
type world struct {
	t       testing.TB
	github  *standin.GitHub
	jenkins *standin.Jenkins
	env     map[string]string
}

func newWorld(t testing.TB) *world {
	t.Helper()
	if test, ok := t.(*testing.T); ok {
		test.Parallel()
	}
	github, err := standin.StartGitHub()
	check(t, err)
	t.Cleanup(github.Close)
	w := &world{t: t, github: github, jenkins: startJenkins(t)}
	w.env = map[string]string{
		"CITRIAGE_WEBHOOK_SECRET": secret,
		"CITRIAGE_GITHUB_API_URL": github.APIURL,
		"CITRIAGE_GITHUB_APP_ID":  strconv.Itoa(standin.AppID),
		"CITRIAGE_GITHUB_APP_KEY": standin.AppKey(),
		"CITRIAGE_JENKINS_URL":    w.jenkins.URL,
		"CITRIAGE_JENKINS_USER":   standin.JenkinsUser,
		"CITRIAGE_JENKINS_TOKEN":  standin.JenkinsToken,
	}
	return w
}

func startJenkins(t testing.TB) *standin.Jenkins {
	jenkins, err := standin.StartJenkins()
	check(t, err)
	t.Cleanup(jenkins.Close)
	return jenkins
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (w *world) useToken() {
	w.env["CITRIAGE_GITHUB_TOKEN"], w.env["CITRIAGE_GITHUB_APP_ID"], w.env["CITRIAGE_GITHUB_APP_KEY"] = standin.Token, "", ""
}

// hideRepositories keeps the catch-up from finding work, so that only the queue can do it.
// The catch-up's own task is then stuck.
func (w *world) hideRepositories() {
	w.github.Inject(standin.Fault{Kind: standin.Status, Status: http.StatusNotFound, On: "/installation/repositories"})
}

// start returns a server that has done its first sweep. Pairs are settings without their prefix.
func (w *world) start(pairs ...string) *servetest.Process {
	w.t.Helper()
	env := maps.Clone(w.env)
	for i := 0; i < len(pairs); i += 2 {
		env["CITRIAGE_"+pairs[i]] = pairs[i+1]
	}
	server := servetest.Start(w.t, env)
	server.WaitIdle()
	return server
}

func (w *world) deliver(server *servetest.Process) {
	w.t.Helper()
	check(w.t, w.github.Deliver(w.t.Context(), server.WebhookURL(), secret))
}

// settle delivers what has happened, and waits for the server to deal with it.
func (w *world) settle(server *servetest.Process) {
	w.t.Helper()
	w.deliver(server)
	server.WaitIdle()
}

// pull is a pull request whose job fails for want of a module.
type pull struct {
	*standin.PR
	repo    *standin.Repo
	jenkins *standin.Jenkins
}

func (w *world) open(repo string, pr standin.NewPR) pull {
	in := w.github.Repo(repo)
	return pull{in.OpenPR(pr), in, w.jenkins}
}

// failing opens a pull request from a fork, and fails its job.
func (w *world) failing(repo, module string) pull {
	pr := w.open(repo, standin.NewPR{Fork: true})
	pr.fail(module)
	return pr
}

func failureLog(module string) string {
	return "+ python -m app\nTraceback (most recent call last):\n  File \"app.py\", line 1, in <module>\n    import " + module +
		"\nModuleNotFoundError: No module named '" + module + "'\n"
}

func (pr pull) fail(module string) { pr.report("failure", standin.Build{Log: failureLog(module)}) }

func (pr pull) report(state string, build standin.Build) *standin.Run {
	build.Job, build.Repo, build.SHA = fmt.Sprintf("%s/PR-%d", pr.repo.Name, pr.Number), pr.repo.Name, pr.Head()
	run := pr.jenkins.Add(build)
	pr.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: "tests", State: state, URL: run.URL(), At: build.At})
	return run
}

// summaries lists the bot's main comments, and not its replies to commands.
func (pr pull) summaries() (bodies []string) {
	for _, comment := range pr.BotComments() {
		if strings.HasPrefix(comment.Body, "<!-- citriage -->") {
			bodies = append(bodies, comment.Body)
		}
	}
	return bodies
}

// names reports whether the pull request has one comment, and that blames the module.
func (pr pull) names(module string) bool {
	bodies := pr.summaries()
	return len(bodies) == 1 && strings.Contains(bodies[0], "No module named '"+module+"'")
}

func (pr pull) mustName(t testing.TB, module string) {
	t.Helper()
	if !pr.names(module) {
		t.Errorf("%s#%d: want one comment that names %s, got %q", pr.repo.Name, pr.Number, module, pr.summaries())
	}
}

func (pr pull) mustBeSilent(t testing.TB) {
	t.Helper()
	if comments := pr.BotComments(); len(comments) > 0 {
		t.Errorf("%s#%d: want no comment, got %v", pr.repo.Name, pr.Number, comments)
	}
}

func statusOf(t testing.TB, method, url string, edit func(*http.Request)) int {
	t.Helper()
	req, err := http.NewRequest(method, url, nil)
	check(t, err)
	if edit != nil {
		edit(req)
	}
	resp, err := http.DefaultClient.Do(req)
	check(t, err)
	resp.Body.Close()
	return resp.StatusCode
}

func get(t testing.TB, url string) int {
	t.Helper()
	return statusOf(t, http.MethodGet, url, nil)
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
