package format

import (
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
)

// stackDump reads the stacks of all threads, which Python prints when it crashes and pytest-timeout when a test hangs.
type stackDump struct{ log Log }

const timeoutBanner = "+++++ Timeout +++++"

func (*stackDump) Markers() []string {
	return []string{"fatal python error: ", "windows fatal exception: ", timeoutBanner}
}

func (d *stackDump) Read(at *Cursor) {
	start := max(strings.Index(at.Text, "Fatal Python error: "), strings.Index(at.Text, "Windows fatal exception: "))
	switch {
	case start >= 0 && !d.log.Marked():
		d.readCrash(at, at.Text[start:])
	case strings.Contains(at.Text, timeoutBanner) && !d.log.Marked():
		d.readTimeout(at)
	}
}

// readCrash shows where the thread that crashed was: its innermost frame, and the innermost in the project.
func (d *stackDump) readCrash(at *Cursor, msg string) {
	site := &Site{Kind: Crash, First: at.Number, Stream: at.Stream}
	site.setHead(at.Line, msg)
	current, innermost := false, false
	for w := walkFrom(at); w.Number < at.Number+maxBody; site.Last = w.Number {
		_, ok := w.nextText()
		text := message(w.Text)
		if !ok || !hasAnyPrefix(text, "Thread 0x", "Current thread", "Stack (most", "File ", "Extension modules", "Python runtime state", "Binary file", "Garbage-collecting", "<", "...") {
			break
		}
		file, line, isFrame := cutFrame(text)
		switch {
		case !isFrame && hasAnyPrefix(text, "Current thread", "Stack (most", "Thread 0x"):
			current, innermost = text[0] != 'T', true
		case isFrame && current && site.File == "" && (innermost || isOwnScript(file)):
			site.addRow(Row{Line: w.Line, Shown: true})
			if innermost {
				site.Identity = msg + " " + text
			}
			if innermost = false; isOwnScript(file) {
				site.locate(file, line)
			}
		}
	}
	d.log.Add(site)
	d.log.Mark(site.Last, InSite)
}

// readTimeout shows the last statement of the project that the main thread reached.
func (d *stackDump) readTimeout(at *Cursor) {
	const longest = 2000
	site := &Site{Kind: Exception, First: at.Number, Stream: at.Stream}
	site.setHead(at.Line, "Timeout")
	var frame, source logtext.Line
	main, w := false, walkFrom(at)
	for w.next() && w.Number < at.Number+longest && !strings.Contains(w.Text, timeoutBanner) {
		if file, line, ok := cutFrame(strings.TrimSpace(w.Text)); ok && main && isOwnScript(file) {
			frame, site.File, site.Line = w.Line, file, line
		} else if w.Number == frame.Number+1 {
			source = w.Line
		} else if title, ok := banner(w.Text, '~'); ok {
			main = strings.HasPrefix(title, "Stack of MainThread")
		}
	}
	if w.Number == at.Number || !strings.Contains(w.Text, timeoutBanner) {
		return
	}
	if frame.Number > 0 && source.Number > frame.Number {
		site.addRow(Row{Line: frame, Shown: true})
		site.addRow(Row{Line: source, Shown: true})
		site.Identity = "Timeout " + source.Text
	}
	site.Last = w.Number
	d.log.Add(site)
	d.log.Mark(site.Last, InSite)
}
