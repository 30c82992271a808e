package queue

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/dbtest"
	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/store"
)

const (
	widgets ci.Repo = "acme/widgets"
	gadgets ci.Repo = "other/gadgets"
	day             = 24 * time.Hour
)

var (
	ctx   = context.Background()
	epoch = time.Date(2025, 3, 1, 12, 0, 0, 0, time.UTC)
	pr7   = PRTask(widgets, 7)
)

func TestMain(m *testing.M) {
	m.Run()
	dbtest.Cleanup()
}

func open(t *testing.T, location string) *Queue {
	s := dbtest.Gives(store.Open(ctx, location, "v1.0.0")).Must(t)
	t.Cleanup(func() { dbtest.Check(t, s.Close()) })
	return New(s.DB)
}

// eachDatabase runs the test on both databases, with a clock that starts at epoch and moves only by pass.
func eachDatabase(t *testing.T, test func(t *testing.T, q *Queue, pass func(time.Duration))) {
	dbtest.Each(t, func(t *testing.T, location string) {
		q := open(t, location)
		var elapsed atomic.Int64
		q.db.Now = func() time.Time { return epoch.Add(time.Duration(elapsed.Load())) }
		test(t, q, func(d time.Duration) { elapsed.Add(int64(d)) })
	})
}

// claims tries to claim the task, and fails the test unless that goes as wanted.
func claims(t *testing.T, q *Queue, task Task, want bool) Claim {
	t.Helper()
	claim, claimed, err := q.claim(ctx, task.id())
	if err != nil || claimed != want {
		t.Fatalf("claimed is %v, want %v (error %v)", claimed, want, err)
	}
	return claim
}

func TestATaskMadeDuringItsWorkIsWorkedOnAgain(t *testing.T) {
	eachDatabase(t, func(t *testing.T, q *Queue, _ func(time.Duration)) {
		dbtest.Check(t, q.Enqueue(ctx, Task{Kind: PR, Repo: widgets, Subject: "7", Hint: "kept"}))
		dbtest.Check(t, q.Enqueue(ctx, pr7))
		first := claims(t, q, pr7, true)
		dbtest.Check(t, q.Enqueue(ctx, Task{Kind: PR, Repo: widgets, Subject: "7", Delivery: "d"}))
		claims(t, q, pr7, false)
		dbtest.Check(t, q.finish(ctx, first, time.Hour, nil))
		second := claims(t, q, pr7, true)
		if second.Hint != "kept" || second.Delivery != "d" {
			t.Errorf("claimed %+v", second)
		}
		dbtest.Check(t, q.finish(ctx, second, 0, nil))
		claims(t, q, pr7, false)
		dbtest.Gives(q.Backlog(ctx)).Want(t, Backlog{})
	})
}

func TestALeaseLastsWhileRenewedAndThenFencesItsHolder(t *testing.T) {
	eachDatabase(t, func(t *testing.T, q *Queue, pass func(time.Duration)) {
		dbtest.Check(t, q.Enqueue(ctx, pr7))
		first := claims(t, q, pr7, true)
		pass(leaseTime - time.Second)
		dbtest.Gives(q.renew(ctx, first)).Want(t, true)
		pass(leaseTime - time.Second)
		claims(t, q, pr7, false)
		pass(time.Second)
		second := claims(t, q, pr7, true)
		dbtest.Gives(q.renew(ctx, first)).Want(t, false)
		dbtest.Check(t, q.finish(ctx, first, 0, nil))
		dbtest.Check(t, q.release(ctx, first))
		claims(t, q, pr7, false)
		dbtest.Check(t, q.release(ctx, second))
		if third := claims(t, q, pr7, true); third.Attempt != 3 || !third.Since.Equal(epoch) {
			t.Errorf("claimed %+v", third)
		}
	})
}

func TestWaits(t *testing.T) {
	eachDatabase(t, func(t *testing.T, q *Queue, pass func(time.Duration)) {
		dbtest.Check(t, q.Enqueue(ctx, pr7))
		claim := claims(t, q, pr7, true)
		transient := errors.New("502")
		for _, step := range []struct {
			again time.Duration
			err   error
			wait  time.Duration
		}{
			{0, transient, time.Second / 2}, {0, transient, time.Second}, {0, &ci.Fault{Transient: true, Wait: time.Hour}, time.Hour},
			{time.Minute, nil, time.Minute}, {0, transient, time.Second / 2},
		} {
			dbtest.Check(t, q.finish(ctx, claim, step.again, step.err))
			dbtest.Gives(q.nextChange(ctx, q.db.Now())).Want(t, q.db.Now().Add(step.wait))
			pass(step.wait - time.Millisecond)
			claims(t, q, pr7, false)
			pass(time.Millisecond)
			claim = claims(t, q, pr7, true)
		}
		dbtest.Check(t, q.finish(ctx, claim, time.Hour, nil))
		dbtest.Check(t, q.Enqueue(ctx, pr7))
		claims(t, q, pr7, true)
	})
}

