package rules

import (
	"io/fs"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/file"
)

// Builtin reads the packs without checking them, so this test must.
func TestPacksAreValidAndPlain(t *testing.T) {
	names, err := fs.Glob(packs, "builtin/*.yaml")
	if err != nil || len(names) == 0 {
		t.Fatalf("no packs: %v", err)
	}
	for _, name := range names {
		data, err := packs.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		parsed, problems := file.Parse(name, data, &rule.Set{})
		for _, problem := range problems {
			t.Error(Problem(problem))
		}
		var plain rule.Set
		if err := file.ReadPlain(name, string(data), &plain); err != nil {
			t.Errorf("%v (any other layout slows every start)", err)
		} else if parsed != nil {
			if diff := cmp.Diff(parsed.Entries, plain.Entries) + cmp.Diff(parsed.Ignore, plain.Ignore); diff != "" {
				t.Errorf("%s reads differently as YAML (-) and in the plain layout (+):\n%s", name, diff)
			}
		}
	}
}

func TestBuiltinRulesProveThemselves(t *testing.T) {
	for _, problem := range Builtin().Test() {
		t.Error(problem)
	}
	seen := map[string]bool{}
	for _, r := range rule.Of(Builtin()).Rules {
		require := func(holds bool, need string) {
			if !holds {
				t.Errorf("%s:%d: rule %q needs %s", r.At.File, r.At.Line, r.ID, need)
			}
		}
		require(!seen[r.ID], "an id that no other pack has")
		require(r.Whole(), "match, title and category")
		require(r.Advice != "", "advice")
		require(r.Priority <= 50, "a priority of at most 50")
		require(len(r.Examples.Match) > 0 && len(r.Examples.NoMatch) > 0, "examples on both sides")
		seen[r.ID] = true
	}
}

func BenchmarkBuiltin(b *testing.B) {
	for b.Loop() {
		file.ReadPacks(packs)
	}
	b.ReportMetric(float64(len(rule.Of(Builtin()).Rules)), "rules")
}
