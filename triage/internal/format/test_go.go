package format

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/wording"
)

// goTest reads go test and gotestsum, and the panics of any Go program.
type goTest struct {
	log Log
	// unplaced are the failed tests whose package is yet to be named.
	unplaced []*Test
	// raced is the test of the last data race.
	raced string
	// quiet is the last failure before which no verbose output was found, so that no line is searched twice.
	quiet logtext.Line
}

var (
	goFailure = lazy(`^(?:--- FAIL:|=== FAIL: \S+) (\S+) \([\d.]+ ?s(?:econds)?\)$`)
	goPackage = lazy(`^FAIL\t(\S+)\t[\d.]+s$`)
	goEntry   = lazy(`^\S+\.go:\d+:`)
	goWants   = lazy(`(?i)\b(?:want|wanted|expected|got|mismatch)\b|^Error Trace:`)
	goBody    = shape{body: indented, until: lazy(`^--- (?:FAIL|PASS|SKIP): `)}
	goExample = shape{body: delimited, until: lazy(`^(?:--- |=== |FAIL$)`)}
)

func (*goTest) Markers() []string {
	return []string{"--- fail: ", "--- pass: ", "--- skip: ", "=== fail: ", "fail\t", "panic: ", "fatal error: ", "warning: data race"}
}

func (g *goTest) Read(at *Cursor) {
	if g.log.Marked() {
		return
	}
	var site *Site
	switch text := message(at.Text); {
	case strings.HasPrefix(text, "FAIL\t"):
		g.placeTests(goPackage.groups(text))
	case hasAnyPrefix(text, "--- PASS: ", "--- SKIP: "):
		g.markPassedOutput(at, text[len("--- PASS: "):])
	case hasAnyPrefix(text, "--- FAIL: ", "=== FAIL: "):
		site = g.readFailure(at, goFailure.groups(text))
		if site != nil && site.Test.ID == g.raced && strings.HasPrefix(site.Message, "race detected") {
			g.log.Mark(site.Last, Output)
			return
		}
	case hasAnyPrefix(at.Text, "panic: ", "fatal error: "):
		site = readGoCrash(at)
	case text == "WARNING: DATA RACE":
		if site = readGoCrash(at); site != nil {
			if g.raced = racedTest(at); g.raced != "" {
				site.Test = &Test{ID: g.raced}
			}
		}
	}
	if site == nil {
		return
	}
	if site.Test != nil {
		site.Test.Reproduce = goCommand(site.Test.ID, "./...")
		if len(g.unplaced) < maxIndexedTests {
			g.unplaced = append(g.unplaced, site.Test)
		}
	}
	g.log.Add(site)
	g.log.Mark(site.Last, InSite)
}

// markPassedOutput sets aside what a test that did not fail printed: before its result, or under it until Go 1.14.
func (g *goTest) markPassedOutput(at *Cursor, result string) {
	name, _, _ := strings.Cut(result, " ")
	w := walkFrom(at)
	for w.Number > at.Number-maxBody && w.previous() && !hasAnyPrefix(message(w.Text), "=== ", "--- ") {
	}
	if w.Number < at.Number-1 && strings.HasPrefix(w.Text, "=== ") && strings.HasSuffix(w.Text, " "+name) {
		g.log.Recovered(w.Number)
	}
	if lines, _ := goBody.readBody(at); len(lines) > 0 {
		g.log.Mark(lines[len(lines)-1].Number, Output)
	}
}

func (g *goTest) placeTests(result []string) {
	for _, test := range g.unplaced {
		if result != nil && result[1] != "command-line-arguments" && result[1][0] != '_' {
			test.Reproduce = goCommand(test.ID, result[1])
		}
	}
	g.unplaced = nil
}

func (g *goTest) readFailure(at *Cursor, found []string) *Site {
	if found == nil {
		return nil
	}
	name, reader := found[1], &goBody
	if walkFrom(at).peek() == "got:" {
		reader = &goExample
	}
	lines, _ := reader.readBody(at)
	logged := len(lines) == 0
	if logged {
		lines = g.verboseOutput(at, name)
	}
	if logged && !slices.ContainsFunc(lines, isComplaint) && hasFailedSubtest(at, name) {
		return nil
	}
	site := describe(failureText{kind: TestFailure, header: at.Line, body: lines, start: failingEntry(lines)})
	head := site.Rows[site.Head].Number
	slices.SortStableFunc(site.Rows, func(a, b Row) int { return a.Number - b.Number })
	site.Head = slices.IndexFunc(site.Rows, func(row Row) bool { return row.Number == head })
	site.First = site.Rows[0].Number
	site.test(name)
	return site
}

func hasFailedSubtest(at *Cursor, name string) bool {
	for w := walkFrom(at); w.Number < at.Number+maxBody && w.next() && indent(w.Text) > indent(at.Text); {
		if strings.HasPrefix(message(w.Text), "--- FAIL: "+name+"/") {
			return true
		}
	}
	return false
}

