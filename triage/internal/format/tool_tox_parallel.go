package format

import "strings"

// In parallel mode tox 4 prints each environment's stderr apart from its stdout: after
// its exit, after a later one's, or around all of them. Nothing says whose it is.

// toxLine matches what tox, or a tool around it, prints under its own name.
var toxLine = lazy(`^[a-z.][\w.\-]*: `)

// recordSilentEnv remembers an environment whose command failed without a word.
func (t *tox) recordSilentEnv(at *Cursor, env string) {
	if env == t.env && t.first == at.Number-1 && stepOf(env) != "" && !t.mixed && len(t.silent) < maxEnvs {
		t.silent = append(t.silent, strings.Clone(env))
	}
}

// claimStderr gives the lines that follow to the one environment that can own them. If several can, it names none.
func (t *tox) claimStderr(at *Cursor, owners []string) {
	if len(owners) == 0 {
		return
	}
	switch next := walkFrom(at).peek(); {
	case next == "" || toxLine.matches(next) || strings.HasPrefix(next, "+ ") || isFromCI(next) || tox4Result.matches(next) || toxProgress.matches(next):
		return
	case len(owners) == 1:
		t.log.Begin(Part{Step: owners[0], Nested: true})
	default:
		t.log.Begin(Part{Shell: true})
	}
	t.silent = nil
}

// stderrOwners are the silent environments, or else the only one that has printed.
func (t *tox) stderrOwners(env string) []string {
	if len(t.silent) == 0 && env == t.env && len(t.named) == 1 && t.named[env] && t.command != "" && !t.mixed {
		return []string{env}
	}
	return t.silent
}
