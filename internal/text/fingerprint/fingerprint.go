// Package fingerprint names a cause by its text, without the parts that change from run to run.
//
// Stored history depends on the result: any change to what is masked needs a new version.
package fingerprint

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
)

const (
	version = "1:"
	// readLimit is how much of a text counts.
	readLimit = 1000
)

// Of returns the fingerprint of a set of texts, whatever their order and repeats.
func Of(texts ...string) string {
	masked := make([]string, len(texts))
	for i, text := range texts {
		masked[i] = Mask(text)
	}
	slices.Sort(masked)
	sum := sha256.Sum256([]byte(strings.Join(slices.Compact(masked), "\n")))
	return version + hex.EncodeToString(sum[:8])
}

// Mask replaces times, ids, addresses, sizes and line numbers by "#", drops the
// folders of absolute paths, and squeezes white space.
func Mask(text string) string {
	masked := make([]byte, 0, min(len(text), readLimit))
	for at := 0; at < len(text) && len(masked) < readLimit; {
		c := text[at]
		switch {
		case c <= ' ':
			if at++; len(masked) > 0 && masked[len(masked)-1] != ' ' {
				masked = append(masked, ' ')
			}
		case startsPath(text, at):
			at, masked = maskPath(text, at, masked)
		case c == '?' && at > 0 && isAlnum(text[at-1]) && at+1 < len(text) && isAlnum(text[at+1]):
			at = endOfPath(text, at) // a URL's query
		case isAlnum(c):
			at, masked = maskWord(text, at, masked)
		default:
			masked = append(masked, c)
			at++
		}
	}
	return strings.TrimSuffix(string(masked), " ")
}

func startsPath(text string, at int) bool {
	rest := text[at:]
	return len(rest) > 3 && (rest[0] == '/' || rest[:2] == "~/" || rest[1] == ':' && (rest[2] == '\\' || rest[2] == '/') || strings.HasPrefix(rest, "file:///")) &&
		(at == 0 || strings.IndexByte(" \t\n'\"`([=<", text[at-1]) >= 0 || text[at-1] == ':' && !strings.HasPrefix(rest, "//"))
}

func endOfPath(text string, at int) int {
	if n := strings.IndexAny(text[at:], " \t\n'\"`(),"); n >= 0 {
		return at + n
	}
	return len(text)
}

// maskPath skips to a path's last name, because each job has its own workspace. Of a temporary file nothing stays.
func maskPath(text string, at int, masked []byte) (int, []byte) {
	end := endOfPath(text, at)
	path := text[at:end]
	name := strings.LastIndexAny(strings.TrimRight(path, `/\`), `/\`) + 1
	folder := strings.ToLower(strings.ReplaceAll(path[:name], `\`, "/"))
	if strings.HasSuffix(folder, "/tmp/") || strings.HasSuffix(folder, "temp/") || strings.HasSuffix(folder, "/t/") {
		return end, appendMask(masked)
	}
	if name == 0 {
		return at + 1, append(masked, text[at])
	}
	return at + name, masked
}

func maskWord(text string, at int, masked []byte) (int, []byte) {
	end, digits := at, 0
	for ; end < len(text) && isAlnum(text[end]); end++ {
		if isDigit(text[end]) {
			digits++
		}
	}
	word := text[at:end]
	switch {
	case isUUID(text[at:]):
		return at + uuidLength, appendMask(masked)
	case digits == 0 && !isCalendarWord(word) && !isTemporaryName(word) && !isUnit(word, masked):
		return end, append(masked, word...)
	case digits == 0:
		return end, appendMask(masked)
	case !isDigit(word[0]) && !isID(word, digits):
		return end, append(masked, word...)
	case digits == len(word) && isTelling(text[:at], word, text[end:]):
		number := len(text) - len(strings.TrimLeft(text[at:], "0123456789."))
		return number, append(masked, text[at:number]...)
	}
	return end, appendMask(masked)
}

// appendMask joins the mask to one that stands just before, so that "1.5 GiB" and "900 MiB" read the same.
func appendMask(masked []byte) []byte {
	n := len(masked)
	if n >= 2 && masked[n-2] == '#' && strings.IndexByte(".,:-/ _", masked[n-1]) >= 0 {
		return masked[:n-1]
	}
	return append(masked, '#')
}

const uuidLength = 36

func isUUID(text string) bool {
	return len(text) >= uuidLength && text[8] == '-' && text[13] == '-' && text[18] == '-' && text[23] == '-' &&
		strings.Trim(text[:uuidLength], "0123456789abcdefABCDEF-") == ""
}

// isID tells "a3f9c01" and "gw3" from names such as "py311", "E0061" and "sha256".
func isID(word string, digits int) bool {
	stem := strings.TrimRight(word, "0123456789")
	if len(stem)+digits == len(word) {
		return digits > 5 || isTemporaryName(word) || len(word) >= 7 && strings.Trim(stem, "abcdef") == "" ||
			slices.Contains([]string{"gw", "rank", "worker", "thread", "pid", "node", "agent"}, strings.ToLower(stem))
	}
	return len(word) >= 5 && digits >= 2 || len(word) >= 16 || isTemporaryName(word) || strings.Trim(word, "0123456789abcdef") == ""
}

func isTemporaryName(word string) bool { return len(word) > 6 && strings.HasPrefix(word, "tmp") }

// isTelling reports a number that tells causes apart: a status, an error code or a version.
func isTelling(before, number, after string) bool {
	if strings.HasSuffix(before, "==") || strings.HasSuffix(before, ">=") || strings.HasSuffix(before, ".so.") ||
		strings.HasSuffix(before, "@") && strings.Count(after[:min(len(after), 12)], ".") == 2 {
		return true
	}
	if len(number) > 4 || strings.HasPrefix(after, ".") && len(after) > 1 && isDigit(after[1]) {
		return false
	}
	if len(number) == 3 && (number[0] == '4' || number[0] == '5') && strings.HasSuffix(" "+before, " ") &&
		len(after) > 4 && after[0] == ' ' && 'A' <= after[1] && after[1] <= 'Z' && after[3] != 'B' && after[2] != 'B' {
		return true
	}
	label := strings.TrimRight(before[max(0, len(before)-16):], " :=(-")
	return slices.ContainsFunc([]string{"errno", "error", "code", "status", "signal", "http", "exit", "exited with"},
		func(word string) bool { return strings.EqualFold(label[max(0, len(label)-len(word)):], word) })
}

func isCalendarWord(word string) bool {
	const calendar = "Mon Tue Wed Thu Fri Sat Sun Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
	return len(word) == 3 && word[0] <= 'Z' && strings.Contains(calendar, word)
}

func isUnit(word string, masked []byte) bool {
	if n := len(masked); n < 2 || masked[n-2] != '#' || len(word) > len("seconds") {
		return false
	}
	switch strings.ToLower(word) {
	case "b", "bytes", "kb", "kib", "mb", "mib", "gb", "gib", "tb", "tib", "ms", "s", "sec", "secs", "seconds", "min", "minutes":
		return true
	}
	return false
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlnum(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
