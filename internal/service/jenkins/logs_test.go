package jenkins

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/proptest"
)

// outline lists each log's name, and the reason why it has no text.
func outline(logs []readLog) []string {
	var names []string
	for _, log := range logs {
		if log.Err != nil {
			log.Name += ": " + ci.Reason(log.Err)
		}
		names = append(names, log.Name)
	}
	return names
}

func TestALogCountsOnlyOnceItIsWhole(t *testing.T) {
	w := newWorld(t)
	const text = "Finished: SUCCESS\nthe wrapper goes on\nand on\nerror: at the end\n"
	for _, b := range []standin.Build{{Building: true}, {Unfinished: true}} {
		b.Job, b.Log = "pr", "first\n"+text+text+"the very last line\n"
		run := w.add(b)
		expectFault(t, w.logs(run)[0].Err, ci.ErrUnfinished, true)
		run.Finish()
		w.ForgetRequests()
		log := w.logs(run)[0]
		succeed(t, log.Err)
		same(t, log.text, b.Log+"Finished: FAILURE\n")
		same(t, len(w.Requests("Text")), 1)
	}
}

func TestALogThatEndsWhileItIsRead(t *testing.T) {
	w := newWorld(t)
	run := w.add(standin.Build{Job: "pr", Log: "a\nb\nc\n", Unfinished: true})
	w.front(func(_ http.ResponseWriter, req *http.Request) bool {
		if strings.Contains(req.URL.Path, "progressiveText") {
			run.Finish()
		}
		return false
	})
	expectFault(t, w.logs(run)[0].Err, ci.ErrUnfinished, true)
}

func TestALogThatWillNeverEndIsRead(t *testing.T) {
	w := newWorld(t)
	crashed := standin.Build{Job: "pr", Log: "cut short\n", Crashed: true}
	succeed(t, w.logs(w.add(crashed))[0].Err)

	w.Inject(standin.Fault{Kind: standin.Status, Status: 404, On: "progressiveText"})
	expectFault(t, w.logs(w.add(crashed))[0].Err, ci.ErrUnfinished, true)
	crashed.At = time.Now().Add(-time.Hour)
	succeed(t, w.logs(w.add(crashed))[0].Err)
}

func TestFaultsOfALog(t *testing.T) {
	for _, test := range []struct {
		inject  standin.Fault
		reason  string
		passing bool
	}{
		{standin.Fault{Kind: standin.Status, Status: 401}, "Jenkins refused the bot's credentials (401)", false},
		{standin.Fault{Kind: standin.Status, Status: 403}, "Jenkins denied the bot access (403)", false},
		{standin.Fault{Kind: standin.Status, Status: 404}, "Jenkins does not have it, or hides it from the bot (404)", false},
		{standin.Fault{Kind: standin.Status, Status: 503}, "Jenkins answered with an error (503)", true},
		{standin.Fault{Kind: standin.Cut}, "the reply from Jenkins was cut off", true},
	} {
		w := newWorld(t)
		test.inject.On = "consoleText"
		w.Inject(test.inject)
		err := w.logs(w.add(standin.Build{Job: "pr"}))[0].Err
		expectFault(t, err, nil, test.passing)
		same(t, ci.Reason(err), test.reason)
	}
}

func TestASignInPageIsNoLog(t *testing.T) {
	w := newWorld(t)
	w.front(func(out http.ResponseWriter, req *http.Request) bool {
		isLog := strings.HasSuffix(req.URL.Path, "consoleText")
		if isLog {
			_, _ = io.WriteString(out, "<html>Sign in")
		}
		return isLog
	})
	expectFault(t, w.logs(w.add(standin.Build{Job: "pr"}))[0].Err, ci.ErrDenied, false)
}

