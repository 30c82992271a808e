package github

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/settings"
)

func TestRepeatedReadsAreFreeAndNeverStale(t *testing.T) {
	w := newWorld(t)
	w.repo.SetActionsJob(w.pr.Head(), standin.ActionsJob{Name: "lint"})
	for _, c := range []*Client{w.withToken(t, standin.Token), w.asApp(t)} {
		poll := func(since time.Time) int {
			must(c.Repositories(t.Context()))(t)
			must(c.OpenPRs(t.Context(), widgets, since))(t)
			must(c.Jobs(t.Context(), widgets, w.pr.Head()))(t)
			return len(must(c.RecentComments(t.Context(), widgets, since))(t))
		}
		before := poll(time.Now().Add(-2 * time.Hour))
		w.ForgetRequests()
		poll(time.Now().Add(-time.Hour))
		equal(t, "cost of an idle poll", w.Counted(), 0)
		w.pr.Say("bob", "/triage")
		equal(t, "comments within max-age", poll(time.Time{}), before+1)
	}
}

func TestCacheRevalidatesWhenGitHubsClockIsAhead(t *testing.T) {
	w := newWorld(t)
	c := behind(t, func(out http.ResponseWriter, req *http.Request) {
		out.Header().Set("Date", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
		w.ServeHTTP(out, req)
	})
	must(c.PR(t.Context(), widgets, 1))(t)
	head := w.pr.Push(nil)
	equal(t, "head", must(c.PR(t.Context(), widgets, 1))(t).HeadSHA, head)
}

func behind(t *testing.T, handler http.HandlerFunc) *Client {
	front := httptest.NewServer(handler)
	t.Cleanup(front.Close)
	return must(New(settings.Settings{GitHubAPIURL: front.URL + "/api/v3", GitHubToken: standin.Token}))(t)
}

func TestCacheHoldsNoCredentials(t *testing.T) {
	w := newWorld(t)
	for _, c := range []*Client{w.withToken(t, standin.Token), w.asApp(t)} {
		must(c.Comments(t.Context(), widgets, 1))(t)
		if c.cache.replies.Len() < 2 {
			t.Fatalf("only %d replies are cached", c.cache.replies.Len())
		}
		for _, key := range c.cache.replies.Keys() {
			if reply, _ := c.cache.get(key); strings.Contains(string(reply), "Bearer") {
				t.Errorf("%s holds credentials:\n%s", key, reply)
			}
		}
	}
}

func TestCacheStaysWithinItsLimit(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		c := newCache(800)
		for _, size := range rapid.SliceOfN(rapid.IntRange(0, 120), 1, 60).Draw(t, "sizes") {
			key := fmt.Sprint(rapid.IntRange(0, 30).Draw(t, "key"))
			c.set(key, make([]byte, size))
			if reply, kept := c.get(key); kept != (size <= 100) || kept && len(reply) != size {
				t.Fatalf("a reply of %d bytes came back as %d, %t", size, len(reply), kept)
			}
			held := 0
			for _, key := range c.replies.Keys() {
				reply, _ := c.replies.Peek(key)
				held += len(key) + len(reply)
			}
			if held > 800 || held != c.size {
				t.Fatalf("holds %d bytes, and counts %d", held, c.size)
			}
		}
	})
}

func TestInstallationsShareNothing(t *testing.T) {
	w := newWorld(t)
	w.Repo("globex/gears")
	c := w.asApp(t)
	for range 2 {
		w.ForgetRequests()
		// Both lists are at one URL.
		repos := must(c.Repositories(t.Context()))(t)
		equal(t, "repositories", convert(repos, func(r ci.Repository) ci.Repo { return r.Repo }), []ci.Repo{widgets, "globex/gears"})
	}
	equal(t, "cost of the second listing", w.Counted(), 0)

	w.SetQuota("acme", 0)
	repos, err := c.Repositories(t.Context())
	fault{is: ci.ErrRateLimited, passing: true}.check(t, err)
	equal(t, "repositories beside a limited installation", len(repos), 1)
	equal(t, "requests left", c.RateLimits(), map[string]int{"acme": 0, "globex": 4999})
}

