package format

import (
	"slices"
	"strings"
)

// mark is an F or an E in a session's progress. Where no summary lists the tests, it gives one's file.
type mark struct{ verdict, file string }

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
			marks = append(marks, mark{verdict: "FAILED"})
		case 'E':
			marks = append(marks, mark{verdict: "ERROR"})
		}
	}
	return marks
}

// useMarks gives files to the tests that still lack them, if there are as many marks as tests.
func (r *pytestRun) useMarks() {
	for _, status := range [...]string{"FAILED", "ERROR"} {
		tests := slices.DeleteFunc(slices.Clone(r.unnamed), func(u unnamedTest) bool { return u.status != status })
		marks := slices.DeleteFunc(slices.Clone(r.marks), func(m mark) bool { return m.verdict != status })
		for i, u := range tests {
			if len(marks) == len(tests) && u.name != "" {
				r.list(u.test, 0, marks[i].file+"::"+u.name)
			}
		}
	}
}
