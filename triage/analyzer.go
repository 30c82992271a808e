// Package triage explains why a build failed, from its log alone.
//
// It reads the log's structure to find where the build failed, and lets rules
// name what it finds. It works offline, in one pass and in constant memory,
// and gives the same report for the same input.
package triage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/internal/text/match"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/tone"
)

const defaultMaxBytes = 2 << 30

// Analyzer applies one set of rules to logs. It is immutable, and safe for concurrent use.
type Analyzer struct {
	// rules are ordered by who wins at a site.
	rules []*compiledRule
	// triggers are the rules' alternatives, in the same order.
	triggers []trigger
	// automaton knows each reader, then loud lines, then each trigger, by one index.
	automaton *match.Automaton
	// readers counts the readers. always lists the triggers that have no literal.
	readers int
	always  []int32

	ignore       *match.Set
	redactions   []*regexp.Regexp
	hideExcerpts bool
}

type compiledRule struct {
	*rule.Rule
	matcher *match.Rule
	// rank is the rule's place in Analyzer.rules.
	rank int
	// trusted marks a user's rule that is sure enough to make a site of any line in a failed step.
	trusted bool
}

type trigger struct {
	rule     *compiledRule
	sequence match.Sequence
	// ofWarning is set where the pattern is written for a line that calls itself a warning.
	ofWarning bool
}

// New prepares the rules in file, which is usually rules.Builtin() or a merge with it.
func New(file *rules.File) (*Analyzer, error) {
	if file == nil {
		return nil, errors.New("triage: no rules were given; pass rules.Builtin()")
	}
	set := rule.Of(file)
	redactions, err := set.Redactions()
	if err != nil {
		return nil, err
	}
	a := &Analyzer{redactions: redactions, hideExcerpts: set.HideExcerpts}
	var ignore []*match.Pattern
	for _, entry := range set.Ignore {
		pattern, err := entry.Compile()
		if err != nil {
			return nil, fmt.Errorf("ignore: %w", err)
		}
		ignore = append(ignore, pattern)
	}
	a.ignore = match.NewSet(ignore)
	if a.rules, err = orderRules(set.Rules); err != nil {
		return nil, err
	}
	a.index()
	return a, nil
}

// orderRules orders rules by priority. Of equals a user's comes first, and then the one from the latest layer.
func orderRules(entries []rule.Rule) ([]*compiledRule, error) {
	matchers, err := compile(entries)
	if err != nil {
		return nil, err
	}
	ranked := make([]*compiledRule, len(entries))
	for i := range entries {
		ranked[i] = &compiledRule{Rule: &entries[i], matcher: matchers[i], rank: i}
		if !entries[i].Builtin {
			ranked[i].rank, ranked[i].trusted = -1-i, entries[i].Priority >= clearPriority
		}
	}
	slices.SortFunc(ranked, func(a, b *compiledRule) int { return cmp.Or(b.Priority-a.Priority, a.rank-b.rank) })
	for i, r := range ranked {
		r.rank = i
	}
	return ranked, nil
}

// compile works on a few cores at once, as it is most of a short run's time.
func compile(entries []rule.Rule) ([]*match.Rule, error) {
	const workers = 4
	matchers, errs := make([]*match.Rule, len(entries)), make([]error, len(entries))
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(entries); i += workers {
				matchers[i], errs[i] = entries[i].Compile()
			}
		})
	}
	group.Wait()
	return matchers, errors.Join(errs...)
}

func (a *Analyzer) index() {
	var literals [][]string
	for _, reader := range slices.Concat(format.Steps(nil), format.Sites(nil)) {
		literals = append(literals, reader.Markers())
	}
	a.readers = len(literals)
	literals = append(literals, tone.Markers())
	for _, r := range a.rules {
		for i, sequence := range r.matcher.Any {
			if !sequence.Last().HasLiteral() {
				a.always = append(a.always, int32(len(literals)))
			}
			a.triggers = append(a.triggers, trigger{r, sequence, isOfWarning(r.Match[i])})
			literals = append(literals, sequence.Last().Literals())
		}
	}
	a.automaton = match.NewAutomaton(literals)
}

func isOfWarning(entry rule.Pattern) bool {
	steps := entry.Steps()
	last := steps[len(steps)-1].Regex + steps[len(steps)-1].Text
	return strings.Contains(last, "warn") || strings.Contains(last, "Warn") || strings.Contains(last, "WARN")
}

func (a *Analyzer) ruleByID(id string) *compiledRule {
	if i := slices.IndexFunc(a.rules, func(r *compiledRule) bool { return r.ID == id }); i >= 0 {
		return a.rules[i]
	}
	return nil
}

func (a *Analyzer) ignores(text string) bool {
	_, found := a.ignore.Find(text)
	return found
}

// Analyze reads a log to its end and explains it. The log may be gzipped, or in UTF-16.
// An error from the reader is returned; a binary file or a web page gives one that wraps ErrNotALog.
func (a *Analyzer) Analyze(ctx context.Context, log io.Reader, options Options) (*Report, error) {
	return a.analyze(ctx, log, options, logtext.ChunkSize, (*scan).chunk)
}

// analyze shows each chunk to a scan by way of read.
func (a *Analyzer) analyze(ctx context.Context, log io.Reader, options Options, chunkSize int, read func(*scan, *logtext.Chunk)) (*Report, error) {
	if options.MaxBytes < 0 {
		return nil, errors.New("triage: Options.MaxBytes is negative; use 0 for the default limit")
	}
	reader, err := logtext.NewReader(log, cmp.Or(options.MaxBytes, defaultMaxBytes), chunkSize)
	if notALog := new(logtext.NotALogError); errors.As(err, &notALog) {
		return nil, fmt.Errorf("%w: %s", ErrNotALog, notALog.Reason)
	} else if err != nil {
		return nil, err
	}
	s := newScan(ctx, a, options)
	var last logtext.Chunk
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		chunk, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		last = chunk
		read(s, &last)
		s.leaveChunk(&last)
	}
	s.finish(&last, reader.Lines())
	report := s.report(s.judge())
	report.Lines, report.Truncated = reader.Lines(), reader.Truncated()
	return report, nil
}
