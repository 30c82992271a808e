package file

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/rule"
)

const everyKey = "../../../fixtures/rules/every-key.yaml"

var anywhere = cmp.Options{cmpopts.IgnoreTypes(rule.Position{}, []rule.Position{}, rule.Keys(0)), cmpopts.EquateEmpty()}

func FuzzParse(f *testing.F) {
	paths, _ := filepath.Glob("../../../fixtures/rules/problems/*.yaml")
	for _, path := range append(paths, everyKey) {
		data, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_ = ReadPlain("f", string(data), &rule.Set{}, map[string]rule.Pattern{}) // it must end, whatever it is given
		set := Parse("f", data, &rule.Set{}, func(at rule.Position, _, message string, _ bool) {
			if at.Line < 1 || at.Column < 1 || strings.Contains(message, "\n") {
				t.Fatalf("problem %q at %v", message, at)
			}
		})
		if set == nil {
			return
		}
		for _, r := range set.Rules {
			if _, err := r.Compile(); err != nil {
				t.Fatal(err)
			}
		}
		if _, err := set.Redactions(); err != nil {
			t.Fatal(err)
		}
		readsBack(t, set.Rules)
	})
}

func readsBack(t interface{ Fatalf(string, ...any) }, rules []rule.Rule) *rule.Set {
	text := Format(rules...)
	set := Parse("f", []byte(text), &rule.Set{}, func(at rule.Position, _, message string, warning bool) {
		if !warning {
			t.Fatalf("%s\nis refused at %v: %s", text, at, message)
		}
	})
	if diff := cmp.Diff(rules, set.Rules, anywhere); diff != "" {
		t.Fatalf("%s\nreads back differently: %s", text, diff)
	}
	return set
}

func TestFormatReadsBackWithBothReaders(t *testing.T) {
	awkward := rapid.StringOfN(rapid.RuneFrom([]rune("ab1 \n\t#:-'\"\\|>[]{}&*!%@`é\u00a0\u2028\x1b")), 1, 12, -1).
		Filter(func(s string) bool { return strings.TrimSpace(s) != "" && !strings.HasSuffix(s, "\n") })
	line := awkward.Filter(func(s string) bool { return !strings.ContainsAny(s, "\n\x1b") })
	proptest.Check(t, func(t *rapid.T) {
		text := rule.Pattern{Text: line.Draw(t, "text")}
		r := rule.Rule{
			ID: rapid.SampledFrom([]string{"null", "404", "a-rule"}).Draw(t, "id"), Category: "test", Title: "A title",
			Priority: rapid.IntRange(0, 100).Draw(t, "priority"), Transient: rapid.Bool().Draw(t, "transient"),
			Match:    []rule.Pattern{{Sequence: []rule.Pattern{text, {Regex: `a\d`}}, Within: 3, OnWarning: true}, text},
			Unless:   []rule.Pattern{{Text: text.Text, Within: 2}},
			Examples: rule.Examples{NoMatch: rapid.SliceOfN(awkward, 0, 3).Draw(t, "examples")},
		}
		parsed := readsBack(t, []rule.Rule{r})
		var plain rule.Set
		if err := ReadPlain("f", Format(r), &plain, nil); err == nil && !cmp.Equal(parsed.Entries, plain.Entries) {
			t.Fatalf("%s\n%s", Format(r), cmp.Diff(parsed.Entries, plain.Entries))
		}
	})
}

func TestAPackInAnotherLayoutIsRefusedByLine(t *testing.T) {
	const start = Header + "  - id: one\n    category: test\n    title: One\n    match:\n      - text: one\n"
	for _, rest := range []string{
		"      - {text: two}\n", "      - text: two # why\n", "      - text: >\n          two\n", "      - text: &a two\n", "      - *unknown\n",
		"      - text:  two\n", "      - text: 'two' # 'why'\n", "      - text: \"\\x74wo\"\n", "      -\n        text: two\n",
	} {
		_, err := ReadPacks(fstest.MapFS{"builtin/a.yaml": {Data: []byte(start + rest)}})
		if err == nil || !strings.HasPrefix(err.Error(), "builtin/a.yaml:8: ") {
			t.Errorf("%q: got the error %v", rest, err)
		}
	}
}
