package web

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/explain"
	"github.com/citriage/citriage/internal/render"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/check"
	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage"
)

const (
	maxMatchedLines = 30
	contextLines    = 2
	// secretReach is how many neighbours may show that a line is part of a secret.
	secretReach  = 60
	maxLineShown = 400
	// maxLinesSearched bounds the search for near misses, which tries patterns on every line.
	maxLinesSearched = 50_000
)

// eachLine calls visit with each line's number, and a way to get at its text.
func (s *study) eachLine(ctx context.Context, visit func(number int, cursor func() logtext.Cursor)) error {
	reader, err := logtext.NewReader(strings.NewReader(s.log), maxLogBytes, logtext.ChunkSize)
	for err == nil {
		var chunk logtext.Chunk
		if chunk, err = reader.Next(); err != nil {
			break
		}
		number, start, end := chunk.FirstLine, 0, 0
		cursor := func() logtext.Cursor { return chunk.At(number, start, end) }
		for line := range bytes.Lines(chunk.Text) {
			if start, end = end, end+len(line); ctx.Err() != nil {
				return ctx.Err()
			}
			visit(number, cursor)
			number++
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// matchesInContext shows the matched lines that tell the most, and counts the others.
func (s *study) matchesInContext(ctx context.Context, own []string) (lines []logLine, more int, err error) {
	remarks, more := s.remarks(own)
	if len(remarks) == 0 {
		return nil, 0, nil
	}
	err = s.eachLine(ctx, func(number int, cursor func() logtext.Cursor) {
		if remarks[number] == nil {
			return
		}
		for _, line := range s.around(cursor()) {
			if len(lines) == 0 || line.Number > lines[len(lines)-1].Number {
				line.Remarks = remarks[line.Number]
				line.Marked = slices.ContainsFunc(line.Remarks, func(r remark) bool { return r.Reason == "" })
				lines = append(lines, line)
			}
		}
	})
	return markGaps(lines), more, err
}

// fate is what became of a rule's match. The reason is empty where it won.
type fate struct{ rule, reason string }

// remarks shows a fate on its first line only, or on its first few if the rule is one's own.
// Where lines run out, those that won and one's own come first. It counts the matches left out.
func (s *study) remarks(own []string) (byLine map[int][]remark, more int) {
	const fewOfOwn = 5
	var foremost, others []explain.Match
	seen := map[fate]int{}
	for _, match := range s.trace.Matches {
		seen[fate{match.Rule, match.Reason}]++
		switch nth, isOwn := seen[fate{match.Rule, match.Reason}], slices.Contains(own, match.Rule); {
		case nth == 1 && (isOwn || match.Won):
			foremost = append(foremost, match)
		case nth == 1 || isOwn && nth <= fewOfOwn:
			others = append(others, match)
		}
	}
	byLine, more = map[int][]remark{}, len(s.trace.Matches)
	for _, match := range slices.Concat(foremost, others) {
		if byLine[match.Line] != nil || len(byLine) < maxMatchedLines {
			byLine[match.Line] = addRemark(byLine[match.Line], match)
			more--
		}
	}
	return byLine, more
}

// addRemark lets the rules that had one fate on a line share a remark.
func addRemark(remarks []remark, match explain.Match) []remark {
	at := slices.IndexFunc(remarks, func(r remark) bool { return r.Reason == match.Reason })
	if at < 0 {
		return append(remarks, remark{[]string{match.Rule}, match.Reason})
	}
	remarks[at].Rules = append(remarks[at].Rules, match.Rule)
	return remarks
}

// around returns a line with its neighbours, redacted before they are shortened.
func (s *study) around(at logtext.Cursor) []logLine {
	passage := at.Around(secretReach, secretReach, 2*logtext.MaxLine).Lines()
	texts := make([]string, len(passage))
	for i, line := range passage {
		texts[i] = render.Printable(line.Text)
	}
	var lines []logLine
	for i, text := range s.redactor.Lines(texts) {
		if number := passage[i].Number; max(number-at.Number, at.Number-number) <= contextLines {
			lines = append(lines, logLine{Number: number, Text: file.Shorten(text, maxLineShown)})
		}
	}
	return lines
}

// verdicts says what became of each of these rules, and how near those came that matched no line.
func (s *study) verdicts(ctx context.Context, ids []string) ([]verdict, error) {
	verdicts := make([]verdict, len(ids))
	searches := map[int]*check.Search{}
	for i, id := range ids {
		var unmatched *rule.Rule
		if verdicts[i], unmatched = s.verdictOf(id); unmatched != nil && s.report.Lines <= maxLinesSearched {
			searches[i] = check.NewSearch(*unmatched)
		}
	}
	if len(searches) == 0 {
		return verdicts, nil
	}
	err := s.eachLine(ctx, func(number int, cursor func() logtext.Cursor) {
		text := cursor().Message()
		for _, search := range searches {
			search.Look(number, text)
		}
	})
	for i, search := range searches {
		if misses := slices.DeleteFunc(search.Misses(), func(m check.Miss) bool { return !m.Close || m.Line == 0 }); len(misses) > 0 {
			verdicts[i].Text += fmt.Sprintf(" Line %d came close: %s.", misses[0].Line, s.redactor.String(misses[0].Reason))
		}
	}
	return verdicts, err
}

// verdictOf also returns the rule if it was tried on the log and matched no line.
func (s *study) verdictOf(id string) (v verdict, unmatched *rule.Rule) {
	v.Rule = id
	r := slices.IndexFunc(s.set.Rules, func(r rule.Rule) bool { return r.ID == id })
	finding := slices.IndexFunc(s.report.Findings, func(f triage.Finding) bool { return f.Rule == id })
	match := slices.IndexFunc(s.trace.Matches, func(m explain.Match) bool { return m.Rule == id })
	switch {
	case finding >= 0:
		v.Fired, v.Text = true, fmt.Sprintf("names the cause at line %d.", s.report.Findings[finding].Line)
	case r < 0:
		v.Text = "is disabled."
	case !s.set.Rules[r].When.AllowsJob(s.options.Jobs, s.options.Repo):
		v.Text = "is for other jobs or repositories. Choose ones that fit its “when”."
	case match >= 0:
		first := s.trace.Matches[match]
		v.Text = fmt.Sprintf("matches line %d, but %s.", first.Line, cmp.Or(first.Reason, "its finding is past the limit of a report"))
	case s.trace.Cut:
		v.Text = fmt.Sprintf("names no cause, and has none of the first %s matches.", number(explain.Limit))
	default:
		v.Text, unmatched = "matches no line.", &s.set.Rules[r]
	}
	return v, unmatched
}
