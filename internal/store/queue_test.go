package store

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
	"github.com/citriage/citriage/internal/e2e/proptest"
)

var pr7 = PRWish(widgets, 7)

// claims tries to claim the wish, and fails the test unless that goes as wanted.
func claims(t *testing.T, s *Store, wish Wish, want bool) Claim {
	t.Helper()
	claim, claimed, err := s.claim(ctx, wish.id())
	if err != nil || claimed != want {
		t.Fatalf("claimed is %v, want %v (error %v)", claimed, want, err)
	}
	return claim
}

func TestAWishMadeDuringItsWorkIsWorkedOnAgain(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		check(t, s.Want(ctx, Wish{Kind: PR, Repo: widgets, Subject: "7", Hint: "kept"}))
		check(t, s.Want(ctx, pr7))
		first := claims(t, s, pr7, true)
		check(t, s.Want(ctx, Wish{Kind: PR, Repo: widgets, Subject: "7", Delivery: "d"}))
		claims(t, s, pr7, false)
		check(t, s.finish(ctx, first, time.Hour, nil))
		second := claims(t, s, pr7, true)
		if second.Hint != "kept" || second.Delivery != "d" {
			t.Errorf("claimed %+v", second)
		}
		check(t, s.finish(ctx, second, 0, nil))
		claims(t, s, pr7, false)
		gives(s.Backlog(ctx)).want(t, Backlog{})
	})
}

func TestALeaseLastsWhileRenewedAndThenFencesItsHolder(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, pass func(time.Duration)) {
		check(t, s.Want(ctx, pr7))
		first := claims(t, s, pr7, true)
		pass(leaseTime - time.Second)
		gives(s.renew(ctx, first)).want(t, true)
		pass(leaseTime - time.Second)
		claims(t, s, pr7, false)
		pass(time.Second)
		second := claims(t, s, pr7, true)
		gives(s.renew(ctx, first)).want(t, false)
		check(t, s.finish(ctx, first, 0, nil))
		check(t, s.release(ctx, first))
		claims(t, s, pr7, false)
		check(t, s.release(ctx, second))
		if third := claims(t, s, pr7, true); third.Attempt != 3 || !third.Since.Equal(epoch) {
			t.Errorf("claimed %+v", third)
		}
	})
}

func TestWaits(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, pass func(time.Duration)) {
		check(t, s.Want(ctx, pr7))
		claim := claims(t, s, pr7, true)
		passing := errors.New("502")
		for _, step := range []struct {
			again time.Duration
			err   error
			wait  time.Duration
		}{
			{0, passing, time.Second / 2}, {0, passing, time.Second}, {0, &ci.Fault{Passing: true, Wait: time.Hour}, time.Hour},
			{time.Minute, nil, time.Minute}, {0, passing, time.Second / 2},
		} {
			check(t, s.finish(ctx, claim, step.again, step.err))
			gives(s.nextChange(ctx, s.now())).want(t, s.now().Add(step.wait))
			pass(step.wait - time.Millisecond)
			claims(t, s, pr7, false)
			pass(time.Millisecond)
			claim = claims(t, s, pr7, true)
		}
		check(t, s.finish(ctx, claim, time.Hour, nil))
		check(t, s.Want(ctx, pr7))
		claims(t, s, pr7, true)
	})
}

func TestAPermanentErrorIsVisibleUntilTheWorkSucceeds(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, pass func(time.Duration)) {
		check(t, s.Want(ctx, pr7))
		check(t, s.finish(ctx, claims(t, s, pr7, true), 0, &ci.Fault{Reason: "refused"}))
		pass(day)
		claims(t, s, pr7, false)
		gives(s.Backlog(ctx)).want(t, Backlog{Stuck: 1})
		gives(s.Failures(ctx, 10)).want(t, []Failure{{Wish: pr7, Error: "refused", Attempts: 1, Since: epoch, Stuck: true}})
		check(t, s.Revive(ctx))
		check(t, s.finish(ctx, claims(t, s, pr7, true), 0, nil))
		gives(s.Failures(ctx, 10)).want(t, nil)
	})
}

func TestWorkThatKillsItsProcessIsGivenUp(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, pass func(time.Duration)) {
		check(t, s.Want(ctx, pr7))
		check(t, s.exec(ctx, `UPDATE wishes SET attempts = $1`, maxAttempts-1))
		claims(t, s, pr7, true)
		pass(leaseTime)
		claims(t, s, pr7, false)
		pass(maxBackoff)
		check(t, s.work(ctx, pr7.id(), Worker{}))
		gives(s.Backlog(ctx)).want(t, Backlog{Stuck: 1})
	})
}

func TestAPauseHoldsOnlyItsOwner(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, pass func(time.Duration)) {
		other := PRWish(gadgets, 7)
		check(t, s.Pause(ctx, "acme", time.Hour))
		check(t, s.Pause(ctx, "acme", time.Second))
		check(t, s.Want(ctx, pr7))
		check(t, s.Want(ctx, other))
		pass(time.Minute)
		gives(s.markProdded(ctx, 9)).want(t, []int64{other.id()})
		claims(t, s, pr7, false)
		check(t, s.Pause(ctx, "", 2*time.Hour))
		claims(t, s, other, false)
		pass(2 * time.Hour)
		claims(t, s, pr7, true)
	})
}

