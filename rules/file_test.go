package rules_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/rules"
)

const fixtures = "../fixtures/rules/"

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t *testing.T, text string, earlier ...*rules.File) *rules.File {
	t.Helper()
	file, problems := rules.Parse("f", []byte(text), earlier...)
	if file == nil {
		t.Fatalf("%s\nis refused:\n%s", text, lines(problems))
	}
	return file
}

func lines(problems []rules.Problem) string {
	var text strings.Builder
	for _, problem := range problems {
		fmt.Fprintln(&text, problem)
	}
	return text.String()
}

func ruleByID(file *rules.File, id string) (rule.Rule, bool) {
	for _, r := range rule.Of(file).Rules {
		if r.ID == id {
			return r, true
		}
	}
	return rule.Rule{}, false
}

var anywhere = cmpopts.IgnoreTypes(rule.Position{}, []rule.Position{}, rule.Keys(0))

func TestEveryKeyIsRead(t *testing.T) {
	file, problems := rules.Parse("f", []byte(read(t, fixtures+"every-key.yaml")))
	if len(problems) > 0 || len(file.Test()) > 0 {
		t.Fatal(problems, file.Test())
	}
	r := rule.Rule{
		ID: "dataset-mount-missing", Category: "infrastructure", Title: "Dataset {{name}} is not mounted",
		Advice: "The agent lost its data volume. Nothing in the PR needs to change.",
		Match: []rule.Pattern{
			{Regex: `FileNotFoundError: .*/datasets/(?P<name>[\w-]+)`},
			{Sequence: []rule.Pattern{{Regex: `mounting (?P<name>\S+)`}, {Text: "mount timed out"}}, Within: 20, OnWarning: true},
		},
		Unless: []rule.Pattern{{Text: "optional dataset"}, {Regex: "using the café mirror", Within: 2}},
		When: rule.When{
			Jobs: []string{"gpu-*"}, Steps: []string{"py3*"}, Tests: []string{"tests/data/**"}, Repos: []string{"acme/*"},
		},
		Priority: 80, Transient: true, Link: "https://example.com/runbook",
		Examples: rule.Examples{
			Match:   []string{"FileNotFoundError: no such file: /datasets/criteo", "mounting criteo\nMount timed out"},
			NoMatch: []string{"FileNotFoundError: optional dataset /datasets/extra"},
		},
	}
	want := &rule.Set{
		Rules:   []rule.Rule{r},
		Entries: []rule.Rule{r, {ID: "rmm-out-of-memory", Priority: 60, Transient: true}},
		Ignore:  []rule.Pattern{{Text: "telemetry upload failed"}},
		Redact:  []rule.Pattern{{Regex: `[\w.-]+\.corp\.example`}},
		Disable: []string{"name-resolution"}, HideExcerpts: true, Contact: "@acme/ci-team",
		Retry: rule.Retry{Auto: true, Max: 2, Delay: 90 * time.Second},
	}
	if diff := cmp.Diff(want, rule.Of(file), anywhere); diff != "" {
		t.Error(diff)
	}
}

