package github

import (
	"context"
	"net/http"
	"strings"

	"github.com/citriage/citriage/internal/ci"
)

const botSuffix = "[bot]"

// Login returns the name under which the bot's comments appear.
func (c *Client) Login(ctx context.Context) (string, error) {
	c.mu.Lock()
	login := c.login
	c.mu.Unlock()
	if login != "" {
		return login, nil
	}
	login, err := c.askLogin(ctx)
	if err != nil {
		return "", err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.login = login
	return login, nil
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
