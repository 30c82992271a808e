package rules

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/file"
)

// Builtin reads the packs without checking them, so this test must.
func TestPacksAreValidAndPlain(t *testing.T) {
	names, err := fs.Glob(packs, "builtin/*.yaml")
	if err != nil || len(names) < 2 {
		t.Fatalf("no packs: %v", err)
	}
	vetoes, _ := packs.ReadFile(names[0])
	for _, name := range names[1:] {
		pack, _ := packs.ReadFile(name)
		data := slices.Concat(vetoes, pack)
		parsed := file.Parse(name, data, &rule.Set{}, func(at rule.Position, id, message string, _ bool) {
			t.Errorf("%s:%d: rule %q: %s", name, at.Line-bytes.Count(vetoes, []byte("\n")), id, message)
		})
		var plain rule.Set
		if err := file.ReadPlain(name, string(data), &plain, map[string]rule.Pattern{}); err != nil {
			t.Error(err)
		} else if parsed != nil {
			if diff := cmp.Diff(parsed.Entries, plain.Entries) + cmp.Diff(parsed.Ignore, plain.Ignore); diff != "" {
				t.Errorf("%s reads differently as YAML (-) and in the plain layout (+):\n%s", name, diff)
			}
		}
	}
}

func TestNoVetoIsPastedIntoManyRules(t *testing.T) {
	names, _ := fs.Glob(packs, "builtin/*.yaml")
	copies := map[string]int{}
	for _, name := range names {
		pack, _ := packs.ReadFile(name)
		for line := range strings.Lines(string(pack)) {
			if copies[line]++; copies[line] == 4 && strings.HasPrefix(line, "      - regex: ") {
				t.Errorf("%s: move this to _vetoes.yaml:\n%s", name, line)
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
		require(r.Complete(), "match, title and category")
		require(r.Advice != "", "advice")
		require(r.Priority <= 50, "a priority of at most 50")
		require(len(r.Examples.Match) > 0 && len(r.Examples.NoMatch) > 0, "examples on both sides")
		seen[r.ID] = true
	}
}

func BenchmarkBuiltin(b *testing.B) {
	for b.Loop() {
		_, _ = file.ReadPacks(packs)
	}
	b.ReportMetric(float64(len(rule.Of(Builtin()).Rules)), "rules")
}
