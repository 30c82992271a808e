package triage

import (
	"slices"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
)

// What an analysis keeps is bounded. When a bound is reached, most is
// forgotten: from the middle, because a step's first and last errors say most.
const (
	maxCandidates = 1024
	maxParts      = 1024
	maxKeptBytes  = 4 << 20
)

func (c *candidate) size() int {
	size := c.Size() + c.around.Size() + len(c.key)
	for _, h := range c.hits {
		for _, line := range h.earlier {
			size += len(line.Text)
		}
		size += len(h.line.Text)
	}
	return size
}

func (p *part) size() int {
	const overhead, regionSize = 256, 48
	return overhead + p.tail.Size() + regionSize*len(p.regions)
}

func (s *scan) makeRoom() {
	if len(s.candidates) < maxCandidates && len(s.parts) < maxParts && s.bytes < maxKeptBytes {
		return
	}
	s.bytes = s.thinParts() + s.thinCandidates()
}

// thinParts keeps the latest parts and those that failed first and last, and returns their size.
func (s *scan) thinParts() (size int) {
	const latest = 24
	ranks := edgeRanks(s.parts, func(p *part) bool { return p.result != format.Unknown })
	byRank := make([]int, len(s.parts))
	for i, p := range s.parts {
		if byRank[i] = i; p.result == format.Unknown {
			ranks[i] = len(s.parts) - i
		}
	}
	slices.SortStableFunc(byRank, func(a, b int) int { return ranks[a] - ranks[b] })
	for kept, i := range byRank {
		p := s.parts[i]
		if kept > latest && size > maxKeptBytes/4 || kept >= maxParts/2 {
			p.tail, p.regions = logtext.Passage{}, nil
		}
		if kept >= maxParts/2 {
			s.parts[i] = nil
		}
		size += p.size()
	}
	s.parts = slices.DeleteFunc(s.parts, func(p *part) bool { return p == nil })
	return size
}

// thinCandidates keeps the first and last of each kind in each part, and returns their size.
func (s *scan) thinCandidates() (size int) {
	type group struct {
		part  *part
		kind  format.Kind
		named bool
	}
	ranks := edgeRanks(s.candidates, func(c *candidate) group { return group{c.part, c.Kind, len(c.hits) > 0} })
	byRank := make([]int, len(ranks))
	for i, c := range s.candidates {
		if c.part.failure == nil && c.part != s.open {
			ranks[i] += 4
		}
		byRank[i] = (ranks[i]*len(ranks)+min(i, len(ranks)-1-i))*len(ranks) + i
	}
	slices.Sort(byRank)
	for kept, rank := range byRank {
		i := rank % len(byRank)
		c := s.candidates[i]
		if kept < maxCandidates/4 && size < maxKeptBytes/4 {
			size += c.size()
			continue
		}
		if c.Kind == format.TestFailure && !c.NoMessage {
			c.part.omitted++
		}
		if s.candidates[i] = nil; s.seen[c.key] == c {
			delete(s.seen, c.key)
		}
	}
	s.candidates = slices.DeleteFunc(s.candidates, func(c *candidate) bool { return c == nil })
	return size
}

// edgeRanks gives each item its distance from the nearer end of its group.
func edgeRanks[T any, G comparable](items []T, groupOf func(T) G) []int {
	ranks, sizeOf, sizes := make([]int, len(items)), make([]*int, len(items)), map[G]*int{}
	for i, item := range items {
		group := groupOf(item)
		if sizeOf[i] = sizes[group]; sizeOf[i] == nil {
			sizeOf[i] = new(int)
			sizes[group] = sizeOf[i]
		}
		ranks[i] = *sizeOf[i]
		*sizeOf[i]++
	}
	for i := range items {
		ranks[i] = min(ranks[i], *sizeOf[i]-1-ranks[i])
	}
	return ranks
}
