package settings

import (
	"encoding/pem"
	"errors"
	"fmt"
	"math"
	"net"
	"net/url"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/dustin/go-humanize"
)

// Use says which commands a setting matters to.
type Use int

// The uses of a setting; they may be combined.
const (
	// ForClients settings are for whatever talks to GitHub or Jenkins, or reads logs.
	ForClients Use = 1 << iota
	ForStore
	ForServer
)

type kind int

const (
	plain kind = iota
	// filePath values in the settings file are relative to that file.
	filePath
	// secret values have no flag, which others could read in the process list,
	// and have a _FILE form.
	secret
	// database values are a filePath or a URL that may hold a password.
	database
	list
	boolean
)

// setting is one row of the table. Its key is the name in the settings file.
type setting struct {
	key     string
	use     Use
	kind    kind
	initial string
	help    string
	set     func(string) error
}

func (s setting) hasFileForm() bool { return s.kind == secret || s.kind == database }

func variable(key string) string { return "CITRIAGE_" + strings.ToUpper(key) }

func flagName(key string) string { return strings.ReplaceAll(key, "_", "-") }

// table binds every setting to its place. The jenkins_* settings describe one server.
func table(s *Settings, jenkins *Jenkins) []setting {
	return []setting{
		{"listen", ForServer, plain, ":8080", "`address` for /webhook, /healthz and /readyz", into(&s.Listen, parseAddress)},
		{"admin_listen", ForServer, plain, "127.0.0.1:8081", "`address` for /metrics", into(&s.AdminListen, parseAddress)},
		{"admin_password", ForServer, secret, "", "the admin address's password", into(&s.AdminPassword, parseText)},
		{"webhook_secret", ForServer, secret, "", "the webhook's secret", into(&s.WebhookSecret, parseText)},
		{"github_token", ForClients, secret, "", "a GitHub token", into(&s.GitHubToken, parseToken)},
		{"github_app_id", ForClients, plain, "", "the GitHub App's `ID`", into(&s.GitHubAppID, parseAppID)},
		{"github_app_key", ForClients, secret, "", "the GitHub App's private key", into(&s.GitHubAppKey, parseKey)},
		{"github_api_url", ForClients, plain, "https://api.github.com/", "`URL` of GitHub's REST API", into(&s.GitHubAPIURL, parseURL)},
		{"jenkins_url", ForClients, plain, "", "Jenkins' root `URL`", into(&jenkins.URL, parseURL)},
		{"jenkins_user", ForClients, plain, "", "the Jenkins user's `name`", into(&jenkins.User, parseText)},
		{"jenkins_token", ForClients, secret, "", "that user's API token", into(&jenkins.Token, parseToken)},
		{"rules", ForClients, filePath, "", "`folder` of rule files", into(&s.Rules, parseFolder)},
		{"max_log_size", ForClients, plain, "2GiB", "`size` past which a log is not read", into(&s.MaxLogBytes, parseSize)},
		{"job_timeout", ForClients, plain, "10m", "longest `time` to fetch and read one job's logs", into(&s.JobTimeout, parseDuration)},
		{"database", ForStore, database, "citriage.db", "a SQLite file's `path`, or a postgres:// URL", into(&s.Database, parseDatabase)},
		{"history_days", ForServer, plain, "90", "`days` of history to keep", into(&s.History, parseDays)},
		{"repos", ForServer, list, "", "`globs` of the repositories to serve (default all)", into(&s.Repos, parseGlobs)},
		{"poll", ForServer, list, "", "`globs` of the repositories to watch without webhooks", into(&s.Poll, parseGlobs)},
		{"poll_interval", ForServer, plain, "1m", "`time` between polls", into(&s.PollInterval, parseDuration)},
		{"catch_up_interval", ForServer, plain, "15m", "`time` between searches for missed webhooks", into(&s.CatchUpInterval, parseDuration)},
		{"workers", ForServer, plain, "64", "most pull requests that a replica works on at once (a `number`)", into(&s.Workers, parseWorkers)},
		{"dry_run", ForServer, boolean, "false", "log comments and retries, and send none", into(&s.DryRun, parseBool)},
		{"log_format", ForServer, plain, "text", "`format` of the server's log: text or json", into(&s.LogFormat, oneOf("text", "json"))},
		{"log_level", ForServer, plain, "info", "least `level` to log: debug, info, warning or error", into(&s.LogLevel, oneOf("debug", "info", "warning", "warn", "error"))},
	}
}

func into[T string | bool | int | int64 | time.Duration | []string](place *T, parse func(string) (T, error)) func(string) error {
	return func(text string) (err error) {
		*place, err = parse(text)
		return err
	}
}

