package format

import (
	"strings"

	"github.com/citriage/citriage/triage/internal/wording"
)

// buildTools reads the results of make, npm, Yarn, Maven and Gradle. What
// such a tool printed before it gave up matters more than what its callers add.
type buildTools struct {
	log Log
	// stopped is the last line on which a tool gave up.
	stopped int
	// started is where Maven or Gradle began its present goal or build.
	started int
}

func (*buildTools) Markers() []string {
	return []string{": *** [", "npm err! code elifecycle", "npm err! test failed", "error command failed with", "build success", "] --- ", "build failed in ", "build failure"}
}

func (b *buildTools) Read(at *Cursor) {
	text := message(at.Text)
	switch {
	case wording.IsMakeError(text) && !strings.HasSuffix(text, "(ignored)"),
		hasAnyPrefix(text, "npm ERR! code ELIFECYCLE", "npm ERR! Test failed", "error Command failed with exit code"):
		// Each level of a recursive make reports the same failure.
		const sameFailure = 12
		if b.stopped == 0 || at.Number > b.stopped+sameFailure {
			b.log.End(Ending{Result: ToolFailed})
		}
		b.stopped = at.Number
		b.log.Outcome(false, FromTool)
	case strings.HasPrefix(at.Text, "[INFO] --- ") && strings.HasSuffix(text, " ---"):
		// Maven starts a goal only when the one before has passed.
		if b.started > 0 {
			b.log.Recovered(b.started)
		}
		b.started = at.Number
	case text == "BUILD SUCCESS" || strings.HasPrefix(text, "BUILD SUCCESSFUL"):
		b.log.Recovered(b.started)
		b.log.Outcome(true, FromTool)
		b.started = 0
	case text == "BUILD FAILURE" || strings.HasPrefix(text, "BUILD FAILED in "):
		b.log.Outcome(false, FromTool)
		b.started = 0
	}
}
