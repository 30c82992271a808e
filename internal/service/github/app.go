package github

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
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
	// ID, Account and SuspendedAt are an installation's.
	ID          int64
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
	api := c.api(ctx, repo)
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

// Permissions returns the least that the bot needs. Re-running Actions jobs needs more.
func Permissions() map[string]string {
	return map[string]string{
		"actions": "read", "checks": "read", "contents": "read", "metadata": "read", "statuses": "read",
		// GitHub sends a pull request's comments only to Apps that may read issues.
		"issues":        "read",
		"pull_requests": "write",
	}
}

// Events lists the webhook events that the bot uses.
func Events() []string { return []string{"check_run", "issue_comment", "pull_request", "status"} }

// Manifest describes an App for a browser to post to RegistrationURL.
type Manifest struct {
	Name        string            `json:"name"`
	Description string            `json:"description"`
	Homepage    string            `json:"url"`
	RedirectURL string            `json:"redirect_url"`
	Public      bool              `json:"public"`
	Permissions map[string]string `json:"default_permissions"`
	Events      []string          `json:"default_events,omitempty"`
	// GitHub refuses a Webhook with no URL, also an inactive one.
	Webhook struct {
		URL string `json:"url"`
	} `json:"hook_attributes,omitzero"`
}

// RegistrationURL is the page that registers an App for an organisation or, with none, for the user.
func (c *Client) RegistrationURL(org, state string) string {
	page := c.WebURL()
	if org != "" {
		page += "organizations/" + url.PathEscape(org) + "/"
	}
	return page + "settings/apps/new?" + url.Values{"state": {state}}.Encode()
}

// NewApp is an App that was just registered. GitHub tells its secrets only once.
type NewApp struct {
	ID            int64
	Slug          string
	URL           string
	Key           string
	WebhookSecret string
}

// FinishRegistration trades the code that the browser brought back for the App.
func (c *Client) FinishRegistration(ctx context.Context, code string) (NewApp, error) {
	if !isName(code) {
		return NewApp{}, &ci.Fault{Reason: "the browser brought no code from GitHub"}
	}
	app, _, err := c.self.Apps.CompleteAppManifest(ctx, code)
	if err != nil {
		// The details would quote the code, which is as good as the key.
		fault := *classify(err)
		fault.Err = nil
		return NewApp{}, &fault
	}
	return NewApp{ID: app.GetID(), Slug: app.GetSlug(), URL: app.GetHTMLURL(), Key: app.GetPEM(), WebhookSecret: app.GetWebhookSecret()}, nil
}
