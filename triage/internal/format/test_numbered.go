package format

import (
	"strconv"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/wording"
)

// numbered reads the lists of failures that Mocha, Jasmine, RSpec, minitest,
// PHPUnit, NUnit, JUnit and Hspec print as "1) name" under a heading.
type numbered struct {
	log   Log
	tests *testIndex
}

var (
	listHeading = lazy(`^(?:\d+ failing|Failures:|There w(?:as|ere) \d+ (?:failure|error)s?:|Errors(?:, Failures and Warnings| and Failures):?|Failed Tests?:)$`)
	listEnd     = lazy(`^(?:Finished in |Pending:|FAILURES!|ERRORS!|--$|Tests run: |\d+ (?:specs?|examples?|runs|tests), |Run Settings|Top \d+ slowest|Failed examples:|Randomized with|There w(?:as|ere) \d+ |OK, but |Test Run Summary|rails test |bin/rails test )`)
	// minitest numbers its entries or not, and names the test on the next line.
	minitestEntry = lazy(`^(?:\d+\) )?(?:Failure|Error):$`)
	minitestName  = lazy(`^([^#]+#test\S*.*?)(?: \[(\S+):(\d+)\])?:$`)
	minitestBody  = shape{body: paragraph}
)

// maxEntries is the most entries of one list that are read at once.
const maxEntries = 300

func (*numbered) Markers() []string {
	return []string{" failing", "failures:", "failure:", "error:", "errors:", "errors, failures", "errors and failures", "failed test"}
}

func (n *numbered) Read(at *Cursor) {
	const longestHeading = 32
	text := message(at.Text)
	switch {
	case len(text) > longestHeading || n.log.Marked():
	case strings.HasSuffix(text, ":") && minitestEntry.matches(text):
		n.readMinitest(at)
	case listHeading.matches(text):
		n.readList(at)
	}
}

func (n *numbered) readMinitest(at *Cursor) {
	found := minitestName.groups(walkFrom(at).peek())
	if found == nil {
		return
	}
	lines, _ := minitestBody.readBody(at)
	if len(lines) == 0 {
		return
	}
	site := describe(failureText{kind: TestFailure, header: lines[0], body: lines[1:]})
	site.locate(found[2], number(found[3]))
	site.First = at.Number
	site.test(found[1])
	n.log.Add(site)
	n.log.Mark(site.Last, InSite)
}

func (n *numbered) readList(at *Cursor) {
	w := walkFrom(at)
	w.nextText()
	last := 0
	for index := 1; index <= maxEntries; index++ {
		file, line, placed := locationAbove(w, index)
		if placed {
			w.nextText()
		}
		if !isEntry(w.Text, index) {
			break
		}
		header := w.Line
		lines, end := readEntry(&w, index)
		name, lines := mochaTitle(strings.TrimSpace(message(header.Text)[len(strconv.Itoa(index))+1:]), lines)
		site := describe(failureText{kind: TestFailure, header: header, body: lines})
		site.locate(file, line)
		site.test(strings.TrimPrefix(strings.TrimPrefix(name, "Failed : "), "Error : "))
		n.tests.add(site.Test)
		n.log.Add(site)
		last = end
	}
	if last > 0 {
		n.log.Mark(last, InSite)
	}
}

func isEntry(text string, index int) bool {
	rest, ok := strings.CutPrefix(message(text), strconv.Itoa(index)+")")
	return ok && (rest == "" || rest[0] == ' ')
}

// locationAbove reads the line with a file's name that Hspec puts above an entry.
func locationAbove(w walker, index int) (file string, line int, ok bool) {
	text := message(w.Text)
	if !strings.Contains(text, "hs:") || !isEntry(w.peek(), index) {
		return "", 0, false
	}
	return wording.Location(text)
}

// readEntry returns the start of an entry's body and its last line's number, and leaves w on the line after it.
func readEntry(w *walker, index int) (lines []logtext.Line, last int) {
	const longestEntry = 2000
	first, depth, traced := w.Number, indent(w.Text), false
	for last = first; last < first+longestEntry; last = w.Number {
		blanks, ok := w.nextText()
		outdented := depth > 0 && indent(w.Text) == 0 && blanks > 0 && (blanks > 1 || traced)
		if _, _, placed := locationAbove(*w, index+1); !ok || placed || isEntry(w.Text, index+1) || outdented || listEnd.matches(message(w.Text)) {
			break
		}
		if traced = hasAnyPrefix(message(w.Text), "at ", "# "); len(lines) < maxBody {
			lines = append(lines, w.Line)
		}
	}
	return lines, last
}

// mochaTitle joins the nested titles that Mocha prints on lines of their own, the last with a colon.
func mochaTitle(name string, lines []logtext.Line) (string, []logtext.Line) {
	const deepest = 8
	if title, whole := strings.CutSuffix(name, ":"); whole {
		return title, lines
	}
	title := name
	for i, line := range lines[:min(len(lines), deepest)] {
		if indent(line.Text) < 7+2*i || i > 0 && indent(line.Text) != indent(lines[i-1].Text)+2 {
			break
		}
		title += " " + message(line.Text)
		if whole, ok := strings.CutSuffix(title, ":"); ok && i+1 < len(lines) {
			return whole, lines[i+1:]
		}
	}
	return name, lines
}
