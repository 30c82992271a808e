package format

import (
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/wording"
)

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
