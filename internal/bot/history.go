package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/verdict"
)

// history reads and writes one repository's runs, and asks for each list once. It is the verdict.History of one attempt.
type history struct {
	ctx     context.Context
	bot     *Bot
	attempt *attempt

	byCommit, byFingerprint memo[[]ci.Run]
}

// buildID tells one try at a job from the next. Jenkins may post one build's status several times.
func buildID(job ci.Job) string {
	if job.Kind == ci.StatusJob {
		return digest(job.URL, string(job.State))
	}
	return fmt.Sprint(job.Kind, " ", job.ID)
}

// recordRun adds a job to the history, where known has its commit's runs.
func (h *history) recordRun(run ci.Run, of jobResult, known []ci.Run, baseSHA func() string) {
	job := of.job
	job.Summary = ""
	run.Repo, run.HeadSHA, run.Name, run.Build, run.Job = h.attempt.repo, job.SHA, job.Name, buildID(job), job
	if run.Passed = job.State == ci.Passed; !run.Passed {
		run.Findings = of.result.Findings()
	}
	if run.FinishedAt = job.UpdatedAt; run.FinishedAt.IsZero() {
		run.FinishedAt = h.bot.now()
	}
	if slices.ContainsFunc(known, func(k ci.Run) bool {
		return k.PR == run.PR && k.Name == run.Name && k.Build == run.Build && (len(run.Findings) == 0 || reflect.DeepEqual(k.Findings, run.Findings))
	}) {
		return
	}
	if baseSHA != nil {
		run.BaseSHA = baseSHA()
	}
	h.attempt.tolerate(h.ctx, "record a job", h.bot.Store.RecordRun(h.ctx, run))
}

// runBefore returns the branch's last run of a job before this one, or the zero Run.
func (h *history) runBefore(job ci.Job, commits []ci.Commit) ci.Run {
	for _, commit := range commits {
		for _, run := range h.Runs(commit.SHA) {
			if run.PR == 0 && run.Name == job.Name && (run.HeadSHA != job.SHA || run.Build != buildID(job)) {
				return run
			}
		}
	}
	return ci.Run{}
}

func (h *history) refreshBasedOn(branch, fingerprint string, job ci.Job) {
	for _, run := range h.Failures(fingerprint) {
		if run.PR != 0 && run.Branch == branch {
			h.refreshOnce(run.PR, digest(job.SHA, job.Name, buildID(job)))
		}
	}
}

// enoughOtherPRs is the count of other pull requests past which one more changes no verdict.
// It is more than a verdict takes, since some may turn out to be stacked.
const enoughOtherPRs = 5

// refreshOthersWith refreshes the pull requests for which a cause may now be hitting other PRs.
func (h *history) refreshOthersWith(fingerprint string, own int) {
	authors := map[int]string{}
	for _, run := range h.Failures(fingerprint) {
		if run.PR != 0 && h.bot.now().Sub(run.FinishedAt) <= verdict.OutageWindow {
			authors[run.PR] = strings.ToLower(run.Author)
		}
	}
	byAuthor := map[string]int{}
	for _, author := range authors {
		byAuthor[author]++
	}
	for number, author := range authors {
		others := min(len(authors)-byAuthor[author], enoughOtherPRs)
		reason := fmt.Sprint(fingerprint, others, h.bot.now().Truncate(verdict.OutageWindow))
		if number == own {
			h.bot.refreshed.Add(refreshKey(h.attempt.repo, number, reason), true)
		} else if others >= verdict.MinOtherPRs {
			h.refreshOnce(number, reason)
		}
	}
}

func refreshKey(repo ci.Repo, number int, reason string) string {
	return fmt.Sprint(repo, "#", number, " ", reason)
}

// refreshOnce asks for a pull request's refresh, once for each reason.
func (h *history) refreshOnce(number int, reason string) {
	key := refreshKey(h.attempt.repo, number, reason)
	if h.bot.refreshed.Contains(key) {
		return
	}
	err := h.bot.Queue.EnqueueRefresh(h.ctx, h.attempt.repo, number)
	if h.attempt.tolerate(h.ctx, "ask for another pull request's refresh", err); err == nil {
		h.bot.refreshed.Add(key, true)
	}
}

func (h *history) Runs(sha string) []ci.Run {
	return h.byCommit.get(sha, func() []ci.Run {
		runs, err := h.bot.Store.RunsOfCommit(h.ctx, h.attempt.repo, sha)
		h.attempt.tolerate(h.ctx, "read the history", err)
		return runs
	})
}

func (h *history) Failures(fingerprint string) []ci.Run {
	return h.byFingerprint.get(fingerprint, func() []ci.Run {
		runs, err := h.bot.Store.RunsWithFingerprint(h.ctx, h.attempt.repo, fingerprint, h.bot.now().Add(-verdict.FlakyWindow))
		h.attempt.tolerate(h.ctx, "read the history", err)
		return runs
	})
}

// Commits lists a pull request's commits, or none if head is no longer among them.
func (h *history) Commits(number int, head string) []string {
	key := fmt.Sprint(h.attempt.repo, "#", number, "@", head)
	if commits, known := h.bot.prCommits.Get(key); known {
		return commits
	}
	commits, err := h.bot.GitHub.PRCommits(h.ctx, h.attempt.repo, number)
	switch {
	case errors.Is(err, ci.ErrNotFound), err == nil && len(commits) == 0:
		// With no list, only its base branch can show that a pull request is stacked.
		commits = []string{head}
	case err != nil:
		h.attempt.tolerate(h.ctx, "list a pull request's commits", err)
		return nil
	case !slices.Contains(commits, head):
		commits = nil
	}
	h.bot.prCommits.Add(key, commits)
	return commits
}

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
	reader, past := &logReader{bot: b, repo: a.repo}, &history{ctx: ctx, bot: b, attempt: a}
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
	known := past.Runs(commits[0].SHA)
	for _, finished := range slices.Concat(failed, passed) {
		if !finished.isFinal() {
			continue
		}
		past.recordRun(ci.Run{Branch: branch}, finished, known, nil)
		// The verdict changes for pull requests that fail as the branch now does, or as it did until now.
		for _, finding := range slices.Concat(finished.result.Findings(), past.runBefore(finished.job, commits).Findings) {
			if !finding.Generic {
				past.refreshBasedOn(branch, finding.Fingerprint, finished.job)
			}
		}
	}
	return nil
}
