package triage

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/rank"
	"github.com/citriage/citriage/triage/internal/wording"
)

// tail is the end of a part, read.
type tail struct {
	lines   []logtext.Line
	classes []wording.Class
	marked  []bool
	// after holds, for each line, how much is said from there to the end.
	after []float64
	last  int
	// listed are the lines under a heading such as "Failures:".
	listed []entry
}

// entry is a line of a list of failures. Its longest word is most often the name of what failed.
type entry struct {
	line int
	name string
}

func readTail(p *part) tail {
	t := tail{last: p.last, lines: slices.DeleteFunc(p.tail.Lines(), func(line logtext.Line) bool {
		return line.Number < p.first || line.Number > p.last || !strings.HasPrefix(line.Stream, p.stream)
	})}
	n := len(t.lines)
	t.classes, t.marked, t.after = make([]wording.Class, n), make([]bool, n), make([]float64, n+1)
	inUsage := false
	for i, line := range t.lines {
		// A program that is called wrongly says why, and then how to call it.
		inUsage = wording.OpensUsage(line.Text) || inUsage && (line.Text == "" || line.Text[0] == ' ' || line.Text[0] == '\t')
		if t.classes[i] = format.Classify(line.Message()); inUsage && !t.classes[i].IsError() {
			t.classes[i] = wording.Class{Kind: wording.Frame}
		}
	}
	for i, line := range slices.Backward(t.lines) {
		t.marked[i] = slices.ContainsFunc(p.regions, func(c region) bool { return c.holds(line) })
		t.after[i] = t.after[i+1] + rank.LineDistance(t.classes[i], t.marked[i])
	}
	t.findListed()
	return t
}

// findListed finds the entries under headings such as "Failures:".
func (t *tail) findListed() {
	const longestList = 30
	for i, class := range t.classes {
		if class.Kind != wording.Heading || t.marked[i] {
			continue
		}
		for j, entries := i+1, 0; j < min(len(t.lines), i+longestList); j++ {
			kind := t.classes[j].Kind
			if kind == wording.Blank && entries == 0 && j < i+3 || kind == wording.Frame {
				continue
			}
			if kind != wording.Plain && kind != wording.Complaint && kind != wording.FailedItem {
				break
			}
			longest := slices.MaxFunc(append(strings.Fields(t.lines[j].Text), ""), func(a, b string) int { return len(a) - len(b) })
			t.listed = append(t.listed, entry{t.lines[j].Number, longest})
			entries++
		}
	}
}

// entryFor returns the line of a list of failures that is the candidate, or that names it again.
func (t tail) entryFor(c *candidate) (line int, found bool) {
	const minLength = 12
	for _, entry := range t.listed {
		again := c.wording.Kind == wording.FailedItem && c.latest < entry.line && len(entry.name) >= minLength && strings.Contains(c.Message, entry.name)
		if c.Kind == format.Line && (entry.line == c.First || again) {
			return entry.line, true
		}
	}
	return 0, false
}

// distanceFrom measures how much is said after a line.
func (t tail) distanceFrom(number int) float64 {
	next, _ := slices.BinarySearchFunc(t.lines, number+1, func(line logtext.Line, wanted int) int { return line.Number - wanted })
	switch {
	case len(t.lines) == 0:
		return float64(max(t.last-number, 0))
	case next == 0:
		return t.after[0] + float64(t.lines[0].Number-number-1)
	}
	return t.after[next]
}
