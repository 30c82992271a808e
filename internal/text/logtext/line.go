package logtext

import (
	"bytes"
	"strings"
)

// Line is a clean line, without timestamps, stream prefixes and trailing space.
type Line struct {
	Number int
	// Stream names the parallel branch, container or process that printed it; most lines have none.
	Stream string
	Text   string
}

// Message returns the text without the gutter that pytest puts before an exception. Rules see this.
func (l Line) Message() string {
	if rest, ok := strings.CutPrefix(l.Text, "E  "); ok {
		return strings.TrimLeft(rest, " ")
	}
	return l.Text
}

// maxPrefixes bounds how many timestamps and stream prefixes may be stacked on one line.
const maxPrefixes = 6

func split(text string, stampGap int) Line {
	end := len(text)
	for end > 0 && text[end-1] <= ' ' {
		end--
	}
	line := Line{Text: text[:end]}
	if stampGap > 1 && strings.HasPrefix(line.Text, "  ") {
		line.Text = line.Text[stampGap:] // Timestamper keeps the gap on a line that it has no time for
	}
	for range maxPrefixes {
		if n := stampLength(line.Text); n > 0 {
			line.Text = skipSpaces(line.Text[n:], stampGap)
			stampGap = 1
		} else if name, n := streamPrefix(line.Text); n > 0 {
			line.Stream += name
			line.Text = skipSpaces(line.Text[n:], 1)
		} else {
			break
		}
	}
	return line
}

func skipSpaces(text string, most int) string {
	for ; most > 0 && text != "" && text[0] == ' '; most-- {
		text = text[1:]
	}
	return text
}

// measureStampGap returns 2 where every timestamp in head is followed by two spaces, as in Timestamper's plain text.
func measureStampGap(head []byte) int {
	// Before a Pipeline starts, its branch source prints times of its own.
	if _, pipeline, found := bytes.Cut(head, []byte("[Pipeline] Start of Pipeline")); found {
		head = pipeline
	}
	stamped := 0
	for line := range strings.Lines(string(head)) {
		line = strings.TrimRight(line, " \r\n")
		if n := stampLength(line); n > 0 && n < len(line) {
			if !strings.HasPrefix(line[n:], "  ") {
				return 1
			}
			stamped++
		}
	}
	return 1 + min(stamped, 1)
}

// streamPrefix returns the name and length of a prefix that says who printed the line.
func streamPrefix(text string) (name string, length int) {
	if text == "" {
		return "", 0
	}
	switch text[0] {
	case '[':
		return bracketPrefix(text)
	case '#':
		return buildKitPrefix(text)
	case '(':
		return processPrefix(text)
	case ' ':
		return antPrefix(text)
	}
	return containerPrefix(text)
}

const maxStreamName = 64

// bracketPrefix reads "[linux] " and "[rank0]: ".
func bracketPrefix(text string) (string, int) {
	end := strings.IndexByte(text[:min(len(text), maxStreamName)], ']')
	if end < 2 {
		return "", 0
	}
	name, length := text[1:end], end+1
	if strings.HasPrefix(name, "rank") && strings.HasPrefix(text[length:], ":") {
		return name, length + 1
	}
	if !endsWord(text, length) || length == len(text) && !strings.ContainsAny(name, "-_0123456789") && name != strings.ToLower(name) ||
		!isBranchName(name) {
		return "", 0
	}
	return name, length
}

func isBranchName(name string) bool {
	if !isLetter(name[0]) && (len(name) > 1 || !isDigit(name[0])) || strings.Count(name, " ") > 3 {
		return false
	}
	for i := range len(name) {
		if c := name[i]; !isWordByte(c) && strings.IndexByte(" -./+=,", c) < 0 {
			return false
		}
	}
	first, _, _ := strings.Cut(name, " ")
	return !isTag(first)
}

// isTag tells the words in brackets that belong to the message, such as a log level.
func isTag(word string) bool {
	if len(word) == 1 {
		return isLetter(word[0])
	}
	switch strings.ToLower(word) {
	case "trace", "debug", "info", "notice", "note", "warn", "warning", "error", "err", "fatal", "severe", "critical",
		"fail", "failed", "failure", "pass", "passed", "ok", "success", "skip", "skipped", "pipeline", "errno", "winerror",
		"exception", "timeout", "deprecated", "deprecation", "ftl", "wrn", "inf":
		return true
	}
	return strings.HasSuffix(word, "Error") || strings.HasSuffix(word, "Exception")
}

// antPrefix reads "    [javac] ": Ant sets a task's name flush right in eleven columns.
func antPrefix(text string) (string, int) {
	const width = len("    [javac]")
	if len(text) < width || text[width-1] != ']' || !endsWord(text, width) {
		return "", 0
	}
	switch name := strings.TrimLeft(text[:width-1], " "); name {
	case "[javac", "[junit", "[testng", "[java", "[exec", "[phpunit":
		return name[1:], width
	}
	return "", 0
}

// buildKitPrefix reads "#12 3.456 ", which BuildKit puts before a step's output.
func buildKitPrefix(text string) (string, int) {
	s := cursorIn(text, 1)
	if !s.digits(1, 4) {
		return "", 0
	}
	name := text[:s.at]
	if s.one(" ") && s.digits(1, 6) && s.one(".") && s.digits(1, 3) && endsWord(text, s.at) {
		return name, s.at
	}
	return "", 0
}

// processPrefix reads "(Worker pid=12) ", as Ray and vLLM print it.
func processPrefix(text string) (string, int) {
	end := strings.IndexByte(text[:min(len(text), maxStreamName)], ')')
	if end < 0 || !strings.Contains(text[:end], " pid=") || !endsWord(text, end+1) {
		return "", 0
	}
	return text[1:end], end + 1
}

// containerPrefix reads Compose's "web-1  | " and "web_1  | ".
func containerPrefix(text string) (string, int) {
	end := 0
	for end < len(text) && end < maxStreamName && (isWordByte(text[end]) || text[end] == '-') {
		end++
	}
	if end < 3 || !isLetter(text[0]) || !isDigit(text[end-1]) || text[end-2] != '-' && text[end-2] != '_' {
		return "", 0
	}
	rest := strings.TrimLeft(text[end:], " ")
	if length := len(text) - len(rest) + 1; length > end+1 && strings.HasPrefix(rest, "|") && endsWord(text, length) {
		return text[:end], length
	}
	return "", 0
}

func endsWord(text string, at int) bool { return at == len(text) || text[at] == ' ' }
