package standin

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"time"

	gh "github.com/google/go-github/v57/github"
)

// ActionsJob is a job of GitHub Actions.
type ActionsJob struct {
	// Workflow is "CI" and Event "pull_request" unless they are set.
	Workflow string
	Event    string
	// Run tells apart the runs of one workflow, event and commit.
	Run  int
	Name string
	// Conclusion is empty while it runs.
	Conclusion  string
	Steps       []Step
	Annotations []string
	// Log is served as it is. With none, GitHub answers 404, as before the upload.
	Log        string
	LogExpired bool
	// At is when it ended. Both are now unless they are set.
	StartedAt, At time.Time
}

// Step is a step of an Actions job. Its conclusion is such as "success", "failure" or "skipped".
type Step struct{ Name, Conclusion string }

type workflowRun struct {
	id, suite        int64
	sha, name, event string
	number           int
	// conclusion is that of a run with no jobs.
	conclusion string
}

type logLink struct {
	text    string
	expires time.Time
}

// SetActionsJob finishes or updates the running job of that name, or else adds a new attempt. It returns its id.
func (r *Repo) SetActionsJob(sha string, job ActionsJob) int64 {
	defer r.lock()()
	return r.setActionsJob(r.workflowRun(sha, job), job)
}

func (r *Repo) setActionsJob(run *workflowRun, job ActionsJob) int64 {
	return r.setCheck(&check{
		Check: Check{Name: job.Name, App: "github-actions", Conclusion: job.Conclusion, At: job.At},
		sha:   run.sha, run: run, job: job,
	})
}

// AddEmptyRun adds a workflow run with no job: a queued one, or one with a conclusion such as "startup_failure".
func (r *Repo) AddEmptyRun(sha, workflow, conclusion string) {
	defer r.lock()()
	r.workflowRun(sha, ActionsJob{Workflow: workflow}).conclusion = conclusion
}

// Reruns lists the ids of the Actions jobs that were run again. Each is then running under a new id.
func (r *Repo) Reruns() []int64 {
	defer r.lock()()
	return slices.Clone(r.reruns)
}

func (r *Repo) workflowRun(sha string, job ActionsJob) *workflowRun {
	name, event := cmp.Or(job.Workflow, "CI"), cmp.Or(job.Event, "pull_request")
	for _, run := range r.runs {
		if run.sha == sha && run.name == name && run.event == event && run.number == job.Run {
			return run
		}
	}
	run := &workflowRun{id: r.github.nextID(), suite: r.github.nextID(), sha: sha, name: name, event: event, number: job.Run}
	r.runs = append(r.runs, run)
	return run
}

func (run *workflowRun) page(r *Repo) string { return fmt.Sprint(r.page(), "/actions/runs/", run.id) }

func (r *Repo) jobsOf(run *workflowRun) []*check {
	return r.latestChecks(func(c *check) bool { return c.run == run })
}

// conclusionOf is that of the worst job, and empty while one runs.
func (r *Repo) conclusionOf(run *workflowRun) string {
	jobs := r.jobsOf(run)
	for _, conclusion := range []string{"", "failure", "timed_out", "cancelled", "success", "skipped"} {
		if slices.ContainsFunc(jobs, func(c *check) bool { return c.Conclusion == conclusion }) {
			return conclusion
		}
	}
	return run.conclusion
}

func listWorkflowRuns(c *call) reply {
	var runs []*gh.WorkflowRun
	for _, run := range slices.Backward(c.repo.runs) {
		if cmp.Or(c.query("head_sha"), run.sha) != run.sha {
			continue
		}
		conclusion := c.repo.conclusionOf(run)
		runs = append(runs, &gh.WorkflowRun{
			ID: &run.id, Name: &run.name, Event: &run.event, HeadSHA: &run.sha, CheckSuiteID: &run.suite,
			WorkflowID: new(int64(crc32.ChecksumIEEE([]byte(run.name)))), HTMLURL: new(run.page(c.repo)),
			Status: statusOf(conclusion), Conclusion: optional(conclusion),
		})
	}
	return paged(c, runs, func(page []*gh.WorkflowRun) gh.WorkflowRuns {
		return gh.WorkflowRuns{TotalCount: new(len(runs)), WorkflowRuns: page}
	})
}

func onJob(handle func(*call, *check) reply) handler {
	return func(c *call) reply {
		for _, check := range c.repo.checks {
			if check.id == c.number("id") && check.run != nil {
				return handle(c, check)
			}
		}
		return notFound()
	}
}

func getJob(_ *call, c *check) reply {
	job := gh.WorkflowJob{
		ID: &c.id, RunID: &c.run.id, Name: &c.Name, WorkflowName: &c.run.name, HeadSHA: &c.sha, HTMLURL: &c.URL,
		Status: statusOf(c.Conclusion), Conclusion: optional(c.Conclusion), StartedAt: c.startedAt(), CompletedAt: c.completedAt(),
	}
	for i, step := range c.job.Steps {
		job.Steps = append(job.Steps, &gh.TaskStep{
			Name: &step.Name, Number: new(int64(i + 1)), Status: statusOf(step.Conclusion), Conclusion: optional(step.Conclusion),
		})
	}
	return ok(job)
}

func linkLog(c *call, job *check) reply {
	if job.job.LogExpired {
		return refusal(http.StatusGone, "Gone")
	}
	if job.Conclusion == "" || job.job.Log == "" {
		return notFound()
	}
	signature := rand.Text()
	c.github.logLinks[signature] = logLink{job.job.Log, time.Now().Add(time.Minute)}
	return redirect(http.StatusFound, c.github.origin+"/logs/"+signature)
}

// downloadLog refuses credentials, which the real storage would be a stranger to.
func downloadLog(c *call) reply {
	link := c.github.logLinks[c.PathValue("signature")]
	if c.credential() != "" || time.Now().After(link.expires) {
		return textReply(http.StatusForbidden, "application/xml", "<Error><Code>AuthenticationFailed</Code></Error>")
	}
	return textReply(http.StatusOK, "text/plain", link.text)
}

// LogFetches returns how many of the recorded requests downloaded an Actions log.
func (g *GitHub) LogFetches() int { return len(g.Requests("GET /logs/")) }

func rerunJob(c *call, job *check) reply {
	return c.repo.rerun(job.run, func(other *check) bool { return other == job })
}

func rerunFailed(c *call) reply {
	for _, run := range c.repo.runs {
		if run.id == c.number("id") {
			return c.repo.rerun(run, func(job *check) bool { return job.Conclusion != "success" && job.Conclusion != "skipped" })
		}
	}
	return notFound()
}

func (r *Repo) rerun(run *workflowRun, wanted func(*check) bool) reply {
	if r.conclusionOf(run) == "" {
		return refusal(http.StatusForbidden, "This workflow is already running")
	}
	for _, job := range r.jobsOf(run) {
		if wanted(job) {
			r.reruns = append(r.reruns, job.id)
			r.setActionsJob(run, ActionsJob{Name: job.Name})
		}
	}
	return jsonReply(http.StatusCreated, struct{}{})
}
