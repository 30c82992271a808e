package service

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

func TestALogThatStallsHalfWayTimesOut(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		_, _ = io.WriteString(w, "start")
		w.(http.Flusher).Flush()
		<-req.Context().Done()
	}))
	defer server.Close()
	transport := NewTransport("Jenkins")
	resp, err := (&http.Client{Transport: transport}).Get(server.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	transport.IdleTimeout = time.Millisecond
	if _, err = io.ReadAll(resp.Body); ci.Reason(err) != "Jenkins did not answer in time" || ci.IsPermanent(err) {
		t.Errorf("got %v", err)
	}
}

func TestRepliesAreBounded(t *testing.T) {
	body := io.NopCloser(strings.NewReader(strings.Repeat("x", MaxReplyBytes+1)))
	if _, err := Name("GitHub").ReadAll(&http.Response{Body: body}); !errors.Is(err, ci.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestRetryAfterGoesByTheServicesClock(t *testing.T) {
	for header, want := range map[string]time.Duration{
		"": 0, "soon": 0, "-5": 0, "90": 90 * time.Second, "999999": time.Hour,
		"Mon, 01 Jan 2001 00:02:00 GMT": 2 * time.Minute,
		"Sun, 31 Dec 2000 23:00:00 GMT": 0,
	} {
		resp := &http.Response{Header: http.Header{"Retry-After": {header}, "Date": {"Mon, 01 Jan 2001 00:00:00 GMT"}}}
		if got := RetryAfter(resp); got != want {
			t.Errorf("%q: got %s, want %s", header, got, want)
		}
	}
}
