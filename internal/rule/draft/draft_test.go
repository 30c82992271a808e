package draft

import (
	"errors"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/rules"
)

// checked returns the rules of a draft, which must pass check and test with no warning.
func checked(t *testing.T, text string) []rule.Rule {
	t.Helper()
	file, problems := rules.Parse("draft", []byte(text))
	if len(problems) > 0 || len(file.Test()) > 0 {
		t.Fatalf("%s\n%v", text, problems)
	}
	return rule.Of(file).Rules
}

var drafts = []struct{ line, pattern, again, other string }{
	{
		"FATAL: the widget registry is sealed", "FATAL: the widget registry is sealed",
		"12:00:01 fatal: the widget registry is sealed", "FATAL: the widget registry is open",
	},
	{
		"E   SyncError: shard 12 at 10.0.3.7:9000 lost 1.5 GiB after 30s (job a3f9c01d) for good",
		`SyncError: shard \d+ at [\d.,:]+ lost .+ after \S+ \(job \S+\) for good`,
		"SyncError: shard 7 at 10.9.9.10:80 lost 900 MiB after 2s (job 77b0e1f2) for good", "SyncError: shard 7 is fine",
	},
	{
		"cannot seal /home/ci/ws-12/out/app.bin: status 418", `cannot seal /\S+/app\.bin: status 418`,
		"cannot seal /srv/b/app.bin: status 418", "cannot seal /srv/b/app.bin: status 500",
	},
	{
		"src/a.zig:12:3: error: frobnicator   is [unset]", `error: frobnicator\s+is \[unset\]`,
		"lib/b.zig:1:1: error: frobnicator is [unset]", "error: frobnicator is u",
	},
	{
		"vault refused [REDACTED] for 'shop' at 2026-01-02T03:04:05Z", `vault refused .+ for 'shop' at \S+`,
		"vault refused hunter2 for 'shop' at noon", "vault refused hunter2 for 'cart' at noon",
	},
	{"template {{name}} needs .* it's", `template \{\{name\}\} needs \.\* it's`, "a template {{name}} needs .* it's b", "template"},
	{"ошибка: склад закрыт", "ошибка: склад закрыт", "ОШИБКА: склад закрыт", "ошибка"},
}

func TestDraftsMatchTheSameFailureInAnotherRun(t *testing.T) {
	for _, c := range drafts {
		text, err := File(rule.Of(rules.Builtin()), Failure{Line: c.line})
		if err != nil {
			t.Errorf("%s: %v", c.line, err)
			continue
		}
		r := checked(t, text)[0]
		if got := r.Match[0].Regex + r.Match[0].Text; got != c.pattern {
			t.Errorf("%s\n got %s\nwant %s", c.line, got, c.pattern)
		}
		compiled, _ := r.Compile()
		_, again := compiled.Find(logtext.Lines(c.again))
		if _, other := compiled.Find(logtext.Lines(c.other)); !again || other {
			t.Errorf("%s matches the same failure: %v, another: %v", c.pattern, again, other)
		}
	}
}

func TestSeveralFailures(t *testing.T) {
	text, err := File(rule.Of(rules.Builtin()),
		Failure{"Error: name resolution", "network"}, Failure{Line: "Error 1"},
		Failure{"shard 1 was lost", "unknown"}, Failure{"shard 2 was lost", "unknown"})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range checked(t, text) {
		got = append(got, r.ID+" "+r.Category)
	}
	if want := "name-resolution-2 network, shard-was-lost test"; strings.Join(got, ", ") != want || strings.Count(text, "A guess") != 1 {
		t.Errorf("want %s, one of them a guess:\n%s", want, text)
	}
}

func TestALineThatSaysNothingIsRefused(t *testing.T) {
	for _, line := range []string{"", "  ", "Error", "FAILED 12:00:01", "[REDACTED]", "=========", "a3f9c01d 12"} {
		if text, err := File(&rule.Set{}, Failure{Line: line}); !errors.Is(err, ErrTooGeneral) {
			t.Errorf("%q gives %v and\n%s", line, err, text)
		}
	}
}

func FuzzFile(f *testing.F) {
	for _, c := range drafts {
		f.Add(c.line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		if text, err := File(rule.Of(rules.Builtin()), Failure{Line: line}); err == nil {
			checked(t, text)
		}
	})
}
