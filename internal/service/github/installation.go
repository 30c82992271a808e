package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/bradleyfalzon/ghinstallation/v2"

	"github.com/citriage/citriage/internal/ci"
)

func (c *Client) installationFor(ctx context.Context, repo ci.Repo) (*account, error) {
	c.mu.Lock()
	known := c.installations[strings.ToLower(repo.Owner())]
	c.mu.Unlock()
	if known != nil {
		return known, nil
	}
	found, _, err := c.self.Apps.FindRepositoryInstallation(ctx, repo.Owner(), repo.Name())
	if statusOf(err) == http.StatusNotFound {
		return nil, &ci.Fault{Reason: "the GitHub App is not installed on that repository", Err: fmt.Errorf("%s: %w", repo, ci.ErrNotFound)}
	} else if err != nil {
		return nil, readFault(err)
	}
	return c.installation(repo.Owner(), found.GetID()), nil
}

// installation returns the account of an owner's installation, of which there is at most one.
func (c *Client) installation(owner string, id int64) *account {
	owner = strings.ToLower(owner)
	c.mu.Lock()
	defer c.mu.Unlock()
	if known := c.installations[owner]; known != nil && known.installation == id {
		return known
	}
	limiter := newLimiter(c.network)
	auth := &installationAuth{client: c, owner: owner, id: id, next: limiter}
	auth.tokens.Store(auth.newTokens())
	c.installations[owner] = c.newAccount(id, limiter, auth)
	return c.installations[owner]
}

// installationAuth adds an installation's token to each request.
type installationAuth struct {
	client *Client
	owner  string
	id     int64
	next   http.RoundTripper
	tokens atomic.Pointer[ghinstallation.Transport]
}

func (a *installationAuth) newTokens() *ghinstallation.Transport {
	// Each gets its own AppsTransport, as renewing a token writes to it.
	app := ghinstallation.NewAppsTransportFromPrivateKey(a.next, a.client.appID, a.client.appKey)
	app.BaseURL = a.client.apiURL.String()
	return ghinstallation.NewFromAppsTransport(app, a.id)
}

// RoundTrip tries once more with a new token if GitHub has dropped one before its time.
func (a *installationAuth) RoundTrip(req *http.Request) (*http.Response, error) {
	for range 2 {
		tokens := a.tokens.Load()
		resp, err := a.send(req, tokens)
		if err != nil || resp.StatusCode != http.StatusUnauthorized {
			return resp, err
		}
		resp.Body.Close()
		a.tokens.CompareAndSwap(tokens, a.newTokens())
	}
	return nil, &ci.Fault{Reason: "GitHub refused a token that it had just issued (401)", Transient: true}
}

func (a *installationAuth) send(req *http.Request, tokens *ghinstallation.Transport) (*http.Response, error) {
	token, err := tokens.Token(req.Context())
	if err != nil {
		return nil, a.tokenFault(err)
	}
	req = req.Clone(req.Context())
	if req.GetBody != nil {
		if req.Body, err = req.GetBody(); err != nil {
			return nil, err
		}
	}
	req.Header.Set("Authorization", "Bearer "+token)
	return a.next.RoundTrip(req)
}

// tokenFault is never unclear, as the request that needed the token was not sent.
func (a *installationAuth) tokenFault(err error) *ci.Fault {
	detail := fmt.Sprintf("get a token for the installation on %s", a.owner)
	refusal, ok := errors.AsType[*ghinstallation.HTTPError](err)
	if !ok || refusal.Response == nil {
		fault := *remote.Broken(err)
		if errors.Is(fault.Err, ci.ErrUnclear) {
			fault.Err = errors.New(detail)
		}
		return &fault
	}
	if refusal.Response.StatusCode != http.StatusNotFound {
		return remote.Refused(refusal.Response, detail)
	}
	// The App was removed. If it was installed anew, the next try finds that.
	a.client.mu.Lock()
	defer a.client.mu.Unlock()
	if known := a.client.installations[a.owner]; known != nil && known.installation == a.id {
		delete(a.client.installations, a.owner)
	}
	return &ci.Fault{Reason: "the GitHub App's installation is gone", Transient: true, Err: errors.New(detail)}
}
