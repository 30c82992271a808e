package e2e

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/fstest"
	"time"

	"github.com/citriage/citriage/internal/demo/standin"
)

// lacks makes GitHub answer 404 to these reads, as a proxy or a narrow token may.
func (w *world) lacks(paths ...string) {
	for _, path := range paths {
		w.gh.Inject(standin.Fault{Kind: standin.Status, Status: http.StatusNotFound, Method: http.MethodGet, On: path})
	}
}

func TestStatusesServeWithoutChecks(t *testing.T) {
	w := newWorld(t)
	w.lacks("/check-runs")
	pr := w.failedPR(moduleLog)
	w.expect(pr, noShapely)
	pr.Push(nil)
	w.expect(pr, "outdated")
}

func TestVerdictsAndRulesWithoutListsOfCommits(t *testing.T) {
	w := newWorld(t)
	w.lacks("/commits?")
	w.gh.Repo("acme/.github").Commit("main", standin.Files{rulePath: "version: 1\ncomment: {contact: '@acme/ci'}"})
	pr := w.failedPR(moduleLog)
	w.repo.Commit("main", nil)
	w.buildMain(standin.Build{Log: moduleLog})
	w.expect(pr, "also fails on", "@acme/ci")

	failOthers(w, standin.Build{Log: dnsLog}, "bob", "carol")
	w.expect(w.failedPR(dnsLog), "hitting other PRs")
}

func TestActionsLogsWithoutTheirJobsAndRuns(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	w.failActions(pr.Head(), "test", moduleLog)
	w.repo.SetActionsJob(pr.Head(), standin.ActionsJob{Workflow: "Docs", Name: "test", Conclusion: "success"})
	w.repo.SetActionsJob(w.repo.Head("main"), standin.ActionsJob{Name: "test", Conclusion: "success", Log: passedToxLog("py312")})
	w.lacks("/actions/runs?")
	// Of the two requests for a job, the first is for its steps.
	w.gh.Inject(standin.Fault{Kind: standin.Status, Status: http.StatusNotFound, On: "/actions/jobs/", Times: 1})
	w.expect(pr, noShapely, "1 of 2 jobs", "!Unit tests", "not seen on")
}

func TestSourceIsLinkedWithoutTheCommitsTree(t *testing.T) {
	w := newWorld(t)
	w.lacks("/git/trees/")
	pr := w.failedPR(moduleLog)
	w.expect(pr, "/blob/"+pr.Head()+"/tests/test_geo.py#L", "!that this pull request changes")
}

func TestRetryOfAnActionsJobWhoseRunIsUnknown(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	w.repo.SetCheck(pr.Head(), standin.Check{Name: "test", App: "github-actions", Conclusion: "failure", At: time.Now().Add(-time.Hour)})
	w.say(pr, "maria", "/triage retry")
	equal(w, "re-runs of the job", len(w.gh.Requests("POST /api/v3/repos/acme/widgets/actions/jobs/")), 1)
}

func TestAnalyzeReadsACopyOfAJenkinsLog(t *testing.T) {
	w := newWorld(t)
	const path = "job/widgets/7/consoleText"
	archive := httptest.NewServer(http.FileServerFS(fstest.MapFS{path: {Data: []byte(moduleLog)}}))
	defer archive.Close()
	report, _ := w.run(0, "", nil, "analyze", archive.URL+"/"+path)
	w.holds(report, noShapely)
	_, complaint := w.run(1, "", nil, "analyze", archive.URL+"/job/widgets/8/consoleText")
	w.holds(complaint, "(404)")
}
