// Package rules reads, merges and tests citriage's YAML rule files.
package rules

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"sync"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/check"
	"github.com/citriage/citriage/internal/rule/file"
)

type holder = rule.Holder

// File is a parsed rule file, or several merged. It is immutable.
type File struct {
	holder
	// earlier is what the file was parsed over, and nil for a merged one.
	earlier *rule.Set
}

// Problem is a fault at one place in a rule file.
type Problem struct {
	// File is the name that was given to Parse.
	File string
	// Line and Column count from 1.
	Line, Column int
	// Rule is the id of the rule at fault, or empty.
	Rule string
	// Message says what is wrong and what would work. It may quote the file.
	Message string
	// Warning is set where the file can be used all the same.
	Warning bool
}

// String returns the problem as "file:line:column: message".
func (p Problem) String() string {
	text := fmt.Sprintf("%s:%d:%d: ", p.File, p.Line, p.Column)
	if p.Warning {
		text += "warning: "
	}
	if p.Rule != "" {
		text += fmt.Sprintf("rule %q: ", p.Rule)
	}
	return text + p.Message
}

// Parse reads a rule file and returns all its problems, ordered by position.
// The File is nil if any problem is more than a warning.
//
// The file may change built-in rules and those of the earlier layers. Parse
// only checks it against them: [Merge] puts the layers together.
func Parse(name string, data []byte, earlier ...*File) (*File, []Problem) {
	below := rule.Of(Builtin())
	if len(earlier) > 0 {
		below = rule.Of(Merge(append([]*File{Builtin()}, earlier...)...))
	}
	var found problems
	set := file.Parse(name, data, below, found.add)
	if set == nil {
		return nil, found.sorted()
	}
	return &File{rule.Hold(set), below}, found.sorted()
}

// Test runs the examples that the file gives, cleaned as the lines of a log
// are, and returns a problem for each that its rule gets wrong.
func (f *File) Test() []Problem {
	var found problems
	check.Examples(rule.Of(f), cmp.Or(f.earlier, &rule.Set{}), found.add)
	return found
}

// Merge lays each file over those before it, and skips nil ones. A rule with a
// known id changes only the keys that it gives; ignore, redact and disable add
// up; and "excerpts: false" in any layer holds. The built-in rules are a layer
// like any other: Merge(Builtin(), mine).
func Merge(layers ...*File) *File {
	var sets []*rule.Set
	for _, layer := range layers {
		if layer != nil {
			sets = append(sets, rule.Of(layer))
		}
	}
	return &File{holder: rule.Hold(rule.Merge(sets...))}
}

type problems []Problem

func (p *problems) add(at rule.Position, id, message string, warning bool) {
	*p = append(*p, Problem{at.File, at.Line, at.Column, id, message, warning})
}

// sorted orders the problems by position, and gives one that aliases repeat only once.
func (p problems) sorted() []Problem {
	compare := func(a, b Problem) int {
		return cmp.Or(a.Line-b.Line, a.Column-b.Column, cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(p, compare)
	return slices.CompactFunc(p, func(a, b Problem) bool { return compare(a, b) == 0 })
}

//go:embed builtin/*.yaml
var packs embed.FS

// Builtin returns the rules that ship with citriage.
func Builtin() *File { return builtin() }

var builtin = sync.OnceValue(func() *File {
	set, err := file.ReadPacks(packs)
	if err != nil {
		panic(err) // the packs are part of the source
	}
	return &File{holder: rule.Hold(set)}
})
