package format

import "strings"

// walker reads ahead in one stream.
type walker struct {
	Cursor
	stream string
}

// maxForeign is how many lines of other streams a walker steps over at once.
const maxForeign = 30

func walkFrom(at *Cursor) walker { return walker{*at, at.Stream} }

// next moves to the stream's next line, unless the CI system speaks first.
func (w *walker) next() bool {
	for range maxForeign {
		if !w.Next() || isBoundary(w.Text) {
			return false
		}
		if strings.HasPrefix(w.Stream, w.stream) {
			return true
		}
	}
	return false
}

// nextText moves to the next line that is not blank, and counts the blank ones before it.
func (w *walker) nextText() (blanks int, ok bool) {
	const maxBlanks = 5
	for ; blanks <= maxBlanks && w.next(); blanks++ {
		if message(w.Text) != "" {
			return blanks, true
		}
	}
	return blanks, false
}

// peek returns the message of the next line that is not blank.
func (w walker) peek() string {
	if _, ok := w.nextText(); ok {
		return message(w.Text)
	}
	return ""
}

// previous moves back to the stream's nearest line that is not blank.
func (w *walker) previous() bool {
	const reach = 4
	for range reach {
		if !w.Prev() || isBoundary(w.Text) {
			return false
		}
		if w.Stream == w.stream && w.Text != "" {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}
