package triage

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
)

// cover is a run of one stream's lines that a reader has accounted for.
type cover struct {
	first, last int
	stream      string
	depth       format.Depth
}

func (c cover) holds(line logtext.Line) bool {
	return c.first <= line.Number && line.Number <= c.last && strings.HasPrefix(line.Stream, c.stream)
}

type covers struct {
	// active ones reach the present line; recent ones may lie in a tail that is yet to be saved.
	active, recent []cover
}

const maxActiveCovers = 64

func (c *covers) add(added cover) {
	if len(c.active) < maxActiveCovers {
		c.active = append(c.active, added)
	}
	c.remember(added)
}

func (c *covers) remember(added cover) {
	if n := len(c.recent) - 1; n >= 0 && c.recent[n].stream == added.stream && c.recent[n].last+1 >= added.first {
		c.recent[n].first, c.recent[n].last = min(c.recent[n].first, added.first), max(c.recent[n].last, added.last)
		return
	}
	if len(c.recent) == 2*tailLines {
		c.recent = append(c.recent[:0], c.recent[tailLines:]...)
	}
	c.recent = append(c.recent, added)
}

func (c *covers) expire(line int) {
	if len(c.active) > 0 {
		c.active = slices.DeleteFunc(c.active, func(active cover) bool { return active.last < line })
	}
}

// depth returns the deepest cover over a line, or 0.
func (c *covers) depth(line logtext.Line) format.Depth {
	var depth format.Depth
	for _, active := range c.active {
		if active.holds(line) {
			depth = max(depth, active.depth)
		}
	}
	return depth
}

// since returns the covers that reach the line first or later.
func (c *covers) since(first int) []cover {
	from := len(c.recent)
	for from > 0 && c.recent[from-1].last >= first {
		from--
	}
	return slices.Clone(c.recent[from:])
}

// Cover implements format.Log.
func (s *scan) Cover(last int, depth format.Depth) {
	s.covers.add(cover{s.at.Number, last, s.at.Stream, depth})
}

// Covered implements format.Log.
func (s *scan) Covered() bool { return s.covers.depth(s.at.Line) != 0 }
