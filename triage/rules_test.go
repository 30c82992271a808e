package triage_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
)

func withRules(tb testing.TB, yaml string) *triage.Analyzer {
	tb.Helper()
	file, problems := rules.Parse("triage.yaml", []byte("version: 1\n"+yaml))
	if file == nil {
		tb.Fatal(problems)
	}
	analyzer, err := triage.New(rules.Merge(rules.Builtin(), file))
	if err != nil {
		tb.Fatal(err)
	}
	return analyzer
}

func mine(keys string) string {
	return "rules: [{id: mine, category: service, title: Mine, " + keys + "}]\n"
}

var failedTest = lines("py312: commands[0]> pytest", "=== FAILURES ===", "___ test_load ___", "",
	"    def test_load():", `        hint = "volume is gone"`, ">       load()", "E       KeyError: 'rows'", "", "tests/data/test_io.py:7: KeyError",
	"--- Captured stderr call ---", "mount timed out", "=== short test summary info ===", "FAILED tests/data/test_io.py::test_load - KeyError: 'rows'",
	"=== 1 failed in 0.10s ===", "py312: exit 1 (0.20 seconds) /ci> pytest pid=7")

func TestUsersRules(t *testing.T) {
	const unchanged, renamed = "uncaught-exception", "mine"
	for _, c := range []struct{ name, yaml, log, want string }{
		{"names a site", mine("match: [{text: keyerror}]"), failedTest, renamed},
		{"sees captured output", mine("match: [{text: mount timed out}]"), failedTest, renamed},
		{"does not see quoted source", mine("match: [{text: volume is gone}]"), failedTest, unchanged},
		{"loses to a higher priority", mine("priority: 1, match: [{text: keyerror}]"), failedTest, unchanged},
		{"wins a tie", mine("priority: 45, match: [{text: no module named}]"), "ModuleNotFoundError: No module named 'yaml'", renamed},
		{"marks a site of its own", mine("match: [{text: licence lapsed}]"), lines("licence lapsed", "going on", "a.c:1:2: error: expected ';'"), "mine c-compile-error"},
		{"the higher priority comes first", "rules: [{id: mine, category: service, title: A, priority: 90, match: [{text: lapsed}]}, {id: other, category: service, title: B, match: [{text: sealed}]}]", lines("licence lapsed", "going on", "shard sealed"), "mine other"},
		{"not in a step that passed", mine("match: [{text: licence lapsed}]"), lines("$ a", "licence lapsed", `The command "a" exited with 0.`, diskFull), "disk-full"},
		{"with no literal", mine(`match: [{regex: '^[A-Z]{3}\d{5}$'}]`), lines("ABC12345", "bye"), renamed},
		{"sequence", mine("match: [{sequence: [{text: mounting}, {text: gave up}], within: 2}]"), lines("mounting", "wait", "gave up"), renamed},
		{"sequence too far apart", mine("match: [{sequence: [{text: mounting}, {text: gave up}], within: 1}]"), lines("mounting", "wait", "gave up"), ""},
		{"unless nearby", mine("match: [{text: gave up}], unless: [{text: optional, within: 1}]"), lines("gave up", "it is optional"), ""},
		{"a weak rule skips a warning", mine("priority: 20, match: [{text: 'warning: gear'}]"), "warning: gear is worn", ""},
		{"unless its pattern is for one", mine("priority: 20, match: [{text: gear, on_warning: true}]"), "warning: gear is worn", renamed},
		{"when steps", mine("match: [{text: keyerror}], when: {steps: ['py3*']}"), failedTest, renamed},
		{"when other steps", mine("match: [{text: keyerror}], when: {steps: [docs]}"), failedTest, unchanged},
		{"when tests", mine("match: [{text: keyerror}], when: {tests: ['tests/data/**']}"), failedTest, renamed},
		{"when other tests", mine("match: [{text: keyerror}], when: {tests: ['tests/ui/**']}"), failedTest, unchanged},
		{"when jobs and repos", mine("match: [{text: keyerror}], when: {jobs: ['gpu-*'], repos: ['acme/*']}"), failedTest, renamed},
		{"when other jobs", mine("match: [{text: keyerror}], when: {jobs: [cpu]}"), failedTest, unchanged},
		{"ignore", "ignore: [{text: model.bin}]", lines(oddFailure, diskFull), ""},
		{"disable", "disable: [uncaught-exception]", failedTest, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			options := triage.Options{Failed: true, Jobs: []string{"gpu-tests"}, Repo: "acme/shop"}
			var got []string
			for _, finding := range agreeWithOracle(t, withRules(t, c.yaml), []byte(c.log), options, 64).Findings {
				got = append(got, finding.Rule)
			}
			if len(got) == 0 || strings.Join(got, " ") != c.want {
				t.Errorf("got the rules %q, want %q", got, c.want)
			}
		})
	}
}

