package format

import (
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
)

// testIndex remembers failed tests, because a runner's summary may say more about them.
type testIndex struct {
	byName map[string][]*Test
	size   int
}

const maxIndexedTests = 2000

func (l *testIndex) add(test *Test) {
	if test == nil {
		return
	}
	if l.byName == nil || l.size == maxIndexedTests {
		l.byName, l.size = map[string][]*Test{}, 0
	}
	name := junitName(test.ID)
	l.byName[name] = append(l.byName[name], test)
	l.size++
}

// take returns the tests of that name, and forgets them.
func (l *testIndex) take(id string) []*Test {
	name := junitName(id)
	tests := l.byName[name]
	delete(l.byName, name)
	return tests
}

// junitName turns JUnit 4's "total(shop.CartTest)" into "shop.CartTest.total". Other names stay.
func junitName(id string) string {
	method, class, found := strings.Cut(id, "(")
	class, closed := strings.CutSuffix(class, ")")
	if !found || !closed || !strings.Contains(class, ".") || strings.Contains(id, " ") {
		return id
	}
	return class + "." + strings.TrimPrefix(method, class+".")
}

// summaries reads what runners say after their failures: which tests passed
// when they were run again, and how to run one.
type summaries struct {
	log   Log
	tests *testIndex
	// read is the last line of the last list, so that no line is read twice.
	read int
}

var (
	// surefireList heads the list in which Surefire repeats its failures.
	surefireList    = lazy(`^\[ERROR\] (?:Failures|Errors):$|^(?:Failed tests|Tests in error):`)
	flakyHeading    = lazy(`^(?:Flakes:|Flaked tests:|\d+ flaky)$`)
	repeatedList    = shape{body: delimited, until: lazy(`^Tests run: |^Flakes:|^Flaked tests:`)}
	flakyList       = shape{body: delimited, until: lazy(`^Tests run: |^\d+ (?:passed|skipped|did not run)`)}
	playwrightEntry = lazy(`^\[[^\]]+\] › (.*?)[ ─=]*$`)
	rspecCommand    = lazy(`^(rspec '?\./\S+) # (.*)`)
)

func (*summaries) Markers() []string {
	return []string{"[error] failures:", "[error] errors:", "failed tests:", "tests in error:", "flakes:", "flaked tests:", " flaky", "rspec ./", "rspec './"}
}

func (s *summaries) Read(at *Cursor) {
	if s.tests.size == 0 || at.Number <= s.read || s.log.Marked() {
		return
	}
	text := message(at.Text)
	if found := rspecCommand.groups(text); found != nil {
		for _, test := range s.tests.take(found[2]) {
			test.Reproduce = found[1]
		}
	}
	switch {
	case flakyHeading.matches(text):
		s.readFlaky(at)
	case surefireList.matches(at.Text):
		s.readList(at, &repeatedList)
	}
}

// readList returns the lines of a list, and sets them aside if the list has its proper end.
func (s *summaries) readList(at *Cursor, list *shape) []logtext.Line {
	lines, after := list.readBody(at)
	if len(lines) == 0 {
		return nil
	}
	if s.read = lines[len(lines)-1].Number; after != "" {
		s.log.Mark(s.read, Output)
	}
	return lines
}

func (s *summaries) readFlaky(at *Cursor) {
	for _, line := range s.readList(at, &flakyList) {
		name := message(line.Text)
		if found := playwrightEntry.groups(name); found != nil {
			name = found[1]
		}
		for _, test := range s.tests.take(name) {
			test.Recovered = true
		}
	}
}
