package format

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/wording"
)

// shape describes a failure that is printed as a header and a body.
// Its patterns see lines without their level and indentation.
type shape struct {
	kind    Kind
	markers []string
	// needs is text, in this letter case, without which no pattern is tried.
	needs string
	// header matches the first line. It may capture the test, the file and line, and what was said of the failure.
	header pattern
	// below matches the line under the header, where that line has the marker.
	below pattern
	// except matches headers that only look like one.
	except pattern
	body   body
	// needsBody is set where a header alone proves nothing.
	needsBody bool
	// until matches the line after the body. It may capture the test.
	until pattern
	// title matches a first line of the body that names the test.
	title pattern
	// grouped is set where the headers of tests that share a failure stand together above it.
	grouped bool
	// caption finds the name of the test above the header.
	caption func(header *Cursor) string
	// start finds where in the body the explanation starts.
	start func([]logtext.Line) int
	// nested matches a line that shows that the body is for another reader.
	nested pattern
	// parent matches a line that shows that only the test's parts failed.
	parent pattern
	// isOutput is set where the block is no failure, but output that a test printed.
	isOutput bool
	// reproduce returns the command that runs a test.
	reproduce func(test string) string
}

// body says which lines after a header belong to it.
type body uint8

const (
	noBody body = iota
	// indented lines stand deeper than the header.
	indented
	// paragraph lines run to a blank one that no indented line follows.
	paragraph
	// delimited lines run to the one that until matches.
	delimited
	// commented lines are indented or start with "#".
	commented
	// traced lines run to the blank one after a stack trace.
	traced
	// underlined lines are delimited, but only under a row of "=".
	underlined
	// diffed lines are those of a diff.
	diffed
)

// maxBody is the most lines of one failure that are read.
const maxBody = 400

type shapeReader struct {
	log   Log
	shape *shape
	tests *testIndex
}

// allShapes returns the shapes in the order in which they see a line.
func allShapes() []*shape {
	var all []*shape
	for _, shapes := range [][]shape{managedShapes, javaScriptShapes, nativeShapes, otherShapes, crashShapes, toolShapes} {
		for i := range shapes {
			all = append(all, &shapes[i])
		}
	}
	return all
}

func shapeReaders(log Log, tests *testIndex) []Reader {
	var readers []Reader
	for _, s := range allShapes() {
		readers = append(readers, shapeReader{log, s, tests})
	}
	return readers
}

func (r shapeReader) Markers() []string { return r.shape.markers }

func (r shapeReader) Read(at *Cursor) {
	s := r.shape
	if !strings.Contains(at.Text, s.needs) || r.log.Marked() {
		return
	}
	header, found := s.findHeader(at)
	if found == nil {
		return
	}
	last, others := s.readGroup(header)
	lines, after := s.readBody(&last)
	switch {
	case len(lines) == 0 && (s.needsBody || s.isOutput):
	case s.isOutput || indexOf(lines, s.parent) >= 0:
		r.log.Mark(lines[len(lines)-1].Number, Output)
	default:
		site := s.site(&header, found, lines, after)
		site.Others, site.Last = others, max(site.Last, last.Number)
		r.tests.add(site.Test)
		r.log.Add(site)
		r.log.Mark(max(site.Last, at.Number), InSite)
	}
}

// findHeader returns the header that a marked line belongs to and its groups, or nil.
func (s *shape) findHeader(at *Cursor) (Cursor, []string) {
	w := walkFrom(at)
	if s.below != nil && (!s.below.matches(message(at.Text)) || !w.previous()) {
		return w.Cursor, nil
	}
	text := message(w.Text)
	found := s.header.groups(text)
	if found == nil || s.except != nil && s.except.matches(text) {
		return w.Cursor, nil
	}
	lower := strings.ToLower(at.Text)
	if !slices.ContainsFunc(s.markers, func(marker string) bool { return strings.Contains(lower, marker) }) {
		return w.Cursor, nil
	}
	return w.Cursor, found
}