func TestRateLimitsAreObeyed(t *testing.T) {
	for name, limit := range map[string]standin.Fault{
		"primary 403":   {Kind: standin.PrimaryLimit, For: 10 * time.Minute},
		"primary 429":   {Kind: standin.PrimaryLimit, For: 10 * time.Minute, Status: 429},
		"secondary 403": {Kind: standin.SecondaryLimit, For: 10 * time.Minute},
		"secondary 429": {Kind: standin.SecondaryLimit, For: 10 * time.Minute, Status: 429},
		"no time told":  {Kind: standin.Status, Status: 429},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			c := w.withToken(t, standin.Token)
			w.Inject(limit)
			for range 2 {
				err := errorOf(c.CreateComment(t.Context(), widgets, 1, "text"))
				fault{reason: "rate limit", is: ci.ErrRateLimited, passing: true}.check(t, err)
				if wait, want := ci.RetryAfter(err), max(limit.For, time.Minute); (wait - want).Abs() > want/2 {
					t.Errorf("waits %s, want about %s", wait, want)
				}
			}
			equal(t, "requests", len(w.Requests("")), 1)
		})
	}
}

func TestTheLastRequestOfAQuotaEndsAsking(t *testing.T) {
	w := newWorld(t)
	c := w.withToken(t, standin.Token)
	w.SetQuota(standin.TokenUser, 1)
	must(c.PR(t.Context(), widgets, 1))(t)
	fault{is: ci.ErrRateLimited, passing: true}.check(t, errorOf(c.PR(t.Context(), widgets, 1)))
	equal(t, "requests", len(w.Requests("")), 1)

	c.self.limiter.until = time.Now()
	w.SetQuota(standin.TokenUser, 10)
	must(c.Repository(t.Context(), widgets))(t)
	equal(t, "requests left", c.RateLimits(), map[string]int{"token": 9})
}

