package ci

import (
	"slices"
	"time"

	"github.com/citriage/citriage/triage"
)

// Result is what reading a finished job gave. It is stored as JSON.
type Result struct {
	// Build is the key of the job's build. It is empty where none could be found.
	Build string `json:"build,omitempty"`
	// BaseSHA, Ending and StartedAt are the build's, where they are known.
	BaseSHA   string    `json:"base_sha,omitempty"`
	Ending    Ending    `json:"ending,omitempty"`
	StartedAt time.Time `json:"started_at,omitzero"`
	// Logs has one entry for the job's build, or one for each failing child.
	Logs []Log `json:"logs"`
	// Review is set, and nothing else, in the result of judging a change to the rules.
	Review *RuleReview `json:"review,omitempty"`
}

// Log is one build's log: its report, or the reason why it has none.
type Log struct {
	// Label names the build for a reader, as in "#691".
	Label string `json:"label,omitempty"`
	// Child names a matrix configuration or a downstream job.
	Child  string `json:"child,omitempty"`
	URL    string `json:"url"`
	Ending Ending `json:"ending,omitempty"`
	// Step, StepURL and PassedSteps come from the CI system's API, as in Build.
	Step        string         `json:"step,omitempty"`
	StepURL     string         `json:"step_url,omitempty"`
	PassedSteps []string       `json:"passed_steps,omitempty"`
	Report      *triage.Report `json:"report,omitempty"`
	// Reason is a phrase that may hold a stranger's text.
	Reason string `json:"reason,omitempty"`
}

// Findings lists the findings of all the job's logs.
func (r Result) Findings() []triage.Finding {
	var findings []triage.Finding
	for _, log := range r.Logs {
		if log.Report != nil {
			findings = append(findings, log.Report.Findings...)
		}
	}
	return findings
}

// Complete reports whether the findings are all that went wrong: every log was read to its end.
func (r Result) Complete() bool {
	for _, log := range r.Logs {
		if log.Report == nil || log.Report.Truncated || log.Report.Omitted > 0 {
			return false
		}
	}
	return len(r.Logs) > 0
}

// Transient reports whether every cause of the failure is known, and a re-run may fix each.
func (r Result) Transient() bool {
	return r.Complete() && !slices.ContainsFunc(r.Logs, func(log Log) bool { return len(log.Report.Findings) == 0 }) &&
		!slices.ContainsFunc(r.Findings(), func(f triage.Finding) bool { return !f.Transient })
}

// Aborted reports whether a build was ended before it could pass or fail.
func (e Ending) Aborted() bool {
	return e == Superseded || e == Stopped || e == Cancelled || e == NotBuilt
}
