package format

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/wording"
)

// failureText is what a tool printed about one failure.
type failureText struct {
	kind   Kind
	header logtext.Line
	// message is what the header says of the failure, if anything.
	message string
	body    []logtext.Line
	// start is where in the body the explanation starts. Before it stands the program's own output.
	start int
}

// use is what a line of a body is for.
type use uint8

const (
	prose use = iota
	// value is something that a test compared: data, whatever it says.
	value
	frame
	source
	filler
)

var (
	// preamble is what runners put before a message.
	preamble    = lazy(`^(?:Caused by: |\[cause\]: |\S+\.go:\d+: |Error:\s{2,}|\[FAILED\] |thread '.*?' (?:\(\d+\) )?panicked at ')`)
	fillerLine  = lazy(`^(?:---|\.\.\.|(?:Error )?Message:|[Ss]tack(?: ?[Tt]race| backtrace| traceback)?:(?: \|-)?|Backtrace:|Error thrown in test:|\w*Error \{|message: '.*',|error: [|>]-?|Diff:|Test:\s.*|(?:duration_ms|failureType|location|generatedMessage|severity|operator): .*|code: 'ERR_(?:ASSERTION|TEST_FAILURE)',?|note: (?:[Rr]un with|Some details).*|goroutine \d+ .*|[^\pL\pN]*)$`)
	comparing   = lazy(`^(?:[Aa]ssert(?:ion|\.\w+|ing)?\b|[Ee]xpect(?:ed|ing|ation)?\b|Value of: |Difference\b|\.\.\. obtained |Not equal|Structures begin|XCTAssert|(?:CHECK|REQUIRE)\w*\(|check .* has failed|Failed asserting)`)
	comparison  = lazy(`^[\w.]*Comparison(?:Failure|FailException)`)
	contrasting = lazy(`\bwant:? ["'\[{]|\bwanted:? ["'\[{]| expected but was|[Ee]xpected:? ?[<"]| did not equal | not equal to `)
	wantedNoErr = lazy(`(?i)unexpected (?:error|exception)|\b(?:no|nil|not \w+ an?) (?:error|exception)|got an error|rejected to value|error to be nil|not to (?:throw|raise)`)
	bareClass   = lazy(`^[\w.:]*(?:Error|Exception|::[A-Z]\w+):$`)
)

// describe makes a site of an account. It shows the header, the message, the
// marked source line and the first frame in the project's own code.
func describe(a failureText) *Site {
	site := &Site{Kind: a.kind, First: a.header.Number, Stream: a.header.Stream}
	site.setHead(a.header, a.message)
	texts := make([]string, len(a.body))
	prefix := ctestPrefix(a.header.Text)
	for i, line := range a.body {
		texts[i] = message(strings.TrimPrefix(line.Text, prefix))
	}
	uses := usesOf(texts)
	head, msg := -1, a.message
	if msg == "" {
		head, msg = headOf(texts, uses, a.start)
		site.NoMessage = head < 0
	}
	site.compares = compares(msg)
	site.Rows[0].Matchable = a.message != "" && !site.compares || a.kind != TestFailure
	if site.compares || a.kind == Lint {
		markValues(texts, uses, head+1)
	}
	place := site.locateIn(texts, uses, max(head, a.start), a.start, message(a.header.Text))
	shown := showing(texts, uses, max(head, a.start), place)
	for i, line := range a.body {
		row := Row{line, shown[i], i >= a.start && uses[i] == prose}
		if i == head {
			site.setHead(line, msg)
			site.Rows[site.Head].Matchable = !site.compares
		} else if row.Shown || row.Matchable {
			site.addRow(row)
		}
		site.Last = max(site.Last, line.Number)
	}
	if place >= 0 && msg != "" && !strings.Contains(msg, " ") {
		site.Identity = msg + " " + texts[place] // a class alone, such as NullPointerException, has many causes
	}
	return site
}

// ctestPrefix returns the test's number, which ctest -V puts before each line of its output.
func ctestPrefix(text string) string {
	if rest := wording.AfterDigits(text); len(rest) < len(text) && strings.HasPrefix(rest, ": ") {
		return text[:len(text)-len(rest)+1]
	}
	return ""
}

// compares reports a message that sets values side by side.
func compares(msg string) bool {
	return (IsAssertion(msg) || comparing.matches(msg) || comparison.matches(msg) || contrasting.matches(msg)) && !wantedNoErr.matches(msg)
}

// statement returns a message without what its runner put before it.
func statement(text string) string {
	if rest, ok := strings.CutPrefix(text, "actual: "); ok && startsWithException(strings.TrimSpace(rest)) {
		return strings.TrimSpace(rest)
	}
	if strings.HasPrefix(text, "# ") {
		text = strings.TrimLeft(text[1:], " ")
	}
	if found := preamble.groups(text); found != nil {
		return text[len(found[0]):]
	}
	return text
}

func startsWithException(text string) bool { return exceptionStart(text) == 0 }

