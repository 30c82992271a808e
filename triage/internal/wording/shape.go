package wording

import (
	"strconv"
	"strings"
)

var (
	errorTags   = []string{"##[error]", "[ERROR]", "[error]", "[FATAL]", "::error::"}
	warningTags = []string{"##[warning]", "[WARNING]", "[WARN]", "[warn]", "::warning", "##[debug]", "w: ", "-- "}
	otherTags   = []string{"##[warning]", "[INFO]", "[info]", "[WARNING]", "[warn]"}
)

// Untag removes the level that a build tool puts before each line of a message,
// and reports whether that level is an error.
func Untag(text string) (body string, isError bool) {
	if text == "" || text[0] != '[' && text[0] != '#' && text[0] != ':' {
		return text, false
	}
	for i, tags := range [...][]string{errorTags, otherTags} {
		for _, tag := range tags {
			if rest, ok := strings.CutPrefix(text, tag); ok {
				if tag[0] == '[' {
					rest = strings.TrimPrefix(rest, " ")
				}
				rest, inner := Untag(rest)
				return rest, i == 0 || inner
			}
		}
	}
	return text, false
}

// isWarningTag also knows the one-letter levels of glog and TensorFlow, and CMake's "-- " notes.
func isWarningTag(text string) bool {
	if hasAnyPrefix(text, warningTags) {
		return !strings.HasPrefix(text, "-- ") || !strings.Contains(text, "ERROR")
	}
	if len(text) > 6 && (text[0] == 'W' || text[0] == 'I') && isDigit(text[1]) && isDigit(text[4]) && text[5] == ' ' {
		return true
	}
	start := text[:min(len(text), len("2006-01-02 15:04:05.000000: W "))]
	return strings.HasSuffix(start, ": W ") || strings.HasSuffix(start, ": I ")
}

// IsEcho reports a command that a shell or a CI system repeats before it runs it.
func IsEcho(text string) bool {
	return strings.HasPrefix(text, "$ ") || strings.HasPrefix(text, " > git ") ||
		strings.HasPrefix(text, "+") && len(text) > 4 && !strings.HasSuffix(text, "+") && isCommand(strings.TrimLeft(text, "+"))
}

func isCommand(text string) bool {
	return len(text) > 1 && text[0] == ' ' && (isLetter(text[1]) || text[1] == '.' || text[1] == '/' || text[1] == '[' || text[1] == '\'')
}

// IsFrame reports a line of a stack trace. The text has no indentation.
func IsFrame(text string) bool {
	switch {
	case strings.HasPrefix(text, "at "):
		return strings.ContainsAny(text, "(:")
	case strings.HasPrefix(text, "... "):
		return strings.HasSuffix(text, " more") || strings.HasSuffix(text, " omitted")
	case strings.HasPrefix(text, "File \""):
		return strings.Contains(text, "\", line ") && !strings.Contains(text, "characters")
	case strings.HasPrefix(text, "❯ "):
		return isDigit(text[len(text)-1])
	case strings.HasPrefix(text, "#") && len(text) > 3 && isDigit(text[1]):
		return strings.Contains(text, " 0x") || strings.Contains(text, "): ")
	}
	if _, method, found := strings.Cut(text, ":in "); found && len(method) > 2 {
		return strings.HasSuffix(method, "'") && !strings.Contains(method, "': ")
	}
	return false
}

// IsSource reports a line of code that a tool quotes behind a gutter, as in "12 | code".
func IsSource(text string) bool {
	rest := strings.TrimLeft(text, "> ")
	code := AfterDigits(rest)
	if len(code) == len(rest) {
		return strings.HasPrefix(rest, "|  ") && strings.Contains(rest, "^")
	}
	code = strings.TrimLeft(code, " ")
	return strings.HasPrefix(code, "|") || strings.HasPrefix(code, "│")
}

// OpensUsage reports the heading of a part of a program's help.
func OpensUsage(text string) bool {
	return hasAnyPrefix(text, []string{"Usage:", "USAGE:", "Synopsis:", "Options:", "OPTIONS:", "Flags:", "Commands:"})
}

// isOptionHelp reports a line such as "-q, --quiet    Print only errors".
func isOptionHelp(text string) bool {
	name := strings.TrimLeft(text, "-")
	dashes := len(text) - len(name)
	return (dashes == 1 || dashes == 2) && name != "" && isLetter(name[0]) && strings.Contains(name, "  ")
}

// Location reads the "file:12" or "file(12,3)" that text starts with.
func Location(text string) (file string, line int, ok bool) {
	file, line, _, ok = CutLocation(text)
	return file, line, ok
}

// CutLocation is Location, and also returns what follows the line and column.
func CutLocation(text string) (file string, line int, rest string, ok bool) {
	text = strings.TrimPrefix(text, "file://")
	const drive = len(`C:\`)
	if len(text) <= drive {
		return "", 0, "", false
	}
	end := drive - 1 + strings.IndexAny(text[drive-1:], ":( \t")
	if end < drive || text[end] == ' ' || text[end] == '\t' || !isFileName(text[:end]) {
		return "", 0, "", false
	}
	number := strings.TrimLeft(text[end+1:], " [")
	rest = AfterDigits(number)
	line, err := strconv.Atoi(number[:len(number)-len(rest)])
	if err != nil || rest != "" && strings.IndexByte(":,) ]", rest[0]) < 0 || text[end+1] == ' ' && !strings.HasPrefix(rest, ":") {
		return "", 0, "", false
	}
	if len(rest) > 1 && isDigit(rest[1]) && rest[0] != ' ' {
		rest = strings.TrimLeft(rest[1:], "0123456789-,")
	}
	return text[:end], line, strings.TrimLeft(rest, ":)] -"), true
}

func isFileName(name string) bool {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || dot == len(name)-1 {
		return strings.HasSuffix(name, "file")
	}
	switch extension := name[dot+1:]; extension {
	case "com", "org", "net", "io", "local", "internal":
		return false
	default:
		return isLetter(extension[0]) && len(extension) <= 8 && !strings.ContainsAny(name, "\"'=,")
	}
}
