package standin

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v57/github"
)

// DefaultBranch is that of every repository.
const DefaultBranch = "main"

// Files maps paths to their text. In a change, Removed deletes a file.
type Files map[string]string

// Removed stands for the text of a file that a change deletes.
const Removed = "\x00removed"

// Repo is a repository.
type Repo struct {
	// Name is "owner/name".
	Name string

	github      *GitHub
	private     bool
	commits     map[string]*commit
	branches    map[string]*commit
	permissions map[string]string
	pulls       []*PR
	comments    []*Comment
	runs        []*workflowRun
	checks      []*check
	reruns      []int64
}

type commit struct {
	sha      string
	parents  []*commit
	at       time.Time
	files    Files
	statuses []*gh.RepoStatus
}

// Repo returns the repository "owner/name". A new one is public, with one commit of a day ago.
func (g *GitHub) Repo(name string) *Repo {
	g.mu.Lock()
	defer g.mu.Unlock()
	if repo := g.findRepo(name); repo != nil {
		return repo
	}
	r := &Repo{Name: name, github: g, commits: map[string]*commit{}, permissions: map[string]string{}}
	r.branches = map[string]*commit{DefaultBranch: r.newCommit(time.Now().Add(-24*time.Hour), nil)}
	g.repos = append(g.repos, r)
	if a := g.accountOf(r.owner()); a.installation == 0 {
		a.installation, a.owner = g.nextID(), r.owner()
	}
	return r
}

func (g *GitHub) findRepo(name string) *Repo {
	for _, repo := range g.repos {
		if strings.EqualFold(repo.Name, name) {
			return repo
		}
	}
	return nil
}

func (r *Repo) owner() string { return path.Dir(r.Name) }

func (r *Repo) page() string { return webURL + "/" + r.Name }

func (r *Repo) lock() (unlock func()) {
	r.github.mu.Lock()
	return r.github.mu.Unlock
}

// newCommit has the files of its first parent, with the changes.
func (r *Repo) newCommit(at time.Time, changes Files, parents ...*commit) *commit {
	sum := sha256.Sum256(fmt.Append(nil, r.Name, len(r.commits)))
	c := &commit{sha: fmt.Sprintf("%x", sum[:20]), parents: parents, at: at, files: Files{}}
	if len(parents) > 0 {
		maps.Copy(c.files, parents[0].files)
	}
	maps.Copy(c.files, changes)
	maps.DeleteFunc(c.files, func(_, text string) bool { return text == Removed })
	r.commits[c.sha] = c
	return c
}

// Commit adds a commit to a branch, which it starts from the default one if need be, and returns its SHA.
func (r *Repo) Commit(branch string, changes Files) string {
	return r.CommitAt(time.Now(), branch, changes)
}

// CommitAt is Commit with a date.
func (r *Repo) CommitAt(at time.Time, branch string, changes Files) string {
	defer r.lock()()
	r.branches[branch] = r.newCommit(at, changes, cmp.Or(r.branches[branch], r.branches[DefaultBranch]))
	return r.branches[branch].sha
}

// Head returns the SHA of an existing branch.
func (r *Repo) Head(branch string) string {
	defer r.lock()()
	return r.branches[branch].sha
}

// Grant gives a user "admin", "write" or "read".
func (r *Repo) Grant(login, permission string) {
	defer r.lock()()
	r.permissions[strings.ToLower(login)] = permission
}

// MakePrivate hides the repository from strangers.
func (r *Repo) MakePrivate() {
	defer r.lock()()
	r.private = true
}

// resolve finds the commit of a branch or SHA; no name, or HEAD, means the default branch.
func (r *Repo) resolve(name string) *commit {
	return cmp.Or(r.branches[cmp.Or(strings.TrimPrefix(name, "HEAD"), DefaultBranch)], r.commits[name])
}

