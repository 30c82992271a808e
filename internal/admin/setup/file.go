package setup

import (
	"fmt"
	"strings"

	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/settings"
)

// File returns the text of a settings file for the App, with the choices in s that setup takes.
func File(app github.NewApp, s settings.Settings) string {
	var file strings.Builder
	set := func(key, value string) {
		if value != "" {
			fmt.Fprintf(&file, "%s: %q\n", key, value)
		}
	}
	fmt.Fprintf(&file, "# Settings for the GitHub App %s. They hold its secrets: keep this file private.\n", app.Slug)
	set("github_api_url", s.GitHubAPIURL)
	fmt.Fprintf(&file, "github_app_id: %d\n", app.ID)
	set("webhook_secret", app.WebhookSecret)
	set("poll", strings.Join(s.Poll, ", "))
	fmt.Fprintf(&file, "github_app_key: |\n  %s\n", strings.ReplaceAll(strings.TrimSpace(app.Key), "\n", "\n  "))
	file.WriteString(`
# To read Jenkins' logs, fill these in.
# jenkins_url: https://jenkins.example.com/
# jenkins_user: citriage
# jenkins_token: that user's API token
`)
	return file.String()
}
