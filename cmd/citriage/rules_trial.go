package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule/trial"
	"github.com/citriage/citriage/internal/text/logtext"
)

// logTrial is what `rules explain` and `rules draft` share: their flags, and a trial of the rules on one log.
type logTrial struct {
	process
	trial.Trial
	loadRules ruleLoader
}

func newLogTrial(cmd *cobra.Command, proc process) *logTrial {
	t := &logTrial{process: proc, loadRules: addRulesFlags(cmd, proc)}
	cmd.Args = oneArgument("a log: a file, or - for standard input")
	cmd.Flags().StringArrayVar(&t.Options.Jobs, "job", nil, "the job's `name`, for rules with when.jobs")
	cmd.Flags().StringVar(&t.Options.Repo, "repo", "", "the repository as `owner/name`, for rules with when.repos")
	return t
}

// prepare compiles the rules in force.
func (t *logTrial) prepare() error {
	stack, settings, err := t.loadRules()
	if err != nil {
		return err
	}
	t.Options.MaxBytes = settings.MaxLogBytes
	t.Rules, err = stack.Compile(settings.Secrets())
	return err
}

// read opens the log for use, and adds its name to an error.
func (t *logTrial) read(ctx context.Context, path string, use func(log io.Reader) error) error {
	if strings.HasPrefix(path, "http://") || strings.HasPrefix(path, "https://") {
		return usageError{errors.New("this command reads a file or -; save the log first, such as a Jenkins build's consoleText")}
	}
	log, _, err := openLog(ctx, t.process, path)
	if err != nil {
		return err
	}
	defer log.Close()
	if err := use(log); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (t *logTrial) run(ctx context.Context, path string, visit logtext.Visitor) error {
	return t.read(ctx, path, func(log io.Reader) error { return t.Run(ctx, log, visit) })
}
