// Package bot keeps a pull request's comment true to the present state of its jobs.
// refresh.go has the flow: gather the jobs, read their logs, judge the causes, publish.
package bot

import (
	"context"
	"fmt"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/sirupsen/logrus"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/service/jenkins"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/text/redact"
)

// Config is what a Bot works with.
type Config struct {
	Settings settings.Settings
	GitHub   *github.Client
	Jenkins  *jenkins.Client
	// Store and Queue are nil for a bot that remembers nothing.
	Store Store
	Queue Queue
	Log   *logrus.Logger
	// Version is the program's. A result that another version stored is not used.
	Version string
	// OnAnalyzed, if set, is told of each failed build whose logs were read.
	OnAnalyzed func(context.Context, ci.Result)
	// OnComment, if set, is told that a pull request's comment was "created", "edited" or "deleted".
	OnComment func(ctx context.Context, action string)
}

// Bot triages pull requests. It is safe for concurrent use, but for two
// calls of Refresh, or two of Command, on one pull request.
type Bot struct {
	Config
	now func() time.Time
	// earlyCommentDelay is how long a slow log may hold back the first comment on a failure.
	earlyCommentDelay time.Duration
	redactor          *redact.Redactor
	// scope stands for all but the rules that a stored result depends on.
	scope  string
	folder *file.Folder
	locks  keyedLocks

	// What follows only saves work: any entry may be lost.
	parsed          *lru.Cache[string, parsedFile]
	ruleSets        *lru.Cache[string, *ruleSet]
	absentFiles     *lru.Cache[string, time.Time]
	proposed        *lru.Cache[string, bool]
	sourcePaths     *lru.Cache[string, string]
	prCommits       *lru.Cache[string, []string]
	unfinishedSince *lru.Cache[string, time.Time]
	refreshed       *lru.Cache[string, bool]
}

// New returns a Bot. It sends no request.
func New(config Config) *Bot {
	if config.Store == nil {
		config.Store, config.Queue = noStore{}, noStore{}
	}
	scope := []string{config.Version, fmt.Sprint(config.Settings.MaxLogBytes)}
	for _, server := range config.Settings.Jenkins {
		scope = append(scope, server.URL, fmt.Sprint(server.Jobs))
	}
	return &Bot{
		Config:            config,
		now:               time.Now,
		earlyCommentDelay: 15 * time.Second,
		redactor:          redact.New(config.Settings.Secrets(), nil),
		folder:            file.NewFolder(config.Settings.Rules),
		scope:             digest(scope...),
		parsed:            newCache[parsedFile](128),
		ruleSets:          newCache[*ruleSet](16),
		absentFiles:       newCache[time.Time](4096),
		proposed:          newCache[bool](1024),
		sourcePaths:       newCache[string](4096),
		prCommits:         newCache[[]string](1024),
		unfinishedSince:   newCache[time.Time](4096),
		refreshed:         newCache[bool](16384),
	}
}

func newCache[V any](size int) *lru.Cache[string, V] {
	cache, _ := lru.New[string, V](size) // Only a size below 1 fails.
	return cache
}

func (b *Bot) log(ctx context.Context) *logrus.Entry { return b.Log.WithContext(ctx) }

// listJobs lists a commit's jobs, whose text is a stranger's.
func (b *Bot) listJobs(ctx context.Context, repo ci.Repo, sha string) ([]ci.Job, error) {
	jobs, err := b.GitHub.Jobs(ctx, repo, sha)
	for i := range jobs {
		job := &jobs[i]
		job.Name, job.Summary, job.URL = b.redactor.String(job.Name), b.redactor.String(job.Summary), b.redactor.String(job.URL)
	}
	return jobs, err
}
