package main

import (
	"io"
	"log"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/demo/standin"
)

// installation is a sound set-up: an App with a webhook, one Jenkins and a database to come.
type installation struct {
	t       *testing.T
	github  *standin.GitHub
	jenkins *standin.Jenkins
	folder  string
	env     map[string]string
}

func newInstallation(t *testing.T) *installation {
	t.Helper()
	github, err := standin.StartGitHub()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(github.Close)
	jenkins, err := standin.StartJenkins()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(jenkins.Close)
	github.Repo("acme/widgets")
	jenkins.Add(standin.Build{Job: "widgets/main"})
	folder := t.TempDir()
	return &installation{t, github, jenkins, folder, map[string]string{
		"GITHUB_API_URL": github.APIURL, "GITHUB_APP_ID": strconv.Itoa(standin.AppID), "GITHUB_APP_KEY": standin.AppKey(),
		"JENKINS_URL": jenkins.URL, "JENKINS_USER": standin.JenkinsUser, "JENKINS_TOKEN": standin.JenkinsToken,
		"WEBHOOK_SECRET": "the-webhook-secret", "DATABASE": filepath.Join(folder, "citriage.db"),
	}}
}

func (in *installation) getenv(name string) string {
	return in.env[strings.TrimPrefix(name, "CITRIAGE_")]
}

func (in *installation) run(args ...string) (status int, output string) {
	var out strings.Builder
	proc := process{stdout: &out, stderr: &out, getenv: in.getenv}
	return execute(in.t.Context(), rootCommand(proc), proc, args), out.String()
}

// expect runs a command, and looks for each text in its output.
func (in *installation) expect(args []string, wantStatus int, texts ...string) {
	in.t.Helper()
	status, output := in.run(args...)
	if status != wantStatus {
		in.t.Errorf("exit status %d, want %d:\n%s", status, wantStatus, output)
	}
	for _, text := range texts {
		if !strings.Contains(output, text) {
			in.t.Errorf("%q is not in:\n%s", text, output)
		}
	}
	for _, secret := range []string{"GITHUB_TOKEN", "JENKINS_TOKEN", "WEBHOOK_SECRET"} {
		if in.env[secret] != "" && strings.Contains(output, in.env[secret]) {
			in.t.Errorf("the output has %s:\n%s", secret, output)
		}
	}
}

func (in *installation) useToken(token string) {
	maps.Copy(in.env, map[string]string{"GITHUB_APP_ID": "", "GITHUB_APP_KEY": "", "GITHUB_TOKEN": token})
}

func (in *installation) write(name, text string) string {
	path := filepath.Join(in.folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		in.t.Fatal(err)
	}
	return path
}

func TestDoctorLeavesASoundInstallationAlone(t *testing.T) {
	in := newInstallation(t)
	in.expect([]string{"doctor"}, exitDone, "signed in as citriage[bot]", "installed on acme", "signed in as triage", "0 faults, 0 warnings.")
	in.useToken(standin.Token)
	in.expect([]string{"doctor"}, exitDone, "has the scope repo", "Actions runs of acme/widgets", "0 faults, 0 warnings.")
	if files, _ := os.ReadDir(in.folder); len(files) > 0 {
		t.Errorf("doctor left %v behind", files)
	}
	if writes := len(in.github.Requests("POST")) - len(in.github.Requests("access_tokens")) + len(in.jenkins.Requests("POST")); writes > 0 {
		t.Errorf("doctor sent %d writes", writes)
	}
}

