package bot

import (
	"context"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

// Store is the bot's memory. Nothing in it crosses from one repository to another.
type Store interface {
	resultStore
	historyStore
	commandStore
	retryStore
	ruleStore
}

// Queue takes the work that the bot finds for later.
type Queue interface {
	// EnqueueRefresh asks for a Refresh of the pull request, soon.
	EnqueueRefresh(ctx context.Context, repo ci.Repo, number int) error
}

type resultStore interface {
	Result(ctx context.Context, repo ci.Repo, key string) (result ci.Result, found bool, err error)
	SaveResult(ctx context.Context, repo ci.Repo, key string, result ci.Result) error
}

// historyStore lists runs newest first.
type historyStore interface {
	// RecordRun adds a run. Of a known run it replaces Findings only.
	// It reports whether the run is new or its fingerprints changed.
	RecordRun(ctx context.Context, run ci.Run) (changed bool, err error)
	// RunsWithFingerprint lists up to 200 runs that finished since then with such a finding.
	RunsWithFingerprint(ctx context.Context, repo ci.Repo, fingerprint string, since time.Time) ([]ci.Run, error)
	RunsOfCommit(ctx context.Context, repo ci.Repo, headSHA string) ([]ci.Run, error)
	// LatestFailures lists failed runs that have findings.
	LatestFailures(ctx context.Context, repo ci.Repo, limit int) ([]ci.Run, error)
	// Branches lists the distinct values of Run.Branch since then.
	Branches(ctx context.Context, repo ci.Repo, since time.Time) ([]string, error)
}

type commandStore interface {
	// CountCommand notes a command, once for each comment, and counts the pull request's
	// commands that were noted before it, with the same allowed, in the hour up to CreatedAt.
	CountCommand(ctx context.Context, command ci.Command, allowed bool) (earlier int, err error)
	// SetMuted does nothing if a comment with a higher id has set it already.
	SetMuted(ctx context.Context, repo ci.Repo, number int, commentID int64, muted bool) error
	Muted(ctx context.Context, repo ci.Repo, number int) (bool, error)
}

type retryStore interface {
	// ClaimRetry records a retry unless that build has one, and reports whether it did.
	ClaimRetry(ctx context.Context, retry ci.Retry) (claimed bool, err error)
	// ReleaseRetry forgets a retry that was clearly refused.
	ReleaseRetry(ctx context.Context, retry ci.Retry) error
	Retries(ctx context.Context, repo ci.Repo, headSHA string) ([]ci.Retry, error)
}

// ruleStore keeps the last good version of each rule file.
// A source is a repository's name, or a file's name in the server's folder.
type ruleStore interface {
	// GoodRules returns nil if the source has none.
	GoodRules(ctx context.Context, source string) ([]byte, error)
	// SaveGoodRules forgets the source if data is nil.
	SaveGoodRules(ctx context.Context, source string, data []byte) error
}
