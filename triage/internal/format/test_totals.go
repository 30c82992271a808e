package format

import "strings"

// passes reads the totals of a test run that passed. What its tests logged is then no cause of a later failure.
type passes struct{ log Log }

var (
	allPassed    = lazy(`^(?:\d+ (?:examples?|specs?|tests?), 0 failures(?:, \d+ (?:pending|skipped|excluded).*)?|\d+ (?:runs|tests), \d+ assertions, 0 failures, 0 errors.*|Test Suites: (?:\d+ skipped, )?\d+ passed, .*)$`)
	mochaPassed  = lazy(`^\d+ passing \(\w+\)$`)
	mochaPending = lazy(`^\d+ pending$`)
)

func (*passes) Markers() []string { return []string{" 0 failures", " passing (", "test suites: "} }

func (p *passes) Read(at *Cursor) {
	if text := message(at.Text); !p.log.Marked() && (allPassed.matches(text) || mochaPassed.matches(text) && !mochaFailed(at)) {
		p.log.Recovered(0)
	}
}

func mochaFailed(at *Cursor) bool {
	w := walkFrom(at)
	if mochaPending.matches(w.peek()) {
		w.nextText()
	}
	return strings.HasSuffix(w.peek(), " failing")
}
