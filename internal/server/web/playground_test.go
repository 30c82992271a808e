package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/rules"
)

const (
	solverLog = "+ make solve\nsolver: loading the plan\n" + noSeat + "\nmake: *** [Makefile:3: solve] Error 1\n"
	seatRule  = `version: 1
rules:
  - id: no-seat
    category: service
    title: No licence seat
    match: [{text: no licence seat}]
`
)

func TestADraftNamesTheFailureInAnotherRun(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.record("acme/widgets", unnamed("1:seat", noSeat))
	page := s.get(s.get("/unexplained").link("Draft a rule")).status(http.StatusOK).says("names the cause at line 2")
	other := strings.Replace(solverLog, "8dae069a7157", "03c4a2b5f6b8", 1)
	s.play(fields{"log": other, "rules": page.textArea("rules")}).says("names the cause at line 3").lacks("unexplained", "Line ")
}

func TestADraftJoinsRulesOfAnyLayout(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	const other = "- {id: other, category: test, title: Other, match: [{text: other trouble}]}\n"
	for text, want := range map[string]int{
		"":                                   1,
		"version: 1\ndisable: [disk-full]":   1,
		"version: 1\r\nrules:\r\n  " + other: 2,
		"version: 1\nrules:\n" + other:       2,
		"rules:\n    " + other + "version: 1\ndisable: [disk-full]\n": 2,
	} {
		drafted := s.play(fields{"log": solverLog, "rules": text, "draft": "3"}).says("names the cause at line 3").textArea("drafted")
		f, problems := rules.Parse("drafted", []byte(drafted))
		if f == nil || len(rule.Of(f).Entries) != want || strings.Contains(text, "disable") != (len(rule.Of(f).Disable) == 1) {
			t.Errorf("%q became:\n%s\n%v", text, drafted, problems)
		}
	}
	for reason, form := range map[string]fields{
		"Fix the rules":        {"log": solverLog, "draft": "3", "rules": "rules: ["},
		"would not fit":        {"log": solverLog, "draft": "3", "rules": "{version: 1, rules: []}"},
		"line says too little": {"log": "Error 1\n", "draft": "1"},
	} {
		s.play(form).says(reason).lacks(`id="drafted"`)
	}
}

func TestThePlaygroundSaysWhatBecameOfARule(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	edit := func(old, text string) string { return strings.Replace(seatRule, old, text, 1) }
	for _, c := range []struct {
		rules, job string
		want       []string
	}{
		{seatRule, "", []string{
			"no-seat names the cause at line 3", "Findings", "No licence seat",
			"Matched lines 1 + make solve", noSeat + " no-seat names the cause 4 make", "The comment", "No licence seat · service",
		}},
		{edit("match:", "macth:"), "", []string{"Line 6:", `did you mean "match"?`, "read without these rules", "unexplained"}},
		{seatRule + "    examples: {match: [another line]}\n", "", []string{"Line 7:", "the example should match", "no-seat names the cause"}},
		{edit("text: no licence seat", "regex: 'no licence seat is free for job'"), "", []string{"no-seat matches no line. Line 3 came close"}},
		{seatRule + "    unless: [{text: ticket}]\n", "", []string{"no-seat matches line 3, but", "did not count"}},
		{seatRule + "    when: {jobs: [gpu]}\n", "cpu", []string{"no-seat is for other jobs"}},
		{seatRule + "    when: {jobs: [gpu]}\n", "gpu", []string{"no-seat names the cause"}},
		{seatRule + "disable: [no-seat]\n", "", []string{"no-seat is disabled"}},
	} {
		s.play(fields{"log": solverLog, "rules": c.rules, "job": c.job}).status(http.StatusOK).says(c.want...)
	}
	s.play(fields{"rules": "version: 7"}).says("Line 1:").lacks("Findings")
}

func TestThePlaygroundHasTheRulesInForce(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.record("Acme/Widgets")
	folder := t.TempDir()
	s.folder = file.NewFolder(folder)
	for name, text := range map[string]string{"seats.yaml": seatRule, "broken.yaml": "rules: ["} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for source, text := range map[string]string{
		"broken.yaml":  "version: 1\nredact: [{text: the plan}]",
		"acme/.github": "version: 1\nrules: [{id: no-seat, title: Seats are scarce, advice: Wait a little.}]",
		"acme/widgets": "version: 1\nrules: [{id: no-seat, title: Widgets need a seat}]",
	} {
		if err := s.Store.SaveGoodRules(context.Background(), source, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	s.play(fields{"log": solverLog}).says("those of broken.yaml, those of seats.yaml.", "No licence seat").lacks("the plan")
	s.play(fields{"log": solverLog, "repo": "acme/widgets"}).says("those of Acme/.github", "Widgets need a seat", "Wait a little.")
	s.play(fields{"log": solverLog, "repo": "acme/other"}).status(http.StatusBadRequest).says("Unknown repository")
}

func TestSecretsAroundAMatchAreRedacted(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.Settings.AdminPassword = "correct-horse"
	keyLine := strings.Repeat("MIIEvQIBADANBgkq", 4)
	log := "-----BEGIN " + "PRIVATE KEY-----\n" + strings.Repeat(keyLine+"\n", 8) + noSeat + " of correct-horse\nDB_PASSWORD=swordfish9\n"
	s.play(fields{"file": log, "rules": seatRule, "draft": "10"}).says("Matched lines", "[REDACTED]").lacks(keyLine[:20], "correct-horse", "swordfish9")
}

func TestManyMatchesLeaveRoomForTheCause(t *testing.T) {
	t.Parallel()
	log := strings.Repeat("cache: warming up\n", 500) + noSeat + "\n"
	noisy := seatRule + "  - {id: noisy, category: test, title: Noisy, priority: 0, match: [{text: warming up}]}\n"
	newSite(t, "").play(fields{"log": log, "rules": noisy}).says("Matched lines", "501 "+noSeat+" no-seat names the cause", "Left out: 495")
}

func TestUploads(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(packer, solverLog)
	_ = packer.Close()
	s.play(fields{"file": packed.String(), "log": "pasted: error: not this one", "rules": seatRule}).
		says("in 4 lines of console.log", "Matched lines", noSeat).lacks("not this one")
	s.play(fields{"file": "\x89PNG\r\n\x1a\n" + strings.Repeat("\x00\x01", 500)}).says("The log cannot be read: not a log")
	s.play(fields{"file": ""}).says("The log is empty")
	s.play(fields{"file": strings.Repeat("x", maxForm)}).status(http.StatusRequestEntityTooLarge).says("up to 32 MiB", "gzip")

	cut := fields{"log": solverLog}.request()
	cut.Body = io.NopCloser(io.LimitReader(cut.Body, cut.ContentLength-70))
	s.send(cut).status(http.StatusBadRequest).says("did not arrive whole")
	s.send(httptest.NewRequest(http.MethodPost, "/playground", strings.NewReader("log=x"))).status(http.StatusUnsupportedMediaType)
}

func TestThePlaygroundBoundsItsWork(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.trialTime = 0
	s.play(fields{"log": solverLog}).status(http.StatusUnprocessableEntity).says("took too long")
	for range maxTrials {
		s.trials.TryAcquire(1)
	}
	s.play(fields{"log": solverLog}).status(http.StatusServiceUnavailable).says("busy")
}
