// Package rank scores the candidates for the cause of a failure. Its functions are
// pure: package triage measures the features, and picks causes by the scores.
package rank

import (
	"math"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/wording"
)

// Features are all that a candidate's score depends on.
type Features struct {
	Kind format.Kind
	// NoMessage is set for a test that is said to have failed, but not why.
	NoMessage bool
	Wording   wording.Class
	// Rule is the class of the rule that names it, or zero.
	Rule rule.Class
	// Distance is the sum of LineDistance over the later lines of its part.
	Distance float64
	// Recovered is set where its tool went on and succeeded, Retried where the work was tried again.
	Recovered, Retried bool
	// AfterError is set where a candidate that IsStrong stands just before it.
	AfterError bool
	// Relisted is set for a failed item that a list of failures at the end of its part names again.
	Relisted bool
	Part     Part
}

// Part describes the part of the log that a candidate is in, and what follows it in the same failure.
type Part struct {
	Role   format.Role
	Result format.Result
	// LaterCommands counts those that the CI system ran, LaterNested those that a script ran itself.
	LaterCommands, LaterNested int
	LaterLines                 int
}

// Score says how likely a candidate is to be the cause. It is the candidate's strength, less a
// cost that grows with its distance from the end, less what speaks against it and its part.
func Score(f Features) float64 {
	strength, decay := f.strength()
	score := strength - decay*distanceCost*math.Log2(1+f.Distance/distanceUnit) - f.Part.penalty()
	if f.Recovered {
		score -= recoveredPenalty
	}
	if f.Retried {
		score -= retriedPenalty
	}
	if f.AfterError && f.Kind == format.Line && f.Wording.IsError() && f.Rule < rule.Specific {
		score -= followerPenalty
	}
	return score
}

// IsStrong reports a candidate that could be the cause, were it not for where it stands.
func (f Features) IsStrong() bool {
	strength, _ := f.strength()
	return strength >= Likely && !f.Recovered
}

// strength returns a candidate's score wherever it stands, and the share of the distance's cost that it pays.
func (f Features) strength() (strength, decay float64) {
	switch {
	case f.Kind == format.TestFailure && f.NoMessage:
		return testWithNoMessage, testDecay
	case f.Kind == format.TestFailure:
		return failedTest, testDecay
	case f.Kind == format.Crash:
		return crash, crashDecay
	case f.Kind == format.Compile && f.Wording.Kind != wording.Wrapper:
		return compileError, listDecay
	case f.Kind == format.Lint:
		return lintError, listDecay
	case f.Rule == rule.Trusted:
		return trustedLine, testDecay
	case f.Kind == format.Line && f.Wording.Kind == wording.FailedItem:
		return f.lineStrength(), listDecay
	case f.Kind == format.Line:
		return f.lineStrength(), 1
	case f.Rule >= rule.Specific:
		return specificException, 1
	case f.Wording.Kind == wording.Wrapper:
		return wrapperException, 1
	}
	return exception, 1
}

func (f Features) lineStrength() float64 {
	own := Weight(f.Wording)
	if f.Relisted {
		own += relistedBonus
	}
	least := float64(broadLine)
	switch f.Rule {
	case 0, rule.Phrase:
		return own
	case rule.CatchAll:
		return min(max(own, catchAllLeast), catchAllMost)
	case rule.Specific:
		least = specificLine
	case rule.Decisive:
		least = decisiveLine
	default:
		if f.Wording.Kind == wording.Wrapper {
			return broadWrapper
		}
	}
	return max(own+ruleBonus, least) + own*wordingShare
}

// Weight is the strength of a line that no reader and no rule knows. It is zero where the line cannot be a cause.
func Weight(line wording.Class) float64 {
	reasons := complaintWord * float64(line.Complaints)
	switch line.Kind {
	case wording.FailedItem:
		return failedItem
	case wording.Complaint:
		if line.Label == wording.NoLabel && line.Located {
			return min(locatedError+reasons, Likely-1)
		}
		return [...]float64{
			wording.LeadingLabel: labelledError + reasons, wording.InlineLabel: inlineError + reasons,
			wording.WarningLabel: errorAsWarning, wording.NoLabel: bareComplaint + reasons,
		}[line.Label]
	case wording.Warning:
		if line.Located {
			return locatedWarning
		}
		return warning + warningWord*float64(line.Complaints)
	case wording.Wrapper:
		if line.NamesItem {
			return namingWrapper
		}
		return wrapper
	case wording.Plain, wording.Heading:
		return plainLine
	case wording.Progress:
		return progress
	case wording.Echo:
		return echo
	}
	return 0
}

// LineDistance is how far a line puts those before it from the end. inSite is set where a reader has marked it.
func LineDistance(line wording.Class, inSite bool) float64 {
	switch {
	case line.IsFiller():
		return wrapperDistance
	case line.Kind == wording.Complaint || line.Kind == wording.FailedItem:
		return 0
	case inSite:
		return siteDistance
	case line.Kind == wording.Echo:
		return echoDistance
	case line.Kind == wording.Progress:
		return progressDistance
	}
	return plainDistance
}

func (p Part) penalty() float64 {
	commands := float64(p.LaterCommands) + nestedCommandShare*float64(p.LaterNested)
	penalty := laterCommandPenalty*min(commands, fewCommands) + farCommandPenalty*min(commands, manyCommands)
	if p.Result == format.ToolFailed || p.Result == format.Retried {
		penalty = penalty*failedToolShare + laterLineCost*math.Log2(1+float64(p.LaterLines)/laterLineUnit)
	}
	if p.Result == format.Retried {
		penalty += retriedPartPenalty
	}
	return penalty + [...]float64{format.Command: 0, format.Auxiliary: auxiliaryPenalty, format.PostBuild: postBuildPenalty}[p.Role]
}

// Failure describes one of a log's failed steps.
type Failure struct {
	// Best is the score of its best candidate.
	Best float64
	// Earlier counts the steps that failed before it, PassedAfter those that passed before the next one failed.
	Earlier, PassedAfter int
	// Outer is set where it may have failed only because a step inside it did.
	Outer bool
}

// ScoreFailure says how likely a failed step is to be the one that failed the build.
func ScoreFailure(f Failure) float64 {
	score := min(f.Best, Certain) - laterFailurePenalty*float64(min(f.Earlier, fewFailures))
	if f.Outer {
		score -= outerPenalty
	}
	if f.PassedAfter >= severalSteps {
		score -= allowedPenalty
	}
	return score
}
