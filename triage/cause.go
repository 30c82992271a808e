package triage

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/fingerprint"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/wording"
)

// cause is the candidates that one finding stands for. The first speaks for all.
type cause struct{ members []*candidate }

// mergeCauses groups the candidates that show the same cause, and keeps their order.
func mergeCauses(chosen []*candidate) []*cause {
	var causes []*cause
	byKey := map[string]*cause{}
	for _, c := range chosen {
		keys := c.causeKeys()
		var found *cause
		if i := slices.IndexFunc(keys, func(key string) bool { return byKey[key] != nil }); i >= 0 {
			found = byKey[keys[i]]
		} else if i := slices.IndexFunc(causes, c.differsOnlyInCaptures); i >= 0 {
			found = causes[i]
		} else {
			found = &cause{}
			causes = append(causes, found)
		}
		found.members = append(found.members, c)
		for _, key := range keys {
			byKey[key] = found
		}
	}
	return causes
}

// differsOnlyInCaptures reports a cause with the same specific rule, where just one of the two does not say what it is about.
func (c *candidate) differsOnlyInCaptures(other *cause) bool {
	if c.name.rule != other.members[0].name.rule || c.class() < rule.Specific || c.category() == "test" {
		return false
	}
	return (len(c.name.captures) > 0) != slices.ContainsFunc(other.members, func(member *candidate) bool { return len(member.name.captures) > 0 })
}

// causeKeys returns the keys of which another candidate needs one to be the same cause.
func (c *candidate) causeKeys() []string {
	id := ""
	if c.name.rule != nil {
		id = c.name.rule.ID
	}
	keys := []string{id + " says " + fingerprint.Mask(c.identity())}
	switch category := c.category(); {
	case (c.Kind == format.Compile || c.Kind == format.Lint || c.Kind == format.Line && c.class() != rule.Trusted) && c.isCheck():
		// One run of a compiler or a linter is one thing to fix, and its first error often causes the rest.
		return append(keys, fmt.Sprint(category, " in ", c.part.first))
	case c.NoMessage:
		return append(keys, fmt.Sprint("unexplained in ", c.part.first))
	case c.class() == rule.Trusted || c.class() >= rule.Broad && category != "test" && !c.isCheck():
		key := id
		for _, name := range slices.Sorted(maps.Keys(c.name.captures)) {
			key += fmt.Sprintf(" %s=%q", name, c.name.captures[name])
		}
		return append(keys, key)
	case c.File != "" && c.Kind != format.Line:
		class, _, _ := strings.Cut(c.Message, " ")
		if format.IsAssertion(c.Message) {
			class = ""
		}
		return append(keys, fmt.Sprint(id, class, " at ", c.File, c.Line))
	}
	return keys
}

// identity is the text that the cause's fingerprint is made of. It does not depend on the order of the members.
// A compiler's or linter's run counts whole: else an old complaint on the base branch would excuse a new one.
func (c *cause) identity() []string {
	first := c.members[0]
	var texts []string
	for _, member := range c.members {
		if member.Kind == first.Kind {
			texts = append(texts, member.identity())
		}
	}
	switch {
	case first.Kind == format.Compile || first.Kind == format.Lint:
		return texts
	case first.Kind != format.Line:
		return []string{slices.MinFunc(texts, func(a, b string) int { return strings.Compare(fingerprint.Mask(a), fingerprint.Mask(b)) })}
	case first.isCheck():
		if !first.wording.Located {
			// A gate's figures are its complaint: 41% of coverage is not the failure that 79% is.
			texts = append(texts, spellDigits(first.Message))
		}
		for _, line := range first.window() {
			if line.Number > first.First && !format.Classify(line.Message()).IsFiller() {
				texts = append(texts, line.Message())
			}
		}
	case !first.wording.Located && first.wording.Kind != wording.FailedItem:
		return texts[:1]
	}
	return append(texts, first.listEntries()...)
}

// spellDigits returns a text's digits as letters, which a fingerprint does not mask.
func spellDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return 'm' + r - '0'
		}
		return -1
	}, text)
}

// isCheck reports a compiler's or a linter's complaint.
func (c *candidate) isCheck() bool { return c.category() == "lint" || c.category() == "compile" }

// listEntries returns the other entries of the list that a single line belongs to.
func (c *candidate) listEntries() []string {
	var texts []string
	t := readTail(c.part)
	for _, line := range slices.Concat(c.neighbours(), t.lines) {
		listed := slices.ContainsFunc(t.listed, func(e entry) bool { return e.line == line.Number })
		if class := format.Classify(line.Message()); listed || class.Located || class.Kind == wording.FailedItem {
			texts = append(texts, line.Message())
		}
	}
	return texts
}

// tests returns the ids of the cause's tests, each once.
func (c *cause) tests() []string {
	var ids []string
	for _, member := range c.members {
		for _, test := range member.tests {
			ids = append(ids, test.ID)
		}
	}
	return distinct(ids)
}

func distinct(names []string) []string {
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(append([]string{}, names...), func(name string) bool {
		repeat := seen[name]
		seen[name] = true
		return repeat
	})
}
