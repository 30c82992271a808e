package rules

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/rule"
)

// Users' files name built-in ids, and fill their titles from built-in captures.
// With UPDATE=1 in the environment, the test adds new ones to the list.
func TestBuiltinIDsAndCapturesAreKept(t *testing.T) {
	const path = "testdata/builtin-ids.txt"
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	offered := offeredNames()
	promised := strings.Fields(string(data))
	for _, name := range promised {
		if !offered[name] {
			t.Errorf("%s is gone, but users' rule files may rely on it; bring it back", name)
		}
		delete(offered, name)
	}
	added := slices.Sorted(maps.Keys(offered))
	if os.Getenv("UPDATE") != "" {
		all := slices.Sorted(slices.Values(append(promised, added...)))
		if err := os.WriteFile(path, []byte(strings.Join(all, "\n")+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if len(added) > 0 {
		t.Errorf("%s lacks %v; run `UPDATE=1 go test ./rules`", path, added)
	}
}

// offeredNames returns each id, and each capture as id:name.
func offeredNames() map[string]bool {
	offered := map[string]bool{}
	for _, r := range rule.Of(Builtin()).Rules {
		offered[r.ID] = true
		for _, entry := range r.Match {
			for _, step := range entry.Steps() {
				for _, name := range regexp.MustCompile(step.Regex).SubexpNames() {
					if name != "" {
						offered[r.ID+":"+name] = true
					}
				}
			}
		}
	}
	return offered
}
