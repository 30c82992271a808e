package ci

import (
	"sync"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
)

// specificPriority is the least that a built-in rule has if it says more than that something failed.
const specificPriority = 10

var catchAlls = sync.OnceValue(func() map[string]bool {
	ids := map[string]bool{}
	for _, r := range rule.Of(rules.Builtin()).Rules {
		if r.Priority < specificPriority {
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
