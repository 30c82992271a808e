package jenkins

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/settings"
)

func checkGlobs(config settings.Jenkins) error {
	for repo, globs := range config.Jobs {
		for _, glob := range globs {
			if !doublestar.ValidatePattern(glob) {
				return fmt.Errorf("the jobs of %s on %s: %q is not a glob such as widgets/**", repo, config.URL, glob)
			}
		}
	}
	return nil
}

// matches ignores letter case, as Jenkins and GitHub do in names.
func matches(glob, name string) bool {
	matched, _ := doublestar.Match(strings.ToLower(strings.Trim(glob, "/")), strings.ToLower(name))
	return matched
}

func (s *server) hasMap() bool { return len(s.Jobs) > 0 }

// checkMap refuses a job that the operator's map, if there is one, does not give to the repository.
func (s *server) checkMap(repo ci.Repo, at ref) error {
	if !s.hasMap() {
		return nil
	}
	job := strings.Join(at.job, "/")
	for repos, globs := range s.Jobs {
		if matches(repos, string(repo)) && slices.ContainsFunc(globs, func(glob string) bool { return matches(glob, job) }) {
			return nil
		}
	}
	return &ci.Fault{
		Reason: "the bot's settings do not list that Jenkins job for this repository",
		Err:    fmt.Errorf("job %q, repository %s: %w", job, repo, ci.ErrUntrusted),
	}
}

// fetchOwned reads a build only if it belongs to the repository.
func (s *server) fetchOwned(ctx context.Context, repo ci.Repo, sha string, at ref) (*run, error) {
	if err := s.checkMap(repo, at); err != nil {
		return nil, err
	}
	r, err := s.fetch(ctx, at)
	if err != nil || s.hasMap() {
		return r, err
	}
	owned, err := r.belongsTo(ctx, repo, sha, maxDepth)
	if err == nil && !owned {
		err = &ci.Fault{
			Reason: "Jenkins does not show that the build is of this commit or repository",
			Err:    fmt.Errorf("job %q, repository %s: %w", at.jobName(), repo, ci.ErrUntrusted),
		}
	}
	return r, err
}

// belongsTo lets a build that names no repository belong to that of the build which started it.
func (r *run) belongsTo(ctx context.Context, repo ci.Repo, sha string, depth int) (bool, error) {
	if r.namesCommit(sha) || r.namesRepo(repo) {
		return true, nil
	}
	parents := r.parents()
	if depth == 0 || len(parents) == 0 || r.namesAnyRepo() {
		return false, nil
	}
	parent, err := r.server.fetch(ctx, parents[0])
	if ci.IsPermanent(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return parent.belongsTo(ctx, repo, sha, depth-1)
}

func (r *run) namesCommit(sha string) bool {
	is := func(named string) bool { return sha != "" && strings.EqualFold(named, sha) }
	return is(r.parameter("ghprbActualCommit")) || slices.ContainsFunc(r.Actions, func(a action) bool {
		return is(a.LastBuiltRevision.SHA1) || is(a.Revision.Hash) || is(a.Revision.PullHash)
	})
}

func (r *run) namesRepo(repo ci.Repo) bool {
	return repo != "" && strings.EqualFold(r.parameter("ghprbGhRepository"), string(repo)) ||
		slices.ContainsFunc(r.Actions, func(a action) bool { return a.clones(repo) })
}

func (r *run) namesAnyRepo() bool {
	return r.parameter("ghprbGhRepository") != "" || slices.ContainsFunc(r.Actions, func(a action) bool {
		return len(a.RemoteURLs) > 0 || a.Revision.Hash != "" || a.Revision.PullHash != ""
	})
}

func (a action) clones(repo ci.Repo) bool {
	return repo != "" && slices.ContainsFunc(a.RemoteURLs, func(remote string) bool {
		return strings.EqualFold(remotePath(remote), string(repo))
	})
}

// remotePath returns "owner/name" of a git remote such as git@host:owner/name.git.
func remotePath(remote string) string {
	_, path, _ := strings.Cut(remote, ":")
	if parsed, err := url.Parse(remote); err == nil && parsed.Host != "" {
		path = parsed.Path
	}
	return strings.TrimSuffix(strings.Trim(path, "/"), ".git")
}

// parents lists the builds that the API names as this one's cause.
func (r *run) parents() []ref {
	var parents []ref
	for _, action := range r.Actions {
		for _, cause := range action.Causes {
			parent := refOfName(cause.UpstreamProject, strconv.FormatInt(cause.UpstreamBuild, 10))
			// The Rebuild plugin names the build that was repeated, perhaps with other parameters.
			if parent.valid() && parent.number() > 0 && !strings.HasSuffix(cause.Class, "RebuildCause") {
				parents = append(parents, parent)
			}
		}
	}
	return parents
}

func (r *run) startedBy(parent *run) bool {
	return slices.ContainsFunc(r.parents(), func(named ref) bool { return strings.EqualFold(named.path(), parent.ref.path()) })
}
