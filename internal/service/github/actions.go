package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service"
)

// uploadTime is how long after a job's end a missing log may still be on its way.
const uploadTime = 5 * time.Minute

// ParseJobURL reads the address of an Actions job's page, on any host.
func ParseJobURL(link string) (repo ci.Repo, jobID int64, ok bool) {
	repo, _, jobID = parseJobURL(link)
	return repo, jobID, jobID != 0
}

func parseJobURL(link string) (repo ci.Repo, runID, jobID int64) {
	parsed, err := url.Parse(link)
	if err != nil {
		return "", 0, 0
	}
	parts := strings.Split(strings.Trim(parsed.Path, "/"), "/")
	if len(parts) != 7 || parts[2] != "actions" || parts[3] != "runs" || parts[5] != "job" && parts[5] != "jobs" {
		return "", 0, 0
	}
	run, runErr := strconv.ParseUint(parts[4], 10, 63)
	job, jobErr := strconv.ParseUint(parts[6], 10, 63)
	if runErr != nil || jobErr != nil {
		return "", 0, 0
	}
	return ci.Repo(parts[0] + "/" + parts[1]), int64(run), int64(job)
}

// ActionsBuild returns the run of an Actions job, with its steps. Only job.ID is required.
func (c *Client) ActionsBuild(ctx context.Context, repo ci.Repo, job ci.Job) (ci.Build, error) {
	found, _, err := c.api(ctx, repo).Actions.GetWorkflowJobByID(ctx, repo.Owner(), repo.Name(), job.ID)
	// Without its steps, a job that was listed still has a log.
	if err != nil && (job.State == "" || statusOf(err) != http.StatusNotFound) {
		return ci.Build{}, readFault(err)
	}
	return actionsBuild(repo, job, found), nil
}

// actionsBuild takes from job what found, which may be nil, does not tell.
func actionsBuild(repo ci.Repo, job ci.Job, found *gh.WorkflowJob) ci.Build {
	build := ci.Build{
		Key:        fmt.Sprint("actions/", job.ID),
		Repo:       repo,
		Job:        cmp.Or(job.Name, found.GetName()),
		Number:     job.ID,
		URL:        cmp.Or(found.GetHTMLURL(), job.URL),
		SHA:        cmp.Or(found.GetHeadSHA(), job.SHA),
		StartedAt:  found.GetStartedAt().Time,
		FinishedAt: cmp.Or(found.GetCompletedAt().Time, job.UpdatedAt),
		State:      job.State,
		Ending:     job.Ending,
	}
	if found.GetStatus() == "" {
		return build
	}
	build.State, build.Ending = stateOf(found.GetStatus(), found.GetConclusion())
	if job.Ending == ci.TimedOut {
		build.State, build.Ending = ci.Failed, ci.TimedOut
	}
	for _, step := range found.Steps {
		state, ending := stateOf(step.GetStatus(), step.GetConclusion())
		if state == ci.Passed {
			build.PassedSteps = append(build.PassedSteps, step.GetName())
		} else if build.Step == "" && (state == ci.Failed || ending == ci.Cancelled) {
			build.Step, build.StepURL = step.GetName(), fmt.Sprintf("%s#step:%d:1", build.URL, step.GetNumber())
		}
	}
	return build
}

// ActionsLog streams a finished job's log, or fails with ci.ErrUnfinished.
func (c *Client) ActionsLog(ctx context.Context, build ci.Build) (io.ReadCloser, error) {
	unfinished := &ci.Fault{Reason: "GitHub does not have the whole log yet", Transient: true, Err: ci.ErrUnfinished}
	if build.State == ci.Running {
		return nil, unfinished
	}
	link, err := c.logLink(ctx, build)
	var log io.ReadCloser
	if err == nil {
		log, err = c.download(ctx, link)
	}
	if errors.Is(err, ci.ErrNotFound) && time.Since(build.FinishedAt) < uploadTime {
		return nil, unfinished
	}
	return log, err
}

// logLink asks for a log's signed address, which is good for a minute.
func (c *Client) logLink(ctx context.Context, build ci.Build) (*url.URL, error) {
	api := c.api(ctx, build.Repo)
	req, err := api.NewRequest(http.MethodGet, fmt.Sprintf("repos/%s/actions/jobs/%d/logs", build.Repo, build.Number), nil)
	if err != nil {
		return nil, readFault(err)
	}
	client := http.Client{Transport: api.direct, CheckRedirect: func(req *http.Request, via []*http.Request) error {
		if req.Response.StatusCode == http.StatusMovedPermanently {
			return withinAPI(req, via)
		}
		return http.ErrUseLastResponse
	}}
	resp, err := client.Do(req.WithContext(ctx))
	if err != nil {
		return nil, readFault(err)
	}
	defer resp.Body.Close()
	if resp.StatusCode == http.StatusGone {
		return nil, &ci.Fault{Reason: "the log has expired on GitHub (410)"}
	}
	link, err := resp.Location()
	if err != nil {
		return nil, readFault(cmp.Or(gh.CheckResponse(resp), err))
	}
	return link, nil
}

// download sends no credentials, and bypasses the cache.
func (c *Client) download(ctx context.Context, link *url.URL) (io.ReadCloser, error) {
	req := &http.Request{Method: http.MethodGet, URL: link, Header: http.Header{"User-Agent": {service.UserAgent}}}
	resp, err := (&http.Client{Transport: c.network}).Do(req.WithContext(ctx))
	if err != nil {
		return nil, readFault(err)
	}
	if resp.StatusCode == http.StatusOK {
		return resp.Body, nil
	}
	resp.Body.Close()
	fault := remote.Refused(resp, "download a log from "+link.Host)
	// The link has expired; the next try gets a new one.
	fault.Transient = fault.Transient || errors.Is(fault, ci.ErrDenied)
	return nil, fault
}

// RerunFailed runs a workflow run's failed jobs again. GitHub refuses while the run is going,
// so one call must serve for all its jobs. After ci.ErrUnclear they may have started.
func (c *Client) RerunFailed(ctx context.Context, repo ci.Repo, runID int64) error {
	_, err := c.api(ctx, repo).Actions.RerunFailedJobsByID(ctx, repo.Owner(), repo.Name(), runID)
	return rerunFault(err)
}

// RerunJob runs one job again, and those that depend on it.
func (c *Client) RerunJob(ctx context.Context, repo ci.Repo, jobID int64) error {
	_, err := c.api(ctx, repo).Actions.RerunJobByID(ctx, repo.Owner(), repo.Name(), jobID)
	return rerunFault(err)
}

func rerunFault(err error) error {
	reply, refused := errors.AsType[*gh.ErrorResponse](err)
	switch {
	case !refused || statusOf(err) != http.StatusForbidden:
		return writeFault(err)
	case strings.Contains(reply.Message, "running"):
		return &ci.Fault{Reason: "GitHub re-runs no job while its workflow is still running", Transient: true, Err: ci.ErrUnfinished}
	case strings.Contains(reply.Message, "not accessible"):
		return &ci.Fault{Reason: "the bot lacks write access to Actions, which a re-run needs", Err: ci.ErrDenied}
	}
	return writeFault(err)
}
