package format

import (
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
)

// announcement is a failure that -v printed as it happened. It is all that is known
// of the test's id where there is no summary, and of the failure where the run was killed.
type announcement struct {
	line        logtext.Line
	verdict, id string
}

const maxAnnounced = 1000

// announcedID returns the id in "id FAILED [ 50%]" or in xdist's "[ 50%] FAILED id".
func announcedID(text string) string { return readAnnouncement(text).id }

func readAnnouncement(text string) announcement {
	if len(text) > patternLimit || !strings.Contains(text, ".py::") {
		return announcement{}
	}
	if _, rest, ok := strings.Cut(text, "%] "); ok && text[0] == '[' {
		if status, id, _ := strings.Cut(rest, " "); status == "FAILED" || status == "ERROR" {
			return announcement{verdict: status, id: id}
		}
		return announcement{}
	}
	if at := strings.LastIndex(text, " ["); at > 0 && strings.HasSuffix(text, "%]") {
		text = strings.TrimRight(text[:at], " ")
	}
	at := max(strings.LastIndexByte(text, ' '), 0)
	id, status := text[:at], text[at:]
	if name, _, _ := strings.Cut(id, "["); status != " FAILED" && status != " ERROR" || strings.Contains(name, " ") {
		return announcement{}
	}
	return announcement{verdict: status[1:], id: id}
}

// isWorker reports the name of one of xdist's processes.
func isWorker(name string) bool {
	number, ok := strings.CutPrefix(name, "gw")
	return ok && number != "" && strings.Trim(number, "0123456789") == ""
}

// withoutWorker returns the stream in which xdist printed a worker's name.
func withoutWorker(stream string) string {
	if at := strings.LastIndex(stream, "gw"); at >= 0 && isWorker(stream[at:]) {
		return stream[:at]
	}
	return stream
}

func (r *pytestRun) readProgress(at *Cursor) {
	found := readAnnouncement(at.Text)
	if found.id == "" {
		return
	}
	r.log.Mark(at.Number, Quoted)
	if found.line = at.Line; len(r.announced) < maxAnnounced {
		r.announced = append(r.announced, found)
	}
}

// forgetAnnouncements forgets what was announced, if the totals show that a later attempt passed.
func (r *pytestRun) forgetAnnouncements(totals string) {
	if !countsFailures(totals) {
		r.announced = nil
	}
}

// useAnnouncements does the work of a summary that never came, or that -r kept short.
func (r *pytestRun) useAnnouncements() {
	for _, found := range r.announced {
		if r.complete(found.verdict, found.id) || r.listed > 0 {
			continue
		}
		site := &Site{Kind: TestFailure, First: found.line.Number, Stream: r.stream, Test: &Test{}, Identity: found.id}
		site.NoMessage, site.Finished = true, true
		r.list(site.Test, found.line.Number, found.id)
		site.setHead(found.line, "")
		r.log.Add(site)
	}
}
