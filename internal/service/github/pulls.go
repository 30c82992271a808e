package github

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
)

// PR returns a pull request, open or not.
func (c *Client) PR(ctx context.Context, repo ci.Repo, number int) (ci.PR, error) {
	pull, _, err := c.api(ctx, repo).PullRequests.Get(ctx, repo.Owner(), repo.Name(), number)
	if err != nil {
		return ci.PR{}, readFault(err)
	}
	return toPR(repo, pull), nil
}

// OpenPRs lists the open pull requests updated at or after since, latest first.
// Its URLs do not vary with since, so asking again is free while nothing changed.
func (c *Client) OpenPRs(ctx context.Context, repo ci.Repo, since time.Time) ([]ci.PR, error) {
	api := c.api(ctx, repo)
	since = since.Truncate(time.Second)
	pulls, err := pagesUntil(func(page gh.ListOptions) ([]*gh.PullRequest, *gh.Response, error) {
		return api.PullRequests.List(ctx, repo.Owner(), repo.Name(),
			&gh.PullRequestListOptions{State: "open", Sort: "updated", Direction: "desc", ListOptions: page})
	}, func(pull *gh.PullRequest) bool { return pull.GetUpdatedAt().Before(since) })
	return convert(pulls, func(pull *gh.PullRequest) ci.PR { return toPR(repo, pull) }), err
}

func toPR(repo ci.Repo, pull *gh.PullRequest) ci.PR {
	base := toRepository(pull.GetBase().GetRepo())
	return ci.PR{
		Repo:          cmp.Or(base.Repo, repo),
		Number:        pull.GetNumber(),
		Open:          pull.GetState() == "open",
		Author:        pull.GetUser().GetLogin(),
		HeadSHA:       pull.GetHead().GetSHA(),
		HeadRef:       pull.GetHead().GetRef(),
		HeadRepo:      ci.Repo(pull.GetHead().GetRepo().GetFullName()),
		BaseRef:       pull.GetBase().GetRef(),
		BaseSHA:       pull.GetBase().GetSHA(),
		UpdatedAt:     pull.GetUpdatedAt().Time,
		URL:           pull.GetHTMLURL(),
		RepoURL:       cmp.Or(base.URL, strings.TrimSuffix(pull.GetHTMLURL(), fmt.Sprint("/pull/", pull.GetNumber()))),
		Private:       base.Private,
		DefaultBranch: base.DefaultBranch,
	}
}

// PRCommits lists a pull request's commits, oldest first. GitHub stops at 250.
func (c *Client) PRCommits(ctx context.Context, repo ci.Repo, number int) ([]string, error) {
	api := c.api(ctx, repo)
	commits, err := allPages(func(page gh.ListOptions) ([]*gh.RepositoryCommit, *gh.Response, error) {
		return api.PullRequests.ListCommits(ctx, repo.Owner(), repo.Name(), number, &page)
	})
	return convert(commits, (*gh.RepositoryCommit).GetSHA), err
}

// ChangedFiles lists the files that a pull request touches. GitHub stops at 3,000.
func (c *Client) ChangedFiles(ctx context.Context, repo ci.Repo, number int) ([]ci.ChangedFile, error) {
	api := c.api(ctx, repo)
	files, err := allPages(func(page gh.ListOptions) ([]*gh.CommitFile, *gh.Response, error) {
		return api.PullRequests.ListFiles(ctx, repo.Owner(), repo.Name(), number, &page)
	})
	return convert(files, func(file *gh.CommitFile) ci.ChangedFile {
		return ci.ChangedFile{Path: file.GetFilename(), OldPath: file.GetPreviousFilename(), Removed: file.GetStatus() == "removed"}
	}), err
}
