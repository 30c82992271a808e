package format

import (
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
)

// managedShapes are the test runners of the JVM and .NET.
var managedShapes = []shape{
	{ // Maven Surefire
		kind: TestFailure, markers: []string{"<<< failure!", "<<< error!"},
		header: lazy(`^(?P<test>\S.*?)(?: --)? +Time elapsed: .*<<< (?:FAILURE|ERROR)!$`), except: lazy(`^Tests run: `),
		body: traced, until: lazy(`<<< (?:FAILURE|ERROR)!|^Running |^Results ?:`), reproduce: mavenCommand,
	},
	{ // Gradle
		kind: TestFailure, markers: []string{" failed"}, needs: " FAILED",
		header: lazy(`^(?P<test>[\w.$][^>]* > .*) FAILED$`), body: indented,
	},
	{ // Ant
		kind: TestFailure, markers: []string{"):\tfailed", "):\tcaused an error"},
		header: lazy(`^Testcase: (?P<test>.+\)):\t(?:FAILED|Caused an ERROR)$`), body: traced, until: lazy(`^Testcase: |^Test \S+ FAILED`),
	},
	{ // ScalaTest
		kind: TestFailure, markers: []string{"*** failed ***", "*** aborted ***"},
		header: lazy(`^(?:- )?(?P<test>.+) \*\*\* (?:FAILED|ABORTED) \*\*\*`), body: indented,
	},
	{ // JUnit under sbt
		kind: TestFailure, markers: []string{"[error] test "},
		header: lazy(`^Test (?P<test>[\w$]+\.\S+) failed: (?P<message>.*?)(?:, took [\d.]+ sec)?$`), body: indented,
	},
	{ // MUnit
		kind: TestFailure, markers: []string{"==> x "},
		header: lazy(`^==> X (?P<test>.+?) +[\d.]+s (?P<message>\S+?: (?:(?P<file>\S+):(?P<line>\d+))?.*)`), body: delimited, until: lazy(`^at |^\+ |^==> |^Failed`),
	},
	{ // specs2
		kind: TestFailure, markers: []string{"]   x ", "] x ", "]     x "}, needs: "[error]",
		header: lazy(`^x (?P<test>.+)`), body: indented, needsBody: true,
	},
	{ // clojure.test
		kind: TestFailure, markers: []string{"fail in ("},
		header: lazy(`^FAIL in \((?P<test>[^)]*)\) \((?:(?P<file>\S+\.clj\w?):(?P<line>\d+))?`), body: paragraph, start: firstMatch(`^expected: `),
	},
	{
		kind: TestFailure, markers: []string{"error in ("},
		header: lazy(`^ERROR in \((?P<test>[^)]*)\) \(`), body: paragraph, start: firstMatch(`^actual: `),
	},
	{ // dotnet test
		kind: TestFailure, markers: []string{"error message:"}, below: lazy(`^Error Message:$`),
		header: lazy(`^(?:Failed|X) +(?P<test>\S.*?)(?: \[[<\d][\w .]*s\])?$`),
		body:   delimited, until: lazy(`^(?:Failed|Passed|Skipped|X)!? |^Test Run |^Total tests|^Standard Output Messages|^\[xUnit|^Results File`),
		reproduce: dotnetCommand,
	},
	{ // xUnit's own runner
		kind: TestFailure, markers: []string{" [fail]"},
		header: lazy(`^(?P<test>[\w.+]+(?:\(.*\))?) \[FAIL\]$`), body: indented,
	},
	{ // Pester
		kind: TestFailure, markers: []string{"[-] "},
		header: lazy(`^\[-\] (?P<test>.+?) [\d.]+m?s(?: \(\S+\|\S+\))?$`), body: indented, needsBody: true,
	},
}