// readGroup returns the last of the headers that share a body, and the tests after the first.
func (s *shape) readGroup(header Cursor) (last Cursor, others []*Test) {
	last = header
	for w := walkFrom(&header); s.grouped && len(others) < maxBody && w.next(); last = w.Cursor {
		found := s.header.groups(message(w.Text))
		if found == nil {
			break
		}
		others = append(others, &Test{ID: s.header.named(found, "test")})
	}
	return last, others
}

func (s *shape) site(header *Cursor, found []string, lines []logtext.Line, after string) *Site {
	a := failureText{kind: s.kind, header: header.Line, message: s.header.named(found, "message"), body: lines}
	test := s.header.named(found, "test")
	if s.until != nil && test == "" {
		if end := s.until.groups(after); end != nil {
			test = s.until.named(end, "test")
		}
	}
	switch {
	case indexOf(lines, s.nested) >= 0 && a.message == "":
		a.body = nil
	case s.start != nil:
		a.start = s.start(lines)
	}
	if indexOf(lines[:min(len(lines), 1)], s.title) == 0 {
		test, a.start = message(lines[0].Text), max(a.start, 1)
	}
	if s.caption != nil {
		test = s.caption(header)
	}
	site := describe(a)
	if line := number(s.header.named(found, "line")); line > 0 && isOwnFile(s.header.named(found, "file")) {
		site.File = ""
		site.locate(s.header.named(found, "file"), line)
	}
	if site.test(test); site.Test != nil && s.reproduce != nil {
		site.Test.Reproduce = s.reproduce(site.Test.ID)
	}
	if site.Test != nil {
		site.Kind = TestFailure
	}
	if site.NoMessage && site.Test == nil {
		site.Message = message(header.Text)
	}
	if site.Kind != TestFailure && site.File != "" {
		site.Identity = site.Message + " " + site.File
	}
	return site
}

// readBody returns the body's lines that are not blank, and the message of the line after them.
func (s *shape) readBody(at *Cursor) (lines []logtext.Line, after string) {
	depth := indent(at.Text)
	for w := walkFrom(at); s.body != noBody && len(lines) < maxBody; lines = append(lines, w.Line) {
		blanks, ok := w.nextText()
		if !ok {
			break
		}
		if text := message(w.Text); s.body.endsAt(w.Text, depth, blanks, lines) || s.until != nil && s.until.matches(text) {
			return lines, text
		}
	}
	return lines, ""
}

// endsAt reports whether a line, after so many blank ones, is past a body under a header of that depth.
func (b body) endsAt(text string, depth, blanks int, lines []logtext.Line) bool {
	outdented := indent(text) <= depth
	switch b {
	case indented:
		return outdented
	case paragraph:
		return blanks > 0 && len(lines) > 0 && (outdented || blanks > 1) || strings.HasPrefix(text, "[INFO]")
	case commented:
		return outdented && (message(text)[0] != '#' || blanks > 0)
	case traced:
		return blanks > 0 && len(lines) > 0 && wording.IsFrame(message(lines[len(lines)-1].Text)) || hasAnyPrefix(text, "[INFO]", "[info]")
	case diffed:
		return !strings.ContainsRune(" +-", rune(text[0]))
	case underlined:
		return len(lines) == 0 && (blanks > 0 || strings.Trim(text, "=") != "" || len(text) > 59)
	default:
		return false
	}
}

// test names the site's test. An assertion says little by itself, so there the test is part of the cause.
func (s *Site) test(id string) {
	if id = strings.TrimSpace(id); id == "" {
		return
	}
	s.Test = &Test{ID: id}
	if s.NoMessage || s.compares || s.Identity == "" && !Classify(s.Message).IsError() {
		name, _, _ := strings.Cut(id, "[")
		s.Identity = name + " " + s.Message
	}
}
