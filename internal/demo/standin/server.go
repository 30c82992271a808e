// Package standin runs stateful imitations of GitHub and Jenkins on loopback, for
// tests and the demo. They keep the habits of the real services that trip clients up.
//
// All methods are safe for concurrent use.
package standin

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"
)

// Request is one that a stand-in received.
type Request struct {
	Method string
	// Path is escaped, and has the query.
	Path          string
	Authorization string
	// Status is zero if no reply was given.
	Status int
	// Counted is set if it cost rate limit.
	Counted bool
	// Early is set if it came while the client had been told to wait.
	Early bool
}

// server is what the stand-ins share: a port, a record of requests, and faults.
type server struct {
	origin string
	http   *http.Server
	answer func(*http.Request, *Fault) reply

	mu       sync.Mutex
	requests []Request
	faults   []*Fault
	chaos    []Fault
	rate     float64
	random   *rand.Rand
}

// reply is made under the lock, and sent outside it.
type reply struct {
	status int
	header http.Header
	body   []byte

	counted, early bool
}

func textReply(status int, contentType, text string) reply {
	return reply{status: status, header: http.Header{"Content-Type": {contentType}}, body: []byte(text)}
}

func jsonReply[T any](status int, value T) reply {
	body, err := json.Marshal(value)
	if err != nil {
		return textReply(http.StatusInternalServerError, "text/plain", err.Error())
	}
	return textReply(status, "application/json; charset=utf-8", string(body))
}

func redirect(status int, location string) reply {
	return reply{status: status, header: http.Header{"Location": {location}}}
}

func (s *server) start(answer func(*http.Request, *Fault) reply) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("start a stand-in: %w", err)
	}
	s.origin, s.answer = "http://"+listener.Addr().String(), answer
	s.http = &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	go s.http.Serve(listener) //nolint:errcheck // It ends only by Close.
	return nil
}

// Close stops the stand-in and ends its connections.
func (s *server) Close() { s.http.Close() }

// ServeHTTP lets a test put the stand-in behind a server of its own, such as one with TLS.
func (s *server) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	if !bufferBody(req) {
		return
	}
	fault, r := s.handle(req)
	if !fault.disturb(req) {
		panic(http.ErrAbortHandler)
	}
	for name, values := range r.header {
		w.Header()[name] = values
	}
	w.WriteHeader(r.status)
	if fault.Kind == Cut {
		r.body = r.body[:len(r.body)/2]
	}
	_, _ = w.Write(r.body)
	// This makes the reply a chunked one, as the real services' long replies are.
	_ = http.NewResponseController(w).Flush()
	if fault.Kind == Cut {
		panic(http.ErrAbortHandler)
	}
}

func (s *server) handle(req *http.Request) (*Fault, reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fault := s.faultFor(req)
	var r reply
	switch fault.Kind {
	case Status:
		r = jsonReply(fault.Status, map[string]string{"message": http.StatusText(fault.Status)})
	case Stall:
	default:
		r = s.answer(req, fault)
	}
	s.requests = append(s.requests, Request{
		Method: req.Method, Path: req.URL.RequestURI(), Authorization: req.Header.Get("Authorization"),
		Status: r.status, Counted: r.counted, Early: r.early,
	})
	return fault, r
}

// Requests lists the requests so far whose method and path, as in "GET /x", contain part.
func (s *server) Requests(part string) []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.requests), func(r Request) bool {
		return !strings.Contains(r.Method+" "+r.Path, part)
	})
}

// ForgetRequests empties the record of requests.
func (s *server) ForgetRequests() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = nil
}
