package format

import (
	"slices"
	"strings"
)

// tox reads tox 3 and 4. An environment's result comes only in the summary.
type tox struct {
	log Log
	// env is the running environment, whose latest command began on the line first.
	env, command string
	first        int
	// ended is set once that command is known to have failed.
	ended bool
	// mixed is set once environments run side by side and print as they go. Then no line has a known step.
	mixed bool
	// named are the environments that printed under their name. nameless are the last lines of failures that gave none.
	named    map[string]bool
	nameless []int
	// silent are the environments that failed with no output.
	silent []string
	// summaryEnd is the last line of the summary that was read.
	summaryEnd int
}

var (
	tox3Action = lazy(`^([\w.\-]+) (?:create|recreate|installdeps|inst|inst-nodeps|develop-inst|develop-inst-nodeps|run-test(?:-pre|-post)?|runtests): (?:commands\[\d+\] \| (.*))?`)
	tox4Action = lazy(`^([\w.\-]+): (?:\d+ W )?(?:commands(?:_pre|_post)?\[\d+\]|install_[\w-]+|build_\w+|get_requires_\w+|uv-sync|venv|freeze)(?: [^>]+)?> (.*)`)
	// A killed command leaves its last line open, so this one may start anywhere.
	tox4Exit = lazy(`([\w.\-]+): (?:\d+ [A-Z] )?exit (-?\d+) \([\d.]+ seconds\) `)
	// tox4Refusal is all that tox 4 prints of an environment that it could not set up.
	tox4Refusal = lazy(`^([\w.\-]+): (failed with |skipped because |packaging backend failed|internal error$)`)
	// toxProgress repeats an environment's result, in parallel mode at any time.
	toxProgress = lazy(`: (?:OK ✔|FAIL ✖|SKIP ⚠) in \d.* seconds?$|^(?:✔ OK|✖ FAIL) \S+ in \d`)
)

func (*tox) Markers() []string {
	return []string{
		"create: ", " installdeps: ", " inst: ", "-inst: ", "inst-nodeps: ", " run-test", " runtests: ",
		": commands", ": install_", ": build_", ": get_requires_", ": uv-sync", ": venv", ": freeze>", " seconds)", "error: invocationerror",
		"_ summary _", "congratulations :)", "evaluation failed :(", ": command failed but is marked",
		": failed with ", ": skipped because ", ": internal error", ": packaging backend failed", "✔ in ", "✖ in ", "✔ ok ", "✖ fail ",
		"root: handlederror|", "tox: error: ", "tox.exception.", "tox.ini", "error: unknown environment",
		"error: fail could not package", "error: no pyproject.toml",
		" w commands", " w install_", "⚠ in ", "result from testenv is ignored",
		"error: could not install deps", "error: interpreternotfound",
	}
}

func (t *tox) Read(at *Cursor) {
	text := at.Text
	switch {
	case at.Number <= t.summaryEnd && t.log.Marked():
	case strings.HasPrefix(text, "ERROR: InvocationError") || strings.Contains(text, "ERROR: InvocationError for command") && !isQuotation(text):
		t.readExit(at, t.env)
	case t.env == "" && hasAnyPrefix(text, "ERROR: could not install deps", "ERROR: InterpreterNotFound"):
		t.readExit(at, "")
	case t.env == "" && strings.HasSuffix(text, "WARNING: command failed but result from testenv is ignored"):
		t.log.End(Ending{Result: Passed})
		t.log.Mark(at.Number+1, Quoted)
	case endsTox(text):
		t.log.Outcome(false, FromTool)
	case t.env != "" && strings.HasPrefix(text, t.env) && strings.HasPrefix(text[len(t.env):], ": command failed but is marked"):
		t.ended, t.silent = false, slices.DeleteFunc(t.silent, func(env string) bool { return env == t.env })
		t.log.Mark(at.Number, Quoted)
	case groupsIf(toxProgress, text, "OK ✔", "FAIL ✖", "SKIP ⚠", "✔ OK", "✖ FAIL") != nil:
		t.log.Mark(at.Number, Quoted)
	case strings.HasPrefix(text, "___") && strings.Contains(text, "_ summary _"):
		t.readSummary3(at)
	case hasAnyPrefix(strings.TrimSpace(text), "congratulations :)", "evaluation failed :("):
		t.conclude(at)
	case strings.Contains(text, " seconds)") && (t.readExit4(at) || t.readSummary4(at)):
	case !t.readRefusal(at):
		t.readAction(at)
	}
}

func (t *tox) conclude(at *Cursor) {
	passed := strings.Contains(at.Text, ":)")
	if passed {
		t.log.Recovered(0) // under -q no environment has a part of its own
	}
	t.log.Outcome(passed, FromTool)
	t.log.Mark(at.Number, Quoted)
	if !passed {
		t.claimStderr(at, t.silent)
	}
	t.silent = nil
}

// groupsIf spares the pattern a line that has none of the literals.
func groupsIf(p pattern, text string, literals ...string) []string {
	for _, literal := range literals {
		if strings.Contains(text, literal) {
			return p.groups(text)
		}
	}
	return nil
}

// isQuotation reports a line of source code or of a message in a test's report.
func isQuotation(text string) bool {
	return hasAnyPrefix(text, ">", "E  ") || strings.HasPrefix(text, "    ") && strings.Contains(text, `"`)
}

