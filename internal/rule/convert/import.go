// Package convert turns the rules of Jenkins' Build Failure Analyzer and
// Log Parser plugins into a rule file, and names what it cannot carry over.
package convert

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/file"
)

// MaxBytes limits the input, which in Build Failure Analyzer's case holds edit history too.
const MaxBytes = 16 << 20

// fallbackPriority lets a built-in rule that knows more name the failure.
const fallbackPriority = rule.BroadPriority

// Result is what an input became.
type Result struct {
	// Text is a valid rule file, or empty if no rule could be carried over.
	Text  string
	Rules int
	Notes []Note
}

// Note tells of something in the input that was left out or changed.
type Note struct {
	Line    int
	Message string
}

type importer struct {
	ids file.IDs
	// category is for the rules whose own cannot be told.
	category string
	rules    []rule.Rule
	notes    []Note
	guessed  int
}

// Import reads either format. New ids avoid those of known, and category goes
// to each rule whose own cannot be told.
func Import(data []byte, known *rule.Set, category string) (Result, error) {
	if len(data) > MaxBytes {
		return Result{}, errors.New("the file is larger than the limit of 16 MiB")
	}
	text := file.Decode(data)
	if !utf8.ValidString(text) {
		text, _ = charmap.Windows1252.NewDecoder().String(text) // every byte decodes
	}
	im := &importer{ids: file.IDsOf(known), category: category}
	read := im.logParser
	if strings.HasPrefix(strings.TrimSpace(text), "<") {
		read = im.failureAnalyzer
	}
	if err := read(text); err != nil {
		return Result{}, err
	}
	if im.guessed > 0 {
		im.notef(1, "the category of %d of the rules cannot be told, so they got %q; correct it where it is wrong", im.guessed, category)
	}
	slices.SortStableFunc(im.notes, func(a, b Note) int { return a.Line - b.Line })
	result := Result{Rules: len(im.rules), Notes: im.notes}
	if len(im.rules) == 0 {
		return result, nil
	}
	result.Text = file.Format(im.rules...)
	if err := firstError(result.Text); err != nil {
		return Result{}, fmt.Errorf("the rules do not fit in one file, so import the input in parts: %w", err)
	}
	return result, nil
}

func (im *importer) notef(line int, format string, args ...any) {
	im.notes = append(im.notes, Note{line, fmt.Sprintf(format, args...)})
}

// add completes a rule whose category may be told by one of the hints.
func (im *importer) add(r rule.Rule, hints []string) error {
	if len(im.rules) == file.MaxRules {
		return fmt.Errorf("there are more than %d rules, the limit of one file; import the input in parts", file.MaxRules)
	}
	for _, word := range strings.FieldsFunc(strings.Join(hints, " "), isSeparator) {
		r.Category = cmp.Or(r.Category, file.CategoryOf(word))
	}
	if r.Category == "" {
		r.Category = im.category
		im.guessed++
	}
	r.ID = im.ids.Take(r.Title)
	r.Title = cmp.Or(file.AsTitle(r.Title), r.ID)
	im.rules = append(im.rules, r)
	return nil
}

func isSeparator(r rune) bool { return strings.ContainsRune(" -_/:,.()[]", r) }

// refusal returns why a rule file would not take these patterns, if it would not.
func refusal(patterns ...rule.Pattern) error {
	return firstError(file.Format(rule.Rule{ID: "probe", Category: "test", Title: "probe", Match: patterns}))
}

func firstError(text string) (err error) {
	file.Parse("", []byte(text), &rule.Set{}, func(_ rule.Position, _, message string, warning bool) {
		if err == nil && !warning {
			err = errors.New(message)
		}
	})
	return err
}
