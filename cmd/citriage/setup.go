package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/citriage/citriage/internal/admin/setup"
	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/settings"
)

const maxAppName = 34

type setupOptions struct {
	setup.Options
	output string
	port   uint16
}

func setupCommand(proc process) *cobra.Command {
	var options setupOptions
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Register a GitHub App and write its settings",
		Long: `Register a private GitHub App with the least permissions that the bot needs, and
write its settings to a file that only you can read. You confirm in a browser.

Give --webhook-url if GitHub can reach the bot, and --poll if it cannot.`,
		Example: `  citriage setup --org acme --webhook-url https://citriage.example.com/webhook
  citriage setup --org acme --poll 'acme/*'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// Credentials that are set already have no part in a new App.
			s, err := settings.Load(cmd.Flags(), func(name string) string {
				if slices.Contains([]string{"CITRIAGE_GITHUB_API_URL", "CITRIAGE_POLL"}, name) {
					return proc.getenv(name)
				}
				return ""
			})
			if err = cmp.Or(err, options.complete(s)); err != nil {
				return usageError{err}
			}
			return runSetup(cmd.Context(), proc, s, options)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Org, "org", "", "`organisation` that owns the App and the repositories (default your own account)")
	flags.StringVar(&options.Name, "name", "", "the App's `name`, which GitHub lets you change (default citriage-ORG)")
	flags.StringVar(&options.WebhookURL, "webhook-url", "", "`URL` at which GitHub reaches the server's /webhook")
	flags.BoolVar(&options.Reruns, "reruns", false, "also ask for write access to Actions, so that the bot can re-run its jobs")
	flags.StringVarP(&options.output, "output", "o", "citriage.yaml", "settings `file` to create")
	flags.Uint16Var(&options.port, "port", 0, "`port` on 127.0.0.1 for the browser (default any)")
	shared := pflag.NewFlagSet("", pflag.ContinueOnError)
	settings.AddFlags(shared, settings.ForClients|settings.ForServer)
	flags.AddFlag(shared.Lookup("github-api-url"))
	flags.AddFlag(shared.Lookup("poll"))
	return cmd
}

// complete fills in defaults, and refuses here what GitHub would refuse in the browser.
func (o *setupOptions) complete(s settings.Settings) error {
	if o.Name == "" {
		o.Name = "citriage-" + o.Org
		o.Name = strings.TrimRight(o.Name[:min(len(o.Name), maxAppName)], "-")
	}
	hook, err := url.Parse(o.WebhookURL)
	switch {
	case strings.ContainsAny(o.Org, "/:@. "):
		return fmt.Errorf("--org: give only the organisation's name, such as acme, not %q", o.Org)
	case len([]rune(o.Name)) > maxAppName:
		return fmt.Errorf("--name: GitHub allows %d characters", maxAppName)
	case o.WebhookURL == "" && len(s.Poll) == 0:
		return errors.New("say how the bot hears of builds: --webhook-url URL if GitHub can reach it, or --poll 'OWNER/*' if not")
	case o.WebhookURL == "":
	case err != nil || hook.Host == "" || hook.Scheme != "https" && hook.Scheme != "http":
		return errors.New("--webhook-url: give a URL such as https://citriage.example.com/webhook")
	case settings.IsLoopback(hook.Hostname()):
		return errors.New("--webhook-url: GitHub cannot reach a loopback address; give a public one, or use --poll")
	case strings.Trim(hook.Path, "/") == "":
		hook.Path = "/webhook"
		o.WebhookURL = hook.String()
	}
	return nil
}

func runSetup(ctx context.Context, proc process, s settings.Settings, options setupOptions) error {
	// GitHub tells the key only once, so the file comes first.
	file, err := os.OpenFile(options.output, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return usageError{fmt.Errorf("%s exists already; name another file with --output", options.output)}
	} else if err != nil {
		return usageError{fmt.Errorf("--output: %w", err)}
	}
	app, err := registerApp(ctx, proc, s, options)
	if err != nil {
		return errors.Join(err, file.Close(), os.Remove(options.output))
	}
	_, err = file.WriteString(setup.File(app, s))
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("the App %d is registered, but its secrets were not saved; make a new key and webhook secret from %s: %w", app.ID, app.URL, err)
	}
	_, err = fmt.Fprintf(proc.stdout, `Registered the App %s. Its settings and secrets are in %s.

Next:
  1. Install it on your repositories: %s
  2. If you use Jenkins, add it to %[2]s.
  3. citriage doctor --config %[2]s
  4. citriage serve --config %[2]s
`, app.Slug, options.output, setup.InstallURL(app))
	return err
}

func registerApp(ctx context.Context, proc process, s settings.Settings, options setupOptions) (github.NewApp, error) {
	client, err := github.New(s)
	if err != nil {
		return github.NewApp{}, err
	}
	registration, err := setup.Listen(client, options.Options, options.port)
	if err != nil {
		return github.NewApp{}, fmt.Errorf("%w; choose another --port", err)
	}
	fmt.Fprintf(proc.stderr, `Open this page in a browser that is signed in to GitHub:

  %s

If the browser is on another machine, first run there: ssh -L %s:%[2]s THIS-HOST

`, registration.URL(), registration.Address())
	return registration.Wait(ctx)
}
