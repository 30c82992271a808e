package server

import (
	"context"
	"strings"
	"time"

	"github.com/sirupsen/logrus"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/webhook"
)

// acceptTimeout is below the ten seconds that GitHub waits for an answer.
const acceptTimeout = 9 * time.Second

// accept returns nil once the delivery's task is on disk.
func (s *Server) accept(ctx context.Context, event webhook.Event) error {
	// GitHub will not send it again, so it is stored even if GitHub has hung up.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), acceptTimeout)
	defer cancel()
	log := s.config.Log.WithFields(logrus.Fields{"delivery": event.Delivery, "event": event.Name, "repo": event.Repo})
	if event.PR != 0 {
		log = log.WithField("pr", event.PR)
	}
	if event.Name == "ping" {
		log.Info("GitHub's ping has arrived")
	}
	if event.Repo == "" || !s.config.Settings.Serves(event.Repo) {
		log.Debug("delivery is for no repository that is served")
		return nil
	}
	if err := s.store(ctx, event); err != nil {
		s.health.refusedAt.Store(time.Now().UnixNano())
		log.WithError(err).Error("cannot store the delivery")
		return err
	}
	log.Debug("delivery stored")
	return nil
}

func (s *Server) store(ctx context.Context, event webhook.Event) error {
	db, repo := s.config.Store, ci.Repo(event.Repo)
	if err := s.recordWebhook(ctx, repo); err != nil {
		return err
	}
	switch comment := event.Comment; {
	case event.Name == "ping":
		return nil
	case comment != nil:
		return s.enqueueCommand(ctx, event.Delivery, ci.Command{
			Repo: repo, Number: event.PR, CommentID: comment.ID, Author: comment.Author, Body: comment.Body, CreatedAt: comment.CreatedAt,
		})
	case event.PR != 0 && event.Action == "closed":
		return db.ForgetHeads(ctx, repo, event.PR)
	case event.PR != 0:
		if err := db.AddHead(ctx, repo, event.PR, event.SHA); err != nil {
			return err
		}
		return s.enqueuePR(ctx, repo, event.PR, event.Delivery)
	}
	// A branch's name holds no space.
	commit := queue.Task{Kind: queue.Commit, Repo: repo, Subject: event.SHA, Hint: strings.Join(event.Branches, " "), Delivery: event.Delivery}
	if found, err := s.enqueuePRsOf(ctx, commit); found || err != nil {
		return err
	}
	return s.config.Queue.Enqueue(ctx, commit)
}

// recordWebhook records, once an hour, that the repository sends deliveries.
func (s *Server) recordWebhook(ctx context.Context, repo ci.Repo) error {
	hour := time.Now().Truncate(time.Hour)
	if noted, _ := s.hooks.Load(repo); noted == hour.Unix() {
		return nil
	}
	err := s.config.Store.Advance(ctx, repo, store.Delivered, hour)
	if err == nil {
		s.hooks.Store(repo, hour.Unix())
	}
	return err
}

func (s *Server) enqueueCommand(ctx context.Context, delivery string, command ci.Command) error {
	if !s.config.HasCommand(command.Body) {
		return nil
	}
	command.Body = s.redactor.String(command.Body)
	return s.config.Queue.EnqueueCommand(ctx, command, delivery)
}

// enqueuePRsOf enqueues a refresh of each pull request that the index has for a commit.
func (s *Server) enqueuePRsOf(ctx context.Context, commit queue.Task) (found bool, err error) {
	numbers, err := s.config.Store.PRsWithHead(ctx, commit.Repo, commit.Subject)
	for _, number := range numbers {
		if err := s.enqueuePR(ctx, commit.Repo, number, commit.Delivery); err != nil {
			return false, err
		}
	}
	return len(numbers) > 0, err
}

func (s *Server) enqueuePR(ctx context.Context, repo ci.Repo, number int, delivery string) error {
	task := queue.PRTask(repo, number)
	task.Delivery = delivery
	return s.config.Queue.Enqueue(ctx, task)
}
