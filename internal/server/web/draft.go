package web

import (
	"strings"

	"github.com/citriage/citriage/internal/rule/draft"
	"github.com/citriage/citriage/internal/rule/file"
)

// addDraft returns the rule file with one more rule, or else as it is, with the reason.
func addDraft(base baseRules, text string, failure draft.Failure) (_, whyNot string) {
	own, _ := base.parse(text)
	if own == nil && strings.TrimSpace(text) != "" {
		return text, "Fix the rules before you add a draft to them."
	}
	drafted, err := draft.File(base.under(own).Rules(), failure)
	if err != nil {
		return text, "No rule was drafted, as that line says too little to tell one failure from another. Click the number of a line that states the cause."
	}
	if own == nil {
		return drafted, ""
	}
	entry := strings.TrimPrefix(drafted, file.Header)
	for _, joined := range placements(strings.TrimRight(text, "\n")+"\n", entry) {
		if f, _ := base.parse(joined); f != nil && len(f.Entries) > len(own.Entries) {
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
