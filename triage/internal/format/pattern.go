package format

import (
	"sync"

	"github.com/citriage/citriage/internal/text/match"
)

// pattern is a regular expression that is compiled on first use.
type pattern func() *match.Pattern

func lazy(expr string) pattern {
	return sync.OnceValue(func() *match.Pattern { return match.MustRegex(expr) })
}

// patternLimit is the longest line that a reader's pattern is tried on.
const patternLimit = 2000

func (p pattern) matches(text string) bool { return len(text) <= patternLimit && p().Match(text) }

// groups returns the match and its groups, or nil.
func (p pattern) groups(text string) []string {
	if len(text) > patternLimit {
		return nil
	}
	return p().Groups(text)
}

// named returns the first group of that name that took part in a match.
func (p pattern) named(groups []string, name string) string {
	for i, candidate := range p().GroupNames() {
		if candidate == name && groups[i] != "" {
			return groups[i]
		}
	}
	return ""
}
