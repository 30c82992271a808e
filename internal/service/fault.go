// Package service holds what the GitHub and Jenkins clients share: time limits,
// and the wording and sorting of failed requests.
package service

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

// longestWait bounds what a service may ask for; GitHub's limits last an hour.
const longestWait = time.Hour

// Name is what an error calls the other side, such as "Jenkins".
type Name string

// Broken explains a request that got no whole reply. A Fault within err is kept as it is.
func (s Name) Broken(err error) *ci.Fault {
	if fault, ok := errors.AsType[*ci.Fault](err); ok {
		return fault
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		// The URL may be a signed one.
		err = withURL.Err
	}
	fault := &ci.Fault{Transient: true, Err: err}
	switch {
	case errors.As(err, new(*tls.CertificateVerificationError)):
		fault.Reason, fault.Transient = "the bot does not trust the certificate of "+string(s), false
	case isTimeout(err):
		fault.Reason = string(s) + " did not answer in time"
	case errors.Is(err, io.ErrUnexpectedEOF):
		fault.Reason = "the reply from " + string(s) + " was cut off"
	default:
		fault.Reason = string(s) + " could not be reached"
	}
	return fault
}

func isTimeout(err error) bool {
	network, ok := errors.AsType[net.Error](err)
	return ok && network.Timeout() || errors.Is(err, context.DeadlineExceeded)
}

// Refused explains a reply whose status is an error. Detail is for the operator.
func (s Name) Refused(resp *http.Response, detail string) *ci.Fault {
	fault := &ci.Fault{Err: errors.New(detail)}
	var words string
	switch status := resp.StatusCode; {
	case status == http.StatusUnauthorized:
		words, fault.Err = "refused the bot's credentials", because(ci.ErrDenied, detail)
	case status == http.StatusForbidden:
		words, fault.Err = "denied the bot access", because(ci.ErrDenied, detail)
	case status == http.StatusNotFound:
		words, fault.Err = "does not have it, or hides it from the bot", because(ci.ErrNotFound, detail)
	case status == http.StatusGone:
		words, fault.Err = "no longer has it", because(ci.ErrNotFound, detail)
	case status == http.StatusTooManyRequests:
		words, fault.Transient, fault.Wait = "asked the bot to slow down", true, RetryAfter(resp)
	case status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
		words, fault.Transient, fault.Wait = "answered with an error", true, RetryAfter(resp)
	default:
		words = "refused the request"
	}
	fault.Reason = fmt.Sprintf("%s %s (%d)", s, words, resp.StatusCode)
	return fault
}

func because(kind error, detail string) error { return fmt.Errorf("%s: %w", detail, kind) }

// Unclear marks the fault of a write that may have taken effect all the same.
func Unclear(fault *ci.Fault) *ci.Fault {
	unclear := *fault
	unclear.Err = fmt.Errorf("%w: %w", ci.ErrUnclear, fault.Err)
	return &unclear
}

// NeverSent reports whether a request failed before any of it left.
func NeverSent(err error) bool {
	if operation, ok := errors.AsType[*net.OpError](err); ok {
		return operation.Op == "dial" || operation.Op == "proxyconnect"
	}
	return errors.As(err, new(*tls.CertificateVerificationError))
}

// RetryAfter reads the header of that name, or returns zero.
func RetryAfter(resp *http.Response) time.Duration {
	header := resp.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(header, 10, 31); err == nil {
		return min(time.Duration(seconds)*time.Second, longestWait)
	}
	if date, err := http.ParseTime(header); err == nil {
		return Until(resp, date)
	}
	return 0
}

// Until is the time left to a moment on the service's clock, which may differ from ours.
func Until(resp *http.Response, moment time.Time) time.Duration {
	now, err := http.ParseTime(resp.Header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(max(moment.Sub(now), 0), longestWait)
}
