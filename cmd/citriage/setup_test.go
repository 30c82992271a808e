package main

import (
	"bufio"
	"context"
	"html"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/demo/standin"
)

// setupRun is a `citriage setup` that waits for the browser.
type setupRun struct {
	*installation
	file, page string
	interrupt  context.CancelFunc
	status     chan int
	stdout     strings.Builder
}

func startSetup(t *testing.T, args ...string) *setupRun {
	t.Helper()
	in := newInstallation(t)
	in.env = map[string]string{"DATABASE": in.env["DATABASE"]}
	ctx, interrupt := context.WithCancel(t.Context())
	s := &setupRun{installation: in, file: filepath.Join(in.folder, "citriage.yaml"), interrupt: interrupt, status: make(chan int, 1)}
	terminal, stderr := io.Pipe()
	proc := process{stdout: &s.stdout, stderr: stderr, getenv: in.getenv}
	go func() {
		defer stderr.Close()
		s.status <- execute(ctx, rootCommand(proc), proc, append([]string{"setup", "--github-api-url", in.github.APIURL, "-o", s.file}, args...))
	}()
	for lines := bufio.NewScanner(terminal); !strings.HasPrefix(s.page, "http://"); s.page = strings.TrimSpace(lines.Text()) {
		if !lines.Scan() {
			t.Fatalf("setup printed no address, and ended with %q", s.page)
		}
	}
	go func() { _, _ = io.Copy(io.Discard, terminal) }()
	return s
}

// browse gets a page or posts a form, and follows no redirect.
func (s *setupRun) browse(address string, form url.Values) (status int, location, body string) {
	s.t.Helper()
	browser := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	visit := browser.Get
	if form != nil {
		visit = func(address string) (*http.Response, error) { return browser.PostForm(address, form) }
	}
	resp, err := visit(address)
	if err != nil {
		s.t.Fatal(err)
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, resp.Header.Get("Location"), string(text)
}

// confirm submits the page's form, and returns where GitHub sends the browser.
func (s *setupRun) confirm() (callback string) {
	s.t.Helper()
	_, _, page := s.browse(s.page, nil)
	attribute := func(name string) string {
		_, rest, _ := strings.Cut(page, name+`="`)
		value, _, _ := strings.Cut(rest, `"`)
		return html.UnescapeString(value)
	}
	status, callback, body := s.browse(attribute("action"), url.Values{"manifest": {attribute("value")}})
	if status != http.StatusFound {
		s.t.Fatalf("GitHub answered %d: %s", status, body)
	}
	return callback
}

func (s *setupRun) finish(callback string) {
	s.t.Helper()
	_, next, _ := s.browse(callback, nil)
	if status := <-s.status; status != exitDone || !strings.HasSuffix(next, "/installations/new") {
		s.t.Fatalf("exit status %d, and the browser went to %q", status, next)
	}
}

func TestSetupWritesSettingsThatWork(t *testing.T) {
	s := startSetup(t, "--org", "acme", "--webhook-url", "https://bot.example")
	s.finish(s.confirm())

	app := s.github.App()
	least := map[string]string{
		"actions": "read", "checks": "read", "contents": "read", "issues": "read", "metadata": "read", "pull_requests": "write", "statuses": "read",
	}
	if app.Slug != "citriage-acme" || app.Owner != "acme" || app.Public || app.WebhookURL != "https://bot.example/webhook" || !maps.Equal(app.Permissions, least) {
		t.Errorf("registered %+v", app)
	}
	if info, _ := os.Stat(s.file); runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the file's mode is %s", info.Mode())
	}
	if text, _ := os.ReadFile(s.file); !strings.Contains(string(text), app.WebhookSecret) {
		t.Error("the file lacks the webhook's secret")
	}
	if out := s.stdout.String(); strings.Contains(out, app.WebhookSecret) || strings.Contains(out, "PRIVATE KEY") {
		t.Errorf("a secret was printed:\n%s", out)
	}
	s.expect([]string{"doctor", "--config", s.file}, exitDone, "signed in as citriage-acme[bot]", "gets the events", "0 faults, 0 warnings.")
}

func TestSetupWithoutAWebhook(t *testing.T) {
	s := startSetup(t, "--poll", "*,acme/widgets", "--reruns", "--name", `CI "triage"`)
	s.finish(s.confirm())
	if app := s.github.App(); app.WebhookURL != "" || len(app.Events) > 0 || app.Owner != standin.TokenUser || app.Permissions["actions"] != "write" {
		t.Errorf("registered %+v", app)
	}
	s.expect([]string{"doctor", "--config", s.file}, exitDone, "0 faults, 0 warnings.")
}

func TestSetupOutlastsAStrayVisitAndAPassingFault(t *testing.T) {
	s := startSetup(t, "--poll", "acme/*")
	callback := s.confirm()
	for _, address := range []string{s.page, callback} {
		if status, _, _ := s.browse(strings.Replace(address, "state=", "state=x", 1), nil); status != http.StatusForbidden {
			t.Errorf("a wrong state got %d", status)
		}
	}
	s.github.Inject(standin.Fault{Kind: standin.Status, Status: 503, Times: 1})
	if _, _, body := s.browse(callback, nil); !strings.Contains(body, "Reload this page") {
		t.Errorf("the page says %q", body)
	}
	s.finish(callback)
}

func TestSetupThatFailsLeavesNoFile(t *testing.T) {
	for name, end := range map[string]func(*setupRun){
		"interrupted": func(s *setupRun) { s.interrupt() },
		"stale code":  func(s *setupRun) { s.browse(strings.Replace(s.confirm(), "code=", "code=x", 1), nil) },
	} {
		s := startSetup(t, "--poll", "acme/*")
		end(s)
		status := <-s.status
		if _, err := os.Stat(s.file); status != exitFailed || err == nil {
			t.Errorf("%s: exit status %d, and the file: %v", name, status, err)
		}
	}
}

func TestSetupRefusesBeforeItRegisters(t *testing.T) {
	in := newInstallation(t)
	kept := in.write("kept.yaml", "mine")
	for want, args := range map[string][]string{
		"--webhook-url URL if": nil,
		"give a URL such as":   {"--webhook-url", "bot.example"},
		"loopback":             {"--webhook-url", "http://localhost:8080/webhook"},
		"not a repository":     {"--poll", "acme"},
		"organisation's name":  {"--poll", "*", "--org", "https://github.example/acme"},
		"34 characters":        {"--poll", "*", "--name", strings.Repeat("x", 35)},
		"exists already":       {"--poll", "*"},
		"--output: open":       {"--poll", "*", "-o", filepath.Join(in.folder, "missing", "x.yaml")},
	} {
		in.expect(append([]string{"setup", "-o", kept}, args...), exitUsage, want)
	}
	if text, _ := os.ReadFile(kept); string(text) != "mine" {
		t.Errorf("the file now holds %q", text)
	}
}
