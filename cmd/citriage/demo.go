package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/demo"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store"
)

// demoTimeout only ends a demo that hangs.
const demoTimeout = 5 * time.Minute

func demoCommand(proc process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Show the bot at work, with no account and no network",
		Long: `Run the real server against built-in stand-ins for GitHub and Jenkins, send it
a made-up pull request's failed builds, and print the comment that it posts.

With --serve, send it a made-up fortnight of builds instead, print the address of
the dashboard, and keep running.`,
		Args: cobra.NoArgs,
	}
	serve := cmd.Flags().Bool("serve", false, "show the dashboard, on a free loopback port")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		err := runDemo(cmd.Context(), proc, *serve)
		if *serve && cmd.Context().Err() != nil {
			return nil
		}
		return err
	}
	return cmd
}

func runDemo(ctx context.Context, proc process, serve bool) (err error) {
	folder, err := os.MkdirTemp("", "citriage-demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	services, err := demo.Start()
	if err != nil {
		return err
	}
	defer services.Close()

	s := services.Settings(filepath.Join(folder, "citriage.db"))
	serverLog := proc.stderr
	if serve {
		// The made-up faults would read as real ones.
		serverLog = io.Discard
	}
	srv, closeStore, err := openServer(ctx, s, serverLog, demo.Notice)
	if err != nil {
		return err
	}
	defer closeStore()
	ctx, stop := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() { stopped <- srv.Run(ctx) }()
	defer func() {
		stop()
		err = errors.Join(err, <-stopped)
	}()

	webhookURL := fmt.Sprint("http://", srv.Addr(), "/webhook")
	if serve {
		return serveHistory(ctx, proc, demo.History{Services: services, WebhookURL: webhookURL, Secret: s.WebhookSecret}, s.Database, srv.AdminAddr())
	}
	return printDemoComment(ctx, proc, services, webhookURL, s.WebhookSecret)
}

func printDemoComment(ctx context.Context, proc process, services *demo.Services, webhookURL, secret string) error {
	pr := services.FailingPR()
	fmt.Fprintln(proc.stderr, "A made-up pull request fails in Jenkins and in Actions. Sending the webhooks to the server...")
	if err := services.GitHub.Deliver(ctx, webhookURL, secret); err != nil {
		return err
	}
	if err := await(ctx, "the bot wrote no comment", func() (bool, error) { return len(pr.BotComments()) > 0, nil }); err != nil {
		return err
	}
	fmt.Fprint(proc.stderr, "The bot posted this comment:\n\n")
	_, err := fmt.Fprint(proc.stdout, pr.BotComments()[0].Body)
	return err
}

// await asks until the answer is yes. The complaint says what it means if that never comes.
func await(ctx context.Context, timeoutMessage string, isDone func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, demoTimeout)
	defer cancel()
	for {
		if done, err := isDone(); done || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("%s: %w", timeoutMessage, ctx.Err())
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// serveHistory has the running server record a made-up fortnight, and waits until ctx ends.
func serveHistory(ctx context.Context, proc process, history demo.History, database, adminAddr string) error {
	db, err := store.Open(ctx, database, version())
	if err != nil {
		return err
	}
	defer db.Close()
	history.AwaitIdle = func(ctx context.Context) error {
		return await(ctx, "the server did not finish its work", func() (bool, error) {
			backlog, err := queue.New(db.DB).Backlog(ctx)
			return backlog.Pending == 0, err
		})
	}
	fmt.Fprintln(proc.stderr, "Sending a made-up fortnight of builds through the server...")
	if err := history.Play(ctx, time.Now()); err != nil {
		return err
	}
	fmt.Fprintln(proc.stderr, "The dashboard is ready. Ctrl-C stops the demo and deletes its data.")
	fmt.Fprintf(proc.stdout, "http://%s/\n", adminAddr)
	<-ctx.Done()
	return nil
}
