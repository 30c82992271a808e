package render

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
)

var (
	ourHTML = regexp.MustCompile(`^(<!-- citriage(-reply \d+)? -->|</?sub>|</details>|<details><summary>[\w ]+</summary>)$`)
	// gitHubMarkup is what GitHub acts on beyond Markdown: mentions, references, emoji, formulas.
	gitHubMarkup = regexp.MustCompile(`(?i)@\w|#\d|\bGH-\d|:\w+:|\$|\b[0-9a-f]{40}\b|&\w+;`)
	// botOrder is what other bots obey in a comment's raw text.
	botOrder = regexp.MustCompile(`(?im)ok\W+to\W+test|add\W+to\W+whitelist|test\W+this\W+please|rerun\W+ci|^\s*/\w|\B@dependabot\pZ+\w`)
)

// liveParts lists whatever in a comment does more than show text, but for links to ci.example.
func liveParts(comment string) []string {
	live := botOrder.FindAllString(comment, -1)
	if len(comment) > MaxBytes || !utf8.ValidString(comment) {
		live = append(live, "too long, or not UTF-8")
	}
	// A fence or an HTML block that is left open would swallow this.
	source := []byte(comment + "\nTHE END")
	document := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote)).Parser().Parse(text.NewReader(source))
	var shown strings.Builder
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		html := ""
		switch node := node.(type) {
		case *ast.Text:
			shown.Write(node.Value(source))
			return ast.WalkContinue, nil
		case *ast.CodeSpan, *ast.FencedCodeBlock:
			shown.WriteByte(' ')
			return ast.WalkSkipChildren, nil
		case *ast.Link:
			if !strings.HasPrefix(string(node.Destination), "https://ci.example/") {
				live = append(live, "link to "+string(node.Destination))
			}
		case *ast.RawHTML:
			html = string(node.Segments.Value(source))
		case *ast.HTMLBlock:
			html = strings.TrimSpace(string(node.Lines().Value(source)))
		case *ast.Document, *ast.Paragraph, *ast.TextBlock, *ast.Heading, *ast.List, *ast.ListItem, *ast.Emphasis:
		default:
			live = append(live, node.Kind().String())
		}
		if html != "" && !ourHTML.MatchString(html) {
			live = append(live, html)
		}
		shown.WriteByte(' ')
		return ast.WalkContinue, nil
	})
	if !strings.HasSuffix(shown.String(), "THE END") {
		live = append(live, "a block left open")
	}
	return append(live, gitHubMarkup.FindAllString(shown.String(), -1)...)
}

// strangersComments puts a stranger's text in every field that can hold any.
func strangersComments(next func() string) []string {
	place := func() ci.Place {
		return ci.Place{
			Job: next(), Label: next(), Child: next(), Step: next(), Reason: next(), Summary: next(),
			URL: "https://ci.example/" + next(), StepURL: "javascript:" + next(),
		}
	}
	finding := triage.Finding{
		Rule: next(), Category: "test", Title: next(), Advice: next(), Step: next(), Reproduce: next(), Line: 1,
		Tests: []string{next(), next()}, Excerpt: []triage.ExcerptLine{{Line: 1, Text: next()}, {Text: next()}},
	}
	summary := failed(cause(finding, ci.Verdict{Kind: ci.OnBase, Evidence: baseBuild}, place()), cause(finding, ci.Verdict{Reason: next()}, place()))
	summary.Base, summary.TriggerPhrases = next(), []string{"rerun ci"}
	summary.Causes[0].Source = &ci.Source{Path: next(), URL: "https://ci.example/" + next()}
	summary.Unexplained, summary.Unread = []ci.Place{place()}, []ci.Place{place()}
	summary.Retries = []ci.RetryNote{{Job: next(), State: ci.RetryRefused, Reason: next()}}
	summary.BrokenRules = []ci.BrokenRules{{File: next(), Problem: rules.Problem{Message: next()}}}
	summary.Review = &ci.RuleReview{
		File: next(), Loads: true, Problems: []rules.Problem{{Message: next()}},
		Changes: []ci.RuleChange{{Place: place(), After: []ci.RuleMatch{{Rule: next(), Category: "test"}}}},
	}
	return []string{
		Comment(summary),
		Comment(ci.Summary{SHA: sha, Stopped: []ci.Place{place()}, TriggerPhrases: summary.TriggerPhrases}),
		Reply(1, summary.TriggerPhrases, []Answer{
			UnknownCommand(next()), NothingToRetry(next(), []string{next()}), NotRetried(summary.Retries), CouldNot(next()), Explanation(summary),
		}),
	}
}

