package github

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
)

const maxFileBytes = 1 << 20

// Repository returns what GitHub tells of a repository.
func (c *Client) Repository(ctx context.Context, repo ci.Repo) (ci.Repository, error) {
	found, _, err := c.api(ctx, repo).Repositories.Get(ctx, repo.Owner(), repo.Name())
	return toRepository(found), readFault(err)
}

func toRepository(repo *gh.Repository) ci.Repository {
	return ci.Repository{
		Repo:          ci.Repo(repo.GetFullName()),
		URL:           repo.GetHTMLURL(),
		DefaultBranch: repo.GetDefaultBranch(),
		Private:       repo.GetPrivate(),
	}
}

// Repositories lists those of every installation, or of the token's user, but for
// archived ones. Beside an installation's error it returns those of the others.
func (c *Client) Repositories(ctx context.Context) ([]ci.Repository, error) {
	if !c.isApp() {
		repos, err := allPages(func(page gh.ListOptions) ([]*gh.Repository, *gh.Response, error) {
			return c.self.Repositories.ListByAuthenticatedUser(ctx, &gh.RepositoryListByAuthenticatedUserOptions{ListOptions: page})
		})
		return unarchived(repos), err
	}
	installations, err := c.Installations(ctx)
	problems := []error{err}
	var all []ci.Repository
	for _, installation := range installations {
		if installation.SuspendedAt != "" {
			continue
		}
		api := c.installation(installation.Account.Login, installation.ID)
		repos, err := allPages(func(page gh.ListOptions) ([]*gh.Repository, *gh.Response, error) {
			list, resp, err := api.Apps.ListRepos(ctx, &page)
			return cmp.Or(list, &gh.ListRepositories{}).Repositories, resp, err
		})
		all, problems = append(all, unarchived(repos)...), append(problems, err)
	}
	return all, errors.Join(problems...)
}

func unarchived(repos []*gh.Repository) []ci.Repository {
	var kept []ci.Repository
	for _, repo := range repos {
		if !repo.GetArchived() {
			kept = append(kept, toRepository(repo))
		}
	}
	return kept
}

// Commits lists up to n of a branch's commits, newest first, from among its latest
// 100. It follows first parents, and so leaves out those of merged branches.
// An empty branch means the default one.
func (c *Client) Commits(ctx context.Context, repo ci.Repo, branch string, n int) ([]ci.Commit, error) {
	listed, _, err := c.api(ctx, repo).Repositories.ListCommits(ctx, repo.Owner(), repo.Name(),
		&gh.CommitsListOptions{SHA: branch, ListOptions: gh.ListOptions{PerPage: pageSize}})
	if statusOf(err) == http.StatusConflict {
		// The repository is empty.
		return nil, nil
	}
	var commits []ci.Commit
	for i := 0; 0 <= i && i < len(listed) && len(commits) < n; {
		commit := listed[i]
		commits = append(commits, ci.Commit{SHA: commit.GetSHA(), At: commit.GetCommit().GetCommitter().GetDate().Time})
		switch {
		case commit.Parents == nil:
			// With no word of parents, the list's own order must do.
			i++
		case len(commit.Parents) == 0:
			return commits, nil
		default:
			i = slices.IndexFunc(listed, func(other *gh.RepositoryCommit) bool { return other.GetSHA() == commit.Parents[0].GetSHA() })
		}
	}
	return commits, readFault(err)
}

// Tip returns a branch's newest commit by way of its statuses, which takes no access to contents.
func (c *Client) Tip(ctx context.Context, repo ci.Repo, branch string) (string, error) {
	combined, _, err := c.api(ctx, repo).Repositories.GetCombinedStatus(ctx, repo.Owner(), repo.Name(), branch, nil)
	return combined.GetSHA(), readFault(err)
}

// Paths lists the files of a commit. GitHub stops at 100,000.
func (c *Client) Paths(ctx context.Context, repo ci.Repo, sha string) ([]string, error) {
	tree, _, err := c.api(ctx, repo, sha).Git.GetTree(ctx, repo.Owner(), repo.Name(), sha, true)
	if err != nil {
		return nil, readFault(err)
	}
	var paths []string
	for _, entry := range tree.Entries {
		if entry.GetType() == "blob" {
			paths = append(paths, entry.GetPath())
		}
	}
	return paths, nil
}

// File reads a file of at most 1 MiB. An empty ref means the default branch.
func (c *Client) File(ctx context.Context, repo ci.Repo, path, ref string) ([]byte, error) {
	file, _, _, err := c.api(ctx, repo).Repositories.GetContents(ctx, repo.Owner(), repo.Name(), path, &gh.RepositoryContentGetOptions{Ref: ref})
	switch {
	case err != nil:
		return nil, readFault(err)
	case file == nil:
		return nil, &ci.Fault{Reason: "that is a folder, not a file", Err: ci.ErrNotFound}
	case file.GetSize() > maxFileBytes || file.GetEncoding() == "none":
		return nil, &ci.Fault{Reason: "the file is over 1 MiB", Err: ci.ErrTooLarge}
	}
	text, err := file.GetContent()
	if err != nil {
		return nil, &ci.Fault{Reason: "GitHub's reply was not understood", Err: err}
	}
	return []byte(text), nil
}

// CanWrite reports whether a user may push to the repository.
func (c *Client) CanWrite(ctx context.Context, repo ci.Repo, user string) (bool, error) {
	level, _, err := c.api(ctx, repo, user).Repositories.GetPermissionLevel(ctx, repo.Owner(), repo.Name(), user)
	if statusOf(err) == http.StatusNotFound {
		return false, nil
	}
	return level.GetPermission() == "admin" || level.GetPermission() == "write", readFault(err)
}
