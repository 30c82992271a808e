package wording

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestKinds(t *testing.T) {
	for want, lines := range map[Kind][]string{
		Blank:      {"", "   ", "-----", "12 34"},
		Plain:      {"reading the plan", "wrote out/error_pages/fatal.html", "gcc -Werror -c fail.c"},
		Complaint:  {"error: no gear", "KeyError: 'a'", "cannot open the plan", "docs/a.md:3: too wide", "[ERROR] no gear", "W: Failed to fetch it"},
		FailedItem: {"gears/spin ... FAIL", "FAIL: gears/spin", "✗ spins", "test72 FAILED"},
		Heading:    {"Failures:", "FAILED TEST SUMMARY", "The following tests FAILED:", "== Problems =="},
		Warning: {
			"WARNING: no gear", "a.c:1:2: warning: unused gear", "x.py:3: UserWarning: no gear", "npm WARN deprecated gear",
			"error: no route, retrying in 5s", "W0102 12:00:00 no gear", "W: weak digest",
		},
		Wrapper: {
			"make[1]: *** [all] Error 2", "exit status 1", "Build FAILED", "3 tests failed", "FAILED: 1 Tests", "npm ERR! code ELIFECYCLE",
			"> Task :app:test FAILED", "FAIL\texample.com/gears\t0.1s", "Build a » b #5 completed: FAILURE", "os=mac completed with result FAILURE",
		},
		Frame:    {"\tat a.B.c(B.java:1)", `  File "a.py", line 1, in f`, "  12 | throw error", "  -q, --quiet   print no error"},
		Echo:     {"+ echo error: no gear", "$ make fail"},
		Progress: {"ok 3 handles an error", "✓ fails nicely", "test_error_page PASSED", "Downloading error-stack 1.0"},
	} {
		for _, line := range lines {
			if got := Classify(line).Kind; got != want {
				t.Errorf("%q: got kind %d, want %d", line, got, want)
			}
		}
	}
}

func TestLocations(t *testing.T) {
	for text, want := range map[string]string{
		"src/a.c:10:2: error: x":      "src/a.c 10 error: x",
		`C:\src\a.cs(10,2): error CS`: `C:\src\a.cs 10 error CS`,
		"/src/A.java:[10,2] no gear":  "/src/A.java 10 no gear",
		"a.ts:10:2 - error TS1":       "a.ts 10 error TS1",
		"Makefile:3: no rule":         "Makefile 3 no rule",
		"db.example.com:5432 is down": " 0 ",
		"10.0.0.1:80 is down":         " 0 ",
		"took 3.5s: 10 items":         " 0 ",
	} {
		if file, line, rest, _ := CutLocation(text); fmt.Sprint(file, " ", line, " ", rest) != want {
			t.Errorf("%q: got %q, %d and %q", text, file, line, rest)
		}
	}
}

func FuzzClassify(f *testing.F) {
	f.Add("[ERROR] a.c:1:2: fatal error: can't find 3 tests (FAILED)")
	f.Fuzz(func(t *testing.T, text string) {
		marked := slices.ContainsFunc(Markers(), func(marker string) bool { return strings.Contains(strings.ToLower(text), marker) })
		if class := Classify(text); class.IsError() && !marked {
			t.Errorf("%q: %+v", text, class)
		}
	})
}
