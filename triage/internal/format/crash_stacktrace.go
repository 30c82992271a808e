package format

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/wording"
)

// stackTrace reads the exceptions of the JVM, JavaScript, Ruby and .NET, down to their root cause.
type stackTrace struct{ log Log }

// maxLead is the most lines between an exception and its first frame.
const maxLead = 8

func (*stackTrace) Markers() []string { return []string{"exception", "error"} }

func (s *stackTrace) Read(at *Cursor) {
	start := exceptionStart(at.Text)
	if start < 0 || s.log.Marked() {
		return
	}
	draft, w := Site{Kind: Exception, First: at.Number, Stream: at.Stream}, walkFrom(at)
	if !readThrown(&draft, &w, at.Text[start:]) {
		return
	}
	site := new(draft) // most lines get no further, and so cost no allocation
	for isCause(message(w.Text)) && w.Number > site.Last {
		if !readThrown(site, &w, statement(message(w.Text))) {
			break
		}
	}
	site.keepQuotedSource(at)
	site.Last = max(site.Last, trailerEnd(w))
	s.log.Add(site)
	s.log.Mark(site.Last, InSite)
}

// trailerEnd returns the line with which Node or Rake signs off soon after the frames, or 0.
func trailerEnd(w walker) int {
	const reach = 10
	for last := w.Number + reach; w.Number < last; {
		if hasAnyPrefix(w.Text, "Node.js v", "Tasks: TOP") {
			return w.Number
		}
		if w.Text != "}" && w.Text != "" && w.Text[0] != ' ' || exceptionStart(w.Text) >= 0 || !w.next() {
			break
		}
	}
	return 0
}

// keepQuotedSource shows the place, code and carets that Node prints above an uncaught error.
func (s *Site) keepQuotedSource(at *Cursor) {
	var rows []Row
	for w := walkFrom(at); len(rows) < 3 && w.previous() && (len(rows) > 0 || isPointer(w.Text)); {
		rows = slices.Insert(rows, 0, Row{Line: w.Line, Shown: true})
	}
	if len(rows) < 3 {
		return
	}
	if file, line, rest, ok := wording.CutLocation(rows[0].Text); ok && rest == "" && isOwnFile(file) && strings.Contains(file, "/") && !strings.HasPrefix(file, "internal/") {
		if strings.HasPrefix(s.Message, "SyntaxError") {
			s.File = "" // the frames are those of the loader
		}
		s.locate(file, line)
		s.First, s.Rows, s.Head = rows[0].Number, append(rows, s.Rows...), s.Head+len(rows)
	}
}

// exceptionStart finds a class such as "java.io.IOException: " or "Error: " in a line, or returns -1.
func exceptionStart(text string) int {
	for _, suffix := range [...]string{"Exception", "Error"} {
		for from := 0; ; {
			at := strings.Index(text[from:], suffix)
			if at < 0 {
				break
			}
			at += from
			from = at + len(suffix)
			if rest := text[from:]; rest == "" || rest == ":" || strings.HasPrefix(rest, ": ") || strings.HasPrefix(rest, " [") {
				for at > 0 && (isWordByte(text[at-1]) || text[at-1] == '.' || text[at-1] == '$') {
					at--
				}
				return at
			}
		}
	}
	return -1
}

// readThrown reads one exception with its frames, and leaves w on the line after them.
// It reports false, and keeps nothing, where no frames follow.
func readThrown(site *Site, w *walker, msg string) bool {
	thrown := w.Line
	var rest []logtext.Line
	for {
		if _, ok := w.nextText(); !ok || len(rest) == maxLead {
			return false
		}
		if isCallFrame(w.Text) {
			break
		}
		if exceptionStart(w.Text) >= 0 && indent(w.Text) <= indent(thrown.Text) && !strings.HasPrefix(message(w.Text), "---> ") {
			return false
		}
		rest = append(rest, w.Line)
	}
	for i := 1; i < len(site.Rows); i++ {
		site.Rows[i].Shown = false // of a chain, show the outermost and the root
	}
	site.setHead(thrown, msg)
	for i, line := range rest {
		if inner, ok := strings.CutPrefix(message(line.Text), "---> "); ok {
			site.setHead(line, inner)
		} else {
			quoted := i+1 < len(rest) && isPointer(rest[i+1].Text)
			site.addRow(Row{line, true, !quoted && !isComparison(line.Text) && !compares(msg)})
		}
	}
	site.readFrames(w)
	return true
}

// readFrames shows the first frame and the first of the project's own, and leaves w on the line after the last.
func (s *Site) readFrames(w *walker) {
	const searched = 30
	first, own := w.Number, false
	s.Identity = ""
	for ok := true; ok && (isCallFrame(w.Text) || hasAnyPrefix(message(w.Text), "Suppressed: ", "--- End of ", "... ")); _, ok = w.nextText() {
		text := message(w.Text)
		s.Last = w.Number
		if own || w.Number > first+searched {
			continue
		}
		if own = !isRuntimeFrame(text); own || w.Number == first {
			s.addRow(Row{Line: w.Line, Shown: true})
		}
		if !own {
			continue
		}
		s.InJenkins = isJenkinsFrame(text)
		if file, line, found := locationIn(text, ""); found {
			s.File = "" // the root's place says more than its wrapper's
			s.locate(file, line)
		}
		if !strings.Contains(s.Message, " ") {
			s.Identity = s.Message + " " + text
		}
	}
}

func isJenkinsFrame(text string) bool {
	return hasAnyPrefix(strings.TrimPrefix(text, "at "), "hudson.", "jenkins.", "io.jenkins.", "org.jenkinsci.", "org.csanchez.jenkins.", "com.cloudbees.", "PluginClassLoader for ")
}

func isCallFrame(text string) bool {
	text = message(text)
	return (hasAnyPrefix(text, "at ", "... ") || strings.Contains(text, ":in ")) && wording.IsFrame(text)
}
