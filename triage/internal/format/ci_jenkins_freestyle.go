package format

import "strings"

var jenkinsFreestyle = ciSystem{
	reader:     func(log Log) Reader { return &freestyle{log: log} },
	boundaries: []string{"Build step '"},
}

// freestyle reads the steps of a Jenkins freestyle or Maven job, and every Jenkins build's last line.
type freestyle struct {
	log Log
	// first is where the running build step began.
	first  int
	failed bool
	// publishing is set once the post-build actions have begun.
	publishing bool
}

// buildStep is a script that Jenkins wrote, or a build tool that it runs itself.
var buildStep = lazy(`(?:jenkins|hudson)\d+\.\w+|\b(?:mvn|ant|gradlew?|java)\b`)

func (*freestyle) Markers() []string {
	return []string{"$ ", "build step '", "finished: ", "build timed out", "build was aborted", "performing post build task", "recording test results", "archiving artifacts"}
}

func (f *freestyle) Read(at *Cursor) {
	text := at.Text
	switch {
	case at.Stream != "" && strings.HasPrefix(text, "$ ") && !f.failed && !f.publishing && buildStep.matches(text):
		// The workspace's name, as in "[app] $ /bin/sh -xe", reads as a stream.
		f.first = at.Number
		f.log.Begin(Part{Command: text[len("$ "):]})
	case strings.HasPrefix(text, "Build step '") && strings.HasSuffix(text, "marked build as failure"):
		f.fail(f.first)
	case strings.HasPrefix(text, "Build timed out") || text == "Build was aborted":
		f.fail(f.first)
	case strings.HasPrefix(text, "Build step '") && strings.Contains(text, "' changed build result to ") && !strings.HasSuffix(text, "SUCCESS"):
		// A publisher judges what any earlier step left behind.
		f.fail(1)
	case !f.failed && !f.publishing && !followsPipelineStep(*at) && hasAnyPrefix(text, "Performing Post build task", "Recording test results", "Archiving artifacts"):
		f.publishing = true
		f.log.Begin(Part{Role: Auxiliary})
	case text == "Finished: SUCCESS":
		f.finish(true)
	case text == "Finished: FAILURE" || text == "Finished: UNSTABLE" || text == "Finished: ABORTED":
		f.finish(false)
	}
}

func followsPipelineStep(at Cursor) bool {
	return at.Prev() && strings.HasPrefix(at.Text, "[Pipeline] ")
}

func (f *freestyle) fail(first int) {
	if !f.failed {
		f.failed = true
		f.log.End(Ending{Result: Failed, First: max(first, 1)})
		f.log.Begin(Part{Role: PostBuild})
		f.log.Outcome(false, FromCI)
	}
}

func (f *freestyle) finish(passed bool) {
	if !passed {
		f.fail(1)
	}
	f.log.Outcome(passed, FromCI)
	*f = freestyle{log: f.log}
}
