package redact

import (
	"iter"
	"slices"
	"strings"
)

// alphabet is a set of the byte classes below.
type alphabet uint16

const (
	digits alphabet = 1 << iota
	lowerHex
	lowerRest
	uppers
	underscore
	hyphen
	dot
	plusSlash
	equals
	tilde
	blanks
	quotes

	hex        = digits | lowerHex
	lowers     = lowerHex | lowerRest
	letters    = lowers | uppers
	alnum      = letters | digits
	word       = alnum | underscore
	urlSafe    = word | hyphen
	dotted     = urlSafe | dot
	base64Std  = alnum | plusSlash
	base64Any  = urlSafe | plusSlash
	tokenBytes = dotted | plusSlash | equals | tilde
)

var classOf = func() (table [256]alphabet) {
	members := []string{
		"0123456789", "abcdef", "ghijklmnopqrstuvwxyz", "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
		"_", "-", ".", "+/", "=", "~", " \t\r\n", "\"'`",
	}
	for class, bytes := range members {
		for _, c := range []byte(bytes) {
			table[c] = 1 << class
		}
	}
	return table
}()

// at reports whether s has a byte at i, and that byte is in the alphabet.
func (a alphabet) at(s string, i int) bool { return 0 <= i && i < len(s) && classOf[s[i]]&a != 0 }

// skip returns the end of the alphabet's run that starts at i.
func (a alphabet) skip(s string, i int) int {
	for a.at(s, i) {
		i++
	}
	return i
}

// skipBack returns the start of the alphabet's run that ends at i.
func (a alphabet) skipBack(s string, i int) int {
	for a.at(s, i-1) {
		i--
	}
	return i
}

// until returns the place of the alphabet's first byte from i on, or the end of s.
func (a alphabet) until(s string, i int) int {
	for i < len(s) && !a.at(s, i) {
		i++
	}
	return i
}

func (a alphabet) spells(s string) bool { return a.skip(s, 0) == len(s) }

func (a alphabet) count(s string) int {
	n := 0
	for i := range len(s) {
		if a.at(s, i) {
			n++
		}
	}
	return n
}

// runs yields the start and end of each of the alphabet's runs of at least that many bytes.
func (a alphabet) runs(s string, least int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := least - 1; i < len(s); i += least {
			if !a.at(s, i) {
				continue
			}
			start := a.skipBack(s, i)
			if i = a.skip(s, i); i-start >= least && !yield(start, i) {
				return
			}
		}
	}
}

// occurrences yields each place of part in s, overlapping ones too.
func occurrences(s, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			next := strings.Index(s[at:], part)
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}

// among reports whether word is in a list of words with a space on each side of each.
func among(list, word string) bool {
	return word != "" && len(word) < 32 && !strings.Contains(word, " ") && strings.Contains(list, " "+word+" ")
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

// looksGenerated tells a machine's random string from words, numbers and
// names: somewhere it keeps changing between digits and letters of each case.
func looksGenerated(s string) bool {
	for start, end := range alnum.runs(s, 8) {
		changes := 0
		for i := start + 1; i < end; i++ {
			if digits.at(s, i) != digits.at(s, i-1) {
				changes += 2
			} else if uppers.at(s, i) && lowers.at(s, i-1) && (!lowers.at(s, i+1) || !lowers.at(s, i+2)) {
				changes++
			}
		}
		if changes >= 6 && changes*5 >= end-start {
			return true
		}
	}
	return isUUID(s)
}

func isUUID(s string) bool {
	return len(s) == 36 && s[8] == '-' && s[23] == '-' && (hex | hyphen).spells(strings.ToLower(s))
}

// looksEncoded reports whether s has the mix of bytes that base64 makes of random data.
func looksEncoded(s string) bool {
	return (uppers|digits).count(s)*3 >= len(s) && uppers.count(s)*8 >= len(s) && lowers.count(s)*8 >= len(s)
}