func TestAPermanentErrorIsVisibleUntilTheWorkSucceeds(t *testing.T) {
	eachDatabase(t, func(t *testing.T, q *Queue, pass func(time.Duration)) {
		dbtest.Check(t, q.Enqueue(ctx, pr7))
		dbtest.Check(t, q.finish(ctx, claims(t, q, pr7, true), 0, &ci.Fault{Reason: "refused"}))
		pass(day)
		claims(t, q, pr7, false)
		dbtest.Gives(q.Backlog(ctx)).Want(t, Backlog{Stuck: 1})
		dbtest.Gives(q.Failures(ctx, 10)).Want(t, []Failure{{Task: pr7, Error: "refused", Attempts: 1, Since: epoch, GivenUp: true}})
		dbtest.Check(t, q.Revive(ctx))
		dbtest.Check(t, q.finish(ctx, claims(t, q, pr7, true), 0, nil))
		dbtest.Gives(q.Failures(ctx, 10)).Want(t, nil)
	})
}

func TestWorkThatKillsItsProcessIsGivenUp(t *testing.T) {
	eachDatabase(t, func(t *testing.T, q *Queue, pass func(time.Duration)) {
		dbtest.Check(t, q.Enqueue(ctx, pr7))
		dbtest.Check(t, q.db.Exec(ctx, `UPDATE wishes SET attempts = $1`, maxAttempts-1))
		claims(t, q, pr7, true)
		pass(leaseTime)
		claims(t, q, pr7, false)
		pass(maxBackoff)
		dbtest.Check(t, q.work(ctx, pr7.id(), Worker{}))
		dbtest.Gives(q.Backlog(ctx)).Want(t, Backlog{Stuck: 1})
	})
}

func TestAPauseHoldsOnlyItsOwner(t *testing.T) {
	eachDatabase(t, func(t *testing.T, q *Queue, pass func(time.Duration)) {
		other := PRTask(gadgets, 7)
		dbtest.Check(t, q.Pause(ctx, "acme", time.Hour))
		dbtest.Check(t, q.Pause(ctx, "acme", time.Second))
		dbtest.Check(t, q.Enqueue(ctx, pr7))
		dbtest.Check(t, q.Enqueue(ctx, other))
		pass(time.Minute)
		dbtest.Gives(q.markDispatched(ctx, 9)).Want(t, []int64{other.id()})
		claims(t, q, pr7, false)
		dbtest.Check(t, q.Pause(ctx, "", 2*time.Hour))
		claims(t, q, other, false)
		pass(2 * time.Hour)
		claims(t, q, pr7, true)
	})
}

func TestABusyRepositoryGetsOnlyItsShare(t *testing.T) {
	eachDatabase(t, func(t *testing.T, q *Queue, pass func(time.Duration)) {
		busy := func(number int) Task { return PRTask(widgets, number) }
		for number := range 5 {
			dbtest.Check(t, q.Enqueue(ctx, busy(number)))
			pass(time.Millisecond)
		}
		late := PRTask(gadgets, 1)
		dbtest.Check(t, q.Enqueue(ctx, late))
		dbtest.Gives(q.markDispatched(ctx, 2)).Want(t, []int64{busy(0).id(), late.id(), busy(1).id()})
		claim := claims(t, q, busy(0), true)
		dbtest.Gives(q.markDispatched(ctx, 2)).Want(t, nil)

		command := Task{Kind: Commands, Repo: widgets, Subject: "4"}
		dbtest.Check(t, q.Enqueue(ctx, command))
		dbtest.Check(t, q.finish(ctx, claim, 0, nil))
		dbtest.Gives(q.markDispatched(ctx, 2)).Want(t, []int64{command.id()})
		pass(leaseTime)
		dbtest.Gives(q.markDispatched(ctx, 2)).Want(t, []int64{command.id(), late.id(), busy(1).id()})
	})
}

// startWork returns a function that stops the work and waits for its end.
func startWork(t *testing.T, q *Queue, worker Worker) (stop func()) {
	worker.Count, worker.Log = 16, slog.New(slog.DiscardHandler)
	running, cancel := context.WithCancel(ctx)
	wait := dbtest.Gives(q.Start(running, worker)).Must(t)
	stop = func() {
		cancel()
		wait()
	}
	t.Cleanup(stop)
	return stop
}

func waitIdle(t *testing.T, q *Queue) {
	t.Helper()
	for dbtest.Gives(q.Backlog(ctx)).Must(t).Pending > 0 {
		time.Sleep(10 * time.Millisecond)
	}
}