// Defaults returns the settings of an operator who has chosen nothing.
func Defaults() Settings {
	var s Settings
	for _, row := range table(&s, &Jenkins{}) {
		if row.initial == "" {
			continue
		}
		if err := row.set(row.initial); err != nil {
			panic("default of " + row.key + ": " + err.Error())
		}
	}
	return s
}

// No parser here quotes a value that may hold a secret.

func parseText(text string) (string, error) { return text, nil }

func parseToken(text string) (string, error) {
	text = strings.TrimSpace(text)
	if strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", errors.New("a token holds no spaces, line breaks or characters outside ASCII; copy it again")
	}
	return text, nil
}

// parseKey also takes a key whose line breaks are written as \n, as one-line stores need.
func parseKey(text string) (string, error) {
	text = strings.ReplaceAll(text, `\n`, "\n")
	if block, _ := pem.Decode([]byte(text)); block == nil || !strings.HasSuffix(block.Type, "PRIVATE KEY") {
		return "", errors.New("not a PEM private key; give the content of the App's .pem file, or its path in CITRIAGE_GITHUB_APP_KEY_FILE")
	}
	return text, nil
}

func parseAppID(text string) (int64, error) {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || id <= 0 {
		return 0, errors.New("not a positive number; use the App ID, not the client ID")
	}
	return id, nil
}

func parseAddress(text string) (string, error) {
	_, port, _ := net.SplitHostPort(text)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return "", fmt.Errorf("%q is not an address such as :8080 or 127.0.0.1:8080", text)
	}
	return text, nil
}

func parseURL(text string) (string, error) {
	parsed, err := url.Parse(text)
	switch {
	case err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https":
		return "", errors.New("not a URL that starts with https:// or http://")
	case parsed.User != nil:
		return "", errors.New("the URL holds credentials; give them in their own settings")
	case parsed.RawQuery != "" || parsed.Fragment != "":
		return "", errors.New("a root URL has no ? or # part")
	}
	return text, nil
}

func parseDatabase(text string) (string, error) {
	scheme, _, isURL := strings.Cut(text, "://")
	if isURL && scheme != "postgres" && scheme != "postgresql" || strings.Contains(text, "dbname=") {
		return "", errors.New("give a SQLite file's plain path, or a URL that starts with postgres://")
	}
	if _, err := url.Parse(text); isURL && err != nil {
		return "", errors.New("not a valid URL; percent-encode special characters in the password")
	}
	return text, nil
}

func parseFolder(text string) (string, error) {
	info, err := os.Stat(text)
	if err != nil {
		return "", err
	}
	if !info.IsDir() {
		return "", fmt.Errorf("%s is a file; give the folder that holds it", text)
	}
	return text, nil
}

func parseGlobs(text string) ([]string, error) {
	globs := strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	for i, glob := range globs {
		if glob == "*" {
			globs[i] = "*/*"
			continue
		}
		owner, name, _ := strings.Cut(glob, "/")
		if _, err := path.Match(glob, ""); err != nil || owner == "" || name == "" || strings.Contains(name, "/") {
			return nil, fmt.Errorf("%q is not a repository or glob such as acme/widgets or acme/*", glob)
		}
	}
	return globs, nil
}

func parseSize(text string) (int64, error) {
	size, err := humanize.ParseBytes(text)
	if err != nil || size == 0 || size > math.MaxInt64/2 {
		return 0, fmt.Errorf("%q is not a size such as 500MiB or 2GiB", text)
	}
	return int64(size), nil
}

func parseDuration(text string) (time.Duration, error) {
	duration, err := time.ParseDuration(text)
	if err != nil || duration < time.Second {
		return 0, fmt.Errorf("%q is not a time of a second or more, such as 30s, 5m or 1h", text)
	}
	return duration, nil
}

func parseDays(text string) (time.Duration, error) {
	days, err := parseNumber(text, 1, 36500)
	return time.Duration(days) * 24 * time.Hour, err
}

func parseWorkers(text string) (int, error) { return parseNumber(text, 1, 1000) }

func parseNumber(text string, least, most int) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < least || number > most {
		return 0, fmt.Errorf("%q is not a whole number from %d to %d", text, least, most)
	}
	return number, nil
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, fmt.Errorf("%q is neither true nor false", text)
}

func oneOf(choices ...string) func(string) (string, error) {
	return func(text string) (string, error) {
		if lower := strings.ToLower(text); slices.Contains(choices, lower) {
			return lower, nil
		}
		return "", fmt.Errorf("%q is not one of %s", text, strings.Join(choices, ", "))
	}
}