// history lists a commit and all before it: the newest first, but never a parent before its child.
func (c *commit) history() []*commit {
	var order []*commit
	seen := map[*commit]bool{}
	var visit func(*commit)
	visit = func(c *commit) {
		if seen[c] {
			return
		}
		seen[c] = true
		for _, parent := range c.parents {
			visit(parent)
		}
		order = append(order, c)
	}
	visit(c)
	slices.Reverse(order)
	return order
}

func (r *Repo) api() *gh.Repository {
	return &gh.Repository{
		Name: new(path.Base(r.Name)), FullName: &r.Name, Owner: user(r.owner()),
		HTMLURL: new(r.page()), Private: &r.private, DefaultBranch: new(DefaultBranch),
	}
}

func apiCommits(commits []*commit) []*gh.RepositoryCommit {
	var shown []*gh.RepositoryCommit
	for _, c := range commits {
		entry := &gh.RepositoryCommit{SHA: &c.sha, Commit: &gh.Commit{Committer: &gh.CommitAuthor{Date: stamp(c.at)}}}
		for _, parent := range c.parents {
			entry.Parents = append(entry.Parents, &gh.Commit{SHA: &parent.sha})
		}
		shown = append(shown, entry)
	}
	return shown
}

func getRepo(c *call) reply { return ok(c.repo.api()) }

func (c *call) visibleRepos() []*gh.Repository {
	var repos []*gh.Repository
	for _, repo := range c.github.repos {
		if a := c.token.account; a.installation == 0 || strings.EqualFold(a.owner, repo.owner()) {
			repos = append(repos, repo.api())
		}
	}
	return repos
}

func listUserRepos(c *call) reply {
	if c.token.login != TokenUser {
		return currentUser(c)
	}
	return list(c, c.visibleRepos())
}

func listInstallationRepos(c *call) reply {
	repos := c.visibleRepos()
	return paged(c, repos, func(page []*gh.Repository) gh.ListRepositories {
		return gh.ListRepositories{TotalCount: new(len(repos)), Repositories: page}
	})
}

func getPermission(c *call) reply {
	stranger := "read"
	if c.repo.private {
		stranger = "none"
	}
	permission := cmp.Or(c.repo.permissions[strings.ToLower(c.PathValue("user"))], stranger)
	return ok(gh.RepositoryPermissionLevel{Permission: &permission, User: user(c.PathValue("user"))})
}

func listCommits(c *call) reply {
	head := c.repo.resolve(c.query("sha"))
	if head == nil {
		return notFound()
	}
	return list(c, apiCommits(head.history()))
}

func getTree(c *call) reply {
	at := c.repo.resolve(c.PathValue("sha"))
	if at == nil {
		return notFound()
	}
	tree := gh.Tree{SHA: &at.sha, Truncated: new(false)}
	for _, name := range slices.Sorted(maps.Keys(at.files)) {
		tree.Entries = append(tree.Entries, &gh.TreeEntry{Path: &name, Type: new("blob"), SHA: &at.sha})
	}
	return ok(tree)
}

func getContents(c *call) reply {
	at, name := c.repo.resolve(c.query("ref")), c.PathValue("path")
	if at == nil {
		return notFound()
	}
	text, found := at.files[name]
	if !found {
		return listFolder(at, name)
	}
	file := gh.RepositoryContent{Type: new("file"), Path: &name, Size: new(len(text)), Encoding: new("none"), Content: new("")}
	if len(text) <= 1<<20 {
		file.Encoding, file.Content = new("base64"), new(base64.StdEncoding.EncodeToString([]byte(text))+"\n")
	}
	return ok(file)
}

func listFolder(at *commit, folder string) reply {
	var entries []gh.RepositoryContent
	for _, name := range slices.Sorted(maps.Keys(at.files)) {
		if path.Dir(name) == folder {
			entries = append(entries, gh.RepositoryContent{Type: new("file"), Name: new(path.Base(name)), Path: &name})
		}
	}
	if len(entries) == 0 {
		return notFound()
	}
	return jsonReply(http.StatusOK, entries)
}