// javaScriptShapes leave Mocha and Jasmine to the reader of numbered lists.
var javaScriptShapes = []shape{
	{ // what tests print under Jest and Vitest
		markers: []string{"● console", "  console."}, header: lazy(`^(?:● Console|console\.(?:log|info|warn|error|debug)(?: \S+:\d+)?)$`), body: indented, isOutput: true,
	},
	{
		markers: []string{"stderr | ", "stdout | "}, header: lazy(`^std(?:err|out) \| \S+ > `), body: paragraph, isOutput: true,
	},
	{ // Jest
		kind: TestFailure, markers: []string{"● test suite failed"},
		header: lazy(`^● Test suite failed to run$`), body: indented,
	},
	{
		kind: TestFailure, markers: []string{"  ● ", " › "}, needs: "● ",
		header: lazy(`^● (?P<test>\S.*)$`), except: lazy(`^● (?:.* Warning:?|Validation Error:?|process\.exit .*|Cannot log after .*|/.*)$`),
		body: indented, needsBody: true, reproduce: jestCommand,
	},
	{ // Vitest
		kind: TestFailure, markers: []string{"fail  "},
		header: lazy(`^FAIL  (?:\|[^|]+\| +| \S+  )?(?P<test>\S+ > .*|\S+)(?: \[ \S+ \])?$`), except: lazy(`^FAIL  [^>\[]+$`),
		body: delimited, until: lazy(`^⎯⎯|^FAIL  |^Test Files `), grouped: true, reproduce: vitestCommand,
	},
	{ // node:test
		kind: TestFailure, markers: []string{"✖ "},
		header: lazy(`^✖ (?P<test>.+) \([\d.]+ms\)$`), body: indented, needsBody: true,
	},
	{ // Playwright
		kind: TestFailure, markers: []string{"] › "},
		header: lazy(`^\d+\) \[[^\]]+\] › (?P<test>\S+:\d+:\d+ › .*?)[ ─=]*$`), body: indented,
	},
	{ // Karma
		kind: TestFailure, markers: []string{" failed"}, needs: " FAILED",
		header: lazy(`^\w[\w ]* [\d.]+ \([^)]+\) (?P<test>[^:].*) FAILED$`), body: indented,
	},
}

var (
	ctestEnd = lazy(`^Start +\d+: |^\d+/\d+ Test +#|^\d+% tests passed|^test \d+$|^The following tests `)
	// framework shows that a test program is built on a runner that has a reader.
	framework = lazy(`: Failure$|: FAILED:$|: ERROR: |error: in "|^Traceback |^not ok |Sanitizer: |^terminate called |^=+ FAILURES =+$`)
)

// nativeShapes are the test runners of C, C++, Rust, Swift and Go, but for go test itself.
var nativeShapes = []shape{
	{ // cargo test
		kind: TestFailure, markers: []string{" stdout ----"},
		header: lazy(`^---- (?P<test>.+) stdout ----$`), body: delimited, until: lazy(`^---- .* ----$|^failures:$`),
		start: firstMatch(`^thread '.* panicked at |^Error: |^note: test did not panic`), reproduce: cargoCommand,
	},
	{
		kind: TestFailure, markers: []string{" ... failed"},
		header: lazy(`^test (?P<test>\S.*?)(?: - should panic)? \.\.\. FAILED$`), reproduce: cargoCommand,
	},
	{ // cargo nextest
		kind: TestFailure, markers: []string{"- stderr: ", "─ stderr: "},
		header: lazy(`^[-─]+ STDERR: +\S+ (?P<test>\S+)(?: ---)?$`), body: paragraph, needsBody: true,
		start: firstMatch(`^thread '.* panicked at |^Error: `), reproduce: cargoCommand,
	},
	{ // GoogleTest
		kind: TestFailure, markers: []string{": failure", "): error: expected", "): error: value of"},
		header: lazy(`^(?:\d+: )?(?:(?:(?P<file>\S+):(?P<line>\d+)|unknown file): Failure$|(?P<file>\S+)\((?P<line>\d+)\): error: (?P<message>(?:Expected[: ]|Value of: ).*))`),
		body:   delimited, until: lazy(`^(?:\d+: )?\[  FAILED  \] (?P<test>[^\s,]+)|^(?:\d+: )?\[(?: RUN  |-----|=====)`),
	},
	{
		kind: TestFailure, markers: []string{"[  failed  ] "},
		header: lazy(`^(?:\d+: )?\[  FAILED  \] (?P<test>[^\s,]+\.[^\s,]+)`),
	},
	{ // CTest
		kind: TestFailure, markers: []string{"***failed", "***exception", "***timeout", "***not run"},
		header: lazy(`^\d+/\d+ Test +#\d+: (?P<test>\S.*?) \.*(?:\*\*\*Failed|(?P<message>(?:\w[\w ]*)?\*\*\*(?:Exception|Timeout|Not Run)[^(]*?) +[\d.]+ sec$)`),
		body:   delimited, until: ctestEnd, nested: framework, start: lastComplaint, reproduce: ctestCommand,
	},
	{ // Automake's test-suite.log
		kind: TestFailure, markers: []string{"fail: "}, needs: "FAIL: ",
		header: lazy(`^FAIL: (?P<test>[\d./_-]*[A-Za-z][\w./-]*)$`), body: underlined, until: lazy(`^FAIL \S+ \(exit status|^(?:X?FAIL|X?PASS|SKIP|ERROR): \S+$|^={60}`),
		nested: framework, start: lastComplaint,
	},
	{ // Meson
		kind: TestFailure, markers: []string{"s   exit status ", "s   killed by signal ", "s   (exit status "},
		header: lazy(`^\d+/\d+ (?P<test>\S.*?) +FAIL +[\d.]+s +(?:exit status|(?P<message>killed by signal .*)|\(exit)`),
		body:   delimited, until: lazy(`^\d+/\d+ |^―+$|^Ok: |^Summary of Failures`), nested: framework, start: lastComplaint,
	},
	{ // Catch2 and doctest
		kind: TestFailure, markers: []string{": failed:", ": error: check", ": error: require", ": fatal error: require", ": error: test case "},
		header: lazy(`^(?P<file>[^\s(]+)[:(](?P<line>\d+)\)?: (?:FAILED:|(?:FATAL )?ERROR: (?P<message>(?:CHECK|REQUIRE|test case (?:THREW|CRASHED)).*))$`),
		body:   paragraph, until: lazy(`^={20,}$`), caption: caseAbove,
	},
	{ // Boost.Test
		kind: TestFailure, markers: []string{`error: in "`},
		header: lazy(`^(?P<file>[^(]+)\((?P<line>\d+)\): (?:fatal )?error: in "(?P<test>[^"]+)": (?P<message>.*)`),
	},
	{ // XCTest, plain and through xcpretty
		kind: TestFailure, markers: []string{"] : ", " : xct", " : failed"},
		header: lazy(`^(?P<file>[^:]+):(?P<line>\d+): error: (?:-\[(?P<test>[^\]]+)\]|(?P<test>[\w.]+)) : (?P<message>.*)`),
	},
	{
		kind: TestFailure, markers: []string{"✗ test"},
		header: lazy(`^✗ (?P<test>test\w+), `),
	},
	{
		kind: TestFailure, markers: []string{", xct", ", asynchronous wait", ", failed", ", expected", ", caught"}, needs: "  test",
		header: lazy(`^(?P<test>test[A-Z_]\w*), (?P<message>.*)`), body: delimited, until: lazy("^```|^test\\w+, |^Executed "),
	},
	{ // Swift Testing
		kind: TestFailure, markers: []string{" recorded an issue"},
		header: lazy(`^\S+ +Test (?P<test>.*) recorded an issue.* at (?P<file>\S+):(?P<line>\d+):\d+: (?P<message>.*)`),
	},
	{ // Ginkgo
		kind: TestFailure, markers: []string{"• [failed]", "• failure", "• [panicked]"},
		header: lazy(`^• (?:\[FAILED\]|Failure|\[PANICKED\])`), body: delimited, until: lazy(`^-{20}`),
		title: lazy(`\[It\] `), start: ginkgoStart,
	},
	{ // gocheck
		kind: TestFailure, markers: []string{"fail: ", "panic: "}, needs: ".go:",
		header: lazy(`^(?:FAIL|PANIC): \S+\.go:\d+: (?P<test>\w+\.\w+)$`), body: delimited, until: lazy(`^-{20}|^OOPS: `),
		start: firstMatch(`^\S+\.go:\d+:$|^\.\.\. Panic`),
	},
}