func TestABusyRepositoryGetsOnlyItsShare(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, pass func(time.Duration)) {
		busy := func(number int) Wish { return PRWish(widgets, number) }
		for number := range 5 {
			check(t, s.Want(ctx, busy(number)))
			pass(time.Millisecond)
		}
		late := PRWish(gadgets, 1)
		check(t, s.Want(ctx, late))
		gives(s.markProdded(ctx, 2)).want(t, []int64{busy(0).id(), late.id(), busy(1).id()})
		claim := claims(t, s, busy(0), true)
		gives(s.markProdded(ctx, 2)).want(t, nil)

		command := Wish{Kind: Commands, Repo: widgets, Subject: "4"}
		check(t, s.Want(ctx, command))
		check(t, s.finish(ctx, claim, 0, nil))
		gives(s.markProdded(ctx, 2)).want(t, []int64{command.id()})
		pass(leaseTime)
		gives(s.markProdded(ctx, 2)).want(t, []int64{command.id(), late.id(), busy(1).id()})
	})
}

// startWork returns a function that stops the work and waits for its end.
func startWork(t *testing.T, s *Store, worker Worker) (stop func()) {
	worker.Count, worker.Log = 16, slog.New(slog.DiscardHandler)
	running, cancel := context.WithCancel(ctx)
	wait := gives(s.Start(running, worker)).must(t)
	stop = func() {
		cancel()
		wait()
	}
	t.Cleanup(stop)
	return stop
}

func waitIdle(t *testing.T, s *Store) {
	t.Helper()
	for gives(s.Backlog(ctx)).must(t).Pending > 0 {
		time.Sleep(10 * time.Millisecond)
	}
}

func TestProcessesShareWorkAndLoseNone(t *testing.T) {
	eachLocation(t, func(t *testing.T, location string) {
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
				return 0, errors.New("passing")
			}
			pr.seen.Store(version)
			return 0, nil
		}
		stores := []*Store{open(t, location), open(t, location)}
		for _, s := range stores {
			startWork(t, s, Worker{Handle: handle, Drain: time.Minute})
		}
		random := rand.New(rand.NewPCG(proptest.Seed(t), 2))
		for range 150 {
			number := random.IntN(len(prs))
			prs[number].version.Add(1)
			check(t, stores[random.IntN(2)].WantPR(ctx, widgets, number))
		}
		waitIdle(t, stores[0])
		for number := range prs {
			if pr := &prs[number]; pr.seen.Load() != pr.version.Load() {
				t.Errorf("pull request %d was last seen at version %d of %d", number, pr.seen.Load(), pr.version.Load())
			}
		}
	})
}

func TestStoppingFinishesWorkOrHandsItBack(t *testing.T) {
	eachLocation(t, func(t *testing.T, location string) {
		s := open(t, location)
		started := make(chan struct{})
		check(t, s.Want(ctx, pr7))
		stop := startWork(t, s, Worker{Drain: time.Millisecond, Handle: func(ctx context.Context, _ Claim) (time.Duration, error) {
			started <- struct{}{}
			<-ctx.Done()
			return 0, &ci.Fault{Reason: "cut short"}
		}})
		<-started
		stop()
		gives(s.markProdded(ctx, 1)).want(t, []int64{pr7.id()})
		check(t, s.release(ctx, claims(t, s, pr7, true)))

		stop = startWork(t, s, Worker{Drain: time.Hour, Handle: func(ctx context.Context, _ Claim) (time.Duration, error) {
			started <- struct{}{}
			time.Sleep(100 * time.Millisecond)
			return 0, ctx.Err()
		}})
		<-started
		stop()
		gives(s.Backlog(ctx)).want(t, Backlog{})
	})
}

func TestChoresComeAtTheStartAndThenRegularly(t *testing.T) {
	eachLocation(t, func(t *testing.T, location string) {
		done := make(chan Kind, 1000)
		startWork(t, open(t, location), Worker{
			Chores: []Chore{{Poll, time.Second}, {Prune, day}}, Drain: time.Minute,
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
			t.Errorf("chores were done %v times", counts)
		}
	})
}

func TestWorkIsStoppedWhenItsLeaseIsLost(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, pass func(time.Duration)) {
		check(t, s.Want(ctx, pr7))
		var successor Claim
		check(t, s.work(ctx, pr7.id(), Worker{Handle: func(leased context.Context, _ Claim) (time.Duration, error) {
			pass(leaseTime)
			successor = claims(t, s, pr7, true)
			<-leased.Done()
			if cause := context.Cause(leased); !errors.Is(cause, errLeaseLost) {
				t.Errorf("stopped by %v", cause)
			}
			return 0, nil
		}}))
		gives(s.renew(ctx, successor)).want(t, true)
	})
}
