package github

import (
	"context"
	"net/url"
	"strings"

	"github.com/citriage/citriage/internal/ci"
)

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
	page := *c.apiURL
	if root, isServer := strings.CutSuffix(page.Path, "api/v3/"); isServer {
		page.Path = root
	} else {
		page.Host = strings.TrimPrefix(page.Host, "api.")
	}
	if org != "" {
		page.Path += "organizations/" + org + "/"
	}
	page.Path += "settings/apps/new"
	page.RawQuery = url.Values{"state": {state}}.Encode()
	return page.String()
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