func TestProcessesShareWorkAndLoseNone(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, location string) {
		var prs [10]struct {
			version, seen atomic.Int64
			atWork        atomic.Bool
		}
		handle := func(_ context.Context, claim Claim) (time.Duration, error) {
			number, _ := strconv.Atoi(claim.Subject)
			pr := &prs[number]
			if pr.atWork.Swap(true) {
				t.Errorf("two workers have pull request %d", number)
			}
			defer pr.atWork.Store(false)
			version := pr.version.Load()
			time.Sleep(2 * time.Millisecond)
			if version%4 == 0 && claim.Attempt == 1 {
				return 0, errors.New("transient")
			}
			pr.seen.Store(version)
			return 0, nil
		}
		queues := []*Queue{open(t, location), open(t, location)}
		for _, q := range queues {
			startWork(t, q, Worker{Handle: handle, Drain: time.Minute})
		}
		random := rand.New(rand.NewPCG(proptest.Seed(t), 2))
		for range 150 {
			number := random.IntN(len(prs))
			prs[number].version.Add(1)
			dbtest.Check(t, queues[random.IntN(2)].EnqueueRefresh(ctx, widgets, number))
		}
		waitIdle(t, queues[0])
		for number := range prs {
			if pr := &prs[number]; pr.seen.Load() != pr.version.Load() {
				t.Errorf("pull request %d was last seen at version %d of %d", number, pr.seen.Load(), pr.version.Load())
			}
		}
	})
}

func TestStoppingFinishesWorkOrHandsItBack(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, location string) {
		q := open(t, location)
		started := make(chan struct{})
		dbtest.Check(t, q.Enqueue(ctx, pr7))
		stop := startWork(t, q, Worker{Drain: time.Millisecond, Handle: func(ctx context.Context, _ Claim) (time.Duration, error) {
			started <- struct{}{}
			<-ctx.Done()
			return 0, &ci.Fault{Reason: "cut short"}
		}})
		<-started
		stop()
		dbtest.Gives(q.markDispatched(ctx, 1)).Want(t, []int64{pr7.id()})
		dbtest.Check(t, q.release(ctx, claims(t, q, pr7, true)))

		stop = startWork(t, q, Worker{Drain: time.Hour, Handle: func(ctx context.Context, _ Claim) (time.Duration, error) {
			started <- struct{}{}
			time.Sleep(100 * time.Millisecond)
			return 0, ctx.Err()
		}})
		<-started
		stop()
		dbtest.Gives(q.Backlog(ctx)).Want(t, Backlog{})
	})
}

func TestPeriodicTasksComeAtTheStartAndThenRegularly(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, location string) {
		done := make(chan Kind, 1000)
		startWork(t, open(t, location), Worker{
			Schedule: []Periodic{{Poll, time.Second}, {Prune, day}}, Drain: time.Minute,
			Handle: func(_ context.Context, claim Claim) (time.Duration, error) {
				done <- claim.Kind
				return 0, nil
			},
		})
		counts := map[Kind]int{}
		for counts[Poll] < 2 || counts[Prune] < 1 {
			counts[<-done]++
		}
		if counts[Prune] != 1 {
			t.Errorf("periodic tasks were done %v times", counts)
		}
	})
}

func TestWorkIsStoppedWhenItsLeaseIsLost(t *testing.T) {
	eachDatabase(t, func(t *testing.T, q *Queue, pass func(time.Duration)) {
		dbtest.Check(t, q.Enqueue(ctx, pr7))
		var successor Claim
		dbtest.Check(t, q.work(ctx, pr7.id(), Worker{Handle: func(leased context.Context, _ Claim) (time.Duration, error) {
			pass(leaseTime)
			successor = claims(t, q, pr7, true)
			<-leased.Done()
			if cause := context.Cause(leased); !errors.Is(cause, errLeaseLost) {
				t.Errorf("stopped by %v", cause)
			}
			return 0, nil
		}}))
		dbtest.Gives(q.renew(ctx, successor)).Want(t, true)
	})
}

func TestACommandIsStoredOnce(t *testing.T) {
	eachDatabase(t, func(t *testing.T, q *Queue, _ func(time.Duration)) {
		first := ci.Command{Repo: widgets, Number: 7, CommentID: 1 << 40, Author: "ada", Body: "/triage", CreatedAt: epoch}
		second := first
		second.CommentID++
		for _, command := range []ci.Command{second, first, first} {
			dbtest.Check(t, q.EnqueueCommand(ctx, command, "d"))
		}
		dbtest.Gives(q.PendingCommands(ctx, widgets, 7, epoch)).Want(t, []ci.Command{first, second})
		dbtest.Check(t, q.CommandDone(ctx, first))
		dbtest.Check(t, q.EnqueueCommand(ctx, first, "d"))
		dbtest.Gives(q.PendingCommands(ctx, widgets, 7, epoch)).Want(t, []ci.Command{second})
		dbtest.Gives(q.PendingCommands(ctx, widgets, 7, epoch.Add(time.Second))).Want(t, nil)
	})
}