func usesOf(texts []string) []use {
	uses := make([]use, len(texts))
	for i, text := range texts {
		switch {
		case isFrame(text):
			uses[i] = frame
		case wording.IsSource(text) || isPointer(text) || i+1 < len(texts) && isPointer(texts[i+1]) && !startsWithException(text) || isListing(text):
			uses[i] = source
		case fillerLine.matches(text):
			uses[i] = filler
		case isChange(text) || isComparison(statement(text)) && !wantedNoErr.matches(text):
			uses[i] = value
		}
	}
	return uses
}

// isPointer reports the carets under a quoted line of code.
func isPointer(text string) bool {
	return strings.ContainsAny(text, "^~") && strings.Trim(text, "^~| \t") == ""
}

// isListing reports code as RSpec, ExUnit and test-unit quote it.
func isListing(text string) bool {
	rest := strings.TrimLeft(text, "=> ")
	code := wording.AfterDigits(rest)
	return strings.HasPrefix(text, "Failure/Error:") || strings.HasPrefix(text, "code: ") && !strings.HasPrefix(text, "code: '") ||
		len(code) < len(rest) && (code == ":" || strings.HasPrefix(code, ": "))
}

// isChange reports a line that a diff adds or removes.
func isChange(text string) bool { return len(text) > 1 && (text[0] == '+' || text[0] == '-') }

// markValues takes the lines after a comparison for its values, up to the next exception.
func markValues(texts []string, uses []use, from int) {
	for i := from; i < len(texts) && !isCause(texts[i]) && !wantedNoErr.matches(texts[i]); i++ {
		if uses[i] == prose {
			uses[i] = value
		}
	}
}

func isCause(text string) bool { return hasAnyPrefix(text, "Caused by: ", "[cause]: ") }

// headOf picks the line that best states the failure, or -1: the root of a
// chain, else the first line that complains, else the first that says anything.
func headOf(texts []string, uses []use, start int) (head int, msg string) {
	const searched = 40
	head = -1
	for i := start; i < min(len(texts), start+searched); i++ {
		if uses[i] > value {
			continue
		}
		text := statement(texts[i])
		if complains(text) {
			head = i
			break
		}
		if head < 0 && text != "" {
			head = i
		}
	}
	if head < 0 {
		return -1, ""
	}
	for i := head + 1; i < len(texts); i++ {
		if isCause(texts[i]) {
			head = i
		}
	}
	msg = statement(texts[head])
	if head+1 < len(texts) && uses[head+1] <= value && (bareClass.matches(msg) || strings.HasSuffix(msg, ":") && wantedNoErr.matches(msg)) {
		return head + 1, msg + " " + texts[head+1]
	}
	return head, msg
}

func complains(text string) bool {
	kind := Classify(text).Kind
	return kind == wording.Complaint || kind == wording.FailedItem || compares(text) || startsWithException(text)
}

func isComplaint(line logtext.Line) bool { return complains(statement(message(line.Text))) }

// showing picks the lines of the excerpt. Of a long diff it takes the changes alone.
func showing(texts []string, uses []use, head, place int) []bool {
	const leadIn = 3
	shown := make([]bool, len(texts))
	from, room := max(0, head-leadIn), shownRows-2
	words := 0
	for _, u := range uses[from:] {
		if u <= value {
			words++
		}
	}
	longDiff := words > room && slices.ContainsFunc(texts[from:], isChange)
	framed := false
	for i := from; i < len(texts) && room > 0; i++ {
		switch text := texts[i]; uses[i] {
		case prose, value:
			shown[i] = (!framed || i == head) && (!longDiff || i <= head+1 || isChange(text) || isComparison(text))
		case source:
			shown[i] = hasAnyPrefix(text, ">", "=>", "Failure/Error:", "code: ") || i+1 < len(texts) && isPointer(texts[i+1]) || isPointer(text) && i > 0 && shown[i-1]
		case frame:
			framed = framed || i > head && i+1 < len(texts) && uses[i+1] == frame
		default:
		}
		if shown[i] {
			room--
		}
	}
	if place >= 0 {
		shown[place] = true
	}
	if head < len(texts) && isCause(texts[head]) {
		shown[0] = true
	}
	return shown
}

// lastComplaint returns where the explanation starts in a program's plain output.
func lastComplaint(lines []logtext.Line) int {
	const searched = 30
	for i := len(lines) - 1; i >= max(0, len(lines)-searched); i-- {
		if isComplaint(lines[i]) {
			for i > 0 && i > len(lines)-searched && isComplaint(lines[i-1]) {
				i--
			}
			return i
		}
	}
	return max(0, len(lines)-1)
}

// firstMatch returns a search for the line at which the explanation starts.
func firstMatch(expr string) func([]logtext.Line) int {
	wanted := lazy(expr)
	return func(lines []logtext.Line) int { return max(0, indexOf(lines, wanted)) }
}

func indexOf(lines []logtext.Line, wanted pattern) int {
	if wanted == nil {
		return -1
	}
	return slices.IndexFunc(lines, func(line logtext.Line) bool { return wanted.matches(message(line.Text)) })
}
