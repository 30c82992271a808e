package server

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store"
)

const (
	// commandLife is how late a command may still act.
	commandLife = 24 * time.Hour
	// overlap allows for clocks that differ, and for GitHub's lists trailing its events.
	overlap       = 2 * time.Minute
	maxErrorBytes = 2000
)

type claimKey struct{}

func claimOf(ctx context.Context) (queue.Claim, bool) {
	claim, ok := ctx.Value(claimKey{}).(queue.Claim)
	return claim, ok
}

// handle makes one attempt at a task, and tells the operator how it went.
func (s *Server) handle(ctx context.Context, claim queue.Claim) (time.Duration, error) {
	ctx = context.WithValue(ctx, claimKey{}, claim)
	log := s.config.Log.WithContext(ctx)
	again, err := s.run(ctx, claim.Task)
	if err == nil {
		s.config.Metrics.worked(claim.Kind, "done")
		log.Debug("work done")
		return again, nil
	}
	log = log.WithError(err).WithField("attempt", claim.Attempt)
	result := "retried"
	switch {
	case ctx.Err() != nil:
		log.WithError(context.Cause(ctx)).Info("work interrupted, and left in the queue")
	case claim.GivesUp(err):
		result = "stuck"
		log.Error("work given up until the next event or restart")
	default:
		log.Warn("work failed, and will be tried again")
	}
	s.config.Metrics.worked(claim.Kind, result)
	s.obeyRateLimit(ctx, claim.Repo, err)
	return 0, storedError{err, fmt.Sprintf("%.*s", maxErrorBytes, s.redactor.String(err.Error()))}
}

// storedError has a text that is fit for the database and the dashboard.
type storedError struct {
	error
	text string
}

func (e storedError) Error() string { return e.text }
func (e storedError) Unwrap() error { return e.error }

// obeyRateLimit tells the other replicas, and this one's successor, of a limit that the client has met.
func (s *Server) obeyRateLimit(ctx context.Context, repo ci.Repo, err error) {
	if !errors.Is(err, ci.ErrRateLimited) || s.isApp() && repo == "" {
		return
	}
	owner := ""
	if s.isApp() {
		owner = repo.Owner()
	}
	if err := s.config.Queue.Pause(context.WithoutCancel(ctx), owner, ci.RetryAfter(err)); err != nil {
		s.config.Log.WithContext(ctx).WithError(err).Error("cannot store the rate limit")
	}
}

func (s *Server) run(ctx context.Context, task queue.Task) (again time.Duration, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &ci.Fault{Reason: "a bug in citriage; please report it", Err: fmt.Errorf("panic: %v\n%s", cause, debug.Stack())}
		}
	}()
	if task.Repo != "" && !s.config.Settings.Serves(string(task.Repo)) {
		return 0, nil
	}
	number, _ := strconv.Atoi(task.Subject)
	switch task.Kind {
	case queue.PR:
		return s.config.Bot.Refresh(ctx, task.Repo, number)
	case queue.Commit:
		return s.resolveCommit(ctx, task)
	case queue.Commands:
		return 0, s.runCommands(ctx, task.Repo, number)
	case queue.Poll, queue.CatchUp:
		if task.Repo == "" {
			return 0, s.enqueueSweeps(ctx, task.Kind)
		}
		return 0, s.sweep(ctx, task.Repo, task.Kind)
	case queue.Prune:
		return 0, s.config.Store.Prune(ctx, s.config.Settings.History)
	}
	// During an upgrade, a replica of the newer release will take it.
	return 0, fmt.Errorf("this release does not know work of the kind %q", task.Kind)
}

// resolveCommit finds the open pull requests whose head the commit is, or else records it as a branch's.
func (s *Server) resolveCommit(ctx context.Context, commit queue.Task) (time.Duration, error) {
	found, err := s.findPRsOf(ctx, commit)
	if found || err != nil || commit.Hint == "" {
		return 0, err
	}
	return s.config.Bot.RecordBranch(ctx, commit.Repo, commit.Subject, strings.Fields(commit.Hint))
}

// findPRsOf lists open pull requests, as GitHub's own lookup by commit misses forks.
func (s *Server) findPRsOf(ctx context.Context, commit queue.Task) (found bool, err error) {
	// One listing serves all the commits that wait for it.
	lock, _ := s.listing.LoadOrStore(commit.Repo, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	if found, err := s.enqueuePRsOf(ctx, commit); found || err != nil {
		return found, err
	}
	listed, err := s.config.Store.Mark(ctx, commit.Repo, store.HeadsListed)
	if err != nil {
		return false, err
	}
	prs, err := s.indexOpenPRs(ctx, commit.Repo, listed.Add(-overlap))
	if err != nil || len(prs) == 0 {
		return false, err
	}
	if err := s.config.Store.Advance(ctx, commit.Repo, store.HeadsListed, prs[0].UpdatedAt); err != nil {
		return false, err
	}
	return s.enqueuePRsOf(ctx, commit)
}

// indexOpenPRs returns those updated since then, latest first.
func (s *Server) indexOpenPRs(ctx context.Context, repo ci.Repo, since time.Time) ([]ci.PR, error) {
	prs, err := s.config.GitHub.OpenPRs(ctx, repo, since)
	if err != nil {
		return nil, fmt.Errorf("list open pull requests: %w", err)
	}
	for _, pr := range prs {
		if err := s.config.Store.AddHead(ctx, repo, pr.Number, pr.HeadSHA); err != nil {
			return nil, err
		}
	}
	return prs, nil
}

// runCommands keeps their order: a transient fault holds back the later ones, and a permanent one ends only its own.
func (s *Server) runCommands(ctx context.Context, repo ci.Repo, number int) error {
	commands, err := s.config.Queue.PendingCommands(ctx, repo, number, time.Now().Add(-commandLife))
	for _, command := range commands {
		if failure := s.config.Bot.Command(ctx, command); failure != nil {
			err = fmt.Errorf("command in comment %d: %w", command.CommentID, failure)
			if !ci.IsPermanent(err) {
				return err
			}
			s.config.Log.WithContext(ctx).WithError(err).Warn("command dropped")
		}
		if err := s.config.Queue.CommandDone(ctx, command); err != nil {
			return err
		}
	}
	return err
}
