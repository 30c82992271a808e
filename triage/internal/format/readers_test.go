package format_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
	"github.com/citriage/citriage/triage/internal/format"
)

func TestANewCISystemNeedsOnlyItsRegistration(t *testing.T) {
	format.RegisterMadeUpSystem(t)
	analyzer, err := triage.New(rules.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	const log = "@@ start fetch\nerror: no mirror\n@@ end fetch ok\n@@ start build\ncannot seal the gear\nERROR: job failed: unknown stop\n@@ end build failed\n"
	report, err := analyzer.Analyze(t.Context(), strings.NewReader(log), triage.Options{})
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(report.Outcome, report.PassedSteps, report.FailedSteps, len(report.Findings), report.Findings[0].Line, report.Findings[0].Excerpt)
	if want := "failed[fetch] [build] 1 5 [{5 cannot seal the gear} {6 ERROR: job failed: unknown stop}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
