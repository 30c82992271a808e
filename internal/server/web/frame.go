package web

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/stats"
)

// frame is what every page has: the chosen repository and period, and the links that keep them.
type frame struct {
	stats.Period
	// Path is the page's own, without the slash.
	Path, Title string
	// ID is the fingerprint that the page is about, if any.
	ID        string
	Repos     []ci.Repo
	Notice    string
	gitHubURL string
}

// frameOf reads the query. Beside an error, the frame is still fit to show it in.
func (d *dashboard) frameOf(r *http.Request) (f frame, err error) {
	query := r.URL.Query()
	f = frame{Period: stats.Period{Days: stats.DefaultDays, Now: d.now()}, ID: query.Get("id"), Notice: d.Notice, gitHubURL: d.GitHubURL}
	if f.Repos, err = d.Store.Repos(r.Context()); err != nil {
		return f, err
	}
	if f.Repo, err = stats.FindRepo(f.Repos, query.Get("repo")); err != nil {
		return f, refuse(http.StatusNotFound, "Unknown repository: %v.", err)
	}
	if text := query.Get("days"); text != "" {
		days, _ := strconv.Atoi(text)
		if err := stats.CheckDays(days); err != nil {
			return f, refuse(http.StatusBadRequest, "Cannot show %.20q days: %v.", text, err)
		}
		f.Days = days
	}
	return f, nil
}

func (f frame) named(path, title string) frame {
	f.Path, f.Title = path, title
	return f
}

// Link returns the address of a page for the same repository and period, with more names and values.
func (f frame) Link(path string, pairs ...string) string {
	query := url.Values{}
	if f.Repo != "" {
		query.Set("repo", string(f.Repo))
	}
	if f.Days != stats.DefaultDays {
		query.Set("days", strconv.Itoa(f.Days))
	}
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			query.Set(pair[0], pair[1])
		}
	}
	if len(query) == 0 {
		return "./" + path
	}
	return "./" + path + "?" + query.Encode()
}

type periodLink struct {
	Days   int
	URL    string
	Chosen bool
}

// Periods links to this page for other periods.
func (f frame) Periods() []periodLink {
	var links []periodLink
	for _, days := range slices.Compact(slices.Sorted(slices.Values([]int{7, stats.DefaultDays, 30, 90, f.Days}))) {
		other := f
		other.Days = days
		links = append(links, periodLink{days, other.Link(f.Path, "id", f.ID), days == f.Days})
	}
	return links
}

// During names the period after a verb.
func (f frame) During() string {
	if f.Days == 1 {
		return "today"
	}
	return fmt.Sprintf("in the last %d days", f.Days)
}

// ManyRepos reports whether the page mixes repositories, so that each row must name its own.
func (f frame) ManyRepos() bool { return f.Repo == "" && len(f.Repos) > 1 }

// OnGitHub returns the address of a repository's "pull" or "commit".
func (f frame) OnGitHub(repo ci.Repo, kind, name string) string {
	return fmt.Sprintf("%s%s/%s/%s", f.gitHubURL, repo, kind, url.PathEscape(name))
}

type moment struct {
	time.Time
	Ago string
}

// When pairs a time with how long ago it was.
func (f frame) When(at time.Time) moment { return moment{at.UTC(), ago(f.Now.Sub(at))} }
