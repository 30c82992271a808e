package jenkins

import (
	"bytes"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
)

const (
	maxHintBytes = 1024
	maxMentions  = 1000
)

// logHints gathers, from a log that streams by, what only the log tells: the builds
// that this one started, and why it was aborted. Any script can print such lines,
// so a mention is only a hint of where to ask.
type logHints struct {
	mentions []mention
	ending   ci.Ending
	// partial is the start of a line that has not ended yet.
	partial []byte
}

// mention names a build by display names, as in "acme » widgets #5".
type mention struct {
	name   string
	result string
}

func (h *logHints) scan(p []byte) {
	first, last := bytes.IndexByte(p, '\n'), bytes.LastIndexByte(p, '\n')
	if first >= 0 {
		h.keep(p[:first])
		h.readLine(h.partial)
		h.partial = h.partial[:0]
		for line := range bytes.Lines(p[first+1 : last+1]) {
			h.readLine(line[:len(line)-1])
		}
	}
	h.keep(p[last+1:])
}

func (h *logHints) keep(p []byte) {
	h.partial = append(h.partial, p[:min(len(p), maxHintBytes+1-len(h.partial))]...)
}

func (h *logHints) readLine(line []byte) {
	if len(line) > maxHintBytes || len(line) == 0 {
		return
	}
	line = withoutPrefixes(line)
	// Nearly every line ends here, before any text is copied.
	if !mayBeHint(line) {
		return
	}
	text := strings.TrimSpace(string(line))
	if name, found := strings.CutPrefix(text, "Starting building: "); found {
		h.mention(name, "")
	} else if name, result, found := strings.Cut(text, " completed: "); found && isResult(result) {
		h.mention(strings.TrimPrefix(name, "Build "), result)
	} else if ending := endingOf(text); ending != "" {
		h.ending = ending
	}
}

// withoutPrefixes drops a timestamp and a parallel branch's name, each in brackets.
func withoutPrefixes(line []byte) []byte {
	for bytes.HasPrefix(line, []byte("[")) {
		_, rest, found := bytes.Cut(line, []byte("] "))
		if !found {
			break
		}
		line = rest
	}
	return line
}

func mayBeHint(line []byte) bool {
	return len(line) >= 6 && slices.Contains([]string{"Starti", "Build ", "Aborte", "Supers", "Timeou"}, string(line[:6]))
}

func endingOf(line string) ci.Ending {
	switch {
	case strings.HasPrefix(line, "Aborted by "):
		return ci.Stopped
	case strings.HasPrefix(line, "Superseded by "):
		return ci.Superseded
	case strings.HasPrefix(line, "Build timed out"), line == "Timeout has been exceeded":
		return ci.TimedOut
	}
	return ""
}

func (h *logHints) mention(name, result string) {
	i := slices.IndexFunc(h.mentions, func(m mention) bool { return m.name == name })
	switch {
	case i >= 0 && result != "":
		h.mentions[i].result = result
	case i < 0 && len(h.mentions) < maxMentions:
		h.mentions = append(h.mentions, mention{name, result})
	}
}

// ref takes the display names for the real ones, as they mostly are.
func (m mention) ref() (at ref, ok bool) {
	i := strings.LastIndex(m.name, " #")
	if i < 0 {
		return ref{}, false
	}
	// A build's display name may go on after its number.
	number, _, _ := strings.Cut(m.name[i+2:], " ")
	for name := range strings.SplitSeq(m.name[:i], " » ") {
		at.job = append(at.job, itemName(name))
	}
	at.run = parseRun(number)
	return at, at.valid() && at.number() > 0
}
