package web

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/draft"
	"github.com/citriage/citriage/internal/rule/file"
)

// failureAt returns a line that the outcome shows. Its text is empty for any other.
func (o outcome) failureAt(number int) draft.Failure {
	shown := o.Matches
	for _, finding := range o.Findings {
		if finding.Line == number && len(finding.Excerpt) > 0 {
			return draft.FailureOf(finding)
		}
		shown = slices.Concat(shown, excerpt(finding))
	}
	if at := slices.IndexFunc(shown, func(line logLine) bool { return line.Number == number }); at >= 0 {
		return draft.Failure{Line: shown[at].Text}
	}
	return draft.Failure{}
}

// addDraft returns the rule file with one more rule, or else as it is, with the reason.
func addDraft(base inForce, text string, failure draft.Failure) (_, whyNot string) {
	own, _ := base.parse(text)
	if own == nil && strings.TrimSpace(text) != "" {
		return text, "Mend the rules before you add a draft to them."
	}
	draft, err := draft.File(rule.Of(base.under(own)), failure)
	if err != nil {
		return text, "No rule was drafted, as that line says too little to tell one failure from another. Click the number of a line that states the cause."
	}
	if own == nil {
		return draft, ""
	}
	entry := strings.TrimPrefix(draft, file.Header)
	for _, joined := range placements(strings.TrimRight(text, "\n")+"\n", entry) {
		if f, _ := base.parse(joined); f != nil && len(rule.Of(f).Entries) > len(rule.Of(own).Entries) {
			return joined, ""
		}
	}
	return text, "No rule was drafted, as it would not fit into this file. Write the rules as a list with one “- id:” for each."
}

// placements lists the ways to put an entry into a file whose layout is not known, the neatest first.
func placements(text, entry string) []string {
	var all []string
	before, after, hasList := strings.Cut("\n"+text, "\nrules:\n")
	for _, indent := range []string{"  ", "", "    "} {
		var item strings.Builder
		for line := range strings.Lines(entry) {
			item.WriteString(indent + strings.TrimPrefix(line, "  "))
		}
		all = append(all, text+"\n"+item.String())
		if hasList {
			all = append(all, (before + "\nrules:\n" + item.String() + "\n" + after)[1:])
		}
	}
	return append(all, text+"rules:\n"+entry)
}
