package convert

import (
	"cmp"
	"errors"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/check"
)

// logParser reads lines of the form "tag /regex/". There the first rule that
// matches a line decides, so each rule that is no error exempts lines from the errors below it.
func (im *importer) logParser(text string) error {
	const maxLines = 20_000
	lines := strings.Split(text, "\n")
	if len(lines) > maxLines {
		return errors.New("it has more than 20,000 lines; is it a log rather than a file of rules?")
	}
	if !slices.ContainsFunc(lines, func(line string) bool { _, _, ok := cutRule(line); return ok }) {
		return errors.New("it is neither Build Failure Analyzer's XML nor Log Parser's rules, whose lines read `error /regex/`")
	}
	var exempt []rule.Pattern
	// unused holds the lines of the exemptions that no error has followed yet.
	var unused []int
	for i, line := range lines {
		if strings.TrimSpace(line) == "" || line[0] == '#' || strings.Contains(line, "$header") {
			continue
		}
		tag, patterns := im.logParserLine(i+1, line)
		if tag != "error" {
			exempt = append(exempt, patterns...)
			if len(patterns) > 0 {
				unused = append(unused, i+1)
			}
			continue
		}
		if len(patterns) == 0 {
			continue
		}
		r := rule.Rule{Title: wordsOf(patterns[0].Regex), Match: patterns, Unless: slices.Clip(exempt), Priority: fallbackPriority}
		if err := im.add(r, []string{r.Title}); err != nil {
			return err
		}
		unused = nil
	}
	for _, line := range unused {
		im.notef(line, "left out: it marks no error, and no error rule stands below it")
	}
	return nil
}

// cutRule takes the regex from the first slash to the last.
func cutRule(line string) (tag, regex string, ok bool) {
	first, last := strings.IndexByte(line, '/'), strings.LastIndexByte(line, '/')
	if first == last || line[0] == '#' || len(strings.Fields(line[:first])) != 1 || !strings.ContainsAny(line[:first], " \t") {
		return "", "", false
	}
	return strings.ToLower(line[:strings.IndexAny(line, " \t")]), line[first+1 : last], true
}

func (im *importer) logParserLine(number int, line string) (tag string, patterns []rule.Pattern) {
	tag, java, ok := cutRule(line)
	if !ok {
		im.notef(number, "left out: %s does not read `tag /regex/`", check.Quote(line))
		return "", nil
	}
	pieces, err := translate(java, func(int) string { return "" })
	flags, all := branches(pieces)
	for _, branch := range all {
		patterns = append(patterns, rule.Pattern{Regex: flags + cmp.Or(lineRegex(branch, false, false), ".*")})
	}
	switch err = cmp.Or(err, refusal(patterns...)); {
	case err != nil && tag == "error":
		im.notef(number, "left out: %s: %v", check.Quote(java), err)
	case err != nil:
		im.notef(number, "left out, so the error rules below no longer spare its lines: %s: %v", check.Quote(java), err)
	case tag == "":
		im.notef(number, "the line starts with a space, so Log Parser never took it for an error; it only spares lines from the rules below")
		fallthrough
	default:
		return tag, patterns
	}
	return tag, nil
}

// wordsOf returns the literal text of a valid regex, to name its rule by.
func wordsOf(regex string) string {
	tree, err := syntax.Parse(strings.TrimPrefix(regex, "(?i)"), syntax.Perl)
	if err != nil {
		return ""
	}
	parts := []*syntax.Regexp{tree}
	if tree.Op == syntax.OpConcat {
		parts = tree.Sub
	}
	var words []string
	for _, part := range parts {
		if part.Op == syntax.OpLiteral {
			words = append(words, string(part.Rune))
		}
	}
	if text := strings.Trim(strings.Join(words, " "), " :"); len(text) >= len("fail") {
		return text
	}
	return "Log line matches " + regex
}
