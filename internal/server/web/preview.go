package web

import (
	"html"
	"html/template"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/render"
)

// preview turns a comment into HTML. It knows only the Markdown that package render
// writes, and escapes all else. A Markdown library would slow the start of every
// command with its tables and patterns; the tests compare this with one.
func preview(comment string) template.HTML {
	var out strings.Builder
	lines := strings.Split(strings.TrimPrefix(comment, render.Marker), "\n")
	for len(lines) > 0 {
		switch first := lines[0]; {
		case first == "":
			lines = lines[1:]
		case strings.HasPrefix(first, "```") && strings.TrimLeft(first, "`") == "text":
			var code []string
			code, lines = upTo(lines[1:], strings.TrimSuffix(first, "text"))
			out.WriteString("<pre><code>" + html.EscapeString(strings.Join(code, "\n")) + "\n</code></pre>\n")
		default:
			var block []string
			block, lines = upTo(lines, "")
			out.WriteString(blockHTML(strings.Join(block, "\n")) + "\n")
		}
	}
	return template.HTML(out.String())
}

// upTo splits lines at the first one that is end.
func upTo(lines []string, end string) (before, after []string) {
	if at := slices.Index(lines, end); at >= 0 {
		return lines[:at], lines[at+1:]
	}
	return lines, nil
}

func blockHTML(block string) string {
	if heading, is := strings.CutPrefix(block, "### "); is {
		return "<h3>" + inlineHTML(heading) + "</h3>"
	}
	if label, is := strings.CutPrefix(block, "<details><summary>"); is {
		return "<details><summary>" + html.EscapeString(strings.TrimSuffix(label, "</summary>")) + "</summary>"
	}
	if block == "</details>" {
		return block
	}
	if small, is := strings.CutPrefix(block, "<sub>"); is {
		return "<p><sub>" + inlineHTML(strings.TrimSuffix(small, "</sub>")) + "</sub></p>"
	}
	if items, is := strings.CutPrefix(block, "- "); is {
		list := "<ul>\n"
		for item := range strings.SplitSeq(items, "\n- ") {
			list += "<li>" + inlineHTML(item) + "</li>\n"
		}
		return list + "</ul>"
	}
	return "<p>" + inlineHTML(block) + "</p>"
}

// inlineHTML handles code spans, bold text, links and line breaks.
func inlineHTML(text string) string {
	var pieces []string
	// boldAt and linkAt are the pieces that opened either, while it is open.
	boldAt, linkAt := -1, -1
	for text != "" {
		piece, rest := html.EscapeString(text[:1]), text[1:]
		switch {
		case text[0] == '`':
			piece, rest = codeSpan(text)
		case strings.HasPrefix(text, "\\\n"):
			piece, rest = "<br>\n", text[2:]
		case strings.HasPrefix(text, "**") && boldAt < 0:
			piece, rest, boldAt = "**", text[2:], len(pieces)
		case strings.HasPrefix(text, "**"):
			pieces[boldAt], piece, rest, boldAt = "<strong>", "</strong>", text[2:], -1
		case text[0] == '[':
			linkAt = len(pieces)
		case strings.HasPrefix(text, "](") && linkAt >= 0:
			if target, after, closed := strings.Cut(text[2:], ")"); closed && address(target) != "" {
				pieces[linkAt], piece, rest, linkAt = `<a href="`+html.EscapeString(target)+`">`, "</a>", after, -1
			}
		}
		pieces, text = append(pieces, piece), rest
	}
	return strings.Join(pieces, "")
}

// codeSpan reads a span from the start of text. Its fence is longer than any run of backticks inside.
func codeSpan(text string) (piece, rest string) {
	rest = strings.TrimLeft(text, "`")
	fence := text[:len(text)-len(rest)]
	code, after, closed := strings.Cut(rest, fence)
	if !closed {
		return fence, rest
	}
	return "<code>" + html.EscapeString(strings.Trim(code, " ")) + "</code>", after
}
