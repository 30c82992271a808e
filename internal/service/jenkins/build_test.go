package jenkins

import (
	"errors"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/settings"
)

func TestBuildOfAMerge(t *testing.T) {
	w := newWorld(t)
	start := time.UnixMilli(1_700_000_000_000).UTC()
	run := w.add(standin.Build{Job: "w/PR-7", Number: 3, Plugin: standin.BranchSource, BaseSHA: otherSHA, StartedAt: start, At: start.Add(time.Minute)})
	same(t, w.build(run.URL()), ci.Build{
		Key: run.URL() + "@1700000000000", Repo: widgets, Job: "w/PR-7", Number: 3, URL: run.URL(), State: ci.Failed,
		SHA: head, BaseSHA: otherSHA, StartedAt: start, FinishedAt: start.Add(time.Minute),
	})
}

func TestMissingCredentialsAreNamed(t *testing.T) {
	w := newWorld(t)
	w.config.User, w.config.Token = "", ""
	_, err := w.find(w.add(standin.Build{Job: "pr"}).URL())
	same(t, ci.Reason(err), "Jenkins wants a sign-in, and the bot has no credentials for it (403)")
}

func TestTestFailures(t *testing.T) {
	w := newWorld(t)
	matrix := w.add(standin.Build{Job: "m"})
	child := w.add(standin.Build{Parent: matrix, Config: "os=linux", Tests: []standin.TestCase{
		{Class: "a.B", Name: "old", Message: "boom", Trace: "at B"}, {Name: "new", Status: "REGRESSION"},
		{Name: "fixed", Status: "FIXED"}, {Name: "passed", Status: "PASSED"}, {Name: "skipped", Status: "SKIPPED"},
	}})
	failed := []ci.TestFailure{{Class: "a.B", Name: "old", Message: "boom", Trace: "at B"}, {Name: "new"}}
	for run, want := range map[*standin.Run][]ci.TestFailure{matrix: failed, child: failed, w.add(standin.Build{Job: "no-report"}): nil} {
		got, err := w.client().TestFailures(t.Context(), w.build(run.URL()))
		succeed(t, err)
		same(t, got, want)
	}
}

func TestLatestOfPair(t *testing.T) {
	w := newWorld(t)
	w.config.Pairs = map[string]string{"pr": "nightly", "check": "branches/{branch}", "leak": "secret"}
	w.Add(standin.Build{Job: "secret", Repo: "acme/secret"})
	for _, job := range []string{"w/main", "w/release%2F1", "branches/release%2F1", "nightly"} {
		w.add(standin.Build{Job: job, Branch: map[string]string{"nightly": "main"}[job]})
		w.add(standin.Build{Job: job, Building: true})
	}
	for _, test := range []struct {
		job, base, want string
		err             error
	}{
		{"w/PR-7", "main", "w/main", nil},
		{"w/PR-7-merge", "release/1", "w/release%2F1", nil},
		{"pr", "main", "nightly", nil},
		{"check", "release/1", "branches/release%2F1", nil},
		{"pr", "release/1", "", ci.ErrNotFound},
		{"w/PR-7", "unbuilt", "", ci.ErrNotFound},
		{"w/PR-7", "..", "", ci.ErrNotFound},
		{"w/lint", "main", "", ci.ErrNotFound},
		{"leak", "main", "", ci.ErrUntrusted},
	} {
		got, err := w.client().LatestOfPair(t.Context(), w.build(w.add(standin.Build{Job: test.job}).URL()), test.base)
		if !errors.Is(err, test.err) || got.Job != test.want || err == nil && got.Number != 1 {
			t.Errorf("%v: got %s #%d, %v", test, got.Job, got.Number, err)
		}
	}
}

func (w *world) rebuild(b standin.Build) error {
	return w.client().Rebuild(w.t.Context(), w.build(w.add(b).URL()))
}

func TestRebuildRepeatsTheParameters(t *testing.T) {
	for _, secret := range []string{standin.JenkinsToken, standin.JenkinsPassword} {
		w := newWorld(t)
		w.config.Token = secret
		succeed(t, w.rebuild(standin.Build{Job: "w/feature%2Fx"}))
		succeed(t, w.rebuild(standin.Build{Parent: w.add(standin.Build{Job: "m"}), Config: "os=linux"}))
		succeed(t, w.rebuild(standin.Build{Job: "p", Parameters: map[string]string{
			"ARGS": "-k 'a & b'\n", "GPU": "true", "EMPTY": "", "KEY": standin.PasswordParameter,
		}}))
		same(t, w.Triggers(), []standin.Trigger{
			{Job: "w/feature%2Fx", Parameters: map[string]string{}},
			{Job: "m", Parameters: map[string]string{}},
			{Job: "p", Parameters: map[string]string{"ARGS": "-k 'a & b'\n", "GPU": "true", "EMPTY": ""}},
		})
	}
}

func TestRebuildOfAJobThatGainedParameters(t *testing.T) {
	w := newWorld(t)
	first := w.build(w.add(standin.Build{Job: "p"}).URL())
	w.add(standin.Build{Job: "p", Parameters: map[string]string{"A": "1"}})
	succeed(t, w.client().Rebuild(t.Context(), first))
	same(t, len(w.Triggers()), 1)
}

func TestRebuildsThatAreRefused(t *testing.T) {
	w := newWorld(t)
	w.Disable("off")
	expectFault(t, w.rebuild(standin.Build{Job: "pr", Plugin: standin.PullRequestBuilder}), ci.ErrNeedsPhrase, false)
	expectFault(t, w.rebuild(standin.Build{Job: "p", Parameters: map[string]string{"F": standin.FileParameter}}), nil, false)
	same(t, ci.Reason(w.rebuild(standin.Build{Job: "off"})), "that Jenkins job is disabled (409)")
	w.Inject(standin.Fault{Kind: standin.Status, Status: 403, Method: "POST"})
	expectFault(t, w.rebuild(standin.Build{Job: "denied"}), ci.ErrDenied, false)
	same(t, len(w.Triggers()), 0)
}

func TestEachServerHasItsOwnTriggerPhrase(t *testing.T) {
	c, err := New([]settings.Jenkins{
		{URL: "https://ci.example/", TriggerPhrase: "retest"},
		{URL: "https://ci.example/gpu", TriggerPhrase: "rerun gpu"},
	})
	succeed(t, err)
	for root, want := range map[string]string{"ci.example": "retest", "ci.example/gpu": "rerun gpu", "other.example": ""} {
		same(t, c.TriggerPhrase(ci.Build{URL: "https://" + root + "/job/pr/1/"}), want)
	}
}

func TestAnUnclearRebuildIsSentOnce(t *testing.T) {
	for _, fault := range []standin.Fault{{Kind: standin.LostReply}, {Kind: standin.Status, Status: 504}} {
		w := newWorld(t)
		fault.Method = "POST"
		w.Inject(fault)
		expectFault(t, w.rebuild(standin.Build{Job: "pr"}), ci.ErrUnclear, true)
		same(t, len(w.Requests("POST")), 1)
	}
}
