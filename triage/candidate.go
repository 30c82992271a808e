package triage

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/fingerprint"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/wording"
)

// candidate is a site or a line that may be a cause, with its repeats in one part of the log.
type candidate struct {
	*format.Site
	part *part
	// wording is how the head reads.
	wording wording.Class
	hits    []hit
	// around holds the neighbours of a single line.
	around logtext.Passage
	// key is the same for repeats. latest is the line on which the last of them ends.
	key           string
	count, latest int
	tests         []*format.Test
	// recovered is set where its tool carried on; retried where the work was tried again.
	recovered, retried bool

	// Ranking sets these.
	name hit
	// borrowed is set where the name is from a line nearby.
	borrowed bool
	score    float64
	// distance counts the lines that say something between it and the end of its part.
	distance float64
	// alternatives were nearly as likely, so the excerpt shows them too.
	alternatives []*candidate
}

func (c *candidate) head() logtext.Line { return c.Rows[c.Head].Line }

// identity is the text that the fingerprint is made of.
func (c *candidate) identity() string {
	if c.Identity != "" {
		return c.Identity
	}
	return c.Message
}

// collector holds the candidates until the log has ended.
type collector struct {
	candidates []*candidate
	// seen finds the open part's candidates by key.
	seen map[string]*candidate
	// ahead are the sites whose last line is yet to be read, soonest first; held are the hits in them.
	ahead []*format.Site
	held  []hit
	// failedTests outlive their candidates.
	failedTests []failedTest
	// bytes estimates the memory that candidates and parts hold.
	bytes int
}

type failedTest struct {
	*format.Test
	part   *part
	stream string
	line   int
	bare   bool
}

const (
	maxHeldHits    = 256
	maxFailedTests = 10_000
	// A single line is kept with this many lines on each side.
	linesBefore, linesAfter = 5, 12
	aroundBytes             = 2 << 10
)

func (s *scan) Add(site *format.Site) {
	at := len(s.ahead)
	for at > 0 && s.ahead[at-1].Last > site.Last {
		at--
	}
	s.ahead = slices.Insert(s.ahead, at, site)
	s.regions.remember(region{site.First, site.Last, site.Stream, format.InSite})
	s.closeSites(s.at.Number)
}

func (s *scan) holdHits(hits []hit) {
	if len(s.held) >= maxHeldHits {
		s.held = slices.Delete(s.held, maxHeldHits/2, maxHeldHits*3/4)
	}
	s.held = append(s.held, hits...)
}

// closeSites makes candidates of the sites that end before a line.
func (s *scan) closeSites(before int) {
	for len(s.ahead) > 0 && s.ahead[0].Last < before {
		site := s.ahead[0]
		s.ahead = slices.Delete(s.ahead, 0, 1)
		s.closeSite(site)
	}
}

func (s *scan) closeSite(site *format.Site) {
	c := &candidate{Site: site}
	for _, h := range s.takeHits(site) {
		row := slices.IndexFunc(site.Rows, func(row format.Row) bool { return row.Number == h.line.Number })
		if h.rule.class == rule.Trusted || row >= 0 && (site.Rows[row].Matchable || h.rule.Category == "test") {
			c.hits = append(c.hits, h)
		} else {
			s.tracer.match(h, "the line is a test's name, a compared value or other context")
		}
	}
	const hitsKept = 8
	slices.SortStableFunc(c.hits, compareHits)
	c.hits = slices.Clone(c.hits[:min(len(c.hits), hitsKept)])
	if site.Test != nil {
		c.tests = append([]*format.Test{site.Test}, site.Others...)
	}
	for _, test := range c.tests {
		if len(s.failedTests) < maxFailedTests {
			s.failedTests = append(s.failedTests, failedTest{test, s.open, site.Stream, site.First, site.NoMessage})
		}
	}
	if s.ignores(c.head().Message()) {
		s.dropHits(c.hits, func(hit) bool { return true }, "an ignore pattern matches the site")
		return
	}
	s.keep(c)
}

// compareHits puts the hit that names a site first: the best rule, where it captured most.
func compareHits(a, b hit) int {
	if a.rule != b.rule {
		return a.rule.order - b.rule.order
	}
	return len(b.captures) - len(a.captures)
}