func TestEndings(t *testing.T) {
	w := newWorld(t)
	for _, test := range []struct {
		build  standin.Build
		state  ci.State
		ending ci.Ending
	}{
		{standin.Build{Result: "SUCCESS"}, ci.Passed, ""},
		{standin.Build{Result: "FAILURE", Log: "Aborted by a script\n"}, ci.Failed, ""},
		{standin.Build{Result: "UNSTABLE"}, ci.Failed, ci.Unstable},
		{standin.Build{Result: "NOT_BUILT"}, ci.Skipped, ci.NotBuilt},
		{standin.Build{Result: "NOT_BUILT", Interruption: standin.ByNewerBuild}, ci.Skipped, ci.Superseded},
		{standin.Build{Result: "ABORTED", Interruption: standin.ByTimeout}, ci.Failed, ci.TimedOut},
		{standin.Build{Result: "ABORTED", Interruption: standin.ByUser}, ci.Skipped, ci.Stopped},
		{standin.Build{Result: "ABORTED"}, ci.Skipped, ci.Cancelled},
		{standin.Build{Result: "ABORTED", Log: "[2026-01-02T03:04:05.678Z] Aborted by Ada\r\n"}, ci.Skipped, ci.Stopped},
		{standin.Build{Result: "ABORTED", Log: "Superseded by #8\n"}, ci.Skipped, ci.Superseded},
		{standin.Build{Result: "ABORTED", Log: "Build timed out (after 3 minutes). Marking the build as aborted.\nBuild was aborted\n"}, ci.Skipped, ci.TimedOut},
	} {
		test.build.Job = "pr"
		log := w.logs(w.add(test.build))[0]
		same(t, fmt.Sprint(test.build.Result, log.Build.State, log.Ending()), fmt.Sprint(test.build.Result, test.state, test.ending))
	}
}

func TestFailingChildrenAreFollowed(t *testing.T) {
	w := newWorld(t)
	w.SetDisplayName("qa", "Quality")
	top := w.add(standin.Build{Job: "m", Number: 5})
	linux := w.Add(standin.Build{Parent: top, Config: "os=linux"})
	w.Add(standin.Build{Parent: top, Config: "os=mac", Result: "SUCCESS"})
	w.Add(standin.Build{Parent: top, Config: "os=bsd", Result: "ABORTED"})
	w.Add(standin.Build{Parent: top, Config: "os=old", Number: 4})
	w.Add(standin.Build{Parent: top, Job: "docs", Result: "SUCCESS"})
	w.Add(standin.Build{Parent: top, Job: "deploy", Building: true})
	w.Add(standin.Build{Parent: top, Job: "e2e/feature%2Fx", Result: "UNSTABLE"})
	w.Add(standin.Build{Parent: linux, Job: "qa/gpu", Log: "out of memory"})

	logs := w.logs(top)
	same(t, outline(logs), []string{"", "os=linux", "qa/gpu", "e2e/feature%2Fx"})
	same(t, []string{logs[2].Parent, logs[2].text}, []string{logs[1].Build.Key, "out of memory\nFinished: FAILURE\n"})
	same(t, len(w.Requests("os=mac"))+len(w.Requests("job/docs")), 0)
}

func TestALogCannotClaimAChild(t *testing.T) {
	w := newWorld(t)
	secret := w.Add(standin.Build{Job: "secret", Parent: w.add(standin.Build{Job: "pr", Number: 1})})
	top := w.add(standin.Build{Job: "pr", Number: 2, Log: "Starting building: secret #1\nStarting building: pr #2\n" +
		"Starting building: .. » script #1\nBuild gone #3 completed: FAILURE\n"})
	same(t, outline(w.logs(top)), []string{
		"", "secret: Jenkins does not show that this job started that build", "gone: Jenkins does not have it, or hides it from the bot (404)",
	})
	same(t, secret.LogFetches(), 0)
	same(t, top.LogFetches(), 1)
}

func TestChildrenThatOnlyTheAPINames(t *testing.T) {
	w := newWorld(t)
	top := w.add(standin.Build{Job: "pr"})
	for _, job := range []string{"phase", "triggered", "a/step"} {
		w.Add(standin.Build{Job: job, Parent: top})
	}
	w.front(func(out http.ResponseWriter, req *http.Request) bool {
		body, found := map[string]string{
			"/jenkins/job/pr/1/consoleText": "Finished: FAILURE\n",
			"/jenkins/job/pr/1/api/json": `{"result": "FAILURE", "subBuilds": [{"url": "job/phase/1/"}], "actions": [null,
				{"revision": "of another type"}, {"revision": {"hash": "` + head + `"}},
				{"triggeredBuilds": [null, {"url": "http://internal.example:8080/job/triggered/1/"}]},
				{"downstreamBuilds": [{"jobFullName": "a/step", "buildNumber": 1}, {"jobFullName": "queued", "buildNumber": null}]}]}`,
		}[req.URL.Path]
		if found {
			_, _ = io.WriteString(out, body)
		}
		return found
	})
	same(t, slices.Sorted(slices.Values(outline(w.logs(top)))), []string{"", "a/step", "phase", "triggered"})
}

