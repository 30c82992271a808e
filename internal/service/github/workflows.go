package github

import (
	"cmp"
	"context"
	"slices"
	"strings"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
)

// maxCancelledLookups bounds the requests that tell time-outs from other cancellations.
const maxCancelledLookups = 5

type workflowRuns []*gh.WorkflowRun

// actionsJobs names the check runs of Actions after their workflows, which they do not tell.
func (a *account) actionsJobs(ctx context.Context, repo ci.Repo, sha string, checks []*gh.CheckRun) ([]ci.Job, error) {
	runs, err := a.workflowRuns(ctx, repo, sha)
	if err != nil && !ci.IsPermanent(err) {
		return nil, err
	}
	var jobs []ci.Job
	annotated := map[int64]bool{}
	// A step may create a check run of its own, which has no log and does not link
	// to a workflow run. On older Enterprise Servers, no job does either.
	jobsLink := slices.ContainsFunc(checks, func(check *gh.CheckRun) bool { return linkedRun(check) != 0 })
	for _, check := range checks {
		job := checkJob(check)
		run := runs.of(check)
		if linkedRun(check) != 0 || !jobsLink {
			job.Kind, job.RunID = ci.ActionsJob, cmp.Or(run.GetID(), linkedRun(check))
		}
		if job.Kind == ci.ActionsJob && run != nil {
			if runs.supersede(run) {
				continue
			}
			job.Name = strings.TrimPrefix(run.GetName()+" / ", " / ") + job.Name + runs.suffix(run)
		}
		annotated[job.ID] = check.GetOutput().GetAnnotationsCount() > 0
		jobs = append(jobs, job)
	}
	jobs = append(jobs, runs.withoutJobs(jobs)...)
	return jobs, a.markTimeouts(ctx, repo, jobs, annotated)
}

func (a *account) workflowRuns(ctx context.Context, repo ci.Repo, sha string) (workflowRuns, error) {
	runs, err := allPages(func(page gh.ListOptions) ([]*gh.WorkflowRun, *gh.Response, error) {
		list, resp, err := a.Actions.ListRepositoryWorkflowRuns(ctx, repo.Owner(), repo.Name(),
			&gh.ListWorkflowRunsOptions{HeadSHA: sha, ExcludePullRequests: true, ListOptions: page})
		return cmp.Or(list, &gh.WorkflowRuns{}).WorkflowRuns, resp, err
	})
	// A server that does not know the filter lists every commit's.
	return slices.DeleteFunc(runs, func(run *gh.WorkflowRun) bool { return run.HeadSHA != nil && run.GetHeadSHA() != sha }), err
}

func linkedRun(check *gh.CheckRun) int64 {
	_, run, _ := parseJobURL(cmp.Or(check.GetDetailsURL(), check.GetHTMLURL()))
	return run
}

func (runs workflowRuns) of(check *gh.CheckRun) *gh.WorkflowRun {
	linked := linkedRun(check)
	for _, run := range runs {
		if run.GetID() == linked || run.CheckSuiteID != nil && run.GetCheckSuiteID() == check.GetCheckSuite().GetID() {
			return run
		}
	}
	return nil
}

func sameWorkflow(a, b *gh.WorkflowRun) bool {
	return a.GetWorkflowID() == b.GetWorkflowID() && a.GetName() == b.GetName()
}

// supersede reports whether the same event has run the workflow again, as a label
// or a reopening does. A run that skipped every job replaces no result.
func (runs workflowRuns) supersede(run *gh.WorkflowRun) bool {
	return slices.ContainsFunc(runs, func(other *gh.WorkflowRun) bool {
		if !sameWorkflow(run, other) || other.GetEvent() != run.GetEvent() {
			return false
		}
		skipped, otherSkipped := run.GetConclusion() == "skipped", other.GetConclusion() == "skipped"
		return skipped && !otherSkipped || skipped == otherSkipped && other.GetID() > run.GetID()
	})
}

// suffix keeps apart the jobs of a workflow that ran for two events. The plain name,
// by which a job is paired with its base branch's, goes to the pull request, else the push.
func (runs workflowRuns) suffix(run *gh.WorkflowRun) string {
	rank := func(run *gh.WorkflowRun) int { return slices.Index([]string{"push", "pull_request"}, run.GetEvent()) }
	for _, other := range runs {
		if sameWorkflow(run, other) && other.GetEvent() != run.GetEvent() && rank(other) >= rank(run) {
			return " (" + run.GetEvent() + ")"
		}
	}
	return ""
}

// withoutJobs stands in for runs that are queued or could not start, lest they pass for green.
func (runs workflowRuns) withoutJobs(jobs []ci.Job) []ci.Job {
	var standIns []ci.Job
	for _, run := range runs {
		if runs.supersede(run) || slices.ContainsFunc(jobs, func(job ci.Job) bool { return job.RunID == run.GetID() }) {
			continue
		}
		job := ci.Job{
			Name: run.GetName() + runs.suffix(run), URL: run.GetHTMLURL(), Kind: ci.CheckJob,
			ID: run.GetID(), UpdatedAt: run.GetUpdatedAt().Time,
		}
		switch {
		case run.GetConclusion() == "startup_failure":
			job.State, job.Summary = ci.Failed, "The workflow could not start."
		case run.GetConclusion() == "action_required", run.Status != nil && run.GetStatus() != "completed":
			job.State = ci.Running
		default:
			continue
		}
		standIns = append(standIns, job)
	}
	return standIns
}

// markTimeouts finds the jobs that outran timeout-minutes. Actions calls them cancelled,
// and only an annotation tells. Where a job of the run failed, fail-fast is the reason.
func (a *account) markTimeouts(ctx context.Context, repo ci.Repo, jobs []ci.Job, annotated map[int64]bool) error {
	failedRuns := map[int64]bool{}
	for _, job := range jobs {
		failedRuns[job.RunID] = failedRuns[job.RunID] || job.State == ci.Failed
	}
	lookups := 0
	for i, job := range jobs {
		if job.Ending != ci.Cancelled || !annotated[job.ID] || failedRuns[job.RunID] || lookups == maxCancelledLookups {
			continue
		}
		lookups++
		notes, _, err := a.Checks.ListCheckRunAnnotations(ctx, repo.Owner(), repo.Name(), job.ID, nil)
		if err = readFault(err); err != nil && !ci.IsPermanent(err) {
			return err
		}
		if slices.ContainsFunc(notes, func(note *gh.CheckRunAnnotation) bool {
			return strings.Contains(note.GetMessage(), "exceeded the maximum execution time")
		}) {
			jobs[i].State, jobs[i].Ending = ci.Failed, ci.TimedOut
		}
	}
	return nil
}
