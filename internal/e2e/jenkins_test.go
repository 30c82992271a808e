package e2e

import (
	"encoding/pem"
	"fmt"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/demo/standin"
)

func TestEveryShapeOfURLLeadsToTheLog(t *testing.T) {
	w := newWorld(t)
	const blue = "blue/organizations/jenkins/"
	for _, shape := range []struct {
		job, config, path string
		plugin            standin.Plugin
		check             bool
	}{
		{job: "builder", path: "job/builder/1/", plugin: standin.PullRequestBuilder},
		{job: "console", path: "job/console/1/console", plugin: standin.PullRequestBuilder},
		{job: "full", path: "job/full/1/consoleFull"},
		{job: "bare", path: "job/bare/1"},
		{job: "org/widgets/PR-5", path: "job/org/job/widgets/job/PR-5/1/display/redirect", plugin: standin.BranchSource},
		{job: "widgets/PR-6-head", path: "job/widgets/job/PR-6-head/1/display/redirect?page=tests", plugin: standin.BranchSource},
		{job: "widgets/feature%2Fx", path: "job/widgets/job/feature%252Fx/1/display/redirect", plugin: standin.BranchSource},
		{job: "with space", path: "view/all/job/with%20space/1/"},
		{job: "widgets/PR-9", path: "job/widgets/job/PR-9/1/display/redirect", plugin: standin.BranchSource, check: true},
		{job: "org/widgets/PR-10", path: blue + "org%2Fwidgets/detail/PR-10/1/pipeline", plugin: standin.BranchSource},
		{job: "org/plain", path: blue + "org%2Fplain/detail/plain/1/tests"},
		{job: "widgets/feature%2Fy", path: blue + "widgets/detail/feature%2Fy/1/", plugin: standin.BranchSource},
		{job: "matrix", config: "os=linux", path: "job/matrix/os=linux/1/"},
		{job: "grid", config: "os=linux,py=3", path: "job/grid/1/os=linux,py=3/"},
	} {
		pr, link := w.openPR("alice"), w.jenkins.URL+shape.path
		build := standin.Build{Job: shape.job, Plugin: shape.plugin, Log: moduleLog}
		if shape.config != "" {
			build.Parent, build.Config = w.add(pr, standin.Build{Job: shape.job}), shape.config
		}
		run := w.add(pr, build)
		if shape.check {
			w.repo.SetCheck(pr.Head(), standin.Check{Name: "Jenkins", Conclusion: "failure", URL: link})
		} else {
			w.repo.SetStatus(pr.Head(), standin.CommitStatus{State: "failure", URL: link})
		}
		w.expect(pr, noShapely)
		stdout, _ := w.run(0, "", nil, "analyze", link)
		w.holds(stdout, noShapely)
		equal(w, "fetches of "+link, run.LogFetches(), 2)
	}
}

func TestChildBuildsAreFollowed(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	matrix := w.build(pr, standin.Build{Job: "matrix", Log: "Triggering the configurations\n"})
	linux := w.add(pr, standin.Build{Job: "matrix", Parent: matrix, Config: "os=linux", Log: moduleLog})
	green := w.add(pr, standin.Build{Job: "matrix", Parent: matrix, Config: "os=bsd", Result: "SUCCESS"})
	mac := w.add(pr, standin.Build{Job: "matrix", Parent: matrix, Config: "os=mac", Log: "Waiting for the upload\n"})
	upload := w.jenkins.Add(standin.Build{Job: "tools/upload", Parent: mac, Log: dnsLog})
	w.expect(pr, "2 causes in 1 of 1 job", "› os=linux #1`]("+linux.URL(), noShapely, "› tools/upload #1`]("+upload.URL(), "mirror.example.com", "!os=bsd")
	equal(w, "fetches of the child that passed", green.LogFetches(), 0)

	stdout, _ := w.run(0, "", nil, "analyze", "--format", "json", matrix.URL())
	w.holds(stdout, `"outcome": "failed"`, `"rule": "python-missing-module"`, `"rule": "name-resolution"`, `"build": "`+upload.URL())
}

