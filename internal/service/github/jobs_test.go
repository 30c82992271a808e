package github

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/settings"
)

func (w world) jobs(t *testing.T, c *Client) []string {
	t.Helper()
	return convert(must(c.Jobs(t.Context(), widgets, w.pr.Head()))(t), func(job ci.Job) string {
		return strings.TrimSpace(fmt.Sprintf("%s: %s %s %s", job.Name, job.Kind, job.State, job.Ending))
	})
}

func TestJobsAreTheLatestStatusesAndChecks(t *testing.T) {
	w := newWorld(t)
	sha := w.pr.Head()
	for _, status := range [][2]string{{"a", "failure"}, {"A", "success"}, {"b", "error"}, {"c", "failure"}, {"d", "pending"}} {
		w.repo.SetStatus(sha, standin.CommitStatus{Context: status[0], State: status[1]})
	}
	for _, check := range [][2]string{{"e", "failure"}, {"e", ""}, {"f", "neutral"}, {"g", "timed_out"}, {"h", "action_required"}} {
		w.repo.SetCheck(sha, standin.Check{Name: check[0], Conclusion: check[1]})
	}
	equal(t, "jobs", w.jobs(t, w.asApp(t)), []string{
		"A: status passed", "b: status failed", "c: status failed", "d: status running",
		"e: check running", "f: check skipped", "g: check failed timed out", "h: check failed",
	})
	equal(t, "requests for workflows", len(w.Requests("/actions/")), 0)
}

func TestJobsArePaged(t *testing.T) {
	w := newWorld(t)
	for i := range 120 {
		w.repo.SetStatus(w.pr.Head(), standin.CommitStatus{Context: fmt.Sprint("status-", i), State: "failure"})
		w.repo.SetActionsJob(w.pr.Head(), standin.ActionsJob{Name: fmt.Sprint("job-", i)})
	}
	equal(t, "jobs", len(w.jobs(t, w.asApp(t))), 240)
}

func TestActionsJobs(t *testing.T) {
	outran := []string{"The job has exceeded the maximum execution time of 10m0s"}
	for name, test := range map[string]struct {
		jobs []standin.ActionsJob
		want []string
	}{
		"one name in two workflows": {
			[]standin.ActionsJob{{Name: "test", Conclusion: "failure"}, {Workflow: "Docs", Name: "test", Conclusion: "success"}},
			[]string{"CI / test: actions failed", "Docs / test: actions passed"},
		},
		"a later push run hides no failure": {
			[]standin.ActionsJob{{Name: "test", Conclusion: "failure"}, {Event: "push", Name: "test", Conclusion: "success"}},
			[]string{"CI / test: actions failed", "CI / test (push): actions passed"},
		},
		"a later run replaces all jobs of the earlier": {
			[]standin.ActionsJob{{Name: "deploy", Conclusion: "failure"}, {Run: 2, Name: "build"}},
			[]string{"CI / build: actions running"},
		},
		"a run that skips everything replaces nothing": {
			[]standin.ActionsJob{{Name: "test", Conclusion: "failure"}, {Run: 2, Name: "test", Conclusion: "skipped"}},
			[]string{"CI / test: actions failed"},
		},
		"fail-fast": {
			[]standin.ActionsJob{{Name: "a", Conclusion: "failure"}, {Name: "b", Conclusion: "cancelled", Annotations: []string{"canceled"}}},
			[]string{"CI / a: actions failed", "CI / b: actions skipped cancelled"},
		},
		"a time-out is called cancelled": {
			[]standin.ActionsJob{{Name: "a", Conclusion: "cancelled", Annotations: outran}, {Name: "b", Conclusion: "cancelled", Annotations: []string{"canceled"}}},
			[]string{"CI / a: actions failed timed out", "CI / b: actions skipped cancelled"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			for _, job := range test.jobs {
				w.repo.SetActionsJob(w.pr.Head(), job)
			}
			equal(t, "jobs", w.jobs(t, w.asApp(t)), test.want)
		})
	}
}

