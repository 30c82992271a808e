package github

import (
	"context"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
)

// Comments lists a pull request's comments, oldest first.
func (c *Client) Comments(ctx context.Context, repo ci.Repo, number int) ([]ci.Comment, error) {
	comments, err := c.listComments(ctx, repo, number, gh.IssueListCommentsOptions{}, time.Time{})
	for i := range comments {
		comments[i].Number = number
	}
	return comments, err
}

// RecentComments lists the comments made on any pull request at or after since, oldest first.
// Its URLs do not vary with since, so asking again is free while nothing changed.
func (c *Client) RecentComments(ctx context.Context, repo ci.Repo, since time.Time) ([]ci.Comment, error) {
	newestFirst := gh.IssueListCommentsOptions{Sort: gh.String("created"), Direction: gh.String("desc")}
	comments, err := c.listComments(ctx, repo, 0, newestFirst, since.Truncate(time.Second))
	slices.Reverse(comments)
	return slices.DeleteFunc(comments, func(comment ci.Comment) bool {
		return path.Base(path.Dir(comment.URL)) == "issues"
	}), err
}

func (c *Client) listComments(ctx context.Context, repo ci.Repo, number int, order gh.IssueListCommentsOptions, since time.Time) ([]ci.Comment, error) {
	api := c.api(ctx, repo)
	login, err := c.Login(ctx)
	if err != nil {
		return nil, err
	}
	comments, err := pagesUntil(func(page gh.ListOptions) ([]*gh.IssueComment, *gh.Response, error) {
		order.ListOptions = page
		return api.Issues.ListComments(ctx, repo.Owner(), repo.Name(), number, &order)
	}, func(comment *gh.IssueComment) bool { return comment.GetCreatedAt().Before(since) })
	return convert(comments, func(comment *gh.IssueComment) ci.Comment { return toComment(comment, login) }), err
}

func toComment(comment *gh.IssueComment, login string) ci.Comment {
	number, _ := strconv.Atoi(path.Base(comment.GetIssueURL()))
	author := comment.GetUser()
	return ci.Comment{
		ID:        comment.GetID(),
		Author:    author.GetLogin(),
		Body:      comment.GetBody(),
		Number:    number,
		URL:       comment.GetHTMLURL(),
		ByBot:     author.GetType() == "Bot",
		Own:       strings.EqualFold(author.GetLogin(), login),
		CreatedAt: comment.GetCreatedAt().Time,
		Edited:    comment.GetUpdatedAt().After(comment.GetCreatedAt().Time),
	}
}

// CreateComment adds a comment. After ci.ErrUnclear it may exist all the same.
func (c *Client) CreateComment(ctx context.Context, repo ci.Repo, number int, body string) (ci.Comment, error) {
	created, _, err := c.api(ctx, repo).Issues.CreateComment(ctx, repo.Owner(), repo.Name(), number, &gh.IssueComment{Body: &body})
	if err != nil {
		return ci.Comment{}, writeFault(err)
	}
	comment := toComment(created, created.GetUser().GetLogin())
	comment.Number = number
	return comment, nil
}

// EditComment replaces a comment's text. It fails with ci.ErrNotFound if that was deleted.
func (c *Client) EditComment(ctx context.Context, repo ci.Repo, id int64, body string) error {
	_, _, err := c.api(ctx, repo).Issues.EditComment(ctx, repo.Owner(), repo.Name(), id, &gh.IssueComment{Body: &body})
	return writeFault(err)
}

// DeleteComment removes a comment, unless it is gone already.
func (c *Client) DeleteComment(ctx context.Context, repo ci.Repo, id int64) error {
	_, err := c.api(ctx, repo).Issues.DeleteComment(ctx, repo.Owner(), repo.Name(), id)
	if statusOf(err) == http.StatusNotFound {
		return nil
	}
	return writeFault(err)
}

// React adds a reaction such as "eyes" to a comment, and reports whether it is new.
func (c *Client) React(ctx context.Context, repo ci.Repo, commentID int64, content string) (created bool, err error) {
	_, resp, err := c.api(ctx, repo).Reactions.CreateIssueCommentReaction(ctx, repo.Owner(), repo.Name(), commentID, content)
	return err == nil && resp.StatusCode == http.StatusCreated, writeFault(err)
}
