package bot

import (
	"slices"
	"strings"
)

const (
	commandWord = "/triage"
	// maxCommands is how many commands of one comment count.
	maxCommands = 5
)

// parsedCommand is one /triage line. Its verb is in lower case, and empty for a bare /triage.
type parsedCommand struct{ verb, argument string }

// HasCommand reports whether a line of the comment starts with /triage, outside code and quotes.
func HasCommand(body string) bool { return len(parseCommands(body)) > 0 }

func parseCommands(body string) []parsedCommand {
	var commands []parsedCommand
	for _, line := range proseLines(body) {
		fields := strings.Fields(line)
		if len(fields) == 0 || line[0] != '/' || !strings.EqualFold(fields[0], commandWord) {
			continue
		}
		var next parsedCommand
		if len(fields) > 1 {
			next = parsedCommand{strings.ToLower(fields[1]), strings.Trim(strings.Join(fields[2:], " "), "`\"'")}
		}
		if len(commands) < maxCommands && !slices.Contains(commands, next) {
			commands = append(commands, next)
		}
	}
	return commands
}

// proseLines returns the lines of Markdown that do not begin within code, a quote or a hidden comment.
// It runs before a delivery is answered, where goldmark would take seconds over a stranger's nested quotes.
func proseLines(body string) []string {
	var scan proseScan
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(body), "\n")
	for _, line := range lines {
		scan.take(line)
	}
	scan.endParagraph()
	return scan.prose
}

type proseScan struct {
	prose     []string
	paragraph []string
	// fence is the run of backticks or tildes that opened the code we are in.
	fence string
	// closer ends the HTML that we are in.
	closer string
	// quoted lasts until a blank line: Markdown takes the lines below a quote into it.
	quoted bool
}

var hidingTags = [][2]string{{"<!--", "-->"}, {"<pre", "</pre>"}, {"<code", "</code>"}, {"<blockquote", "</blockquote>"}}

func (s *proseScan) take(line string) {
	text := strings.TrimSpace(line)
	switch {
	case s.fence != "":
		if strings.HasPrefix(text, s.fence) && strings.Trim(text, s.fence[:1]) == "" && !strings.HasPrefix(line, "    ") {
			s.fence = ""
		}
	case s.closer != "":
		s.followTags(text)
	case text == "":
		s.endParagraph()
	case opensFence(line) != "":
		s.endParagraph()
		s.fence = opensFence(line)
	case strings.HasPrefix(strings.TrimLeft(text, "-*+.0123456789 "), ">"):
		s.endParagraph()
		s.quoted = true
	default:
		if !s.quoted {
			s.paragraph = append(s.paragraph, line)
		}
		// A tag between backticks is only talked about.
		if before, _, _ := strings.Cut(text, "`"); strings.Contains(before, "<") {
			s.followTags(text)
		}
	}
}

func opensFence(line string) string {
	text := strings.TrimLeft(line, " ")
	if len(line)-len(text) > 3 || !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return ""
	}
	info := strings.TrimLeft(text, text[:1])
	if text[0] == '`' && strings.Contains(info, "`") {
		return ""
	}
	return text[:len(text)-len(info)]
}

func (s *proseScan) followTags(text string) {
	for text = strings.ToLower(text); text != ""; text = text[1:] {
		if s.closer != "" {
			if strings.HasPrefix(text, s.closer) {
				s.closer = ""
			}
			continue
		}
		for _, tag := range hidingTags {
			if strings.HasPrefix(text, tag[0]) {
				s.closer = tag[1]
			}
		}
	}
}

// endParagraph keeps the paragraph's lines that do not begin within a code span.
func (s *proseScan) endParagraph() {
	type run struct{ line, length int }
	var runs []run
	last := map[int]int{}
	for i, line := range s.paragraph {
		for _, ticks := range strings.FieldsFunc(line, func(r rune) bool { return r != '`' }) {
			last[len(ticks)] = len(runs)
			runs = append(runs, run{i, len(ticks)})
		}
	}
	for i := 0; i < len(runs); i++ {
		open := runs[i]
		if last[open.length] == i {
			continue
		}
		i += 1 + slices.IndexFunc(runs[i+1:], func(r run) bool { return r.length == open.length })
		clear(s.paragraph[open.line+1 : runs[i].line+1])
	}
	s.prose = append(s.prose, s.paragraph...)
	s.paragraph, s.quoted = nil, false
}