// takeHits returns the hits within a site, also from lines that were read before its reader woke.
func (s *scan) takeHits(site *format.Site) []hit {
	var taken []hit
	for n := len(s.candidates); n > 0; n-- {
		c := s.candidates[n-1]
		if c.First < site.First || c.part != s.open {
			break
		}
		if c.Kind == format.Line && c.First <= site.Last && c.Stream == site.Stream {
			taken = append(taken, c.hits...)
			s.candidates = slices.Delete(s.candidates, n-1, n)
			delete(s.seen, c.key)
		}
	}
	s.held = slices.DeleteFunc(s.held, func(h hit) bool {
		if h.line.Number > site.Last || !strings.HasPrefix(h.line.Stream, site.Stream) {
			return false
		}
		if h.line.Number >= site.First {
			taken = append(taken, h)
		}
		return true
	})
	return taken
}

// addLine keeps the present line, which no reader knows.
func (s *scan) addLine(class wording.Class, hits []hit) {
	c := lineCandidate(s.at.Line, class)
	c.hits = hits
	if s.keep(c) {
		c.around = s.at.Around(linesBefore, linesAfter, aroundBytes)
		s.bytes += c.around.Size()
	}
}

// leaveChunk copies the neighbours of the lines that are still held. In a flood of errors, few are.
func (s *scan) leaveChunk(chunk *logtext.Chunk) {
	for _, c := range s.candidates {
		if c.First >= chunk.FirstLine {
			c.around = c.around.Clone()
		}
	}
}

func lineCandidate(line logtext.Line, class wording.Class) *candidate {
	body, _ := wording.Untag(line.Message())
	// One allocation holds all three, as a log may have millions of such lines.
	made := &struct {
		candidate candidate
		site      format.Site
		rows      [1]format.Row
	}{rows: [1]format.Row{{Line: line, Shown: true, Matchable: true}}}
	made.site = format.Site{First: line.Number, Last: line.Number, Stream: line.Stream, Rows: made.rows[:], Message: strings.TrimSpace(body)}
	if class.Located {
		made.site.File, made.site.Line, _ = wording.Location(made.site.Message)
	}
	made.candidate = candidate{Site: &made.site, wording: class, count: 1, latest: line.Number}
	return &made.candidate
}

// keep adds a candidate to the open part, or counts it as a repeat. It reports whether it is new.
func (s *scan) keep(c *candidate) bool {
	c.part, c.count, c.latest = s.open, 1, c.Last
	if s.justEnded != nil && c.First == s.justEnded.last {
		c.part = s.justEnded
	}
	c.key = c.Kind.String() + c.Stream + fingerprint.Mask(c.identity())
	if len(c.hits) > 0 {
		c.key += c.hits[0].rule.ID
	}
	if first := s.seen[c.key]; first != nil && !first.recovered && first.part == c.part {
		first.count++
		first.latest, first.retried = c.Last, false
		if len(first.tests) < maxFailedTests && len(s.failedTests) < maxFailedTests {
			first.tests = append(first.tests, c.tests...)
		}
		s.tracer.site(c, first)
		return false
	}
	s.tracer.site(c, c)
	s.makeRoom()
	s.seen[c.key] = c
	s.candidates = append(s.candidates, c)
	s.bytes += c.size()
	return true
}

func (s *scan) Recovered(first int) {
	if first == 0 {
		first = s.afterLastFailedItem()
	}
	for _, c := range slices.Backward(s.candidates) {
		if c.part.last != 0 && c.part.last < first {
			break
		}
		c.recovered = c.recovered || c.latest >= first && c.Kind != format.TestFailure && c.part.failure == nil
	}
	for _, p := range s.partsSince(first) {
		if p.failure == nil && p.first >= first {
			p.recoveredAt = s.at.Number
		}
	}
	s.open.recoveredAt = s.at.Number
}

// afterLastFailedItem returns the earliest line on which a run that passed can have started:
// a script may go on to such a run after it has marked another as failed.
func (s *scan) afterLastFailedItem() int {
	for _, c := range slices.Backward(s.candidates) {
		if c.part != s.open {
			break
		}
		if c.wording.Kind == wording.FailedItem && c.count == 1 {
			return c.Last + 1
		}
	}
	return s.open.first
}

func (s *scan) Retrying() {
	const justBefore = 12
	for _, c := range slices.Backward(s.candidates) {
		if c.part != s.open {
			break
		}
		c.retried = c.retried || c.latest >= s.at.Number-justBefore && c.Kind <= format.Exception
	}
	s.open.retriedAt = s.at.Number
}
