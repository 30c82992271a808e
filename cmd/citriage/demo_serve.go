package main

import (
	"context"
	"fmt"
	"time"

	"github.com/citriage/citriage/internal/demo"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store"
)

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
