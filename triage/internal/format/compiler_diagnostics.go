package format

import (
	"strings"

	"github.com/citriage/citriage/triage/internal/wording"
)

// diagnostics reads the errors of compilers and linters.
type diagnostics struct{ log Log }

var (
	// sourcelessError is an error that names no place, or names it in its own way.
	sourcelessError = lazy(`^(?:(?:\S+ ?: )?(?:fatal )?error (?:LNK|CS|MSB|TS)\d+: .*|.*\): undefined reference to .*|Undefined symbols for architecture .*)`)
	// oldStyleLocation is how older Kotlin and GHC write a place.
	oldStyleLocation = lazy(`^(\S+\.(?:kts?|l?hs)): ?\((\d+), ?\d+\)(?:-\(\d+,\d+\))?: ?(.*)`)
)

func (*diagnostics) Markers() []string {
	return []string{
		"error", "--> ", "e: /", "e: file:", "✖  ", "! ", "): undefined reference to", "undefined symbols for", ".go:", "hs:", "❌ ",
		": c: ", ": r: ", ": w: ", ": e: ", ": f: ", "- sc", "^ sc", "[warn] code style issues",
	}
}

func (d *diagnostics) Read(at *Cursor) {
	if d.log.Marked() {
		return
	}
	draft := readDiagnostic(at, &Site{Kind: Compile, First: at.Number, Stream: at.Stream})
	if draft == nil {
		return
	}
	site := new(*draft) // most lines get no further, and so cost no allocation
	depth := indent(at.Text)
	for w, shown := walkFrom(at), len(site.Rows); shown < maxRows; shown++ {
		blanks, ok := w.nextText()
		// Only tsc sets the quoted code apart.
		if !ok || blanks > 0 && (w.Number > at.Number+2 || !isPointer(w.peek())) || !continuesDiagnostic(w, depth) {
			break
		}
		text := message(w.Text)
		if file, line, ok := arrowPlace(text); ok {
			site.locate(file, line)
		}
		if w.Number == at.Number+1 && emptyLabel.matches(site.Message) {
			site.Message, site.Identity = text, site.Identity+" "+text
		}
		namesLint := strings.HasPrefix(text, "= ") && (strings.Contains(text, "clippy") || strings.HasSuffix(text, "implied by `-D warnings`"))
		if namesLint {
			site.Kind = Lint
		}
		site.addRow(Row{w.Line, shown < shownRows-2, !namesLint && !wording.IsSource(text) && !isPointer(w.peek())})
	}
	d.log.Add(site)
	d.log.Mark(site.Last, InSite)
}

// emptyLabel matches a label whose message starts on the next line.
var emptyLabel = lazy(`^(?:error:(?: \[.*\])?)?$`)

// readDiagnostic reads a diagnostic's first line into site, or returns nil.
func readDiagnostic(at *Cursor, site *Site) *Site {
	text := message(at.Text)
	switch {
	case text == "":
		return nil
	case strings.HasPrefix(text, "--> "):
		return readLintArrow(at, site)
	case text[0] == '^':
		return readShellCheck(at, site)
	case isDigit(text[0]) && eslintRow.matches(text):
		return readESLintRow(at, site)
	case strings.HasPrefix(at.Text, "[warn] Code style issues found"):
		return readPrettier(at, site)
	case hasAnyPrefix(at.Text, "Error: ", "Error (warning "):
		return readOCaml(at, site)
	case readLocated(at, site):
	case strings.HasPrefix(text, "error") && strings.HasPrefix(walkFrom(at).peek(), "--> "), isTeXError(at):
		site.setHead(at.Line, text)
	case strings.HasPrefix(text, "error: linking with "):
		site.setHead(at.Line, text)
	case hasSourcelessWord(text) && sourcelessError.matches(text):
		if above := walkFrom(at); above.previous() && strings.Contains(above.Text, "n function `") {
			site.addRow(Row{Line: above.Line, Shown: true})
		}
		site.setHead(at.Line, text)
	default:
		return nil
	}
	return site
}

