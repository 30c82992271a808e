package format

import "strings"

var travisCI = ciSystem{
	reader:     func(log Log) Reader { return &travis{log: log} },
	boundaries: []string{"travis_time:", `The command "`},
	notices:    []string{`The command "`},
	markup:     []string{"travis_"},
}

// travis reads a Travis CI job's log, and the "$ command" lines that other tools print too.
type travis struct {
	log Log
	// commands are those echoed since the last result.
	commands []echoed
	// lastResult is the line of the last result.
	lastResult int
}

type echoed struct {
	text string
	line int
}

const maxEchoed = 200

var travisResult = lazy(`" (?:exited with (\d+)\.|failed and exited with \d+ during .*|(failed\. Retrying, \d of \d\.|failed \d times\.))$`)

func (*travis) Markers() []string {
	return []string{"$ ", `the command "`, "done. your build exited", "no output has been received", "the job exceeded the maximum"}
}

func (t *travis) Read(at *Cursor) {
	text := at.Text
	switch {
	case strings.HasPrefix(text, "$ ") && at.Stream == "":
		if len(t.commands) == maxEchoed {
			t.commands = append(t.commands[:0], t.commands[maxEchoed/2:]...)
		}
		t.commands = append(t.commands, echoed{text[len("$ "):], at.Number})
		t.log.Begin(Part{Command: text[len("$ "):], Nested: true})
	case strings.HasPrefix(text, "Done. Your build exited with "):
		t.log.Outcome(strings.HasSuffix(text, " 0."), FromCI)
	case hasAnyPrefix(text, "No output has been received in the last", "The job exceeded the maximum"):
		t.log.End(Ending{Result: Failed})
		t.log.Outcome(false, FromCI)
	case strings.HasPrefix(text, `The command "`):
		t.readResult(at)
	}
}

func (t *travis) readResult(at *Cursor) {
	const longestCommand, longestResult = 60, 100
	var found []string
	end := *at // a command may span lines
	for ; ; end.Next() {
		if found = travisResult.groups(end.Text[max(0, len(end.Text)-longestResult):]); found != nil {
			break
		}
		if next := end; !next.Next() || end.Number > at.Number+longestCommand || isBoundary(next.Text) {
			return
		}
	}
	ending := Ending{Result: Failed, First: t.start(strings.TrimSuffix(strings.TrimPrefix(at.Text, `The command "`), found[0]))}
	if end.Number > at.Number {
		t.log.Mark(end.Number, Quoted)
	}
	switch {
	case found[1] == "0":
		ending.Result = Passed
	case found[2] != "":
		t.log.End(Ending{Result: Retried, First: ending.First})
		return
	case found[1] == "":
		t.log.Outcome(false, FromCI)
	}
	t.log.End(ending)
	t.commands, t.lastResult = t.commands[:0], at.Number
}

// start finds the line on which a command was echoed.
func (t *travis) start(command string) int {
	command = strings.TrimSpace(strings.TrimPrefix(command, "eval "))
	for i := len(t.commands) - 1; i >= 0; i-- {
		if strings.TrimSpace(t.commands[i].text) == command {
			return t.commands[i].line
		}
	}
	if n := len(t.commands); n > 0 && t.lastResult == 0 {
		return t.commands[n-1].line
	}
	return t.lastResult + 1
}
