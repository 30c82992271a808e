package web

import (
	"html"
	"strings"

	"html/template"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/citriage/citriage/internal/render"
)

// preview turns a comment into HTML.
func preview(comment string) template.HTML {
	markdown := goldmark.New(goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(rawHTML{}, 0))))
	var out strings.Builder
	_ = markdown.Convert([]byte(strings.TrimPrefix(comment, render.Marker)), &out) // a Builder takes every write
	return template.HTML(out.String())
}

// rawHTML escapes a comment's HTML, but for the tags that package render writes, with no attributes.
type rawHTML struct{}

func (rawHTML) RegisterFuncs(nodes renderer.NodeRendererFuncRegisterer) {
	var pairs []string
	for _, tag := range []string{"<details><summary>", "</summary>", "</details>", "<sub>", "</sub>"} {
		pairs = append(pairs, html.EscapeString(tag), tag)
	}
	restore := strings.NewReplacer(pairs...)
	write := func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		_, err := restore.WriteString(w, html.EscapeString(string(node.Text(source)))) //nolint:staticcheck // It serves both kinds of node.
		return ast.WalkSkipChildren, err
	}
	nodes.Register(ast.KindRawHTML, write)
	nodes.Register(ast.KindHTMLBlock, write)
}
