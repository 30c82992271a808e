package rule

import (
	"slices"
	"time"
)

// Keys is a set of a file's keys. It tells a key left out from a zero value.
type Keys uint16

// The keys that a later layer can change one by one.
const (
	KeyCategory Keys = 1 << iota
	KeyTitle
	KeyAdvice
	KeyMatch
	KeyUnless
	KeyWhen
	KeyPriority
	KeyTransient
	KeyLink
	KeyExamples
	KeyContact
	KeyRetryAuto
	KeyRetryMax
	KeyRetryDelay
)

// What a file gets for the keys it leaves out.
const (
	DefaultPriority = 60
	DefaultWithin   = 20
)

// DefaultRetry holds where no layer says otherwise.
var DefaultRetry = Retry{Max: 1, Delay: 5 * time.Minute}

// Has reports whether k holds all of keys.
func (k Keys) Has(keys Keys) bool { return k&keys == keys }

// Complete reports whether r has every key that a rule needs to stand alone.
func (r *Rule) Complete() bool { return r.Given.Has(KeyMatch | KeyTitle | KeyCategory) }

// Merge lays each set over those before it and works out the rules in force.
// It is associative, so a merged set can be a layer in turn.
func Merge(layers ...*Set) *Set {
	merged := &Set{Retry: DefaultRetry}
	for _, layer := range layers {
		merged.Entries = append(merged.Entries, layer.Entries...)
		merged.Ignore = append(merged.Ignore, layer.Ignore...)
		merged.Redact = append(merged.Redact, layer.Redact...)
		merged.Disable = append(merged.Disable, layer.Disable...)
		merged.HideExcerpts = merged.HideExcerpts || layer.HideExcerpts
		take(&merged.Contact, layer.Contact, layer.Given.Has(KeyContact))
		take(&merged.Retry.Auto, layer.Retry.Auto, layer.Given.Has(KeyRetryAuto))
		take(&merged.Retry.Max, layer.Retry.Max, layer.Given.Has(KeyRetryMax))
		take(&merged.Retry.Delay, layer.Retry.Delay, layer.Given.Has(KeyRetryDelay))
		merged.Given |= layer.Given
	}
	disabled := make(map[string]bool, len(merged.Disable))
	for _, id := range merged.Disable {
		disabled[id] = true
	}
	merged.Rules = slices.DeleteFunc(Resolve(merged.Entries), func(r Rule) bool { return disabled[r.ID] })
	return merged
}

// Resolve applies entries in order and returns the rules that they define.
// An entry that is not whole and follows no rule with its id has no effect.
func Resolve(entries []Rule) []Rule {
	rules := make([]Rule, 0, len(entries))
	index := make(map[string]int, len(entries))
	for _, entry := range entries {
		if i, known := index[entry.ID]; known {
			rules[i] = rules[i].With(entry)
		} else if entry.Complete() {
			index[entry.ID] = len(rules)
			rules = append(rules, entry)
		}
	}
	return rules
}

// With returns r changed by the keys that entry gives.
func (r Rule) With(entry Rule) Rule {
	given := entry.Given
	if given.Has(KeyMatch) {
		// The old examples were written for the old patterns.
		r.Match, r.Builtin, r.Examples = entry.Match, entry.Builtin, Examples{}
	}
	take(&r.Category, entry.Category, given.Has(KeyCategory))
	take(&r.Title, entry.Title, given.Has(KeyTitle))
	take(&r.Advice, entry.Advice, given.Has(KeyAdvice))
	take(&r.Unless, entry.Unless, given.Has(KeyUnless))
	take(&r.When, entry.When, given.Has(KeyWhen))
	take(&r.Priority, entry.Priority, given.Has(KeyPriority))
	take(&r.Transient, entry.Transient, given.Has(KeyTransient))
	take(&r.Link, entry.Link, given.Has(KeyLink))
	take(&r.Examples, entry.Examples, given.Has(KeyExamples))
	r.At, r.Given = entry.At, r.Given|given
	return r
}

func take[T any](field *T, value T, given bool) {
	if given {
		*field = value
	}
}

// Find returns the rule with that id, also if it is disabled.
func (s *Set) Find(id string) (Rule, bool) {
	found := Resolve(slices.DeleteFunc(slices.Clone(s.Entries), func(entry Rule) bool { return entry.ID != id }))
	if len(found) == 0 {
		return Rule{}, false
	}
	return found[0], true
}
