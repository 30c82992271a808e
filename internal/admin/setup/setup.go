// Package setup registers a GitHub App by the manifest flow, through the operator's browser.
package setup

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/settings"
)

// timeLimit is how long GitHub keeps a registration open.
const timeLimit = time.Hour

// Options describe the App.
type Options struct {
	// Org is empty for an App of the user's own.
	Org  string
	Name string
	// WebhookURL is empty for a bot that polls.
	WebhookURL string
	Reruns     bool
}

// Registration serves two pages: one sends the browser to GitHub, which sends it back to the other.
type Registration struct {
	client   *github.Client
	options  Options
	listener net.Listener
	// state is in both pages' URLs, so that no other site or local user can take part.
	state string

	mu   sync.Mutex
	done chan struct{}
	app  github.NewApp
	err  error
}

// Listen takes a port on loopback; zero means any.
func Listen(client *github.Client, options Options, port uint16) (*Registration, error) {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return nil, err
	}
	return &Registration{client: client, options: options, listener: listener, state: rand.Text(), done: make(chan struct{})}, nil
}

// Address is the host and port that the browser must reach.
func (r *Registration) Address() string { return r.listener.Addr().String() }

// URL is the page to open.
func (r *Registration) URL() string { return "http://" + r.Address() + "/?state=" + r.state }

// Wait serves the pages until the App is registered.
func (r *Registration) Wait(ctx context.Context) (github.NewApp, error) {
	pages := http.NewServeMux()
	pages.HandleFunc("GET /{$}", r.guard(r.start))
	pages.HandleFunc("GET /done", r.guard(r.finish))
	server := &http.Server{Handler: pages, ReadHeaderTimeout: time.Minute}
	go server.Serve(r.listener) //nolint:errcheck // It ends only by Close.
	select {
	case <-r.done:
	case <-ctx.Done():
	case <-time.After(timeLimit):
	}
	// A code that is being traded must not be lost, so wait for that.
	r.mu.Lock()
	defer r.mu.Unlock()
	server.Close()
	if r.app.ID == 0 && r.err == nil {
		r.err = errors.New("stopped before GitHub sent the browser back")
	}
	return r.app, r.err
}

func (r *Registration) guard(page http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Referrer-Policy", "no-referrer")
		if req.URL.Query().Get("state") != r.state {
			http.Error(w, "This is not the address that citriage setup printed.", http.StatusForbidden)
			return
		}
		page(w, req)
	}
}

func (r *Registration) manifest() github.Manifest {
	manifest := github.Manifest{
		Name:        r.options.Name,
		Description: "Tells a pull request's author why CI failed.",
		Homepage:    "https://github.com/citriage/citriage",
		RedirectURL: "http://" + r.Address() + "/done",
		Permissions: github.Permissions(),
	}
	if r.options.Reruns {
		manifest.Permissions["actions"] = "write"
	}
	if r.options.WebhookURL != "" {
		manifest.Webhook.URL, manifest.Events = r.options.WebhookURL, github.Events()
	}
	return manifest
}

const startPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Set up citriage</title>
<body style="font: 1rem/1.5 system-ui; max-width: 36rem; margin: 4rem auto; padding: 0 1rem">
<h1>Set up citriage</h1>
<p>GitHub will ask you to confirm the name of a new, private App, and then where to install it.
Its key goes only to the terminal that you started this from.</p>
<form method="post" action="%s">
<input type="hidden" name="manifest" value="%s">
<button autofocus style="font: inherit; padding: .5rem 1rem">Continue to GitHub</button>
</form>
`

func (r *Registration) start(w http.ResponseWriter, _ *http.Request) {
	manifest, _ := json.Marshal(r.manifest()) // Text and maps of text always marshal.
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, startPage, html.EscapeString(r.client.RegistrationURL(r.options.Org, r.state)), html.EscapeString(string(manifest)))
}

func (r *Registration) finish(w http.ResponseWriter, req *http.Request) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.app.ID == 0 && r.err == nil {
		app, err := r.client.FinishRegistration(context.WithoutCancel(req.Context()), req.URL.Query().Get("code"))
		if err != nil && !ci.IsPermanent(err) {
			http.Error(w, err.Error()+". Reload this page to try again.", http.StatusBadGateway)
			return
		}
		if r.app = app; err != nil {
			r.err = fmt.Errorf("%w; if GitHub lists the new App, delete it there before you try again", err)
		}
		close(r.done)
	}
	status, text := http.StatusBadGateway, "The App could not be set up. The terminal says why.\n"
	if r.err == nil {
		status, text = http.StatusSeeOther, ""
		w.Header().Set("Location", InstallURL(r.app))
	}
	// Wait closes the server as soon as the lock is free, so the reply must be whole by then.
	w.Header().Set("Content-Length", strconv.Itoa(len(text)))
	w.WriteHeader(status)
	fmt.Fprint(w, text)
	_ = http.NewResponseController(w).Flush()
}

// InstallURL is the page where the App is given its repositories.
func InstallURL(app github.NewApp) string { return app.URL + "/installations/new" }

// File returns the text of a settings file for the App, with the choices in s that setup takes.
func File(app github.NewApp, s settings.Settings) string {
	var file strings.Builder
	set := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&file, "%s: %q\n", key, value)
		}
	}
	fmt.Fprintf(&file, "# Settings for the GitHub App %s. They hold its secrets: keep this file private.\n", app.Slug)
	set("github_api_url", s.GitHubAPIURL)
	fmt.Fprintf(&file, "github_app_id: %d\n", app.ID)
	set("webhook_secret", app.WebhookSecret)
	set("poll", strings.Join(s.Poll, ", "))
	fmt.Fprintf(&file, "github_app_key: |\n  %s\n", strings.ReplaceAll(strings.TrimSpace(app.Key), "\n", "\n  "))
	file.WriteString(`
# To read Jenkins' logs, fill these in.
# jenkins_url: https://jenkins.example.com/
# jenkins_user: citriage
# jenkins_token: that user's API token
`)
	return file.String()
}
