package doctor

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/settings"
)

func (d *doctor) checkGitHub(ctx context.Context) {
	d.section("GitHub " + d.GitHubAPIURL)
	client, err := github.New(d.Settings)
	if err != nil {
		d.fail(err.Error(), "Give the .pem file that GitHub made, unchanged.")
		return
	}
	login, err := client.Login(ctx)
	if d.githubFailed(err) {
		return
	}
	d.ok("signed in as " + login)
	if d.GitHubAppID == 0 {
		d.checkToken(ctx, client, login)
	} else if d.checkApp(ctx, client) {
		d.checkRepositories(ctx, client)
	}
}

func (d *doctor) githubFailed(err error) bool {
	if err == nil {
		return false
	}
	fix := "Check the network and CITRIAGE_GITHUB_API_URL. An Enterprise Server's ends in /api/v3/; SSL_CERT_FILE names a private CA."
	switch denied := errors.Is(err, ci.ErrDenied); {
	case errors.Is(err, ci.ErrRateLimited):
		fix = "Wait, and see what else uses these credentials."
	case denied && d.GitHubAppID == 0:
		fix = "Put a token that has not expired in CITRIAGE_GITHUB_TOKEN, and authorise it for the organisation's single sign-on."
	case denied:
		fix = "Check that CITRIAGE_GITHUB_APP_KEY is a current key of the App in CITRIAGE_GITHUB_APP_ID, and that this machine's clock is right."
	}
	d.fail(err.Error(), fix)
	return true
}

// checkRepositories returns those that the bot serves.
func (d *doctor) checkRepositories(ctx context.Context, client *github.Client) []ci.Repository {
	repos, err := client.Repositories(ctx)
	if d.githubFailed(err) {
		return nil
	}
	repos = slices.DeleteFunc(repos, func(r ci.Repository) bool { return !d.Serves(string(r.Repo)) })
	if len(repos) == 0 {
		d.fail("the bot serves no repository", "Give it access to one, and see that CITRIAGE_REPOS does not leave that out.")
		return nil
	}
	d.ok(fmt.Sprintf("serves %s, such as %s", english.Plural(len(repos), "repository", "repositories"), repos[0].Repo))
	for _, glob := range slices.Concat(d.Repos, d.Poll) {
		only := settings.Settings{Repos: []string{glob}}
		if !slices.ContainsFunc(repos, func(r ci.Repository) bool { return only.Serves(string(r.Repo)) }) {
			d.warn(glob+" matches no repository that the bot serves", "Correct it in CITRIAGE_REPOS or CITRIAGE_POLL, or give the bot access.")
		}
	}
	return repos
}

func (d *doctor) checkToken(ctx context.Context, client *github.Client, login string) {
	if strings.HasSuffix(login, "[bot]") {
		d.warn("this is an App's short-lived token", "It does for `citriage pr`. Give the server the App's id and key, or a user's token.")
		return
	}
	switch scopes, told := client.Scopes(ctx); {
	case !told:
		d.warn("this kind of token does not tell whether it may write", "See that it has write access to pull requests.")
	case slices.Contains(scopes, "repo"):
		d.ok("the token has the scope repo")
	case slices.Contains(scopes, "public_repo"):
		d.warn("the token reaches only public repositories", "Give it the scope repo for private ones.")
	default:
		d.fail("the token may not comment", "Give it the scope repo, or public_repo.")
	}
	if repos := d.checkRepositories(ctx, client); len(repos) > 0 {
		// Any token reads a public repository, so a private one tells more.
		private := slices.IndexFunc(repos, func(r ci.Repository) bool { return r.Private })
		d.checkReads(ctx, client, repos[max(private, 0)].Repo)
	}
	if d.WebhookSecret != "" {
		d.line("note", "a repository's webhook is not checked; it must send "+strings.Join(github.Events(), ", "))
	}
}

func (d *doctor) checkReads(ctx context.Context, client *github.Client, repo ci.Repo) {
	refused, err := client.Unreadable(ctx, repo)
	if !d.githubFailed(err) && len(refused) == 0 {
		d.ok(fmt.Sprintf("reads the pull requests, files, statuses, checks and Actions runs of %s", repo))
	}
	for _, permission := range refused {
		problem := fmt.Sprintf("the token may not read the %s of %s", permission, repo)
		if permission == "checks" {
			d.warn(problem+", so only statuses are seen", "Use a GitHub App or a classic token.")
		} else {
			d.fail(problem, "Give the token that permission.")
		}
	}
}

