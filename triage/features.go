package triage

import (
	"cmp"
	"slices"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/rank"
	"github.com/citriage/citriage/triage/internal/wording"
)

// messageLines is how near two errors stand if they are parts of one message.
const messageLines = 12

// scorePart scores a part's candidates, and adds the weaker lines of its tail to them.
// The later parts are those after it in the same failure.
func (s *scan) scorePart(p *part, candidates []*candidate, later []*part) []*candidate {
	tail := readTail(p)
	for i, line := range tail.lines {
		known := slices.ContainsFunc(candidates, func(c *candidate) bool { return c.Kind == format.Line && c.latest == line.Number })
		class := tail.classes[i]
		if known || tail.marked[i] || rank.Weight(class) == 0 || class.IsError() || s.ignores(line.Message()) {
			continue
		}
		c := lineCandidate(line, class)
		c.part, c.around, c.recovered = p, p.tail, line.Number < p.recoveredAt
		candidates = append(candidates, c)
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return a.First - b.First })
	partFeatures := p.features(later)
	var lastStrong *candidate
	for _, c := range candidates {
		if c.Kind != format.Line {
			c.wording = format.Classify(c.Message)
		}
		features := rank.Features{Kind: c.Kind, NoMessage: c.NoMessage, Rule: c.class(), Recovered: c.recovered, Retried: c.retried, Part: partFeatures}
		end := c.latest
		if entry, listed := tail.entryFor(c); listed {
			// A list only repeats a failed item, so that counts as standing where the list does.
			c.wording.Kind, features.Relisted, end = wording.FailedItem, entry != c.First, max(end, entry)
		}
		c.distance = tail.distanceFrom(end)
		features.Wording, features.Distance = c.wording, c.distance
		features.AfterError = lastStrong != nil && c.First <= lastStrong.Last+messageLines
		if c.score = rank.Score(features); features.IsStrong() {
			lastStrong = c
		}
	}
	return candidates
}

func (p *part) features(later []*part) rank.Part {
	features := rank.Part{Role: p.Role, Result: p.result}
	for _, after := range later {
		switch features.LaterLines = after.last - p.last; {
		case after.Role != format.Command || !after.opened || after.stream != "":
		case after.Nested:
			features.LaterNested++
		default:
			features.LaterCommands++
		}
	}
	return features
}

// class is that of the rule that names the candidate, or zero.
func (c *candidate) class() rule.Class {
	if c.name.rule == nil {
		return 0
	}
	return c.name.rule.class
}

type rankedFailure struct {
	*failure
	// ranked are its candidates, best first.
	ranked   []*candidate
	features rank.Failure
}

// maxRankedFailures bounds how many failures are looked into: the first and the last.
const maxRankedFailures = 40

// rankFailures scores the candidates of each failure, and puts the likeliest failure first.
func (s *scan) rankFailures() []*rankedFailure {
	byPart := map[*part][]*candidate{}
	for _, c := range s.candidates {
		s.nameByRule(c)
		byPart[c.part] = append(byPart[c.part], c)
	}
	var all []*rankedFailure
	for i, f := range s.failures {
		if i >= maxRankedFailures/2 && i < len(s.failures)-maxRankedFailures/2 {
			s.unranked++
			continue
		}
		var ranked []*candidate
		parts := slices.DeleteFunc(slices.Clone(s.parts), func(p *part) bool { return p.failure != f })
		for i, p := range parts {
			ranked = append(ranked, s.scorePart(p, byPart[p], parts[i+1:])...)
		}
		if len(ranked) == 0 {
			continue
		}
		slices.SortStableFunc(ranked, func(a, b *candidate) int { return cmp.Or(cmp.Compare(b.score, a.score), a.First-b.First) })
		if n := len(all) - 1; n >= 0 {
			all[n].features.PassedAfter = s.passedBetween(all[n].last, f.first)
		}
		all = append(all, &rankedFailure{f, ranked, rank.Failure{Best: ranked[0].score, Earlier: len(all), Outer: f.outer && !f.resumed}})
	}
	slices.SortStableFunc(all, func(a, b *rankedFailure) int {
		return cmp.Compare(rank.ScoreFailure(b.features), rank.ScoreFailure(a.features))
	})
	return all
}

// passedBetween counts the steps that passed between two lines.
func (s *scan) passedBetween(after, before int) (passed int) {
	for _, step := range s.endedSteps {
		if step.passed && step.last > after+1 && step.last <= before {
			passed++
		}
	}
	return passed
}
