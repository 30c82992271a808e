package ci

import (
	"sync"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/triage"
)

var catchAlls = sync.OnceValue(func() map[string]bool {
	ids := map[string]bool{}
	for _, r := range layer.Builtin().Entries {
		if r.Class() == rule.CatchAll {
			ids[r.ID] = true
		}
	}
	return ids
})

// Explained reports whether a specific rule named the finding. A failed assertion or
// a compile error is explained; an exit code or a bare "test failed" is not.
func Explained(finding triage.Finding) bool {
	return finding.Rule != "" && !finding.Generic && !catchAlls()[finding.Rule]
}