var markup = []string{
	"@octocat", "@dependabot close", "#12", "GH-12", "acme/widgets#3", sha, "https://evil.example/x", "www.evil.example", "a@evil.example",
	"[x](https://evil.example)", "![x](//evil.example)", "[x]: //evil.example", "[^1]", "<img src=x>", "</details>", "</sub>", "<!--", "-->",
	"`", "``", "```", "````\n", "~~~", "~~x~~", "**", "_", "\\", "|", "&commat;x", ":tada:", "$x$", "\n", "\r", "\n\n", "\u2028", "\u00a0", "@dependabot\u00a0close", " ", "\t",
	"(", ")", "[", "]", "\"", "'", ".", ":", "!", "/close", "\n/triage mute", "ok to test", "OK-to", "test", "this please", "add to\nwhitelist",
	"rerun CI", "word", "é", "\x1b[2J", "\u202e", "\xff", "\x00",
}

func strangersText() *rapid.Generator[string] {
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(markup), 0, 6), func(parts []string) string { return strings.Join(parts, "") })
}

func TestStrangersTextStaysText(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		for _, comment := range strangersComments(func() string { return strangersText().Draw(t, "text") }) {
			if live := liveParts(comment); len(live) > 0 {
				t.Fatalf("%q in:\n%s", live, comment)
			}
		}
	})
}

func FuzzStrangersTextStaysText(f *testing.F) {
	for _, seed := range markup {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, comment := range strangersComments(func() string { return s }) {
			if live := liveParts(comment); len(live) > 0 {
				t.Fatalf("%q in:\n%s", live, comment)
			}
		}
	})
}

func TestTheCheckSeesLiveMarkup(t *testing.T) {
	for _, comment := range []string{"@octocat", "#12", "www.evil.example", "[x](//evil.example)", "a <img src=x>", "```", "`ok, to test`", "/close"} {
		if len(liveParts(comment)) == 0 {
			t.Errorf("%q passes as text", comment)
		}
	}
}

func TestPhraseInAnAddressIsBrokenButStillLeadsThere(t *testing.T) {
	if got, want := link("x", "https://ci.example/job/ok-to-test/1/"), "[x](https://ci.example/job/o%6B-to-test/1/)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLinkDropsCredentials(t *testing.T) {
	if got, want := link("x", "https://user:pw@ci.example/1/"), "[x](https://ci.example/1/)"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLogCannotDriveTheTerminal(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		s := strangersText().Draw(t, "text")
		got := Terminal{}.Report(&triage.Report{Outcome: triage.Failed, FailedSteps: []string{s}, Findings: []triage.Finding{{
			Title: s, Advice: s, Step: s, Tests: []string{s}, Reproduce: s, Location: &triage.Location{File: s}, Excerpt: []triage.ExcerptLine{{Text: s}},
		}}})
		if strings.ContainsFunc(got, func(r rune) bool { return r == '\u202e' || unicode.IsControl(r) && r != '\n' && r != '\t' }) {
			t.Fatalf("%q", got)
		}
	})
}

func TestHundredFailedJobsFit(t *testing.T) {
	var causes []ci.Cause
	for i, place := range matrix(100) {
		finding := missingModule
		finding.Title = fmt.Sprintf("Failure number %d", i)
		causes = append(causes, cause(finding, ci.Verdict{}, place))
	}
	comment := Comment(with(failed(causes...), func(s *ci.Summary) { s.OmittedJobs = 7 }))
	for _, want := range []string{"Failure number 0", "Failure number 99", "Excerpts are left out", "7 more failed jobs"} {
		if !strings.Contains(comment, want) {
			t.Errorf("no %q in:\n%s", want, comment)
		}
	}
	if live := liveParts(comment); len(live) > 0 {
		t.Error(live)
	}
}

func TestWorstCaseFits(t *testing.T) {
	for _, filler := range []string{"😀", "`"} {
		long := strings.Repeat(filler, 700)
		address := "https://ci.example/" + strings.Repeat("x", maxURL-20)
		place := ci.Place{Job: long, Step: long, Reason: long, Summary: long, URL: address, StepURL: address}
		finding := triage.Finding{Rule: long, Category: "test", Title: long, Advice: long, Link: address, Tests: []string{long, long + "b"}}
		summary := failed()
		summary.Count.Failed, summary.Review = 100, &ci.RuleReview{File: long, Loads: true}
		for i := range 20 {
			finding.Excerpt = append(finding.Excerpt, triage.ExcerptLine{Line: i + 1, Text: long})
			summary.Causes = append(summary.Causes, cause(finding, ci.Verdict{}, append(matrix(4), place)...))
			summary.Unexplained = append(summary.Unexplained, place)
			summary.Review.Problems = append(summary.Review.Problems, rules.Problem{Message: long})
		}
		for _, comment := range []string{Comment(summary), Reply(1, nil, []Answer{Explanation(summary)})} {
			if live := liveParts(comment); len(live) > 0 || !strings.Contains(comment, "left out") {
				t.Errorf("filled with %q: %d bytes, %q", filler, len(comment), live)
			}
		}
	}
}
