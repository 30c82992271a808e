package format

import (
	"path"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/wording"
)

// pytestFailure reads one block under FAILURES or ERRORS, in any --tb style.
type pytestFailure struct {
	chain
	header  logtext.Line
	folders folders
	// isLast is set where pytest stops after the exception.
	isLast bool
	// source is the statement that failed in the present frame; marked is set where ">" showed it.
	source logtext.Line
	marked bool
	// ownSource is the last such statement in the project's own files; foreign is set in a frame outside them.
	ownSource logtext.Line
	foreign   bool
	// short is set where a frame's location comes before its source.
	short bool
	// raised holds the lines of the exception being read.
	raised []logtext.Line
	// otherLines holds the block's first other lines, which have to do where there is no exception.
	otherLines []logtext.Line
	// native is set in a traceback that Python formatted, captured in the test's own output.
	native, captured bool
	// output holds the last complaints in the captured output.
	output []logtext.Line
	// testFile is the first frame's file, or the first that is named like a test.
	testFile string
}

func newPytestFailure(at *Cursor, test *Test, in folders) *pytestFailure {
	site := &Site{Kind: TestFailure, First: at.Number, Last: at.Number, Stream: at.Stream, Test: test}
	return &pytestFailure{chain: chain{site: site}, header: at.Line, folders: in}
}

func isGutter(text string) bool { return text == "E" || strings.HasPrefix(text, "E  ") }

// read takes the block's next line, and says which rules may see it.
func (f *pytestFailure) read(line logtext.Line) Region {
	text := line.Text
	f.site.Last = line.Number
	if title, ok := banner(text, '-'); ok && strings.HasPrefix(title, "Captured ") {
		f.endException()
		f.captured = true
	}
	switch {
	case f.captured:
		return f.readOutput(line)
	case text == "":
		return Quoted
	case isGutter(text):
		return f.addRaised(line)
	case f.readLocation(text):
		return Quoted
	case f.native && f.isNativeMessage(text):
		return f.addRaised(line)
	}
	f.endException()
	return f.readFrame(line)
}

func (f *pytestFailure) addRaised(line logtext.Line) Region {
	if len(f.raised) == maxRows {
		f.raised = append(f.raised[:maxRows/2], f.raised[maxRows/2+1:]...)
	}
	f.raised = append(f.raised, line)
	return InSite
}

// isNativeMessage reports a line of an exception's message, in a traceback that Python formatted.
func (f *pytestFailure) isNativeMessage(text string) bool {
	if member := ungroup(text); member != strings.TrimSpace(text) {
		return isErrorClass(member)
	}
	joins := strings.HasPrefix(text, tracebackTitle) || strings.HasSuffix(text, " exception occurred:") || strings.HasSuffix(text, " following exception:")
	return text[0] != ' ' && !joins && text != `"""` && (len(f.raised) > 0 || isPythonException(text))
}

// ungroup returns a line without its indentation and the gutter of an exception group.
func ungroup(text string) string { return strings.TrimLeft(text, " |") }

// readOutput keeps the captured output only for an exception that says no more than that a child process failed.
func (f *pytestFailure) readOutput(line logtext.Line) Region {
	const kept = 4
	if !fromChild(f.site.Message) {
		return Output
	}
	if Classify(line.Text).Kind != wording.Complaint {
		return Output
	}
	f.output = append(f.output[max(0, len(f.output)-kept+1):], line)
	return InSite
}

// readLocation reads the line that stands under a frame's source, or above it as "file:5: in function".
func (f *pytestFailure) readLocation(text string) bool {
	file, number, rest, ok := wording.CutLocation(text)
	if !ok || f.native && len(f.raised) > 0 && strings.Contains(rest, " ") {
		return false
	}
	above := strings.HasPrefix(rest, "in ")
	if above {
		f.endException()
	}
	f.noteFrame(file, number)
	if !above && !f.foreign && f.marked {
		f.ownSource = f.source
	}
	f.endException()
	f.foreign, f.short, f.marked = f.foreign && above, above, false
	return true
}

func (f *pytestFailure) readFrame(line logtext.Line) Region {
	text := line.Text
	file, number, isFrame := cutFrame(ungroup(text))
	switch {
	case f.link(text):
		f.native = false
	case strings.HasSuffix(strings.TrimSuffix(text, ":"), tracebackTitle):
		f.native = true
	case isFrame && text[0] == ' ':
		f.noteFrame(file, number)
		f.marked = false
	case text[0] == '>' || f.native && strings.HasPrefix(text, "--") && strings.Contains(text, "-> "):
		f.source, f.marked = line, true
	case !f.marked && !isCaret(ungroup(text)) && !strings.Contains(text, " -- Python ") && !strings.HasPrefix(text, "-----"):
		if f.source = line; !f.foreign && f.site.File != "" && (f.native || f.short) {
			f.ownSource = line
		}
		if len(f.otherLines) < maxRows/2 {
			f.otherLines = append(f.otherLines, line)
		}
		if len(f.otherLines) == 1 {
			return InSite
		}
	}
	return Quoted
}

