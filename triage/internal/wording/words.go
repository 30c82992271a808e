package wording

import (
	"strings"

	"github.com/citriage/citriage/internal/text/match"
)

// words is what the words of a line say. Words inside paths, flags and identifiers do not count.
type words struct {
	// labelled is "error: ..." or "KeyError: ..." near the start; inline is the same further on.
	labelled, inline bool
	// status is FAIL or FAILED as the first or last word.
	status    bool
	saysError bool
	// complaints counts words such as "cannot" and "missing".
	complaints int
	warns      bool
	// tolerated is set by words such as "retrying" and "ignored".
	tolerated                          bool
	startsWithSuccess, endsWithSuccess bool
	// tallies is set by a count of failures, such as "3 failed".
	tallies bool
	// plural is set by words such as "errors" and "failed tests".
	plural bool
	// wrapperHint is set by a word that some wrapper phrase holds.
	wrapperHint bool
	// count is the number of words; specific counts those that any failure's report would not hold.
	count, specific int
}

// word is one run of letters in a line.
type word struct {
	text, lower string
	// before is the previous word in lower case.
	before string
	// head and tail are the rest of the line on each side.
	head, tail string
}

func readWords(line string) words {
	var all words
	lower, before := match.Lower(line), ""
	for start := 0; start < len(line); start++ {
		if !isLetter(line[start]) {
			continue
		}
		end := start
		for end < len(line) && (isLetter(line[end]) || line[end] == '\'' && strings.HasPrefix(line[end:], "'t")) {
			end++
		}
		w := word{line[start:end], lower[start:end], before, line[:start], line[end:]}
		if w.namesException() {
			all.label(w)
		} else if w.standsAlone() {
			all.read(w)
		}
		if !strings.HasPrefix(w.tail, ".") && !strings.HasPrefix(w.tail, "/") {
			all.count++
		}
		if !isGenericWord(w.lower) || w.tail != "" && isDigit(w.tail[0]) {
			all.specific++
		}
		before, start = w.lower, end
	}
	return all
}

func (s *words) read(w word) {
	s.plural = s.plural || w.namesFailures()
	switch w.lower {
	case "error", "fatal", "panic", "exception", "fail", "failed", "failure", "errors", "failures", "failing", "fails", "errored":
		s.wrapperHint = true
		s.readFailure(w)
	case "w":
		s.warns = s.warns || w.head == "" && strings.HasPrefix(w.tail, ": ") && !strings.HasPrefix(w.tail, ": Failed to fetch")
	case "warning", "warn", "warnings", "note", "notice", "hint", "deprecation", "debconf":
		s.warns = s.warns || !s.labelled && !s.status && w.isLabel()
	case "retrying", "ignored", "ignoring", "skipping", "deprecated", "spurious", "xfail", "harmless":
		s.tolerated = s.tolerated || !s.labelled || w.lower == "retrying" && w.before != "out" || w.lower == "ignored"
	case "back":
		s.tolerated = s.tolerated || w.before == "falling"
	case "ok", "pass", "passed", "success", "successful", "successfully", "succeeded", "skip", "skipped", "done":
		s.readSuccess(w)
	case "downloading", "downloaded", "compiling", "installing", "collecting", "fetching", "unpacking", "checking":
		s.startsWithSuccess = s.startsWithSuccess || s.count == 0 && !strings.Contains(w.tail, "ERROR") && !strings.Contains(match.Lower(w.tail), " fail")
	case "get":
		// This is apt's "Get:1", not the start of Go's HTTP errors.
		s.startsWithSuccess = s.startsWithSuccess || s.count == 0 && strings.HasPrefix(w.tail, ":")
	case "exit", "exited", "code", "status", "leaving", "waiting", "see", "log", "trace", "aborted", "halted", "terminated",
		"resume", "maven", "completed", "returned", "stacktrace", "backtrace", "information", "help", "details", "stop", "stopped", "finished", "result":
		s.wrapperHint = true
	default:
		if complains(w) {
			s.complaints++
		}
	}
}

