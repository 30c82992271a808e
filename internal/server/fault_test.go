package server_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/pgtest"
	"github.com/citriage/citriage/internal/e2e/servetest"
)

var seed = flag.Uint64("seed", 1, "seed of the fault test")

const (
	faultPRs   = 200
	faultKills = 8
	faultRate  = 0.03
)

// story is what happens to one pull request, and what its comment must then say.
type story struct {
	pull
	steps []func()
	// cause is the module that the comment must name; with none, no cause may be named.
	cause string
	// neverFailed allows no comment, and asked needs one reply.
	neverFailed, asked bool
}

func newStory(w *world, random *rand.Rand, id int) *story {
	repo := fmt.Sprintf("%s/repo-%d", []string{"acme", "other"}[id%2], id%8)
	s := &story{cause: fmt.Sprintf("last_%d", id)}
	then := func(step func()) { s.steps = append(s.steps, step) }
	earlier := func() { s.fail(fmt.Sprintf("earlier_%d", id)) }
	last := func() { s.fail(s.cause) }
	pass := func() { s.report("success", standin.Build{Result: "SUCCESS"}) }
	then(func() { s.pull = w.open(repo, standin.NewPR{Fork: id%3 == 0}) })
	switch random.IntN(8) {
	case 0:
		s.cause, s.neverFailed = "", true
		then(pass)
	case 1:
		s.cause = ""
		then(earlier)
		then(pass)
	case 2:
		then(earlier)
		then(func() { s.Push(standin.Files{"app.py": "changed"}) })
		then(last)
	case 3:
		var run *standin.Run
		then(func() { run = s.report("failure", standin.Build{Log: failureLog(s.cause), Unfinished: true}) })
		then(func() { run.Finish() })
	case 4:
		then(func() {
			s.repo.SetActionsJob(s.Head(), standin.ActionsJob{Name: "tests", Conclusion: "failure", Log: failureLog(s.cause)})
		})
	case 5:
		s.asked = true
		then(last)
		then(func() { s.Say(s.Author, "/triage help") })
	default:
		then(func() { s.repo.SetStatus(s.Head(), standin.CommitStatus{Context: "tests", State: "pending"}) })
		then(last)
	}
	return s
}

func (s *story) verify(t *testing.T) {
	summaries := s.summaries()
	text := strings.Join(summaries, "\n")
	switch {
	case s.neverFailed:
		s.mustBeSilent(t)
	case len(summaries) > 1 || strings.Contains(text, "earlier_") || s.cause == "" && strings.Contains(text, "failed"):
		t.Errorf("%s#%d has a stale or second comment: %q", s.repo.Name, s.Number, summaries)
	case s.cause != "":
		s.mustName(t, s.cause)
	}
	if replies := len(s.BotComments()) - len(summaries); s.asked && replies != 1 {
		t.Errorf("%s#%d has %d replies to one command", s.repo.Name, s.Number, replies)
	}
}

// storm is one run of the fault test. The seed fixes the stories, their order, the
// faults drawn and the moments of the kills, but not how the threads interleave.
type storm struct {
	*world
	random   *rand.Rand
	replicas []*servetest.Process
	late     []standin.Delivery
	lastKill time.Time
}

func TestNothingIsLost(t *testing.T) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { weather(t, newWorld(t), 1) })
	t.Run("postgres", func(t *testing.T) {
		w := newWorld(t)
		w.env["CITRIAGE_DATABASE"] = pgtest.Start(t).NewDatabase(t)
		weather(t, w, 3)
	})
}

func weather(t *testing.T, w *world, replicas int) {
	s := &storm{world: w, random: rand.New(rand.NewPCG(*seed, uint64(replicas)))}
	w.hideRepositories()
	// With more workers, the leases of a killed server leave room for new work, which shortens the test.
	s.replicas = append(s.replicas, w.start("WORKERS", "128"))
	for len(s.replicas) < replicas {
		s.replicas = append(s.replicas, s.replicas[0].Again())
	}
	stories := make([]*story, faultPRs)
	for id := range stories {
		stories[id] = newStory(w, s.random, id)
	}
	s.startFaults()
	s.play(stories)

	// Faults go on until the last few, whose waits would else grow at random.
	server := s.replicas[0]
	server.Await("most of the work", func() bool {
		time.Sleep(50 * time.Millisecond)
		return server.Metric("citriage_queue_pending") <= 10 || time.Since(s.lastKill) > 17*time.Second
	})
	w.jenkins.Calm()
	w.github.Chaos(0, 0)
	server.WaitIdle()
	for _, story := range stories {
		story.verify(t)
	}
	equal(t, "stuck work, which is the catch-up's", server.Metric("citriage_queue_stuck"), 1)
	s.report()
}

