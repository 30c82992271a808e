package format

import (
	"strconv"
	"strings"

	"github.com/citriage/citriage/triage/internal/wording"
)

var (
	// otherFrame matches the frames, and the lines that only name a place, that package wording does not know.
	otherFrame = lazy(`^(?:` + strings.Join([]string{
		`\d+: +(?:0x\w+ - )?(?:<.*>|\w+)::.*`,                        // Rust
		`thread '.*' (?:\(\d+\) )?panicked at \S+:`,                  // Rust
		`(?:async |new )?[\w$.<>/-]+(?: \[as \w+\])? \(\S+[:>]\d*\)`, // Clojure, node:test
		`(?:Error Trace:\s+|at: .*\(|In \[\w+\] at: |@ .*?)?\S+\.[A-Za-z]\w*:\d+(?::\d+|:|\)| \+0x\w+| @ .*)*`,
		`(?:\([\w .]+\) )?\S+\.exs?:\d+: (?:\(test\)|.*/\d+)`, // Elixir
		`\S+\.dart \d+:\d+ .*|\S+\(\d+,\d+\): at .*`,
		`#? *(?:at \S+ line \d+\.|\(?(?:in test file|from function) .*, line \d+[,)])`, // Perl, Bats
		`in (?:function|call from) \w+:.*|(?:\S+:\d+|\[C\]): (?:in .*|\?)|at <\w+>|\.\.\. \d+ .*|node:internal\S+`,
	}, "|") + `)$`)
	frameLocation = lazy(`((?:\b[A-Za-z]:)?[\w./\\@+~-]+\.[A-Za-z]\w*)(?::line |,? line |[:( ])(\d+)`)
	jvmFrame      = lazy(`^at (?:\S*/)?((?:\w+\.)*)[\w$]+\.[^.(]+\((\w+)(\.\w+):(\d+)\)`)
	// trailingLocation ends a message of ScalaTest's or Gradle's, or an older panic of Rust's.
	trailingLocation = lazy(`(?: \(|', | at )([\w./-]+\.(?:scala|rs|java|kt|groovy)):(\d+)(?:\)|:\d+)?$`)
)

func isFrame(text string) bool {
	return wording.IsFrame(text) || strings.ContainsAny(text, "0123456789<") && !isLocatedMessage(text) && otherFrame.matches(text)
}

// isLocatedMessage spares the pattern the commonest lines that are no frame, such as "cart_test.go:12: got 3".
func isLocatedMessage(text string) bool {
	file, _, msg, ok := wording.CutLocation(text)
	return ok && strings.Contains(msg, " ") && (strings.HasSuffix(file, "_test.go") || strings.HasPrefix(msg, "error"))
}

// locateIn gives the site the place that its head names, else the first frame of the project's own from start on.
// It returns the frame to show, or -1.
func (s *Site) locateIn(texts []string, uses []use, head, start int, header string) int {
	if start < head && isCause(texts[head]) {
		if shown := s.locateIn(texts, uses, head, head, header); s.File != "" {
			return shown
		}
	}
	shown := -1
	for i := start; i < len(texts); i++ {
		if uses[i] != frame {
			s.locateByMessage(texts[i], i <= head+2)
			continue
		}
		if file, line, ok := locationIn(texts[i], header); ok {
			s.locate(file, line)
			return i
		}
		if shown < 0 && !isRuntimeFrame(texts[i]) {
			shown = i
		}
	}
	return shown
}

func (s *Site) locateByMessage(text string, nearHead bool) {
	if !nearHead {
		return
	}
	if file, line, ok := wording.Location(text); ok && !strings.HasPrefix(text, "-") {
		s.locate(file, line)
	} else if found := trailingLocation.groups(text); found != nil {
		s.locate(found[1], number(found[2]))
	}
}

// locationIn finds the project's own file and line in a frame. A frame of the JVM
// does not say whose its file is, so it counts only if header names its class.
func locationIn(text, header string) (file string, line int, ok bool) {
	if isRuntimeFrame(text) {
		return "", 0, false
	}
	if found := jvmFrame.groups(text); found != nil {
		return strings.ReplaceAll(found[1], ".", "/") + found[2] + found[3], number(found[4]), strings.Contains(header, found[2])
	}
	if strings.Contains(text, "webpack:") {
		text = text[max(0, strings.Index(text, "/./")+1):]
	}
	found := frameLocation.groups(strings.Replace(text, "file://", "", 1))
	if found == nil || !isOwnFile(found[1]) || strings.HasPrefix(found[1], "//") {
		return "", 0, false
	}
	// Old versions of Node name their own files without a folder, and Clojure names all files so.
	return found[1], number(found[2]), strings.ContainsAny(found[1], `/\`) || !strings.Contains(text, "("+found[1])
}

// isRuntimeFrame reports a frame of a language's own library or of a test runner.
func isRuntimeFrame(text string) bool {
	return !isOwnFile(text) || isDigit(text[0]) && strings.Contains(text, "::") || hasAnyPrefix(strings.TrimPrefix(text, "at "),
		"java.", "jdk.", "sun.", "scala.", "kotlin.", "clojure.", "org.junit.", "junit.", "org.testng.", "org.assertj.", "org.hamcrest.",
		"org.scalatest.", "munit.", "System.", "(elixir", "(stdlib", "(ex_unit", "<", "...") || strings.Contains(text, "node:") || strings.Contains(text, "(internal/") ||
		strings.HasSuffix(text, "(<anonymous>)")
}

// number reads digits. Where there are none, or too many, it gives a number that is no line's.
func number(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return 0
	}
	return n
}
