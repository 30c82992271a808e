package bot

import (
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/e2e/proptest"
)

func TestParseCommands(t *testing.T) {
	bare := []parsedCommand{{}}
	for body, want := range map[string][]parsedCommand{
		"/triage":                                  bare,
		"/TRIAGE  Help\r\n":                        {{verb: "help"}},
		"Odd.\n/triage retry `CI / Test (3.12)`":   {{"retry", "CI / Test (3.12)"}},
		"/triage unmute\n/triage\n/triage":         {{verb: "unmute"}, {}},
		"> quoted\n\n/triage":                      bare,
		"```\ncode\n```\n/triage":                  bare,
		"a lone ` tick\n/triage":                   bare,
		"the `<pre>` tag\n/triage":                 bare,
		"<!-- note -->\n/triage":                   bare,
		"try /triage":                              nil,
		"/triaged":                                 nil,
		"    /triage":                              nil,
		"`/triage`":                                nil,
		"`code\n/triage\nspan`":                    nil,
		"> /triage":                                nil,
		"> quoted\n/triage":                        nil,
		"```\n/triage\n```":                        nil,
		"````\n```\n/triage":                       nil,
		"~~~sh\n```\n/triage":                      nil,
		"<!--\n\n/triage\n-->":                     nil,
		"<PRE>\n/triage\n</PRE>":                   nil,
		"<blockquote>\n\n/triage\n\n</blockquote>": nil,
	} {
		if got := parseCommands(body); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", body, got, want)
		}
	}
}

// shownAsProse reports whether goldmark shows the command outside code and quotes.
func shownAsProse(body string) (shown bool) {
	source := []byte(body)
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(node ast.Node, _ bool) (ast.WalkStatus, error) {
		switch node := node.(type) {
		case *ast.Blockquote, *ast.CodeSpan:
			return ast.WalkSkipChildren, nil
		case *ast.Text:
			shown = shown || strings.HasPrefix(string(node.Value(source)), commandWord)
		}
		return ast.WalkContinue, nil
	})
	return shown
}

func TestCommandsAgreeWithMarkdown(t *testing.T) {
	lines := rapid.SampledFrom([]string{"/triage", "/triage", "", "words", "> quote", "```", "````", "```go", "  ```", "~~~", "a `b", "c` d", "``e` f``"})
	proptest.Check(t, func(t *rapid.T) {
		body := strings.Join(rapid.SliceOfN(lines, 1, 7).Draw(t, "lines"), "\n")
		if got, want := HasCommand(body), shownAsProse(body); got != want {
			t.Fatalf("HasCommand(%q) = %v", body, got)
		}
	})
}

func FuzzParseCommands(f *testing.F) {
	f.Add("> a\n\n``b\n`` <pre></pre>\n/triage retry x")
	f.Fuzz(func(t *testing.T, body string) {
		if commands := parseCommands(body); len(commands) > maxCommands {
			t.Fatalf("%d orders", len(commands))
		}
		fence := strings.Repeat("~", len(body)+3)
		if HasCommand(fence + "\n" + body + "\n" + fence) {
			t.Fatal("a command in a fence counts")
		}
	})
}
