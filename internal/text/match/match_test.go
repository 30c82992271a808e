package match

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/e2e/proptest"
)

func TestLiterals(t *testing.T) {
	for expr, want := range map[string][]string{
		`No module named '(?P<name>\w+)'`: {"no module named '"},
		`(?i)could(n't| not) resolve`:     {"couldn't resolve", "could not resolve"},
		`\d+ (?:errors?|tests failed)`:    {" errors", " error", " tests failed"},
		`^\w+$`:                           nil,
		`timeout|\d+`:                     nil,
	} {
		if got := MustRegex(expr).Literals(); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", expr, got, want)
		}
	}
}

var expressions = rapid.Custom(func(t *rapid.T) string {
	atom := rapid.SampledFrom([]string{"ab", "Bc", "é", "k", `\d`, ".", "[a-c]", "(?i:Éa)", "(ab|c)", "(a|)", `\b`, " ", "(abc|bcd)"})
	var expr strings.Builder
	for _, piece := range rapid.SliceOfN(atom, 1, 6).Draw(t, "atoms") {
		expr.WriteString("(?:" + piece + ")" + rapid.SampledFrom([]string{"", "", "", "?", "*", "+", "{2}", "{0,2}", "|"}).Draw(t, "after"))
	}
	return expr.String()
})

func TestAPatternMatchesAsItsRegexpDoes(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		expr := fmt.Sprintf(rapid.SampledFrom([]string{"%s", "^%s", "^(?:%s)", "(?i)^(%s)"}).Draw(t, "anchor"), expressions.Draw(t, "expr"))
		pattern, plain := MustRegex(expr), regexp.MustCompile(expr)
		set := NewSet([]*Pattern{Text("never there"), pattern})
		for range 20 {
			line := rapid.OneOf(rapid.StringMatching(expr), rapid.StringMatching(`[abcBé1 ]{0,8}`)).Draw(t, "line")
			if strings.Contains(line, "\u212a") {
				continue // the Kelvin sign does not count as k
			}
			_, found := set.Find(line)
			if want := plain.MatchString(line); pattern.Match(line) != want || found != want {
				t.Fatalf("%q on %q: want %v", expr, line, want)
			}
		}
	})
}

func TestLowerFoldsASCIILettersAlone(t *testing.T) {
	var text, want []byte
	for c := range 3 * 256 {
		text, want = append(text, byte(c)), append(want, byte(c))
		if 'A' <= byte(c) && byte(c) <= 'Z' {
			want[c] += 'a' - 'A'
		}
		if got := Lower(string(text)); got != string(want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestAQuickLiteralIsInEveryMatch(t *testing.T) {
	atom := rapid.SampledFrom([]string{
		"ab", "Cd ", `\.`, `\\`, `\d`, "é", ".", "[]a|(]", `[^\]]`, "(x|y)", `(?:a(b)\))`, "(?i)", "?", "*", "+", "{2}", "{0,1}", "{x", "|", `\x41`, "]",
	})
	proptest.Check(t, func(t *rapid.T) {
		for _, atoms := range rapid.SliceOfN(rapid.SliceOfN(atom, 1, 8), 20, 20).Draw(t, "expressions") {
			expr := strings.Join(atoms, "")
			if _, err := regexp.Compile(expr); err != nil {
				continue
			}
			if line := rapid.StringMatching(expr).Draw(t, "line"); !strings.Contains(Lower(line), Lower(quickLiteral(expr))) {
				t.Fatalf("%q matches %q, which lacks %q", expr, line, quickLiteral(expr))
			}
		}
	})
	if got := Known(`^\w+: No modules? named \[(?P<name>\w+|x)\] in this place`); got.Literals()[0] != "] in this place" || got.GroupNames()[1] != "name" {
		t.Errorf("got %q and %q", got.Literals(), got.GroupNames())
	}
}

func FuzzRegex(f *testing.F) {
	f.Add(`could(n't| not) (?P<verb>\w+)`, "it could not start")
	f.Fuzz(func(t *testing.T, expr, line string) {
		plain, err := regexp.Compile(expr)
		// The Kelvin sign and the long s do not count as k and s.
		if err != nil || strings.ContainsAny(expr+line, "\u212a\u017f\n") {
			return
		}
		if _, found := NewSet([]*Pattern{MustRegex(expr)}).Find(line); found != plain.MatchString(line) {
			t.Errorf("%q on %q: got %v", expr, line, found)
		}
	})
}

// sighted returns "owner@offset" for each literal that the automaton reports.
func sighted(a *Automaton, text string) map[string]bool {
	found := map[string]bool{}
	for _, occurrence := range a.NewScanner().Scan([]byte(text)) {
		for _, owner := range a.Owners(occurrence) {
			found[fmt.Sprint(owner, "@", occurrence.Offset)] = true
		}
	}
	return found
}

func TestTheAutomatonFindsJustTheLiteralsInEveryLane(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		sets := rapid.SliceOfN(rapid.SliceOfN(rapid.StringMatching(`[abc]{3,7}`), 1, 3), 1, 6).Draw(t, "sets")
		piece := rapid.StringMatching(`[abcAB\n]{1,40}`).Draw(t, "piece") + strings.Repeat("-", 200)
		text := strings.Repeat(piece, blockSize/len(piece)+3)
		got, want, lower := sighted(NewAutomaton(sets), text), map[string]bool{}, Lower(text)
		for owner, set := range sets {
			for _, literal := range set {
				for at := range lower {
					if strings.HasPrefix(lower[at:], literal) {
						want[fmt.Sprint(owner, "@", at+len(literal)-1)] = true
					}
				}
			}
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("got %d occurrences, want %d", len(got), len(want))
		}
	})
}

func TestTooManyLiteralsAreShortenedButNotLost(t *testing.T) {
	var sets [][]string
	for i := range 6000 {
		sets = append(sets, []string{fmt.Sprintf("%x is not a known gear", i*2654435761%(1<<32))})
	}
	sets = append(sets, []string{"gearbox is stuck"}, []string{"gearbox was lost"})
	a := NewAutomaton(sets)
	if got := sighted(a, "gearbox turns"); len(got) > 0 {
		t.Errorf("a start that two literals share is enough to sight %v", got)
	}
	for owner, set := range sets {
		if !slices.ContainsFunc(a.NewScanner().Scan([]byte(set[0])), func(s Occurrence) bool { return slices.Contains(a.Owners(s), int32(owner)) }) {
			t.Fatalf("%q was lost", set[0])
		}
	}
}

func TestSequencesAndVetoes(t *testing.T) {
	rule := Rule{
		Any:    []Sequence{{Steps: []*Pattern{MustRegex(`mounting (?P<name>\w+)`), Text("Timed out")}, Within: 2}},
		Unless: []Veto{{Text("optional"), 1}},
	}
	for log, want := range map[string]string{
		"mounting data|wait|timed out":          "data",
		"mounting old|mounting data|timed out":  "data",
		"mounting data|wait|wait|timed out":     "",
		"timed out|mounting data":               "",
		"mounting data|timed out|optional":      "",
		"mounting data|timed out|wait|optional": "data",
	} {
		if hit, _ := rule.Find(strings.Split(log, "|")); hit.Captures["name"] != want {
			t.Errorf("%s: got %q, want %q", log, hit.Captures["name"], want)
		}
	}
}
