package match

import (
	"encoding/binary"
	"strings"
)

// Line is a line's text, folded once for all the patterns that look at it.
type Line struct{ text, lower string }

// NewLine prepares text for matching.
func NewLine(text string) Line { return Line{text, Lower(text)} }

// Lower folds ASCII letters only, so that offsets stay the same.
func Lower(s string) string {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	var folded strings.Builder
	folded.Grow(len(s))
	var block [128]byte
	for len(s) > 0 {
		n := copy(block[:], s)
		// Eight bytes at a time: the sums set a byte's high bit from 'A' on, and from after 'Z' on.
		for i := 0; i < n; i += 8 {
			word := binary.LittleEndian.Uint64(block[i:])
			low := word &^ highBits
			upper := (low + (0x80-'A')*ones) &^ (low + (0x80-'Z'-1)*ones) &^ word & highBits
			binary.LittleEndian.PutUint64(block[i:], word|upper>>2)
		}
		folded.Write(block[:n])
		s = s[n:]
	}
	return folded.String()
}

var lowerByte = func() (table [256]byte) {
	for c := range table {
		table[c] = byte(c)
		if 'A' <= c && c <= 'Z' {
			table[c] += 'a' - 'A'
		}
	}
	return table
}()
