package web

import (
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/render"
	"github.com/citriage/citriage/triage"
)

// checkPreview compares the preview with what a whole Markdown parser makes of the comment.
func checkPreview(t rapid.TB, comment string) {
	t.Helper()
	var whole strings.Builder
	parser := goldmark.New(goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
	if err := parser.Convert([]byte(strings.TrimPrefix(comment, render.Marker)), &whole); err != nil {
		t.Fatal(err)
	}
	alike := strings.NewReplacer(` class="language-text"`, "", "&quot;", html.EscapeString(`"`), "'", html.EscapeString("'"))
	if got, want := string(preview(comment)), alike.Replace(whole.String()); got != want {
		t.Errorf("the preview of\n%s\nis\n%s\nwant\n%s", comment, got, want)
	}
}

func TestThePreviewKnowsEveryKindOfComment(t *testing.T) {
	t.Parallel()
	paths, _ := filepath.Glob("../../render/testdata/*.md")
	comments := 0
	for _, path := range paths {
		if comment, _ := os.ReadFile(path); strings.HasPrefix(string(comment), render.Marker) {
			checkPreview(t, string(comment))
			comments++
		}
	}
	if comments < 5 {
		t.Errorf("only %d comments were found", comments)
	}
}

// checkText puts a stranger's text into every field of a comment, and also previews it bare.
func checkText(t rapid.TB, text string) {
	summary := ci.Summary{Count: ci.JobCount{Failed: 1}, Contact: text}
	summary.AddLog(ci.Job{Name: text}, ci.Log{Report: &triage.Report{Findings: []triage.Finding{{
		Rule: "a-rule", Category: "test", Title: text, Advice: text, Step: text, Tests: []string{text, "b"},
		Link: "https://docs.example/a?b=1&c=(2)", Line: 1, Excerpt: []triage.ExcerptLine{{Line: 1, Text: text}},
	}}}})
	checkPreview(t, render.Comment(summary))
	for _, tag := range otherTag.FindAllString(string(preview(text)), -1) {
		name := strings.Trim(strings.Fields(tag)[0], "</>")
		if !slices.Contains(strings.Fields("p h3 ul li pre code strong br sub details summary a"), name) {
			t.Errorf("%q became the tag %s", text, tag)
		}
	}
}

var markdownPieces = []string{
	"word", " ", "\n", "\t", "`", "```", "text", "**", "_", "[", "](", "https://c.example", ")", "\\", "- ", "### ", ".", ":",
	"<sub>", "<details><summary>", "</details>", "<img>", "&amp;", `"`, "'", "é", "@bot",
}

func TestThePreviewAgreesOnAnyText(t *testing.T) {
	t.Parallel()
	proptest.Check(t, func(t *rapid.T) {
		checkText(t, strings.Join(rapid.SliceOf(rapid.SampledFrom(markdownPieces)).Draw(t, "pieces"), ""))
	})
}

func FuzzPreview(f *testing.F) {
	f.Add(strings.Join(markdownPieces, ""))
	f.Fuzz(func(t *testing.T, text string) { checkText(t, strings.ToValidUTF8(text, "?")) })
}
