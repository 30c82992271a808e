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
	failedPRs := schedule(now, random)
	for i := range failedPRs {
		h.fail(&failedPRs[i], 101+i, random)
	}
	// The last pull request is left failing, with a conversation that the bot may not write in.
	locked := failedPRs[len(failedPRs)-1].pr
	h.GitHub.Inject(standin.Fault{
		Kind: standin.Status, Status: http.StatusForbidden, Method: http.MethodPost, On: fmt.Sprintf("/issues/%d/comments", locked.Number),
	})
	if err := h.deliver(ctx); err != nil {
		return err
	}
	for _, failed := range failedPRs[:len(failedPRs)-1] {
		if failed.at = failed.at.Add(fixTime); failed.at.After(now) {
			continue
		}
		if !failed.transient {
			failed.pr.Push(standin.Files{"CHANGES": fmt.Sprint("Fix ", failed.pr.Number)})
			h.passOthers(failed)
		}
		h.finish(failed, "")
	}
	return h.deliver(ctx)
}

// schedule lists the failed pull requests, oldest first.
func schedule(now time.Time, random *rand.Rand) []failedPR {
	var failedPRs []failedPR
	for _, m := range scenarios() {
		for i, digit := range m.daily {
			start := now.UTC().Truncate(day).AddDate(0, 0, i+1-len(m.daily))
			for range digit - '0' {
				at := start.Add(time.Duration(random.Float64() * float64(min(now.Sub(start), day))))
				failedPRs = append(failedPRs, failedPR{scenario: m, at: at})
			}
		}
	}
	slices.SortStableFunc(failedPRs, func(a, b failedPR) int { return a.at.Compare(b.at) })
	return failedPRs
}

// fail opens the pull request, and ends its jobs.
func (h *History) fail(failed *failedPR, number int, random *rand.Rand) {
	authors := []string{"alice", "bob", "carol", "dave", "erin"}
	if failed.repo = h.GitHub.Repo("acme/storefront"); failed.onJenkins {
		failed.repo = h.GitHub.Repo("acme/widgets")
	}
	failed.pr = failed.repo.OpenPR(standin.NewPR{Number: number, Author: authors[random.IntN(len(authors))], At: failed.at.Add(-time.Hour)})
	h.passOthers(*failed)
	h.finish(*failed, failed.log(random))
	if !failed.onJenkins && failed.step == "build" {
		// These break two jobs at once.
		twin := *failed
		twin.step = "preview"
		h.finish(twin, twin.log(random))
	}
}

// finish ends a run of the pull request's job. With no log it passes.
func (h *History) finish(failed failedPR, log string) {
	head, started := failed.pr.Head(), failed.at.Add(-5*time.Minute)
	if !failed.onJenkins {
		job := standin.ActionsJob{Name: failed.step, Conclusion: "failure", Log: log, LogExpired: failed.output == "", StartedAt: started, At: failed.at}
		if log == "" {
			job.Conclusion = "success"
		}
		failed.repo.SetActionsJob(head, job)
		return
	}
	build := standin.Build{
		Job: fmt.Sprint("widgets/PR-", failed.pr.Number), Plugin: standin.BranchSource, Repo: failed.repo.Name,
		SHA: head, BaseSHA: failed.repo.Head(standin.DefaultBranch), Log: log, StartedAt: started, At: failed.at,
	}
	status := standin.CommitStatus{Context: "jenkins/pr-merge", State: "error", At: failed.at}
	if log == "" {
		build.Result, status.State = "SUCCESS", "success"
	}
	status.URL = h.Jenkins.Add(build).URL()
	failed.repo.SetStatus(head, status)
}

// passOthers ends the commit's other jobs. It saves time by sending no webhook for them: one for a commit is enough.
func (h *History) passOthers(failed failedPR) {
	h.outbox = append(h.outbox, h.GitHub.TakeDeliveries()...)
	defer h.GitHub.TakeDeliveries()
	for _, name := range []string{"licences", "spelling"} {
		failed.repo.SetStatus(failed.pr.Head(), standin.CommitStatus{Context: name, State: "success", At: failed.at})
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