func TestChildrenAreBounded(t *testing.T) {
	w := newWorld(t)
	wide, deep := w.add(standin.Build{Job: "wide"}), w.add(standin.Build{Job: "deep"})
	last := deep
	for i := range maxChildLogs + 5 {
		w.Add(standin.Build{Parent: wide, Config: fmt.Sprint("n=", i)})
		last = w.Add(standin.Build{Parent: last, Job: "deep", Log: "Starting building: deep #1\n"})
	}
	for top, children := range map[*standin.Run]int{wide: maxChildLogs, deep: maxDepth} {
		logs := w.logs(top)
		same(t, len(logs), 1+children+1)
		expectFault(t, logs[len(logs)-1].Err, ci.ErrTooLarge, false)
	}

	var claims strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&claims, "Starting building: a » b » c%d #1\n", i)
	}
	w.ForgetRequests()
	w.logs(w.add(standin.Build{Job: "pr", Log: claims.String()}))
	if asked := len(w.Requests("")); asked > 2*maxLookups+10 {
		t.Errorf("a log made the bot send %d requests", asked)
	}
}

func TestNotesDoNotDependOnChunks(t *testing.T) {
	text := []byte("Starting building: a » b #5\n" + strings.Repeat("x", 2*maxHintBytes) + "Starting building: long #1\n" +
		"[2026-01-02T03:04:05.678Z] [linux] Build a » b #5 completed: FAILURE\r\n\nAborted by Ada\n")
	proptest.Check(t, func(t *rapid.T) {
		var n logHints
		for chunk := range slices.Chunk(text, rapid.IntRange(1, len(text)).Draw(t, "size")) {
			n.scan(chunk)
		}
		if !slices.Equal(n.mentions, []mention{{"a » b #5", "FAILURE"}}) || n.ending != ci.Stopped {
			t.Fatalf("got %v, %q", n.mentions, n.ending)
		}
	})
}

func BenchmarkNotes(b *testing.B) {
	text := []byte(strings.Repeat("[2026-01-02T03:04:05.678Z] tests/unit/test_load.py::test_func PASSED [ 12%]\n", 4000))
	b.SetBytes(int64(len(text)))
	var n logHints
	for b.Loop() {
		n.scan(text)
	}
}

func TestAFullServerIsNotWaitedFor(t *testing.T) {
	w, other := newWorld(t), newWorld(t)
	link := w.add(standin.Build{Job: "pr"}).URL()
	c := w.client(other.config)
	slots := c.serverOf(link).slots
	slots.turnover = 0
	for range maxInFlight - 1 {
		_, err := slots.take(t.Context())
		succeed(t, err)
	}
	build, err := c.Build(t.Context(), widgets, head, link)
	succeed(t, err)
	for range c.Logs(t.Context(), build) {
		_, err = c.Build(t.Context(), widgets, head, link)
		expectFault(t, err, ci.ErrUnfinished, true)
		_, err = c.Build(t.Context(), widgets, head, other.add(standin.Build{Job: "pr"}).URL())
		succeed(t, err)
	}
	// One slot serves for a whole walk, if each request gives it back.
	succeed(t, w.read(c, w.build(w.add(standin.Build{Job: "pr", Crashed: true}).URL()))[0].Err)
	same(t, len(slots.taken), maxInFlight-1)
}

func TestASlotIsWaitedForWhileSlotsTurnOver(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlots()
		for range maxInFlight - 1 {
			_, err := s.take(t.Context())
			succeed(t, err)
		}
		// The last in this line waits for several times the turnover.
		var line sync.WaitGroup
		for range 10 {
			line.Go(func() {
				release, err := s.take(t.Context())
				if err != nil {
					t.Error(err)
					return
				}
				time.Sleep(turnover / 3)
				release()
			})
		}
		line.Wait()
	})
}

func TestFaultsNeverPassForAWholeStory(t *testing.T) {
	w := newWorld(t)
	w.SetDisplayName("qa", "Quality")
	top := w.add(standin.Build{Job: "m", Log: "a\nb\n"})
	w.Add(standin.Build{Parent: w.Add(standin.Build{Parent: top, Config: "os=linux"}), Job: "qa/gpu", Log: "out of memory\n"})
	c, build := w.client(), w.build(top.URL())
	story := func() (text string, err error) {
		for _, log := range w.read(c, build) {
			text, err = text+log.text, cmp.Or(err, log.Err)
		}
		return text, err
	}
	want, err := story()
	succeed(t, err)
	for seed := range uint64(40) {
		w.Chaos(seed, 0.15, standin.Fault{Kind: standin.Cut}, standin.Fault{Kind: standin.LostReply}, standin.Fault{Kind: standin.Status, Status: 502})
		if got, err := story(); ci.IsPermanent(err) || err == nil && got != want {
			t.Fatalf("seed %d: got %q, %v", seed, got, err)
		}
	}
}
