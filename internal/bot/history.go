package bot

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/verdict"
)

// history reads and writes one repository's runs, and asks for each list once.
type history struct {
	bot     *Bot
	attempt *attempt
	repo    ci.Repo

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
// It reports whether it is new or has changed.
func (h *history) recordRun(ctx context.Context, run ci.Run, of jobResult, known []ci.Run, baseSHA func() string) bool {
	job := of.job
	job.Summary = ""
	run.Repo, run.HeadSHA, run.Name, run.Build, run.Job = h.repo, job.SHA, job.Name, buildID(job), job
	if run.Passed = job.State == ci.Passed; !run.Passed {
		run.Findings = of.result.Findings()
	}
	if run.FinishedAt = job.UpdatedAt; run.FinishedAt.IsZero() {
		run.FinishedAt = h.bot.now()
	}
	if slices.ContainsFunc(known, func(k ci.Run) bool {
		return k.PR == run.PR && k.Name == run.Name && k.Build == run.Build && (len(run.Findings) == 0 || reflect.DeepEqual(k.Findings, run.Findings))
	}) {
		return false
	}
	if baseSHA != nil {
		run.BaseSHA = baseSHA()
	}
	changed, err := h.bot.Store.RecordRun(ctx, run)
	h.attempt.tolerate(ctx, "record a job", err)
	return changed
}

// runBefore returns the branch's last run of a job before this one, or the zero Run.
func (h *history) runBefore(ctx context.Context, job ci.Job, commits []ci.Commit) ci.Run {
	for _, commit := range commits {
		for _, run := range h.runsOf(ctx, commit.SHA) {
			if run.PR == 0 && run.Name == job.Name && (run.HeadSHA != job.SHA || run.Build != buildID(job)) {
				return run
			}
		}
	}
	return ci.Run{}
}

func (h *history) refreshBasedOn(ctx context.Context, branch, fingerprint string, job ci.Job) {
	for _, run := range h.runsWith(ctx, fingerprint) {
		if run.PR != 0 && run.Branch == branch {
			h.refreshOnce(ctx, run.PR, digest(job.SHA, job.Name, buildID(job)))
		}
	}
}

// enoughOtherPRs is the count of other pull requests past which one more changes no verdict.
// It is more than a verdict takes, since some may turn out to be stacked.
const enoughOtherPRs = 5

// refreshOthersWith refreshes the pull requests for which a cause may now be hitting other PRs.
func (h *history) refreshOthersWith(ctx context.Context, fingerprint string, own int) {
	authors := map[int]string{}
	for _, run := range h.runsWith(ctx, fingerprint) {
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
			h.bot.refreshed.Add(refreshKey(h.repo, number, reason), true)
		} else if others >= verdict.MinOtherPRs {
			h.refreshOnce(ctx, number, reason)
		}
	}
}

func refreshKey(repo ci.Repo, number int, reason string) string {
	return fmt.Sprint(repo, "#", number, " ", reason)
}

// refreshOnce asks for a pull request's refresh, once for each reason.
func (h *history) refreshOnce(ctx context.Context, number int, reason string) {
	key := refreshKey(h.repo, number, reason)
	if h.bot.refreshed.Contains(key) {
		return
	}
	err := h.bot.Queue.EnqueueRefresh(ctx, h.repo, number)
	if h.attempt.tolerate(ctx, "ask for another pull request's refresh", err); err == nil {
		h.bot.refreshed.Add(key, true)
	}
}

func (h *history) runsOf(ctx context.Context, sha string) []ci.Run {
	return h.byCommit.get(sha, func() []ci.Run {
		runs, err := h.bot.Store.RunsOfCommit(ctx, h.repo, sha)
		h.attempt.tolerate(ctx, "read the history", err)
		return runs
	})
}

func (h *history) runsWith(ctx context.Context, fingerprint string) []ci.Run {
	return h.byFingerprint.get(fingerprint, func() []ci.Run {
		runs, err := h.bot.Store.RunsWithFingerprint(ctx, h.repo, fingerprint, h.bot.now().Add(-verdict.FlakyWindow))
		h.attempt.tolerate(ctx, "read the history", err)
		return runs
	})
}

// commitsOf lists a pull request's commits, or none if head is no longer among them.
func (h *history) commitsOf(ctx context.Context, number int, head string) []string {
	key := fmt.Sprint(h.repo, "#", number, "@", head)
	if commits, known := h.bot.prCommits.Get(key); known {
		return commits
	}
	commits, err := h.bot.GitHub.PRCommits(ctx, h.repo, number)
	switch {
	case errors.Is(err, ci.ErrNotFound), err == nil && len(commits) == 0:
		// With no list, only its base branch can show that a pull request is stacked.
		commits = []string{head}
	case err != nil:
		h.attempt.tolerate(ctx, "list a pull request's commits", err)
		return nil
	case !slices.Contains(commits, head):
		commits = nil
	}
	h.bot.prCommits.Add(key, commits)
	return commits
}

// historyView is the verdict.History of one attempt.
type historyView struct {
	ctx     context.Context
	history *history
}

func (v historyView) Failures(fingerprint string) []ci.Run {
	return v.history.runsWith(v.ctx, fingerprint)
}
func (v historyView) Runs(sha string) []ci.Run { return v.history.runsOf(v.ctx, sha) }
func (v historyView) Commits(pr int, head string) []string {
	return v.history.commitsOf(v.ctx, pr, head)
}
