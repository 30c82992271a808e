package format

import (
	"slices"
	"strconv"
	"strings"

	"github.com/citriage/citriage/triage/internal/wording"
)

// chain collects the exceptions of one Python failure, root first.
type chain struct {
	site *Site
	// root is the first exception that led to the last one.
	root string
	// handling is set between "During handling..." and the exception that follows.
	handling bool
}

// link reads a line that joins two tracebacks, and reports whether it is one.
func (c *chain) link(text string) bool {
	switch strings.TrimSpace(text) {
	case "During handling of the above exception, another exception occurred:":
		c.handling = true
	case "The above exception was the direct cause of the following exception:":
		c.handling = false
	default:
		return false
	}
	return true
}

// raise prepares for the next exception, which that source line raised. Where a
// handler failed by itself, the exception that it was handling is no cause.
func (c *chain) raise(source, msg string) {
	passedOn := source == "" || strings.HasPrefix(source, "raise") || strings.Contains(source, "reraise") ||
		strings.Contains(source, "exit(") || strings.Contains(source, "fail(")
	unrelated := c.handling && (!passedOn || comparesValues(msg))
	if unrelated {
		c.root = ""
	}
	for i := range c.site.Rows {
		row := &c.site.Rows[i]
		row.Matchable = row.Matchable && !unrelated
		row.Shown = row.Shown && row.Matchable && c.root != "" && strings.HasSuffix(row.Text, c.root)
	}
	c.handling = false
}

// identify notes the exception that the site now leads with.
func (c *chain) identify(source string) {
	msg := c.site.Message
	if c.root == "" && !strings.Contains(msg, "ExceptionGroup: ") { // a group's members are the causes
		c.root = msg
	}
	switch {
	case source != "" && IsAssertion(msg):
		// The values vary with a test's parameters; the statement does not.
		c.site.Identity = "assertion " + source
	case source != "" && (!strings.Contains(msg, " ") || isSyntaxError(msg)):
		c.site.Identity = msg + " " + source
	case c.root != msg && c.root != "":
		c.site.Identity = c.root + " " + msg
	default:
		c.site.Identity = ""
	}
}

// isPythonException reports "module.Class: message" or a bare class name.
func isPythonException(text string) bool {
	name, _, _ := strings.Cut(text, ":")
	if name == "" || len(name) < len(text)-1 && text[len(name)+1] != ' ' {
		return false
	}
	for i := range len(name) {
		if !isWordByte(name[i]) && strings.IndexByte(".<>", name[i]) < 0 {
			return false
		}
	}
	class := strings.TrimLeft(name[strings.LastIndexByte(name, '.')+1:], "_")
	return class != "" && ('A' <= class[0] && class[0] <= 'Z' || strings.HasSuffix(class, "error") || class == "timeout")
}

// isErrorClass is isPythonException for places where other capitalised words may stand.
func isErrorClass(text string) bool {
	name, _, _ := strings.Cut(text, ":")
	return isPythonException(text) && (strings.HasSuffix(name, "rror") && name != "Error" || strings.HasSuffix(name, "Exception"))
}

func isSyntaxError(msg string) bool {
	return hasAnyPrefix(msg, "SyntaxError: ", "IndentationError: ", "TabError: ")
}

// comparesValues is isComparison with the wordings of pytest, unittest and mock.
func comparesValues(msg string) bool {
	if isComparison(msg) || hasAnyPrefix(msg, "Failed: DID NOT ", "[XPASS") {
		return true
	}
	if key, ok := strings.CutPrefix(msg, "KeyError: "); ok {
		return strings.Contains(key, " ") // a phrase used as a key is data too
	}
	compared, ok := strings.CutPrefix(msg, "AssertionError: ")
	return ok && slices.ContainsFunc(
		[]string{" != ", " == ", " not found in ", " unexpectedly found in ", " not raised", " does not match ", " is not None", " call not found"},
		func(words string) bool { return strings.Contains(compared, words) })
}

// fromChild reports an exception that says no more than that a child process failed.
func fromChild(msg string) bool { return strings.Contains(msg, "CalledProcessError") }

// cutFrame reads `File "cart.py", line 5, in total`.
func cutFrame(text string) (file string, line int, ok bool) {
	rest, ok := strings.CutPrefix(text, `File "`)
	file, rest, _ = strings.Cut(rest, `", line `)
	line, err := strconv.Atoi(rest[:len(rest)-len(wording.AfterDigits(rest))])
	return file, line, ok && err == nil
}

// isOwnScript is isOwnFile without the launchers that pip and conda install.
func isOwnScript(file string) bool {
	return isOwnFile(file) && (strings.HasSuffix(file, ".py") || !strings.Contains(file, "/bin/"))
}

func isCaret(text string) bool { return strings.Trim(text, " ^~") == "" }
