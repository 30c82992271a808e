package triage

import (
	"math"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/tone"
)

// A candidate's score is its strength, less a share that grows with its
// distance from the failure, less the doubt about the part that it is in.
// Strengths are on the scale of tone's weights.
const (
	testStrength      = 110
	crashStrength     = 95
	compileStrength   = 90
	bareTestStrength  = 80
	lintStrength      = 75
	exceptionStrength = 56
	// wrapperStrength is that of an exception that only says that a child process failed.
	wrapperStrength = 24
	// listedStrength is that of an entry under a heading such as "Failures:".
	listedStrength = 46
	userStrength   = 70

	// distanceCost is taken for each doubling of the distance.
	distanceCost = 4.5
	// statusDecay is the share of that cost for an item that is marked as failed, as its runner goes on to the rest.
	statusDecay = 0.6
	// pastDoubt is for lines that a tool got past, retriedDoubt for an attempt that was not the last.
	pastDoubt    = 30
	retriedDoubt = 14
	// laterCommandDoubt is for each command that ran after the part, up to maxLaterCommands.
	laterCommandDoubt = 14
	maxLaterCommands  = 3
	// followerDoubt is for a complaint within sameMessage lines of another, of which it is most often the effect.
	followerDoubt = 7
	sameMessage   = 12
	// detailBonus is for a complaint with indented lines under it.
	detailBonus    = 5
	choreDoubt     = 22
	aftermathDoubt = 60
)

// Built-in rules say with their priority how sure they are.
const (
	// broadPriority is the least of a rule that does more than report another's failure.
	// At just this priority a rule knows a phrase, and no more: see isVague.
	broadPriority = 10
	// clearPriority is the least of a rule that names one kind of cause.
	clearPriority = 25
)

func (c *candidate) strength() (strength, decay float64) {
	switch {
	case c.Kind == format.TestFailure && c.Bare:
		return bareTestStrength, 0.2
	case c.Kind == format.TestFailure:
		return testStrength, 0.2
	case c.Kind == format.Crash:
		return crashStrength, 0.7
	case c.Kind == format.Compile && c.tone.Kind != tone.Wrapper:
		return compileStrength, 0.6
	case c.Kind == format.Lint:
		return lintStrength, 0.6
	case c.isUsers():
		return userStrength + float64(c.name.rule.Priority)/2, 0.2
	case c.Kind == format.Line:
		return c.lineStrength()
	case c.priority() >= clearPriority:
		return exceptionStrength + float64(c.priority())/3, 1
	case c.tone.Kind == tone.Wrapper:
		return wrapperStrength, 1
	}
	return exceptionStrength, 1
}

func (c *candidate) lineStrength() (strength, decay float64) {
	strength, decay = float64(c.tone.Weight), 1
	if c.tone.Kind == tone.Status {
		decay = statusDecay
	}
	switch priority := float64(c.priority()); {
	case c.name.rule == nil || c.isVague():
	case priority < broadPriority:
		strength = min(max(strength, 12), 30)
	case c.tone.Kind == tone.Wrapper && priority < clearPriority:
		strength = 8 + priority
	default:
		strength = max(strength+2, 26+0.8*priority) + strength/10
	}
	// What a program prints again and again while it runs is seldom why it stopped.
	return strength - min(2*math.Log2(float64(c.count)), 8), decay
}

// explains reports an exception that stands just above a runner's mark of failure.
func (c *candidate) explains(mark *candidate) bool {
	const gap = 3
	return c.Kind == format.Exception && mark.Kind == format.Line && mark.tone.Kind == tone.Status && mark.Stream == c.Stream && mark.First <= c.Last+gap
}

func (c *candidate) hasDetails() bool {
	lines := c.around.Lines()
	next := slices.IndexFunc(lines, func(line logtext.Line) bool { return line.Number > c.First && line.Text != "" })
	depth := func(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }
	return next >= 0 && depth(lines[next].Text) > depth(c.head().Text) && tone.Of(lines[next].Text).Kind != tone.Progress
}

// priority is that of the rule that matched, or 0.
func (c *candidate) priority() int {
	if c.name.rule == nil {
		return 0
	}
	return c.name.rule.Priority
}

// isVague reports a name that rests on a common phrase. It gives a category where there
// would be none, but makes the line no likelier, and yields to whatever else is known.
func (c *candidate) isVague() bool { return c.name.rule != nil && c.name.rule.isVague() }

func (r *compiledRule) isVague() bool { return r.Builtin && r.Priority == broadPriority }

func (c *candidate) isUsers() bool { return c.name.rule != nil && c.name.rule.trusted }

// doubt is what speaks against a part of a failure; later are the parts after it.
func doubt(p *part, later []*part) float64 {
	commands := 0.0
	for _, after := range later {
		switch {
		case after.Role != format.Command || !after.opened || after.stream != "":
		case after.Within:
			commands += 0.6 // a script may go on after one of its own commands has failed
		default:
			commands++
		}
	}
	doubt := laterCommandDoubt*min(commands, maxLaterCommands) + min(commands, 50)/10
	if p.result == format.Stopped || p.result == format.Retried {
		// It did fail. The question is only whether the build minded.
		lines := 0
		if len(later) > 0 {
			lines = later[len(later)-1].last - p.last
		}
		doubt = doubt/4 + 2*math.Log2(1+float64(lines)/30)
	}
	if p.result == format.Retried {
		doubt += 4
	}
	return doubt + [...]float64{format.Command: 0, format.Chore: choreDoubt, format.Aftermath: aftermathDoubt}[p.Role]
}

// weigh scores a part's candidates, and adds the lines of its tail to them.
func (s *scan) weigh(p *part, candidates []*candidate, doubt float64) []*candidate {
	tail := readTail(p)
	for i, line := range tail.lines {
		known := slices.ContainsFunc(candidates, func(c *candidate) bool { return c.Kind == format.Line && c.latest == line.Number })
		said := tail.tones[i]
		if known || tail.covered[i] || said.Weight == 0 || said.Weight >= tone.Loud || s.ignores(line.Message()) {
			continue
		}
		c := lineCandidate(line, said)
		c.part, c.around, c.past = p, p.tail, line.Number < p.past
		candidates = append(candidates, c)
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return a.First - b.First })
	var lastLoud *candidate
	for i, c := range candidates {
		if c.Kind != format.Line {
			c.tone = tone.Of(c.Message)
		}
		c.distance = tail.distanceFrom(c.latest)
		tail.confirm(c)
		strength, decay := c.strength()
		if i+1 < len(candidates) && c.explains(candidates[i+1]) {
			decay = statusDecay
		}
		c.score = strength - decay*distanceCost*math.Log2(1+c.distance/3) - doubt
		if c.Kind == format.Line && c.tone.Weight >= tone.Loud && c.priority() < clearPriority {
			if lastLoud != nil && c.First <= lastLoud.Last+sameMessage {
				c.score -= followerDoubt
			}
			if c.hasDetails() {
				c.score += detailBonus
			}
		}
		if strength >= tone.Loud && !c.past {
			lastLoud = c
		}
		if c.past {
			c.score -= pastDoubt
		}
		if c.retried {
			c.score -= retriedDoubt
		}
	}
	return candidates
}
