package standin

import (
	"fmt"
	"net/http"
	"slices"
	"time"
	"unicode/utf8"

	gh "github.com/google/go-github/v57/github"
)

const maxCommentLength = 65536

// Comment is a comment on a pull request.
type Comment struct {
	ID        int64
	Author    string
	Body      string
	Edits     int
	Reactions []string

	pr               *PR
	created, updated time.Time
}

// Say adds a comment and returns its id. An author that ends in "[bot]" is an App.
func (pr *PR) Say(author, body string) int64 { return pr.SayAt(time.Now(), author, body) }

// SayAt is Say with a date.
func (pr *PR) SayAt(at time.Time, author, body string) int64 {
	defer pr.repo.lock()()
	return pr.say(at, author, body).ID
}

func (pr *PR) say(at time.Time, author, body string) *Comment {
	comment := &Comment{ID: pr.repo.github.nextID(), Author: author, Body: body, pr: pr, created: at, updated: at}
	pr.repo.comments = append(pr.repo.comments, comment)
	comment.announce("created")
	return comment
}

// Comments lists the comments, oldest first: those by the given authors, or all.
func (pr *PR) Comments(authors ...string) []Comment {
	defer pr.repo.lock()()
	var comments []Comment
	for _, comment := range pr.repo.comments {
		if comment.pr == pr && (len(authors) == 0 || slices.Contains(authors, comment.Author)) {
			comments = append(comments, *comment)
		}
	}
	return comments
}

// BotComments lists the comments made with any of the credentials that GitHub knows.
func (pr *PR) BotComments() []Comment {
	return pr.Comments(TokenUser, actionsLogin, pr.repo.github.App().Slug+"[bot]")
}

// EditComment changes a comment, as a person would.
func (pr *PR) EditComment(id int64, body string) {
	defer pr.repo.lock()()
	pr.repo.findComment(id).edit(body)
}

// DeleteComment removes a comment, as a person would.
func (pr *PR) DeleteComment(id int64) {
	defer pr.repo.lock()()
	pr.repo.findComment(id).remove()
}

func (r *Repo) findComment(id int64) *Comment {
	if i := slices.IndexFunc(r.comments, func(c *Comment) bool { return c.ID == id }); i >= 0 {
		return r.comments[i]
	}
	return nil
}

func (c *Comment) edit(body string) {
	c.Body, c.updated = body, time.Now()
	c.Edits++
	c.announce("edited")
}

func (c *Comment) remove() {
	c.pr.repo.comments = slices.DeleteFunc(c.pr.repo.comments, func(other *Comment) bool { return other == c })
	c.announce("deleted")
}

// announce also marks the pull request as updated, as GitHub does.
func (c *Comment) announce(action string) {
	pr := c.pr
	if c.updated.After(pr.updated) {
		pr.updated = c.updated
	}
	queue(pr.repo.github, "issue_comment", gh.IssueCommentEvent{
		Action: &action, Comment: c.api(), Repo: pr.repo.api(), Sender: user(c.Author),
		Issue: &gh.Issue{Number: &pr.Number, User: user(pr.Author), PullRequestLinks: &gh.PullRequestLinks{HTMLURL: new(pr.URL())}},
	})
}

func (c *Comment) api() *gh.IssueComment {
	return &gh.IssueComment{
		ID: &c.ID, Body: &c.Body, User: user(c.Author), CreatedAt: stamp(c.created), UpdatedAt: stamp(c.updated),
		HTMLURL:  new(fmt.Sprint(c.pr.URL(), "#issuecomment-", c.ID)),
		IssueURL: new(fmt.Sprint(c.pr.repo.github.APIURL, "repos/", c.pr.repo.Name, "/issues/", c.pr.Number)),
	}
}

func listRepoComments(c *call) reply { return listComments(c, nil) }

func listComments(c *call, pr *PR) reply {
	var comments []*gh.IssueComment
	for _, comment := range c.repo.comments {
		if pr == nil || comment.pr == pr {
			comments = append(comments, comment.api())
		}
	}
	if pr == nil && c.query("sort") != "" && c.query("direction") == "desc" {
		slices.Reverse(comments)
	}
	return list(c, comments)
}

func withBody(c *call, use func(body string) reply) reply {
	sent, decoded := decodeBody[gh.IssueComment](c)
	if !decoded || sent.GetBody() == "" || utf8.RuneCountInString(sent.GetBody()) > maxCommentLength {
		return refusal(http.StatusUnprocessableEntity, "Validation Failed")
	}
	return use(sent.GetBody())
}

func createComment(c *call, pr *PR) reply {
	return withBody(c, func(body string) reply {
		return jsonReply(http.StatusCreated, pr.say(time.Now(), c.token.login, body).api())
	})
}

func onComment(handle func(*call, *Comment) reply) handler {
	return func(c *call) reply {
		if comment := c.repo.findComment(c.number("id")); comment != nil {
			return handle(c, comment)
		}
		return notFound()
	}
}

// editComment lets the caller edit anyone's comment, as write access does on GitHub.
func editComment(c *call, comment *Comment) reply {
	return withBody(c, func(body string) reply {
		comment.edit(body)
		return ok(comment.api())
	})
}

func deleteComment(_ *call, comment *Comment) reply {
	comment.remove()
	return reply{status: http.StatusNoContent, header: http.Header{}}
}

func react(c *call, comment *Comment) reply {
	reaction, _ := decodeBody[gh.Reaction](c)
	switch content := reaction.GetContent(); {
	case !slices.Contains([]string{"+1", "-1", "laugh", "confused", "heart", "hooray", "rocket", "eyes"}, content):
		return refusal(http.StatusUnprocessableEntity, "Validation Failed")
	case slices.Contains(comment.Reactions, content):
		return ok(reaction)
	default:
		comment.Reactions = append(slices.Clip(comment.Reactions), content)
		return jsonReply(http.StatusCreated, reaction)
	}
}
