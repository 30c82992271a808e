package e2e

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/servetest"
)

const (
	secret    = "end-to-end-webhook-secret"
	prJob     = "jenkins/pr-merge"
	branchJob = "jenkins/branch"
	rulePath  = ".github/triage.yaml"
	marker    = "<!-- citriage -->"
)

func TestMain(m *testing.M) {
	defer servetest.Cleanup()
	m.Run()
}

// world is a repository, its Jenkins and, from the first sync on, a server that watches them.
type world struct {
	*testing.T
	gh      *standin.GitHub
	jenkins *standin.Jenkins
	repo    *standin.Repo
	// env may be changed until the server starts.
	env    map[string]string
	server *servetest.Process
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{T: t}
	var err error
	if w.gh, err = standin.StartGitHub(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(w.gh.Close)
	w.jenkins = w.startJenkins()
	w.repo = w.gh.Repo("acme/widgets")
	w.repo.Grant("maria", "write")
	w.env = map[string]string{
		"CITRIAGE_WEBHOOK_SECRET": secret,
		"CITRIAGE_GITHUB_API_URL": w.gh.APIURL,
		"CITRIAGE_GITHUB_TOKEN":   standin.Token,
		"CITRIAGE_JENKINS_URL":    w.jenkins.URL,
		"CITRIAGE_JENKINS_USER":   standin.JenkinsUser,
		"CITRIAGE_JENKINS_TOKEN":  standin.JenkinsToken,
		"CITRIAGE_DATABASE":       filepath.Join(t.TempDir(), "citriage.db"),
	}
	return w
}

func (w *world) startJenkins() *standin.Jenkins {
	jenkins, err := standin.StartJenkins()
	if err != nil {
		w.Fatal(err)
	}
	w.Cleanup(jenkins.Close)
	return jenkins
}

func (w *world) file(name, text string) string {
	path := filepath.Join(w.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		w.Fatal(err)
	}
	return path
}

// configureJenkins gives the Jenkins server more keys, as YAML in flow style.
func (w *world) configureJenkins(keys string) {
	w.env["CITRIAGE_CONFIG"] = w.file("settings.yaml", fmt.Sprintf("jenkins: [{url: %q, %s}]\n", w.jenkins.URL, keys))
}

func (w *world) setRules(text string) {
	w.repo.Commit("main", standin.Files{rulePath: "version: 1\n" + text})
}

func (w *world) send(deliveries ...standin.Delivery) {
	w.Helper()
	if w.server == nil {
		w.server = servetest.Start(w.T, w.env)
	}
	for _, delivery := range deliveries {
		if err := delivery.Send(w.Context(), w.server.WebhookURL(), secret); err != nil {
			w.Fatal(err)
		}
	}
}

func (w *world) deliver() { w.send(w.gh.TakeDeliveries()...) }

// sync delivers all events, those of the bot's own actions too, and waits for their work.
func (w *world) sync() {
	w.Helper()
	for deliveries := w.gh.TakeDeliveries(); len(deliveries) > 0; deliveries = w.gh.TakeDeliveries() {
		w.send(deliveries...)
		w.server.WaitIdle()
	}
}

// await delivers all events and waits for words in the comment, where work stays pending.
func (w *world) await(pr *standin.PR, words string) {
	w.Helper()
	w.deliver()
	w.server.Await(fmt.Sprintf("the comment to say %q", words), func() bool { return strings.Contains(w.comment(pr), words) })
}

func (w *world) openPR(author string) *standin.PR {
	return w.repo.OpenPR(standin.NewPR{Author: author, Fork: true})
}

// add gives Jenkins a build of the pull request's head.
func (w *world) add(pr *standin.PR, build standin.Build) *standin.Run {
	if build.Job == "" {
		build.Job, build.Plugin, build.BaseSHA = fmt.Sprint("widgets/PR-", pr.Number), standin.BranchSource, w.repo.Head("main")
	}
	build.Repo, build.SHA = w.repo.Name, pr.Head()
	return w.jenkins.Add(build)
}

func stateOf(build standin.Build) string {
	if build.Result == "SUCCESS" {
		return "success"
	}
	return "error"
}

// build is add, with the build's status on GitHub.
func (w *world) build(pr *standin.PR, build standin.Build) *standin.Run {
	run := w.add(pr, build)
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: prJob, State: stateOf(build), URL: run.URL() + "display/redirect", At: build.At})
	return run
}