func (f *pytestFailure) noteFrame(file string, line int) {
	own := isOwnScript(file)
	file = f.folders.file(file)
	if f.foreign = !own || strings.HasPrefix(file, "../"); f.foreign {
		return
	}
	f.site.File, f.site.Line = file, line
	if f.testFile == "" && path.Base(file) != "conftest.py" || !isTestFile(f.testFile) && isTestFile(file) {
		f.testFile = file
	}
}

func isTestFile(file string) bool {
	name := path.Base(strings.ReplaceAll(file, `\`, "/"))
	return strings.HasPrefix(name, "test") || strings.HasSuffix(name, "_test.py")
}

// endException turns the lines behind the gutter into rows.
func (f *pytestFailure) endException() {
	if len(f.raised) == 0 {
		return
	}
	head, source := f.findHead()
	msg, code := ungroup(f.raised[head].Message()), strings.TrimLeft(source.Message(), "->| ")
	f.raise(code, msg)
	if f.foreign && head == 0 && f.ownSource.Number > 0 {
		source = f.ownSource
		if IsAssertion(msg) { // a library's helper fails in the same place for all its callers
			code = strings.TrimLeft(source.Text, ">| ")
		}
	}
	if isSyntaxError(msg) && head > 0 {
		code = f.showSyntaxError(f.raised[:head])
	} else if source.Number > f.header.Number && (len(f.site.Rows) == 0 || source.Number > f.site.Rows[len(f.site.Rows)-1].Number) {
		f.site.addRow(Row{Line: source, Shown: true})
	}
	f.site.setHead(f.raised[head], msg)
	telling := !comparesValues(msg)
	f.site.Rows[f.site.Head].Matchable = telling
	shown := 0
	for _, line := range f.raised[head+1:] {
		if text := line.Message(); text != "E" && text != msg {
			shown++
			telling = telling && !strings.HasPrefix(text, "assert ")
			f.site.addRow(Row{line, shown < shownRows-2, telling})
		}
	}
	f.identify(code)
	f.raised, f.source, f.ownSource, f.marked = f.raised[:0], logtext.Line{}, logtext.Line{}, false
}

// showSyntaxError keeps the place, the source and the caret that stand above a syntax error, and returns the source.
func (f *pytestFailure) showSyntaxError(above []logtext.Line) (code string) {
	const most = 3
	for _, line := range above[max(0, len(above)-most):] {
		text := line.Message()
		if file, number, ok := cutFrame(text); ok {
			f.noteFrame(file, number)
		} else if !isCaret(text) {
			code = text
		}
		f.site.addRow(Row{Line: line, Shown: true})
	}
	return code
}

// findHead finds the exception's own line, and the statement that raised it. A notebook or a child
// process puts a whole traceback into the message, and a syntax error starts with the source.
func (f *pytestFailure) findHead() (head int, source logtext.Line) {
	source = f.source
	if comparesValues(f.raised[0].Message()) {
		return 0, source
	}
	nested := strings.HasPrefix(f.raised[0].Message(), `File "`)
	arrow := source
	for i, line := range f.raised {
		switch text := line.Message(); {
		case strings.Contains(text, tracebackTitle):
			nested = true
		case strings.HasPrefix(text, "--") && strings.Contains(text, "-> "):
			arrow, nested = line, true
		case (nested || i > maxRows/2) && isErrorClass(text) && text != f.raised[head].Message():
			head, source = i, arrow
		}
	}
	return head, source
}

// useOtherLines describes a failure that has no exception, such as a doctest's.
func (f *pytestFailure) useOtherLines() {
	site, lines := f.site, f.otherLines
	if len(lines) == 0 {
		lines, site.NoMessage = []logtext.Line{f.header}, true
	}
	msg := strings.TrimSpace(lines[0].Text)
	telling := !comparesValues(msg)
	if strings.Contains(f.header.Text, " [doctest] ") {
		for i, line := range f.otherLines {
			if _, example, ok := strings.Cut(line.Text, ">>> "); ok && isDigit(line.Text[0]) {
				lines, msg, telling = f.otherLines[i:], example, false
			}
		}
	}
	site.NoMessage = site.NoMessage || strings.HasPrefix(msg, "contains ") && strings.Contains(msg, " failed subtest")
	site.setHead(lines[0], msg)
	site.Rows[0].Matchable = telling
	for _, line := range lines[1:min(len(lines), shownRows-2)] {
		site.addRow(Row{Line: line, Shown: true})
	}
}

// finish returns the site.
func (f *pytestFailure) finish() *Site {
	f.endException()
	site := f.site
	if len(site.Rows) == 0 {
		f.useOtherLines()
	}
	for _, line := range f.output {
		site.addRow(Row{line, true, true})
		site.Identity = line.Text
	}
	if test := site.Test; test != nil && f.testFile != "" && !strings.Contains(test.ID, ".py") && test.Reproduce == "" {
		test.name(f.testFile + "::" + test.ID)
	}
	return site
}
