package jenkins

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/settings"
)

const (
	widgets  = "acme/widgets"
	head     = "1acb54c0000000000000000000000000000000aa"
	otherSHA = "2bdc65d0000000000000000000000000000000bb"
)

// world is a Jenkins, and the settings that reach it.
type world struct {
	*standin.Jenkins
	t      *testing.T
	config settings.Jenkins
}

func newWorld(t *testing.T) *world {
	t.Helper()
	server, err := standin.StartJenkins()
	succeed(t, err)
	t.Cleanup(server.Close)
	return &world{server, t, settings.Jenkins{URL: server.URL, User: standin.JenkinsUser, Token: standin.JenkinsToken}}
}

func (w *world) client(others ...settings.Jenkins) *Client {
	w.t.Helper()
	c, err := New(append(others, w.config))
	succeed(w.t, err)
	return c
}

// add gives Jenkins a build of the head commit.
func (w *world) add(b standin.Build) *standin.Run {
	b.Repo, b.SHA = widgets, head
	return w.Add(b)
}

func (w *world) find(link string) (ci.Build, error) {
	return w.client().Build(w.t.Context(), widgets, head, link)
}

func (w *world) build(link string) ci.Build {
	w.t.Helper()
	build, err := w.find(link)
	succeed(w.t, err)
	return build
}

func (w *world) refuses(link string, kind error) {
	w.t.Helper()
	_, err := w.find(link)
	expectFault(w.t, err, kind, false)
}

// readLog is a ci.BuildLog after reading.
type readLog struct {
	ci.BuildLog
	text string
}

func (w *world) read(c *Client, build ci.Build) []readLog {
	var logs []readLog
	for log := range c.Logs(w.t.Context(), build) {
		var text []byte
		if log.Err == nil {
			text, log.Err = io.ReadAll(log.Text)
		}
		logs = append(logs, readLog{log, string(text)})
	}
	return logs
}

func (w *world) logs(run *standin.Run) []readLog {
	w.t.Helper()
	return w.read(w.client(), w.build(run.URL()))
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// expectFault takes any Fault if kind is nil.
func expectFault(t *testing.T, err, kind error, passing bool) {
	t.Helper()
	fault, isFault := errors.AsType[*ci.Fault](err)
	if !isFault || kind != nil && !errors.Is(err, kind) || fault.Transient != passing || strings.Contains(fault.Reason, "127.0.0.1") {
		t.Errorf("got %#v (%[1]v), want a Fault of %v, passing %t, with no address in its reason", err, kind, passing)
	}
}
