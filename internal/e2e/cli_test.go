package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/demo/standin"
)

func TestPRPrintsAndPostsOnlyWhenAsked(t *testing.T) {
	w := newWorld(t)
	w.buildMain(standin.Build{Log: moduleLog})
	w.setRules(retryAtOnce)
	w.buildMain(standin.Build{Log: moduleLog})
	pr := w.openPR("alice")
	w.fail(pr, moduleLog)
	w.failActions(pr.Head(), "docs", dnsLog)
	stdout, _ := w.run(0, "", nil, "pr", "acme/widgets#1")
	w.holds(stdout, noShapely, "also fails on `main`", "mirror.example.com", "!/triage")
	equal(w, "comments", len(pr.Comments()), 0)
	for _, said := range []string{"created", "has this one already"} {
		_, stderr := w.run(0, "", nil, "pr", pr.URL()+"/files", "--post")
		w.holds(stderr, said)
		equal(w, "comment", w.comment(pr), stdout)
	}
	equal(w, "jobs started", len(w.repo.Reruns()), 0)
	if _, err := os.Stat(w.env["CITRIAGE_DATABASE"]); err == nil {
		t.Error("a database was made")
	}
	_, stderr := w.run(1, "", nil, "pr", "acme/widgets#99")
	w.holds(stderr, "acme/widgets#99", "404")
}

func TestPRAsAPostBuildStep(t *testing.T) {
	w := newWorld(t)
	pr := w.openPR("alice")
	run := w.add(pr, standin.Build{Building: true})
	w.repo.SetStatus(pr.Head(), standin.CommitStatus{Context: prJob, State: "pending", URL: run.URL() + "display/redirect"})
	env := map[string]string{"BUILD_URL": run.URL(), "JOB_NAME": "widgets/PR-1", "ghprbActualCommit": pr.Head()}
	post := func(log string) string {
		_, stderr := w.run(0, log, env, "pr", "acme/widgets#1", "--log", "-", "--post")
		return stderr
	}
	post(passing.Log)
	equal(w, "comments", len(pr.Comments()), 0)
	post(moduleLog)
	w.holds(w.comment(pr), "1 cause in 1 of 1 job", noShapely, "[`"+prJob+"`]("+run.URL()+")")
	post(passing.Log)
	w.holds(w.comment(pr), "CI passed")
	pr.Push(nil)
	w.holds(post(moduleLog), "no longer")
	w.holds(w.comment(pr), "!shapely")
}

func TestAnalyzeURLs(t *testing.T) {
	w := newWorld(t)
	id := w.failActions(w.repo.Head("main"), "docs", dnsLog)
	job := fmt.Sprintf("%s/acme/widgets/actions/runs/1/job/%d", strings.TrimSuffix(w.gh.APIURL, "/api/v3/"), id)
	stdout, _ := w.run(0, "", nil, "analyze", job)
	w.holds(stdout, "Unit tests", "Could not resolve host")

	plain := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		if in.URL.Path != "/build.log" || in.Header.Get("Authorization") != "" {
			out.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(out, moduleLog)
	}))
	t.Cleanup(plain.Close)
	stdout, _ = w.run(0, "", nil, "analyze", plain.URL+"/build.log")
	w.holds(stdout, noShapely)
	_, stderr := w.run(1, "", nil, "analyze", plain.URL+"/gone.log?signature=opensesame")
	w.holds(stderr, "404", "!opensesame")

	_, stderr = w.run(1, "", nil, "analyze", w.startJenkins().Add(standin.Build{Job: "private"}).URL())
	w.holds(stderr, "CITRIAGE_JENKINS_TOKEN")
	_, stderr = w.run(1, "", nil, "analyze", w.jenkins.Add(standin.Build{Job: "slow", Log: moduleLog, Building: true}).URL())
	w.holds(stderr, "has not finished")
}

// TestReadmeShowsTheDemosComment keeps the sample true. UPDATE=1 rewrites it.
func TestReadmeShowsTheDemosComment(t *testing.T) {
	w := newWorld(t)
	stdout, _ := w.run(0, "", nil, "demo")
	w.holds(stdout, "`jenkins/pr-merge", "`CI / docs`", "not seen on `main`", "also fails on `main`")
	equal(w, "requests to the services of the environment", len(w.gh.Requests(""))+len(w.jenkins.Requests("")), 0)

	// The stand-ins' addresses and commits are new in each run.
	sample := regexp.MustCompile(`\(http[^)]*\)`).ReplaceAllString(strings.TrimPrefix(stdout, marker+"\n"), "(#)")
	sample = regexp.MustCompile("`[0-9a-f]{7}`").ReplaceAllString(sample, "`1acb54c`")
	sample = "> " + strings.ReplaceAll(strings.TrimSpace(sample), "\n", "\n> ") + "\n"
	sample = strings.ReplaceAll(sample, "> \n", ">\n")
	const path = "../../README.md"
	readme, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	shown := regexp.MustCompile(`(?m)(^>.*\n)+`).FindString(string(readme))
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(path, []byte(strings.Replace(string(readme), shown, sample, 1)), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	equal(w, "the README's sample", shown, sample)
}