// failingEntry guesses which of a test's messages failed it, as t.Log and t.Error print alike:
// the first that compares, else the last that complains, else the last.
func failingEntry(lines []logtext.Line) int {
	entry, complaint := 0, -1
	for i, line := range lines {
		text := message(line.Text)
		if goEntry.matches(text) {
			entry = i
		}
		if goWants.matches(text) && i <= entry+1 && len(lines)-i < maxRows {
			return entry
		}
		if isComplaint(line) {
			complaint = entry
		}
	}
	if complaint >= 0 && len(lines)-complaint < maxRows/2 {
		return complaint
	}
	return entry
}

// verboseOutput returns what a test printed under -v, which comes before its result and among that of parallel tests.
func (g *goTest) verboseOutput(at *Cursor, name string) []logtext.Line {
	var lines []logtext.Line
	own, verbose, first := 0, false, at.Number-maxBody
	if g.quiet.Stream == at.Stream {
		first = max(first, g.quiet.Number)
	}
	for w := walkFrom(at); w.Number > first && w.previous(); {
		text := message(w.Text)
		verbose = verbose || hasAnyPrefix(w.Text, "=== RUN ", "=== CONT ", "=== NAME ", "=== PAUSE ")
		switch {
		case strings.HasPrefix(w.Text, "=== ") && strings.HasSuffix(text, " "+name):
			own = len(lines)
		case strings.HasPrefix(w.Text, "=== ") || hasAnyPrefix(text, "--- FAIL", "--- PASS", "--- SKIP"):
			lines = lines[:own]
		case indent(w.Text) > 0:
			lines = append(lines, w.Line)
		}
		if text == "=== RUN   "+name || hasAnyPrefix(text, "ok  \t", "FAIL\t") {
			break
		}
	}
	if !verbose {
		g.quiet = at.Line
	}
	slices.Reverse(lines[:own])
	return lines[:own]
}

var (
	goStacks = lazy(`^(?:goroutine \d+ .*:|runtime stack:|(?:Read|Write) at 0x.*)$`)
	goDump   = shape{body: delimited, until: lazy(`^(?:FAIL|PASS|ok |exit status |make|--- |=== |={10}|WARNING: DATA RACE)`)}
	goTestIn = lazy(`\.(Test[^a-z.(][\w]*)[.(]`)
)

// readGoCrash reads a panic, a fatal error or a data race. With no stack under it, the line is only a message.
func readGoCrash(at *Cursor) *Site {
	const longestMessage = 30
	w := walkFrom(at)
	for !goStacks.matches(message(w.Text)) {
		if !w.next() || w.Number > at.Number+longestMessage {
			return nil
		}
	}
	site := &Site{Kind: Crash, First: at.Number, Stream: at.Stream}
	msg, _, _ := strings.Cut(message(at.Text), " [recovered")
	site.setHead(at.Line, msg)
	lines, _ := goDump.readBody(at)
	hung := strings.HasPrefix(msg, "panic: test timed out")
	frames := 0
	for i, line := range lines {
		switch {
		case line.Number < w.Number:
			site.addRow(Row{line, len(site.Rows) < shownRows/2, true})
		case i > 0 && frames < 3 && site.keepGoFrame(lines[i-1], line, hung):
			frames++
		}
		if i > 0 && hung && site.Test == nil && message(lines[i-1].Text) == "running tests:" {
			site.Test = &Test{ID: strings.Fields(message(line.Text))[0]}
		}
		if line.Number < w.Number || indent(line.Text) > 0 {
			site.Last = line.Number
		}
	}
	return site
}

// keepGoFrame shows a call and its place if they are the project's own. Of a test that hung, only its own frames tell.
func (s *Site) keepGoFrame(call, place logtext.Line, hung bool) bool {
	file, line, ok := wording.Location(message(place.Text))
	function := message(call.Text)
	if !ok || !isOwnFile(file) || isGoLibrary(function, file) || hung && !goTestIn.matches(function) {
		return false
	}
	if s.File == "" {
		// One message, such as that of a nil pointer, has many causes.
		s.Identity = s.Message + " " + function[:max(0, strings.LastIndexByte(function, '('))]
	}
	if hung && s.Test == nil {
		s.Test = &Test{ID: goTestIn.groups(function)[1]}
	}
	s.locate(file, line)
	s.addRow(Row{Line: call, Shown: true})
	s.addRow(Row{Line: place, Shown: true})
	return true
}

// isGoLibrary reports a frame of the standard library, whose packages lie directly under a folder "src".
func isGoLibrary(function, file string) bool {
	function = strings.TrimPrefix(function, "created by ")
	root := function[:max(0, strings.IndexAny(function, "./("))]
	return strings.Contains(file, "/src/"+root+"/") || strings.Contains(file, "/src/runtime/") || strings.HasSuffix(file, "_testmain.go")
}

// racedTest returns the test that fails for the data race reported here, or "".
func racedTest(at *Cursor) string {
	name, blamed := "", false
	for w := walkFrom(at); w.Number < at.Number+maxBody && w.next() && !hasAnyPrefix(w.Text, "FAIL", "ok  \t"); {
		if found := goFailure.groups(message(w.Text)); found != nil {
			name = found[1]
		}
		if blamed = blamed || strings.HasSuffix(w.Text, "race detected during execution of test"); blamed && name != "" {
			return name
		}
	}
	return ""
}
