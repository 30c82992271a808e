package format

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
)

// traceback reads Python's tracebacks with their chains, behind any prefix that a logger puts on each line.
type traceback struct {
	log   Log
	tests *unittest
	// logged is the first line of the latest traceback, if a logger printed it.
	logged int
}

const (
	tracebackTitle = "Traceback (most recent call last)"
	// ignoredTitle stands above an exception that Python could not raise, and went on from.
	ignoredTitle = "Exception ignored "
	// maxStray is how many lines in a row may come between a traceback's own.
	maxStray = 12
	// maxMessage is the most lines of an exception's message.
	maxMessage = 30
	// loggedReach is how many lines may lie between a logged exception and one of the same program.
	loggedReach = 500
)

// logRecord matches the usual formats of Python's logging.
var logRecord = lazy(`(?:^|[ .\[])(?:ERROR|WARNING)(?::[\w.]+:|\]| +[-\[|]| +[\w.]+:)`)

func (*traceback) Markers() []string {
	return []string{tracebackTitle, "syntaxerror: ", "indentationerror: ", "taberror: ", ignoredTitle}
}

func (t *traceback) Read(at *Cursor) {
	if strings.HasPrefix(at.Text, ignoredTitle) {
		t.log.Mark(at.Number, Output)
	}
	prefix, _, found := strings.Cut(at.Text, tracebackTitle)
	if !found && !isSyntaxError(at.Text) || t.log.Marked() {
		return
	}
	if !found {
		t.readSyntaxError(at)
		return
	}
	r := tracebackReading{walker: walkFrom(at), chain: chain{site: &Site{Kind: Exception, First: at.Number, Stream: at.Stream}}}
	r.measure(prefix)
	for r.readFrames() && r.readMessage() {
		r.site.File = ""
	}
	if len(r.site.Rows) == 0 {
		return
	}
	if r.site.File == "" {
		r.site.File, r.site.Line = r.file, r.line
	}
	above := lineAbove(at)
	if strings.Contains(above, ignoredTitle) || strings.HasPrefix(above, "Error in atexit._run_exitfuncs") {
		t.log.Mark(r.site.Last, Output)
		return
	}
	t.tests.claim(r.site)
	t.noteLogged(r.site, above)
	t.log.Add(r.site)
	t.log.Mark(r.site.Last, InSite)
}

func lineAbove(at *Cursor) string {
	if above := walkFrom(at); above.previous() {
		return above.Text
	}
	return ""
}

// noteLogged sees to it that an exception which was caught and logged yields to a later one that was not.
func (t *traceback) noteLogged(site *Site, above string) {
	earlier := t.logged
	t.logged = 0
	switch {
	case site.Test != nil:
	case logRecord.matches(above):
		t.logged = site.First - 1
	case earlier > 0 && site.First-earlier < loggedReach && !fromChild(site.Message):
		t.log.Recovered(earlier)
	}
}

// readSyntaxError reads the error of a script that never started, which has no title.
func (t *traceback) readSyntaxError(at *Cursor) {
	const mostAbove = 3
	rows, source := []Row{}, ""
	for above := walkFrom(at); len(rows) < mostAbove && above.previous(); {
		text := strings.TrimSpace(above.Text)
		rows = slices.Insert(rows, 0, Row{Line: above.Line, Shown: true})
		if file, line, ok := cutFrame(text); ok {
			site := &Site{Kind: Exception, First: above.Number, Stream: at.Stream, Rows: rows, Identity: at.Text + " " + source}
			site.setHead(at.Line, at.Text)
			site.locate(file, line)
			t.log.Add(site)
			t.log.Mark(at.Number, InSite)
			return
		}
		source = text
	}
}

type tracebackReading struct {
	walker
	chain
	// prefix starts each line; its digits may vary.
	prefix string
	// margin is the title's indentation after the prefix.
	margin int
	// file and line are the deepest frame in the project's own code.
	file string
	line int
}