func TestRunsWithNoJobsDoNotPassForGreen(t *testing.T) {
	w := newWorld(t)
	w.repo.SetActionsJob(w.pr.Head(), standin.ActionsJob{Name: "test", Conclusion: "success"})
	w.repo.AddEmptyRun(w.pr.Head(), "Broken", "startup_failure")
	w.repo.AddEmptyRun(w.pr.Head(), "Queued", "")
	equal(t, "jobs", w.jobs(t, w.asApp(t)), []string{"Broken: check failed", "CI / test: actions passed", "Queued: check running"})
}

func TestJobsWithoutAPermission(t *testing.T) {
	w := newWorld(t)
	w.repo.SetActionsJob(w.pr.Head(), standin.ActionsJob{Name: "test", Conclusion: "failure"})
	w.EditApp(func(app *standin.App) { delete(app.Permissions, "actions") })
	equal(t, "jobs without Actions", w.jobs(t, w.asApp(t)), []string{"test: actions failed"})

	w.Inject(standin.Fault{Kind: standin.Status, Status: 403, On: "/check-runs"})
	c := w.withToken(t, standin.Token)
	fault{is: ci.ErrDenied}.check(t, errorOf(c.Jobs(t.Context(), widgets, w.pr.Head())))
	w.repo.SetStatus(w.pr.Head(), standin.CommitStatus{State: "error"})
	equal(t, "jobs of a token without checks", w.jobs(t, c), []string{"default: status failed"})
	fault{is: ci.ErrDenied}.check(t, errorOf(w.asApp(t).Jobs(t.Context(), widgets, w.pr.Head())))
}

func (w world) actionsBuild(t *testing.T, c *Client, job standin.ActionsJob) ci.Build {
	t.Helper()
	return must(c.ActionsBuild(t.Context(), widgets, ci.Job{ID: w.repo.SetActionsJob(w.pr.Head(), job)}))(t)
}

func readLog(t *testing.T, c *Client, build ci.Build) (string, error) {
	log, err := c.ActionsLog(t.Context(), build)
	if err != nil {
		return "", err
	}
	defer log.Close()
	text, err := io.ReadAll(log)
	return string(text), err
}

func TestActionsLogIsFetchedWithoutCredentials(t *testing.T) {
	w := newWorld(t)
	c := w.asApp(t)
	build := w.actionsBuild(t, c, standin.ActionsJob{Name: "test", Conclusion: "failure", Log: "the log\n", Steps: []standin.Step{
		{Name: "Install", Conclusion: "success"}, {Name: "Cache", Conclusion: "skipped"},
		{Name: "Test", Conclusion: "failure"}, {Name: "Upload", Conclusion: "failure"},
	}})
	equal(t, "step", []string{build.Step, build.StepURL}, []string{"Test", build.URL + "#step:3:1"})
	equal(t, "passed steps", build.PassedSteps, []string{"Install"})
	cached := c.cache.size
	equal(t, "log", must(readLog(t, c, build))(t), "the log\n")
	equal(t, "credentials sent to the storage", w.Requests("GET /logs/")[0].Authorization, "")
	equal(t, "bytes cached", c.cache.size, cached)

	repo, id, ok := ParseJobURL(build.StepURL)
	equal(t, "parsed link", fmt.Sprint(repo, id, ok), fmt.Sprint(widgets, build.Number, true))
}

func TestActionsLogFaults(t *testing.T) {
	failed := standin.ActionsJob{Conclusion: "failure", Log: "the log\n"}
	for name, test := range map[string]struct {
		job    standin.ActionsJob
		inject standin.Fault
		want   fault
	}{
		"running":        {job: standin.ActionsJob{}, want: fault{is: ci.ErrUnfinished, passing: true}},
		"not uploaded":   {job: standin.ActionsJob{Conclusion: "failure"}, want: fault{is: ci.ErrUnfinished, passing: true}},
		"never uploaded": {job: standin.ActionsJob{Conclusion: "failure", At: time.Now().Add(-time.Hour)}, want: fault{is: ci.ErrNotFound}},
		"expired":        {job: standin.ActionsJob{Conclusion: "failure", LogExpired: true}, want: fault{reason: "expired"}},
		"cut off":        {failed, standin.Fault{Kind: standin.Cut}, fault{reason: "cut off", passing: true}},
		"stale link":     {failed, standin.Fault{Kind: standin.Status, Status: 403}, fault{passing: true}},
		"lost reply":     {failed, standin.Fault{Kind: standin.LostReply}, fault{passing: true}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			c := w.asApp(t)
			test.inject.On = "GET /logs/"
			w.Inject(test.inject)
			err := errorOf(readLog(t, c, w.actionsBuild(t, c, test.job)))
			test.want.check(t, err)
			equal(t, "the error has the signed link", strings.Contains(err.Error(), "/logs/"), false)
		})
	}
}

