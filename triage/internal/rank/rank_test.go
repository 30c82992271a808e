package rank

import (
	"testing"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/wording"
)

func line(text string, class rule.Class) Features {
	return Features{Wording: wording.Classify(text), Rule: class}
}

// Each list is in order, from the likeliest cause.
func TestOrders(t *testing.T) {
	const labelled, plain, wrapped = "error: no gear", "reading the plan", "exit status 1"
	for name, order := range map[string][]Features{
		"kinds": {
			{Kind: format.TestFailure}, line(plain, rule.Trusted), {Kind: format.Crash}, {Kind: format.Compile},
			{Kind: format.TestFailure, NoMessage: true}, {Kind: format.Lint}, {Kind: format.Exception, Rule: rule.Specific},
			{Kind: format.Exception}, line(labelled, 0), {Kind: format.Exception, Wording: wording.Classify(wrapped)},
		},
		"wording": {
			line("error: cannot find the gear", 0), line(labelled, 0), line("[ERROR] the gear", 0), line("a.md:3: too wide", 0),
			line("cannot open the plan", 0), line("a.c:1:2: warning: a gear", 0), line(plain, 0), line("WARNING: a gear", 0),
			line(wrapped, 0), line("ok 3 spins", 0), line("+ make all", 0), line("", 0),
		},
		"rules":                               {line(plain, rule.Decisive), line(plain, rule.Specific), line(labelled, 0), line(plain, rule.Broad), line(plain, rule.CatchAll), line(plain, rule.Phrase)},
		"a catch-all makes no error likelier": {line(labelled, rule.Phrase), line(labelled, rule.CatchAll), line(wrapped, rule.Broad)},
		"distance":                            {{Kind: format.TestFailure, Distance: 1e5}, line(labelled, 0), {Kind: format.Exception, Distance: 1000}},
		"parts": {
			{}, {Part: Part{LaterCommands: 1, Result: format.ToolFailed}}, {Part: Part{LaterNested: 1}}, {Part: Part{LaterCommands: 1}},
			{Part: Part{Role: format.Auxiliary}}, {Part: Part{LaterCommands: 9}}, {Part: Part{Role: format.PostBuild}},
		},
	} {
		for i := 1; i < len(order); i++ {
			if a, b := Score(order[i-1]), Score(order[i]); a <= b {
				t.Errorf("%s: %d has %.1f, and %d has %.1f", name, i-1, a, i, b)
			}
		}
	}
}

func TestNothingThatSpeaksAgainstACandidateRaisesItsScore(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom([]string{"error: no gear", "gears ... FAIL", "exit status 1", "cannot spin", "spinning"}).Draw(t, "text")
		f := line(text, rapid.SampledFrom([]rule.Class{0, rule.CatchAll, rule.Phrase, rule.Broad, rule.Decisive, rule.Trusted}).Draw(t, "rule"))
		f.Kind, f.Distance = format.Kind(rapid.IntRange(0, int(format.TestFailure)).Draw(t, "kind")), rapid.Float64Range(0, 1e6).Draw(t, "distance")
		f.Part = Part{Result: rapid.SampledFrom([]format.Result{format.Failed, format.ToolFailed}).Draw(t, "result"), LaterCommands: rapid.IntRange(0, 60).Draw(t, "commands")}
		for name, change := range map[string]func(*Features){
			"distance": func(f *Features) { f.Distance++ }, "recovered": func(f *Features) { f.Recovered = true },
			"retried": func(f *Features) { f.Retried = true }, "after an error": func(f *Features) { f.AfterError = true },
			"a command": func(f *Features) { f.Part.LaterCommands++ }, "lines": func(f *Features) { f.Part.LaterLines++ },
		} {
			worse := f
			if change(&worse); Score(worse) > Score(f) {
				t.Errorf("%s raises the score of %+v", name, f)
			}
		}
	})
}

func TestTheFirstSureFailureComesFirstUnlessTheBuildAllowedIt(t *testing.T) {
	first, second := Failure{Best: Certain}, Failure{Best: failedTest, Earlier: 1}
	for _, c := range []struct {
		first Failure
		wins  bool
	}{{first, true}, {Failure{Best: plainLine}, false}, {Failure{Best: Certain, Outer: true}, false}, {Failure{Best: Certain, PassedAfter: 3}, false}} {
		if wins := ScoreFailure(c.first) > ScoreFailure(second); wins != c.wins {
			t.Errorf("%+v wins: %v", c.first, wins)
		}
	}
}