func TestFilesAsPeopleSaveThemReadTheSame(t *testing.T) {
	plain := read(t, fixtures+"every-key.yaml")
	crlf := strings.ReplaceAll(plain, "\n", "\r\n")
	wide := func(order unicode.Endianness) string {
		text, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		return text
	}
	change := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plain) }
	for name, text := range map[string]string{
		"BOM": "\uFEFF" + plain, "CRLF": crlf, "CR": change("\n", "\r"), "no final newline": strings.TrimSpace(plain),
		"UTF-16LE": wide(unicode.LittleEndian), "UTF-16BE": wide(unicode.BigEndian),
		"document markers":  "---\n" + plain + "...\n---\n",
		"no version":        change("version: 1\n", ""),
		"quoted numbers":    change("version: 1", `version: "1"`, "80", "'80'"),
		"capitals":          change("infrastructure", "Infrastructure", "true", "True", "false", "No"),
		"tab after a colon": change("priority: ", "priority:\t"),
		"folded title":      change("title: Dataset {{name}} is", "title: >\n      Dataset {{name}}\n      is"),
		"single values":     change("['gpu-*']", "gpu-*", "[name-resolution]", "name-resolution", "[{text: tele", "{text: tele", "failed}]", "failed}"),
		"anchors": change(
			"version: 1", "x-flaky: &flaky {transient: true}\nx-vetoes: &vetoes [{text: optional dataset}]",
			"    transient: true", "    <<: *flaky", "- text: optional dataset", "- *vetoes"),
	} {
		if text == plain {
			t.Errorf("%s changes nothing", name)
		}
		if diff := cmp.Diff(rule.Of(parse(t, plain)), rule.Of(parse(t, text)), anywhere); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// With UPDATE=1 in the environment, the test rewrites each .out file.
func TestProblems(t *testing.T) {
	paths, _ := filepath.Glob(fixtures + "problems/*.yaml")
	if len(paths) == 0 {
		t.Fatal("no fixtures")
	}
	for _, path := range paths {
		file, problems := rules.Parse(filepath.Base(path), []byte(read(t, path)))
		golden := strings.TrimSuffix(path, ".yaml") + ".out"
		if os.Getenv("UPDATE") != "" {
			if err := os.WriteFile(golden, []byte(lines(problems)), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if diff := cmp.Diff(read(t, golden), lines(problems)); diff != "" {
			t.Errorf("%s: %s", path, diff)
		}
		if broken := slices.ContainsFunc(problems, func(p rules.Problem) bool { return !p.Warning }); broken != (file == nil) {
			t.Errorf("%s: broken is %v, but the file is %v", path, broken, file)
		}
	}
}

func TestUnreadableFilesNameTheCause(t *testing.T) {
	bomb := "x-0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("x-%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	for _, c := range []struct{ text, place, cause string }{
		{"rules:\n\t- id: a\n", "2:1", "tab"},
		{"rules:\n  - id: a\n\ttitle: b\n", "3:1", "tab"},
		{"rules:\n  - id: a\n    \ttitle: b\n", "3:5", "tab"},
		{"rules:\n  - id: a\n    advice: |\n\t  b\n", "4:1", "tab"},
		{"comment:\n\u00a0\u00a0excerpts: false\n", "2:1", "no-break"},
		{"rules:\n  - id: a\n    title: Error: b\n", "3:17", "colon"},
		{"rules:\n  - id: a\n    title: {{a}} b\n", "3:", "start with {{"},
		{"rules:\n  - id: a\n    title: `a` b\n", "3:12", "start with `"},
		{"rules:\n  - id: a\n   title: b\n", "3:4", "indented"},
		{"ignore:\n  - regex: \"\\d+\"\n", "2:", "backslash"},
		{"ignore:\n  - text: 'can't go'\n", "2:", "'' for each"},
		{"ignore:\n  - text: 'open\n", "2:11", "never closed"},
		{"ignore:\n  - regex: *.py\n", "2:", "alias"},
		{"ignore:\n  - text: [ERROR] gone\n", "2:", "single quotes"},
		{"comment:\n  contact: @acme/ci\n", "2:12", "start with @"},
		{"version: 1\n<<<<<<< HEAD\nrules: []\n", "2:1", "merge conflict"},
		{"r\x00u\x00l\x00", "1:2", "UTF-16 with no byte order mark"},
		{"ignore: [{text: caf\xe9}]", "1:20", "UTF-8"},
		{"ignore: [{text: \x1b[31m}]", "1:17", "colour code"},
		{"rules: []\n---\nrules: []\n", "2:1", "second YAML document"},
		{"```yaml\nrules: []\n```\n", "1:1", "code fence"},
		{"version:\u00a01\nrules: []\n", "1:8", "no-break"},
		{"- id: a\n", "1:1", "`rules:` above"},
		{"version: 2\nnew: key\n", "1:10", "upgrade"},
		{bomb, "1:1", "aliases"},
		{"rules: &a [*a]", "1:1", "refer to themselves"},
		{strings.Repeat("[", 200_000), "1:", "nested too deeply"},
		{"ignore: {regex: '(?i)" + strings.Repeat("[B-𞥂]", 501) + "'}", "1:17", "too large together"},
		{strings.Repeat("#", 1<<20+1), "1:1", "1 MiB"},
		{"rules:\n" + strings.Repeat("- id: a\n", 2001), "2002:3", "limit is 2000"},
	} {
		file, problems := rules.Parse("f", []byte(c.text))
		if got := lines(problems); file != nil || len(problems) != 1 || !strings.HasPrefix(got, "f:"+c.place) || !strings.Contains(got, c.cause) {
			t.Errorf("%.60q gives\n%swant one problem at %s that says %q", c.text, got, c.place, c.cause)
		}
	}
}

func TestAnEmptyFileIsValid(t *testing.T) {
	for _, text := range []string{"", "\n", "# later\n", "---\n", "version: 1\nrules:\n"} {
		if file, problems := rules.Parse("f", []byte(text)); file == nil || len(problems) > 0 {
			t.Errorf("%q: %v", text, problems)
		}
	}
}

func TestLayers(t *testing.T) {
	server := parse(t, read(t, fixtures+"every-key.yaml"))
	repo := parse(t, `
rules:
  - {id: dataset-mount-missing, transient: false, unless: [], priority: 0}
  - {id: name-resolution, priority: 90}
  - {id: python-missing-module, title: No plugin, match: {text: cannot load plugin}}
redact: {text: hush}
comment: {excerpts: true}
retry: {auto: false}`, server)
	merged := rules.Merge(rules.Builtin(), server, nil, repo)

	for _, c := range []struct {
		from   *rules.File
		id     string
		change func(*rule.Rule)
	}{
		{server, "dataset-mount-missing", func(r *rule.Rule) { r.Transient, r.Unless, r.Priority = false, nil, 0 }},
		{rules.Builtin(), "rmm-out-of-memory", func(r *rule.Rule) { r.Transient = true }},
		{rules.Builtin(), "python-missing-module", func(r *rule.Rule) {
			r.Title, r.Match, r.Examples, r.Builtin = "No plugin", []rule.Pattern{{Text: "cannot load plugin"}}, rule.Examples{}, false
		}},
	} {
		want, _ := ruleByID(c.from, c.id)
		c.change(&want)
		if got, _ := ruleByID(merged, c.id); !cmp.Equal(want, got, anywhere) {
			t.Errorf("%s: %s", c.id, cmp.Diff(want, got, anywhere))
		}
	}
	if _, found := ruleByID(merged, "name-resolution"); found {
		t.Error("a later entry brought back a disabled rule")
	}
	set := rule.Of(merged)
	wantRetry := rule.Retry{Max: 2, Delay: 90 * time.Second}
	if !set.HideExcerpts || len(set.Redact) != 2 || set.Contact != "@acme/ci-team" || set.Retry != wantRetry {
		t.Errorf("hide %v, redact %v, contact %q, retry %v", set.HideExcerpts, set.Redact, set.Contact, set.Retry)
	}
	if diff := cmp.Diff(set, rule.Of(rules.Merge(rules.Builtin(), rules.Merge(server, repo)))); diff != "" {
		t.Errorf("merging in two steps differs: %s", diff)
	}
}

func TestARuleThatTakesAKnownIDIsWarned(t *testing.T) {
	server := parse(t, "rules: {id: a, category: test, title: A, match: {text: gone}, transient: true}")
	_, problems := rules.Parse("g", []byte("rules: {id: a, category: lint, title: B, match: {text: lost}, examples: {match: lost}}"), server)
	if got := lines(problems); !strings.Contains(got, `warning: rule "a": f has this id, so this rule takes its place and keeps its transient;`) {
		t.Errorf("got %s", got)
	}
}

func TestExamplesSayWhyTheyFail(t *testing.T) {
	const sequence = "match: {sequence: [{text: mounting}, {text: timed out}], within: 1}, "
	for _, c := range []struct{ rule, want string }{
		{`match: {regex: '^disk gone$'}, examples: {match: "2026-01-02T03:04:05.1234567Z \e[31mdisk\e[0m gone\r"}`, ""},
		{`match: {regex: '^disk gone'}, examples: {match: "E   disk gone", no_match: "no disk gone"}`, ""},
		{sequence + `examples: {match: "mounting\ntimed out", no_match: ["mounting\n\ntimed out", "timed out\nmounting"]}`, ""},
		{`match: {text: gone}, unless: {text: fine, within: 1}, examples: {match: "gone\n\nfine", no_match: ["gone\nfine", "fine\ngone"]}`, ""},
		{`match: {regex: 'disk \d+ is gone'}, examples: {match: disk 3 was gone}`, "as far as `disk \\d+ `, and fails at `is gone`"},
		{`match: {regex: 'Disk gone'}, examples: {match: disk gone}`, "letter case"},
		{`match: {regex: 'exit (code 3)'}, examples: {match: exit (code 3)}`, "literal text"},
		{`match: {regex: '^E +disk gone'}, examples: {match: "E   disk gone"}`, "without timestamps"},
		{`match: {text: gone}, unless: {text: disk}, examples: {match: disk gone}`, "vetoed by unless text `disk`"},
		{`match: {text: gone}, examples: {match: telemetry gone}`, "under ignore"},
		{`match: {text: gone}, examples: {no_match: Gone fishing}`, "should not match, but text `gone` does"},
		{sequence + `examples: {match: "mounting\n\ntimed out"}`, "within 1 lines"},
		{`match: {regex: 'aa(a?){999}(a?){999}b'}, examples: {no_match: [` + strings.Repeat(strings.Repeat("c", 60_000)+",", 2) + `]}`, "too long"},
		{sequence + `examples: {match: "timed out"}`, "step 1 of the sequence is not found"},
	} {
		got := lines(parse(t, "ignore: {text: telemetry}\nrules: {id: a, category: test, title: A, "+c.rule+"}").Test())
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%s\ngives %q, want %q", c.rule, got, c.want)
		}
	}
}

func TestExamplesOfAChangeTryTheChangedRule(t *testing.T) {
	file := parse(t, `rules:
  - id: python-missing-module
    unless: {text: plugins}
    examples:
      match: [No module named 'yaml', No module named 'plugins']
  - {id: name-resolution, unless: {regex: resol}}`)
	want := "f:5:39: rule \"python-missing-module\": the example should match, but is vetoed by unless text `plugins`\n"
	if got := lines(file.Test()); got != want {
		t.Errorf("got %swant %s", got, want)
	}
}

func ExampleParse() {
	_, problems := rules.Parse("triage.yaml", []byte("rules:\n  - id: name-resolution\n    priorty: 70\n"))
	fmt.Println(problems[0])
	// Output: triage.yaml:3:5: rule "name-resolution": unknown key "priorty"; did you mean "priority"?
}
