package wording

import (
	"strings"
	"sync"

	"github.com/citriage/citriage/internal/text/match"
)

// wrapperPhrases are how tools say that something under them failed, or where to read more.
var wrapperPhrases = []string{
	": exit ", "exit code", "exit status", "exit value", "exited with", "returned a non-zero", "non-zero exit", "nonzero exit",
	"failed with code", "failed with status (", "returned error code", "command failed", "commands failed",
	"build failed", "build failure", "build has been", "build stopped", "marked build as", "finished: ", "job failed",
	"test failed.", "tests failed", "test failure", "test run failed", "there were failing tests",
	"test result:", "result: fail", "tests run:", "test programs.", "subtests", "dubious, test returned",
	"leaving directory", "waiting for unfinished jobs", "waiting for other jobs", "recipe for target", "not remade because",
	"aborted!", "execution halted", "compilation terminated", "compilation failed", "compilation failure", "errors occurred",
	"aborting due to", "could not compile", "errors generated", "error generated", "failed in phase", "errors while running",
	"for more information", "for more details", "for details", "see full trace", "full stack trace", "stacktrace option",
	"rust_backtrace", "complete log of this run", "[help 1]", "get more help", "more log output", "following error",
	"resume the build", "re-run maven", "execution failed for task", "evaluation failed", "did not complete successfully", "completed: ", "completed with result", "completed. result was", "completed with status", "earlier failure", "failed in branch",
}

var wrappers = phrases(wrapperPhrases)

func phrases(texts []string) func() *match.Set {
	return sync.OnceValue(func() *match.Set {
		patterns := make([]*match.Pattern, len(texts))
		for i, text := range texts {
			patterns[i] = match.Text(text)
		}
		return match.NewSet(patterns)
	})
}

// npmBoilerplate starts the lines that npm adds to every failed script.
var npmBoilerplate = []string{
	"code ELIFECYCLE", "code 1", "errno", "argv", "node ", "npm ", "Linux", "Darwin", "Windows", "System", "cwd", "path",
	"command", "Failed at", "This is", "Make sure", "If you", "not with", "Tell the", "You can", "Or if", "There is",
	"Please include", "Lifecycle", "workspace", "location", "Log files", "not ok", "file", "syscall", "    ", "A complete",
}

func isWrapper(body string, w words) bool {
	if rest, ok := cutNpmTag(body); ok && (hasAnyPrefix(rest, npmBoilerplate) || rest == "" || strings.HasSuffix(rest, "`")) {
		return true
	}
	if IsMakeError(body) {
		return true
	}
	if label := beforeDigits(body); w.count == 1 && len(label) < len(body) && strings.HasSuffix(label, ": ") && !w.labelled {
		return true // a row of a table of counts
	}
	if w.tallies && !w.labelled || w.specific == 0 && w.wrapperHint || w.count == 1 && w.wrapperHint && !w.status {
		return true
	}
	if w.status && (strings.HasPrefix(body, "FAIL\t") || strings.HasPrefix(body, "> Task :") || body[0] == ':') {
		return true // a Go package or a Gradle task
	}
	if !w.wrapperHint {
		return false
	}
	at, found := wrappers().Find(body)
	// A longer line may go on to give the reason.
	return found && (w.complaints < 2 || !strings.Contains(body[at:], ": "))
}

// isHeading reports a line such as "Failures:" or "FAILED TESTS".
func isHeading(body string, w words) bool {
	const longest = 60
	if len(body) > longest || !w.plural || w.startsWithSuccess || w.warns || w.tolerated {
		return false
	}
	title := strings.Trim(body, "=-*#_ ")
	return strings.HasSuffix(title, ":") || strings.HasSuffix(title, ":-(") || !w.tallies && (title != body || title == strings.ToUpper(title))
}

func cutNpmTag(body string) (string, bool) {
	for _, tag := range [...]string{"npm ERR!", "npm error"} {
		if rest, ok := strings.CutPrefix(body, tag); ok {
			return strings.TrimPrefix(rest, " "), true
		}
	}
	return body, false
}

// IsMakeError reports make's "*** [target] Error 1".
func IsMakeError(text string) bool {
	_, rest, found := strings.Cut(text, ": *** [")
	return found && strings.Contains(rest, "] Error ")
}
