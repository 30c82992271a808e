// Package wording classifies a line by its words alone, whatever tool printed it.
package wording

import (
	"strings"
)

// Kind is what a line does.
type Kind uint8

// The kinds of line.
const (
	// Plain says nothing about success or failure.
	Plain Kind = iota
	Blank
	// Complaint says, more or less firmly, what went wrong.
	Complaint
	// FailedItem marks one item of a list as failed.
	FailedItem
	// Heading opens a list of failures.
	Heading
	// Warning reports something that its tool carried on from.
	Warning
	// Wrapper only says that something failed, or where to read more.
	Wrapper
	// Frame is part of a stack trace, quoted source, or a program's help.
	Frame
	// Echo repeats a command.
	Echo
	// Progress reports work that went well.
	Progress
)

// Label is what marks a Complaint as an error.
type Label uint8

// The labels.
const (
	NoLabel Label = iota
	// WarningLabel is on a warning that speaks of an error.
	WarningLabel
	// InlineLabel is a log level, or "error:" far into the line.
	InlineLabel
	// LeadingLabel is "error:" or "KeyError:" near the start.
	LeadingLabel
)

// Class is how a line reads. Package rank gives it a weight.
type Class struct {
	Kind  Kind
	Label Label
	// Complaints counts words such as "cannot" and "missing", up to two.
	Complaints uint8
	// Located is set where the line starts with a file and a line number.
	Located bool
	// NamesItem is set for a Wrapper that says what failed.
	NamesItem bool
}

// readLimit is how much of a line is classified.
const readLimit = 400

// Markers are literals of which every line that IsError holds one.
func Markers() []string {
	return append([]string{"error", "fail", "fatal", "exception", "panic"}, crosses...)
}

var (
	crosses = []string{"✗", "✖", "✘", "❌", "⨯", "✕"}
	ticks   = []string{"✓", "✔", "✅", "√"}
)

// Classify reads one line.
func Classify(text string) Class {
	text = text[:min(len(text), readLimit)]
	body, tagged := Untag(text)
	if body = strings.TrimSpace(body); !hasWord(body) {
		return Class{Kind: Blank}
	}
	if IsFrame(body) || IsSource(body) || isOptionHelp(body) {
		return Class{Kind: Frame}
	}
	if IsEcho(text) {
		return Class{Kind: Echo}
	}
	w := readWords(body)
	_, _, located := Location(body)
	switch {
	case w.startsWithSuccess || hasAnyPrefix(body, ticks):
		return Class{Kind: Progress}
	case isHeading(body, w):
		return Class{Kind: Heading}
	case isWrapper(body, w):
		return Class{Kind: Wrapper, NamesItem: w.status && w.specific > 1}
	case w.warns || isWarningTag(text):
		return warning(w, located)
	case w.endsWithSuccess && !located && !w.labelled:
		return Class{Kind: Progress}
	}
	return complaint(w, tagged, located, hasAnyPrefix(body, crosses))
}

func warning(w words, located bool) Class {
	switch {
	case w.tolerated:
		return Class{Kind: Warning}
	case w.saysError && !located:
		return Class{Kind: Complaint, Label: WarningLabel}
	}
	return Class{Kind: Warning, Located: located, Complaints: uint8(min(w.complaints, 2))}
}

func complaint(w words, tagged, located, crossed bool) Class {
	class := Class{Kind: Complaint, Located: located, Complaints: uint8(min(w.complaints, 2))}
	switch {
	case w.tolerated:
		return Class{Kind: Warning}
	case crossed || w.status:
		class.Kind = FailedItem
	case w.labelled:
		class.Label = LeadingLabel
	case tagged || w.inline:
		class.Label = InlineLabel
	case !located && w.complaints == 0:
		class.Kind = Plain
	}
	return class
}

// IsError reports a line that is worth keeping wherever it stands in a log.
func (c Class) IsError() bool { return c.Kind == FailedItem || c.Label >= InlineLabel }

// IsHarmless reports whether a built-in rule's match on the line is no evidence of a failure.
func (c Class) IsHarmless() bool {
	return c.Kind == Warning || c.Kind == Echo || c.Kind == Progress || c.Kind == Frame
}

// IsFiller reports a line that says nothing new, and so leaves the one before it as the last thing said.
func (c Class) IsFiller() bool {
	return c.Kind == Blank || c.Kind == Heading || c.Kind == Wrapper || c.Kind == Frame
}

func hasWord(text string) bool {
	for i := 1; i < len(text); i++ {
		if isLetter(text[i]) && isLetter(text[i-1]) || text[i-1] >= 0xE3 || text[i-1] == 0xD0 {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, prefixes []string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// AfterDigits returns text without the number that it starts with.
func AfterDigits(text string) string {
	for text != "" && isDigit(text[0]) {
		text = text[1:]
	}
	return text
}

func beforeDigits(text string) string {
	for text != "" && isDigit(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}
