package queue

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/riverqueue/river"

	"github.com/citriage/citriage/internal/store/sqldb"
)

const (
	// scanInterval is how soon a task of a process that has died is found.
	scanInterval = 5 * time.Second
	// A process dispatches a task every dispatchPause at most, in batches of up to maxDispatches. That is
	// far more than GitHub's limits can feed, yet in a flood it leaves the processor free
	// to answer deliveries, which then merge while they wait.
	dispatchPause = 50 * time.Millisecond
	maxDispatches = 10
	// River announces no more than one insert in each fetchCooldown.
	fetchCooldown = 5 * time.Millisecond
	maxWorkTime   = time.Hour
)

// Worker says how a process works on tasks.
type Worker struct {
	// Handle does a task's work. With again it asks to be run again after that long.
	// After an error it is run again later, unless Claim.GivesUp.
	Handle func(context.Context, Claim) (again time.Duration, err error)
	// Count is how many tasks the process works on at once.
	// One repository has at most a quarter as many at work, in all processes together.
	Count int
	// Schedule holds the tasks that are enqueued at the start and then at their intervals, by one of the processes.
	Schedule []Periodic
	// Drain is how long work may go on after the order to stop.
	Drain time.Duration
	Log   *slog.Logger
}

// Periodic is a task that is enqueued at intervals.
type Periodic struct {
	Kind  Kind
	Every time.Duration
}

// River's jobs carry no state that matters: any may be lost or run twice.
// Their kinds and JSON keys are stored, and shared with replicas of other releases.
type (
	dispatchJob struct {
		Task int64 `json:"wish,string"`
	}
	// tickJob enqueues a periodic task if it names one, and wakes the dispatcher.
	tickJob struct {
		Periodic Kind `json:"chore,omitempty"`
	}
)

func (dispatchJob) Kind() string { return "prod" }
func (tickJob) Kind() string     { return "tick" }

// tickQueue keeps ticks from waiting behind slow work.
const tickQueue = "ticks"

// Start begins to work on tasks, until ctx ends. wait then returns once the work in
// progress has finished or been handed back. A Queue has one Start running at a time.
func (q *Queue) Start(ctx context.Context, worker Worker) (wait func(), err error) {
	for _, periodic := range worker.Schedule {
		if err := q.Enqueue(ctx, Task{Kind: periodic.Kind}); err != nil {
			return nil, err
		}
	}
	client, err := q.db.RiverClient(q.riverConfig(worker))
	if err != nil {
		return nil, err
	}
	if err := client.Start(ctx); err != nil {
		return nil, err
	}
	var dispatcher sync.WaitGroup
	dispatcher.Go(func() { q.keepDispatching(ctx, client, worker) })
	return func() {
		dispatcher.Wait()
		<-client.Stopped()
	}, nil
}

func (q *Queue) riverConfig(worker Worker) *river.Config {
	workers := river.NewWorkers()
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[dispatchJob]) error {
		defer q.wake()
		if err := q.work(ctx, job.Args.Task, worker); err != nil && ctx.Err() == nil {
			worker.Log.Error("cannot write to the queue", "error", err)
		}
		return nil
	}))
	river.AddWorker(workers, river.WorkFunc(func(ctx context.Context, job *river.Job[tickJob]) error {
		if q.wake(); job.Args.Periodic == "" {
			return nil
		}
		return q.Enqueue(ctx, Task{Kind: job.Args.Periodic})
	}))
	var ticks []*river.PeriodicJob
	for _, periodic := range append([]Periodic{{Every: scanInterval}}, worker.Schedule...) {
		ticks = append(ticks, river.NewPeriodicJob(river.PeriodicInterval(periodic.Every), func() (river.JobArgs, *river.InsertOpts) {
			return tickJob{periodic.Kind}, &river.InsertOpts{Queue: tickQueue}
		}, nil))
	}
	return &river.Config{
		Workers:                     workers,
		Queues:                      map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: worker.Count}, tickQueue: {MaxWorkers: 2}},
		PeriodicJobs:                ticks,
		MaxAttempts:                 1,
		JobTimeout:                  maxWorkTime,
		SoftStopTimeout:             worker.Drain,
		FetchCooldown:               fetchCooldown,
		CompletedJobRetentionPeriod: time.Second,
		DiscardedJobRetentionPeriod: time.Hour,
		Logger:                      worker.Log,
	}
}

func (q *Queue) wake() {
	select {
	case q.changed <- struct{}{}:
	default:
	}
}

// keepDispatching dispatches whenever this process has changed a task, a wait ends or a tick comes.
func (q *Queue) keepDispatching(ctx context.Context, client sqldb.RiverClient, worker Worker) {
	for ctx.Err() == nil {
		sent, next, err := q.dispatch(ctx, client, max(worker.Count/4, 1))
		if err != nil && ctx.Err() == nil {
			worker.Log.Error("cannot read the queue", "error", err)
			next = q.db.Now().Add(scanInterval)
		}
		var waitEnds <-chan time.Time
		if !next.IsZero() {
			waitEnds = time.After(next.Sub(q.db.Now()))
		}
		time.Sleep(time.Duration(max(sent, 1)) * dispatchPause)
		select {
		case <-q.changed:
		case <-waitEnds:
		case <-ctx.Done():
		}
	}
}

// dispatch sends jobs for due tasks, and says when to look again.
func (q *Queue) dispatch(ctx context.Context, client sqldb.RiverClient, share int) (sent int, next time.Time, err error) {
	// Rows that are marked but not sent would wait out the mark, so this is not cut short.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), sqldb.WriteTimeout)
	defer cancel()
	began := q.db.Now()
	ids, err := q.markDispatched(ctx, share)
	if err != nil {
		return 0, next, err
	}
	if len(ids) > 0 {
		jobs := make([]river.InsertManyParams, len(ids))
		for i, id := range ids {
			jobs[i].Args = dispatchJob{id}
		}
		if _, err := client.InsertMany(ctx, jobs); err != nil {
			return 0, next, err
		}
	}
	if len(ids) == maxDispatches {
		return len(ids), began, nil
	}
	next, err = q.nextChange(ctx, began)
	return len(ids), next, err
}

// work makes one attempt at a task, if it can be claimed. Its error is the database's.
func (q *Queue) work(ctx context.Context, id int64, worker Worker) error {
	claim, claimed, err := q.claim(ctx, id)
	if !claimed {
		return err
	}
	if claim.Attempt > maxAttempts {
		return q.finish(ctx, claim, 0, errKilled)
	}
	leased, end := context.WithCancelCause(ctx)
	defer end(nil)
	go q.keepLease(leased, claim, end)
	again, err := worker.Handle(leased, claim)
	if cause := context.Cause(leased); cause != nil && !errors.Is(cause, context.DeadlineExceeded) {
		return q.release(context.WithoutCancel(ctx), claim)
	}
	return q.finish(context.WithoutCancel(ctx), claim, again, err)
}

// keepLease renews the lease until ctx ends. If it cannot, it stops the work
// before another worker may begin.
func (q *Queue) keepLease(ctx context.Context, claim Claim, stop context.CancelCauseFunc) {
	const safeTime = leaseTime - time.Second
	expiry := time.AfterFunc(claim.at.Add(safeTime).Sub(q.db.Now()), func() { stop(errLeaseLost) })
	defer expiry.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(leaseTime / 5):
		}
		began := time.Now()
		if held, err := q.renew(ctx, claim); held {
			expiry.Reset(safeTime - time.Since(began))
		} else if err == nil {
			stop(errLeaseLost)
		}
	}
}
