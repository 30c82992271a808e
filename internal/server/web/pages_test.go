package web

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/internal/store/stats"
	"github.com/citriage/citriage/triage"
)

const noSeat = "solver: error: no licence seat is free for ticket 8dae069a7157"

func TestAnEmptyHistorySaysWhatToDo(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.get("/").status(http.StatusOK).says("No jobs are recorded yet", "citriage doctor").lacks("NaN", "demo")
	s.get("/unexplained").status(http.StatusOK).says("Nothing is unexplained in the last 14 days")
	s.get("/playground").status(http.StatusOK).lacks("Findings")
	s.recordRun(ci.Run{Repo: "acme/widgets", Passed: true, FinishedAt: now})
	s.get("/?days=1").says("Failed jobs 0 0% of 1 job", "No job failed today")
}

func TestLinksKeepTheRepositoryAndThePeriod(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	disk := triage.Finding{Fingerprint: "1:disk", Rule: "disk-full", Category: "resource", Title: "The disk is full", Transient: true}
	s.record("acme/gadgets", disk)
	for range occurrenceRows + 2 {
		s.record("acme/widgets", disk)
	}
	s.record("acme/widgets", unnamed("1:seat", noSeat))

	s.get("/").says("Failed jobs 29", "Explained by a rule 96% 28 of 29", "Unexplained 1", "resource 28", "unknown 1", "The disk is full", noSeat)
	overview := s.get("/?repo=ACME/Widgets&days=30").says("Failed jobs 28")
	cause := s.get(overview.link("The disk is full")).status(http.StatusOK)
	cause.says("Failed jobs 27", "in the last 30 days", "First seen 28 hours ago", "Last seen 2 hours ago",
		"rules turn excerpts off", "citriage retry --fingerprint 1:disk", "Mar 10, 10:00 #2 by ada tests").lacks("Newer", "#27 by")
	if pr, build := cause.link("#2<"), cause.link("tests<"); pr != "https://github.example/acme/widgets/pull/2" || build != "https://ci.example/job/2" {
		t.Errorf("the first occurrence links to %s and %s", pr, build)
	}
	s.get(cause.link("Older")).says("in the last 30 days", "#27 by", "#28 by", "Newer").lacks("#26 by", "Older")
	s.get(cause.link("7 days")).says("The disk is full", "Failed jobs 27", "in the last 7 days")
	s.get("/cause?id=1:seat&days=1").says("Not seen today")
}

func TestAWrongAddressIsExplained(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.record("acme/widgets", unnamed("1:seat", noSeat))
	s.get("/?days=0").status(http.StatusBadRequest).says("a period has 1 to 366 days")
	s.get("/unexplained?days=week").status(http.StatusBadRequest).says(`"week"`)
	s.get("/?repo=widgets").status(http.StatusNotFound).says("as in acme/widgets")
	s.get("/cause").status(http.StatusNotFound)
	s.get("/cause?id=1:gone%00%ff").status(http.StatusNotFound).says("History is kept for 90 days")
	s.get("/cause?id=1:seat&page=2").status(http.StatusNotFound).says("fill 1 page")
	s.get("/playground?id=1:gone").status(http.StatusNotFound)
	s.get("/templates/frame.html").status(http.StatusNotFound)
	s.get("/assets/").status(http.StatusNotFound)
}

func TestStoredTextStaysText(t *testing.T) {
	t.Parallel()
	const markup = `</textarea></title>"><img src=x onerror=alert(1)> failed badly today`
	s := newSite(t, "")
	finding := unnamed("1:x", markup)
	finding.Step, finding.Advice, finding.Link, finding.Tests = markup, markup, "javascript:alert(1)", []string{markup}
	run := ci.Run{Repo: "acme/widgets", Branch: markup, Name: markup, FinishedAt: now, Job: ci.Job{URL: "javascript:alert(1)"}}
	run.Findings = []triage.Finding{finding}
	s.recordRun(run)
	run.Build, run.Passed, run.Findings, run.FinishedAt = "2", true, nil, now.Add(time.Second)
	s.recordRun(run)
	for _, page := range []reply{
		s.get("/"), s.get("/unexplained"), s.get("/cause?id=1:x"), s.get("/playground?id=1:x&draft=1"),
		s.send(fields{"log": "error: " + markup, "job": markup, "rules": markup}.request()),
	} {
		page.status(http.StatusOK).says(markup).lacks("<img src=x", "javascript:", "ZgotmplZ", " style=", "<style")
		if policy := page.Header().Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
			t.Errorf("the policy is %q", policy)
		}
	}
}

func TestAnotherSiteCannotPost(t *testing.T) {
	t.Parallel()
	request := fields{"log": noSeat}.request()
	request.Header.Set("Sec-Fetch-Site", "cross-site")
	newSite(t, "").send(request).status(http.StatusForbidden)
}

func TestAFaultOfOursIsLoggedAndNotShown(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	var log strings.Builder
	s.Log.Out = &log
	closed, err := store.Open(context.Background(), s.Store.String(), "test")
	if err != nil || closed.Close() != nil {
		t.Fatal("cannot open and close the database: ", err)
	}
	s.Store = closed
	s.get("/").status(http.StatusInternalServerError).says("The server's log says why").lacks("database is closed")
	if !strings.Contains(log.String(), "database is closed") {
		t.Errorf("the log is %q", log.String())
	}
}

func TestBarsStayInsideTheChart(t *testing.T) {
	t.Parallel()
	percent := func(t *rapid.T, text string) float64 {
		value, err := strconv.ParseFloat(strings.TrimSuffix(text, "%"), 64)
		if err != nil || !(value >= 0 && value <= 100) {
			t.Fatalf("%q is no place in the chart", text)
		}
		return value
	}
	proptest.Check(t, func(t *rapid.T) {
		days := rapid.IntRange(1, stats.MaxDays).Draw(t, "days")
		daily := rapid.SliceOfN(rapid.IntRange(0, 50_000), days, days)
		series := []stats.Category{{Daily: daily.Draw(t, "lower")}, {Daily: daily.Draw(t, "upper")}}
		c := newChart(stats.Period{Days: days, Now: now}, series)
		if len(c.Ticks) < 2 || len(c.Ticks) > 6 || c.Bars[days-1].Label != "Mar 10" || strings.Contains(sparkline(series[0].Daily), "NaN") {
			t.Fatalf("the ticks are %v, and the last bar %v", c.Ticks, c.Bars[days-1])
		}
		for _, b := range c.Bars {
			floor := 100.0
			for _, s := range b.Segments {
				top := percent(t, s.Y)
				if gap := floor - top - percent(t, s.Height); max(gap, -gap) > 0.02 {
					t.Fatalf("the segments do not touch: %v", b.Segments)
				}
				floor = top
			}
		}
	})
}
