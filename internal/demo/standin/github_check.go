package standin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v57/github"
)

// CommitStatus is a commit status.
type CommitStatus struct {
	// Context is "default" unless it is set.
	Context string
	// State is "pending", "success", "failure" or "error".
	State       string
	URL         string
	Description string
	// At is now unless it is set.
	At time.Time
}

// SetStatus adds a status to an existing commit, and returns its id.
func (r *Repo) SetStatus(sha string, s CommitStatus) int64 {
	defer r.lock()()
	at, c := stamp(orNow(s.At)), r.commits[sha]
	status := &gh.RepoStatus{
		ID: new(r.github.nextID()), Context: new(cmp.Or(s.Context, "default")), State: &s.State,
		TargetURL: optional(s.URL), Description: optional(s.Description), CreatedAt: at, UpdatedAt: at,
	}
	c.statuses = append(c.statuses, status)
	event := gh.StatusEvent{
		ID: status.ID, SHA: &sha, State: status.State, Context: status.Context,
		TargetURL: status.TargetURL, Description: status.Description, Repo: r.api(),
	}
	for _, name := range r.branchesWith(c) {
		event.Branches = append(event.Branches, &gh.Branch{Name: &name, Commit: &gh.RepositoryCommit{SHA: &r.branches[name].sha}})
	}
	queue(r.github, "status", event)
	return *status.ID
}

// branchesWith lists up to ten branches that contain the commit, the default one first.
func (r *Repo) branchesWith(c *commit) []string {
	var names []string
	for _, name := range append([]string{DefaultBranch}, slices.Sorted(maps.Keys(r.branches))...) {
		if len(names) < 10 && !slices.Contains(names, name) && slices.Contains(r.branches[name].history(), c) {
			names = append(names, name)
		}
	}
	return names
}

func getCombinedStatus(c *call) reply {
	at := c.repo.resolve(c.PathValue("sha"))
	if at == nil {
		return notFound()
	}
	var latest []*gh.RepoStatus
	for _, status := range at.statuses {
		latest = slices.DeleteFunc(latest, func(old *gh.RepoStatus) bool { return strings.EqualFold(*old.Context, *status.Context) })
		latest = append(latest, status)
	}
	return paged(c, latest, func(page []*gh.RepoStatus) gh.CombinedStatus {
		return gh.CombinedStatus{SHA: &at.sha, TotalCount: new(len(latest)), Statuses: page}
	})
}

// Check is a check run of an App other than Actions.
type Check struct {
	Name string
	// App is "jenkins" unless it is set.
	App string
	// Conclusion is empty while it runs.
	Conclusion string
	URL        string
	Title      string
	Summary    string
	// At is now unless it is set.
	At time.Time
}

type check struct {
	Check
	id  int64
	sha string
	// run and job are set for Actions.
	run *workflowRun
	job ActionsJob
}

// SetCheck finishes or updates the running check of that name, or else adds a new attempt. It returns its id.
func (r *Repo) SetCheck(sha string, c Check) int64 {
	defer r.lock()()
	c.App = cmp.Or(c.App, "jenkins")
	return r.setCheck(&check{Check: c, sha: sha})
}

func (r *Repo) setCheck(c *check) int64 {
	c.At = orNow(c.At)
	running := slices.IndexFunc(r.checks, func(old *check) bool { return old.sameJob(c) && old.Conclusion == "" })
	if running >= 0 {
		c.id, r.checks[running] = r.checks[running].id, c
	} else {
		c.id, r.checks = r.github.nextID(), append(r.checks, c)
	}
	if c.run != nil {
		c.URL = fmt.Sprint(c.run.page(r), "/job/", c.id)
	}
	action := "created"
	if c.Conclusion != "" {
		action = "completed"
	}
	run := c.api(r)
	if branches := r.branchesWith(r.commits[c.sha]); len(branches) > 0 {
		run.CheckSuite.HeadBranch = &branches[0]
	}
	queue(r.github, "check_run", gh.CheckRunEvent{Action: &action, CheckRun: run, Repo: r.api()})
	return c.id
}

func (c *check) sameJob(other *check) bool {
	return c.sha == other.sha && c.App == other.App && c.run == other.run && c.Name == other.Name
}

// latestChecks hides older attempts, but not the runs of other suites.
func (r *Repo) latestChecks(wanted func(*check) bool) []*check {
	var latest []*check
	for _, c := range r.checks {
		if wanted(c) {
			latest = append(slices.DeleteFunc(latest, c.sameJob), c)
		}
	}
	return latest
}

func statusOf(conclusion string) *string {
	if conclusion == "" {
		return new("in_progress")
	}
	return new("completed")
}

func (c *check) completedAt() *gh.Timestamp {
	if c.Conclusion == "" {
		return nil
	}
	return stamp(c.At)
}

func (c *check) startedAt() *gh.Timestamp { return stamp(cmp.Or(c.job.StartedAt, c.At)) }

func (c *check) api(r *Repo) *gh.CheckRun {
	run := &gh.CheckRun{
		ID: &c.id, Name: &c.Name, HeadSHA: &c.sha, Status: statusOf(c.Conclusion), Conclusion: optional(c.Conclusion),
		DetailsURL: optional(c.URL), HTMLURL: new(fmt.Sprint(r.page(), "/runs/", c.id)),
		StartedAt: c.startedAt(), CompletedAt: c.completedAt(), App: &gh.App{Slug: &c.App},
		CheckSuite: &gh.CheckSuite{ID: new(int64(1))},
		Output:     &gh.CheckRunOutput{Title: optional(c.Title), Summary: optional(c.Summary), AnnotationsCount: new(len(c.job.Annotations))},
	}
	if c.run != nil {
		run.CheckSuite.ID, run.HTMLURL = &c.run.suite, run.DetailsURL
	}
	return run
}

func listCheckRuns(c *call) reply {
	at := c.repo.resolve(c.PathValue("sha"))
	if at == nil {
		return notFound()
	}
	var runs []*gh.CheckRun
	for _, check := range slices.Backward(c.repo.latestChecks(func(check *check) bool { return check.sha == at.sha })) {
		runs = append(runs, check.api(c.repo))
	}
	return paged(c, runs, func(page []*gh.CheckRun) gh.ListCheckRunsResults {
		return gh.ListCheckRunsResults{Total: new(len(runs)), CheckRuns: page}
	})
}

func listAnnotations(c *call) reply {
	var notes []gh.CheckRunAnnotation
	for _, check := range c.repo.latestChecks(func(check *check) bool { return check.id == c.number("id") }) {
		for _, message := range check.job.Annotations {
			notes = append(notes, gh.CheckRunAnnotation{AnnotationLevel: new("failure"), Message: &message})
		}
	}
	return list(c, notes)
}
