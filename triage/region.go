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

func (r region) holds(line logtext.Line) bool {
	return r.first <= line.Number && line.Number <= r.last && strings.HasPrefix(line.Stream, r.stream)
}

type regions struct {
	// active ones reach the present line; recent ones may lie in a tail that is yet to be saved.
	active, recent []region
}

const maxActiveRegions = 64

func (r *regions) add(added region) {
	if len(r.active) < maxActiveRegions {
		r.active = append(r.active, added)
	}
	r.remember(added)
}

func (r *regions) remember(added region) {
	if n := len(r.recent) - 1; n >= 0 && r.recent[n].stream == added.stream && r.recent[n].last+1 >= added.first {
		r.recent[n].first, r.recent[n].last = min(r.recent[n].first, added.first), max(r.recent[n].last, added.last)
		return
	}
	if len(r.recent) == 2*tailLines {
		r.recent = append(r.recent[:0], r.recent[tailLines:]...)
	}
	r.recent = append(r.recent, added)
}

func (r *regions) expire(line int) {
	if len(r.active) > 0 {
		r.active = slices.DeleteFunc(r.active, func(active region) bool { return active.last < line })
	}
}

// kindAt returns the greatest kind of region that holds a line, or 0.
func (r *regions) kindAt(line logtext.Line) format.Region {
	var kind format.Region
	for _, active := range r.active {
		if active.holds(line) {
			kind = max(kind, active.kind)
		}
	}
	return kind
}

// since returns the regions that reach the line first or later.
func (r *regions) since(first int) []region {
	from := len(r.recent)
	for from > 0 && r.recent[from-1].last >= first {
		from--
	}
	return slices.Clone(r.recent[from:])
}

func (s *scan) Mark(last int, kind format.Region) {
	s.regions.add(region{s.at.Number, last, s.at.Stream, kind})
}

func (s *scan) Marked() bool { return s.regions.kindAt(s.at.Line) != 0 }
