package server

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store"
)

const (
	day = 24 * time.Hour
	// activeTime is how long after its last update a pull request is watched.
	// A job's result does not count as an update, so this must outlast a build.
	activeTime = day
	// longestGap is the most time without a sweep that the next one makes up for.
	longestGap = 7 * day
	// rerunTime is how far a polled repository's catch-up looks back, for re-runs of older jobs.
	rerunTime = 14 * day
	// hookMemory is how long a token's repository is swept after its last delivery.
	hookMemory     = 30 * day
	parallelSweeps = 4
)

// enqueueSweeps enqueues a sweep of each repository that the kind covers.
func (s *Server) enqueueSweeps(ctx context.Context, kind queue.Kind) error {
	repos, listErr := s.watched(ctx, kind)
	for _, repo := range repos {
		if err := s.config.Queue.Enqueue(ctx, queue.Task{Kind: kind, Repo: repo}); err != nil {
			return err
		}
	}
	return listErr
}

// watched returns what it could find, also beside an error.
func (s *Server) watched(ctx context.Context, kind queue.Kind) ([]ci.Repo, error) {
	given := s.config.Settings
	covers := given.Serves
	if kind == queue.Poll || given.WebhookSecret == "" {
		covers = given.Polls
	}
	var repos []ci.Repo
	var problems []error
	add := func(found []ci.Repo, err error) { repos, problems = append(repos, found...), append(problems, err) }
	if kind == queue.CatchUp && s.isApp() {
		add(s.listRepos(ctx, covers))
	} else {
		// A token reaches all that its user can, which is no sign that the bot is wanted there.
		add(s.polledRepos(ctx))
		if kind == queue.CatchUp {
			add(s.config.Store.Marked(ctx, store.Delivered, time.Now().Add(-hookMemory)))
		}
	}
	repos = slices.DeleteFunc(repos, func(repo ci.Repo) bool { return !covers(string(repo)) })
	slices.Sort(repos)
	return slices.Compact(repos), errors.Join(problems...)
}

// polledRepos spells each as GitHub does, so that a pull request has one task.
func (s *Server) polledRepos(ctx context.Context) (repos []ci.Repo, err error) {
	isGlob := func(name string) bool { return strings.ContainsAny(name, `*?[\`) }
	given := s.config.Settings
	if slices.ContainsFunc(given.Poll, isGlob) {
		if repos, err = s.listRepos(ctx, given.Polls); err == nil && len(repos) == 0 {
			s.config.Log.WithContext(ctx).Warn("no repository that the bot can see matches a glob in CITRIAGE_POLL")
		}
	}
	for _, name := range slices.DeleteFunc(slices.Clone(given.Poll), isGlob) {
		found, getErr := s.config.GitHub.Repository(ctx, ci.Repo(name))
		switch {
		case getErr != nil:
			err = errors.Join(err, fmt.Errorf("CITRIAGE_POLL: %s: %w", name, getErr))
		case !given.Polls(string(found.Repo)):
			err = errors.Join(err, &ci.Fault{Reason: fmt.Sprintf("CITRIAGE_POLL: %s is now named %s, or is not in CITRIAGE_REPOS", name, found.Repo)})
		default:
			repos = append(repos, found.Repo)
		}
	}
	return repos, err
}

func (s *Server) listRepos(ctx context.Context, keep func(string) bool) (repos []ci.Repo, err error) {
	all, err := s.config.GitHub.Repositories(ctx)
	for _, found := range all {
		if keep(string(found.Repo)) {
			repos = append(repos, found.Repo)
		}
	}
	if err != nil {
		err = fmt.Errorf("list repositories: %w", err)
	}
	return repos, err
}

// sweep enqueues what deliveries would have. All its requests are
// conditional, so it costs no rate limit while nothing changes.
func (s *Server) sweep(ctx context.Context, repo ci.Repo, kind queue.Kind) error {
	began := time.Now()
	last, err := s.config.Store.Mark(ctx, repo, store.Swept)
	if err != nil {
		return err
	}
	if last.IsZero() {
		// Noted at once, so that a first sweep that fails does not leave a gap.
		if err := s.config.Store.Advance(ctx, repo, store.Swept, began); err != nil {
			return err
		}
		last = began
	}
	active := latest(last, began.Add(-longestGap)).Add(-activeTime)
	listFrom, polled := active, s.config.Settings.Polls(string(repo))
	if kind == queue.CatchUp && polled {
		listFrom = began.Add(-rerunTime)
	}
	prs, err := s.indexOpenPRs(ctx, repo, listFrom)
	if err != nil {
		return err
	}
	if len(prs) > 0 || polled {
		if err := s.sweepCommands(ctx, repo, latest(last.Add(-overlap), began.Add(-commandLife))); err != nil {
			return err
		}
	}
	if err := s.sweepPRs(ctx, repo, prs, active); err != nil {
		return err
	}
	return s.config.Store.Advance(ctx, repo, store.Swept, began)
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}

func (s *Server) sweepCommands(ctx context.Context, repo ci.Repo, since time.Time) error {
	comments, err := s.config.GitHub.RecentComments(ctx, repo, since)
	if err != nil {
		return fmt.Errorf("list comments: %w", err)
	}
	for _, comment := range comments {
		// Whoever edited a comment may not be its author.
		if comment.Own || comment.ByBot || comment.Edited {
			continue
		}
		if err := s.enqueueCommand(ctx, "", ci.Command{
			Repo: repo, Number: comment.Number, CommentID: comment.ID, Author: comment.Author, Body: comment.Body, CreatedAt: comment.CreatedAt,
		}); err != nil {
			return err
		}
	}
	return nil
}

// sweepPRs goes on past a failure, so that one pull request does not hide the others.
func (s *Server) sweepPRs(ctx context.Context, repo ci.Repo, prs []ci.PR, active time.Time) error {
	var group errgroup.Group
	group.SetLimit(parallelSweeps)
	for _, pr := range prs {
		group.Go(func() error { return s.sweepPR(ctx, repo, pr, active) })
	}
	return group.Wait()
}

// sweepPR enqueues a refresh of a pull request whose jobs differ from those of its last sweep. One
// that the bot has not looked at is left alone if all its jobs are from before active.
func (s *Server) sweepPR(ctx context.Context, repo ci.Repo, pr ci.PR, active time.Time) error {
	jobs, err := s.config.GitHub.Jobs(ctx, repo, pr.HeadSHA)
	if err != nil {
		return fmt.Errorf("list the jobs of #%d: %w", pr.Number, err)
	}
	state := sha256.New()
	fmt.Fprintln(state, pr.HeadSHA, pr.BaseRef)
	recent := len(jobs) == 0 && !pr.UpdatedAt.Before(active)
	for _, job := range jobs {
		fmt.Fprintln(state, job.ID, job.State, job.Name)
		recent = recent || !job.UpdatedAt.Before(active)
	}
	task := queue.PRTask(repo, pr.Number)
	task.Hint = fmt.Sprintf("%.12x", state.Sum(nil))
	seen, known, err := s.config.Queue.Hint(ctx, task)
	if err != nil || seen == task.Hint || !known && !recent {
		return err
	}
	return s.config.Queue.Enqueue(ctx, task)
}
