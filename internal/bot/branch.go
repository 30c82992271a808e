package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/verdict"
)

// RecordBranch adds a commit's finished jobs to the history, if it is a recent commit of one of
// these branches that pull requests are made against. Its results are as Refresh's.
func (b *Bot) RecordBranch(ctx context.Context, repo ci.Repo, sha string, branches []string) (again time.Duration, err error) {
	repository, err := b.GitHub.Repository(ctx, repo)
	if err != nil && !errors.Is(err, ci.ErrNotFound) {
		return 0, err
	}
	repo = cmp.Or(repository.Repo, repo)
	bases, err := b.Store.Branches(ctx, repo, b.now().Add(-verdict.FlakyWindow))
	if err != nil {
		return 0, err
	}
	for _, branch := range branches {
		if branch != repository.DefaultBranch && !slices.Contains(bases, branch) {
			continue
		}
		commits, err := b.recentCommits(ctx, repo, branch)
		if err != nil && !errors.Is(err, ci.ErrNotFound) {
			return 0, err
		}
		if at := slices.IndexFunc(commits, func(c ci.Commit) bool { return c.SHA == sha }); at >= 0 {
			a := &attempt{bot: b, repo: repo}
			err := b.recordBranch(ctx, a, branch, commits[at:])
			return a.again, errors.Join(err, a.err)
		}
	}
	return 0, nil
}

// recordBranch records the jobs of the first commit; the others are its ancestors.
func (b *Bot) recordBranch(ctx context.Context, a *attempt, branch string, commits []ci.Commit) error {
	reader, past := &logReader{bot: b, repo: a.repo}, &history{bot: b, attempt: a, repo: a.repo}
	jobs, err := b.listJobs(ctx, a.repo, commits[0].SHA)
	if err != nil {
		return err
	}
	failed, passed := inState(jobs, ci.Failed), inState(jobs, ci.Passed)
	if failed = failed[:min(len(failed), maxFailedJobs)]; len(failed) > 0 {
		if err := reader.loadRules(ctx, commits[0].SHA); err != nil {
			return err
		}
	}
	inParallel(len(failed), func(i int) { failed[i] = reader.readJob(ctx, a, failed[i].job) })
	known := past.runsOf(ctx, commits[0].SHA)
	for _, finished := range slices.Concat(failed, passed) {
		if !finished.isFinal() {
			continue
		}
		past.recordRun(ctx, ci.Run{Branch: branch}, finished, known, nil)
		// The verdict changes for pull requests that fail as the branch now does, or as it did until now.
		for _, finding := range slices.Concat(finished.result.Findings(), past.runBefore(ctx, finished.job, commits).Findings) {
			if !finding.Generic {
				past.refreshBasedOn(ctx, branch, finding.Fingerprint, finished.job)
			}
		}
	}
	return nil
}
