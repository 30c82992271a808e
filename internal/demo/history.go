package demo

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/citriage/citriage/internal/demo/standin"
)

// Notice labels the history wherever it is shown.
const Notice = "This is a demo. Its history is made up, and its links to pull requests and builds lead nowhere."

const (
	day = 24 * time.Hour
	// fixTime is how long after a failure its job passes.
	fixTime = 20 * time.Minute
)

// failedPR is a pull request on which a job failed.
type failedPR struct {
	scenario
	at   time.Time
	repo *standin.Repo
	pr   *standin.PR
}

// History is a made-up fortnight of two projects.
type History struct {
	*Services
	// WebhookURL and Secret are those of the server that is to record it.
	WebhookURL, Secret string
	// AwaitIdle returns once that server has no work left.
	AwaitIdle func(context.Context) error

	outbox []standin.Delivery
}

// Play acts out the fortnight up to now on the stand-ins. The server learns of it
// as of any other: by webhooks, and by fetching and reading each log.
func (h *History) Play(ctx context.Context, now time.Time) error {
	h.GitHub.SetQuota(standin.TokenUser, 1_000_000)
	random := rand.New(rand.NewPCG(8, 14))
	incidents := schedule(now, random)
	for i := range incidents {
		h.fail(&incidents[i], 101+i, random)
	}
	// The last pull request is left failing, with a conversation that the bot may not write in.
	locked := incidents[len(incidents)-1].pr
	h.GitHub.Inject(standin.Fault{
		Kind: standin.Status, Status: http.StatusForbidden, Method: http.MethodPost, On: fmt.Sprintf("/issues/%d/comments", locked.Number),
	})
	if err := h.deliver(ctx); err != nil {
		return err
	}
	for _, in := range incidents[:len(incidents)-1] {
		if in.at = in.at.Add(fixTime); in.at.After(now) {
			continue
		}
		if !in.transient {
			in.pr.Push(standin.Files{"CHANGES": fmt.Sprint("Mend ", in.pr.Number)})
			h.passOthers(in)
		}
		h.finish(in, "")
	}
	return h.deliver(ctx)
}

// schedule lists the incidents, oldest first.
func schedule(now time.Time, random *rand.Rand) []failedPR {
	var incidents []failedPR
	for _, m := range scenarios() {
		for i, digit := range m.daily {
			start := now.UTC().Truncate(day).AddDate(0, 0, i+1-len(m.daily))
			for range digit - '0' {
				at := start.Add(time.Duration(random.Float64() * float64(min(now.Sub(start), day))))
				incidents = append(incidents, failedPR{scenario: m, at: at})
			}
		}
	}
	slices.SortStableFunc(incidents, func(a, b failedPR) int { return a.at.Compare(b.at) })
	return incidents
}

// fail opens the incident's pull request, and ends its jobs.
func (h *History) fail(in *failedPR, number int, random *rand.Rand) {
	authors := []string{"alice", "bob", "carol", "dave", "erin"}
	if in.repo = h.GitHub.Repo("acme/storefront"); in.onJenkins {
		in.repo = h.GitHub.Repo("acme/widgets")
	}
	in.pr = in.repo.OpenPR(standin.NewPR{Number: number, Author: authors[random.IntN(len(authors))], At: in.at.Add(-time.Hour)})
	h.passOthers(*in)
	h.finish(*in, in.log(random))
	if !in.onJenkins && in.step == "build" {
		// These break two jobs at once.
		twin := *in
		twin.step = "preview"
		h.finish(twin, twin.log(random))
	}
}

// finish ends a run of the incident's job. With no log it passes.
func (h *History) finish(in failedPR, log string) {
	head, started := in.pr.Head(), in.at.Add(-5*time.Minute)
	if !in.onJenkins {
		job := standin.ActionsJob{Name: in.step, Conclusion: "failure", Log: log, LogExpired: in.output == "", StartedAt: started, At: in.at}
		if log == "" {
			job.Conclusion = "success"
		}
		in.repo.SetActionsJob(head, job)
		return
	}
	build := standin.Build{
		Job: fmt.Sprint("widgets/PR-", in.pr.Number), Plugin: standin.BranchSource, Repo: in.repo.Name,
		SHA: head, BaseSHA: in.repo.Head(standin.DefaultBranch), Log: log, StartedAt: started, At: in.at,
	}
	status := standin.CommitStatus{Context: "jenkins/pr-merge", State: "error", At: in.at}
	if log == "" {
		build.Result, status.State = "SUCCESS", "success"
	}
	status.URL = h.Jenkins.Add(build).URL()
	in.repo.SetStatus(head, status)
}

// passOthers ends the commit's other jobs. It saves time by sending no webhook for them: one for a commit is enough.
func (h *History) passOthers(in failedPR) {
	h.outbox = append(h.outbox, h.GitHub.TakeDeliveries()...)
	defer h.GitHub.TakeDeliveries()
	for _, name := range []string{"licences", "spelling"} {
		in.repo.SetStatus(in.pr.Head(), standin.CommitStatus{Context: name, State: "success", At: in.at})
	}
}

func (h *History) deliver(ctx context.Context) error {
	senders, sending := errgroup.WithContext(ctx)
	senders.SetLimit(16)
	for _, delivery := range append(h.outbox, h.GitHub.TakeDeliveries()...) {
		senders.Go(func() error { return delivery.Send(sending, h.WebhookURL, h.Secret) })
	}
	h.outbox = nil
	if err := senders.Wait(); err != nil {
		return err
	}
	return h.AwaitIdle(ctx)
}
