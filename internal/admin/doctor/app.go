package doctor

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/service/github"
)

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
