package ci

import (
	"errors"
	"time"
)

// Errors that a Fault may wrap.
var (
	// ErrNotFound means that the thing is not there, or is hidden from the bot.
	ErrNotFound = errors.New("not found")
	// ErrUnfinished means that a build's log is still being written: ask again soon.
	ErrUnfinished = errors.New("log not finished")
	// ErrUntrusted means that a build is not known to belong to the repository.
	ErrUntrusted = errors.New("build not trusted")
	// ErrUnknownServer means that a URL is not below the root of a configured Jenkins.
	ErrUnknownServer = errors.New("server not configured")
	// ErrDenied means that the bot's credentials were refused, or lack a permission.
	ErrDenied = errors.New("access denied")
	// ErrRateLimited means that GitHub takes no request from that installation or token for now.
	ErrRateLimited = errors.New("rate limited")
	// ErrTooLarge means that a file or reply is over its limit.
	ErrTooLarge = errors.New("too large")
	// ErrUnclear means that a write may or may not have taken effect.
	ErrUnclear = errors.New("result unclear")
	// ErrNeedsPhrase means that a job reports back only when a comment starts it.
	ErrNeedsPhrase = errors.New("job is started by a trigger phrase")
)

// Fault is a request to GitHub or Jenkins that failed.
type Fault struct {
	// Reason is fit to show in a comment, as in "Jenkins refused the bot's
	// credentials (401)". It holds no address, secret or stranger's text.
	Reason string
	// Transient says that the same request may succeed later.
	Transient bool
	// Wait is the least time before the next try; a rate limit sets it.
	Wait time.Duration
	// Err has the details, for the operator. It may be nil.
	Err error
}

func (f *Fault) Error() string {
	if f.Err == nil {
		return f.Reason
	}
	return f.Reason + ": " + f.Err.Error()
}

func (f *Fault) Unwrap() error { return f.Err }

// IsPermanent reports whether err is a Fault that trying again will not fix.
func IsPermanent(err error) bool {
	var fault *Fault
	return errors.As(err, &fault) && !fault.Transient
}

// RetryAfter returns how long a service asked to be left alone, or zero.
func RetryAfter(err error) time.Duration {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault.Wait
	}
	return 0
}

// Reason returns words for err that are fit to show in a comment.
func Reason(err error) string {
	if fault, ok := errors.AsType[*Fault](err); ok {
		return fault.Reason
	}
	return "the bot met an unexpected error"
}
