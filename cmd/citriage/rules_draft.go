package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule/draft"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/triage"
)

func rulesDraftCommand(proc process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draft LOG|-",
		Short: "Write a first rule for a failure that no rule explains",
		Long: `Print a rule file with a rule for each cause in a failed build's log that no
specific rule names. Times, ids, sizes and folders become wildcards, and the
real line, redacted, is the example.`,
		Example: "  citriage rules draft console.log > .github/triage.yaml\n  citriage rules draft --line 812 console.log",
	}
	t := newLogTrial(cmd, proc)
	t.Options.Failed = true
	line := cmd.Flags().Int("line", 0, "`number` of the line to draft from, in place of the causes found")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if cmd.Flags().Changed("line") && *line < 1 {
			return usageError{errors.New("--line counts from 1")}
		}
		if err := t.prepare(); err != nil {
			return err
		}
		var failures []draft.Failure
		if *line > 0 {
			failures, err = t.failureAt(cmd.Context(), args[0], *line)
		} else {
			failures, err = t.unexplained(cmd.Context(), args[0])
		}
		if err != nil {
			return err
		}
		text, err := draft.File(t.Rules.Set, failures...)
		if err != nil {
			return fmt.Errorf("%w; choose the line that states the cause with --line", err)
		}
		_, err = io.WriteString(proc.stdout, text)
		return err
	}
	return cmd
}

// unexplained returns the causes that no specific rule names or, if there are none, the first.
func (t *logTrial) unexplained(ctx context.Context, path string) ([]draft.Failure, error) {
	if err := t.run(ctx, path, nil); err != nil {
		return nil, err
	}
	findings := t.Report.Findings
	if len(findings) == 0 {
		return nil, errors.New("the log shows no failure; choose a line with --line")
	}
	chosen := slices.DeleteFunc(slices.Clone(findings), func(f triage.Finding) bool { return draft.IsSpecific(t.Rules.Set, f.Rule) })
	if len(chosen) == 0 {
		chosen = findings[:1]
		fmt.Fprintf(t.stderr, "Rules already explain this log. The draft would take line %d from %s.\n", chosen[0].Line, chosen[0].Rule)
	}
	var failures []draft.Failure
	for _, finding := range chosen {
		if !finding.Generic {
			failures = append(failures, t.FailureOf(finding))
		}
	}
	if len(failures) == 0 {
		fmt.Fprintf(t.stderr, "Line %d may not state the cause. If another line does, choose it with --line.\n", chosen[0].Line)
		failures = append(failures, t.FailureOf(chosen[0]))
	}
	return failures, nil
}

func (t *logTrial) failureAt(ctx context.Context, path string, line int) ([]draft.Failure, error) {
	var failure draft.Failure
	err := t.read(ctx, path, func(log io.Reader) (err error) {
		failure, err = t.FailureAt(ctx, log, line)
		return err
	})
	if err == nil && line > t.Report.Lines {
		err = usageError{fmt.Errorf("--line %d: the log has only %s", line, display.Count(t.Report.Lines, "line"))}
	}
	return []draft.Failure{failure}, err
}
