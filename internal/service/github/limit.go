package github

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service"
)

const (
	// maxInFlight leaves room for other replicas within GitHub's 100 concurrent requests.
	maxInFlight = 30
	// defaultWait is what GitHub asks for when a limit's reply names no time.
	defaultWait = time.Minute

	remainingHeader = "X-RateLimit-Remaining"
	resetHeader     = "X-RateLimit-Reset"
)

// limiter obeys the rate limits of one account. While one is in force it sends
// nothing and fails at once, so that no worker sleeps on behalf of one installation.
type limiter struct {
	next  http.RoundTripper
	slots chan struct{}

	mu        sync.Mutex
	until     time.Time
	remaining int
}

func newLimiter(next http.RoundTripper) *limiter {
	return &limiter{next: next, slots: make(chan struct{}, maxInFlight), remaining: -1}
}

func (l *limiter) RoundTrip(req *http.Request) (*http.Response, error) {
	select {
	case l.slots <- struct{}{}:
		defer func() { <-l.slots }()
	case <-req.Context().Done():
		return nil, req.Context().Err()
	}
	if wait, _ := l.state(); wait > 0 {
		return nil, limitFault(wait)
	}
	resp, err := l.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	data, err := remote.ReadAll(resp)
	if err != nil {
		return nil, cutShort(req, err)
	}
	resp.Body = io.NopCloser(bytes.NewReader(data))
	if wait, refused := l.record(resp, data); refused {
		return nil, limitFault(wait)
	}
	// go-github would keep a second, blinder account of the limit.
	resp.Header.Del(remainingHeader)
	resp.Header.Del(resetHeader)
	return resp, nil
}

func cutShort(req *http.Request, err error) error {
	if req.Method == http.MethodGet {
		return err
	}
	return service.Unclear(remote.Broken(err))
}

// state returns how long the account must wait, and its requests left or -1.
func (l *limiter) state() (wait time.Duration, remaining int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Until(l.until), l.remaining
}

// record keeps what a reply says of the limits, and whether it is a refusal by one.
func (l *limiter) record(resp *http.Response, body []byte) (wait time.Duration, refused bool) {
	remaining, err := strconv.Atoi(resp.Header.Get(remainingHeader))
	if err != nil {
		remaining = -1
	}
	wait = service.RetryAfter(resp)
	refused = resp.StatusCode == http.StatusTooManyRequests || resp.StatusCode == http.StatusForbidden &&
		(wait > 0 || remaining == 0 || bytes.Contains(bytes.ToLower(body), []byte("rate limit")))
	reset, err := strconv.ParseInt(resp.Header.Get(resetHeader), 10, 64)
	switch {
	case refused && wait > 0:
	case remaining == 0 && err == nil:
		wait = max(service.Until(resp, time.Unix(reset, 0)), time.Second)
	case refused:
		wait = defaultWait
	default:
		wait = 0
	}

	l.mu.Lock()
	defer l.mu.Unlock()
	if remaining >= 0 && resp.Header.Get("X-RateLimit-Resource") != "graphql" {
		l.remaining = remaining
	}
	if until := time.Now().Add(wait); until.After(l.until) {
		l.until = until
	}
	return wait, refused
}

func limitFault(wait time.Duration) *ci.Fault {
	return &ci.Fault{
		Reason:    "the bot has reached GitHub's rate limit",
		Transient: true,
		Wait:      wait,
		Err:       fmt.Errorf("%w for another %s", ci.ErrRateLimited, wait.Round(time.Second)),
	}
}