// otherShapes are the test runners of all other languages.
var otherShapes = []shape{
	{ // TAP
		kind: TestFailure, markers: []string{"not ok"},
		header: lazy(`^not ok(?: \d+)?(?: -)?(?: (?P<test>.*?))?(?: # time=\S+| in \d+ms)?$`), except: lazy(`(?i)# *(?:TODO|SKIP)`),
		body: commented, until: lazy(`^(?:not )?ok\b|^# (?:Subtest|tests )|^1\.\.\d`), parent: lazy(`^failureType: 'subtestsFailed'`),
	},
	{ // Perl's Test::More and Test2 under prove
		kind: TestFailure, markers: []string{"#   failed test", "# failed test"},
		header: lazy(`# +Failed test(?: '(?P<test>.*?)'?$| at (?P<file>\S+) line (?P<line>\d+)|$| \()`), body: commented, until: lazy(`^# +Failed test|^# Looks like`),
	},
	{ // RSpec, outside its examples
		kind: TestFailure, markers: []string{"an error occurred while loading ", "an error occurred in a"},
		header: lazy("^An error occurred (?:while loading \\S+|in an? `\\w+\\(:\\w+\\)` hook)\\.$"),
		body:   delimited, until: lazy(`^An error occurred |^No examples found|^Finished in |^Run options|^Randomized with`),
	},
	{
		markers: []string{"pending: (failures listed here"}, header: lazy(`^Pending: \(`), body: indented, isOutput: true,
	},
	{ // minitest-reporters
		kind: TestFailure, markers: []string{"#test_", `["test_`},
		header: lazy(`^(?:FAIL|ERROR)(?: (?P<test>\S+#test_.*) \([\d.]+s\)$|\["(?P<test>test_[^"]*)", )`), body: paragraph,
	},
	{ // test-unit
		kind: TestFailure, markers: []string{"failure: test", "error: test"},
		header: lazy(`^(?:Failure|Error): (?P<test>test[_:].*?\([A-Z][\w:]*\))(?:$|:$|: (?P<message>.*))`), body: delimited, until: lazy(`^={20}`),
	},
	{ // Pest
		kind: TestFailure, markers: []string{" failed  "},
		header: lazy(`^FAILED  (?P<test>\S+ > .*?)(?:  .*)?$`), body: delimited, until: lazy(`^─{20}|^Tests: `),
	},
	{ // ExUnit
		kind: TestFailure, markers: []string{") test ", ") doctest ", ") property "},
		header: lazy(`^\d+\) (?P<test>(?:test|doctest|property) .* \([A-Z][\w.]*\))$`), body: indented, until: lazy(`^The following output was logged`),
	},
	{ // Erlang's Common Test, plain and under rebar3
		kind: TestFailure, markers: []string{"reason: "}, below: lazy(`^Reason: `),
		header: lazy(`^(?P<test>[a-z]\w*:\w+) failed(?: on line \d+)?$`), body: paragraph, until: lazy(`^- - - `),
	},
	{
		kind: TestFailure, markers: []string{"%%% "}, needs: ": FAILED",
		header: lazy(`^%%% (?P<test>\w+ ==> \S+): FAILED$`), body: paragraph, until: lazy(`^%%% .*: (?:OK|FAILED|SKIPPED)$`),
	},
	{ // EUnit
		kind: TestFailure, markers: []string{"*failed*", "*timed out*"},
		header: lazy(`^(?P<test>.+?)\.\.\.\*(?:failed|(?P<message>timed out))\*$`), body: paragraph, until: lazy(`^output:|\.\.\.(?:\[.*\] )?ok$|\*failed\*$`),
	},
	{ // Haskell's tasty
		kind: TestFailure, markers: []string{" fail"}, needs: " FAIL",
		header: lazy(`^(?P<test>\S.*): +FAIL(?: \([\d.]+s\))?$`), except: lazy(`^Test suite |^Result: `), body: indented, needsBody: true,
	},
	{ // testthat
		kind: TestFailure, markers: []string{"─ failure", "─ error", "- failure (", "- error (", ". failure", ". error"},
		header: lazy(`^(?:──|--) (?:\d+\. )?(?:Failure|Error)(?: \('?(?P<file>[^:)]+):(?P<line>\d+)[^)]*\))?: (?P<test>.*?)(?: \(@(?P<file>\S+)#(?P<line>\d+)\))?[ ─-]*$`),
		body:   paragraph, until: lazy(`^(?:──|--|══) |^\[ FAIL `),
	},
	{ // Busted
		kind: TestFailure, markers: []string{"failure → ", "error → ", "failure -> ", "error -> "},
		header: lazy(`^(?:Failure|Error) (?:→|->) \S+\.(?:lua|moon)\b`), body: paragraph, title: lazy(`^[^:]*$`),
	},
	{ // Dart
		kind: TestFailure, markers: []string{" [e]"},
		header: lazy(`^(?:\d\d:\d\d )?\+\d+(?: ~\d+)? -\d+: (?P<test>.*) \[E\]$`), body: indented,
	},
	{ // Emacs' ERT
		kind: TestFailure, markers: []string{" condition:"},
		header: lazy(`^Test (?P<test>\S+) condition:$`), body: indented, until: lazy(`^FAILED +\d`),
	},
	{ // Julia
		kind: TestFailure, markers: []string{"test failed at ", "error during test at "},
		header: lazy(`^(?:(?P<test>.+): )?(?:Test Failed|Error During Test) at (?P<file>\S+):(?P<line>\d+)$`), body: indented,
	},
	{ // Python's doctest
		kind: TestFailure, markers: []string{"failed example:"},
		header: lazy(`^Failed example:$`), body: delimited, until: lazy(`^\*{20}`),
	},
}

// caseAbove finds the name that Catch2 and doctest print over a test case's failures.
func caseAbove(at *Cursor) string {
	const reach = 60
	below, rules := "", 0
	for w := walkFrom(at); w.Number > at.Number-reach && w.previous(); below = message(w.Text) {
		text := message(w.Text)
		if name, ok := strings.CutPrefix(text, "TEST CASE:"); ok {
			return name
		}
		if strings.HasPrefix(text, "--------------------") {
			if rules++; rules == 2 {
				return below
			}
		}
	}
	return ""
}

var (
	ginkgoVerdict = lazy(`^\[(?:FAILED|PANICKED)\] [^i]`)
	ginkgoSpec    = lazy(` \[It\]$`)
)

// ginkgoStart skips a spec's timeline or, before version 2, its nested titles with their places.
func ginkgoStart(lines []logtext.Line) int {
	if spec := indexOf(lines, ginkgoSpec); spec >= 0 {
		return min(spec+2, len(lines)-1)
	}
	return max(0, indexOf(lines, ginkgoVerdict))
}
