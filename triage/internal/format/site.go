package format

import (
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/wording"
)

// Kind is the sort of failure that a site shows.
type Kind uint8

// The kinds of site.
const (
	// Line is a single line that no reader knows.
	Line Kind = iota
	Exception
	Lint
	Compile
	Crash
	TestFailure
)

func (k Kind) String() string {
	return [...]string{"line", "exception", "lint", "compile", "crash", "test"}[k]
}

// Site is a block of lines that reports one failure.
type Site struct {
	Kind        Kind
	First, Last int
	Stream      string
	// Rows are the lines worth keeping, in order. Rows[Head] best states the failure.
	Rows []Row
	Head int
	// Message is the head's text without the prefixes that its reader knows.
	Message string
	// Identity tells this cause from others, where Message alone does not.
	Identity string
	Test     *Test
	// Others are further tests that the runner lists for the same failure.
	Others []*Test
	// NoMessage is set where a test is said to have failed, but not why.
	NoMessage bool
	// Finished is set where that test is known to have ended, so that a crash after it is not its doing.
	Finished bool
	// InJenkins is set where Jenkins' own code threw the exception, and not the project's.
	InJenkins bool
	File      string
	Line      int
	// compares is set by describe where the message sets values side by side.
	compares bool
}

// Test is a failed test. Its reader may correct it until the log ends.
type Test struct {
	ID, Reproduce string
	// Recovered is set once it has passed on another try.
	Recovered bool
}

// Row is one line of a site.
type Row struct {
	logtext.Line
	// Shown puts it in the excerpt. Matchable lets built-in rules name the site by it.
	Shown, Matchable bool
}

const (
	// maxRows and maxSiteBytes bound what is kept of a site.
	maxRows      = 80
	maxSiteBytes = 24 << 10
	// shownRows is the usual length of an excerpt.
	shownRows = 10
)

// Size estimates the memory that the site holds.
func (s *Site) Size() int {
	const overhead = 64
	size := 4 * overhead
	for _, row := range s.Rows {
		size += len(row.Text) + overhead
	}
	return size
}

// addRow appends a row. When the site is full it gives up a row from the middle, as the ends say most.
func (s *Site) addRow(row Row) {
	s.Last = max(s.Last, row.Number)
	for len(s.Rows) > 2 && (len(s.Rows) >= maxRows || len(row.Text) > maxSiteBytes/maxRows && s.Size()+len(row.Text) > maxSiteBytes) {
		drop := len(s.Rows) / 2
		if drop == s.Head {
			drop++
		}
		if s.Rows = append(s.Rows[:drop], s.Rows[drop+1:]...); drop < s.Head {
			s.Head--
		}
	}
	s.Rows = append(s.Rows, row)
}

// setHead appends the row that best states the failure.
func (s *Site) setHead(line logtext.Line, message string) {
	s.addRow(Row{line, true, true})
	s.Head, s.Message = len(s.Rows)-1, message
}

// locate takes the first place in the project's own files that the site names.
func (s *Site) locate(file string, line int) {
	if s.File == "" && line > 0 && isOwnFile(file) {
		s.File, s.Line = strings.TrimPrefix(file, "./"), line
	}
}

func isOwnFile(path string) bool {
	path = strings.ReplaceAll(path, `\`, "/")
	for _, folder := range [...]string{
		"site-packages/", "dist-packages/", "node_modules/", "/gems/", "/lib/python", "/Lib/", "vendor/", "/pkg/mod/",
		"registry/src/", "/rustc/", "/usr/lib/", "/usr/include/", "/go/src/testing/", "/go/src/runtime/",
	} {
		if strings.Contains(path, folder) {
			return false
		}
	}
	return path != "" && path[0] != '<' && !strings.HasPrefix(path, "node:")
}

// isComparison reports a line that quotes the values that a test compared. They are data, whatever they say.
func isComparison(text string) bool {
	text = strings.TrimLeft(text, " \t#")
	for _, class := range [...]string{"AssertionError: ", "Error: ", "java.lang.AssertionError: "} {
		text = strings.TrimPrefix(text, class)
	}
	for _, start := range [...]string{
		"assert ", "expect(", "expected", "Expected", "Received", "actual", "Actual", "got:", "want:", "left:", "right:",
		"- ", "+ ", "? ", "Regex", "Input:", "Failure/Error:", "code:", "Failed asserting",
	} {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return strings.Contains(text, "' != '") || strings.Contains(text, "' not found in '") || strings.Contains(text, "\" does not match \"")
}

// IsAssertion reports a message that compares values, rather than one that reports an error.
func IsAssertion(message string) bool {
	return isComparison(message) || strings.Contains(message[:min(len(message), 60)], "Assertion")
}

// message returns a line without its level and indentation.
func message(text string) string {
	body, _ := wording.Untag(text)
	return strings.TrimSpace(body)
}

// indent counts the white space before a line's text, after its level.
func indent(text string) int {
	body, _ := wording.Untag(text)
	const tab = 4
	width := 0
	for i := 0; i < len(body) && (body[i] == ' ' || body[i] == '\t'); i++ {
		if width++; body[i] == '\t' {
			width += tab - 1
		}
	}
	return width
}

// shellQuote quotes text where a shell would change it.
func shellQuote(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strings.ContainsRune("/.:_-=@,+", r) && (r > 'z' || !isWordByte(byte(r))) }) {
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	}
	return text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
