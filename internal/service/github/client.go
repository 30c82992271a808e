// Package github reads and writes pull requests on github.com or GitHub Enterprise
// Server, as an App or with a token. Every error of a request is a *ci.Fault.
package github

import (
	"context"
	"crypto/rsa"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service"
	"github.com/citriage/citriage/internal/settings"
)

// Client is safe for concurrent use.
type Client struct {
	apiURL  *url.URL
	network *service.Transport
	cache   *cache
	// self acts with the token, or as the App itself.
	self   *account
	appID  int64
	appKey *rsa.PrivateKey
	login  atomic.Pointer[string]

	mu sync.Mutex
	// installations is keyed by the owner's name in lower case.
	installations map[string]*account
}

// account is one set of credentials, with its own rate limit and share of the cache.
type account struct {
	*gh.Client
	limiter *limiter
	// direct has the credentials and the limiter, but no cache.
	direct       http.RoundTripper
	installation int64
}

// New makes no request. With no credentials in s, the client can read what is public.
func New(s settings.Settings) (*Client, error) {
	apiURL, err := url.Parse(strings.TrimRight(s.GitHubAPIURL, "/") + "/")
	if err != nil || apiURL.Host == "" {
		return nil, fmt.Errorf("CITRIAGE_GITHUB_API_URL: %q is not a URL", s.GitHubAPIURL)
	}
	c := &Client{
		apiURL:        apiURL,
		network:       service.NewTransport(remote),
		cache:         newCache(cacheBytes),
		appID:         s.GitHubAppID,
		installations: map[string]*account{},
	}
	limiter := newLimiter(c.network)
	if !c.isApp() {
		c.self = c.newAccount(0, limiter, withToken(s.GitHubToken, limiter))
		return c, nil
	}
	if c.appKey, err = jwt.ParseRSAPrivateKeyFromPEM([]byte(s.GitHubAppKey)); err != nil {
		return nil, fmt.Errorf("CITRIAGE_GITHUB_APP_KEY is not an RSA private key; generate one on the App's settings page: %w", err)
	}
	signing := ghinstallation.NewAppsTransportFromPrivateKey(limiter, c.appID, c.appKey)
	c.self = c.newAccount(0, limiter, roundTripper(func(req *http.Request) (*http.Response, error) {
		// It writes into the request that it is given, which httpcache would then store.
		return signing.RoundTrip(req.Clone(req.Context()))
	}))
	return c, nil
}

func (c *Client) isApp() bool { return c.appID != 0 }

func (c *Client) newAccount(installation int64, limiter *limiter, direct http.RoundTripper) *account {
	share := cacheShare{c.cache, fmt.Sprint(installation, " ")}
	api := gh.NewClient(&http.Client{Transport: cached(share, direct), CheckRedirect: withinAPI})
	api.BaseURL, api.UserAgent = c.apiURL, service.UserAgent
	return &account{Client: api, limiter: limiter, direct: direct, installation: installation}
}

func withToken(token string, next http.RoundTripper) roundTripper {
	return func(req *http.Request) (*http.Response, error) {
		if token != "" {
			req = req.Clone(req.Context())
			req.Header.Set("Authorization", "Bearer "+token)
		}
		return next.RoundTrip(req)
	}
}

// api returns the account that reaches a repository. The names are others that go into a URL's path.
// Where there is no such account, each request of the one returned fails with the reason, unsent.
func (c *Client) api(ctx context.Context, repo ci.Repo, names ...string) *account {
	found, err := c.self, error(nil)
	switch {
	case !isName(repo.Owner()) || !isName(repo.Name()):
		err = &ci.Fault{Reason: "that is not a repository's name", Err: fmt.Errorf("%q is not of the form owner/name", repo)}
	case slices.ContainsFunc(names, func(name string) bool { return !isName(name) }):
		err = &ci.Fault{Reason: "that is not the name of a commit or user", Err: fmt.Errorf("%q: %w", names, ci.ErrNotFound)}
	case c.isApp():
		found, err = c.installationFor(ctx, repo)
	}
	if err == nil {
		return found
	}
	failing := roundTripper(func(*http.Request) (*http.Response, error) { return nil, err })
	return &account{Client: gh.NewClient(&http.Client{Transport: failing}), direct: failing}
}

// isName keeps a name from steering a request, as go-github escapes none.
func isName(name string) bool {
	return strings.Trim(name, ".") != "" && !strings.ContainsAny(name, "/\\?#% \t\r\n")
}

// RateLimits returns the requests left this hour, by installation's owner or
// under "token". It lists an account once GitHub has told its limit.
func (c *Client) RateLimits() map[string]int {
	left := map[string]int{}
	add := func(name string, a *account) {
		if _, remaining := a.limiter.state(); remaining >= 0 {
			left[name] = remaining
		}
	}
	if !c.isApp() {
		add("token", c.self)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for owner, installation := range c.installations {
		add(owner, installation)
	}
	return left
}

// WebURL is the root of GitHub's web pages. It ends in a slash.
func (c *Client) WebURL() string {
	page := *c.apiURL
	if root, isServer := strings.CutSuffix(page.Path, "api/v3/"); isServer {
		page.Path = root
	} else {
		page.Host = strings.TrimPrefix(page.Host, "api.")
	}
	return page.String()
}

const botSuffix = "[bot]"

// Login returns the name under which the bot's comments appear.
func (c *Client) Login(ctx context.Context) (string, error) {
	if known := c.login.Load(); known != nil {
		return *known, nil
	}
	login, err := c.askLogin(ctx)
	if err == nil {
		c.login.Store(&login)
	}
	return login, err
}

func (c *Client) askLogin(ctx context.Context) (string, error) {
	if c.isApp() {
		app, _, err := c.self.Apps.Get(ctx, "")
		return app.GetSlug() + botSuffix, readFault(err)
	}
	user, _, err := c.self.Users.Get(ctx, "")
	if statusOf(err) == http.StatusForbidden {
		return c.askInstallationLogin(ctx)
	}
	return user.GetLogin(), readFault(err)
}

// askInstallationLogin names the App behind a token such as Actions or Jenkins'
// GitHub App credentials hand to a job. Only GraphQL tells.
func (c *Client) askInstallationLogin(ctx context.Context) (string, error) {
	endpoint := "graphql"
	if strings.HasSuffix(c.apiURL.Path, "/v3/") {
		endpoint = "../graphql"
	}
	req, err := c.self.NewRequest(http.MethodPost, endpoint, map[string]string{"query": "{viewer{login}}"})
	if err != nil {
		return "", readFault(err)
	}
	var reply struct {
		Data struct{ Viewer struct{ Login string } }
	}
	_, err = c.self.Do(ctx, req, &reply)
	if err = readFault(err); err != nil && !ci.IsPermanent(err) {
		return "", err
	}
	if reply.Data.Viewer.Login == "" {
		return actionsApp + botSuffix, nil
	}
	return strings.TrimSuffix(reply.Data.Viewer.Login, botSuffix) + botSuffix, nil
}
