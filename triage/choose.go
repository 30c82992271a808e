package triage

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/rank"
	"github.com/citriage/citriage/triage/internal/wording"
)

// choose picks the causes of one failure. The likeliest failure always has one.
func (s *scan) choose(failed *rankedFailure, likeliest bool) []*candidate {
	var marked, others []*candidate
	for _, c := range failed.ranked {
		if c.class() == rule.Trusted && c.Kind < format.Lint && !c.recovered && c.part.Role != format.PostBuild {
			marked = append(marked, c)
		} else {
			others = append(others, c)
		}
	}
	slices.SortStableFunc(marked, func(a, b *candidate) int { return b.name.rule.Priority - a.name.rule.Priority })
	var chosen []*candidate
	if len(others) > 0 && (likeliest && len(marked) == 0 || others[0].standsOut(failed.failure, len(marked) > 0)) {
		chosen = causesAmong(others)
	}
	if len(chosen) > 0 && len(marked) > 0 && marked[0].score < chosen[0].score {
		chosen = append(chosen, marked...)
	} else {
		chosen = append(marked, chosen...)
	}
	for _, c := range chosen {
		s.nameByKind(c)
	}
	return chosen
}

// standsOut reports whether the best candidate of a failure is worth a finding beside
// others. Where those may already explain the failure, it has to be certain.
func (c *candidate) standsOut(f *failure, marked bool) bool {
	switch {
	case marked || f.outer && !f.resumed:
		return c.score >= rank.Certain
	case f.outer:
		return c.score > rank.Likely
	}
	return c.Kind != format.Line || c.name.rule != nil || c.wording.Kind != wording.Wrapper && c.wording.Kind != wording.Echo
}

func causesAmong(ranked []*candidate) []*candidate {
	var chosen []*candidate
	if ranked[0].Kind >= format.Lint {
		chosen = declaredFailures(ranked)
	} else {
		first := ranked[0].firstOfItsList(ranked)
		for _, c := range ranked {
			// A linter's tally comes last, but its first complaint says more.
			if first.isCheck() && c.repeats(first) && c.First < first.First {
				first = c
			}
		}
		first.borrowName(ranked)
		chosen = append([]*candidate{first}, earlierAttempts(first, ranked)...)
		for _, c := range ranked {
			if c.repeats(first) && !slices.Contains(chosen, c) {
				chosen = append(chosen, c)
			}
		}
	}
	chosen[0].alternatives = alternativesTo(chosen[0], ranked)
	for _, c := range ranked {
		if c.endedTheStep(chosen) {
			chosen = append(chosen, c)
		}
	}
	return chosen
}

// repeats reports a line in the same part that the same rule names in the same way.
func (c *candidate) repeats(first *candidate) bool {
	return c.Kind == format.Line && first.Kind == format.Line && c.part == first.part && !c.recovered && !first.borrowed &&
		c.name.rule == first.name.rule && c.class() > rule.CatchAll && c.category() != "test" &&
		maps.Equal(c.name.captures, first.name.captures)
}

// declaredFailures returns what the tools themselves called failures, in the log's order within each kind.
func declaredFailures(ranked []*candidate) []*candidate {
	first := ranked[0]
	testCrashed := slices.ContainsFunc(ranked, func(c *candidate) bool { return c.Kind == format.TestFailure && c.category() == "crash" })
	var declared []*candidate
	for _, c := range ranked {
		switch {
		case c.Kind < format.Lint || c.score < first.score-rank.SiteMargin && (c.Kind != first.Kind || c.part != first.part):
		case c.NoMessage && c.Kind == format.TestFailure && (c.giveTestsToCrash(ranked) || c.isExplained(ranked)):
		case c.Kind == format.Crash && testCrashed:
		case c.Kind == format.Compile && first.Kind == format.TestFailure && c.distance > rank.ToolEnd:
		default:
			declared = append(declared, c)
		}
	}
	slices.SortStableFunc(declared, func(a, b *candidate) int {
		if (a.Kind == first.Kind) != (b.Kind == first.Kind) || a.NoMessage != b.NoMessage {
			return cmp.Compare(b.score, a.score)
		}
		return a.First - b.First
	})
	if len(declared) == 0 {
		return ranked[:1:1]
	}
	return declared
}