func TestReruns(t *testing.T) {
	w := newWorld(t)
	c := w.asApp(t)
	first := w.repo.SetActionsJob(w.pr.Head(), standin.ActionsJob{Name: "a", Conclusion: "failure"})
	other := w.repo.SetActionsJob(w.pr.Head(), standin.ActionsJob{Workflow: "Docs", Name: "b", Conclusion: "failure"})
	run := must(c.Jobs(t.Context(), widgets, w.pr.Head()))(t)[0].RunID
	equal(t, "re-run of a run", c.RerunFailed(t.Context(), widgets, run), nil)
	equal(t, "re-run of a job", c.RerunJob(t.Context(), widgets, other), nil)
	equal(t, "jobs run again", w.repo.Reruns(), []int64{first, other})
	fault{reason: "still running", is: ci.ErrUnfinished, passing: true}.check(t, c.RerunFailed(t.Context(), widgets, run))
	w.EditApp(func(app *standin.App) { app.Permissions["actions"] = "read" })
	fault{reason: "write access to Actions", is: ci.ErrDenied}.check(t, c.RerunFailed(t.Context(), widgets, run))
}

func TestOneAppsCheckDoesNotHideAnothers(t *testing.T) {
	w := newWorld(t)
	w.repo.SetCheck(w.pr.Head(), standin.Check{Name: "build", App: "jenkins", Conclusion: "failure"})
	w.repo.SetCheck(w.pr.Head(), standin.Check{Name: "build", App: "other", Conclusion: "success"})
	equal(t, "jobs", w.jobs(t, w.asApp(t)), []string{"build (jenkins): check failed", "build (other): check passed"})
}

func TestAStepsOwnCheckIsNoActionsJob(t *testing.T) {
	w := newWorld(t)
	w.repo.SetCheck(w.pr.Head(), standin.Check{Name: "report", App: actionsApp, Conclusion: "failure"})
	equal(t, "where no job links to its run", w.jobs(t, w.asApp(t)), []string{"report: actions failed"})
	w.repo.SetActionsJob(w.pr.Head(), standin.ActionsJob{Name: "test", Conclusion: "failure"})
	equal(t, "jobs", w.jobs(t, w.asApp(t)), []string{"CI / test: actions failed", "report: check failed"})
}

func TestPagesMayComeUnsorted(t *testing.T) {
	got, err := pagesUntil(func(gh.ListOptions) ([]int, *gh.Response, error) {
		return []int{1, 7, 2, 9}, &gh.Response{Response: &http.Response{}}, nil
	}, func(n int) bool { return n < 5 })
	equal(t, "entries", must(got, err)(t), []int{7, 9})
}

func TestRunOfAnotherCommitSupersedesNothing(t *testing.T) {
	w := newWorld(t)
	w.repo.SetActionsJob(w.pr.Head(), standin.ActionsJob{Name: "test", Conclusion: "failure"})
	later := w.repo.OpenPR(standin.NewPR{}).Head()
	w.repo.SetActionsJob(later, standin.ActionsJob{Name: "test", Conclusion: "success"})
	unfiltered := httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, req *http.Request) {
		req.URL.RawQuery = strings.Replace(req.URL.RawQuery, w.pr.Head(), later, 1)
		w.ServeHTTP(reply, req)
	}))
	defer unfiltered.Close()
	c := must(New(settings.Settings{GitHubAPIURL: unfiltered.URL + "/api/v3/", GitHubToken: standin.Token}))(t)
	equal(t, "jobs", w.jobs(t, c), []string{"test: actions failed"})
}