func TestTokensAreSharedAndRenewed(t *testing.T) {
	w := newWorld(t)
	c := w.asApp(t)
	sayOften := func() {
		var group sync.WaitGroup
		for range 8 {
			group.Go(func() {
				if _, err := c.CreateComment(t.Context(), widgets, 1, "text"); err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
	}
	sayOften()
	equal(t, "tokens", len(w.Requests("access_tokens")), 1)
	w.ExpireTokens()
	sayOften()
	equal(t, "tokens after one was dropped", len(w.Requests("access_tokens")), 2)
	equal(t, "comments", len(w.pr.BotComments()), 16)
}

func TestAReinstalledAppIsFoundAgain(t *testing.T) {
	w := newWorld(t)
	c := w.asApp(t)
	must(c.PR(t.Context(), widgets, 1))(t)
	w.Uninstall("acme")
	fault{reason: "installation is gone", passing: true}.check(t, errorOf(c.PR(t.Context(), widgets, 1)))
	fault{reason: "not installed", is: ci.ErrNotFound}.check(t, errorOf(c.PR(t.Context(), widgets, 1)))
	w.Install("acme")
	must(c.PR(t.Context(), widgets, 1))(t)
}

func TestFaultsOfReadsAndWrites(t *testing.T) {
	for name, test := range map[string]struct {
		inject standin.Fault
		want   fault
	}{
		"401":        {standin.Fault{Kind: standin.Status, Status: 401}, fault{reason: "refused the bot's credentials (401)", is: ci.ErrDenied}},
		"403":        {standin.Fault{Kind: standin.Status, Status: 403}, fault{reason: "(403)", is: ci.ErrDenied}},
		"404":        {standin.Fault{Kind: standin.Status, Status: 404}, fault{reason: "(404)", is: ci.ErrNotFound}},
		"422":        {standin.Fault{Kind: standin.Status, Status: 422}, fault{reason: "refused the request (422)"}},
		"502":        {standin.Fault{Kind: standin.Status, Status: 502}, fault{reason: "(502)", passing: true, unclear: true}},
		"stall":      {standin.Fault{Kind: standin.Stall}, fault{reason: "did not answer in time", passing: true, unclear: true}},
		"cut":        {standin.Fault{Kind: standin.Cut}, fault{reason: "cut off", passing: true, unclear: true}},
		"lost reply": {standin.Fault{Kind: standin.LostReply}, fault{reason: "could not be reached", passing: true, unclear: true}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			c := w.withToken(t, standin.Token)
			if test.inject.Kind == standin.Stall {
				c.network.IdleTimeout = 20 * time.Millisecond
			}
			w.Inject(test.inject)
			test.want.check(t, errorOf(c.CreateComment(t.Context(), widgets, 1, "text")))
			test.want.unclear = false
			test.want.check(t, errorOf(c.PR(t.Context(), widgets, 1)))
		})
	}
}

func TestAWriteThatNeverLeftIsClear(t *testing.T) {
	w := newWorld(t)
	for _, kind := range []standin.FaultKind{standin.Cut, standin.LostReply, standin.Status} {
		w.Inject(standin.Fault{Kind: kind, Status: 500, On: "access_tokens", Times: 1})
		fault{passing: true}.check(t, errorOf(w.asApp(t).CreateComment(t.Context(), widgets, 1, "text")))
	}
	c := w.withToken(t, standin.Token)
	c.network.Base.DialContext = func(context.Context, string, string) (net.Conn, error) {
		return nil, &net.OpError{Op: "dial", Err: syscall.ECONNREFUSED}
	}
	fault{reason: "could not be reached", passing: true}.check(t, errorOf(c.CreateComment(t.Context(), widgets, 1, "text")))
	equal(t, "comments", len(w.pr.Comments()), 0)
}

func TestRedirectsStayWithinTheAPI(t *testing.T) {
	w := newWorld(t)
	c := behind(t, func(out http.ResponseWriter, req *http.Request) {
		switch path := req.URL.Path; {
		case strings.Contains(path, "/renamed"):
			http.Redirect(out, req, strings.Replace(path, "renamed", "widgets", 1), http.StatusMovedPermanently)
		case strings.Contains(path, "/away"):
			http.Redirect(out, req, w.APIURL+"elsewhere", http.StatusFound)
		default:
			w.ServeHTTP(out, req)
		}
	})
	equal(t, "a renamed repository", must(c.PR(t.Context(), "acme/renamed", 1))(t).Repo, widgets)
	fault{reason: "redirect"}.check(t, errorOf(c.CreateComment(t.Context(), "acme/renamed", 1, "text")))
	fault{reason: "redirect"}.check(t, errorOf(c.PR(t.Context(), "acme/away", 1)))
	equal(t, "requests to another server", len(w.Requests("elsewhere")), 0)
}

func TestNamesCannotSteerARequest(t *testing.T) {
	w := newWorld(t)
	c := w.withToken(t, standin.Token)
	for _, repo := range []ci.Repo{"acme", "acme/..", "../user", "acme/widgets/pulls", "acme/widgets?x=", "acme/%2e%2e"} {
		fault{reason: "not a repository's name"}.check(t, errorOf(c.PR(t.Context(), repo, 1)))
	}
	fault{is: ci.ErrNotFound}.check(t, errorOf(c.Jobs(t.Context(), widgets, "../../other")))
	fault{is: ci.ErrNotFound}.check(t, errorOf(c.CanWrite(t.Context(), widgets, "bob/../admin")))
	equal(t, "requests", len(w.Requests("")), 0)
}

func TestAWebPageIsNoAPI(t *testing.T) {
	c := behind(t, func(out http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(out, "<html>") })
	err := errorOf(c.PR(t.Context(), widgets, 1))
	if !strings.Contains(fmt.Sprint(err), "CITRIAGE_GITHUB_API_URL") {
		t.Errorf("%v does not name the setting", err)
	}
}

func TestRegistrationURL(t *testing.T) {
	for api, want := range map[string]string{
		"https://api.github.example":       "https://github.example/organizations/acme/settings/apps/new?state=s",
		"https://api.corp.example/api/v3/": "https://api.corp.example/organizations/acme/settings/apps/new?state=s",
	} {
		equal(t, api, must(New(settings.Settings{GitHubAPIURL: api}))(t).RegistrationURL("acme", "s"), want)
	}
}
