package standin

import (
	"bytes"
	"cmp"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"time"
)

// FaultKind is a way for a request to go wrong.
type FaultKind int

// The kinds of fault. Those from PrimaryLimit on do nothing at Jenkins.
const (
	_ FaultKind = iota
	// Status answers with Fault.Status, and does nothing else.
	Status
	// Stall stays silent for Fault.For, by default until the client gives up, and then hangs up.
	Stall
	// Slow does the work, and answers after Fault.For.
	Slow
	// Cut hangs up half-way through the reply.
	Cut
	// LostReply does the work, and hangs up without a reply.
	LostReply
	// PrimaryLimit uses up the caller's hourly quota, which is reset after Fault.For.
	PrimaryLimit
	// SecondaryLimit refuses the caller for Fault.For, with Retry-After.
	SecondaryLimit
	// ExpiredToken ends the life of the installation token that the request has.
	ExpiredToken
)

// Fault makes requests go wrong.
type Fault struct {
	Kind FaultKind
	// On is part of the method and path, as in "POST /api/v3/repos" or "consoleText".
	// Method, if set, must match too. With neither, any request matches.
	On     string
	Method string
	// Status is also that of a limit: 403, the default, or 429.
	Status int
	// For is a second for a limit, unless it is set.
	For time.Duration
	// Times is how many requests it hits; zero means all until Calm.
	Times int
}

// Inject adds a fault. Where several match, the first one added wins.
func (s *server) Inject(fault Fault) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, &fault)
}

// Chaos hits a share of all requests, from 0 to 1, with one of the faults that match.
// Given none, it takes one of every kind. A seed fixes the sequence of draws.
func (s *server) Chaos(seed uint64, rate float64, faults ...Fault) {
	if len(faults) == 0 {
		faults = []Fault{
			{Kind: Status, Status: http.StatusInternalServerError},
			{Kind: Status, Status: http.StatusBadGateway},
			{Kind: Stall, For: 2 * time.Second},
			{Kind: Cut},
			{Kind: LostReply},
			{Kind: PrimaryLimit},
			{Kind: SecondaryLimit},
			{Kind: SecondaryLimit, Status: http.StatusTooManyRequests},
			{Kind: ExpiredToken},
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.chaos, s.rate, s.random = faults, rate, rand.New(rand.NewPCG(seed, 0))
}

// Calm ends all that Inject and Chaos began. A limit in force runs its course.
func (s *server) Calm() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults, s.chaos = nil, nil
}

func (f *Fault) matches(req *http.Request) bool {
	return cmp.Or(f.Method, req.Method) == req.Method && strings.Contains(req.Method+" "+req.URL.RequestURI(), f.On)
}

// faultFor returns a Fault of no kind for a request that is spared.
func (s *server) faultFor(req *http.Request) *Fault {
	if i := slices.IndexFunc(s.faults, func(f *Fault) bool { return f.matches(req) }); i >= 0 {
		fault := s.faults[i]
		if fault.Times--; fault.Times == 0 {
			s.faults = slices.Delete(s.faults, i, i+1)
		}
		return fault
	}
	possible := slices.DeleteFunc(slices.Clone(s.chaos), func(f Fault) bool { return !f.matches(req) })
	if len(possible) > 0 && s.random.Float64() < s.rate {
		return &possible[s.random.IntN(len(possible))]
	}
	return &Fault{}
}

// disturb spends the fault's time, and reports whether a reply is still to be sent.
func (f *Fault) disturb(req *http.Request) bool {
	if f.Kind == Stall || f.Kind == Slow {
		select {
		case <-time.After(cmp.Or(f.For, time.Hour)):
		case <-req.Context().Done():
		}
	}
	return f.Kind != Stall && f.Kind != LostReply
}

// bufferBody reads a request before the lock is taken, as its sender may die half-way.
func bufferBody(req *http.Request) bool {
	body, err := io.ReadAll(io.LimitReader(req.Body, 8<<20))
	req.Body = io.NopCloser(bytes.NewReader(body))
	return err == nil
}