// endsTox reports an error after which tox prints no summary.
func endsTox(text string) bool {
	return hasAnyPrefix(text, "ROOT: HandledError|", "tox: error: ", "tox.exception.", "ERROR: unknown environment",
		"ERROR: FAIL could not package", "ERROR: No pyproject.toml") || strings.Contains(text, "tox.ini") && isErrorClass(text)
}

// readRefusal reports whether tox 4 gives up on an environment here. Other tools use such words too.
func (t *tox) readRefusal(at *Cursor) bool {
	found := groupsIf(tox4Refusal, at.Text, ": failed with ", ": skipped because ", ": packaging backend", ": internal error")
	if found == nil {
		return false
	}
	env, next := found[1], walkFrom(at).peek()
	switch {
	case found[2] == "packaging backend failed" || found[2] == "internal error" && strings.HasPrefix(next, tracebackTitle):
		t.begin(at, env, "")
	case strings.Contains(at.Text, "could not find python interpreter") || strings.Contains(at.Text, " because platform ") ||
		env == t.env || toxProgress.matches(next) || tox4Result.matches(next):
		if env == t.env && t.ended {
			return true
		}
		// It is one line, and under -q nothing marks the start of the next environment.
		if t.begin(at, env, ""); found[2] == "failed with " {
			t.fail(env, at.Number)
		} else {
			t.log.End(Ending{Result: ToolFailed})
		}
	default:
		return false
	}
	t.ended = true
	return true
}

func (t *tox) readAction(at *Cursor) {
	found := groupsIf(tox4Action, at.Text, "> ")
	if found == nil {
		found = groupsIf(tox3Action, at.Text, "create: ", " inst", "-inst", " run")
	}
	if found == nil {
		return
	}
	env := found[1]
	t.mixed = t.mixed || t.overlaps(at, env)
	if env == t.env && !t.ended && !t.mixed {
		t.log.End(Ending{Result: Passed, First: t.first})
	}
	t.begin(at, env, found[2])
	t.log.Mark(at.Number, Quoted)
}

// overlaps reports that env starts while the one on the line before cannot be over.
func (t *tox) overlaps(at *Cursor, env string) bool {
	if env == t.env || t.first != at.Number-1 || t.ended || stepOf(env) == "" || stepOf(t.env) == "" {
		return false
	}
	above := *at
	return above.Prev() && strings.HasPrefix(above.Text, t.env) &&
		hasAnyPrefix(above.Text[len(t.env):], " create: ", " recreate: ", ": commands[", ": install_deps", ": freeze>")
}

func (t *tox) begin(at *Cursor, env, command string) {
	t.env, t.command, t.first, t.ended = env, command, at.Number, false
	t.note(env)
	if t.mixed {
		t.log.Begin(Part{})
		return
	}
	t.log.Begin(Part{Step: stepOf(env), Command: command, Reproduce: reproduceEnv(env), Nested: stepOf(env) == ""})
}

func (t *tox) note(env string) {
	if t.named == nil {
		t.named = map[string]bool{}
	}
	if stepOf(env) != "" && len(t.named) < maxEnvs {
		t.named[strings.Clone(env)] = true
	}
}

// stepOf leaves tox's own environments without a name: a failure to package is reported under the others.
func stepOf(env string) string {
	if strings.HasPrefix(env, ".") || env == "ROOT" {
		return ""
	}
	return env
}

func reproduceEnv(env string) string {
	if stepOf(env) == "" {
		return ""
	}
	return "tox -e " + env
}

// saysKilled reports tox's word that a command died of SIGKILL.
func saysKilled(text string) bool {
	return strings.Contains(text, ": exit -9 (") || strings.Contains(text, "(exited with code -9")
}

// readExit reads the end of a command that failed.
func (t *tox) readExit(at *Cursor, env string) {
	t.ended = true
	if saysKilled(at.Text) && env == t.env && stepOf(env) != "" {
		// Whatever the command printed, it did not choose to stop. The summary gives the result.
		site := &Site{Kind: Crash, First: at.Number, Stream: at.Stream, Identity: "SIGKILL " + t.command}
		site.setHead(at.Line, at.Text)
		t.log.Add(site)
		t.log.Mark(at.Number, InSite)
		return
	}
	first := 0
	if env == t.env {
		first = t.first
	}
	if t.note(env); t.mixed {
		env = ""
	}
	if stepOf(env) == "" && len(t.nameless) < maxEnvs {
		t.nameless = append(t.nameless, at.Number-1)
	}
	t.fail(env, first)
}

func (t *tox) fail(env string, first int) {
	t.log.End(Ending{Result: Failed, First: first, Step: stepOf(env), Reproduce: reproduceEnv(env)})
}

// readExit4 reports whether this line is tox 4's exit of a command.
func (t *tox) readExit4(at *Cursor) bool {
	found := groupsIf(tox4Exit, at.Text, " exit ")
	if found == nil || isQuotation(at.Text) {
		return false
	}
	if found[2] == "0" { // printed under -v
		t.log.Mark(at.Number, Quoted)
		return true
	}
	env := found[1]
	if t.env != "" && !t.named[env] && strings.HasSuffix(env, t.env) {
		env = t.env // progress dots may run into the name
	}
	if t.readExit(at, env); !saysKilled(at.Text) {
		t.recordSilentEnv(at, env)
		t.claimStderr(at, t.stderrOwners(env))
	}
	return true
}
