package web

import (
	"bytes"
	"context"
	"fmt"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/triage"
)

var now = time.Date(2026, 3, 10, 12, 0, 0, 0, time.UTC)

// site is a dashboard on a real database, with a clock that stands still.
type site struct {
	*dashboard
	t    testing.TB
	runs int
}

func newSite(t testing.TB, database string) *site {
	t.Helper()
	if database == "" {
		database = filepath.Join(t.TempDir(), "history.db")
	}
	db, err := store.Open(context.Background(), database, "test")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	log := logrus.New()
	log.Out = t.Output()
	d := newDashboard(Config{Settings: settings.Defaults(), Store: db, GitHubURL: "https://github.example/", Log: log})
	d.now = func() time.Time { return now }
	return &site{dashboard: d, t: t}
}

// record adds a failed job of a pull request of its own, an hour older than the one before.
func (s *site) record(repo ci.Repo, findings ...triage.Finding) {
	s.runs++
	s.recordRun(ci.Run{
		Repo: repo, PR: s.runs, Author: "ada", Name: "tests", FinishedAt: now.Add(-time.Duration(s.runs) * time.Hour),
		Job: ci.Job{URL: fmt.Sprint("https://ci.example/job/", s.runs)}, Findings: findings,
	})
}

func (s *site) recordRun(run ci.Run) {
	s.t.Helper()
	if err := s.Store.RecordRun(context.Background(), run); err != nil {
		s.t.Fatal(err)
	}
}

func unnamed(fingerprint, line string) triage.Finding {
	return triage.Finding{
		Fingerprint: fingerprint, Category: "unknown", Title: "`" + line + "`", Line: 41,
		Excerpt: []triage.ExcerptLine{{Line: 40, Text: "starting the solver"}, {Line: 41, Text: line}},
	}
}

type reply struct {
	t testing.TB
	*httptest.ResponseRecorder
}

func (s *site) send(request *http.Request) reply {
	recorder := httptest.NewRecorder()
	s.routes().ServeHTTP(recorder, request)
	return reply{s.t, recorder}
}

func (s *site) get(path string) reply { return s.send(httptest.NewRequest(http.MethodGet, path, nil)) }

// fields holds the playground's form. The one named "file" is an upload.
type fields map[string]string

func (f fields) request() *http.Request {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, value := range f {
		var part io.Writer
		if name == "file" {
			part, _ = form.CreateFormFile(name, "console.log")
		} else {
			part, _ = form.CreateFormField(name)
		}
		_, _ = io.WriteString(part, value)
	}
	_ = form.Close()
	request := httptest.NewRequest(http.MethodPost, "/playground", &body)
	request.Header.Set("Content-Type", form.FormDataContentType())
	return request
}

// play asks for the outcome alone, so that what a test finds in it is no echo of the form.
func (s *site) play(f fields) reply {
	f["partial"] = "1"
	return s.send(f.request())
}

func (r reply) status(want int) reply {
	r.t.Helper()
	if r.Code != want {
		r.t.Fatalf("status %d, want %d:\n%s", r.Code, want, r.text())
	}
	return r
}

var (
	inlineTag = regexp.MustCompile(`</?(a|code|strong)\b[^>]*>`)
	otherTag  = regexp.MustCompile(`<[^>]*>`)
)

// text is what a reader sees, on one line.
func (r reply) text() string {
	text := otherTag.ReplaceAllString(inlineTag.ReplaceAllString(r.Body.String(), ""), " ")
	return strings.Join(strings.Fields(html.UnescapeString(text)), " ")
}

// says fails unless the page has the phrases in this order.
func (r reply) says(phrases ...string) reply {
	r.t.Helper()
	rest, found := r.text(), false
	for _, phrase := range phrases {
		if _, rest, found = strings.Cut(rest, phrase); !found {
			r.t.Fatalf("%q is missing, or out of order, in:\n%s", phrase, r.text())
		}
	}
	return r
}

// lacks looks at the markup too.
func (r reply) lacks(phrases ...string) reply {
	r.t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(r.Body.String(), phrase) || strings.Contains(r.text(), phrase) && !strings.Contains(phrase, "<") {
			r.t.Errorf("%q is in:\n%s", phrase, r.Body)
		}
	}
	return r
}

func (r reply) find(pattern string) string {
	r.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(r.Body.String())
	if match == nil {
		r.t.Fatalf("nothing matches %s in:\n%s", pattern, r.Body)
	}
	return html.UnescapeString(match[1])
}

// link returns where the first link with that text leads, with a path of its own made absolute.
func (r reply) link(text string) string {
	r.t.Helper()
	return strings.TrimPrefix(r.find(`href="([^"#]*)[^>]*>(?:<code>)?`+regexp.QuoteMeta(text)), ".")
}

func (r reply) textArea(id string) string {
	r.t.Helper()
	return r.find(`<textarea[^>]* id="` + id + `"[^>]*>\n([^<]*)</textarea>`)
}
