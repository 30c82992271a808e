package github

import (
	"strings"
	"testing"
	"time"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo/standin"
)

func TestPR(t *testing.T) {
	w := newWorld(t)
	at := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	w.repo.MakePrivate()
	base := w.repo.Commit("release", standin.Files{"old.py": "x", "kept.py": "x"})
	pr := w.repo.OpenPR(standin.NewPR{Author: "bob", Fork: true, Base: "release", At: at, Changes: standin.Files{"old.py": standin.Removed, "new.py": "y"}})
	c := w.asApp(t)
	equal(t, "pull request", must(c.PR(t.Context(), "ACME/Widgets", 2))(t), ci.PR{
		Repo: widgets, Number: 2, Open: true, Author: "bob", HeadSHA: pr.Head(), HeadRef: "change-2", HeadRepo: "bob/widgets",
		BaseRef: "release", BaseSHA: base, UpdatedAt: at, URL: pr.URL(), RepoURL: "https://github.example/acme/widgets",
		Private: true, DefaultBranch: "main",
	})
	equal(t, "files", must(c.ChangedFiles(t.Context(), widgets, 2))(t), []ci.ChangedFile{{Path: "new.py"}, {Path: "old.py", Removed: true}})
	equal(t, "paths", must(c.Paths(t.Context(), widgets, pr.Head()))(t), []string{"kept.py", "new.py"})
	commits := []string{pr.Head(), pr.Push(nil)}
	equal(t, "commits", must(c.PRCommits(t.Context(), widgets, 2))(t), commits)
}

func TestOpenPRsStopAtSince(t *testing.T) {
	w := newWorld(t)
	w.pr.Close()
	start := time.Date(2026, 3, 1, 0, 0, 0, 0, time.UTC)
	for i := range 250 {
		w.repo.OpenPR(standin.NewPR{Number: 1000 - i, At: start.Add(time.Duration(i) * time.Minute)})
	}
	since := start.Add(100*time.Minute + 500*time.Millisecond)
	prs := must(w.asApp(t).OpenPRs(t.Context(), widgets, since))(t)
	equal(t, "count, first and last", []int{len(prs), prs[0].Number, prs[len(prs)-1].Number}, []int{150, 751, 900})
	equal(t, "pages", len(w.Requests("/pulls")), 2)
}

func TestCommitsLeaveOutMergedBranches(t *testing.T) {
	w := newWorld(t)
	first := w.repo.Head("main")
	second := w.repo.Commit("main", nil)
	merge := w.pr.Merge()
	c := w.asApp(t)
	sha := func(commit ci.Commit) string { return commit.SHA }
	commits := must(c.Commits(t.Context(), widgets, "", 5))(t)
	equal(t, "commits", convert(commits, sha), []string{merge, second, first})
	equal(t, "dates fall", commits[0].At.After(commits[2].At), true)
	equal(t, "two commits", convert(must(c.Commits(t.Context(), widgets, "main", 2))(t), sha), []string{merge, second})
}

func TestFilesComeFromTheDefaultBranchUnlessAsked(t *testing.T) {
	w := newWorld(t)
	const name = ".github/triage.yaml"
	w.repo.Commit("main", standin.Files{name: "merged", "empty": "", "full": strings.Repeat("x", 1<<20), "huge": strings.Repeat("x", 1<<20+1)})
	head := w.pr.Push(standin.Files{name: "proposed"})
	c := w.asApp(t)
	read := func(path, ref string) string { return string(must(c.File(t.Context(), widgets, path, ref))(t)) }
	equal(t, "texts", []string{read(name, ""), read(name, head), read("empty", "")}, []string{"merged", "proposed", ""})
	equal(t, "size at the limit", len(read("full", "")), 1<<20)
	fault{reason: "over 1 MiB", is: ci.ErrTooLarge}.check(t, errorOf(c.File(t.Context(), widgets, "huge", "")))
	fault{is: ci.ErrNotFound}.check(t, errorOf(c.File(t.Context(), widgets, ".github", "")))
	fault{is: ci.ErrNotFound}.check(t, errorOf(c.File(t.Context(), "acme/.github", name, "")))
}

