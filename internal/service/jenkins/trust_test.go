package jenkins

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/settings"
)

func TestOnlyConfiguredRootsAreAsked(t *testing.T) {
	w, stranger := newWorld(t), newWorld(t)
	w.add(standin.Build{Job: "pr"})
	origin := strings.TrimSuffix(w.URL, "/jenkins/")
	for _, link := range []string{
		"", "job/pr/1/", stranger.add(standin.Build{Job: "pr"}).URL(),
		origin + "/job/pr/1/",
		origin + "/jenkins-old/job/pr/1/",
		origin + "@" + strings.TrimPrefix(stranger.URL, "http://") + "job/pr/1/",
		strings.Replace(w.URL, "http", "https", 1) + "job/pr/1/",
		w.URL + "../other/job/pr/1/",
		w.URL + "%2e%2e/other/job/pr/1/",
		w.URL + "job/pr/1/..;/..;/secret/1/",
		w.URL + "job/..%2F..%2Fother/1/",
		w.URL + "job/pr/1/" + strings.Repeat("x", maxURLBytes),
	} {
		w.refuses(link, ci.ErrUnknownServer)
		same(t, w.client().Knows(link), false)
	}
	same(t, len(w.Requests(""))+len(stranger.Requests("")), 0)
}

func TestRootsIgnoreHostCaseAndDefaultPorts(t *testing.T) {
	same(t, offline(t).Knows("https://CI.example:443/jenkins/job/a/1/"), true)
	same(t, offline(t).Knows("https://ci.example:8443/jenkins/job/a/1/"), false)
	same(t, offline(t).Knows("https://ci.example.org/jenkins/job/a/1/"), false)
}

// front puts a proxy before Jenkins, which answers the requests that it wants to.
func (w *world) front(intercept func(http.ResponseWriter, *http.Request) bool) {
	proxy := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, req *http.Request) {
		if !intercept(out, req) {
			w.ServeHTTP(out, req)
		}
	}))
	w.t.Cleanup(proxy.Close)
	w.config.ReachURL = proxy.URL + "/jenkins"
}

func TestRedirectsStayBelowTheRoot(t *testing.T) {
	w, stranger := newWorld(t), newWorld(t)
	w.add(standin.Build{Job: "pr"})
	targets := map[string]string{
		"moved":   w.URL + "job/pr/1/api/json",
		"away":    stranger.URL + "job/pr/1/api/json",
		"outside": "/other/job/pr/1/api/json",
		"climb":   "/jenkins/%2e%2e/other/",
		"signin":  "/jenkins/securityRealm/commenceLogin?from=x",
	}
	w.front(func(out http.ResponseWriter, req *http.Request) bool {
		target, found := targets[strings.Split(req.URL.Path+"///", "/")[3]]
		if found {
			out.Header().Set("Location", target)
			out.WriteHeader(http.StatusFound)
		}
		return found
	})
	for job := range targets {
		if job != "moved" {
			w.refuses(w.URL+"job/"+job+"/1/", ci.ErrDenied)
		}
	}
	same(t, len(w.Requests(""))+len(stranger.Requests("")), 0)
	same(t, w.build(w.URL+"job/moved/1/").State, ci.Failed)
}

func TestEachServerGetsOnlyItsOwnCredentials(t *testing.T) {
	w, open := newWorld(t), newWorld(t)
	open.AllowAnonymous()
	link := open.add(standin.Build{Job: "pr", Log: "public"}).URL()
	configured, err := w.client(settings.Jenkins{URL: open.URL}).Build(t.Context(), widgets, head, link)
	succeed(t, err)
	typed, err := w.client().Open(t.Context(), open.URL+"job/pr/lastBuild/console")
	succeed(t, err)
	same(t, typed.Key, configured.Key)
	same(t, w.read(w.client(), typed)[0].text, "public\nFinished: FAILURE\n")
	for _, request := range open.Requests("") {
		same(t, request.Authorization, "")
	}
	expectFault(t, w.read(w.client(), configured)[0].Err, ci.ErrUnknownServer, false)
}

func TestAnotherAddressWithAPrivateCA(t *testing.T) {
	w := newWorld(t)
	secure := httptest.NewUnstartedServer(w)
	secure.Config.ErrorLog = log.New(io.Discard, "", 0)
	secure.StartTLS()
	t.Cleanup(secure.Close)
	w.add(standin.Build{Job: "m/os=linux", Parent: w.add(standin.Build{Job: "m"}), Config: "os=linux"})
	w.config.URL, w.config.ReachURL = "https://ci.example/public/", secure.URL+"/jenkins/"

	_, err := w.find("https://ci.example/public/job/m/1/")
	same(t, ci.Reason(err), "the bot does not trust the certificate of Jenkins")
	w.config.CA = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: secure.Certificate().Raw})
	logs := w.read(w.client(), w.build("https://ci.example/public/job/m/1/"))
	succeed(t, logs[1].Err)
	same(t, logs[1].Build.URL, "https://ci.example/public/job/m/os=linux/1/")
}

