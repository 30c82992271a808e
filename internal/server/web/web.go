// Package web is the dashboard: what breaks CI, and a place to write rules for it.
//
// It only reads the store. The server checks the password and the Host header
// before a request gets here. All links are relative, so a proxy may add a prefix.
package web

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"sync"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/semaphore"

	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/store"
)

//go:embed assets templates
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(formats()).ParseFS(files, "templates/*.html"))
})

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Config holds a dashboard's parts.
type Config struct {
	Settings settings.Settings
	Store    *store.Store
	// GitHubURL is the root of GitHub's web pages. It ends in a slash.
	GitHubURL string
	// Notice, if set, stands at the top of every page.
	Notice string
	Log    *logrus.Logger
}

type dashboard struct {
	Config
	now    func() time.Time
	folder *file.Folder
	// trials counts the logs in the playground, which bounds their memory.
	trials    *semaphore.Weighted
	trialTime time.Duration
}

// New returns the dashboard's handler.
func New(config Config) http.Handler { return newDashboard(config).routes() }

func newDashboard(config Config) *dashboard {
	return &dashboard{
		Config: config, now: time.Now, folder: file.NewFolder(config.Settings.Rules),
		trials: semaphore.NewWeighted(maxTrials), trialTime: trialTime,
	}
}

func (d *dashboard) routes() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", d.page(d.overview))
	mux.Handle("GET /cause", d.page(d.cause))
	mux.Handle("GET /unexplained", d.page(d.unexplained))
	mux.Handle("GET /playground", d.page(d.openPlayground))
	mux.Handle("POST /playground", d.page(d.runPlayground))
	mux.Handle("GET /assets/{name}", http.FileServerFS(files))
	guarded := http.NewCrossOriginProtection().Handler(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		guarded.ServeHTTP(w, r)
	})
}

// refusal is a fault of the request. Its text is a sentence for the reader.
type refusal struct {
	status int
	text   string
}

func (r refusal) Error() string { return r.text }

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Sprintf(format, args...)}
}

// content is a page's data. It names the template that shows it.
type content interface{ template() string }

type errorPage struct {
	frame
	Text string
}

func (errorPage) template() string { return "error.html" }

// page serves what build returns, or else a page that says what went wrong.
func (d *dashboard) page(build func(*http.Request, frame) (content, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var page content
		status := http.StatusOK
		f, err := d.frameOf(r)
		if err == nil {
			page, err = build(r, f)
		}
		if r.Context().Err() != nil {
			return
		}
		if err != nil {
			refused := d.refusalOf(r, err)
			status, page = refused.status, errorPage{f.named("", http.StatusText(refused.status)), refused.text}
		}
		var body bytes.Buffer
		if err := templates().ExecuteTemplate(&body, page.template(), page); err != nil {
			refused := d.refusalOf(r, err)
			http.Error(w, refused.text, refused.status)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.WriteHeader(status)
		_, _ = body.WriteTo(w)
	})
}

// refusalOf keeps an error of our own, which may quote the database's address, for the log.
func (d *dashboard) refusalOf(r *http.Request, err error) refusal {
	if refused, told := errors.AsType[refusal](err); told {
		return refused
	}
	d.Log.WithError(err).WithField("page", r.URL.Path).Error("cannot show a page of the dashboard")
	return refusal{http.StatusInternalServerError, "The page could not be made. The server's log says why."}
}
