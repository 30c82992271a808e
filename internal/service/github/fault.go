package github

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service"
)

const remote service.Name = "GitHub"

// readFault turns go-github's error for a read into a *ci.Fault, and nil into nil.
func readFault(err error) error {
	if err == nil {
		return nil
	}
	return classify(err)
}

// writeFault is readFault for a write, which is unclear unless GitHub
// refused it or it never left.
func writeFault(err error) error {
	if err == nil || errors.As(err, new(*gh.AcceptedError)) {
		return nil
	}
	fault := classify(err)
	status := statusOf(err)
	if errors.As(err, new(*ci.Fault)) || service.NeverSent(err) || 0 < status && status < http.StatusInternalServerError {
		return fault
	}
	return service.Unclear(fault)
}

func classify(err error) *ci.Fault {
	if reply, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return remote.Refused(reply.Response, detail(reply))
	}
	if errors.As(err, new(*json.SyntaxError)) || errors.As(err, new(*json.UnmarshalTypeError)) {
		return &ci.Fault{
			Reason:    "GitHub's reply was not understood",
			Transient: true,
			Err:       fmt.Errorf("is CITRIAGE_GITHUB_API_URL the REST API's address? %w", err),
		}
	}
	return remote.Broken(err)
}

func detail(reply *gh.ErrorResponse) string {
	text := reply.Message
	if req := reply.Response.Request; req != nil {
		text = fmt.Sprintf("%s %s: %s", req.Method, req.URL.Path, text)
	}
	for _, problem := range reply.Errors {
		text += "; " + problem.Message
	}
	if needed := reply.Response.Header.Get("X-Accepted-GitHub-Permissions"); needed != "" {
		text += " (it needs the permission " + needed + ")"
	}
	return text
}

// statusOf returns the status with which GitHub refused a request, or zero.
func statusOf(err error) int {
	if reply, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		return reply.Response.StatusCode
	}
	return 0
}