func (s *words) readFailure(w word) {
	switch number := w.number(); {
	case number == "0" || w.before == "no" || w.before == "without" || w.before == "expected" && w.lower != "error":
	case number != "" && w.lower != "fatal" && !strings.HasPrefix(w.tail, ":") && !w.isUpper(), w.lower != "error" && w.isCounted():
		s.tallies = true
	case w.isUpper() && w.lower != "fatal" && w.isStatus(s.count):
		s.status = true
	case w.isLabel() && !strings.HasSuffix(w.lower, "s"):
		s.saysError = s.saysError || w.lower == "error"
		s.label(w)
	default:
		s.saysError = s.saysError || w.lower == "error"
		s.complaints++
		s.inline = s.inline || s.count == 0 && isUpper(w.text[0])
	}
}

func (s *words) label(w word) {
	const nearStart = 3
	switch {
	case strings.HasSuffix(w.text, "Warning"):
		s.warns = s.warns || !s.labelled
	case s.count < nearStart:
		s.labelled = true
	default:
		s.inline = true
	}
}

func (s *words) readSuccess(w word) {
	if w.before == "not" {
		s.complaints++
		return
	}
	s.startsWithSuccess = s.startsWithSuccess || s.count == 0 && w.lower != "done" && (w.isUpper() || w.text == "ok" || w.lower == "successfully")
	s.endsWithSuccess = s.endsWithSuccess || !s.tallies && !s.status && (w.isUpper() || w.isLast() && s.complaints == 0 || strings.HasSuffix(w.head, ".."))
}

func complains(w word) bool {
	switch w.lower {
	case "cannot", "can't", "couldn't", "unable", "denied", "refused", "invalid", "missing", "undefined", "unexpected",
		"unknown", "unrecognized", "unrecognised", "unresolved", "unsupported", "illegal", "mismatch", "conflict", "conflicts",
		"broken", "killed", "crashed", "timed", "timeout", "expected", "must", "doesn't", "didn't", "isn't", "wasn't", "forbidden",
		"unauthorized", "unavailable", "unreachable", "exceeded", "exceeds", "incompatible", "incorrect", "wrong", "bad",
		"corrupt", "corrupted", "malformed", "duplicate", "differ", "differs", "rejected", "segmentation", "assertion",
		"undeclared", "unmet", "insufficient", "violation", "violations", "offenses", "problem", "problems", "issues",
		"never", "not", "unused", "outdated", "please", "aborting", "requires":
		return true
	case "such", "matching", "space", "rule":
		return w.before == "no"
	case "long", "many", "large", "old", "few":
		return w.before == "too"
	case "no":
		return w.text == "No"
	}
	return false
}

func isGenericWord(word string) bool {
	switch word {
	case "error", "errors", "fatal", "fail", "failed", "failure", "failures", "test", "tests", "build", "task", "job", "step",
		"command", "process", "script", "check", "checks", "run", "post", "suite", "some", "one", "or", "more", "the", "a", "an",
		"to", "has", "have", "was", "were", "with", "in", "s", "m", "ms", "occurred", "found", "there", "aborting", "exiting",
		"execution", "overall", "status", "result", "install", "archive", "compilation", "app", "too", "many", "retries":
		return true
	}
	return false
}

func (w word) namesFailures() bool {
	switch w.lower {
	case "failures", "errors", "issues", "problems", "offenses", "violations":
		return w.before != "expected" && w.before != "no" && w.before != "known"
	case "failed":
		return strings.HasSuffix(w.before, "s") && w.before != "has" && w.before != "process"
	}
	return (w.before == "failed" || w.before == "failing") && (w.lower == "test" || strings.HasSuffix(w.lower, "s")) && !strings.Contains(w.head, "EXPECTED")
}

