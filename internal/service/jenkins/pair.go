package jenkins

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/citriage/citriage/internal/ci"
)

// LatestOfPair returns the latest finished build of the job that builds baseBranch as
// the given build's job builds pull requests. It fails with ci.ErrNotFound if there is none.
func (c *Client) LatestOfPair(ctx context.Context, build ci.Build, baseBranch string) (ci.Build, error) {
	s, refs, err := c.locate(build.URL, false)
	if err != nil {
		return ci.Build{}, err
	}
	none := &ci.Fault{Reason: "no Jenkins job is known to build the base branch", Err: ci.ErrNotFound}
	pair := ref{job: s.pairOf(refs[0].job, baseBranch), config: refs[0].config, run: lastCompleted}
	if !pair.valid() {
		return ci.Build{}, none
	}
	r, err := s.fetchOwned(ctx, build.Repo, "", pair)
	if err != nil {
		return ci.Build{}, err
	}
	if r.builtOtherBranch(build.Repo, baseBranch) {
		return ci.Build{}, none
	}
	return r.build(build.Repo, ""), nil
}

// pairOf returns the job that the operator named, else the sibling in a multibranch project.
func (s *server) pairOf(job []string, branch string) []string {
	for pullJob, branchJob := range s.Pairs {
		if strings.EqualFold(strings.Trim(pullJob, "/"), strings.Join(job, "/")) {
			return strings.Split(strings.ReplaceAll(strings.Trim(branchJob, "/"), "{branch}", itemName(branch)), "/")
		}
	}
	last := len(job) - 1
	if last == 0 || !isPullJob(job[last]) {
		return nil
	}
	return append(slices.Clone(job[:last]), itemName(branch))
}

// isPullJob knows PR-7, PR-7-merge and PR-7-head.
func isPullJob(name string) bool {
	number, found := strings.CutPrefix(name, "PR-")
	_, err := strconv.Atoi(strings.TrimSuffix(strings.TrimSuffix(number, "-merge"), "-head"))
	return found && err == nil
}

// builtOtherBranch keeps a job that builds main from speaking for a release branch.
func (r *run) builtOtherBranch(repo ci.Repo, branch string) bool {
	other := false
	for _, action := range r.Actions {
		if !action.clones(repo) {
			continue
		}
		for _, built := range action.LastBuiltRevision.Branch {
			name := strings.TrimPrefix(strings.TrimPrefix(built.Name, "refs/remotes/"), "refs/heads/")
			if _, withoutRemote, _ := strings.Cut(name, "/"); name == branch || withoutRemote == branch {
				return false
			}
			other = other || name != "detached"
		}
	}
	return other
}
