// Package settings reads citriage's settings from flags, the environment and a file.
package settings

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

// Settings are the operator's choices, with files already read.
type Settings struct {
	Listen        string
	AdminListen   string
	AdminPassword string
	WebhookSecret string

	GitHubToken  string
	GitHubAppID  int64
	GitHubAppKey string
	GitHubAPIURL string

	Jenkins []Jenkins
	// JobPairs maps a pull request's job to the base branch's job of another name.
	JobPairs map[string]string

	// Database is a file's path or a postgres:// URL.
	Database string
	History  time.Duration

	// Repos and Poll hold globs such as "acme/*". No Repos means all.
	Repos           []string
	Poll            []string
	PollInterval    time.Duration
	CatchUpInterval time.Duration

	// Rules is a folder of rule files.
	Rules       string
	MaxLogBytes int64
	JobTimeout  time.Duration
	Workers     int
	DryRun      bool

	LogFormat string
	LogLevel  string
}

// Jenkins is one Jenkins server.
type Jenkins struct {
	// URL is the root that statuses link to; ReachURL, if set, is where the bot finds it.
	URL      string
	ReachURL string
	User     string
	Token    string
	// CA holds PEM certificates to trust.
	CA []byte
	// Jobs maps repository globs to the globs of the jobs whose logs they may show.
	Jobs map[string][]string
	// Pairs maps a pull request job's path to its branch job's.
	Pairs         map[string]string
	TriggerPhrase string
}

// Secrets lists every secret among the settings, so that they can be redacted.
func (s Settings) Secrets() []string {
	secrets := []string{s.AdminPassword, s.WebhookSecret, s.GitHubToken, s.GitHubAppKey}
	for _, server := range s.Jenkins {
		secrets = append(secrets, server.Token)
	}
	if database, err := url.Parse(s.Database); err == nil {
		password, _ := database.User.Password()
		secrets = append(secrets, password, database.Query().Get("password"))
	}
	return slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" })
}

// TriggerPhrases lists the comments that start the Jenkins servers' builds.
func (s Settings) TriggerPhrases() (phrases []string) {
	for _, server := range s.Jenkins {
		phrases = append(phrases, server.TriggerPhrase)
	}
	return phrases
}

// Serves reports whether the bot acts on the repository "owner/name".
func (s Settings) Serves(repo string) bool {
	return len(s.Repos) == 0 || matchesAny(s.Repos, repo)
}

// Polls reports whether the repository is watched without webhooks.
func (s Settings) Polls(repo string) bool {
	return s.Serves(repo) && matchesAny(s.Poll, repo)
}

func matchesAny(globs []string, repo string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		matched, _ := path.Match(strings.ToLower(glob), strings.ToLower(repo))
		return matched
	})
}

// CheckGitHub says what is wrong with the GitHub credentials.
func (s Settings) CheckGitHub() error {
	hasID, hasKey := s.GitHubAppID != 0, s.GitHubAppKey != ""
	switch {
	case s.GitHubToken != "" && (hasID || hasKey):
		return errors.New("both CITRIAGE_GITHUB_TOKEN and a GitHub App (CITRIAGE_GITHUB_APP_ID, CITRIAGE_GITHUB_APP_KEY) are set: keep one")
	case hasID && !hasKey:
		return errors.New("CITRIAGE_GITHUB_APP_KEY is not set: give the App's private key, or its file in CITRIAGE_GITHUB_APP_KEY_FILE")
	case hasKey && !hasID:
		return errors.New("CITRIAGE_GITHUB_APP_ID is not set: give the App ID from the App's settings page")
	case s.GitHubToken == "" && !hasID:
		return errors.New("no GitHub credentials: set CITRIAGE_GITHUB_TOKEN, or CITRIAGE_GITHUB_APP_ID with CITRIAGE_GITHUB_APP_KEY")
	}
	return nil
}

// CheckServer lists all that keeps the server from starting.
func (s Settings) CheckServer() error {
	problems := []error{s.CheckGitHub()}
	if s.WebhookSecret == "" && len(s.Poll) == 0 {
		problems = append(problems, errors.New(
			"CITRIAGE_WEBHOOK_SECRET is not set: give the webhook's secret, or set CITRIAGE_POLL to work without webhooks"))
	}
	if host, _, _ := net.SplitHostPort(s.AdminListen); s.AdminPassword == "" && !IsLoopback(host) {
		problems = append(problems, fmt.Errorf(
			"CITRIAGE_ADMIN_PASSWORD is not set: it is required because CITRIAGE_ADMIN_LISTEN (%s) is not a loopback address", s.AdminListen))
	}
	return errors.Join(problems...)
}

// IsLoopback reports whether host, which has no port, can only mean this machine.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
