package triage

import (
	"fmt"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/internal/text/match"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/wording"
)

// hit is a rule's match on a line.
type hit struct {
	rule     *compiledRule
	line     logtext.Line
	captures map[string]string
	// earlier are the lines of a sequence that captures were taken from.
	earlier []logtext.Line
	// onWarning is that of the trigger.
	onWarning bool
}

// checkLine tries the woken rules on the present line, and keeps it if it may be a cause.
func (s *scan) checkLine(woken []int32, mayBeStrong bool) {
	kind := s.regions.kindAt(s.at.Line)
	if kind != 0 && len(woken) == 0 || kind == format.Quoted && s.tracer == nil {
		return
	}
	text := s.at.Message()
	hits := s.confirm(woken, text, kind)
	if len(hits) == 0 && (kind != 0 || !mayBeStrong) {
		return
	}
	class := format.Classify(text)
	// rustc passes on its linker's errors as notes.
	if class.IsHarmless() && (kind != format.InSite || !strings.HasPrefix(text, "  = note: ")) {
		hits = s.dropHits(hits, func(h hit) bool {
			return h.rule.class != rule.Trusted && (!h.onWarning || class.Kind != wording.Warning)
		}, "the line is a warning, a command, a stack frame or a success")
	}
	if class.Kind == wording.Plain && kind == 0 {
		hits = s.dropHits(hits, func(h hit) bool { return h.rule.class == rule.Phrase }, "it is a common phrase, and the line does not complain")
	}
	switch {
	case len(hits) == 0 && (kind != 0 || !class.IsError()):
	case s.ignores(text):
		s.dropHits(hits, func(hit) bool { return true }, "an ignore pattern matches the line")
	case kind != 0:
		s.holdHits(hits)
	default:
		s.addLine(class, hits)
	}
}

// confirm returns the hits on the present line, best first. It stops at one that no later rule could beat.
func (s *scan) confirm(woken []int32, text string, kind format.Region) []hit {
	if len(woken) == 0 {
		return nil
	}
	var hits []hit
	var tried *compiledRule
	line, near := match.NewLine(text), s.near
	s.before.lines, s.after.lines = s.before.lines[:0], s.after.lines[:0]
	decided := false
	for _, index := range woken {
		t := s.triggers[int(index)-len(s.readers)-1]
		unseen := kind == format.Quoted || kind == format.Output && t.rule.class != rule.Trusted
		if t.rule == tried || s.tracer == nil && (unseen || decided && t.rule.class != rule.Trusted) || s.ctx.Err() != nil {
			continue
		}
		found, ok := t.sequence.EndsAt(line, near)
		if !ok {
			continue
		}
		tried = t.rule
		h := hit{rule: t.rule, line: s.at.Line, captures: found.Captures, earlier: s.captureSources(found), onWarning: t.onWarning}
		reason := s.rejection(t.rule, line, near)
		switch {
		case unseen:
			reason = "the line is quoted source, captured output or a skip"
		case reason == "" && decided && t.rule.class != rule.Trusted:
			reason = "it lost to " + hits[len(hits)-1].rule.ID
		}
		if s.tracer.match(h, reason); reason == "" {
			hits = append(hits, h)
			decided = decided || t.rule.class != rule.Trusted && len(t.rule.When.Steps)+len(t.rule.When.Tests) == 0
		}
	}
	return hits
}

// rejection says why a rule whose pattern matches the present line does not apply, or returns "".
func (s *scan) rejection(r *compiledRule, line match.Line, near match.Near) string {
	if !r.When.AllowsJob(s.options.Jobs, s.options.Repo) {
		return "its when does not allow this job or repository"
	}
	if veto, offset := r.matcher.Vetoed(line, near); veto >= 0 {
		return fmt.Sprintf("it was vetoed by its unless, on line %d", s.at.Number+offset)
	}
	return ""
}

// side holds the lines on one side of the present one that rules have asked for.
type side struct {
	cursor logtext.Cursor
	lines  []match.Line
}

// near is the match.Near of the present line.
func (s *scan) near(offset int) (match.Line, bool) {
	way, step := &s.after, (*logtext.Cursor).Next
	if offset < 0 {
		way, step, offset = &s.before, (*logtext.Cursor).Prev, -offset
	}
	if len(way.lines) == 0 {
		way.cursor = s.at
	}
	for len(way.lines) < offset {
		if !step(&way.cursor) {
			return match.Line{}, false
		}
		way.lines = append(way.lines, match.NewLine(way.cursor.Message()))
	}
	return way.lines[offset-1], true
}

func (s *scan) captureSources(found match.Hit) []logtext.Line {
	var sources []logtext.Line
	for back := s.at; back.Number > s.at.Number-found.Span && len(sources) < len(found.Captures) && back.Prev(); {
		for _, value := range found.Captures {
			if strings.Contains(back.Text, value) {
				sources = append(sources, back.Line)
				break
			}
		}
	}
	return sources
}

func (s *scan) dropHits(hits []hit, unwanted func(hit) bool, reason string) []hit {
	kept := hits[:0]
	for _, h := range hits {
		if unwanted(h) {
			s.tracer.match(h, reason)
		} else {
			kept = append(kept, h)
		}
	}
	return kept
}
