package triage

// TraceLimit is the most sites, and the most matches, that a Trace holds.
const TraceLimit = 5000

// Trace holds the reasons for a report. Its text is redacted, but not hidden by
// "excerpts: false". Its lists are in the log's order.
type Trace struct {
	Sites   []Site
	Matches []Match
	// Truncated is set where a list reached TraceLimit.
	Truncated bool
}

// Site is a place where the log shows a failure, or that may explain one.
type Site struct {
	Line int
	// Kind is "test", "crash", "compile", "lint", "exception" or "line".
	Kind string
	Text string
	Step string
	// Count is how often the same text occurs in that part of the log.
	Count int
	Tests []string
	// Rule is the one that names it, if any.
	Rule string
	// Finding is its place in the report, from 1, or 0.
	Finding int
	// Reason says why it is not in the report.
	Reason string
}

// Match is a line on which a rule's pattern matched.
type Match struct {
	Rule string
	Line int
	Text string
	// Won is set where the rule names a finding from this line.
	Won bool
	// Reason says why it did not: it lost to another rule, was vetoed, is in a step that passed, and so on.
	Reason string
}
