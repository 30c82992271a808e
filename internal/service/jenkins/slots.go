package jenkins

import (
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

const (
	maxInFlight = 16
	turnover    = 2 * time.Second
)

// slots bounds the requests to one server, so that a slow one cannot tie up every worker.
type slots struct {
	taken chan struct{}
	// moved is when a slot was last taken.
	moved    atomic.Pointer[time.Time]
	turnover time.Duration
}

func newSlots() *slots {
	s := &slots{taken: make(chan struct{}, maxInFlight), turnover: turnover}
	s.moved.Store(new(time.Now()))
	return s
}

// take waits only while slots turn over. Release may be called more than once.
func (s *slots) take(ctx context.Context) (release func(), err error) {
	for {
		select {
		case s.taken <- struct{}{}:
			return s.hold(), nil
		default:
		}
		wait := s.turnover - time.Since(*s.moved.Load())
		if wait <= 0 {
			return nil, &ci.Fault{Reason: "Jenkins is slow to answer", Transient: true, Err: ci.ErrUnfinished}
		}
		select {
		case s.taken <- struct{}{}:
			return s.hold(), nil
		case <-ctx.Done():
			return nil, remote.Broken(ctx.Err())
		case <-time.After(wait):
		}
	}
}

func (s *slots) hold() (release func()) {
	s.moved.Store(new(time.Now()))
	return sync.OnceFunc(func() { <-s.taken })
}

// slotBody holds a slot until it is closed.
type slotBody struct {
	io.ReadCloser
	release func()
}

func (b slotBody) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}
