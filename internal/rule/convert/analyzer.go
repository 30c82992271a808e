package convert

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"html"
	"io"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/check"
	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/internal/text/match"
)

// cause is Build Failure Analyzer's rule.
type cause struct {
	Name        string  `xml:"name"`
	Description string  `xml:"description"`
	Categories  element `xml:"categories"`
	Indications struct {
		All []indication `xml:",any"`
	} `xml:"indications"`
	line int
}

type indication struct {
	XMLName xml.Name
	Pattern string `xml:"pattern"`
}

// element is a Java list, whose layout depends on its class.
type element struct {
	XMLName  xml.Name
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

func (e element) strings() []string {
	if e.XMLName.Local == "string" {
		return []string{e.Text}
	}
	var all []string
	for _, child := range e.Children {
		all = append(all, child.strings()...)
	}
	return all
}

var (
	// Jenkins writes XML 1.1, whose declaration and control characters encoding/xml refuses.
	declaration = match.Lazy(`^\s*<\?xml[^>\n]*>`)
	controlCode = match.Lazy(`&#x(0?[0-8bcefBCEF]|1[[:xdigit:]]);`)

	groupReference = match.Lazy(`\\?\$\{(\d+),(\d+)\}`)
	htmlLink       = match.Lazy(`(?is)<a\s[^>]*href=["']([^"']+)["'][^>]*>(.*?)</a>`)
	htmlTag        = match.Lazy(`(?i)</?(?:a|b|br|code|div|em|font|h\d|i|li|ol|p|pre|span|strong|tt|u|ul)(?:\s[^>]*)?/?>`)
)

func (im *importer) failureAnalyzer(text string) error {
	causes, fallback, err := readCauses(text)
	if err != nil {
		return err
	}
	slices.SortStableFunc(causes, func(a, b cause) int { return cmp.Compare(a.Name, b.Name) })
	for _, c := range causes {
		r := im.causeRule(c)
		if len(r.Match) == 0 {
			im.notef(c.line, "cause %q is left out: it has no indication that can be carried over", c.Name)
			continue
		}
		categories := c.Categories.strings()
		if slices.ContainsFunc(categories, func(name string) bool { return slices.Contains(fallback, name) }) {
			r.Priority = fallbackPriority
		}
		if err := im.add(r, append(categories, c.Name)); err != nil {
			return err
		}
	}
	return nil
}

// readCauses finds the causes in any layout, and the categories that count only when no other matches.
func readCauses(text string) (causes []cause, fallback []string, err error) {
	text = controlCode().ReplaceAllString(declaration().ReplaceAllString(text, ""), `\x{$1}`)
	decoder := xml.NewDecoder(strings.NewReader(text))
	absent := "it has no Build Failure Analyzer cause; give build-failure-analyzer.xml from the Jenkins home"
	for err == nil {
		var token xml.Token
		token, err = decoder.Token()
		start, _ := token.(xml.StartElement)
		switch name := start.Name.Local; {
		case strings.HasSuffix(name, ".FailureCause"):
			var c cause
			c.line, _ = decoder.InputPos()
			err = decoder.DecodeElement(&c, &start)
			causes = append(causes, c)
		case name == "fallbackCategoriesAsString":
			var list string
			err = decoder.DecodeElement(&list, &start)
			fallback = strings.Fields(list)
		case name == "knowledgeBase" && slices.ContainsFunc(start.Attr, func(a xml.Attr) bool { return strings.Contains(a.Value, "MongoDB") }):
			absent = "this Jenkins keeps its causes in MongoDB; switch its knowledge base to Jenkins Local, converting the causes, and import that file"
		}
	}
	switch {
	case !errors.Is(err, io.EOF):
		return nil, nil, err
	case len(causes) == 0:
		return nil, nil, errors.New(absent)
	}
	return causes, fallback, nil
}

func (im *importer) causeRule(c cause) rule.Rule {
	r := rule.Rule{Title: c.Name, Priority: rule.DefaultPriority}
	// captured maps the name of each group that the description uses to its placeholder.
	captured := map[string]string{}
	for i, ind := range c.Indications.All {
		var names []string
		entries, err := ind.entries(func(group int) string {
			if !strings.Contains(c.Description, fmt.Sprintf("${%d,%d}", i+1, group)) {
				return ""
			}
			names = append(names, fmt.Sprintf("group_%d_%d", i+1, group))
			return names[len(names)-1]
		})
		if err != nil {
			im.notef(c.line, "cause %q: indication %d is left out: %v", c.Name, i+1, err)
			continue
		}
		if slices.ContainsFunc(entries, func(p rule.Pattern) bool { return p.Within >= gapLines }) {
			im.notef(c.line, "cause %q: in indication %d, a .* now spans at most %d lines; change `within` if it must reach further",
				c.Name, i+1, gapLines)
		}
		for _, name := range names {
			captured[name] = "{{" + name + "}}"
		}
		r.Match = append(r.Match, entries...)
	}
	if len(r.Match) > 0 {
		r.Advice = im.advice(c, captured)
	}
	return r
}

func (ind indication) entries(name func(group int) string) ([]rule.Pattern, error) {
	class := ind.XMLName.Local[strings.LastIndexByte(ind.XMLName.Local, '.')+1:]
	switch {
	case class != "BuildLogIndication" && class != "MultilineBuildLogIndication":
		return nil, fmt.Errorf("its kind, %s, is not a pattern for the log", class)
	case ind.Pattern == "":
		return nil, errors.New("it has no pattern of its own")
	}
	pieces, err := translate(ind.Pattern, name)
	flags, all := branches(pieces)
	var entries []rule.Pattern
	for _, branch := range all {
		if class == "BuildLogIndication" {
			entries = append(entries, rule.Pattern{Regex: flags + cmp.Or(lineRegex(branch, true, true), ".*")})
		} else {
			more, branchErr := acrossLines(flags, branch)
			entries, err = append(entries, more...), cmp.Or(err, branchErr)
		}
	}
	if err = cmp.Or(err, refusal(entries...)); err != nil {
		return nil, fmt.Errorf("%s: %w", check.Quote(ind.Pattern), err)
	}
	return entries, nil
}

// advice turns a description, which may be HTML, into a template.
func (im *importer) advice(c cause, captured map[string]string) string {
	const most = 900 // characters, which keeps any script below the limit in bytes
	text := htmlLink().ReplaceAllString(c.Description, "$2 ($1)")
	text = file.Literally(html.UnescapeString(htmlTag().ReplaceAllString(text, " ")))
	text = groupReference().ReplaceAllStringFunc(text, func(reference string) string {
		if literal, escaped := strings.CutPrefix(reference, `\`); escaped {
			return literal
		}
		name := groupReference().ReplaceAllString(reference, "group_${1}_${2}")
		if captured[name] == "" {
			im.notef(c.line, "cause %q: %s is left out of the description, as no pattern that was carried over has that group", c.Name, reference)
		}
		return "{{" + name + "}}"
	})
	text = rule.Fill(text, captured)
	short := display.Truncate(text, most)
	if short != text {
		im.notef(c.line, "cause %q: the description is cut to %d characters; put the rest on a page and give its `link`", c.Name, most)
	}
	return short
}
