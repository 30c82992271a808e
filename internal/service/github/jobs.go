package github

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
)

const actionsApp = "github-actions"

// Jobs lists a commit's present statuses and latest check runs, by name.
func (c *Client) Jobs(ctx context.Context, repo ci.Repo, sha string) ([]ci.Job, error) {
	api := c.api(ctx, repo, sha)
	statuses, err := api.statusJobs(ctx, repo, sha)
	if err != nil {
		return nil, err
	}
	checks, err := api.checkJobs(ctx, repo, sha)
	switch {
	case err == nil:
	case errors.Is(err, ci.ErrNotFound):
		// The commit is there, so this server has no checks.
	case errors.Is(err, ci.ErrDenied) && !c.isApp() && len(statuses) > 0:
		// A fine-grained token cannot be given access to checks; statuses still serve.
	default:
		return nil, err
	}
	jobs := slices.Concat(statuses, checks)
	for i := range jobs {
		jobs[i].SHA = sha
	}
	slices.SortFunc(jobs, func(a, b ci.Job) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind), cmp.Compare(b.RunID, a.RunID), cmp.Compare(b.ID, a.ID))
	})
	// Two workflows may share a name, or be nameless to the bot: one's pass must not hide the other's failure.
	return slices.CompactFunc(jobs, func(a, b ci.Job) bool { return a.Name == b.Name && a.Kind == b.Kind && a.RunID == b.RunID }), nil
}

func (a *account) statusJobs(ctx context.Context, repo ci.Repo, sha string) ([]ci.Job, error) {
	statuses, err := allPages(func(page gh.ListOptions) ([]*gh.RepoStatus, *gh.Response, error) {
		combined, resp, err := a.Repositories.GetCombinedStatus(ctx, repo.Owner(), repo.Name(), sha, &page)
		return cmp.Or(combined, &gh.CombinedStatus{}).Statuses, resp, err
	})
	return convert(statuses, statusJob), err
}

func statusJob(status *gh.RepoStatus) ci.Job {
	job := ci.Job{
		Name:      status.GetContext(),
		State:     ci.Running,
		URL:       status.GetTargetURL(),
		Summary:   status.GetDescription(),
		Kind:      ci.StatusJob,
		ID:        status.GetID(),
		UpdatedAt: cmp.Or(status.GetUpdatedAt(), status.GetCreatedAt()).Time,
	}
	switch status.GetState() {
	case "success":
		job.State = ci.Passed
	case "failure", "error":
		job.State = ci.Failed
	}
	return job
}

func (a *account) checkJobs(ctx context.Context, repo ci.Repo, sha string) ([]ci.Job, error) {
	checks, err := allPages(func(page gh.ListOptions) ([]*gh.CheckRun, *gh.Response, error) {
		list, resp, err := a.Checks.ListCheckRunsForRef(ctx, repo.Owner(), repo.Name(), sha,
			&gh.ListCheckRunsOptions{Filter: gh.String("latest"), ListOptions: page})
		return cmp.Or(list, &gh.ListCheckRunsResults{}).CheckRuns, resp, err
	})
	if err != nil {
		return nil, err
	}
	var jobs []ci.Job
	var actions []*gh.CheckRun
	for _, check := range checks {
		app := check.GetApp().GetSlug()
		if app == actionsApp {
			actions = append(actions, check)
			continue
		}
		job := checkJob(check)
		if slices.ContainsFunc(checks, func(other *gh.CheckRun) bool {
			otherApp := other.GetApp().GetSlug()
			return other.GetName() == job.Name && otherApp != app && otherApp != actionsApp
		}) {
			job.Name += " (" + app + ")"
		}
		jobs = append(jobs, job)
	}
	if len(actions) == 0 {
		return jobs, nil
	}
	actionsJobs, err := a.actionsJobs(ctx, repo, sha, actions)
	return append(jobs, actionsJobs...), err
}

func checkJob(check *gh.CheckRun) ci.Job {
	job := ci.Job{
		Name:      check.GetName(),
		URL:       cmp.Or(check.GetDetailsURL(), check.GetHTMLURL()),
		Summary:   checkSummary(check.GetOutput()),
		Kind:      ci.CheckJob,
		ID:        check.GetID(),
		UpdatedAt: cmp.Or(check.GetCompletedAt(), check.GetStartedAt()).Time,
	}
	job.State, job.Ending = stateOf(check.GetStatus(), check.GetConclusion())
	return job
}

// checkSummary joins a check's title and summary, where the summary does not repeat the title.
func checkSummary(output *gh.CheckRunOutput) string {
	title, summary := strings.TrimSpace(output.GetTitle()), strings.TrimSpace(output.GetSummary())
	if summary == "" || strings.Contains(summary, title) {
		return cmp.Or(summary, title)
	}
	return strings.TrimRight(title, ".:") + ": " + summary
}

// stateOf reads the status and conclusion of a check run, Actions job or workflow run.
func stateOf(status, conclusion string) (ci.State, ci.Ending) {
	if status != "completed" {
		return ci.Running, ""
	}
	switch conclusion {
	case "success":
		return ci.Passed, ""
	case "failure", "startup_failure", "action_required":
		return ci.Failed, ""
	case "timed_out":
		return ci.Failed, ci.TimedOut
	case "cancelled":
		return ci.Skipped, ci.Cancelled
	}
	return ci.Skipped, ""
}
