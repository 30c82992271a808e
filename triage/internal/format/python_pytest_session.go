package format

import (
	"slices"
	"strings"
)

// session is a run of pytest that has printed its header, but not yet its totals.
type session struct {
	folders
	stream string
	first  int
	// midLine is set where it began on a line of another session's progress.
	midLine   bool
	marksRead bool
	// repeats is the run whose failed tests it runs again.
	repeats *pytestRun
}

// sessions are those that are open, outermost first. Under -s a test may print a session of its own.
type sessions []session

const (
	sessionTitle = "= test session starts ="
	rerunTitle   = "run-last-failure: rerun previous "
)

// resumedProgress matches a test's result with no name before it and no percentage after it.
var resumedProgress = lazy(`^(?:(?:PASSED|FAILED|ERROR|SKIPPED|XFAIL|XPASS|RERUN)(?: \(.*\))?|[.FEsxXR]+(?:running: .*|=+ test session starts =+|[.FEsxX] +\[ *\d+%\])?)$`)

func (s *sessions) open(at *Cursor) {
	if len(*s) == maxRuns {
		*s = slices.Delete(*s, 0, 1)
	}
	*s = append(*s, session{folders: folders{work: toxFolder(lineAbove(at))}, stream: at.Stream, first: at.Number, midLine: at.Text[0] != '='})
}

// find returns the index of a stream's innermost session, or -1.
func (s sessions) find(stream string) int {
	for i := range slices.Backward(s) {
		if strings.HasPrefix(stream, s[i].stream) {
			return i
		}
	}
	return -1
}

// innermost returns a blank session where none is open, as under -q.
func (s sessions) innermost(stream string) *session {
	if i := s.find(stream); i >= 0 {
		return &s[i]
	}
	return &session{}
}

// close ends the session whose totals are on this line, and reports whether a test had started it.
// Sessions in parallel branches overlap too, so that alone proves nothing.
func (s *sessions) close(at *Cursor) (closed session, nested bool) {
	if i := s.find(at.Stream); i >= 0 && at.Text[0] == '=' { // under -q there is no header, and the totals have no rule
		closed = (*s)[i]
		*s = slices.Delete(*s, i, i+1)
	}
	outer := s.innermost(at.Stream)
	if outer.first == 0 && !closed.midLine && !closed.isTemporary() {
		return closed, false
	}
	next := walkFrom(at).peek()
	if next == "" || groupsIf(tox4Exit, next, " exit ") != nil {
		*s = slices.DeleteFunc(*s, func(open session) bool { return open.isTemporary() || open.midLine })
		return closed, false // the command is over
	}
	if closed.isTemporary() || resumedProgress.matches(next) {
		return closed, true
	}
	return closed, outer.first > 0 && closed.root != outer.root && (closed.midLine || isScratch(closed.root) && !isScratch(outer.root))
}

func isScratch(folder string) bool {
	return hasAnyPrefix(folder, "/tmp/", "/private/var/folders/") || strings.Contains(folder, `\Temp\`)
}

// isTemporary reports a session in a folder that pytest made for a test.
func (s session) isTemporary() bool {
	return strings.Contains(s.root, "/pytest-of-") || strings.Contains(s.root, `\pytest-of-`)
}

// readHeader reports whether the line starts a session, or gives one of its folders.
func (p *pytest) readHeader(at *Cursor) bool {
	switch {
	case strings.Contains(at.Text, sessionTitle):
		p.sessions.open(at)
		p.interrupted = false
	case hasAnyPrefix(at.Text, "rootdir: ", "cachedir: "):
		p.sessions.innermost(at.Stream).readHeader(at.Text)
	case strings.HasPrefix(at.Text, rerunTitle):
		p.noteRerun(at)
	default:
		return false
	}
	return true
}

func (p *pytest) readInterruption(at *Cursor) {
	title, _ := banner(at.Text, '!')
	called := strings.HasPrefix(title, "_pytest.outcomes.Exit")
	if !called && title != "KeyboardInterrupt" || p.log.Marked() {
		return
	}
	if p.interrupted = true; called {
		site := &Site{Kind: Exception, First: at.Number, Stream: at.Stream}
		site.setHead(at.Line, title)
		p.log.Add(site)
		p.log.Mark(at.Number, InSite)
	}
}

// noteRerun reads that --lf runs the failed tests of the same cache again.
func (p *pytest) noteRerun(at *Cursor) {
	if open := p.sessions.innermost(at.Stream); p.previous != nil && p.previous.stream == at.Stream &&
		p.previous.folders.root == open.root && p.previous.folders.cache == open.cache {
		open.repeats, p.previous = p.previous, nil
	}
}

// readBounds reads the line that ends a run: its totals, or the start of the next.
func (p *pytest) readBounds(at *Cursor, run *pytestRun) {
	if p.readHeader(at) || !isTotals(at.Text) {
		return
	}
	closed, nested := p.sessions.close(at)
	if closed.repeats != nil && !p.interrupted {
		closed.repeats.withdrawFailures(0)
	}
	if !nested && len(run.tests) > 0 {
		p.previous = &pytestRun{stream: run.stream, folders: run.folders, tests: run.tests}
	}
	switch {
	case nested:
		run.withdrawFailures(closed.first)
		if closed.first > 0 {
			p.log.Recovered(closed.first)
		}
	case p.interrupted:
	case strings.Contains(at.Text, " passed") && !countsFailures(at.Text):
		p.log.Recovered(closed.first)
		p.log.Outcome(true, FromTool)
	case len(run.tests) > 0:
		if strings.Contains(at.Text, " rerun") {
			p.log.Recovered(0) // a worker that crashed for good is listed as a failure
		}
		if run.folders.work == "" {
			run.folders.work = toxFolder(walkFrom(at).peek())
			run.resolveIDs()
		}
	case closed.first > 0 && strings.Contains(at.Text, " failed"):
		// Under --no-summary the totals are all that is said.
		site := &Site{Kind: TestFailure, First: at.Number, Stream: at.Stream, NoMessage: true}
		site.setHead(at.Line, "")
		p.log.Add(site)
		p.log.Mark(at.Number, InSite)
	}
	p.interrupted = false
}