func TestDoctorNamesEachFaultAndItsMend(t *testing.T) {
	set := func(name, value string) func(*installation) {
		return func(in *installation) { in.env[name] = value }
	}
	app := func(edit func(*standin.App)) func(*installation) {
		return func(in *installation) { in.github.EditApp(edit) }
	}
	for name, test := range map[string]struct {
		spoil        func(*installation)
		status       int
		problem, fix string
	}{
		"no credentials": {func(in *installation) { in.useToken("") }, 1, "FAIL  no GitHub credentials", "Set CITRIAGE_GITHUB_TOKEN"},
		"no secret":      {set("WEBHOOK_SECRET", ""), 1, "CITRIAGE_WEBHOOK_SECRET is not set", "CITRIAGE_POLL"},
		"bad setting":    {set("WORKERS", "many"), 2, "CITRIAGE_WORKERS", "whole number"},
		"wrong App":      {set("GITHUB_APP_ID", "7"), 1, "(401)", "current key of the App"},
		"wrong token":    {func(in *installation) { in.useToken("an-expired-token") }, 1, "(401)", "has not expired"},
		"job's token":    {func(in *installation) { in.useToken(standin.JobToken) }, 0, "short-lived", "citriage pr"},
		"web URL": {func(in *installation) { in.env["GITHUB_API_URL"] = strings.TrimSuffix(in.github.APIURL, "api/v3/") },
			1, "(404)", "/api/v3/"},
		"rate limit":    {func(in *installation) { in.github.SetQuota("acme", 0) }, 1, "rate limit", "Wait"},
		"not installed": {func(in *installation) { in.github.Uninstall("acme") }, 1, "not installed", "/apps/citriage/installations/new"},
		"not accepted": {app(func(a *standin.App) { a.Accepted = map[string]string{"metadata": "read"} }),
			1, "acme has not yet agreed", "/settings/installations/"},
		"permission":     {app(func(a *standin.App) { a.Permissions["pull_requests"] = "read" }), 1, "permissions: pull_requests (write)\n", "Permissions & events"},
		"events":         {app(func(a *standin.App) { a.Events = []string{"status", "pull_request"} }), 1, "events check_run, issue_comment\n", "Subscribe"},
		"no webhook":     {app(func(a *standin.App) { a.WebhookURL = "" }), 1, "has no webhook", "make the webhook active"},
		"webhook's path": {app(func(a *standin.App) { a.WebhookURL = "https://bot.example/" }), 0, "does not end in /webhook", "point it to"},
		"other secret":   {app(func(a *standin.App) { a.LastDelivery = 401 }), 1, "refused the signature", "the same secret"},
		"server down":    {app(func(a *standin.App) { a.LastDelivery = 502 }), 0, "failed: Bad Gateway", "can reach it"},
		"nothing served": {set("REPOS", "globex/*"), 1, "serves no repository", "CITRIAGE_REPOS"},
		"poll's typo":    {set("POLL", "acme/wigdets"), 0, "acme/wigdets matches no repository", "CITRIAGE_POLL"},
		"token's reads": {func(in *installation) {
			in.useToken(standin.Token)
			in.github.Inject(standin.Fault{Kind: standin.Status, Status: 403, On: "/status"})
		}, 1, "may not read the statuses of acme/widgets", "Give the token"},

		"Jenkins' token": {set("JENKINS_TOKEN", "a-revoked-token"), 1, "Jenkins refused the bot's credentials", "API token"},
		"Jenkins' root": {func(in *installation) { in.env["JENKINS_URL"] = strings.TrimSuffix(in.jenkins.URL, "jenkins/") },
			1, "(404)", "context path"},
		"Jenkins down": {func(in *installation) { in.jenkins.Inject(standin.Fault{Kind: standin.LostReply}) }, 1, "could not be reached", "reach_url"},
		"private CA": {func(in *installation) {
			secure := httptest.NewUnstartedServer(in.jenkins)
			secure.Config.ErrorLog = log.New(io.Discard, "", 0)
			secure.StartTLS()
			in.t.Cleanup(secure.Close)
			in.env["JENKINS_URL"] = secure.URL + "/jenkins/"
		}, 1, "does not trust the certificate", "ca_file"},
		"other address": {func(in *installation) {
			proxy := httptest.NewServer(in.jenkins)
			in.t.Cleanup(proxy.Close)
			in.env["JENKINS_URL"] = proxy.URL + "/jenkins/"
		}, 0, "Jenkins calls itself", "reach_url"},
		"map's typo": {func(in *installation) {
			in.env["CONFIG"] = in.write("c.yaml", "jenkins: [{url: '"+in.jenkins.URL+"', jobs: {acme/widgets: ['widgets/PR-*', 'wigdets/**']}}]")
		}, 0, "0 faults, 1 warning.", `name "wigdets"`},

		"no folder": {func(in *installation) { in.env["DATABASE"] = filepath.Join(in.folder, "missing", "x.db") },
			1, "cannot be created", "CITRIAGE_DATABASE"},
		"no database": {func(in *installation) { in.env["DATABASE"] = in.write("notes.txt", strings.Repeat("text\n", 100)) },
			1, "not a database", "CITRIAGE_DATABASE"},
		"a database": {func(in *installation) { in.env["DATABASE"] = in.write("x.db", "") }, 0, "x.db takes writes", "0 faults"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			in := newInstallation(t)
			test.spoil(in)
			in.expect([]string{"doctor"}, test.status, test.problem, test.fix)
		})
	}
}
