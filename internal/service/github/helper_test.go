package github

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/settings"
)

const widgets ci.Repo = "acme/widgets"

// world is a GitHub with one pull request from a fork.
type world struct {
	*standin.GitHub
	repo *standin.Repo
	pr   *standin.PR
}

func newWorld(t *testing.T) world {
	t.Helper()
	t.Parallel()
	server := must(standin.StartGitHub())(t)
	t.Cleanup(server.Close)
	repo := server.Repo(string(widgets))
	return world{server, repo, repo.OpenPR(standin.NewPR{Fork: true})}
}

func (w world) withToken(t *testing.T, token string) *Client {
	return must(New(settings.Settings{GitHubAPIURL: w.APIURL, GitHubToken: token}))(t)
}

func (w world) asApp(t *testing.T) *Client {
	return must(New(settings.Settings{GitHubAPIURL: w.APIURL, GitHubAppID: standin.AppID, GitHubAppKey: standin.AppKey()}))(t)
}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func errorOf[T any](_ T, err error) error { return err }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// fault is what a test expects of an error.
type fault struct {
	reason  string
	is      error
	passing bool
	unclear bool
}

func (want fault) check(t *testing.T, err error) {
	t.Helper()
	got, ok := errors.AsType[*ci.Fault](err)
	if !ok {
		t.Fatalf("got %v, want a Fault", err)
	}
	if !strings.Contains(got.Reason, want.reason) || strings.Contains(got.Reason, "127.0.0.1") {
		t.Errorf("reason is %q, want %q and no address", got.Reason, want.reason)
	}
	if want.is != nil && !errors.Is(err, want.is) {
		t.Errorf("%v is not %v", err, want.is)
	}
	equal(t, "passing", got.Transient, want.passing)
	equal(t, "unclear", errors.Is(err, ci.ErrUnclear), want.unclear)
}
