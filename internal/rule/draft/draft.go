// Package draft writes a first rule for a line that no rule explains.
package draft

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/check"
	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/internal/text/logtext"
)

// ErrTooGeneral is wrapped by the error for a line that cannot tell one failure from another.
var ErrTooGeneral = errors.New("the line has too little fixed text to make a rule of")

// Failure is what a rule is drafted from.
type Failure struct {
	// Line is the redacted line that states the cause.
	Line string
	// Category may be empty or "unknown".
	Category string
}

// IsSpecific reports whether the rule with this id names one kind of cause,
// unlike the built-in ones that name any exception or any failed test.
func IsSpecific(inForce *rule.Set, id string) bool {
	return slices.ContainsFunc(inForce.Rules, func(r rule.Rule) bool {
		return r.ID == id && (!r.Builtin || r.Class() >= rule.Specific)
	})
}

// File returns a rule file that passes check and test, with one rule for each
// kind of line among failures. Its ids differ from those of inForce. It leaves
// out a line that is too general, and fails if all are.
func File(inForce *rule.Set, failures ...Failure) (string, error) {
	ids := file.IDsOf(inForce)
	var entries []string
	var patterns []string
	var firstErr error
	for _, failure := range failures {
		r, err := ruleFor(failure, ids)
		if firstErr = cmp.Or(firstErr, err); err != nil {
			continue
		}
		if pattern := r.Match[0].Regex + r.Match[0].Text; !slices.Contains(patterns, pattern) {
			patterns, entries = append(patterns, pattern), append(entries, annotate(r, failure))
		}
	}
	if len(entries) == 0 {
		return "", cmp.Or(firstErr, ErrTooGeneral)
	}
	return file.Header + strings.Join(entries, "\n"), nil
}

func ruleFor(failure Failure, ids file.IDs) (rule.Rule, error) {
	example := exampleOf(failure.Line)
	parts := generalise(example)
	tooGeneral := fmt.Errorf("%w: %s", ErrTooGeneral, check.Quote(example))
	if !parts.isSpecific() {
		return rule.Rule{}, tooGeneral
	}
	r := rule.Rule{
		ID: ids.Take(parts.name()), Category: failure.Category, Title: file.AsTitle(parts.title()),
		Priority: rule.DefaultPriority, Match: []rule.Pattern{parts.pattern()},
		Examples: rule.Examples{Match: []string{example}},
	}
	if !slices.Contains(rule.Categories, r.Category) {
		r.Category = "test"
	}
	problems := 0
	count := func(rule.Position, string, string, bool) { problems++ }
	if set := file.Parse("draft", []byte(file.Format(r)), &rule.Set{}, count); set != nil {
		check.Examples(set, &rule.Set{}, count)
	}
	if problems > 0 {
		return rule.Rule{}, tooGeneral
	}
	return r, nil
}

// exampleOf returns the start of line in a form that cleaning leaves as it is.
func exampleOf(line string) string {
	const most = 500
	line = strings.ToValidUTF8(line[:min(len(line), most)], "\uFFFD")
	for before := ""; line != before; {
		before, line = line, logtext.Lines(strings.TrimSpace(line))[0]
	}
	return line
}

// annotate writes the rule with comments on what only a person can know.
func annotate(r rule.Rule, failure Failure) string {
	comments := "    # advice: What should the author of the pull request do?\n" +
		"    # transient: true   # if a re-run may pass\n"
	text := strings.Replace(file.FormatRule(r), "\n    match:\n", "\n"+comments+"    match:\n", 1)
	if r.Category != failure.Category {
		others := slices.DeleteFunc(slices.Clone(rule.Categories), func(c string) bool { return c == r.Category })
		text = strings.Replace(text, "\n    category: ", "\n    # A guess. Or: "+strings.Join(others, ", ")+"\n    category: ", 1)
	}
	return text
}
