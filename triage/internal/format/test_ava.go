package format

import (
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
)

// ava reads AVA's report: after a rule, one block for each failed test, with its title and three blank lines between.
type ava struct {
	log Log
	// searched is the last line on which the report was looked for.
	searched int
}

func (*ava) Markers() []string { return []string{"✘ [fail]: "} }

func (a *ava) Read(at *Cursor) {
	if at.Number <= a.searched || !strings.HasPrefix(message(at.Text), "✘ [fail]: ") || a.log.Marked() {
		return
	}
	w := walkFrom(at)
	for message(w.Text) != "─" {
		ok := w.next()
		if a.searched = w.Number; !ok {
			return
		}
	}
	_, more := w.nextText()
	for entries := 0; more && entries < maxEntries; entries++ {
		header := w.Line
		var lines []logtext.Line
		lines, more = readAVABlock(&w)
		site := describe(failureText{kind: TestFailure, header: header, body: lines})
		site.test(message(header.Text))
		a.log.Add(site)
		a.searched = site.Last
	}
	a.log.Mark(a.searched, InSite)
}

// readAVABlock reads a block's body, and reports whether w then stands on another block's title.
func readAVABlock(w *walker) (lines []logtext.Line, more bool) {
	const gap = 3
	for len(lines) < maxBody {
		blanks, ok := w.nextText()
		if !ok || message(w.Text) == "─" || indent(w.Text) == 0 {
			break
		}
		if blanks >= gap {
			return lines, true
		}
		lines = append(lines, w.Line)
	}
	return lines, false
}