func (s *storm) startFaults() {
	faults := []standin.Fault{
		{Kind: standin.Status, Status: http.StatusInternalServerError},
		{Kind: standin.Status, Status: http.StatusBadGateway},
		{Kind: standin.Stall, For: time.Second},
		{Kind: standin.Cut},
		{Kind: standin.LostReply},
		{Kind: standin.ExpiredToken},
	}
	s.github.Chaos(*seed, faultRate, faults...)
	s.jenkins.Chaos(*seed, 3*faultRate, faults...)
}

// play interleaves the stories, with a kill and a burst of rarer faults after each part.
func (s *storm) play(stories []*story) {
	var turns []*story
	for _, one := range stories {
		turns = append(turns, slices.Repeat([]*story{one}, len(one.steps))...)
	}
	s.random.Shuffle(len(turns), func(i, j int) { turns[i], turns[j] = turns[j], turns[i] })
	limits := []standin.Fault{
		{Kind: standin.PrimaryLimit, On: "/repos/acme/", Status: http.StatusForbidden, Times: 1},
		{Kind: standin.PrimaryLimit, On: "/repos/other/", Status: http.StatusTooManyRequests, Times: 1},
		{Kind: standin.SecondaryLimit, On: "/repos/acme/", Status: http.StatusForbidden, Times: 1},
		{Kind: standin.SecondaryLimit, On: "/repos/other/", Status: http.StatusTooManyRequests, Times: 1},
	}
	for part := range faultKills {
		s.github.Inject(standin.Fault{Kind: standin.LostReply, Method: http.MethodPost, On: "/comments", Times: 2})
		s.jenkins.Inject(standin.Fault{Kind: standin.Cut, On: "Text", Times: 2})
		for i, story := range turns[part*len(turns)/faultKills : (part+1)*len(turns)/faultKills] {
			if i == 40 {
				s.github.Inject(limits[part%len(limits)])
			}
			story.steps[0]()
			story.steps = story.steps[1:]
			s.send(part < faultKills-1)
		}
		time.Sleep(time.Duration(s.random.IntN(400)) * time.Millisecond)
		victim := s.random.IntN(len(s.replicas))
		s.replicas[victim].Kill()
		s.lastKill = time.Now()
		s.replicas[victim] = s.replicas[victim].Again()
	}
}

// send delivers some events late or twice.
func (s *storm) send(mayDelay bool) {
	deliveries := append(s.github.TakeDeliveries(), s.late...)
	s.late = nil
	// The bot's comments are events too, so the number of draws here varies from run to run.
	draw := rand.New(rand.NewPCG(s.random.Uint64(), 0))
	for _, delivery := range deliveries {
		if mayDelay && draw.IntN(4) == 0 {
			s.late = append(s.late, delivery)
			if draw.IntN(2) == 0 {
				continue
			}
		}
		check(s.t, delivery.Send(s.t.Context(), s.replicas[draw.IntN(len(s.replicas))].WebhookURL(), secret))
	}
}

func (s *storm) report() {
	statuses := map[int]int{}
	for _, request := range s.github.Requests("") {
		statuses[request.Status]++
	}
	s.t.Logf("seed %d: done %s after the last kill; GitHub's answers by status: %v", *seed, time.Since(s.lastKill).Round(time.Second), statuses)
	for _, status := range []int{401, 403, 429, 500, 502} {
		if statuses[status] == 0 {
			s.t.Errorf("no request was answered with %d, so that fault was not tested", status)
		}
	}
}

// The wait is the lease's 15 seconds and needs no processor, so a busy machine does not fail this.
func TestWorkResumesWithinAMinuteOfAKill(t *testing.T) {
	w := newWorld(t)
	w.hideRepositories()
	killed := w.start()
	w.jenkins.Inject(standin.Fault{Kind: standin.Stall})
	pr := w.failing("acme/widgets", "numpy")
	w.deliver(killed)
	killed.Await("a request to Jenkins", func() bool { return len(w.jenkins.Requests("")) > 0 })
	killed.Kill()
	killedAt := time.Now()
	w.jenkins.Calm()
	killed.Again().Await("the comment", func() bool { return pr.names("numpy") })
	if took := time.Since(killedAt); took > time.Minute {
		t.Errorf("the comment came %s after the kill", took)
	}
}
