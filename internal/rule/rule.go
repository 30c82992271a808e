// Package rule is the content of a rule file, and how several merge. It is internal
// so that the public rules.File can stay opaque while the format grows.
package rule

import "time"

// Set is one rule file, or several merged.
type Set struct {
	// Rules are those in force: whole, changed by later entries, not disabled.
	// A rule that a later layer added comes later.
	Rules []Rule
	// Entries are the rules as written, where some only change an earlier one.
	Entries []Rule
	Ignore  []Pattern
	Redact  []Pattern
	Disable []string
	// HideExcerpts forbids showing any text from a log, captures included.
	HideExcerpts bool
	Contact      string
	Retry        Retry
	// Given holds the keys under comment and retry that a file wrote.
	Given Keys
}

// Categories lists the kinds of failure that a rule may name.
var Categories = []string{
	"dependency", "network", "service", "resource", "infrastructure", "timeout",
	"auth", "compile", "lint", "test", "crash", "config",
}

// Position is a place in a rule file, counted from 1.
type Position struct {
	File         string
	Line, Column int
}

// Reporter is told of a problem in a rule file. The id is that of the rule concerned, if any.
type Reporter func(at Position, id, message string, warning bool)

// Retry says when the bot re-runs a job by itself.
type Retry struct {
	Auto  bool
	Max   int
	Delay time.Duration
}

// Rule names one kind of failure. Its JSON keys are the file's keys.
type Rule struct {
	ID        string    `json:"id"`
	Category  string    `json:"category"`
	Title     string    `json:"title"`
	Advice    string    `json:"advice"`
	Match     []Pattern `json:"match"`
	Unless    []Pattern `json:"unless,omitempty"`
	When      When      `json:"when,omitzero"`
	Priority  int       `json:"priority"`
	Transient bool      `json:"transient"`
	Link      string    `json:"link,omitempty"`
	Examples  Examples  `json:"examples,omitzero"`
	// Builtin is false once a user's file has given the rule its patterns.
	Builtin bool `json:"-"`
	// At is the last entry that wrote or changed the rule.
	At Position `json:"-"`
	// Given holds the keys that the rule's entries wrote.
	Given Keys `json:"-"`
}

// Pattern has exactly one of Regex, Text and Sequence.
type Pattern struct {
	Regex    string    `json:"regex,omitempty"`
	Text     string    `json:"text,omitempty"`
	Sequence []Pattern `json:"sequence,omitempty"`
	// Within is the most lines from a sequence's first line to its last or,
	// under unless, from the matched line to the one that vetoes it.
	Within int `json:"within,omitempty"`
	// OnWarning lets an entry of match count on a line that calls itself a warning.
	OnWarning bool `json:"on_warning,omitempty"`
}

// When limits a rule by globs. An empty list allows everything.
type When struct {
	Jobs  []string `json:"jobs,omitempty"`
	Steps []string `json:"steps,omitempty"`
	Tests []string `json:"tests,omitempty"`
	Repos []string `json:"repos,omitempty"`
}

// Examples are lines or blocks that a rule must and must not match.
type Examples struct {
	Match   []string `json:"match,omitempty"`
	NoMatch []string `json:"no_match,omitempty"`
	// MatchAt and NoMatchAt say where each example was written.
	MatchAt   []Position `json:"-"`
	NoMatchAt []Position `json:"-"`
}

// Holder lets a public type carry a Set without exporting it.
type Holder struct{ set *Set }

// Hold wraps set, which nobody may change afterwards.
func Hold(set *Set) Holder { return Holder{set} }

func (h Holder) held() *Set { return h.set }

// Of returns the Set inside a *rules.File, for packages rules, triage and layer. The caller must not change it.
func Of(file interface{ held() *Set }) *Set {
	if set := file.held(); set != nil {
		return set
	}
	return &Set{}
}

// Class is how much a rule's match says about a failure. A rule file gives it by the
// rule's priority; the number itself only decides between rules at one site.
type Class uint8

// The classes, from the one that says least. The zero Class stands for no rule.
const (
	// CatchAll rules only report that something failed, as an exit code does.
	CatchAll Class = iota + 1
	// Phrase rules are built-in ones that know a common phrase. They give a category where
	// there would be none, but make no line likelier, and yield to whatever else is known.
	Phrase
	// Broad rules name a whole family of failures.
	Broad
	// Specific rules name one kind of cause.
	Specific
	// Decisive rules name a cause that ends a step by itself, such as a time-out.
	Decisive
	// Trusted rules are a user's specific ones. They mark a failure on any line of a failed step.
	Trusted
)

// The least priority of a class.
const (
	BroadPriority    = 10
	specificPriority = 25
	decisivePriority = 35
)

// Class returns the rule's class.
func (r *Rule) Class() Class {
	switch {
	case r.Priority < BroadPriority:
		return CatchAll
	case r.Priority == BroadPriority && r.Builtin:
		return Phrase
	case r.Priority < specificPriority:
		return Broad
	case !r.Builtin:
		return Trusted
	case r.Priority < decisivePriority:
		return Specific
	}
	return Decisive
}
