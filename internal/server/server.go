// Package server turns GitHub's deliveries, and its own searches for missed ones,
// into tasks in the queue, and has the bot run them.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/sirupsen/logrus"
	"golang.org/x/sync/errgroup"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/internal/text/redact"
)

const (
	// drainTime fits in the 30 seconds that Kubernetes gives a pod to stop.
	drainTime     = 20 * time.Second
	pruneInterval = 6 * time.Hour
)

// Bot does the work. With again, a method asks to be called again after that long.
type Bot interface {
	Refresh(ctx context.Context, repo ci.Repo, number int) (again time.Duration, err error)
	RecordBranch(ctx context.Context, repo ci.Repo, sha string, branches []string) (again time.Duration, err error)
	Command(ctx context.Context, command ci.Command) error
}

// Config holds a server's parts.
type Config struct {
	Settings settings.Settings
	Store    *store.Store
	Queue    *queue.Queue
	GitHub   *github.Client
	Bot      Bot
	// HasCommand tells which comments are worth storing for Bot.Command.
	HasCommand func(body string) bool
	// Log comes from NewLogger.
	Log     *logrus.Logger
	Metrics *Metrics
	// Dashboard, if set, serves the admin address but for /metrics. Requests
	// reach it after the password and the Host header have been checked.
	Dashboard http.Handler
}

// Server is one replica.
type Server struct {
	config        Config
	redactor      *redact.Redactor
	public, admin net.Listener
	health        health
	// listing holds a *sync.Mutex for each repository whose open pull requests were listed.
	listing sync.Map
	// hooks holds for each repository the Unix time that its Delivered mark has reached.
	hooks sync.Map
}

// New takes the server's two addresses. Run gives them back.
func New(config Config) (*Server, error) {
	s := &Server{config: config, redactor: redact.New(config.Settings.Secrets(), nil)}
	var err error
	if s.public, err = net.Listen("tcp", config.Settings.Listen); err != nil {
		return nil, fmt.Errorf("%w; choose another address in CITRIAGE_LISTEN", err)
	}
	if s.admin, err = net.Listen("tcp", config.Settings.AdminListen); err != nil {
		return nil, errors.Join(fmt.Errorf("%w; choose another address in CITRIAGE_ADMIN_LISTEN", err), s.public.Close())
	}
	config.Metrics.watch(config.Queue, config.GitHub)
	return s, nil
}

// Addr is the host and port of /webhook.
func (s *Server) Addr() string { return s.public.Addr().String() }

// AdminAddr is the host and port of /metrics and the dashboard.
func (s *Server) AdminAddr() string { return s.admin.Addr().String() }

// Run serves until ctx ends. It then answers the requests in progress, and finishes the
// work in progress or, after 20 seconds, hands it back to the queue.
func (s *Server) Run(ctx context.Context) error {
	group, running := errgroup.WithContext(ctx)
	waitForWork, err := s.startWork(running)
	if err != nil {
		_, _ = s.public.Close(), s.admin.Close()
		if ctx.Err() != nil {
			return nil
		}
		return fmt.Errorf("start the queue: %w", err)
	}
	group.Go(func() error { return s.serve(running, s.public, s.publicRoutes(), 30*time.Second) })
	group.Go(func() error { return s.serve(running, s.admin, s.adminRoutes(), 2*time.Minute) })
	s.config.Log.WithFields(logrus.Fields{
		"listen": s.Addr(), "admin_listen": s.AdminAddr(), "database": s.config.Store.String(), "dry_run": s.config.Settings.DryRun,
	}).Info("listening")
	<-running.Done()
	s.config.Log.Info("stopping: finishing the work in progress")
	defer s.config.Log.Info("stopped")
	waitForWork()
	return group.Wait()
}

func (s *Server) serve(ctx context.Context, listener net.Listener, routes http.Handler, timeout time.Duration) error {
	server := &http.Server{
		Handler:           routes,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       timeout,
		WriteTimeout:      timeout + 15*time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(libraryLog(s.config.Log).Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	drain, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
	defer cancel()
	if server.Shutdown(drain) != nil {
		return server.Close()
	}
	return nil
}

func (s *Server) startWork(ctx context.Context) (wait func(), err error) {
	given := s.config.Settings
	// A restart is how fixed settings and permissions arrive.
	if err := s.config.Queue.Revive(ctx); err != nil {
		return nil, err
	}
	schedule := []queue.Periodic{{Kind: queue.CatchUp, Every: given.CatchUpInterval}, {Kind: queue.Prune, Every: pruneInterval}}
	if len(given.Poll) > 0 {
		schedule = append(schedule, queue.Periodic{Kind: queue.Poll, Every: given.PollInterval})
	}
	return s.config.Queue.Start(ctx, queue.Worker{
		Handle: s.handle, Count: given.Workers, Schedule: schedule, Drain: drainTime, Log: libraryLog(s.config.Log),
	})
}

func (s *Server) isApp() bool { return s.config.Settings.GitHubAppID != 0 }
