// Package redact removes secrets from text and leaves the words around them.
package redact

import (
	"regexp"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/match"
)

// Mask stands in for each secret.
const Mask = "[REDACTED]"

// Redactor removes well-known kinds of secret and those it was given.
// It is safe for concurrent use, and its zero value knows the well-known kinds.
type Redactor struct {
	own      []ownSecret
	patterns []*regexp.Regexp
}

// New returns a Redactor that also removes these secrets, however they are
// encoded, and whatever the patterns match within a line.
func New(secrets []string, patterns []*regexp.Regexp) *Redactor {
	return &Redactor{own: spellings(secrets), patterns: patterns}
}

// String returns s, which may have many lines, without its secrets.
func (r *Redactor) String(s string) string {
	return strings.Join(r.Lines(strings.Split(s, "\n")), "\n")
}

// Lines returns as many lines, without their secrets. The lines are neighbours
// in one text, and a private key may begin before them or end after them.
func (r *Redactor) Lines(lines []string) []string {
	found := make([]spans, len(lines))
	findKeyBlocks(lines, found)
	findValuesBelow(lines, found)
	redacted := make([]string, len(lines))
	for i, line := range lines {
		r.find(line, &found[i])
		r.findEncoded(line, &found[i])
		redacted[i] = found[i].mask(line)
	}
	return redacted
}

// find adds the secrets that are written plainly in line.
func (r *Redactor) find(line string, found *spans) {
	lower := match.Lower(line)
	findTokens(line, found)
	findURLSecrets(line, found)
	findNamedValues(line, lower, found)
	findArguments(line, lower, found)
	for _, secret := range r.own {
		secret.find(line, found)
	}
	for _, pattern := range r.patterns {
		for _, at := range pattern.FindAllStringIndex(line, -1) {
			found.add(at[0], at[1])
		}
	}
}

// spans are the bytes of one line that must go. All are found in the line as
// it came, so that masking one secret cannot hide a part of another.
type spans []span

type span struct{ start, end int }

func (s *spans) add(start, end int) {
	if start < end {
		*s = append(*s, span{start, end})
	}
}

func (s spans) mask(line string) string {
	if len(s) == 0 {
		return line
	}
	// An earlier mask joins the spans that touch it, so masks never nest.
	for at := range occurrences(line, Mask) {
		s.add(at, at+len(Mask))
	}
	slices.SortFunc(s, func(a, b span) int { return a.start - b.start })
	var masked strings.Builder
	done := 0
	for i, next := range s {
		if i == 0 || next.start > done {
			masked.WriteString(line[done:next.start])
			masked.WriteString(Mask)
		}
		done = max(done, next.end)
	}
	return masked.String() + line[done:]
}
