package bot

import (
	"context"
	"fmt"
	"sync"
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
	// Store is nil for a bot that remembers nothing.
	Store Store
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
	// patience is how long a slow log may hold back the first word of a failure.
	patience time.Duration
	redactor *redact.Redactor
	// scope stands for all but the rules that a stored result depends on.
	scope  string
	folder *file.Folder
	locks  keyedLocks

	// What follows only saves work: any entry may be lost.
	parsed      *lru.Cache[string, parsedFile]
	ruleSets    *lru.Cache[string, *ruleSet]
	absentFiles *lru.Cache[string, time.Time]
	proposed    *lru.Cache[string, bool]
	sourcePaths *lru.Cache[string, string]
	prCommits   *lru.Cache[string, []string]
	awaited     *lru.Cache[string, time.Time]
	woken       *lru.Cache[string, bool]
}

// New returns a Bot. It sends no request.
func New(config Config) *Bot {
	if config.Store == nil {
		config.Store = noStore{}
	}
	scope := []string{config.Version, fmt.Sprint(config.Settings.MaxLogBytes)}
	for _, server := range config.Settings.Jenkins {
		scope = append(scope, server.URL, fmt.Sprint(server.Jobs))
	}
	return &Bot{
		Config:      config,
		now:         time.Now,
		patience:    15 * time.Second,
		redactor:    redact.New(config.Settings.Secrets(), nil),
		folder:      file.NewFolder(config.Settings.Rules),
		scope:       digest(scope...),
		parsed:      newCache[parsedFile](128),
		ruleSets:    newCache[*ruleSet](16),
		absentFiles: newCache[time.Time](4096),
		proposed:    newCache[bool](1024),
		sourcePaths: newCache[string](4096),
		prCommits:   newCache[[]string](1024),
		awaited:     newCache[time.Time](4096),
		woken:       newCache[bool](16384),
	}
}

func newCache[V any](size int) *lru.Cache[string, V] {
	cache, _ := lru.New[string, V](size) // Only a size below 1 fails.
	return cache
}

func (b *Bot) log(ctx context.Context) *logrus.Entry { return b.Log.WithContext(ctx) }

func (b *Bot) triggerPhrases() []string {
	var phrases []string
	for _, server := range b.Settings.Jenkins {
		phrases = append(phrases, server.TriggerPhrase)
	}
	return phrases
}

// keyedLocks lets one goroutine at a time work on a key.
type keyedLocks struct {
	mu   sync.Mutex
	held map[string]chan struct{}
}

func (k *keyedLocks) lock(ctx context.Context, key string) (unlock func(), err error) {
	for {
		k.mu.Lock()
		released, taken := k.held[key]
		if !taken {
			break
		}
		k.mu.Unlock()
		select {
		case <-released:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	defer k.mu.Unlock()
	if k.held == nil {
		k.held = map[string]chan struct{}{}
	}
	released := make(chan struct{})
	k.held[key] = released
	return func() {
		k.mu.Lock()
		defer k.mu.Unlock()
		delete(k.held, key)
		close(released)
	}, nil
}