func (w *world) fail(pr *standin.PR, log string) *standin.Run {
	return w.build(pr, standin.Build{Log: log})
}

func (w *world) pass(pr *standin.PR) *standin.Run { return w.build(pr, passing) }

// buildMain reports a build of the default branch's newest commit.
func (w *world) buildMain(build standin.Build) *standin.Run {
	build.Job, build.Plugin, build.Repo, build.SHA = "widgets/main", standin.BranchSource, w.repo.Name, w.repo.Head("main")
	run := w.jenkins.Add(build)
	w.repo.SetStatus(build.SHA, standin.CommitStatus{Context: branchJob, State: stateOf(build), URL: run.URL()})
	return run
}

func (w *world) failActions(sha, name, log string) int64 {
	return w.repo.SetActionsJob(sha, standin.ActionsJob{
		Name: name, Conclusion: "failure", Log: "##[group]Run ./ci.sh\n./ci.sh\n##[endgroup]\n" + log + "##[error]Process completed with exit code 1.\n",
		Steps: []standin.Step{{Name: "Set up", Conclusion: "success"}, {Name: "Unit tests", Conclusion: "failure"}},
	})
}

// comment returns the pull request's one comment, or "".
func (w *world) comment(pr *standin.PR) (body string) {
	w.Helper()
	for _, comment := range pr.BotComments() {
		if !strings.HasPrefix(comment.Body, marker) {
			continue
		}
		if body != "" {
			w.Fatalf("two comments:\n%s\n%s", body, comment.Body)
		}
		body = comment.Body
	}
	return body
}

// expect syncs and checks the comment.
func (w *world) expect(pr *standin.PR, words ...string) {
	w.Helper()
	w.sync()
	w.holds(w.comment(pr), words...)
}

// holds checks that text has all the words, but none of those that begin with "!".
func (w *world) holds(text string, words ...string) {
	w.Helper()
	for _, word := range words {
		if word, unwanted := strings.CutPrefix(word, "!"); strings.Contains(text, word) == unwanted {
			w.Fatalf("%q is there: %v, in:\n%s", word, unwanted, text)
		}
	}
}

func equal[T comparable](w *world, what string, got, want T) {
	w.Helper()
	if got != want {
		w.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// say comments, syncs, and returns the bot's new comments other than its main one.
func (w *world) say(pr *standin.PR, author, body string) (replies string) {
	w.Helper()
	id := pr.Say(author, body)
	w.sync()
	for _, comment := range pr.BotComments() {
		if comment.ID > id && !strings.HasPrefix(comment.Body, marker) {
			replies += comment.Body
		}
	}
	return replies
}

// run runs the binary with the world's settings and these, and checks its exit status.
func (w *world) run(status int, stdin string, env map[string]string, args ...string) (stdout, stderr string) {
	w.Helper()
	cmd := exec.CommandContext(w.Context(), servetest.Binary(w.T), args...)
	all := maps.Clone(w.env)
	maps.Copy(all, env)
	for name, value := range all {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	var out, errs bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = w.TempDir(), strings.NewReader(stdin), &out, &errs
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		w.Fatal(err)
	}
	if got := cmd.ProcessState.ExitCode(); got != status {
		w.Fatalf("%q: exit status %d, want %d\n%s%s", args, got, status, &out, &errs)
	}
	return out.String(), errs.String()
}