// readLocated reads a line that starts with a file and a line number, and reports whether it is an error.
func readLocated(at *Cursor, site *Site) bool {
	body, tagged := wording.Untag(at.Text)
	text := strings.TrimSpace(body)
	for _, mark := range [...]string{"e: ", "❌ "} {
		if rest, ok := strings.CutPrefix(text, mark); ok && (mark != "e: " || hasAnyPrefix(rest, "/", "file:")) {
			text, tagged = strings.TrimSpace(rest), true
		}
	}
	file, line, msg, ok := cutPlace(text)
	switch {
	case !ok:
		return false
	case len(msg) > 2 && msg[1] == ':' && strings.Contains(text, ": "+msg[:3]) && rubocopSays.matches(msg):
		site.Kind = Lint
	case strings.HasSuffix(file, ".go"):
		ok = isGoError(at, msg)
	case strings.HasSuffix(file, "hs") && msg == "" && strings.Contains(text, "hs:"):
		ok = isOldGHCError(at)
	default:
		// Surefire's summary writes a test's name and line as if they were a place.
		ok = saysError(msg) || tagged && !isNote(msg) && at.Text[0] != '#' && at.Text[0] != ':' && (indent(at.Text) == 0 || strings.ContainsAny(file, `/\`))
	}
	if !ok {
		return false
	}
	if !isOwnFile(file) {
		site.keepInstantiation(at)
	}
	site.locate(file, line)
	site.Identity = text
	site.setHead(at.Line, msg)
	return true
}

func cutPlace(text string) (file string, line int, msg string, ok bool) {
	if strings.Contains(text, ": (") || strings.Contains(text, "hs:(") {
		if found := oldStyleLocation.groups(text); found != nil {
			return found[1], number(found[2]), found[3], true
		}
	}
	return wording.CutLocation(text)
}

// keepInstantiation shows the project's line that led GCC to an error in a library's template.
func (s *Site) keepInstantiation(at *Cursor) {
	if above := walkFrom(at); above.previous() && strings.HasSuffix(above.Text, "required from here") {
		file, line, _ := wording.Location(message(above.Text))
		s.locate(file, line)
		s.addRow(Row{Line: above.Line, Shown: true})
	}
}

// isOldGHCError reports a place with no label, as GHC printed its errors before version 8.
func isOldGHCError(at *Cursor) bool {
	w := walkFrom(at)
	return indent(at.Text) == 0 && w.next() && indent(w.Text) > 0 && !strings.HasPrefix(message(w.Text), "Warning")
}

// isTeXError reports a line with TeX's "!" that names its kind, or is followed by the input line.
func isTeXError(at *Cursor) bool {
	const reach = 8
	if !strings.HasPrefix(at.Text, "! ") {
		return false
	}
	for w := walkFrom(at); w.Number < at.Number+reach && w.next(); {
		if len(w.Text) > 2 && strings.HasPrefix(w.Text, "l.") && isDigit(w.Text[2]) {
			return true
		}
	}
	return hasAnyPrefix(at.Text, "! LaTeX Error", "! Undefined control") || strings.HasPrefix(at.Text, "! Package ") && strings.Contains(at.Text, " Error: ")
}

// hasSourcelessWord looks for capitals, which are rare, so that the search is quick.
func hasSourcelessWord(text string) bool {
	return strings.HasPrefix(text, "Undefined symbols") || strings.Contains(text, "): undefined reference to") ||
		strings.Contains(text, "LNK") || strings.Contains(text, "CS") || strings.Contains(text, "MSB") || strings.Contains(text, "TS")
}

func isDiagnostic(text string) bool {
	_, _, ok := wording.Location(text)
	return ok || strings.HasPrefix(text, "--> ") || eslintRow.matches(text)
}

func saysError(msg string) bool {
	rest, ok := strings.CutPrefix(strings.TrimPrefix(msg, "fatal "), "error")
	return ok && (rest == "" || rest[0] == ':' || rest[0] == '[' || len(rest) > 2 && rest[0] == ' ' && ('A' <= rest[1] && rest[1] <= 'Z' || rest[1] == '#'))
}

func isNote(msg string) bool { return hasAnyPrefix(msg, "note", "warning") }

// isGoError tells the Go compiler's errors, which have no label, by their "# package" heading.
func isGoError(at *Cursor, msg string) bool {
	if indent(at.Text) > 0 || msg == "" {
		return false
	}
	const longestList = 12
	for w := walkFrom(at); w.Number > at.Number-longestList && w.previous(); {
		if text := message(w.Text); !strings.Contains(text, ".go:") && indent(w.Text) == 0 {
			return strings.HasPrefix(text, "# ") && !strings.Contains(text[2:], ": ")
		}
	}
	return false
}

func arrowPlace(text string) (file string, line int, ok bool) {
	if place, isArrow := strings.CutPrefix(text, "--> "); isArrow {
		return wording.Location(place)
	}
	return "", 0, false
}

// continuesDiagnostic reports quoted source, carets and notes.
func continuesDiagnostic(w walker, depth int) bool {
	text := message(w.Text)
	if _, _, msg, located := wording.CutLocation(text); located {
		return strings.HasPrefix(msg, "note")
	}
	if text[0] <= '9' && eslintRow.matches(text) {
		return false
	}
	return wording.IsSource(text) || isPointer(text) || hasAnyPrefix(text, "|", "--> ", "= ", "help: ", "note: ", "l.", "^-", "(Using Ruby") ||
		indent(w.Text) > depth && Classify(text).Kind != wording.Progress || isPointer(w.peek())
}
