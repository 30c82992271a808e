package ci

import (
	"time"

	"github.com/citriage/citriage/rules"
)

// Summary is all that a pull request's comment tells.
type Summary struct {
	// SHA is the head commit. It is empty in the summary of a lone log.
	SHA string
	// Base is the name of the base branch.
	Base  string
	Count JobCount
	// Causes has what the author must fix first.
	Causes []Cause
	// Unexplained holds the failed jobs and builds for which no cause is known.
	Unexplained []Place
	// Unread holds the failed jobs whose logs are still being written or read.
	Unread []Place
	// Stopped holds the jobs that were ended before they had a result.
	Stopped []Place
	// Truncated holds the logs that went on past the size limit.
	Truncated []Place
	// OmittedJobs and OmittedCauses count what went past a limit.
	OmittedJobs   int
	OmittedCauses int
	Retries       []RetryNote
	BrokenRules   []BrokenRules
	Review        *RuleReview
	// RuleFiles names the rule files in force, beside the built-in rules.
	RuleFiles []string
	// AuthorMayRetry is set while the author has a retry left for a job with transient causes.
	AuthorMayRetry bool
	// Contact says who looks after CI.
	Contact string
	// Replaces is set where the pull request has a comment already.
	Replaces bool
	// Commands is set where a server listens for /triage.
	Commands bool
	// TriggerPhrases start builds when a comment holds them.
	TriggerPhrases []string
}

// JobCount counts a commit's jobs by state.
type JobCount struct {
	Failed, Running, Passed int
	// Aborted jobs show as failed on GitHub, but were ended before they had a result.
	Aborted int
}

// Total counts the jobs that have, or will have, a result.
func (c JobCount) Total() int { return c.Failed + c.Running + c.Passed }

// NeedsComment reports whether the summary deserves a comment where there is none yet.
func (s Summary) NeedsComment() bool {
	return s.Count.Failed > 0 || s.Count.Aborted > 0 || s.Review != nil
}

// Place is a job, or one of its builds. Any of its text may be a stranger's.
type Place struct {
	// Job is the name that GitHub shows.
	Job string
	// Label, Child, URL, Step and StepURL are as in Log.
	Label   string
	Child   string
	URL     string
	Step    string
	StepURL string
	// Ending is set for a build that did not plainly fail.
	Ending Ending
	// Reason says why the log is not quoted, and Summary what the job says of itself.
	Reason  string
	Summary string
}

// RetryState is what became of a request to re-run a job.
type RetryState string

// The states of a retry.
const (
	RetryPlanned RetryState = "planned"
	// RetryHeld waits for a failure that hits other pull requests to end.
	RetryHeld RetryState = "held"
	RetrySent RetryState = "sent"
	// RetryAsked was sent because a person asked for it.
	RetryAsked RetryState = "asked"
	// RetryDone is for a job that the bot retried, and that is now running or has passed.
	RetryDone RetryState = "done"
	// RetrySpent means that the job failed again and has no retry left.
	RetrySpent   RetryState = "spent"
	RetryRefused RetryState = "refused"
)

// RetryNote tells of a job's retries.
type RetryNote struct {
	Job   string
	State RetryState
	// Used of Max retries have been sent for this commit.
	Used, Max int
	// Due is the time of a planned retry. It is zero while the retry waits for other jobs.
	Due time.Time
	// Reason says why a retry was refused.
	Reason string
}

// BrokenRules is a rule file that is in force but cannot be used.
type BrokenRules struct {
	// File names the file for a reader.
	File string
	URL  string
	// Problem has no Message where the file may be private, and no Line if it is the whole file's.
	Problem rules.Problem
	// LastGood is set when an earlier version stands in.
	LastGood bool
}

// RuleReview judges a pull request's change to the rule file.
type RuleReview struct {
	File    string `json:"file"`
	URL     string `json:"url"`
	Removed bool   `json:"removed"`
	// Loads is false if the file is too broken to be replayed.
	Loads    bool            `json:"loads"`
	Problems []rules.Problem `json:"problems"`
	// Replayed failures were read with both sets of rules; Unread ones could not be fetched.
	Replayed int          `json:"replayed"`
	Unread   int          `json:"unread"`
	Changes  []RuleChange `json:"changes"`
	// Withheld is set where the logs are not for the pull request's author to probe.
	Withheld bool `json:"withheld"`
}

// RuleChange is a past failure that the proposed rules read differently.
type RuleChange struct {
	Place Place
	// Before and After name the findings, most likely first.
	Before, After []RuleMatch
}

// RuleMatch is how rules named a finding. It holds no text from the log.
type RuleMatch struct {
	Rule      string
	Category  string
	Transient bool
	Line      int
}
