package standin

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/citriage/citriage/webhook"
)

// The clients' tests cover the rest. These are habits that other tests take on trust.

func start(t *testing.T) (*GitHub, *Repo) {
	t.Helper()
	g, err := StartGitHub()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(g.Close)
	return g, g.Repo("acme/widgets")
}

func (g *GitHub) get(t *testing.T, path string) (status int, body string) {
	t.Helper()
	req, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, g.APIURL+"repos/acme/widgets"+path, nil)
	req.Header.Set("Authorization", "Bearer "+Token)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	text, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(text)
}

func TestDeliveriesAreSignedAndUnderstood(t *testing.T) {
	g, repo := start(t)
	var got []string
	handler, err := webhook.NewHandler("secret", func(_ context.Context, e webhook.Event) error {
		got = append(got, fmt.Sprint(e.Name, " ", e.PR, " ", e.Branches))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	receiver := httptest.NewServer(handler)
	defer receiver.Close()

	pr := repo.OpenPR(NewPR{Fork: true})
	repo.SetStatus(pr.Head(), CommitStatus{State: "error"})
	repo.SetActionsJob(repo.Head(DefaultBranch), ActionsJob{Name: "test", Conclusion: "failure"})
	pr.Say("bob", "/triage")
	if err := g.Deliver(t.Context(), receiver.URL, "secret"); err != nil {
		t.Fatal(err)
	}
	if want := []string{"pull_request 1 []", "status 0 []", "check_run 0 [main]", "issue_comment 1 []"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	pr.Close()
	if err := g.Deliver(t.Context(), receiver.URL, "another"); err == nil {
		t.Error("a delivery under another secret went through")
	}
}

func TestTheCommitLookupMissesForks(t *testing.T) {
	g, repo := start(t)
	for _, fork := range []bool{false, true} {
		if _, body := g.get(t, "/commits/"+repo.OpenPR(NewPR{Fork: fork}).Head()+"/pulls"); (body == "[]") != fork {
			t.Errorf("fork %t: got %s", fork, body)
		}
	}
}

func TestARequestDuringALimitIsCounted(t *testing.T) {
	g, _ := start(t)
	g.Inject(Fault{Kind: SecondaryLimit, For: time.Hour, Times: 1})
	g.get(t, "")
	g.mu.Lock()
	g.accountOf(TokenUser).since = time.Now().Add(-time.Minute)
	g.mu.Unlock()
	if status, _ := g.get(t, ""); status != http.StatusForbidden || g.Disobeyed() != 1 {
		t.Errorf("status %d, and %d requests disobeyed", status, g.Disobeyed())
	}
}

func TestASeedFixesTheFaults(t *testing.T) {
	g, _ := start(t)
	draw := func(seed uint64) (statuses string) {
		g.Chaos(seed, 0.5, Fault{Kind: Status, Status: 500}, Fault{Kind: Status, Status: 502}, Fault{Kind: Stall, On: "/other"})
		for range 30 {
			status, _ := g.get(t, "")
			statuses += fmt.Sprint(status, " ")
		}
		return statuses
	}
	first := draw(1)
	if first != draw(1) || first == draw(2) || !strings.Contains(first, "200") || !strings.Contains(first, "502") {
		t.Errorf("seed 1 gave %s", first)
	}
}