func TestTestReportIsMergedWithTheLog(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	total := standin.TestCase{
		Class: "shop.CartTest", Name: "total", Status: "REGRESSION", Message: "expected:<3> but was:<4>",
		Trace: "java.lang.AssertionError: expected:<3> but was:<4>\n\tat shop.CartTest.total(CartTest.java:31)\n",
	}
	w.build(pr, standin.Build{Log: moduleLog, Tests: []standin.TestCase{
		{Class: "tests.test_geo", Name: "test_area", Message: noShapely}, total, {Class: "shop.CartTest", Name: "empty", Status: "PASSED"},
	}})
	w.expect(pr, "2 causes", noShapely, "`shop.CartTest.total`", "expected:<3> but was:<4>", "!tests.test_geo", "!CartTest.empty")

	w.build(pr, standin.Build{Result: "UNSTABLE", Log: "+ ./test.sh\nRecording test results\n", Tests: []standin.TestCase{total}})
	w.expect(pr, "1 cause", "(unstable)", "`shop.CartTest.total`")
}

func TestEndingsAreToldApart(t *testing.T) {
	w := newWorld(t)
	for words, build := range map[string]standin.Build{
		"ran out of time|(timed out)":             {Result: "ABORTED", Interruption: standin.ByTimeout, Log: "+ sleep 999\n"},
		"CI failed|timeout":                       {Result: "ABORTED", Log: "+ sleep 999\nBuild timed out (after 30 minutes). Marking the build as aborted.\n"},
		"No job has failed|(stopped by a person)": {Result: "ABORTED", Interruption: standin.ByUser, Log: moduleLog},
		"No job has failed|(not built)":           {Result: "NOT_BUILT", Log: "Nothing to build\n"},
		"No job has failed|(cancelled)|!shapely":  {Result: "ABORTED", Log: moduleLog},
		"!" + marker:                              {Result: "ABORTED", Interruption: standin.ByNewerBuild, Log: moduleLog},
	} {
		pr := w.openPR("alice")
		w.build(pr, build)
		w.expect(pr, strings.Split(words, "|")...)
	}
}

func TestStoppedBuildBesideAFailureIsNamed(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	w.build(pr, standin.Build{Result: "ABORTED", Interruption: standin.ByUser})
	w.failActions(pr.Head(), "docs", dnsLog)
	w.repo.AddEmptyRun(pr.Head(), "Release", "startup_failure")
	w.expect(pr, "2 of 2 jobs", "not counted", "(stopped by a person)", "Failed: [`Release`]")
}

func TestSecondServerBehindAnotherAddressAndAPrivateCA(t *testing.T) {
	w := newWorld(t)
	second := w.startJenkins()
	second.AllowAnonymous()
	front := httptest.NewTLSServer(second)
	t.Cleanup(front.Close)
	ca := w.file("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw})))
	// Nothing listens on the public address.
	const public = "http://127.0.0.1:1/ci/"
	root := "/" + strings.SplitN(second.URL, "/", 4)[3]
	w.env["CITRIAGE_CONFIG"] = w.file("settings.yaml", fmt.Sprintf("jenkins: [{url: %q}, {url: %q, reach_url: %q, ca_file: %q}]", w.jenkins.URL, public, front.URL+root, ca))
	pr := w.openPR("alice")
	w.fail(pr, moduleLog)
	second.Add(standin.Build{Job: "gpu", Repo: w.repo.Name, SHA: pr.Head(), Log: dnsLog})
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: "gpu", State: "failure", URL: public + "job/gpu/1/"})
	w.expect(pr, noShapely, "mirror.example.com", public+"job/gpu/1/", "!"+front.URL)
	for _, request := range second.Requests("") {
		equal(w, "credentials sent to the other server", request.Authorization, "")
	}
}
