// Package format reads the structure of logs: steps and their results, failed
// tests, exceptions and diagnostics. Its readers never see rules.
package format

import (
	"sync"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/internal/text/match"
)

// Cursor stands on the line that a reader is shown. A reader moves only copies of it.
type Cursor = logtext.Cursor

// Reader recognises one format.
type Reader interface {
	// Markers are literals, in any letter case. Read must do nothing on a line
	// that has none, unless the reader follows the log.
	Markers() []string
	Read(at *Cursor)
}

// Finisher is a reader that may hold a site when a step or the log ends.
type Finisher interface{ Finish() }

// Log receives what readers find. Each call is about the line being read.
type Log interface {
	// Begin starts a new part of the log on this line.
	Begin(Part)
	// End gives the result of the lines up to this one.
	End(Ending)
	// Settle gives a step's result after the fact.
	Settle(step string, passed bool)
	// Ran says that a step is over, and whether it is sure to have passed.
	Ran(step string, sure bool)
	// Conclude gives the whole log's outcome. A tool's word counts only at the end of the log.
	Conclude(passed, fromCI bool)
	// GotPast says that a tool carried on after the lines since first.
	GotPast(first int)
	// Retry says that the lines just before are being tried again.
	Retry()

	// Add takes a failure site, which may lie ahead of this line.
	Add(*Site)
	// Cover keeps other readers of sites from this line, up to the line last.
	Cover(last int, depth Depth)
	// Covered reports whether this line is under a cover.
	Covered() bool
	// Follow asks for every line, or ends that.
	Follow(on bool)
}

// Depth says which rules see a covered line.
type Depth uint8

// The depths of cover.
const (
	// Claimed lines belong to a site, which any rule may name.
	Claimed Depth = iota + 1
	// Aside lines, such as captured output, are for users' rules only.
	Aside
	// Quoted lines, such as source code and skips, are for no rule.
	Quoted
)

// Role says what a part of the log is for.
type Role uint8

// The roles of a part.
const (
	// Command is the build's own work.
	Command Role = iota
	// Chore is a step that seldom fails, such as an echo or an upload.
	Chore
	// Aftermath runs whatever the result is.
	Aftermath
)

// Part is a run of lines, most often one command's output.
type Part struct {
	Step, Command, Reproduce string
	Role                     Role
	// Shell is set where a command starts, but is not shown.
	Shell bool
	// Within keeps the step and the way to reproduce it from the part before.
	Within bool
}

// Result is how some lines ended.
type Result uint8

// The results of an ending.
const (
	Passed Result = iota + 1
	Failed
	// Stopped is a failure of an inner tool, which its caller may yet get past.
	Stopped
	// Retried is a failed attempt that another one follows.
	Retried
)

// Ending is the result of the lines from First on.
type Ending struct {
	Result Result
	// First is zero for the present part alone.
	First int
	// Stream limits the result to one parallel branch.
	Stream          string
	Step, Reproduce string
}

// Steps returns the readers of steps and results. They see covered lines too.
func Steps(log Log) []Reader {
	return []Reader{
		&freestyle{log: log}, &pipeline{log: log}, &actions{log: log}, &travis{log: log}, &tox{log: log},
		&docker{log: log}, &buildTools{log: log}, &retries{log: log},
	}
}

// Sites returns the readers of failure sites. The first to cover a line has it.
func Sites(log Log) []Reader {
	tests := &unittest{log: log}
	failed := &ledger{}
	readers := []Reader{&pytest{log: log}, tests, &traceback{log: log, tests: tests}, &stackDump{log}, &goTest{log: log}, &numbered{log, failed}, &summaries{log: log, tests: failed}}
	readers = append(readers, &ava{log: log}, &passes{log})
	readers = append(readers, shapeReaders(log, failed)...)
	return append(readers, &diagnostics{log: log}, &stackTrace{log: log})
}

// pattern is a regular expression that is compiled on first use.
type pattern func() *match.Pattern

func lazy(expr string) pattern {
	return sync.OnceValue(func() *match.Pattern { return match.MustRegex(expr) })
}

// patternLimit is the longest line that a reader's pattern is tried on.
const patternLimit = 2000

func (p pattern) matches(text string) bool { return len(text) <= patternLimit && p().Match(text) }

// groups returns the match and its groups, or nil.
func (p pattern) groups(text string) []string {
	if len(text) > patternLimit {
		return nil
	}
	return p().Groups(text)
}

// named returns the first group of that name that took part in a match.
func (p pattern) named(groups []string, name string) string {
	for i, candidate := range p().GroupNames() {
		if candidate == name && groups[i] != "" {
			return groups[i]
		}
	}
	return ""
}
