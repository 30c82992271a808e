package bot

import (
	"errors"
	"slices"

	"github.com/citriage/citriage/internal/ci"
)

// summarize sums up the jobs as far as they have been read.
func (s *snapshot) summarize() ci.Summary {
	s.mu.Lock()
	failures := slices.Clone(s.failures)
	s.mu.Unlock()
	summary := ci.Summary{SHA: s.pr.HeadSHA, Base: s.pr.BaseRef, TriggerPhrases: s.bot.Settings.TriggerPhrases(), OmittedJobs: -len(failures)}
	for _, job := range s.jobs {
		switch {
		case job.State == ci.Running:
			summary.Count.Running++
		case job.State == ci.Passed:
			summary.Count.Passed++
		case job.State == ci.Failed:
			summary.Count.Failed++
			summary.OmittedJobs++
		case job.Ending.Aborted():
			summary.Stopped = append(summary.Stopped, ci.Place{Job: job.Name, URL: job.URL, Ending: job.Ending})
		}
	}
	if len(failures) == 0 {
		return summary
	}
	// Beside a failure, a cancelled job is fail-fast's doing.
	summary.Stopped, summary.Contact = nil, s.reader.rules.Contact
	for _, layer := range s.reader.layers {
		if layer.file != nil {
			summary.RuleFiles = append(summary.RuleFiles, layer.name)
		}
		if layer.broken != nil {
			summary.BrokenRules = append(summary.BrokenRules, *layer.broken)
		}
	}
	for _, failure := range failures {
		failure.job.Summary = s.reader.rules.Redactor.String(failure.job.Summary)
		addFailure(&summary, failure)
	}
	return summary
}

func addFailure(summary *ci.Summary, failure jobResult) {
	job, result := failure.job, failure.result
	switch {
	case errors.Is(failure.err, ci.ErrUnfinished) && len(result.Findings()) == 0:
		summary.Unread = append(summary.Unread, ci.Place{Job: job.Name, URL: job.URL})
	case result.Ending.Aborted():
		summary.Count.Failed--
		if result.Ending != ci.Superseded {
			summary.Count.Aborted++
		}
		summary.Stopped = append(summary.Stopped, result.Logs[0].Place(job))
	default:
		for _, log := range result.Logs {
			summary.AddLog(job, log)
		}
	}
}
