package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/render"
	"github.com/citriage/citriage/triage"
)

func (a *analysis) writeText(logs []ci.Log) error {
	terminal := render.Terminal{Color: isTerminal(a.stdout) && a.getenv("NO_COLOR") == "" && a.getenv("TERM") != "dumb"}
	var parts []string
	for _, log := range logs {
		parts = append(parts, terminal.Log(log))
	}
	_, err := fmt.Fprint(a.stdout, strings.Join(parts, "\n"))
	return err
}

func (a *analysis) writeMarkdown(logs []ci.Log) error {
	summary := ci.Summary{TriggerPhrases: a.settings.TriggerPhrases()}
	for _, log := range logs {
		if log.Report != nil && log.Report.Outcome != triage.Failed && len(log.Report.Findings) == 0 {
			continue
		}
		job := ci.Job{Name: a.job}
		if log.URL != "" || log.Report == nil || len(log.Report.Findings) == 0 {
			job.Name = cmp.Or(job.Name, "build")
		}
		summary.Count.Failed = 1
		summary.AddLog(job, log)
	}
	_, err := fmt.Fprint(a.stdout, render.Comment(summary))
	return err
}

// buildReport is the JSON form of a build's logs. For a lone log it is that log's report.
type buildReport struct {
	triage.Report
	Findings []buildFinding `json:"findings"`
	Unread   []unreadLog    `json:"unread,omitempty"`
}

type buildFinding struct {
	triage.Finding
	// Build is the URL of the build whose log the lines are in.
	Build string `json:"build,omitempty"`
}

type unreadLog struct {
	Build  string `json:"build"`
	Reason string `json:"reason"`
}

func (a *analysis) writeJSON(logs []ci.Log) error {
	all := buildReport{Findings: []buildFinding{}}
	all.Report = triage.Report{Schema: 1, Outcome: triage.Failed, FailedSteps: []string{}, PassedSteps: []string{}, FailedTests: []string{}}
	for _, log := range logs {
		if log.Report == nil {
			all.Unread = append(all.Unread, unreadLog{log.URL, cmp.Or(log.Reason, "the build did not finish: "+string(log.Ending))})
			continue
		}
		all.add(log)
	}
	if len(logs) == 1 && logs[0].Report != nil {
		all.Report = *logs[0].Report
	}
	return writeJSON(a.stdout, all)
}

func (all *buildReport) add(log ci.Log) {
	report := log.Report
	all.Lines += report.Lines
	all.Omitted += report.Omitted
	all.Truncated = all.Truncated || report.Truncated
	all.FailedSteps, all.FailedTests = union(all.FailedSteps, report.FailedSteps), union(all.FailedTests, report.FailedTests)
	for _, finding := range report.Findings {
		at := slices.IndexFunc(all.Findings, func(f buildFinding) bool { return f.Build != log.URL && f.Fingerprint == finding.Fingerprint })
		if at < 0 {
			all.Findings = append(all.Findings, buildFinding{finding, log.URL})
			continue
		}
		known := &all.Findings[at]
		known.Count, known.Tests = known.Count+finding.Count, union(known.Tests, finding.Tests)
	}
}

func union(known, more []string) []string {
	return append(known, slices.DeleteFunc(slices.Clone(more), func(s string) bool { return slices.Contains(known, s) })...)
}
