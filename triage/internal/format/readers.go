package format

import (
	"slices"

	"github.com/citriage/citriage/triage/internal/wording"
)

// ciSystems registers the CI systems. Each is declared in a ci_ file, which holds all that is known of it.
var ciSystems = []ciSystem{jenkinsFreestyle, jenkinsPipeline, gitHubActions, travisCI}

// ciSystem describes the logs of one CI system. Its lists hold the starts of lines.
type ciSystem struct {
	reader func(Log) Reader
	// boundaries end whatever a tool was printing, so no reader reads ahead past one.
	boundaries []string
	// notices are what the system says itself. They give no reason, however much they sound like one.
	notices []string
	// markup means nothing to a person. It is no reason either, and is left out of excerpts.
	markup []string
}

// Readers returns new readers in the order in which they see a line: those of steps, which see
// marked lines too, and then those of sites, of which the first to mark a line has it.
func Readers(log Log) []Reader {
	var readers []Reader
	for _, system := range ciSystems {
		readers = append(readers, system.reader(log))
	}
	headers, failed := &unittest{log: log}, &testIndex{}
	return slices.Concat(readers,
		[]Reader{&tox{log: log}, &docker{log: log}, &buildTools{log: log}, &retries{log: log}},
		[]Reader{&pytest{log: log}, headers, &traceback{log: log, tests: headers}, &stackDump{log}, &goTest{log: log}},
		[]Reader{&numbered{log, failed}, &summaries{log: log, tests: failed}, &ava{log: log}, &passes{log}},
		shapeReaders(log, failed),
		[]Reader{&diagnostics{log: log}, &stackTrace{log: log}})
}

// Classify is wording.Classify, but knows the lines that CI systems print themselves.
func Classify(text string) wording.Class {
	if isFromCI(message(text)) {
		return wording.Class{Kind: wording.Wrapper}
	}
	return wording.Classify(text)
}

func isFromCI(text string) bool {
	return slices.ContainsFunc(ciSystems, func(s ciSystem) bool { return hasAnyPrefix(text, s.notices...) || hasAnyPrefix(text, s.markup...) })
}

// IsMarkup reports a line that a CI system prints for itself.
func IsMarkup(text string) bool {
	return slices.ContainsFunc(ciSystems, func(s ciSystem) bool { return hasAnyPrefix(text, s.markup...) })
}

// isBoundary reports a line of a CI system, or of tox or npm, that follows a command's output.
func isBoundary(text string) bool {
	for i := range ciSystems {
		if hasAnyPrefix(text, ciSystems[i].boundaries...) {
			return true
		}
	}
	return hasAnyPrefix(text, "ERROR: InvocationError", "npm ERR! Test failed")
}
