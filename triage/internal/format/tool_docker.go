package format

import "strings"

// docker reads the steps of an image build, by BuildKit or the classic builder.
type docker struct {
	log Log
	// started holds the first line of each running BuildKit step.
	started map[string]int
	// classic is the first line of the classic builder's running step.
	classic int
}

const maxDockerSteps = 1000

var classicStep = lazy(`^Step \d+/\d+ : (.*)`)

func (*docker) Markers() []string {
	return []string{"] run ", " done ", " error: ", " canceled", " > [", " : run ", "returned a non-zero code"}
}

func (d *docker) Read(at *Cursor) {
	text := at.Text
	switch {
	case len(text) > 3 && text[0] == '#' && isDigit(text[1]):
		step, rest, _ := strings.Cut(text, " ")
		d.readBuildKit(step, rest, at.Number)
	case strings.HasPrefix(text, " > [") && d.started != nil:
		d.skipReplay(at)
	case strings.HasPrefix(text, "Step ") && strings.Contains(text, " : RUN ") && classicStep.matches(text):
		if d.classic > 0 {
			d.log.Recovered(d.classic)
		}
		d.classic = at.Number
		d.log.Begin(Part{Command: classicStep.groups(text)[1], Nested: true})
		d.log.Mark(at.Number, Quoted)
	case strings.HasPrefix(text, "The command '") && strings.Contains(text, "returned a non-zero code"):
		d.log.End(Ending{Result: ToolFailed})
		d.classic = 0
	}
}

func (d *docker) readBuildKit(step, rest string, line int) {
	first, running := d.started[step]
	switch {
	case strings.HasPrefix(rest, "[") && strings.Contains(rest, "] RUN "):
		if d.started == nil || len(d.started) >= maxDockerSteps {
			d.started = map[string]int{}
		}
		if !running {
			d.started[step] = line
		}
		d.log.Mark(line, Quoted)
	case !running:
	case strings.HasPrefix(rest, "DONE ") || rest == "CANCELED":
		d.log.End(Ending{Result: Passed, First: first, Stream: step})
		delete(d.started, step)
	case strings.HasPrefix(rest, "ERROR: "):
		d.log.End(Ending{Result: Failed, First: first, Stream: step})
		delete(d.started, step)
	}
}

// skipReplay marks the failed step's last lines, which BuildKit prints again between rules.
func (d *docker) skipReplay(at *Cursor) {
	const longestReplay = 60
	w := walkFrom(at)
	for w.Number < at.Number+longestReplay && w.next() {
		if w.Text == "------" {
			d.log.Mark(w.Number, Output)
			return
		}
	}
}
