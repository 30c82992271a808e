package web

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/check"
	"github.com/citriage/citriage/internal/rule/trial"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage"
)

const (
	maxMatchedLines = 30
	contextLines    = 2
	maxLineShown    = 400
	// maxLinesSearched bounds the search for near misses, which tries patterns on every line.
	maxLinesSearched = 50_000
)

func (in input) walk(ctx context.Context, visit logtext.Visitor) error {
	return logtext.Walk(ctx, strings.NewReader(in.log), maxLogBytes, visit)
}

// matchesInContext shows the matched lines that tell the most, and counts the others.
func (in input) matchesInContext(ctx context.Context, t *trial.Trial, own []rule.Rule) (lines []logLine, more int, err error) {
	remarks, more := remarksOn(t.Trace.Matches, own)
	if len(remarks) == 0 {
		return nil, 0, nil
	}
	err = in.walk(ctx, func(number int, at func() logtext.Cursor) {
		if remarks[number] == nil {
			return
		}
		for _, line := range t.Around(at(), contextLines) {
			if len(lines) == 0 || line.Number > lines[len(lines)-1].Number {
				won := slices.ContainsFunc(remarks[line.Number], func(r remark) bool { return r.Reason == "" })
				lines = append(lines, logLine{Number: line.Number, Text: display.Truncate(line.Text, maxLineShown), Marked: won, Remarks: remarks[line.Number]})
			}
		}
	})
	return markGaps(lines), more, err
}

// remarksOn shows a rule's matches with one reason on their first line only, or on their first few if the rule
// is one's own. Where lines run out, those that won and one's own come first. It counts the matches left out.
func remarksOn(matches []triage.Match, own []rule.Rule) (byLine map[int][]remark, more int) {
	const fewOfOwn = 5
	var foremost, others []triage.Match
	seen := map[[2]string]int{}
	for _, match := range matches {
		key := [2]string{match.Rule, match.Reason}
		seen[key]++
		switch isOwn := slices.ContainsFunc(own, func(r rule.Rule) bool { return r.ID == match.Rule }); {
		case seen[key] == 1 && (isOwn || match.Won):
			foremost = append(foremost, match)
		case seen[key] == 1 || isOwn && seen[key] <= fewOfOwn:
			others = append(others, match)
		}
	}
	byLine, more = map[int][]remark{}, len(matches)
	for _, match := range slices.Concat(foremost, others) {
		if byLine[match.Line] != nil || len(byLine) < maxMatchedLines {
			byLine[match.Line] = addRemark(byLine[match.Line], match)
			more--
		}
	}
	return byLine, more
}

// addRemark lets the rules that have one reason on a line share a remark.
func addRemark(remarks []remark, match triage.Match) []remark {
	at := slices.IndexFunc(remarks, func(r remark) bool { return r.Reason == match.Reason })
	if at < 0 {
		return append(remarks, remark{[]string{match.Rule}, match.Reason})
	}
	remarks[at].Rules = append(remarks[at].Rules, match.Rule)
	return remarks
}

// results says what became of the rule of each entry, and how near those came that matched no line.
func (in input) results(ctx context.Context, t *trial.Trial, entries []rule.Rule) ([]ruleResult, error) {
	results := make([]ruleResult, len(entries))
	searches := map[int]*check.Search{}
	for i, entry := range entries {
		result := trial.Result{Status: trial.Disabled}
		if r, found := t.Rules.Find(entry.ID); found {
			if result = t.ResultOf(r); result.Status == trial.Unmatched && t.Report.Lines <= maxLinesSearched {
				searches[i] = check.NewSearch(r)
			}
		}
		results[i] = ruleResult{entry.ID, describe(t, result), result.Status == trial.Fired}
	}
	if len(searches) == 0 {
		return results, nil
	}
	err := in.walk(ctx, func(number int, at func() logtext.Cursor) {
		text := at().Message()
		for _, search := range searches {
			search.Add(number, text)
		}
	})
	for i, search := range searches {
		if misses := slices.DeleteFunc(t.NearMisses(search), func(m check.Miss) bool { return m.Line == 0 }); len(misses) > 0 {
			results[i].Text += fmt.Sprintf(" Line %d came close: %s.", misses[0].Line, misses[0].Reason)
		}
	}
	return results, err
}

func describe(t *trial.Trial, result trial.Result) string {
	switch result.Status {
	case trial.Fired:
		return fmt.Sprintf("names the cause at line %d.", t.Report.Findings[result.Finding].Line)
	case trial.Disabled:
		return "is disabled."
	case trial.OtherJobs, trial.OtherRepos:
		return "is for other jobs or repositories. Choose ones that fit its “when”."
	case trial.Lost:
		first := result.Matches[0]
		return fmt.Sprintf("matches line %d, but %s.", first.Line, cmp.Or(first.Reason, "its finding is past the limit of a report"))
	case trial.Untraced:
		return fmt.Sprintf("names no cause, and has none of the first %s matches.", display.Number(triage.TraceLimit))
	}
	return "matches no line."
}