func TestTheAPIMustNameTheCommitOrRepository(t *testing.T) {
	w := newWorld(t)
	own := w.add(standin.Build{Job: "pr"})
	foreign := w.Add(standin.Build{Job: "secret", Repo: "acme/secret", SHA: otherSHA})
	for name, test := range map[string]struct {
		build standin.Build
		owned bool
	}{
		"git's commit":          {standin.Build{SHA: head}, true},
		"git's remote":          {standin.Build{Repo: "Acme/Widgets", SHA: otherSHA}, true},
		"a branch's hash":       {standin.Build{Plugin: standin.BranchSource, SHA: head}, true},
		"a merge's pullHash":    {standin.Build{Plugin: standin.BranchSource, SHA: head, BaseSHA: otherSHA}, true},
		"builder's commit":      {standin.Build{Plugin: standin.PullRequestBuilder, SHA: head}, true},
		"builder's repository":  {standin.Build{Plugin: standin.PullRequestBuilder, Repo: widgets}, true},
		"child of an own build": {standin.Build{Parent: own}, true},

		"nothing":                     {standin.Build{}, false},
		"a longer name":               {standin.Build{Repo: "acme/widgets-secret", SHA: otherSHA}, false},
		"a longer path":               {standin.Build{Repo: "evil/acme/widgets", SHA: otherSHA}, false},
		"only the log":                {standin.Build{Log: "Checking out Revision " + head + " of " + widgets}, false},
		"only another parameter":      {standin.Build{Parameters: map[string]string{"SHA": head, "REPO": widgets}}, false},
		"only as the base":            {standin.Build{Plugin: standin.BranchSource, SHA: otherSHA, BaseSHA: head}, false},
		"child of another's build":    {standin.Build{Parent: foreign}, false},
		"child that clones another's": {standin.Build{Parent: own, Repo: "acme/secret", SHA: otherSHA}, false},
	} {
		test.build.Job = name
		if _, err := w.find(w.Add(test.build).URL()); test.owned {
			succeed(t, err)
		} else {
			expectFault(t, err, ci.ErrUntrusted, false)
		}
	}
	same(t, len(w.Requests("consoleText")), 0)
}

func TestRemotesNameTheirRepository(t *testing.T) {
	for _, remote := range []string{
		"https://github.example/acme/widgets", "https://x:y@github.example/acme/widgets.git/",
		"git@github.example:acme/widgets.git", "github.example:acme/widgets", "ssh://git@github.example:22/acme/widgets.git",
	} {
		same(t, remotePath(remote), widgets)
	}
}

func TestTheMapAloneDecides(t *testing.T) {
	w := newWorld(t)
	w.config.Jobs = map[string][]string{"ACME/w*": {"widgets/*", "matrix"}, "acme/secret": {"secret"}}
	w.refuses(w.add(standin.Build{Job: "secret"}).URL(), ci.ErrUntrusted)
	w.refuses(w.add(standin.Build{Job: "widgets/deep/er"}).URL(), ci.ErrUntrusted)
	w.refuses(w.URL+"job/widgets%2Fx/1/", ci.ErrUntrusted)
	same(t, len(w.Requests("")), 0)

	w.build(w.Add(standin.Build{Job: "widgets/feature%2Fx"}).URL())
	matrix := w.Add(standin.Build{Job: "matrix"})
	w.Add(standin.Build{Parent: matrix, Config: "os=linux"})
	unlisted := w.Add(standin.Build{Parent: matrix, Job: "secret"})
	same(t, outline(w.logs(matrix)), []string{"", "os=linux", "secret: the bot's settings do not list that Jenkins job for this repository"})
	same(t, unlisted.LogFetches(), 0)
}

func TestALatestBuildMustBeOfTheCommit(t *testing.T) {
	w := newWorld(t)
	run := w.add(standin.Build{Job: "pr"})
	same(t, w.build(w.URL+"job/pr/lastBuild/").URL, run.URL())
	w.Add(standin.Build{Job: "pr", Repo: widgets, SHA: otherSHA})
	w.refuses(w.URL+"job/pr/lastBuild/", ci.ErrUntrusted)
}

func TestABadGlobIsRefusedAtStart(t *testing.T) {
	_, err := New([]settings.Jenkins{{URL: "https://ci.example/", Jobs: map[string][]string{widgets: {"a["}}}})
	if err == nil || !strings.Contains(err.Error(), `"a[" is not a glob`) {
		t.Errorf("got %v", err)
	}
}