// measure keeps what stands before the title as the prefix, if the next line has it too.
func (r *tracebackReading) measure(before string) {
	before = strings.TrimSuffix(before, "+ Exception Group ")
	r.prefix = strings.TrimRight(before, " ")
	r.margin = len(before) - len(r.prefix)
	ahead := r.walker
	if _, ok := ahead.nextText(); !ok || !hasPrefixLike(ahead.Text, r.prefix) {
		r.prefix, r.margin = "", 0
	}
}

func hasPrefixLike(text, prefix string) bool {
	if len(text) < len(prefix) {
		return false
	}
	for i := range len(prefix) {
		if text[i] != prefix[i] && (!isDigit(text[i]) || !isDigit(prefix[i])) {
			return false
		}
	}
	return true
}

// own returns the present line without the prefix and an exception group's gutter, and its depth beyond the margin.
func (r *tracebackReading) own() (text string, depth int, ok bool) {
	if !hasPrefixLike(r.Text, r.prefix) {
		return "", 0, false
	}
	rest := r.Text[len(r.prefix):]
	text = strings.TrimLeft(rest, " ")
	if inner, grouped := strings.CutPrefix(text, "| "); grouped {
		text = strings.TrimLeft(inner, " ")
		return text, len(inner) - len(text), true
	}
	return text, len(rest) - len(text) - r.margin, true
}

// readFrames reads up to the exception, and reports whether there is one.
func (r *tracebackReading) readFrames() bool {
	var frame, source logtext.Line
	code, wantSource := "", false
	for stray := 0; stray < maxStray && r.next(); {
		text, depth, ok := r.own()
		switch {
		case ok && frame.Number > 0 && strings.HasSuffix(text, tracebackTitle+":") && !isPythonException(text):
			return false // it was cut short
		case ok && (strings.HasPrefix(text, `File "`) || hasAnyPrefix(text, "File ~", "File /", "Cell In")):
			frame, source, code, wantSource, stray = r.Line, logtext.Line{}, "", true, 0
			r.readFrame(text)
		case ok && depth <= 0 && isPythonException(text) && (!wantSource || isErrorClass(text) || strings.Contains(text, ": ")):
			r.raise(code, text)
			for _, line := range [...]logtext.Line{frame, source} {
				if line.Number > 0 {
					r.site.addRow(Row{Line: line, Shown: true})
				}
			}
			r.site.setHead(r.Line, text)
			r.identify(code)
			return true
		case ok && text != "" && (wantSource || strings.HasPrefix(text, "--") && strings.Contains(text, "-> ")):
			source, code, wantSource = r.Line, text, false
		case !ok || depth <= 0:
			stray++
		}
	}
	return false
}

func (r *tracebackReading) readFrame(text string) {
	if file, line, ok := cutFrame(text); ok && isOwnScript(file) {
		r.file, r.line = file, line
	}
}

// readMessage reads the rest of the exception's message, and reports whether a chained traceback follows.
// Nothing marks a message's end, so other lines count only where such a traceback shows that they belong.
func (r *tracebackReading) readMessage() bool {
	var unsure []Row
	open := r.prefix != "" || strings.HasSuffix(r.site.Message, ":")
	telling, linked := !comparesValues(r.site.Message), false
	r.site.Rows[r.site.Head].Matchable = telling
	for range maxMessage {
		if !r.next() {
			break
		}
		text, depth, ok := r.own()
		switch {
		case ok && strings.Contains(text, tracebackTitle):
			if linked {
				r.keepAll(unsure)
			}
			return linked
		case ok && (r.link(text) || strings.HasPrefix(text, "+-+-")):
			linked = true
		case !ok || text == "" || linked:
			open = open && len(unsure) == 0 && r.site.Head == len(r.site.Rows)-1 && ok && strings.HasSuffix(r.site.Message, ":")
		case len(unsure) == 0 && (open || depth > 0 || !telling && isComparison(text)) && !hasAnyPrefix(text, "====", "----", "+---"):
			r.site.addRow(Row{r.Line, len(r.site.Rows)-r.site.Head < shownRows-2, telling})
		default:
			unsure = append(unsure, Row{Line: r.Line, Matchable: telling})
		}
	}
	return false
}

func (r *tracebackReading) keepAll(rows []Row) {
	for _, row := range rows {
		r.site.addRow(row)
	}
}
