// Package format reads the structure of logs: steps and their results, failed
// tests, exceptions and diagnostics. Its readers never see rules.
//
// This file is the contract between readers and the analysis. The others hold one
// reader each, and are named by family: ci_, tool_, python_, test_, compiler_, crash_.
package format

import (
	"github.com/citriage/citriage/internal/text/logtext"
)

// Cursor stands on the line that a reader is shown. A reader may move copies of it,
// up to logtext.Reach each way, and must not keep one after Read returns.
type Cursor = logtext.Cursor

// Reader recognises one format. Each analysis makes its own, so it may keep state, within a bound.
type Reader interface {
	// Markers are lower-case literals. The reader is shown each line that holds one, in any
	// letter case, and may be shown any other: there, Read must do nothing. It is called on a
	// reader that has no Log. Tests hold every reader to this by showing it every line.
	Markers() []string
	// Read is shown lines in order, without their timestamps and stream prefixes.
	Read(at *Cursor)
}

// Follower is a Reader whose blocks are too long to read ahead in.
type Follower interface {
	// Following reports whether it is in a block. It is then shown every line.
	Following() bool
	// Finish adds the site that it holds, and leaves the block. It is called when a step or the log ends.
	Finish()
}

// Log receives what readers find. Each call is about the line being read.
//
// A log is a run of parts, each most often one command's output. One part is always
// open. A failure is made of the parts that an End with the result Failed takes in, and
// causes are sought only there; where no reader reports one, the whole log is the failure.
type Log interface {
	// Begin closes the open part before this line, and opens another.
	Begin(Part)
	// End gives the result of the parts up to this line. The next part is like the last, until a Begin.
	End(Ending)
	// StepResult is for a result that comes apart from the step's lines, as in a summary. Passed
	// and Skipped drop the parts that Begin gave that step, and Failed makes a failure of them.
	// Unknown says only that the step is over: it counts as passed if every cause comes later.
	StepResult(step string, result Result)
	// Outcome says how the whole build ended. The CI system's last word holds. A
	// tool's holds only where there is none, and only if the log ends soon after it.
	Outcome(passed bool, from Source)
	// Recovered says that a tool succeeded after the lines since first, which makes their
	// errors unlikely causes, failed tests apart. Zero means the open part, after its last failed item.
	Recovered(first int)
	// Retrying says that the errors just before this line are being tried again.
	Retrying()

	// Add takes a site, which may begin before this line and end after it. The reader should Mark its lines.
	Add(*Site)
	// Mark accounts for this stream's lines from here to last. They are no candidates by themselves.
	Mark(last int, as Region)
	// Marked reports whether this line is accounted for. A reader of sites must then leave it alone.
	Marked() bool
}

// Region says which rules see marked lines. Where marks overlap, the greatest holds.
type Region uint8

// The kinds of region.
const (
	// InSite lines belong to a site, which any rule may name.
	InSite Region = iota + 1
	// Output lines, such as a test's captured output, are for users' trusted rules only.
	Output
	// Quoted lines, such as source code and skips, are for no rule.
	Quoted
)

// Source says who tells of an outcome.
type Source bool

// The sources of an outcome.
const (
	FromCI   Source = true
	FromTool Source = false
)

// Role says what a part of the log is for.
type Role uint8

// The roles of a part, from the likeliest to hold a cause.
const (
	// Command is the build's own work.
	Command Role = iota
	// Auxiliary is a step that seldom fails, such as an echo or an upload.
	Auxiliary
	// PostBuild runs whatever the result is.
	PostBuild
)

// Part is a run of lines, most often one command's output.
type Part struct {
	// Step is the name that a report gives, and Reproduce a command that runs the step again.
	Step, Command, Reproduce string
	Role                     Role
	// Shell is set where a command starts, but is not shown.
	Shell bool
	// Nested is set for a command that a script runs. It takes Step, Reproduce and Role from
	// the part before or, if it names a Step that has failed already, joins that failure.
	Nested bool
}

// Result is how some lines ended.
type Result uint8

// The results.
const (
	Unknown Result = iota
	// Passed lines are forgotten, with any failure inside them. The line being read is not one of them.
	Passed
	// Failed lines become a failure. One inside them stays its own, and takes the step's name if it has none.
	Failed
	// BranchFailed is Failed for a parallel branch whose lines cannot be told from those of the
	// others. It keeps its name only if each branch that fails has errors of its own.
	BranchFailed
	// ToolFailed ends the open part with a tool's failure, which its caller may yet allow.
	ToolFailed
	// Retried ends the open part with a failed attempt that another follows. Its tests do not count as failed.
	Retried
	// Skipped is for StepResult only.
	Skipped
)

// Ending is the result of some lines.
type Ending struct {
	Result Result
	// First is the line on which they begin. Zero means the open part alone.
	First int
	// Stream limits the result to the lines of one parallel branch, and leaves the open part open.
	Stream          string
	Step, Reproduce string
}
