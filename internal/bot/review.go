package bot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
)

// maxReplayed is how many past failures proposed rules are tried on.
const maxReplayed = 20

// review judges the pull request's change to the rule file, if it makes one.
func (l *look) review(ctx context.Context) *ci.RuleReview {
	at := slices.IndexFunc(l.changedFiles(ctx), func(f ci.ChangedFile) bool {
		return slices.Contains(rulePaths, f.Path) || slices.Contains(rulePaths, f.OldPath)
	})
	if at < 0 {
		return nil
	}
	l.proposed.Add(sourceOf(l.repo), true)
	review, err := l.storedReview(ctx, l.changedFiles(ctx)[at])
	l.tolerate(ctx, "review the rule change", err)
	return review
}

func (l *look) storedReview(ctx context.Context, change ci.ChangedFile) (*ci.RuleReview, error) {
	if err := l.needRules(ctx, l.pr.HeadSHA); err != nil {
		return nil, err
	}
	key := digest(l.scope, l.rules.digest, "review", fmt.Sprint(l.pr.Number), l.pr.HeadSHA)
	if stored, found, err := l.Store.Result(ctx, l.repo, key); err != nil || found {
		return stored.Review, err
	}
	review, proposed, err := l.checkProposal(ctx, change)
	if err != nil {
		return nil, err
	}
	if review.Loads {
		if err := l.replay(ctx, review, proposed); err != nil {
			return review, err
		}
	}
	return review, l.Store.SaveResult(ctx, l.repo, key, ci.Result{Review: review})
}

// checkProposal checks and tests the head commit's rule file, and returns the layers as they would be.
func (l *look) checkProposal(ctx context.Context, change ci.ChangedFile) (*ci.RuleReview, []ruleLayer, error) {
	earlier := slices.DeleteFunc(slices.Clone(l.layers), func(layer ruleLayer) bool { return layer.own })
	for _, path := range rulePaths {
		review := &ci.RuleReview{File: path, URL: l.fileURL(path)}
		data, err := l.GitHub.File(ctx, l.repo, path, l.pr.HeadSHA)
		switch {
		case errors.Is(err, ci.ErrNotFound):
			continue
		case errors.Is(err, ci.ErrTooLarge):
			review.Problems = []rules.Problem{{Message: ci.Reason(err)}}
			return review, nil, nil
		case err != nil:
			return nil, nil, err
		}
		proposed, problems := l.parse(ruleFile{name: path, data: data}, earlier)
		if review.Loads = proposed.file != nil; review.Loads {
			problems = slices.Concat(problems, proposed.file.Test())
		}
		review.Problems = l.ruleProblems(problems)
		return review, append(earlier, proposed), nil
	}
	if change.OldPath != "" {
		change.Path = change.OldPath
	}
	return &ci.RuleReview{File: change.Path, Removed: true, Loads: true}, earlier, nil
}

// ruleProblems puts errors before warnings.
func (l *look) ruleProblems(problems []rules.Problem) []rules.Problem {
	var faults, warnings []rules.Problem
	for _, problem := range problems {
		shown := rules.Problem{Line: problem.Line, Message: l.rules.Redactor.String(problem.Message), Warning: problem.Warning}
		if shown.Warning {
			warnings = append(warnings, shown)
		} else {
			faults = append(faults, shown)
		}
	}
	return append(faults, warnings...)
}

// replay reads the latest failures with today's rules and with the proposed ones.
func (l *look) replay(ctx context.Context, review *ci.RuleReview, proposed []ruleLayer) error {
	runs, err := l.replayable(ctx, review)
	if err != nil || len(runs) == 0 {
		return err
	}
	trial := reader{Bot: l.Bot, repo: l.repo, trial: true}
	if trial.rules, err = l.compile(ctx, proposed); err != nil {
		return err
	}
	before, after := make([]outcome, len(runs)), make([]outcome, len(runs))
	inParallel(len(runs), func(i int) {
		if before[i].result, before[i].err = l.read(ctx, runs[i].Job); before[i].err == nil {
			after[i].result, after[i].err = trial.read(ctx, runs[i].Job)
		}
	})
	for i, run := range runs {
		if problem := errors.Join(before[i].err, after[i].err); problem != nil {
			if review.Unread++; !ci.IsPermanent(problem) && !errors.Is(problem, context.DeadlineExceeded) {
				err = problem
			}
			continue
		}
		review.Replayed++
		if was, is := before[i].result.Findings(), after[i].result.Findings(); !slices.EqualFunc(was, is, sameReading) {
			place := ci.Place{Job: run.Name, URL: run.Job.URL, Label: before[i].result.Logs[0].Label}
			review.Changes = append(review.Changes, ci.RuleChange{Place: place, Before: readings(was), After: readings(is)})
		}
	}
	// One log that is out of reach must not make every event fetch the others again.
	if review.Replayed > 0 {
		return nil
	}
	return err
}

// replayable lists the failures that the author's rules may be tried on. Which rules match
// tells what a log holds, so an outsider gets only what any pull request could show.
func (l *look) replayable(ctx context.Context, review *ci.RuleReview) ([]ci.Run, error) {
	runs, err := l.Store.LatestFailures(ctx, l.repo, maxReplayed)
	if err != nil || len(runs) == 0 {
		return nil, err
	}
	if writer, err := l.GitHub.CanWrite(ctx, l.repo, l.pr.Author); err != nil || writer {
		return runs, err
	}
	if review.Withheld = l.rules.HideExcerpts; review.Withheld {
		return nil, nil
	}
	return slices.DeleteFunc(runs, func(run ci.Run) bool { return run.PR == 0 }), nil
}

func reading(f triage.Finding) ci.Reading {
	return ci.Reading{Rule: f.Rule, Category: f.Category, Transient: f.Transient, Line: f.Line}
}

func sameReading(a, b triage.Finding) bool {
	return reading(a) == reading(b) && a.Title == b.Title && a.Advice == b.Advice
}

func readings(findings []triage.Finding) []ci.Reading {
	var all []ci.Reading
	for _, finding := range findings {
		all = append(all, reading(finding))
	}
	return all
}
