package web

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/e2e/servetest"
	"github.com/citriage/citriage/internal/store/stats"
	"github.com/citriage/citriage/internal/text/display"
)

func TestTheDemoServesAFortnightThatStatsAgreesWith(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	demo := exec.CommandContext(t.Context(), servetest.Binary(t), "demo", "--serve")
	demo.Env, demo.Stderr = []string{"TMPDIR=" + folder}, t.Output()
	stdout, _ := demo.StdoutPipe()
	if err := demo.Start(); err != nil {
		t.Fatal(err)
	}
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatalf("the demo printed no address: %v", demo.Wait())
	}
	root := strings.TrimSuffix(line, "/\n")

	// A day more than the demo's own fortnight lets midnight pass.
	databases, _ := filepath.Glob(filepath.Join(folder, "*", "citriage.db"))
	printStats := func(args ...string) []byte {
		cmd := exec.Command(servetest.Binary(t), append([]string{"stats", "--days", "15"}, args...)...)
		cmd.Env, cmd.Stderr = []string{"CITRIAGE_DATABASE=" + strings.Join(databases, "")}, t.Output()
		out, err := cmd.Output()
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	var all, one stats.Overview
	if json.Unmarshal(printStats("--format", "json"), &all) != nil || json.Unmarshal(printStats("--format=json", "--repo=acme/storefront"), &one) != nil {
		t.Fatal("stats printed no JSON")
	}
	if all.Failed < 100 || all.Unread != 4 || len(all.Categories) < 8 || one.Failed == 0 || one.Failed >= all.Failed || len(one.FlakyTests) != 1 {
		t.Fatalf("the history is %+v\nand one project's %+v", all, one)
	}
	top, flaky := all.Causes[0], all.FlakyTests[0].Test
	reply{t, &httptest.ResponseRecorder{Body: bytes.NewBuffer(printStats())}}.
		says(display.Number(all.Failed)+" of "+display.Count(all.Jobs, "job")+" failed", top.Fingerprint, "UNEXPLAINED", "no licence seat", flaky, "given up", "(403)")

	overview := fetch(t, root+"/?days=15", "").status(http.StatusOK)
	overview.says("made up", "Failed jobs "+display.Number(all.Failed), "Stuck work 1", top.Title, flaky, "Triage acme/", "given up", "(403)")
	fetch(t, root+overview.link(top.Title), "").says("made up", "Failed jobs "+display.Number(top.Jobs), top.Line)
	unexplained := fetch(t, root+"/unexplained", "")
	fetch(t, root+unexplained.link("Draft a rule"), "").says("made up", "names the cause")
	fetch(t, root+"/unexplained", "rebound.example").status(http.StatusForbidden).lacks("licence")

	if err := errors.Join(demo.Process.Signal(os.Interrupt), demo.Wait()); err != nil {
		t.Errorf("Ctrl-C gave %v", err)
	}
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("the demo left %v behind", left)
	}
}

// fetch asks a running server, under another host's name if one is given.
func fetch(t *testing.T, url, host string) reply {
	t.Helper()
	request, _ := http.NewRequest(http.MethodGet, url, nil)
	request.Host = host
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	recorder := httptest.NewRecorder()
	recorder.WriteHeader(response.StatusCode)
	if _, err := io.Copy(recorder, response.Body); err != nil {
		t.Fatal(err)
	}
	return reply{t, recorder}
}
