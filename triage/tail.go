package triage

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/tone"
)

// tail is the end of a part, read.
type tail struct {
	lines   []logtext.Line
	tones   []tone.Tone
	covered []bool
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
	t.tones, t.covered, t.after = make([]tone.Tone, n), make([]bool, n), make([]float64, n+1)
	inUsage := false
	for i, line := range t.lines {
		// A program that is called wrongly says why, and then how to call it.
		inUsage = tone.OpensUsage(line.Text) || inUsage && (line.Text == "" || line.Text[0] == ' ' || line.Text[0] == '\t')
		if t.tones[i] = tone.Of(line.Message()); inUsage && t.tones[i].Weight < tone.Loud {
			t.tones[i] = tone.Tone{Kind: tone.Frame}
		}
	}
	for i, line := range slices.Backward(t.lines) {
		t.covered[i] = slices.ContainsFunc(p.covers, func(c cover) bool { return c.holds(line) })
		t.after[i] = t.after[i+1] + lineLength(t.tones[i], t.covered[i])
	}
	t.findListed()
	return t
}

// findListed finds the entries under headings such as "Failures:".
func (t *tail) findListed() {
	const longestList = 30
	for i, said := range t.tones {
		if said.Kind != tone.Heading || t.covered[i] {
			continue
		}
		for j, entries := i+1, 0; j < min(len(t.lines), i+longestList); j++ {
			kind := t.tones[j].Kind
			if kind == tone.Blank && entries == 0 && j < i+3 || kind == tone.Frame {
				continue
			}
			if kind != tone.Plain && kind != tone.Complaint && kind != tone.Status {
				break
			}
			longest := slices.MaxFunc(append(strings.Fields(t.lines[j].Text), ""), func(a, b string) int { return len(a) - len(b) })
			t.listed = append(t.listed, entry{t.lines[j].Number, longest})
			entries++
		}
	}
}

// confirm strengthens a line that a list of failures holds, or names again.
func (t tail) confirm(c *candidate) {
	const telling = 12
	if c.Kind != format.Line {
		return
	}
	for _, entry := range t.listed {
		if entry.line == c.latest {
			c.tone.Kind, c.tone.Weight = tone.Status, max(c.tone.Weight+4, listedStrength)
			return
		}
		if c.tone.Kind == tone.Status && c.latest < entry.line && len(entry.name) >= telling && strings.Contains(c.Message, entry.name) {
			// The list only repeats it; here is where its details are.
			c.distance, c.tone.Weight = min(c.distance, t.distanceFrom(entry.line)), c.tone.Weight+followerDoubt+detailBonus
			return
		}
	}
}

// lineLength is how far a line puts those before it from the end. Work that went
// well counts most, as it shows that the build went on.
func lineLength(said tone.Tone, covered bool) float64 {
	switch {
	case said.Transparent():
		return 0.02
	case said.Kind == tone.Complaint || said.Kind == tone.Status:
		return 0
	case covered:
		return 0.3
	case said.Kind == tone.Echo:
		return 4
	case said.Kind == tone.Progress:
		return 2
	}
	return 1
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
