package format

import "strings"

// unittest reads the headers that unittest, nose and Django put before a failed test's traceback.
type unittest struct {
	log  Log
	test *Test
	// header is the line that named the test.
	header Row
}

var unittestTotals = lazy(`^Ran [1-9]\d* tests? in [\d.]+s$`)

var unittestHeader = lazy(`^(?:FAIL|ERROR|UNEXPECTED SUCCESS): (\S+)(?: \(([\w.]+)\))?`)

func (*unittest) Markers() []string {
	return []string{"fail: ", "error: ", "unexpected success: ", " test in ", " tests in "}
}

func (u *unittest) Read(at *Cursor) {
	switch {
	case !hasAnyPrefix(at.Text, "FAIL: ", "ERROR: ", "UNEXPECTED SUCCESS: ", "Ran ") || u.log.Marked():
	case at.Text[0] == 'R':
		u.readTotals(at)
	case at.Text[0] == 'U':
		u.readUnexpectedSuccess(at)
	default:
		u.readHeader(at)
	}
}

func (u *unittest) readTotals(at *Cursor) {
	if !unittestTotals.matches(at.Text) {
		return
	}
	if result := walkFrom(at).peek(); result == "OK" || strings.HasPrefix(result, "OK (") {
		u.log.Recovered(0)
		u.log.Outcome(true, FromTool)
	}
}

func (u *unittest) readUnexpectedSuccess(at *Cursor) {
	if found := unittestHeader.groups(at.Text); found != nil {
		site := &Site{Kind: TestFailure, First: at.Number, Stream: at.Stream, Test: unittestTest(found[1], found[2])}
		site.setHead(at.Line, at.Text)
		site.Rows[0].Matchable = false
		u.log.Add(site)
		u.log.Mark(at.Number, InSite)
	}
}

func (u *unittest) readHeader(at *Cursor) {
	above := walkFrom(at)
	if !above.previous() || !strings.HasPrefix(above.Text, "==========") || strings.Trim(above.Text, "=") != "" {
		return
	}
	found := unittestHeader.groups(at.Text)
	below := walkFrom(at)
	for range 2 { // a docstring may come first
		if _, ok := below.nextText(); ok && found != nil && strings.HasPrefix(below.Text, "----------") {
			u.test, u.header = unittestTest(found[1], found[2]), Row{Line: at.Line, Shown: true}
			u.log.Mark(below.Number, InSite)
			return
		}
	}
}

func unittestTest(method, class string) *Test {
	id := unittestID(method, class)
	return &Test{ID: id, Reproduce: "python -m unittest " + shellQuote(id)}
}

// unittestID joins the method and its class, which Python 3.11 and later print with the method.
func unittestID(method, class string) string {
	switch {
	case class == "" || strings.HasPrefix(class, "unittest.loader."):
		return method
	case strings.HasSuffix(class, "."+method) || strings.HasPrefix(method, "setUp") || strings.HasPrefix(method, "tearDown"):
		return class
	}
	return class + "." + method
}

// claim makes a traceback that follows a header that test's failure.
func (u *unittest) claim(site *Site) {
	const reach = 8
	if u.test != nil && site.First <= u.header.Number+reach {
		site.Kind, site.Test, site.First = TestFailure, u.test, u.header.Number
		site.Rows = append([]Row{u.header}, site.Rows...)
		site.Head++
	}
	u.test = nil
}
