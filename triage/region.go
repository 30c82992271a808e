package triage

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
)

// region is a run of one stream's lines that a reader has accounted for.
type region struct {
	first, last int
	stream      string
	kind        format.Region
}

func (c region) holds(line logtext.Line) bool {
	return c.first <= line.Number && line.Number <= c.last && strings.HasPrefix(line.Stream, c.stream)
}

type regions struct {
	// active ones reach the present line; recent ones may lie in a tail that is yet to be saved.
	active, recent []region
}

const maxActiveRegions = 64

func (c *regions) add(added region) {
	if len(c.active) < maxActiveRegions {
		c.active = append(c.active, added)
	}
	c.remember(added)
}

func (c *regions) remember(added region) {
	if n := len(c.recent) - 1; n >= 0 && c.recent[n].stream == added.stream && c.recent[n].last+1 >= added.first {
		c.recent[n].first, c.recent[n].last = min(c.recent[n].first, added.first), max(c.recent[n].last, added.last)
		return
	}
	if len(c.recent) == 2*tailLines {
		c.recent = append(c.recent[:0], c.recent[tailLines:]...)
	}
	c.recent = append(c.recent, added)
}

func (c *regions) expire(line int) {
	if len(c.active) > 0 {
		c.active = slices.DeleteFunc(c.active, func(active region) bool { return active.last < line })
	}
}

// kindAt returns the greatest kind of region that holds a line, or 0.
func (c *regions) kindAt(line logtext.Line) format.Region {
	var regionKind format.Region
	for _, active := range c.active {
		if active.holds(line) {
			regionKind = max(regionKind, active.kind)
		}
	}
	return regionKind
}

// since returns the regions that reach the line first or later.
func (c *regions) since(first int) []region {
	from := len(c.recent)
	for from > 0 && c.recent[from-1].last >= first {
		from--
	}
	return slices.Clone(c.recent[from:])
}

func (s *scan) Mark(last int, regionKind format.Region) {
	s.regions.add(region{s.at.Number, last, s.at.Stream, regionKind})
}

func (s *scan) Marked() bool { return s.regions.kindAt(s.at.Line) != 0 }
