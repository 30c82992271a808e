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

// reviewer tries a pull request's change to the rule file.
type reviewer struct {
	bot     *Bot
	attempt *attempt
	reader  *logReader
	files   *prFiles
	pr      ci.PR
}

// review judges the pull request's change to the rule file, if it makes one.
func (r *reviewer) review(ctx context.Context) *ci.RuleReview {
	at := slices.IndexFunc(r.files.changed(ctx), func(f ci.ChangedFile) bool {
		return slices.Contains(rulePaths, f.Path) || slices.Contains(rulePaths, f.OldPath)
	})
	if at < 0 {
		return nil
	}
	r.bot.proposed.Add(sourceOf(r.pr.Repo), true)
	review, err := r.storedReview(ctx, r.files.changed(ctx)[at])
	r.attempt.tolerate(ctx, "review the rule change", err)
	return review
}

func (r *reviewer) storedReview(ctx context.Context, change ci.ChangedFile) (*ci.RuleReview, error) {
	if err := r.reader.loadRules(ctx, r.pr.HeadSHA); err != nil {
		return nil, err
	}
	key := digest(r.bot.scope, r.reader.rules.digest, "review", fmt.Sprint(r.pr.Number), r.pr.HeadSHA)
	if stored, found, err := r.bot.Store.Result(ctx, r.pr.Repo, key); err != nil || found {
		return stored.Review, err
	}
	review, proposed, err := r.checkProposal(ctx, change)
	if err != nil {
		return nil, err
	}
	if review.Loads {
		if err := r.replay(ctx, review, proposed); err != nil {
			return review, err
		}
	}
	return review, r.bot.Store.SaveResult(ctx, r.pr.Repo, key, ci.Result{Review: review})
}

// checkProposal checks and tests the head commit's rule file, and returns the layers as they would be.
func (r *reviewer) checkProposal(ctx context.Context, change ci.ChangedFile) (*ci.RuleReview, []ruleLayer, error) {
	earlier := slices.DeleteFunc(slices.Clone(r.reader.layers), func(layer ruleLayer) bool { return layer.own })
	for _, path := range rulePaths {
		review := &ci.RuleReview{File: path, URL: r.files.fileURL(path)}
		data, err := r.bot.GitHub.File(ctx, r.pr.Repo, path, r.pr.HeadSHA)
		switch {
		case errors.Is(err, ci.ErrNotFound):
			continue
		case errors.Is(err, ci.ErrTooLarge):
			review.Problems = []rules.Problem{{Message: ci.Reason(err)}}
			return review, nil, nil
		case err != nil:
			return nil, nil, err
		}
		proposed, problems := r.bot.parse(ruleFile{name: path, data: data}, earlier)
		if review.Loads = proposed.file != nil; review.Loads {
			problems = slices.Concat(problems, proposed.file.Test())
		}
		review.Problems = r.ruleProblems(problems)
		return review, append(earlier, proposed), nil
	}
	if change.OldPath != "" {
		change.Path = change.OldPath
	}
	return &ci.RuleReview{File: change.Path, Removed: true, Loads: true}, earlier, nil
}

// ruleProblems puts errors before warnings.
func (r *reviewer) ruleProblems(problems []rules.Problem) []rules.Problem {
	var errs, warnings []rules.Problem
	for _, problem := range problems {
		shown := rules.Problem{Line: problem.Line, Message: r.reader.rules.Redactor.String(problem.Message), Warning: problem.Warning}
		if shown.Warning {
			warnings = append(warnings, shown)
		} else {
			errs = append(errs, shown)
		}
	}
	return append(errs, warnings...)
}

// replay reads the latest failures with today's rules and with the proposed ones.
func (r *reviewer) replay(ctx context.Context, review *ci.RuleReview, proposed []ruleLayer) error {
	runs, err := r.replayable(ctx, review)
	if err != nil || len(runs) == 0 {
		return err
	}
	proposedReader := &logReader{bot: r.bot, repo: r.pr.Repo, proposed: true}
	if proposedReader.rules, err = r.bot.compile(ctx, proposed); err != nil {
		return err
	}
	before, after := make([]jobResult, len(runs)), make([]jobResult, len(runs))
	inParallel(len(runs), func(i int) {
		if before[i].result, before[i].err = r.reader.read(ctx, runs[i].Job); before[i].err == nil {
			after[i].result, after[i].err = proposedReader.read(ctx, runs[i].Job)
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
		if was, is := before[i].result.Findings(), after[i].result.Findings(); !slices.EqualFunc(was, is, sameMatch) {
			place := ci.Place{Job: run.Name, URL: run.Job.URL, Label: before[i].result.Logs[0].Label}
			review.Changes = append(review.Changes, ci.RuleChange{Place: place, Before: ruleMatches(was), After: ruleMatches(is)})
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
func (r *reviewer) replayable(ctx context.Context, review *ci.RuleReview) ([]ci.Run, error) {
	runs, err := r.bot.Store.LatestFailures(ctx, r.pr.Repo, maxReplayed)
	if err != nil || len(runs) == 0 {
		return nil, err
	}
	if writer, err := r.bot.GitHub.CanWrite(ctx, r.pr.Repo, r.pr.Author); err != nil || writer {
		return runs, err
	}
	if review.Withheld = r.reader.rules.HideExcerpts; review.Withheld {
		return nil, nil
	}
	return slices.DeleteFunc(runs, func(run ci.Run) bool { return run.PR == 0 }), nil
}

func ruleMatchOf(f triage.Finding) ci.RuleMatch {
	return ci.RuleMatch{Rule: f.Rule, Category: f.Category, Transient: f.Transient, Line: f.Line}
}

func sameMatch(a, b triage.Finding) bool {
	return ruleMatchOf(a) == ruleMatchOf(b) && a.Title == b.Title && a.Advice == b.Advice
}

func ruleMatches(findings []triage.Finding) []ci.RuleMatch {
	var all []ci.RuleMatch
	for _, finding := range findings {
		all = append(all, ruleMatchOf(finding))
	}
	return all
}