func asJSON(t *testing.T, report *triage.Report) string {
	t.Helper()
	text, err := json.Marshal(report)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestSecretsReachNoField(t *testing.T) {
	const secret = "s3cr3tVa1ue9"
	analyzer := withRules(t, mine(`match: [{regex: 'login as \S+?(?P<who>s3cr\w+)'}]`)+`redact: [{regex: 'corp-\w+'}]`)
	for name, log := range map[string]string{
		"a title":          "error: cannot use API_TOKEN=" + secret,
		"a long line":      "error: " + strings.Repeat("x ", 112) + "API_TOKEN=" + secret + strings.Repeat(" y", 300),
		"part of a URL":    "login as https://bob:" + secret + "@git.example.com/",
		"a user's pattern": "error: no route to corp-" + secret,
		"a test's id":      strings.ReplaceAll(failedTest, "test_load", "test_load[password="+secret+"]"),
		"a step's name":    lines(run("deploy --token="+secret, oddFailure, "##[error]Process completed with exit code 1.")),
		"a split word":     "error: cannot use API_TO\x01KEN=" + secret,
		"a private key": lines("-----BEGIN RSA PRIVATE KEY-----", strings.Repeat(strings.Repeat("MIIEow", 9)+secret+"\n", 20)+secret,
			"-----END RSA PRIVATE KEY-----", "error: bad key"),
	} {
		report := analyze(t, analyzer, []byte(log), triage.Options{Failed: true})
		if text := asJSON(t, report); len(report.Findings) == 0 || strings.Contains(text, secret[:5]) {
			t.Errorf("%s: %s", name, text)
		}
	}
	own := analyze(t, analyzer, []byte("error: rejected "+secret), triage.Options{Failed: true, Secrets: []string{secret}})
	if text := asJSON(t, own); strings.Contains(text, secret) {
		t.Errorf("the bot's own secret: %s", text)
	}
}

func TestHiddenExcerptsLeaveNoTextFromTheLog(t *testing.T) {
	analyzer := withRules(t, "comment: {excerpts: false}")
	for _, log := range []string{failedTest, oddFailure, noHost} {
		report := analyze(t, analyzer, []byte(log), triage.Options{Failed: true})
		text := asJSON(t, report)
		for _, word := range []string{"py312", "test_load", "test_io", "KeyError", "sprocket", "files.example.com"} {
			if len(report.Findings) != 1 || strings.Contains(text, word) {
				t.Errorf("%q is in %s", word, text)
			}
		}
	}
	digest := func(log string) string {
		return analyze(t, analyzer, []byte(log), triage.Options{}).Findings[0].TestsDigest
	}
	if digest(failedTest) == digest(strings.ReplaceAll(failedTest, "test_load", "test_save")) {
		t.Error("hidden tests cannot be told apart")
	}
}

func TestFingerprints(t *testing.T) {
	of := func(analyzer *triage.Analyzer, log string) string {
		return analyze(t, analyzer, []byte(log), triage.Options{Failed: true}).Findings[0].Fingerprint
	}
	if of(builtin(), failedTest) != of(withRules(t, mine("match: [{text: mount timed out}]")), strings.ReplaceAll(failedTest, "test_load", "test_save")) {
		t.Error("another test and another rule changed the fingerprint")
	}
	const gate = "ERROR: Coverage failure: total of %d is less than fail-under=80"
	if of(builtin(), fmt.Sprintf(gate, 79)) == of(builtin(), fmt.Sprintf(gate, 41)) {
		t.Error("a branch just under a gate hides a fall far below it")
	}
	for _, pair := range [][2]string{
		{"a.c:1:2: error: unknown type name 'gear'\n", "b.c:9:2: error: expected ';'\n"},
		{"a.py:1:1: F401 'os' imported but unused\n", "b.py:2:1: F401 'sys' imported but unused\n"},
		{"would reformat /ci/a.py\n", "would reformat /ci/b.py\n"},
		{"Problems:\n  about.html links to nowhere\n", "  team.html links to nowhere\n"},
		{"gears/spin ... FAIL\n", "gears/oil ... FAIL\n"},
	} {
		if of(builtin(), pair[0]) == of(builtin(), pair[0]+pair[1]) {
			t.Errorf("an old complaint hides the new %q", pair[1])
		}
	}
}

func TestExplanation(t *testing.T) {
	analyzer := withRules(t, mine("match: [{text: model.bin}], unless: [{text: writing}]"))
	log := lines("$ a", noHost, `The command "a" exited with 0.`, "$ b", diskFull, `The command "b" exited with 1.`)
	_, trace, err := analyzer.Explain(t.Context(), strings.NewReader(log), triage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	reasons := map[string]string{}
	for _, match := range trace.Matches {
		reasons[match.Rule] = match.Reason
	}
	for rule, want := range map[string]string{"name-resolution": "its step passed", "mine": "it was vetoed by its unless, on line 5", "disk-full": ""} {
		if got, ok := reasons[rule]; !ok || got != want {
			t.Errorf("%s: got %q, want %q", rule, got, want)
		}
	}
	if len(trace.Sites) != 2 || trace.Sites[0].Finding != 0 || trace.Sites[1].Finding != 1 {
		t.Errorf("got the sites %+v", trace.Sites)
	}
}

func TestCommonPhrasesOnlyFillGaps(t *testing.T) {
	for _, c := range []struct{ name, log, want string }{
		{"name a line that nothing else does", "deploy: ERROR: not logged in", "access-refused"},
		{"do not rename a failed test", strings.ReplaceAll(failedTest, "KeyError: 'rows'", "shop.CartError: not logged in"), "uncaught-exception"},
		{"need a line that complains", lines("Closing the pool", "Connection closed"), ""},
		{"need a step that did not recover", lines("ERROR: not logged in", "Login succeeded"), ""},
		{"yield to the reason below", lines("error: Failed to prepare distributions", "  Caused by: curl: (22) The requested URL returned error: 401"), "http-unauthorized"},
	} {
		t.Run(c.name, func(t *testing.T) {
			report := analyze(t, builtin(), []byte(c.log), triage.Options{Failed: true})
			if got := report.Findings[0].Rule; got != c.want {
				t.Errorf("rule = %q, want %q", got, c.want)
			}
		})
	}
}

func TestCommonPhraseMakesNoLineLikelier(t *testing.T) {
	log := lines("the user is not logged in", "cannot seal shard 12: missing key")
	if got := analyze(t, builtin(), []byte(log), triage.Options{Failed: true}).Findings[0].Line; got != 2 {
		t.Errorf("line = %d, want 2", got)
	}
}
