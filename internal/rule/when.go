package rule

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// AllowsJob reports whether the rule applies to a job known by any of these
// names in this repository. A limit on something unknown is not met.
func (w When) AllowsJob(jobs []string, repo string) bool {
	inRepo := len(w.Repos) == 0 || slices.ContainsFunc(w.Repos, func(glob string) bool {
		return fits(strings.ToLower(glob), strings.ToLower(repo))
	})
	return inRepo && allows(w.Jobs, jobs...)
}

// AllowsSite reports whether the rule applies in this step and test. A glob
// may name a test by its whole id or by the file before "::".
func (w When) AllowsSite(step, test string) bool {
	file, _, _ := strings.Cut(test, "::")
	return allows(w.Steps, step) && allows(w.Tests, test, file)
}

func allows(globs []string, names ...string) bool {
	return len(globs) == 0 || slices.ContainsFunc(globs, func(glob string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return fits(glob, name) })
	})
}

// fits matches as paths do, except that in a glob with no slash a star crosses
// slashes too: job names such as "CI / test" are not paths.
func fits(glob, name string) bool {
	if name == "" {
		return false
	}
	if glob == name {
		return true
	}
	if !strings.Contains(glob, "/") {
		name = strings.ReplaceAll(name, "/", "\x00")
	}
	return doublestar.MatchUnvalidated(glob, name)
}
