package logtext

import "bytes"

const escape = 0x1b

// clean removes, in place, what a terminal would not show. Text is whole lines, and stays as many.
func clean(text []byte) []byte {
	text = dropAll(text, "\x00")
	text = dropAll(text, "\uFEFF")
	text = dropEscapes(text)
	text = dropMangledEscapes(text)
	return dropOverwritten(text)
}

// squeezer deletes ranges from text, left to right.
type squeezer struct {
	text       []byte
	kept, read int
}

func (s *squeezer) drop(from, to int) {
	if s.kept != s.read {
		copy(s.text[s.kept:], s.text[s.read:from])
	}
	s.kept += from - s.read
	s.read = to
}

func (s *squeezer) rest() []byte {
	s.drop(len(s.text), len(s.text))
	return s.text[:s.kept]
}

// find returns the offset of the first c at or after from, or -1.
func find(text []byte, from int, c byte) int {
	if i := bytes.IndexByte(text[from:], c); i >= 0 {
		return from + i
	}
	return -1
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}

func dropAll(text []byte, unwanted string) []byte {
	s := squeezer{text: text}
	for at := find(text, 0, unwanted[0]); at >= 0; at = find(text, max(at+1, s.read), unwanted[0]) {
		end := at
		for hasPrefix(text[end:], unwanted) {
			end += len(unwanted)
		}
		s.drop(at, end)
	}
	return s.rest()
}

func dropEscapes(text []byte) []byte {
	s := squeezer{text: text}
	for at := find(text, 0, escape); at >= 0; at = find(text, s.read, escape) {
		s.drop(at, at+1+escapeLength(text[at+1:]))
	}
	return s.rest()
}

// escapeLength measures the code that follows an escape byte. Text ends in a line feed.
func escapeLength(text []byte) int {
	switch text[0] {
	case '[':
		if hasPrefix(text, "[8mha:") { // a Jenkins console note: base64 up to the next escape
			n := len("[8mha:")
			for isWordByte(text[n]) || text[n] == '+' || text[n] == '/' || text[n] == '=' {
				n++
			}
			return n
		}
		n := 1
		for '0' <= text[n] && text[n] <= '?' {
			n++
		}
		if '@' <= text[n] && text[n] <= '~' {
			n++
		}
		return n
	case ']':
		n := bytes.IndexAny(text, "\a\x1b\n")
		if text[n] == '\a' {
			n++
		}
		return n
	case '(', ')':
		if text[1] != '\n' {
			return 2
		}
	case '\\', '=', '>', '7', '8', 'M', 'c':
		return 1
	}
	return 0
}

// escapeStandIns are what an escape byte becomes when a log is pasted, or passed through XML.
var escapeStandIns = []string{"\uFFFD", "\u241B", "^[", "#x1B", "&#27;"}

// dropMangledEscapes removes colour codes whose escape byte was replaced or lost.
func dropMangledEscapes(text []byte) []byte {
	s := squeezer{text: text}
	for at := find(text, 0, '['); at >= 0; at = find(text, max(at+1, s.read), '[') {
		length := colourLength(text[at:])
		if length == 0 {
			continue
		}
		if standIn := standInLength(text[s.read:at]); standIn > 0 {
			s.drop(at-standIn, at+escapeLength(text[at:]))
			continue
		}
		// "[5m" may be a duration, so bare codes count only on a line that also resets the colour.
		end := find(text, at, '\n')
		if hasBareReset(text[at:end]) {
			for ; at >= 0; at = find(text[:end], max(at+1, s.read), '[') {
				if length := colourLength(text[at:]); length > 0 {
					s.drop(at-standInLength(text[s.read:at]), at+escapeLength(text[at:]))
				}
			}
		}
		at = end
	}
	return s.rest()
}

// colourLength measures a code such as "[1;31m" or "[0K" at the start of text; 0 if there is none.
func colourLength(text []byte) int {
	n := 1
	for isDigit(text[n]) || text[n] == ';' {
		n++
	}
	if text[n] == 'm' && (n > 1 || !isWordByte(text[n+1])) || text[n] == 'K' && n == 2 {
		return n + 1
	}
	return 0
}

func standInLength(before []byte) int {
	for _, standIn := range escapeStandIns {
		if len(before) >= len(standIn) && hasPrefix(before[len(before)-len(standIn):], standIn) {
			return len(standIn)
		}
	}
	return 0
}

func hasBareReset(line []byte) bool {
	for _, reset := range []string{"[0m", "[00m", "[39m", "[22m", "[0;39m", "[0K"} {
		if i := bytes.Index(line, []byte(reset)); i >= 0 && !hasPrefix(line[i+len(reset):], "]") {
			return true
		}
	}
	return false
}

// dropOverwritten keeps, of a line that was redrawn after carriage returns, its last visible state.
func dropOverwritten(text []byte) []byte {
	s := squeezer{text: text}
	for at := find(text, 0, '\r'); at >= 0; at = find(text, at, '\r') {
		if text[at+1] == '\n' {
			at += 2
			continue
		}
		start := bytes.LastIndexByte(text[s.read:at], '\n') + 1 + s.read
		end := find(text, at, '\n')
		visible := end
		for visible > start && (text[visible-1] == '\r' || text[visible-1] == ' ') {
			visible--
		}
		s.drop(start, start+bytes.LastIndexByte(text[start:visible], '\r')+1)
		at = end
	}
	return s.rest()
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isWordByte(c byte) bool { return isDigit(c) || isLetter(c) || c == '_' }