// isExplained reports that a test with no message is also reported with one: under a
// name that holds its own or is part of it, or in its own output.
func (c *candidate) isExplained(others []*candidate) bool {
	const output = 40
	// CTest runs programs, which name their own tests.
	isProgram := func(c *candidate) bool { return strings.HasPrefix(c.Test.Reproduce, "ctest ") }
	return slices.ContainsFunc(others, func(other *candidate) bool {
		if other.Kind != format.TestFailure || other.NoMessage {
			return false
		}
		if c.Test == nil || other.Test == nil {
			return true
		}
		return isProgram(c) && !isProgram(other) && other.latest >= c.First-output && other.First <= c.Last+output ||
			slices.ContainsFunc(other.tests, func(test *format.Test) bool {
				return strings.Contains(test.ID, c.Test.ID) || strings.Contains(c.Test.ID, test.ID)
			})
	})
}

// giveTestsToCrash gives a test with no message to the crash that follows it, and reports whether there is one.
func (c *candidate) giveTestsToCrash(others []*candidate) bool {
	const gap = 3
	for _, crash := range others {
		if crash.Kind == format.Crash && crash.First > c.First && crash.First <= c.latest+gap && !c.Finished {
			crash.tests = append(crash.tests, c.tests...)
			return true
		}
	}
	return false
}

// endedTheStep reports a decisive cause of another category in the step's last lines, such as a time-out after failed tests.
func (c *candidate) endedTheStep(chosen []*candidate) bool {
	return c.Kind <= format.Exception && c.class() >= rule.Decisive && c.distance <= rank.VeryEnd && c.score > rank.Likely && chosen[0].Kind == format.TestFailure &&
		!slices.ContainsFunc(chosen, func(other *candidate) bool { return other.category() == c.category() || other.latest > c.latest })
}

// firstOfItsList returns the earliest item that a tool marked as failed in the same way as this one.
func (c *candidate) firstOfItsList(ranked []*candidate) *candidate {
	first, words := c, strings.Fields(c.Message)
	if c.Kind != format.Line || c.wording.Kind != wording.FailedItem || c.class() >= rule.Specific || len(words) < 2 {
		return c
	}
	for _, other := range ranked {
		alike := format.Classify(words[0]+" item").Kind == wording.FailedItem && strings.HasPrefix(other.Message, words[0]+" ") ||
			strings.HasSuffix(other.Message, " "+words[len(words)-1]) && format.Classify("item "+words[len(words)-1]).Kind == wording.FailedItem
		if alike && other.part == c.part && other.wording.Kind == wording.FailedItem && !other.recovered && !other.retried && other.First < first.First {
			first = other
		}
	}
	return first
}

// earlierAttempts returns what ended the attempts before the one that last ended.
func earlierAttempts(last *candidate, ranked []*candidate) []*candidate {
	const longestAttempt = 200
	if last.Kind != format.Exception || last.part.retriedAt == 0 || last.latest < last.part.retriedAt ||
		last.latest-(last.Last-last.First) > last.part.retriedAt+longestAttempt {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(ranked), func(c *candidate) bool {
		return c == last || !c.retried || c.recovered || c.Kind != format.Exception || c.part != last.part
	})
}

// alternativesTo returns the next likeliest lines, where the best is not a clear winner.
func alternativesTo(best *candidate, ranked []*candidate) []*candidate {
	const most = 2
	margin, nearTheEnd := float64(rank.AlternativeMargin), float64(rank.NearEnd)
	if best.class() >= rule.Specific || best.Kind >= format.Lint || best.class() > rule.CatchAll && best.distance < 1 {
		margin, nearTheEnd = rank.SureMargin, rank.FarEnd
	}
	if best.class() == rule.Trusted || best.class() >= rule.Specific && (best.distance <= nearTheEnd || best.Kind == format.Crash) {
		return nil
	}
	var alternatives []*candidate
	isNew := func(c *candidate) bool {
		near := func(other *candidate) bool { return c.First >= other.First-2 && c.First <= other.Last+3 }
		return !c.recovered && c.Kind < format.Lint && !near(best) && !slices.ContainsFunc(alternatives, near)
	}
	for _, c := range ranked {
		if len(alternatives) < most && c.score >= best.score-margin && rank.Weight(c.wording) > rank.Telling && isNew(c) {
			alternatives = append(alternatives, c)
		}
	}
	// A step's last lines often say which of its many errors stopped it.
	least := float64(rank.Closing)
	if best.Kind >= format.Lint {
		least = rank.ClosingBesideSite
	}
	last := slices.IndexFunc(ranked, func(c *candidate) bool {
		return c.part == best.part && c.distance <= nearTheEnd && rank.Weight(c.wording) >= least
	})
	if best.distance > nearTheEnd && last >= 0 && isNew(ranked[last]) {
		alternatives = append(alternatives, ranked[last])
	}
	return alternatives
}
