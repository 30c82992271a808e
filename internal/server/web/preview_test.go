package web

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/render"
	"github.com/citriage/citriage/triage"
)

func TestThePreviewShowsMarkdownAndEscapesHTML(t *testing.T) {
	t.Parallel()
	for comment, want := range map[string]string{
		render.Marker + "\n### A `<b>`":                            "<h3>A <code>&lt;b&gt;</code></h3>",
		"<details><summary>2 tests</summary>\n\n- a\n\n</details>": "<details><summary>2 tests</summary><ul><li>a</li></ul></details>",
		"<sub>**a**</sub>":                                         "<p><sub><strong>a</strong></sub></p>",
		"a <img src=x onerror=f()>":                                "<p>a &lt;img src=x onerror=f()&gt;</p>",
		"<script>\nf()\n</script>":                                 "&lt;script&gt;f()&lt;/script&gt;",
		"<sub onclick=f()>a":                                       "<p>&lt;sub onclick=f()&gt;a</p>",
		"[a](javascript:f)":                                        `<p><a href="">a</a></p>`,
	} {
		if got := strings.ReplaceAll(string(preview(comment)), "\n", ""); got != want {
			t.Errorf("%q became %s, want %s", comment, got, want)
		}
	}
}

func TestAStrangersTextMakesNoTagInThePreview(t *testing.T) {
	t.Parallel()
	pieces := rapid.SliceOf(rapid.SampledFrom([]string{
		"word", " ", "\n", "`", "```", "**", "![", "](", "https://c.example", ")", "\\", "- ", "</details>", "<img>", "<script>", "&amp;", `"`,
	}))
	proptest.Check(t, func(t *rapid.T) {
		text := strings.Join(pieces.Draw(t, "pieces"), "")
		summary := ci.Summary{Count: ci.JobCount{Failed: 1}, Contact: text}
		summary.AddLog(ci.Job{Name: text}, ci.Log{Report: &triage.Report{Findings: []triage.Finding{{
			Rule: "a-rule", Category: "test", Title: text, Advice: text, Step: text, Tests: []string{text, "b"},
			Link: "https://docs.example/a", Line: 1, Excerpt: []triage.ExcerptLine{{Line: 1, Text: text}},
		}}}})
		for _, tag := range otherTag.FindAllString(string(preview(render.Comment(summary))), -1) {
			if name := strings.Trim(strings.Fields(tag)[0], "</>"); !slices.Contains(strings.Fields("p h3 ul li pre code strong br sub details summary a"), name) {
				t.Fatalf("%q became the tag %s", text, tag)
			}
		}
	})
}
