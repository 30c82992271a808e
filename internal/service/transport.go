package service

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

const (
	// IdleTimeout is how long a service may stay silent, before or within a reply.
	IdleTimeout = 30 * time.Second
	// MaxReplyBytes bounds every reply that is not a log.
	MaxReplyBytes = 32 << 20
	// UserAgent names the bot in a service's access log.
	UserAgent = "citriage"
)

// Transport gives up on a silent service, yet lets a long log take its time.
// Reading one of its replies fails only with a *ci.Fault.
type Transport struct {
	Service     Name
	IdleTimeout time.Duration
	Base        *http.Transport
}

// NewTransport returns a Transport with its own connections. It obeys HTTPS_PROXY and NO_PROXY.
func NewTransport(service Name) *Transport {
	base := http.DefaultTransport.(*http.Transport).Clone()
	base.MaxIdleConnsPerHost = 32
	// Without pings, every request would go on waiting on one dead connection.
	base.HTTP2 = &http.HTTP2Config{SendPingTimeout: IdleTimeout / 2}
	return &Transport{Service: service, IdleTimeout: IdleTimeout, Base: base}
}

// RoundTrip implements http.RoundTripper.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(req.Context())
	timer := time.AfterFunc(t.IdleTimeout, func() { cancel(context.DeadlineExceeded) })
	resp, err := t.Base.RoundTrip(req.WithContext(ctx))
	timer.Stop()
	if err != nil {
		defer cancel(nil)
		return nil, causeOf(ctx, err)
	}
	resp.Body = &watchedBody{body: resp.Body, transport: t, ctx: ctx, cancel: cancel, timer: timer}
	return resp, nil
}

// causeOf tells a time-out from a cancellation, which HTTP/2 reports alike.
func causeOf(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); cause != nil {
		return cause
	}
	return err
}

type watchedBody struct {
	body      io.ReadCloser
	transport *Transport
	ctx       context.Context
	cancel    context.CancelCauseFunc
	timer     *time.Timer
}

// Read times the service alone: a slow reader is no stall.
func (b *watchedBody) Read(p []byte) (int, error) {
	b.timer.Reset(b.transport.IdleTimeout)
	n, err := b.body.Read(p)
	b.timer.Stop()
	if err != nil && !errors.Is(err, io.EOF) {
		return n, b.transport.Service.Broken(causeOf(b.ctx, err))
	}
	return n, err
}

func (b *watchedBody) Close() error {
	defer b.cancel(nil)
	return b.body.Close()
}

// ReadAll reads and closes a reply's body, of at most MaxReplyBytes.
func (s Name) ReadAll(resp *http.Response) ([]byte, error) {
	defer resp.Body.Close()
	data, err := io.ReadAll(io.LimitReader(resp.Body, MaxReplyBytes+1))
	if len(data) > MaxReplyBytes {
		return nil, &ci.Fault{Reason: fmt.Sprintf("the reply from %s is over %d MiB", s, MaxReplyBytes>>20), Err: ci.ErrTooLarge}
	}
	return data, err
}
