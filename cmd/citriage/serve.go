package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/bot"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/server"
	"github.com/citriage/citriage/internal/server/web"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/store"
)

func serveCommand(proc process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the bot",
		Long: `Run the bot: take GitHub's webhooks at /webhook, or poll, and keep one comment
true on each pull request whose CI fails.

A setting comes from its flag, else from the environment (--poll is CITRIAGE_POLL),
else from the --config file. Secrets have no flag, only a variable and a file.

SIGTERM or Ctrl-C stops the server once the work in progress is done.`,
		Example: `  citriage serve --config citriage.yaml
  CITRIAGE_GITHUB_TOKEN=... citriage serve --poll acme/widgets --dry-run`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			s, err := loadSettings(cmd, proc)
			if err != nil {
				return err
			}
			srv, closeStore, err := openServer(cmd.Context(), s, proc.stderr, "")
			if err != nil {
				return err
			}
			defer closeStore()
			return srv.Run(cmd.Context())
		},
	}
	settings.AddFlags(cmd.Flags(), settings.ForClients|settings.ForStore|settings.ForServer)
	return cmd
}

// openServer wires a server together, with the notice on its dashboard. Call closeStore after its Run.
func openServer(ctx context.Context, s settings.Settings, logOutput io.Writer, notice string) (srv *server.Server, closeStore func(), err error) {
	if err := s.CheckServer(); err != nil {
		return nil, nil, usageError{err}
	}
	log, metrics := server.NewLogger(s, logOutput), server.NewMetrics(version())
	config, err := botConfig(s, log)
	if err != nil {
		return nil, nil, err
	}
	db, err := store.Open(ctx, s.Database, version())
	if err != nil {
		return nil, nil, err
	}
	closeStore = func() {
		if err := db.Close(); err != nil {
			log.WithError(err).Warn("cannot close the database")
		}
	}
	tasks := queue.New(db.DB)
	config.Store, config.Queue, config.OnAnalyzed, config.OnComment = db, tasks, metrics.OnAnalyzed, metrics.OnComment
	srv, err = server.New(server.Config{
		Settings: s, Store: db, Queue: tasks, GitHub: config.GitHub, Bot: bot.New(config), HasCommand: bot.HasCommand, Log: log, Metrics: metrics,
		Dashboard: web.New(web.Config{Settings: s, Store: db, GitHubURL: config.GitHub.WebURL(), Notice: notice, Log: log}),
	})
	if err != nil {
		closeStore()
		return nil, nil, err
	}
	return srv, closeStore, nil
}