func (w word) standsAlone() bool {
	if n := len(w.head); n > 0 && (strings.IndexByte("/\\_-$=@", w.head[n-1]) >= 0 && !strings.HasSuffix(w.head, "==") ||
		w.head[n-1] == '.' && n > 1 && isLetter(w.head[n-2]) || strings.HasSuffix(w.head, "::")) {
		return false
	}
	if len(w.tail) < 2 {
		return w.tail == "" || !isDigit(w.tail[0])
	}
	next := w.tail[0]
	return strings.IndexByte("/\\_=@(", next) < 0 && !isDigit(next) &&
		(next != '.' && next != '-' || !isLetter(w.tail[1])) && !strings.HasPrefix(w.tail, "::")
}

// namesException reports a class such as KeyError that is followed by its message, or ends the line.
func (w word) namesException() bool {
	for _, suffix := range [...]string{"Error", "Exception", "Warning"} {
		if len(w.text) > len(suffix) && strings.HasSuffix(w.text, suffix) {
			return strings.HasPrefix(w.tail, ": ") || w.tail == ":" || w.tail == ")" && strings.HasSuffix(w.head, "(") ||
				strings.HasPrefix(w.tail, " [") || w.tail == "" && !strings.Contains(w.head, " ")
		}
	}
	return false
}

func (w word) isUpper() bool { return isUpper(w.text[0]) && isUpper(w.text[len(w.text)-1]) }

// isLabel reports a word that gives the line's severity, as in "error:", "[warn]" and "ERROR".
func (w word) isLabel() bool {
	return w.isUpper() || strings.HasPrefix(w.tail, ":") || strings.HasPrefix(w.tail, "]") || strings.HasPrefix(w.tail, "[") ||
		strings.HasPrefix(w.tail, "!") || strings.HasPrefix(w.tail, "  ") && strings.HasSuffix(w.head, "  ") ||
		(w.head == "" || w.head == "npm ") && (w.lower == "error" || w.lower == "fatal" || strings.HasPrefix(w.lower, "warn"))
}

func (w word) isStatus(index int) bool {
	return index == 0 && w.lower != "error" && w.tail != "" || w.isLast() && (index > 0 || w.lower == "error")
}

// isLast reports that nothing follows but punctuation or a duration.
func (w word) isLast() bool {
	return len(w.tail) < 16 && strings.Trim(w.tail, " .!*)([]%0123456789msec") == ""
}

// isCounted reports "Failed: 3" and "FAILED: 3 tests".
func (w word) isCounted() bool {
	count := strings.TrimLeft(w.tail, ":= ")
	rest := AfterDigits(count)
	return len(count) < len(w.tail)-1 && len(rest) < len(count) && (rest == "" || rest[0] == ',' || strings.HasPrefix(match.Lower(rest), " test"))
}

// number returns the count that stands before the word, or after its colon.
func (w word) number() string {
	head := strings.TrimSuffix(w.head, " ")
	for _, noun := range [...]string{" tests", " test", " examples", " specs", " files", " file"} {
		head = strings.TrimSuffix(head, noun)
	}
	rest := beforeDigits(head)
	if len(rest) < len(head) && (rest == "" || strings.IndexByte(" (,", rest[len(rest)-1]) >= 0) && !strings.HasSuffix(w.head, "  ") {
		return head[len(rest):]
	}
	if after := strings.TrimLeft(w.tail, ": ="); after == "0" || strings.HasPrefix(after, "0,") || strings.HasPrefix(after, "0 ") {
		return "0"
	}
	return ""
}

// SaysSuccess reports a line that says that some work was finished well.
func SaysSuccess(text string) bool {
	text = text[:min(len(text), readLimit)]
	if all := readWords(text); all.complaints > 0 || all.labelled || all.inline || all.status || all.tallies {
		return false
	}
	for word := range strings.FieldsFuncSeq(match.Lower(text), func(r rune) bool { return r > 'z' || !isLetter(byte(r)) }) {
		switch word {
		case "success", "successful", "successfully", "succeeded", "passed", "completed", "ok", "done":
			return true
		}
	}
	return false
}
