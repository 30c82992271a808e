package github

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"

	gh "github.com/google/go-github/v57/github"

	"github.com/citriage/citriage/internal/ci"
)

// Grant is what an App asks for, or what one installation has agreed to.
type Grant struct {
	// URL is the page of the App or the installation.
	URL string `json:"html_url"`
	// Permissions maps names such as "pull_requests" to "read" or "write".
	Permissions map[string]string
	Events      []string
	// Account and SuspendedAt are an installation's.
	Account     struct{ Login string }
	SuspendedAt string `json:"suspended_at"`
}

// getAs is for replies that go-github's types would make harder to read.
func getAs[T any](ctx context.Context, a *account, path string) (value T, resp *gh.Response, err error) {
	req, err := a.NewRequest(http.MethodGet, path, nil)
	if err == nil {
		resp, err = a.Do(ctx, req, &value)
	}
	return value, resp, err
}

// App returns what the App asks for.
func (c *Client) App(ctx context.Context) (Grant, error) {
	app, _, err := getAs[Grant](ctx, c.self, "app")
	return app, readFault(err)
}

// Installations returns what each of the App's installations has agreed to.
func (c *Client) Installations(ctx context.Context) ([]Grant, error) {
	return allPages(func(page gh.ListOptions) ([]Grant, *gh.Response, error) {
		return getAs[[]Grant](ctx, c.self, fmt.Sprintf("app/installations?page=%d&per_page=%d", page.Page, page.PerPage))
	})
}

// Webhook is an App's webhook. Its URL is empty if there is none.
type Webhook struct {
	URL       string
	HasSecret bool
	// LastResult words how the latest delivery went, if there was one.
	// LastStatus is then its HTTP status, or zero if nothing answered.
	LastResult string
	LastStatus int
}

// Webhook returns the App's webhook.
func (c *Client) Webhook(ctx context.Context) (Webhook, error) {
	config, _, err := c.self.Apps.GetHookConfig(ctx)
	if statusOf(err) == http.StatusNotFound {
		return Webhook{}, nil
	} else if err != nil {
		return Webhook{}, readFault(err)
	}
	hook := Webhook{URL: config.GetURL(), HasSecret: config.GetSecret() != ""}
	deliveries, _, err := c.self.Apps.ListHookDeliveries(ctx, &gh.ListCursorOptions{PerPage: 1})
	if len(deliveries) > 0 {
		hook.LastResult, hook.LastStatus = deliveries[0].GetStatus(), deliveries[0].GetStatusCode()
	}
	return hook, readFault(err)
}

// Scopes lists the scopes of a classic token. Other kinds do not tell what they may do.
func (c *Client) Scopes(ctx context.Context) (scopes []string, told bool) {
	_, resp, err := c.self.Users.Get(ctx, "")
	if err != nil {
		return nil, false
	}
	header := resp.Header.Values("X-OAuth-Scopes")
	return strings.Fields(strings.ReplaceAll(strings.Join(header, " "), ",", " ")), header != nil
}

// Unreadable tries one read for each permission, and lists those that GitHub refuses.
func (c *Client) Unreadable(ctx context.Context, repo ci.Repo) (permissions []string, err error) {
	api, err := c.accountFor(ctx, repo)
	if err != nil {
		return nil, err
	}
	for _, probe := range [][2]string{
		{"actions", "actions/runs"}, {"checks", "commits/HEAD/check-runs"}, {"contents", "commits"},
		{"pull_requests", "pulls"}, {"statuses", "commits/HEAD/status"},
	} {
		path := fmt.Sprintf("repos/%s/%s?per_page=1", repo, probe[1])
		_, _, err := getAs[json.RawMessage](ctx, api, path)
		if statusOf(err) == http.StatusForbidden {
			permissions = append(permissions, probe[0])
		} else if err = readFault(err); err != nil && !ci.IsPermanent(err) {
			return nil, err
		}
	}
	return permissions, nil
}
