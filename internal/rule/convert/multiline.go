package convert

import (
	"errors"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
)

const (
	// gapLines is how far apart the lines on both sides of a .* may be.
	gapLines = 100
	// maxGaps bounds the entries of one pattern, as each .* doubles them.
	maxGaps = 3
)

// acrossLines returns the entries for a pattern whose dot matches line breaks.
// Each .* inside it may or may not cross one, so each choice gets an entry.
func acrossLines(flags string, pieces []string) ([]rule.Pattern, error) {
	var gaps []int
	for i, piece := range pieces {
		switch {
		case isGap(piece) && slices.ContainsFunc(pieces[:i], isContent) && slices.ContainsFunc(pieces[i:], isContent):
			gaps = append(gaps, i)
		case isContent(piece) && strings.HasPrefix(piece, "(") && strings.Contains(strings.NewReplacer(`\\`, "", `[^\n`, "", `[^\r\n`, "").Replace(piece), `\n`):
			return nil, errors.New("a group in it spans lines; write it as a sequence")
		}
	}
	if len(gaps) > maxGaps {
		return nil, errors.New("more than three .* in it may span lines; write it as a sequence")
	}
	var entries []rule.Pattern
	for choice := range 1 << len(gaps) {
		var crossing []int
		for bit, gap := range gaps {
			if choice>>bit&1 == 1 {
				crossing = append(crossing, gap)
			}
		}
		entries = append(entries, splitLines(flags, pieces, crossing))
	}
	return entries, nil
}

func isGap(piece string) bool { return isAnything(piece) || piece == ".+" || piece == ".+?" }

func isBreak(piece string) bool {
	return slices.Contains([]string{`\n`, `[\r\n]`, `[\n\r]`, `[\n]`, `(\r?\n)`, `(?:\r?\n)`}, strings.TrimRight(piece, "+*?"))
}

func isContent(piece string) bool {
	return !isGap(piece) && !isBreak(piece) && !slices.Contains([]string{"^", "$", `\r`, `\r?`}, piece)
}

// splitLines makes a step of the pieces between each two line breaks or crossing gaps.
func splitLines(flags string, pieces []string, crossing []int) rule.Pattern {
	var entry rule.Pattern
	var line []string
	atStart, distance := false, 0
	endLine := func(atEnd bool) {
		if slices.ContainsFunc(line, isContent) {
			if len(entry.Sequence) > 0 {
				entry.Within += distance
			}
			entry.Sequence, distance = append(entry.Sequence, rule.Pattern{Regex: flags + lineRegex(line, atStart, atEnd)}), 0
		}
		line, atStart = nil, atEnd
	}
	for i, piece := range pieces {
		switch {
		case slices.Contains(crossing, i):
			endLine(false)
			distance += gapLines
		case isBreak(piece):
			endLine(true)
			if distance++; strings.HasSuffix(piece, "+") || strings.HasSuffix(piece, "*") {
				distance += 2 // a few blank lines
			}
		case piece != `\r` && piece != `\r?`:
			line = append(line, piece)
		}
	}
	if endLine(false); len(entry.Sequence) == 1 {
		return entry.Sequence[0]
	}
	return entry
}
