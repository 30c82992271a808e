package bot

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"

	"golang.org/x/sync/errgroup"
)

// inParallel calls work for 0 to n-1. A panic is passed on to the caller, whose worker survives it.
func inParallel(n int, work func(int)) {
	var group errgroup.Group
	group.SetLimit(parallelReads)
	for i := range n {
		group.Go(func() (err error) {
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("%v\n%s", cause, debug.Stack())
				}
			}()
			work(i)
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		panic(err)
	}
}

// memo computes each key's value once, for any number of goroutines.
type memo[V any] struct{ values sync.Map }

func (m *memo[V]) get(key string, compute func() V) V {
	value, _ := m.values.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() V)()
}

// keyedLocks lets one goroutine at a time work on a key.
type keyedLocks struct {
	mu   sync.Mutex
	held map[string]chan struct{}
}

func (k *keyedLocks) lock(ctx context.Context, key string) (unlock func(), err error) {
	for {
		k.mu.Lock()
		released, taken := k.held[key]
		if !taken {
			break
		}
		k.mu.Unlock()
		select {
		case <-released:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	defer k.mu.Unlock()
	if k.held == nil {
		k.held = map[string]chan struct{}{}
	}
	released := make(chan struct{})
	k.held[key] = released
	return func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		delete(k.held, key)
		close(released)
	}, nil
}