const inAppSettings = "in the App's settings, under Permissions & events."

// checkApp reports whether the App is installed anywhere.
func (d *doctor) checkApp(ctx context.Context, client *github.Client) bool {
	app, err := client.App(ctx)
	if d.githubFailed(err) {
		return false
	}
	if lacking := lacks(app.Permissions, github.Permissions()); lacking != "" {
		d.fail("the App lacks permissions: "+lacking, "Add them "+inAppSettings)
	} else {
		d.ok("the App has the permissions that it needs")
	}
	if app.Permissions["actions"] == "read" {
		d.line("note", "/triage retry re-runs Actions jobs only if the App has write access to Actions")
	}
	if d.WebhookSecret != "" {
		d.checkEvents(app)
		d.checkWebhook(ctx, client)
	}
	return d.checkInstallations(ctx, client, app)
}

// lacks words the needed permissions that are not held.
func lacks(held, needed map[string]string) string {
	level := func(access string) int { return slices.Index([]string{"read", "write", "admin"}, access) }
	var lacking []string
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		if level(held[name]) < level(needed[name]) {
			lacking = append(lacking, fmt.Sprintf("%s (%s)", name, needed[name]))
		}
	}
	return strings.Join(lacking, ", ")
}

func (d *doctor) checkEvents(app github.Grant) {
	missing := slices.DeleteFunc(github.Events(), func(event string) bool { return slices.Contains(app.Events, event) })
	if len(missing) > 0 {
		d.fail("the App does not get the events "+strings.Join(missing, ", "), "Subscribe to them "+inAppSettings)
		return
	}
	d.ok("the App gets the events that it needs")
}

func (d *doctor) checkWebhook(ctx context.Context, client *github.Client) {
	const setURL = "In the App's settings, make the webhook active and point it to the server's /webhook."
	const setSecret = "Give the App's webhook and CITRIAGE_WEBHOOK_SECRET the same secret."
	hook, err := client.Webhook(ctx)
	switch {
	case d.githubFailed(err):
	case hook.URL == "":
		d.fail("the App has no webhook", setURL+" Or unset CITRIAGE_WEBHOOK_SECRET and use CITRIAGE_POLL.")
	case !hook.HasSecret:
		d.fail("the App's webhook has no secret", setSecret)
	case hook.LastStatus/100 == 2:
		d.ok("the last delivery to " + hook.URL + " was accepted")
	case hook.LastStatus == http.StatusUnauthorized:
		d.fail("the server refused the signature of the last delivery", setSecret+" Then redeliver it, under Advanced.")
	case !strings.HasSuffix(hook.URL, "/webhook"):
		d.warn("the webhook's URL, "+hook.URL+", does not end in /webhook", setURL)
	case hook.LastResult == "":
		d.ok("the webhook points to " + hook.URL + "; nothing has been delivered yet")
	default:
		d.warn(fmt.Sprintf("the last delivery to %s failed: %s", hook.URL, hook.LastResult),
			"That is to be expected before the server first runs. Else see that GitHub can reach it.")
	}
}

func (d *doctor) checkInstallations(ctx context.Context, client *github.Client, app github.Grant) bool {
	installations, err := client.Installations(ctx)
	if d.githubFailed(err) {
		return false
	}
	if len(installations) == 0 {
		d.fail("the App is not installed", "Install it at "+app.URL+"/installations/new")
	}
	for _, installation := range installations {
		owner := installation.Account.Login
		if lacking := lacks(installation.Permissions, app.Permissions); lacking != "" {
			d.fail(owner+" has not yet agreed to the permissions "+lacking, "Accept them at "+installation.URL)
		} else if installation.SuspendedAt != "" {
			d.fail("the installation on "+owner+" is suspended", "Resume it at "+installation.URL)
		} else {
			d.ok("installed on " + owner)
		}
	}
	return len(installations) > 0
}
