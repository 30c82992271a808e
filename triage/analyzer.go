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
	"sync"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/internal/text/match"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/wording"
)

const defaultMaxBytes = 2 << 30

// Analyzer applies one set of rules to logs. It is immutable, and safe for concurrent use.
type Analyzer struct {
	// rules are ordered by who wins at a site.
	rules []*compiledRule
	// triggers are the rules' alternatives, in the same order.
	triggers []trigger
	// automaton knows each reader, then error lines, then each trigger, by one index.
	automaton *match.Automaton
	// always lists the triggers that have no literal.
	always []int32

	ignore       *match.Set
	redactions   []*regexp.Regexp
	hideExcerpts bool
}

type compiledRule struct {
	*rule.Rule
	matcher *match.Rule
	// order is the rule's place in Analyzer.rules.
	order int
	class rule.Class
}

type trigger struct {
	rule     *compiledRule
	sequence match.Sequence
	// onWarning lets it count on a line that calls itself a warning.
	onWarning bool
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
		ranked[i] = &compiledRule{Rule: &entries[i], matcher: matchers[i], order: i, class: entries[i].Class()}
		if !entries[i].Builtin {
			ranked[i].order = -1 - i
		}
	}
	slices.SortFunc(ranked, func(a, b *compiledRule) int { return cmp.Or(b.Priority-a.Priority, a.order-b.order) })
	for i, r := range ranked {
		r.order = i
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
	for _, reader := range format.Readers(nil) {
		literals = append(literals, reader.Markers())
	}
	literals = append(literals, wording.Markers())
	for _, r := range a.rules {
		for i, sequence := range r.matcher.Any {
			if !sequence.Last().HasLiteral() {
				a.always = append(a.always, int32(len(literals)))
			}
			a.triggers = append(a.triggers, trigger{r, sequence, r.Match[i].OnWarning})
			literals = append(literals, sequence.Last().Literals())
		}
	}
	a.automaton = match.NewAutomaton(literals)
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
	return newScan(ctx, a, options, nil).run(log, logtext.ChunkSize, (*scan).chunk)
}

// Explain is Analyze, and also says what became of each site and each match. It is slower.
func (a *Analyzer) Explain(ctx context.Context, log io.Reader, options Options) (*Report, *Trace, error) {
	trace := &Trace{}
	report, err := newScan(ctx, a, options, trace).run(log, logtext.ChunkSize, (*scan).chunk)
	return report, trace, err
}

// ErrNotALog is wrapped by Analyze's error for a binary file or a web page.
var ErrNotALog = errors.New("not a log")

// Options tell Analyze what is known about a log beforehand.
type Options struct {
	// Failed says that the build is known to have failed.
	Failed bool
	// Jobs holds the job's names (on GitHub, in Jenkins), for a rule's when.jobs.
	Jobs []string
	// Repo is "owner/name", for a rule's when.repos.
	Repo string
	// Secrets are redacted wherever they appear, beside the known token shapes.
	Secrets []string
	// MaxBytes limits the log's size after decompression. Zero means 2 GiB.
	MaxBytes int64
}
