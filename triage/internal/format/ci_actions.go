package format

import "strings"

var gitHubActions = ciSystem{
	reader:     func(log Log) Reader { return &actions{log: log} },
	boundaries: []string{"##[group]Run ", "##[error]Process completed"},
	notices:    []string{"##["},
	markup:     []string{"##[endgroup]"},
}

// actions reads a GitHub Actions job's log.
type actions struct {
	log Log
	// step is the running one, which began on the line first.
	step  string
	first int
	// lastError is the line of the step's latest error annotation.
	lastError int
	// ended is set once the step's result has been given.
	ended bool
	// script is set where the step is a shell script, whose failure the runner reports itself.
	script       bool
	failed, post bool
}

const (
	// maxScript is the most lines of a step's script and settings that are skipped.
	maxScript = 1000
	// closingLines is how near its end an action says why it failed.
	closingLines = 3
)

func (*actions) Markers() []string {
	return []string{"##[group]run ", "##[error]", "post job cleanup.", "cleaning up orphan processes", "error: process completed with"}
}

func (a *actions) Read(at *Cursor) {
	text := at.Text
	switch {
	case strings.HasPrefix(text, "##[group]Run "):
		a.endStep(at)
		a.begin(at)
	case hasAnyPrefix(text, "##[error]Process completed with exit code", "Error: Process completed with exit code"):
		a.fail()
	case strings.Contains(text, "##[error]"):
		a.annotate(at)
	case text == "Post job cleanup.":
		a.endStep(at)
		a.step, a.first, a.post = "", at.Number, true
		a.log.Begin(Part{Role: PostBuild})
	case text == "Cleaning up orphan processes":
		a.endStep(at)
		a.log.Outcome(!a.failed, FromCI)
		*a = actions{log: a.log}
	}
}

func (a *actions) begin(at *Cursor) {
	a.step, a.first = strings.TrimPrefix(at.Text, "##[group]"), at.Number
	part := Part{Step: a.step, Command: strings.TrimPrefix(a.step, "Run ")}
	if a.post {
		part.Role = PostBuild
	}
	a.log.Begin(part)
	a.script = false
	for script := *at; script.Number < at.Number+maxScript && script.Next(); {
		a.script = a.script || strings.HasPrefix(script.Text, "shell: ")
		if strings.HasPrefix(script.Text, "##[") {
			if script.Text == "##[endgroup]" {
				a.log.Mark(script.Number, Quoted)
			}
			return
		}
	}
}

// annotate reads an error annotation. An action fails with one as its last line, but a
// problem matcher also makes them of lines in a step that passes.
func (a *actions) annotate(at *Cursor) {
	if a.script && !hasAnyPrefix(at.Text, "##[error]The ", "##[error]An error occurred trying to start") {
		return
	}
	a.lastError = at.Number
	const longestMessage = 40
	for ahead := *at; ahead.Number < at.Number+longestMessage; {
		if !ahead.Next() {
			a.failed = true
			a.log.Outcome(false, FromCI)
			return
		}
		switch {
		case strings.Contains(ahead.Text, "##[error]"):
			return
		case hasAnyPrefix(ahead.Text, "##[group]Run ", "Post job cleanup.", "Cleaning up orphan processes"):
			if ahead.Number-at.Number <= closingLines || !isDiagnostic(message(at.Text)) {
				a.lastError = ahead.Number
			}
			return
		}
	}
}

func (a *actions) fail() {
	if !a.post || !a.failed {
		a.log.End(Ending{Result: Failed, First: max(a.first, 1), Step: a.step})
	}
	a.failed, a.ended = true, true
	a.log.Outcome(false, FromCI)
}

func (a *actions) endStep(at *Cursor) {
	switch {
	case a.ended:
	case a.lastError == at.Number:
		a.fail()
	case a.lastError == 0:
		a.log.End(Ending{Result: Passed, First: a.first, Step: a.step})
	}
	a.ended, a.lastError = false, 0
}
