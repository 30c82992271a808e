package convert

import (
	"fmt"
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/layer"
)

// analyzerFile has the layout of old releases, with no knowledge base.
func analyzerFile(kind, pattern, description string) []byte {
	return fmt.Appendf(nil, `<a.PluginImpl><causes><a.FailureCause><name>Name</name><description>%s</description>
<indications><a.%sBuildLogIndication><pattern>%s</pattern></a.%[2]sBuildLogIndication></indications>
</a.FailureCause></causes></a.PluginImpl>`, html.EscapeString(description), kind, html.EscapeString(pattern))
}

type fataler interface{ Fatalf(string, ...any) }

// imported returns the first rule, and the notes if there is none.
func imported(t fataler, data []byte) (*rule.Rule, []Note) {
	result, err := Import(data, &rule.Set{}, "test")
	if err != nil {
		t.Fatalf("%s: %v", data, err)
	}
	if result.Rules == 0 {
		return nil, result.Notes
	}
	parsed, problems := layer.Stack{}.Parse("f", []byte(result.Text))
	if parsed == nil {
		t.Fatalf("%s: %v", result.Text, problems)
		return nil, nil
	}
	return &parsed.Entries[0], nil
}

func find(t fataler, r *rule.Rule, text string) (map[string]string, bool) {
	compiled, err := r.Compile()
	if err != nil {
		t.Fatalf("%v", err)
	}
	hit, ok := compiled.Find(strings.Split(text, "\n"))
	return hit.Captures, ok
}

func TestPatternsKeepTheirMeaning(t *testing.T) {
	for _, c := range []struct{ kind, java, yes, no string }{
		{"", `disk full`, "disk full", "the disk full"},
		{"", `^.*disk full`, "the disk full", "disk full now"},
		{"", `.*disk|full.*`, "full up", "disk is full"},
		{"", `.*(?i)disk full.*`, "a DISK FULL b", "disk"},
		{"", `no (?i)disk|space`, "SPACE", "NO disk"},
		{"", `(?sU)cost \Q$5.0\E\h\p{Alpha}+\u00e9\Z`, "cost $5.0 café", "cost $5x0 café"},
		{"", `code [\p{Upper}\h\]]{2}\.*`, "code A]..", "code A]x"},
		{"Multiline", `first.*last`, "a first\n\nb last c", "last\nfirst"},
		{"Multiline", `first.*?last`, "first and last", "first"},
		{"Multiline", `(?m)^first.*\nlast$`, "first a\nlast", "first\nthe last"},
		{"Multiline", `first\R\Rlast`, "first\n\nlast", "first\n\n\nlast"},
		{"Multiline", `one[\s\S]*two(.*)three`, "one two\nthree", "one\nthree"},
	} {
		r, notes := imported(t, analyzerFile(c.kind, c.java, ""))
		if r == nil {
			t.Errorf("%s is left out: %v", c.java, notes)
			continue
		}
		_, yes := find(t, r, c.yes)
		if _, no := find(t, r, c.no); !yes || no {
			t.Errorf("%s became %+v, which gives %v for %q and %v for %q", c.java, r.Match, yes, c.yes, no, c.no)
		}
	}
}

func TestALinePatternMatchesTheSameLines(t *testing.T) {
	piece := rapid.SampledFrom([]string{"ab", "b", "c+", ".*", ".*?", "(.*)", "|", "(a|c)", "[a|]", `\|`, "^", "$", "(?i)", "a{2}"})
	proptest.Check(t, func(t *rapid.T) {
		java := strings.Join(rapid.SliceOfN(piece, 1, 5).Draw(t, "pieces"), "")
		r, _ := imported(t, analyzerFile("", java, ""))
		if r == nil {
			return // it matches every line, or the empty one
		}
		original := regexp.MustCompile("^(?:" + java + ")$")
		for _, line := range rapid.SliceOfN(rapid.StringMatching(`[abcA|]{1,4}`), 30, 30).Draw(t, "lines") {
			if _, got := find(t, r, line); got != original.MatchString(line) {
				t.Fatalf("%s became %+v, which gives %v for %q", java, r.Match, got, line)
			}
		}
	})
}

func TestWhatCannotBeCarriedOverIsNamed(t *testing.T) {
	for java, want := range map[string]string{
		`a(?=b)`: "lookaround", `(a)\1`: "backreferences", `(?<x>a)\k<x>`: "backreferences", `ab*+`: "possessive",
		`(?>ab)`: "atomic", `x[a-z&&[^b]]`: "class inside a class", `\e\[1mx`: "colour code", `.*`: "is empty",
		`(ab\n)+c`: "spans lines", `ab.*b.*c.*d.*e`: "more than three", `(?x)a b`: "(?x", ``: "no pattern",
	} {
		if r, notes := imported(t, analyzerFile("Multiline", java, "")); r != nil || !strings.Contains(fmt.Sprint(notes), want) {
			t.Errorf("%s gives %v and %v; want a note with %q", java, r, notes, want)
		}
	}
}

func TestDescriptionsAreFilledFromGroups(t *testing.T) {
	r, _ := imported(t, analyzerFile("", `(?:lost|no) (?<kind>\w+) \((\d+)\)`, `${1,2} of ${1,1}<br>{{x}} \${1,1} <host> &amp; ${1,3}.`))
	captures, _ := find(t, r, "lost disks (3)")
	if got, want := rule.Fill(r.Advice, captures), "3 of disks { {x}} ${1,1} <host> &."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIDsAvoidKnownOnes(t *testing.T) {
	known := &rule.Set{Entries: []rule.Rule{{ID: "disk-full"}}}
	result, err := Import([]byte("error /Disk full/\r\nerror /disk: full caf\xe9/"), known, "test")
	if err != nil || !strings.Contains(result.Text, "id: disk-full-2\n") || !strings.Contains(result.Text, "id: disk-full-cafe\n") {
		t.Errorf("%s, %v", result.Text, err)
	}
}

func TestWrongInputIsRefused(t *testing.T) {
	for input, want := range map[string]string{
		"":                        "neither",
		"version: 1\nrules: []":   "neither",
		"<project></project>":     "no Build Failure Analyzer cause",
		"<a>\n<b.FailureCause>\n": "line 3",
		`<a><knowledgeBase class="a.MongoDBKnowledgeBase"/></a>`: "MongoDB",
	} {
		if _, err := Import([]byte(input), &rule.Set{}, "test"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", input, err, want)
		}
	}
}

func FuzzImport(f *testing.F) {
	for _, name := range []string{"build-failure-analyzer.xml", "log-parser.txt"} {
		data, err := os.ReadFile("../../../fixtures/rules/import/" + name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(data))
	}
	f.Add(`^(?i)one (\w+)\Q.\E[^\h]\r?\n.*two|\u00e9{2}`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, data := range [][]byte{[]byte(text), analyzerFile("", text, text), analyzerFile("Multiline", text, "${1,1}")} {
			if _, err := Import(data, &rule.Set{}, "test"); err != nil && strings.Contains(err.Error(), "do not fit") {
				t.Fatal(err)
			}
		}
	})
}
