// Package github reads and writes pull requests on github.com or GitHub Enterprise
// Server, as an App or with a token. Every error of a request is a *ci.Fault.
package github

import (
	"context"
	"crypto/rsa"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"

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

	mu    sync.Mutex
	login string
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

// accountFor returns the credentials that reach a repository.
func (c *Client) accountFor(ctx context.Context, repo ci.Repo) (*account, error) {
	if !isName(repo.Owner()) || !isName(repo.Name()) {
		return nil, &ci.Fault{Reason: "that is not a repository's name", Err: fmt.Errorf("%q is not of the form owner/name", repo)}
	}
	if !c.isApp() {
		return c.self, nil
	}
	return c.installationFor(ctx, repo)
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
