package doctor

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"

	"github.com/dustin/go-humanize/english"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/service/jenkins"
	"github.com/citriage/citriage/internal/settings"
)

func (d *doctor) checkJenkins(ctx context.Context) {
	if len(d.Jenkins) == 0 {
		d.section("Jenkins")
		d.ok("none is configured, so only Actions logs are read; CITRIAGE_JENKINS_URL adds one")
	}
	for _, server := range d.Jenkins {
		d.section("Jenkins " + server.URL)
		client, err := jenkins.New([]settings.Jenkins{server})
		if err != nil {
			d.fail(err.Error(), "Correct this server's entry in the settings file.")
			continue
		}
		if access, err := client.Access(ctx, server.URL); err != nil {
			d.fail(err.Error(), jenkinsFix(err))
		} else {
			d.reportJenkins(server, access)
		}
	}
}

func jenkinsFix(err error) string {
	switch {
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return "Give the certificate of its CA as this server's ca_file, and use the host name that it is for."
	case errors.Is(err, ci.ErrDenied):
		return "Give a Jenkins user with Overall/Read and Job/Read, and an API token made on that user's Security page. " +
			"If a sign-in proxy or a redirect is in the way, set reach_url."
	case errors.Is(err, ci.ErrNotFound):
		return "Give Jenkins' root URL, with its context path if it has one, such as /jenkins."
	}
	return "Check the URL. If the bot must use another address than people do, set this server's reach_url."
}

func (d *doctor) reportJenkins(server settings.Jenkins, access jenkins.Access) {
	switch {
	case !access.Anonymous:
		d.ok("signed in as " + server.User)
	case server.Token == "":
		d.ok("open to anonymous readers; /triage retry needs a user and a token")
	default:
		d.warn("Jenkins takes the bot for anonymous, though it sent credentials", "Have the proxy before Jenkins pass the Authorization header on.")
	}
	if access.Jobs == 0 {
		d.fail("the bot sees no job", "Give its Jenkins user Job/Read on the jobs that build pull requests.")
	} else {
		d.ok(english.Plural(access.Jobs, "job or folder is", "jobs or folders are") + " visible at the top")
	}
	if access.OwnURL != "" {
		d.warn(fmt.Sprintf("Jenkins calls itself %s, so its statuses may link to an address that the bot does not know", access.OwnURL),
			"Set url to the address in the statuses' links, and reach_url to the one that the bot must use.")
	}
	for _, name := range access.Missing {
		d.warn(fmt.Sprintf("the settings name %q, which the bot cannot see", name),
			"Correct it in jobs or pairs (the full name, without job/), or give the bot Job/Read on it.")
	}
}