func TestCanWrite(t *testing.T) {
	w := newWorld(t)
	w.repo.Grant("ada", "admin")
	w.repo.Grant("wes", "write")
	c := w.asApp(t)
	w.Inject(standin.Fault{Kind: standin.Status, Status: 404, On: "/ghost/"})
	for user, want := range map[string]bool{"ada": true, "wes": true, "stranger": false, "ghost": false} {
		equal(t, user, must(c.CanWrite(t.Context(), widgets, user))(t), want)
	}
}

func TestOwnCommentsAreKnownByTheirAuthor(t *testing.T) {
	w := newWorld(t)
	w.pr.Say("mallory", "<!-- citriage -->")
	w.pr.Say("other[bot]", "<!-- citriage -->")
	for login, c := range map[string]*Client{
		standin.TokenUser:     w.withToken(t, standin.Token),
		"github-actions[bot]": w.withToken(t, standin.JobToken),
		standin.AppLogin:      w.asApp(t),
	} {
		created := must(c.CreateComment(t.Context(), widgets, 1, "text"))(t)
		equal(t, "author", created.Author, login)
		for _, comment := range must(c.Comments(t.Context(), widgets, 1))(t) {
			equal(t, login+" owns that of "+comment.Author, comment.Own, comment.ID == created.ID)
			equal(t, comment.Author+" is an App", comment.ByBot, strings.HasSuffix(comment.Author, "[bot]"))
		}
	}
}

func TestAnotherAppsTokenLearnsItsName(t *testing.T) {
	w := newWorld(t)
	must(w.asApp(t).PR(t.Context(), widgets, 1))(t)
	token := strings.TrimPrefix(w.Requests("/pulls/1")[0].Authorization, "Bearer ")
	equal(t, "login", must(w.withToken(t, token).Login(t.Context()))(t), standin.AppLogin)
}

func TestACommentThatOpensANewPageIsSeen(t *testing.T) {
	w := newWorld(t)
	for range pageSize {
		w.pr.Say("bob", "text")
	}
	w.Inject(standin.Fault{Kind: standin.LostReply, Method: "POST", On: "/comments"})
	c := w.asApp(t)
	must(c.Comments(t.Context(), widgets, 1))(t)
	fault{passing: true, unclear: true}.check(t, errorOf(c.CreateComment(t.Context(), widgets, 1, "text")))
	equal(t, "comments", len(must(c.Comments(t.Context(), widgets, 1))(t)), pageSize+1)
}

func TestEditReactAndDelete(t *testing.T) {
	w := newWorld(t)
	c := w.asApp(t)
	id := must(c.CreateComment(t.Context(), widgets, 1, "first"))(t).ID
	equal(t, "edit", c.EditComment(t.Context(), widgets, id, "second"), nil)
	equal(t, "body", w.pr.Comments()[0].Body, "second")
	for _, isNew := range []bool{true, false} {
		equal(t, "reaction is new", must(c.React(t.Context(), widgets, id, "eyes"))(t), isNew)
	}
	for range 2 {
		equal(t, "delete", c.DeleteComment(t.Context(), widgets, id), nil)
	}
	fault{is: ci.ErrNotFound}.check(t, c.EditComment(t.Context(), widgets, id, "third"))
}

func TestRecentComments(t *testing.T) {
	w := newWorld(t)
	now := time.Now()
	w.pr.SayAt(now.Add(-time.Hour), "bob", "old")
	w.pr.EditComment(w.pr.SayAt(now.Add(-time.Minute), "bob", "typo"), "edited")
	w.repo.OpenPR(standin.NewPR{}).Say("eve", "new")
	type seen struct {
		Number int
		Body   string
		Edited bool
	}
	comments := must(w.asApp(t).RecentComments(t.Context(), widgets, now.Add(-time.Minute)))(t)
	equal(t, "comments", convert(comments, func(c ci.Comment) seen { return seen{c.Number, c.Body, c.Edited} }),
		[]seen{{1, "edited", true}, {2, "new", false}})
}

func TestRepositorysPageFollowsFromThePullRequests(t *testing.T) {
	pr := toPR(widgets, &gh.PullRequest{Number: new(7), HTMLURL: new("https://github.example/acme/widgets/pull/7")})
	equal(t, "page", pr.RepoURL, "https://github.example/acme/widgets")
}
