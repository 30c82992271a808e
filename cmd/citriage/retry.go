package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/bot"
	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/text/display"
)

// massRetry is one run of `citriage retry`.
type massRetry struct {
	process
	fingerprint string
	yes         bool
}

func retryCommand(proc process) *cobra.Command {
	m := massRetry{process: proc}
	cmd := &cobra.Command{
		Use:   "retry --fingerprint ID",
		Short: "Re-run the jobs that one cause broke",
		Long: `Re-run the jobs of open pull requests that are failing with one cause, such as
an outage that has ended. It lists them and asks first.

It needs the server's settings and database. "/triage explain", "citriage stats"
and the dashboard show fingerprints.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return m.run(cmd) },
	}
	cmd.Flags().StringVar(&m.fingerprint, "fingerprint", "", "the cause's fingerprint, an `ID` such as 1:9f2c41d07a6b33e1")
	cmd.Flags().BoolVarP(&m.yes, "yes", "y", false, "do not ask")
	settings.AddFlags(cmd.Flags(), settings.ForClients|settings.ForStore)
	return cmd
}

func (m *massRetry) run(cmd *cobra.Command) error {
	ctx := cmd.Context()
	if !strings.Contains(m.fingerprint, ":") {
		return usageError{errors.New("--fingerprint must name a cause, as in --fingerprint 1:9f2c41d07a6b33e1")}
	}
	config, err := gitHubBotConfig(cmd, m.process)
	if err != nil {
		return err
	}
	db, err := openHistory(ctx, config.Settings.Database)
	if err != nil {
		return err
	}
	defer db.Close()
	config.Store, config.Queue = db, queue.New(db.DB)
	b := bot.New(config)
	repos, err := db.ReposWithFingerprint(ctx, m.fingerprint, time.Now().Add(-config.Settings.History))
	if err != nil {
		return err
	}
	var failing []bot.FailingJob
	for _, repo := range slices.DeleteFunc(repos, func(repo ci.Repo) bool { return !config.Settings.Serves(string(repo)) }) {
		found, err := b.JobsFailingWith(ctx, repo, m.fingerprint)
		if ci.IsPermanent(err) {
			config.Log.WithError(err).Warn("skipping " + string(repo))
		} else if err != nil {
			return fmt.Errorf("%s: %w", repo, err)
		}
		failing = append(failing, found...)
	}
	if len(failing) == 0 {
		fmt.Fprintf(m.stderr, "No job of an open pull request is failing with %s.\n", m.fingerprint)
		return nil
	}
	if err := m.confirm(ctx, failing); err != nil || config.Settings.DryRun {
		return err
	}
	return m.rerun(ctx, b, failing)
}

func (m *massRetry) confirm(ctx context.Context, failing []bot.FailingJob) error {
	table := tabwriter.NewWriter(m.stdout, 0, 0, 2, ' ', 0)
	for _, one := range failing {
		fmt.Fprintf(table, "%s#%d\t%s\t%s\n", one.PR.Repo, one.PR.Number, display.Printable(one.Job.Name), display.Printable(one.Title))
	}
	if err := table.Flush(); err != nil || m.yes {
		return err
	}
	fmt.Fprintf(m.stderr, "Re-run %s? [y/N] ", display.Count(len(failing), "job"))
	answer, _ := bufio.NewReader(interruptible(ctx, m.stdin)).ReadString('\n')
	if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
		return errors.New("nothing was re-run: answer y, or pass --yes")
	}
	return nil
}

func (m *massRetry) rerun(ctx context.Context, b *bot.Bot, failing []bot.FailingJob) error {
	started := 0
	for rest := failing; len(rest) > 0; {
		pr := rest[0].PR
		var jobs []ci.Job
		for ; len(rest) > 0 && rest[0].PR == pr; rest = rest[1:] {
			jobs = append(jobs, rest[0].Job)
		}
		refused, err := b.Rerun(ctx, pr, jobs)
		for _, job := range jobs {
			if problem := errors.Join(err, refused[job.Name]); problem != nil {
				fmt.Fprintf(m.stderr, "%s#%d: %s: %v\n", pr.Repo, pr.Number, display.Printable(job.Name), problem)
			} else {
				started++
			}
		}
	}
	fmt.Fprintf(m.stdout, "Started %d of %s.\n", started, display.Count(len(failing), "job"))
	if started < len(failing) {
		return errReported
	}
	return nil
}
