package bot

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/verdict"
)

const (
	// branchDepth is how many of a branch's commits count as recent.
	branchDepth = 30
	// searchDepth is how many of them are searched for a job's latest finished build.
	searchDepth = 5
)

// baseBranch finds the builds of a pull request's base branch, and reads each once.
type baseBranch struct {
	bot     *Bot
	attempt *attempt
	reader  *logReader
	history *history
	pr      ci.PR

	commitList memo[[]ci.Commit]
	jobs       memo[[]ci.Job]
	results    memo[jobResult]
}

// pairName is the name under which a pull request's job builds a branch.
func (b *Bot) pairName(name string) string {
	if pair, named := b.Settings.JobPairs[name]; named {
		return pair
	}
	for _, suffix := range []string{"/pr-merge", "/pr-head"} {
		if prefix, found := strings.CutSuffix(name, suffix); found {
			return prefix + "/branch"
		}
	}
	return name
}

func (bb *baseBranch) commits(ctx context.Context) []ci.Commit {
	return bb.commitList.get(bb.pr.BaseRef, func() []ci.Commit {
		commits, err := bb.bot.recentCommits(ctx, bb.pr.Repo, bb.pr.BaseRef)
		bb.attempt.tolerate(ctx, "list the base branch's commits", err)
		return commits
	})
}

// recentCommits lists a branch's commits, newest first. Where GitHub will not, it gives the newest, undated.
func (b *Bot) recentCommits(ctx context.Context, repo ci.Repo, branch string) ([]ci.Commit, error) {
	commits, err := b.GitHub.Commits(ctx, repo, branch, branchDepth)
	if !ci.IsPermanent(err) {
		return commits, err
	}
	tip, tipErr := b.GitHub.Tip(ctx, repo, branch)
	if tip == "" {
		return nil, cmp.Or(tipErr, err)
	}
	return []ci.Commit{{SHA: tip}}, nil
}

// pairAt finds a job's counterpart on a commit of the base branch. If there is
// none, pending tells whether one may still come, or was perhaps left out.
func (bb *baseBranch) pairAt(ctx context.Context, sha string, job ci.Job) (pair *verdict.Build, pending bool) {
	if sha == "" || sha == bb.pr.HeadSHA {
		return nil, true
	}
	jobs := bb.jobs.get(sha, func() []ci.Job {
		jobs, err := bb.bot.listJobs(ctx, bb.pr.Repo, sha)
		if bb.attempt.tolerate(ctx, "list the base branch's jobs", err); err != nil {
			return nil
		}
		return append([]ci.Job{}, jobs...)
	})
	at := slices.IndexFunc(jobs, func(other ci.Job) bool { return strings.EqualFold(other.Name, bb.bot.pairName(job.Name)) })
	if at < 0 {
		// An older build must not speak for a commit whose jobs could not be listed.
		return nil, jobs != nil && (len(jobs) == 0 || len(inState(jobs, ci.Running)) > 0)
	}
	if other := jobs[at]; (other.State == ci.Passed || other.State == ci.Failed) && other.URL != job.URL {
		read := bb.results.get(sha+other.Name, func() jobResult {
			read := bb.reader.readJob(ctx, bb.attempt, other)
			if read.isFinal() {
				bb.history.recordRun(ci.Run{Branch: bb.pr.BaseRef}, read, bb.history.Runs(sha), nil)
			}
			return read
		})
		if !read.result.Ending.Aborted() {
			return &verdict.Build{Job: read.job, Result: read.result}, false
		}
	}
	return nil, true
}

// buildsOf fetches the base branch's builds of a failed job.
func (bb *baseBranch) buildsOf(ctx context.Context, failure jobResult) verdict.Base {
	base := verdict.Base{Job: bb.bot.pairName(failure.job.Name)}
	base.AtBaseCommit, _ = bb.pairAt(ctx, cmp.Or(failure.result.BaseSHA, bb.pr.BaseSHA), failure.job)
	commits := bb.commits(ctx)
	for _, commit := range commits[:min(len(commits), searchDepth)] {
		var pending bool
		if base.Latest, pending = bb.pairAt(ctx, commit.SHA, failure.job); !pending {
			break
		}
	}
	if base.Latest == nil && failure.job.Kind != ci.ActionsJob {
		base.Latest = bb.latestInJenkins(ctx, failure.job)
	}
	// A branch's status that leads to the pull request's own build proves nothing.
	for _, build := range []**verdict.Build{&base.AtBaseCommit, &base.Latest} {
		if *build != nil && (*build).Result.Build == failure.result.Build {
			*build = nil
		}
	}
	return base
}

// latestInJenkins serves where the branch's job sets no status on GitHub.
func (bb *baseBranch) latestInJenkins(ctx context.Context, job ci.Job) *verdict.Build {
	ctx, cancel := context.WithTimeout(ctx, bb.bot.Settings.JobTimeout)
	defer cancel()
	build, err := bb.bot.build(ctx, bb.pr.Repo, job)
	if err == nil {
		build, err = bb.bot.Jenkins.LatestOfPair(ctx, build, bb.pr.BaseRef)
	}
	if err != nil || build.State != ci.Passed && build.State != ci.Failed || build.SHA == bb.pr.HeadSHA {
		if !errors.Is(err, ci.ErrNotFound) {
			bb.attempt.tolerate(ctx, "find the base branch's build in Jenkins", err)
		}
		return nil
	}
	read := jobResult{job: ci.Job{Name: bb.bot.pairName(job.Name), Kind: job.Kind, State: build.State, URL: build.URL, SHA: build.SHA}}
	read.result, read.err = bb.reader.readBuild(ctx, read.job, build)
	bb.attempt.tolerate(ctx, "read "+build.URL, read.err)
	return &verdict.Build{Job: read.job, Result: read.result}
}

// builtOn returns the base branch's commit at the time of a Jenkins build, if that can be known.
func (bb *baseBranch) builtOn(ctx context.Context, job ci.Job, known string, started time.Time) string {
	if known != "" || job.Kind == ci.ActionsJob {
		return known
	}
	commits := bb.commits(ctx)
	older := slices.IndexFunc(commits, func(c ci.Commit) bool { return !c.At.After(started) })
	// A build that is older than the whole branch has no true time.
	if untimed := older < 0 && len(commits) < branchDepth; len(commits) > 0 && (older == 0 || untimed) {
		return commits[0].SHA
	}
	return ""
}
