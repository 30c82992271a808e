package format

import (
	"slices"
	"strings"
)

// toxResult is an environment's line in the summary.
type toxResult struct {
	env                     string
	passed, skipped, failed bool
}

// maxEnvs bounds what is remembered of one run of tox.
const maxEnvs = 1000

var (
	tox3Result = lazy(`^(ERROR:|WARNING:|SKIPPED:)? +([\w.\-]+): (commands succeeded|commands failed|ignored failed command|parallel child exit code|InterpreterNotFound|could not install|InvocationError|undefined|unresolvable substitution|Error creating|platform mismatch|keyboardinterrupt|skipped tests)`)
	tox4Result = lazy(`^ *([\w.\-]+): (OK|SKIP|NOT AVAILABLE|IGNORED FAIL code -?\d+|FAIL code -?\d+) \(.* seconds\)$`)
)

// readSummary3 reads tox 3's summary, whose lines are too plain to be found by themselves.
func (t *tox) readSummary3(at *Cursor) {
	var results []toxResult
	last := at.Number
	for w := walkFrom(at); len(results) < maxEnvs; last = w.Number {
		_, ok := w.nextText()
		found := tox3Result.groups(w.Text)
		if !ok || found == nil {
			break
		}
		results = append(results, toxResult{env: found[2], passed: found[3] == "commands succeeded", failed: found[1] == "ERROR:"})
		if found[3] == "unresolvable substitution" {
			break // this cause is printed nowhere else
		}
	}
	t.reportResults(results, last)
	if slices.ContainsFunc(results, func(r toxResult) bool { return r.failed }) {
		t.log.Outcome(false, FromTool)
	}
}

// readSummary4 reads tox 4's summary, and reports whether one starts on this line.
func (t *tox) readSummary4(at *Cursor) bool {
	var results []toxResult
	last, w := 0, walkFrom(at)
	for ok := true; ok && len(results) < maxEnvs; _, ok = w.nextText() {
		found := groupsIf(tox4Result, w.Text, ": OK (", ": SKIP (", ": NOT AVAILABLE (", "FAIL code ")
		if found == nil {
			break
		}
		results = append(results, toxResult{found[1], found[2] == "OK", found[2] == "SKIP", strings.HasPrefix(found[2], "FAIL")})
		last = w.Number
	}
	if len(results) == 0 {
		return false
	}
	// A run in which every environment was skipped fails.
	if strings.Contains(w.Text, "evaluation failed :(") && !slices.ContainsFunc(results, func(r toxResult) bool { return !r.skipped }) {
		for i := range results {
			results[i].failed = true
		}
	}
	t.reportResults(results, last)
	return true
}

// reportResults gives the results of a summary that ends on the line last.
func (t *tox) reportResults(results []toxResult, last int) {
	if len(results) > 0 {
		t.nameFailures(results)
		if t.env != "" {
			t.log.Begin(Part{Role: Auxiliary})
		}
		*t = tox{log: t.log, silent: t.silent, summaryEnd: last}
	}
	for _, r := range results {
		switch {
		case r.failed:
			t.log.StepResult(r.env, Failed)
		case r.passed:
			t.log.StepResult(r.env, Passed)
		default:
			t.log.StepResult(r.env, Skipped)
		}
	}
	t.log.Mark(last, Quoted)
}

// nameFailures pairs the failures that named no environment, as under -q or in
// packaging, with the failed environments that printed nothing under their name.
func (t *tox) nameFailures(results []toxResult) {
	var envs []string
	for _, r := range results {
		if r.failed && !t.named[r.env] {
			envs = append(envs, r.env)
		}
	}
	switch {
	case t.mixed || len(envs) == 0:
	case len(t.nameless) == len(envs):
		for i, env := range slices.Backward(envs) {
			t.fail(env, t.nameless[i])
		}
	case len(t.nameless) > 0 && (len(envs) == 1 || len(t.nameless) == 1):
		t.fail(envs[0], t.nameless[0])
	case t.env == "" && len(t.named) == 0 && len(t.nameless) == 0:
		t.fail(envs[0], 0)
	}
}
