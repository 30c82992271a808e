package format

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/text/logtext"
)

// announcement is a failure that -v printed as it happened. It is all that is known
// of the test's id where there is no summary, and of the failure where the run was killed.
type announcement struct {
	line       logtext.Line
	status, id string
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
			return announcement{status: status, id: id}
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
	return announcement{status: status[1:], id: id}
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
		if r.complete(found.status, found.id) || r.listed > 0 {
			continue
		}
		site := &Site{Kind: TestFailure, First: found.line.Number, Stream: r.stream, Test: &Test{}, Identity: found.id}
		site.NoMessage, site.Finished = true, true
		r.list(site.Test, found.line.Number, found.id)
		site.setHead(found.line, "")
		r.log.Add(site)
	}
}

// mark is an F or an E in a session's progress. Where no summary lists the tests, it gives one's file.
type mark struct{ status, file string }

var progressRow = lazy(`^([.FEsxXR]+)(?: +\[[ \d/%]+\])?$`)

// marksAbove reads back to the start of the session, once.
func (s *session) marksAbove(at *Cursor) []mark {
	if s.first == 0 || s.marksRead {
		return nil
	}
	s.marksRead = true
	var marks []mark
	named := 0
	for above := *at; above.Number > s.first && above.Prev() && len(marks) < maxAnnounced; {
		if strings.Contains(above.Text, "::") {
			return nil // -v gives whole ids
		}
		if above.Stream != at.Stream {
			continue
		}
		file, row, _ := strings.Cut(above.Text, " ")
		if !strings.HasSuffix(file, ".py") { // a long row, or one that a test printed into, goes on with no file before it
			file, row = "", above.Text
		}
		if letters := groupsIf(progressRow, row, "F", "E"); letters != nil {
			marks = appendMarks(marks, letters[1])
		}
		for ; file != "" && named < len(marks); named++ {
			marks[named].file = file
		}
	}
	slices.Reverse(marks[:named])
	return marks[:named]
}

// appendMarks reads a row from its end.
func appendMarks(marks []mark, letters string) []mark {
	for _, letter := range slices.Backward([]byte(letters)) {
		switch letter {
		case 'F':
			marks = append(marks, mark{status: "FAILED"})
		case 'E':
			marks = append(marks, mark{status: "ERROR"})
		}
	}
	return marks
}

// useMarks gives files to the tests that still lack them, if there are as many marks as tests.
func (r *pytestRun) useMarks() {
	for _, status := range [...]string{"FAILED", "ERROR"} {
		tests := slices.DeleteFunc(slices.Clone(r.unnamed), func(u unnamedTest) bool { return u.status != status })
		marks := slices.DeleteFunc(slices.Clone(r.marks), func(m mark) bool { return m.status != status })
		for i, u := range tests {
			if len(marks) == len(tests) && u.name != "" {
				r.list(u.test, 0, marks[i].file+"::"+u.name)
			}
		}
	}
}
