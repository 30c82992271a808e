package logtext

import "strings"

// stampLength measures the timestamp that text starts with; 0 if there is none.
// It reads a clock time or elapsed time, with or without a date, fraction, zone and brackets.
func stampLength(text string) int {
	if len(text) < len("00:00:00") {
		return 0
	}
	s := cursorIn(text, 0)
	bracketed := s.one("[")
	if !isDigit(text[s.at]) {
		return tabbedStampLength(text)
	}
	if start := s.at; !s.date() {
		s.at = start
	}
	if !s.clock() || bracketed && !s.one("]") || !endsWord(text, s.at) {
		return 0
	}
	return s.at
}

// tabbedStampLength reads "job<tab>step<tab>timestamp", as `gh run view --log` prints it.
func tabbedStampLength(text string) int {
	const longestNames = 300
	first := strings.IndexByte(text[:min(len(text), longestNames)], '\t')
	if first <= 0 {
		return 0
	}
	second := strings.IndexByte(text[first+1:], '\t')
	s := cursorIn(text, first+second+2)
	if second > 0 && s.date() && s.clock() && text[s.at-1] == 'Z' && endsWord(text, s.at) {
		return s.at
	}
	return 0
}

// byteCursor reads a prefix piece by piece.
type byteCursor struct {
	text string
	at   int
}

func cursorIn(text string, at int) byteCursor { return byteCursor{text, at} }

// one reads one of the given bytes.
func (s *byteCursor) one(of string) bool {
	for i := 0; i < len(of) && s.at < len(s.text); i++ {
		if s.text[s.at] == of[i] {
			s.at++
			return true
		}
	}
	return false
}

func (s *byteCursor) digits(least, most int) bool {
	start := s.at
	for s.at < len(s.text) && s.at-start < most && isDigit(s.text[s.at]) {
		s.at++
	}
	return s.at-start >= least
}

func (s *byteCursor) date() bool {
	return s.digits(1, 4) && s.one("-/.") && s.digits(1, 2) && s.one("-/.") && s.digits(1, 4) && s.one("T _")
}

func (s *byteCursor) clock() bool {
	if !s.digits(1, 2) || !s.one(":") || !s.digits(2, 2) || !s.one(":") || !s.digits(2, 2) {
		return false
	}
	if s.one(".,") && !s.digits(1, 9) {
		return false
	}
	if s.one("+-") {
		ok := s.digits(2, 2)
		s.one(":")
		return s.digits(0, 2) && ok
	}
	for _, suffix := range []string{"Z", " UTC", " GMT", " AM", " PM"} {
		if strings.HasPrefix(s.text[s.at:], suffix) && (s.at+len(suffix) == len(s.text) || !isWordByte(s.text[s.at+len(suffix)])) {
			s.at += len(suffix)
			break
		}
	}
	return true
}
