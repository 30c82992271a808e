package triage

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/rank"
	"github.com/citriage/citriage/triage/internal/wording"
)

const (
	maxExcerptLines = 20
	// windowLines is the most lines shown around one that no reader knows.
	windowLines = 10
	// alternativeLines is the most lines shown of an alternative, or of a further diagnostic.
	alternativeLines = 3
	// maxClosingLines is the most of a step's last lines that are added to a cause that is not sure.
	maxClosingLines = 4
)

// excerpt returns the lines that show a cause, in the log's order.
func (c *cause) excerpt() []logtext.Line {
	first := c.members[0]
	lines := first.window()
	others := first.alternatives
	if first.Kind == format.Compile || first.Kind == format.Lint || first.NoMessage {
		const most = 4
		further := slices.DeleteFunc(slices.Clone(c.members[1:]), func(other *candidate) bool { return other.part != first.part })
		others = slices.Concat(others, further[:min(len(further), most)])
	}
	room := 14
	if len(first.alternatives) > 0 {
		room = maxExcerptLines - 1
	}
	for _, other := range others {
		window := other.window()
		head := slices.IndexFunc(window, func(line logtext.Line) bool { return line.Number == other.head().Number })
		if window = window[head:min(len(window), head+alternativeLines)]; len(lines)+len(window) <= room {
			lines = append(lines, window...)
		}
	}
	if first.class() < rule.Specific && first.Kind < format.Lint {
		lines = append(lines, first.part.closingLines(first.latest, min(maxExcerptLines-1-len(lines), maxClosingLines))...)
	}
	if entry, ok := first.summaryEntry(); ok && len(lines) < maxExcerptLines-1 {
		lines = append(lines, entry)
	}
	if named := first.name.line; named.Number > 0 {
		lines = append(lines[:min(len(lines), maxExcerptLines-1)], named)
	}
	slices.SortStableFunc(lines, func(a, b logtext.Line) int { return a.Number - b.Number })
	return slices.CompactFunc(lines, func(a, b logtext.Line) bool { return a.Number == b.Number })
}

// summaryEntry returns the line with which a runner, at its end, lists a test that failed long before.
func (c *candidate) summaryEntry() (logtext.Line, bool) {
	const longBefore, minLength = 60, 6
	if len(c.tests) == 0 || c.part.last < c.Last+longBefore {
		return logtext.Line{}, false
	}
	id, _, _ := strings.Cut(c.tests[0].ID, "(")
	name := strings.TrimSpace(id[strings.LastIndexAny(id, ".:>#")+1:])
	t := readTail(c.part)
	for i, line := range t.lines {
		if len(name) >= minLength && line.Number > c.Last+longBefore/2 && !t.marked[i] && t.classes[i].Kind != wording.Frame &&
			t.classes[i].Kind != wording.Progress && strings.Contains(line.Text, name) {
			return line, true
		}
	}
	return logtext.Line{}, false
}

// closingLines returns up to most of the part's last lines that say something, after a line.
func (p *part) closingLines(after, most int) []logtext.Line {
	var lines []logtext.Line
	t := readTail(p)
	for i, line := range slices.Backward(t.lines) {
		if len(lines) >= most || line.Number <= after {
			break
		}
		if class := t.classes[i]; !class.IsFiller() && class.Kind != wording.Progress && class.Kind != wording.Echo {
			lines = append(lines, line)
		}
	}
	return lines
}

// window returns a site's shown rows, or a line with the rest of its message. The head is among them.
func (c *candidate) window() []logtext.Line {
	var lines []logtext.Line
	if c.Kind != format.Line {
		for i, row := range c.Rows {
			if i == c.Head || row.Shown && (i > c.Head || i > c.Head-windowLines || i == 0) {
				lines = append(lines, row.Line)
			}
		}
		return lines
	}
	lines = c.neighbours()
	head := slices.IndexFunc(lines, func(line logtext.Line) bool { return line.Number == c.First })
	if head < 0 {
		return []logtext.Line{c.head()}
	}
	window := leadIn(lines[:head], c.wording)
	window = append(window, lines[head])
	tolerance := 3
	if c.class() >= rule.Specific {
		tolerance = 1
	}
	return append(window, followUp(lines[head+1:], windowLines-len(window), tolerance)...)
}

// neighbours returns the lines around a single one, of its own stream and part.
func (c *candidate) neighbours() []logtext.Line {
	return slices.DeleteFunc(c.around.Lines(), func(line logtext.Line) bool {
		quoted := slices.ContainsFunc(c.part.regions, func(over region) bool { return over.kind == format.Quoted && over.first > c.First && over.holds(line) })
		return quoted || line.Number < c.part.first || line.Number > c.part.last || c.Stream != "" && line.Stream != c.Stream && line.Stream != ""
	})
}

// leadIn returns the lines before a head that belong to its explanation. A head that says little needs more of them.
func leadIn(before []logtext.Line, head wording.Class) []logtext.Line {
	context, most := 1, 4
	if head.Kind != wording.Complaint {
		context = 2
	}
	if rank.Weight(head) < rank.Telling {
		context, most = windowLines-2, windowLines-2
	}
	var lines []logtext.Line
	for _, line := range slices.Backward(before) {
		class := format.Classify(line.Message())
		if len(lines) == most || format.IsMarkup(line.Text) || class.Kind == wording.Warning && head.IsError() || class.Kind == wording.Blank && line.Text == "" && context <= 1 {
			break
		}
		if class.Kind != wording.Complaint && class.Kind != wording.FailedItem && class.Kind != wording.Blank {
			if context--; context < 0 || class.Kind == wording.Progress && rank.Weight(head) >= rank.Telling {
				break
			}
		}
		if line.Text != "" {
			lines = append(lines, line)
		}
		if class.Kind == wording.Echo {
			break
		}
	}
	slices.Reverse(lines)
	return lines
}

// followUp returns up to most lines that go on with a message. It gives up after
// more than tolerance lines that seem not to.
func followUp(after []logtext.Line, most, tolerance int) []logtext.Line {
	var lines []logtext.Line
	frames, unrelated := 0, 0
	for _, line := range after {
		class := format.Classify(line.Message())
		switch {
		case len(lines) >= most || class.Kind == wording.Echo || class.Kind == wording.Progress || unrelated > tolerance || strings.HasPrefix(line.Text, "Traceback ("):
			return lines
		case line.Text == "" || format.IsMarkup(line.Text) || class.Kind == wording.Wrapper && (unrelated > 0 || strings.HasPrefix(line.Text, "npm ")):
			unrelated++
			continue
		case class.Kind == wording.Frame:
			if frames++; frames > 2 {
				continue
			}
		case class.Kind == wording.Wrapper || class.Kind == wording.Warning || class.Kind == wording.Plain && line.Text[0] != ' ' && line.Text[0] != '\t':
			unrelated++
		}
		lines = append(lines, line)
	}
	return lines
}
