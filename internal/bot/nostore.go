package bot

import (
	"context"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

// noStore is the Store and Queue of a single triage with no database: it keeps nothing,
// and so grants no retry, which must be on record before it is sent.
type noStore struct{}

func (noStore) EnqueueRefresh(context.Context, ci.Repo, int) error { return nil }

func (noStore) Result(context.Context, ci.Repo, string) (ci.Result, bool, error) {
	return ci.Result{}, false, nil
}

func (noStore) SaveResult(context.Context, ci.Repo, string, ci.Result) error { return nil }

func (noStore) RecordRun(context.Context, ci.Run) (bool, error) { return false, nil }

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
