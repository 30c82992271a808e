package bot

import (
	"context"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

// Store is the bot's memory; store.Store documents its methods. Nothing in it crosses from one repository to another.
type Store interface {
	Result(ctx context.Context, repo ci.Repo, key string) (result ci.Result, found bool, err error)
	SaveResult(ctx context.Context, repo ci.Repo, key string, result ci.Result) error
	RecordRun(ctx context.Context, run ci.Run) error
	RunsWithFingerprint(ctx context.Context, repo ci.Repo, fingerprint string, since time.Time) ([]ci.Run, error)
	RunsOfCommit(ctx context.Context, repo ci.Repo, headSHA string) ([]ci.Run, error)
	LatestFailures(ctx context.Context, repo ci.Repo, limit int) ([]ci.Run, error)
	Branches(ctx context.Context, repo ci.Repo, since time.Time) ([]string, error)
	CountCommand(ctx context.Context, command ci.Command, allowed bool) (earlier int, err error)
	SetMuted(ctx context.Context, repo ci.Repo, number int, commentID int64, muted bool) error
	Muted(ctx context.Context, repo ci.Repo, number int) (bool, error)
	ClaimRetry(ctx context.Context, retry ci.Retry) (claimed bool, err error)
	ReleaseRetry(ctx context.Context, retry ci.Retry) error
	Retries(ctx context.Context, repo ci.Repo, headSHA string) ([]ci.Retry, error)
	GoodRules(ctx context.Context, source string) ([]byte, error)
	SaveGoodRules(ctx context.Context, source string, data []byte) error
}

// Queue takes the work that the bot finds for later.
type Queue interface {
	// EnqueueRefresh asks for a Refresh of the pull request, soon.
	EnqueueRefresh(ctx context.Context, repo ci.Repo, number int) error
}

// noStore is the Store and Queue of a single triage with no database: it keeps nothing,
// and so grants no retry, which must be on record before it is sent.
type noStore struct{}

func (noStore) EnqueueRefresh(context.Context, ci.Repo, int) error { return nil }

func (noStore) Result(context.Context, ci.Repo, string) (ci.Result, bool, error) {
	return ci.Result{}, false, nil
}

func (noStore) SaveResult(context.Context, ci.Repo, string, ci.Result) error { return nil }

func (noStore) RecordRun(context.Context, ci.Run) error { return nil }

func (noStore) RunsWithFingerprint(context.Context, ci.Repo, string, time.Time) ([]ci.Run, error) {
	return nil, nil
}

func (noStore) RunsOfCommit(context.Context, ci.Repo, string) ([]ci.Run, error) { return nil, nil }
func (noStore) LatestFailures(context.Context, ci.Repo, int) ([]ci.Run, error)  { return nil, nil }
func (noStore) Branches(context.Context, ci.Repo, time.Time) ([]string, error)  { return nil, nil }
func (noStore) CountCommand(context.Context, ci.Command, bool) (int, error)     { return 0, nil }
func (noStore) SetMuted(context.Context, ci.Repo, int, int64, bool) error       { return nil }
func (noStore) Muted(context.Context, ci.Repo, int) (bool, error)               { return false, nil }
func (noStore) ClaimRetry(context.Context, ci.Retry) (bool, error)              { return false, nil }
func (noStore) ReleaseRetry(context.Context, ci.Retry) error                    { return nil }
func (noStore) Retries(context.Context, ci.Repo, string) ([]ci.Retry, error)    { return nil, nil }
func (noStore) GoodRules(context.Context, string) ([]byte, error)               { return nil, nil }
func (noStore) SaveGoodRules(context.Context, string, []byte) error             { return nil }
