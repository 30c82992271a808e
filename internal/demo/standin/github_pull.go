package standin

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"

	gh "github.com/google/go-github/v57/github"
)

// NewPR describes a pull request to open. Every field may be left out.
type NewPR struct {
	Number int
	// Author is "alice" by default.
	Author string
	// Fork puts the branch in the author's fork.
	Fork bool
	// Base is an existing branch.
	Base    string
	Changes Files
	// On stacks it on another pull request, whose commits it then has too.
	On *PR
	// At is when it was opened and last updated.
	At time.Time
}

// PR is a pull request.
type PR struct {
	Number int
	Author string
	// Branch is the name of its head branch.
	Branch string

	repo    *Repo
	fork    bool
	baseRef string
	// base is where the base branch stood at the last push, as GitHub does not follow it.
	base, head *commit
	state      string
	merged     bool
	updated    time.Time
}

// OpenPR opens a pull request with one new commit.
func (r *Repo) OpenPR(n NewPR) *PR {
	defer r.lock()()
	pr := &PR{
		Number: n.Number, Author: cmp.Or(n.Author, "alice"), repo: r, fork: n.Fork,
		baseRef: cmp.Or(n.Base, DefaultBranch), state: "open",
	}
	if pr.Number == 0 {
		pr.Number = 1
		for _, other := range r.pulls {
			pr.Number = max(pr.Number, other.Number+1)
		}
	}
	pr.Branch, pr.head = fmt.Sprint("change-", pr.Number), r.branches[pr.baseRef]
	if n.On != nil {
		pr.head = n.On.head
	}
	r.pulls = append(r.pulls, pr)
	pr.push(orNow(n.At), n.Changes, "opened")
	return pr
}

func (pr *PR) push(at time.Time, changes Files, action string) string {
	r := pr.repo
	pr.base, pr.head, pr.updated = r.branches[pr.baseRef], r.newCommit(at, changes, pr.head), at
	if !pr.fork {
		r.branches[pr.Branch] = pr.head
	}
	pr.announce(action)
	return pr.head.sha
}

func (pr *PR) announce(action string) {
	queue(pr.repo.github, "pull_request", gh.PullRequestEvent{Action: &action, Number: &pr.Number, PullRequest: pr.api(), Repo: pr.repo.api()})
}

// Push adds a commit and returns its SHA.
func (pr *PR) Push(changes Files) string {
	defer pr.repo.lock()()
	return pr.push(time.Now(), changes, "synchronize")
}

// Head returns the SHA of the head commit.
func (pr *PR) Head() string {
	defer pr.repo.lock()()
	return pr.head.sha
}

// URL returns the pull request's page.
func (pr *PR) URL() string { return fmt.Sprint(pr.repo.page(), "/pull/", pr.Number) }

// Close closes the pull request unmerged.
func (pr *PR) Close() {
	defer pr.repo.lock()()
	pr.close()
}

func (pr *PR) close() {
	pr.state, pr.updated = "closed", time.Now()
	pr.announce("closed")
}

// Merge closes the pull request with a merge commit, and returns that commit's SHA.
func (pr *PR) Merge() string {
	defer pr.repo.lock()()
	r := pr.repo
	r.branches[pr.baseRef] = r.newCommit(time.Now(), pr.changes(), r.branches[pr.baseRef], pr.head)
	pr.merged = true
	pr.close()
	return r.branches[pr.baseRef].sha
}

// commits lists those that the base lacks, oldest first.
func (pr *PR) commits() []*commit {
	base := pr.base.history()
	own := slices.DeleteFunc(pr.head.history(), func(c *commit) bool { return slices.Contains(base, c) })
	slices.Reverse(own)
	return own
}

func (pr *PR) before() Files { return pr.commits()[0].parents[0].files }

func (pr *PR) changes() Files {
	before, changes := pr.before(), maps.Clone(pr.head.files)
	for name, old := range before {
		if text, kept := changes[name]; !kept {
			changes[name] = Removed
		} else if text == old {
			delete(changes, name)
		}
	}
	return changes
}

func (pr *PR) api() *gh.PullRequest {
	headRepo := pr.repo.api()
	if pr.fork {
		headRepo = &gh.Repository{FullName: new(pr.Author + "/" + path.Base(pr.repo.Name)), Fork: new(true)}
	}
	return &gh.PullRequest{
		Number: &pr.Number, State: &pr.state, Merged: &pr.merged, User: user(pr.Author),
		HTMLURL: new(pr.URL()), UpdatedAt: stamp(pr.updated),
		Head: &gh.PullRequestBranch{Ref: &pr.Branch, SHA: &pr.head.sha, Repo: headRepo},
		Base: &gh.PullRequestBranch{Ref: &pr.baseRef, SHA: &pr.base.sha, Repo: pr.repo.api()},
	}
}

func inPR(handle func(*call, *PR) reply) handler {
	return func(c *call) reply {
		for _, pr := range c.repo.pulls {
			if int64(pr.Number) == c.number("number") {
				return handle(c, pr)
			}
		}
		return notFound()
	}
}

func getPull(_ *call, pr *PR) reply { return ok(pr.api()) }

func listPullCommits(c *call, pr *PR) reply { return list(c, apiCommits(pr.commits())) }

func listPullFiles(c *call, pr *PR) reply {
	var files []gh.CommitFile
	before, changes := pr.before(), pr.changes()
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		status := "modified"
		if _, existed := before[name]; !existed {
			status = "added"
		} else if changes[name] == Removed {
			status = "removed"
		}
		files = append(files, gh.CommitFile{Filename: &name, Status: &status})
	}
	return list(c, files)
}

func listPulls(c *call) reply {
	state := cmp.Or(c.query("state"), "open")
	return listPullsThat(c, func(pr *PR) bool { return state == "all" || pr.state == state })
}

// listPullsOfCommit misses forks, as GitHub does.
func listPullsOfCommit(c *call) reply {
	return listPullsThat(c, func(pr *PR) bool {
		return !pr.fork && slices.Contains(pr.commits(), c.repo.commits[c.PathValue("sha")])
	})
}

func listPullsThat(c *call, wanted func(*PR) bool) reply {
	var pulls []*gh.PullRequest
	for _, pr := range c.repo.pulls {
		if wanted(pr) {
			pulls = append(pulls, pr.api())
		}
	}
	direction := "desc"
	if c.query("sort") == "updated" {
		direction = "asc"
		slices.SortStableFunc(pulls, func(a, b *gh.PullRequest) int { return a.UpdatedAt.Compare(b.UpdatedAt.Time) })
	}
	if cmp.Or(c.query("direction"), direction) == "desc" {
		slices.Reverse(pulls)
	}
	return list(c, pulls)
}
