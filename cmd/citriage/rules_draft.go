package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/explain"
	"github.com/citriage/citriage/internal/rule/draft"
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
	study := newLogStudy(cmd, proc)
	study.options.Failed = true
	line := cmd.Flags().Int("line", 0, "`number` of the line to draft from, in place of the causes found")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if cmd.Flags().Changed("line") && *line < 1 {
			return usageError{errors.New("--line counts from 1")}
		}
		if err := study.prepare(); err != nil {
			return err
		}
		var failures []draft.Failure
		if *line > 0 {
			failures, err = study.failureAt(cmd.Context(), args[0], *line)
		} else {
			failures, err = study.unexplained(cmd.Context(), args[0])
		}
		if err != nil {
			return err
		}
		text, err := draft.File(study.set, failures...)
		if err != nil {
			return fmt.Errorf("%w; choose the line that states the cause with --line", err)
		}
		_, err = io.WriteString(proc.stdout, text)
		return err
	}
	return cmd
}

// unexplained returns the causes that no specific rule names or, if there are none, the first.
func (s *logStudy) unexplained(ctx context.Context, path string) ([]draft.Failure, error) {
	if err := s.read(ctx, path, nil); err != nil {
		return nil, err
	}
	findings := s.report.Findings
	if len(findings) == 0 {
		return nil, errors.New("the log shows no failure; choose a line with --line")
	}
	chosen := slices.DeleteFunc(slices.Clone(findings), func(f triage.Finding) bool { return draft.IsSpecific(s.set, f.Rule) })
	if len(chosen) == 0 {
		chosen = findings[:1]
		fmt.Fprintf(s.stderr, "Rules already explain this log. The draft would take line %d from %s.\n", chosen[0].Line, chosen[0].Rule)
	}
	var failures []draft.Failure
	for _, finding := range chosen {
		if !finding.Generic {
			failures = append(failures, s.failureOf(finding))
		}
	}
	if len(failures) == 0 {
		fmt.Fprintf(s.stderr, "Line %d may not state the cause. If another line does, choose it with --line.\n", chosen[0].Line)
		failures = append(failures, s.failureOf(chosen[0]))
	}
	return failures, nil
}

// failureOf also works where excerpts are off, as the trace keeps its text.
func (s *logStudy) failureOf(finding triage.Finding) draft.Failure {
	failure := draft.FailureOf(finding)
	place := 1 + slices.IndexFunc(s.report.Findings, func(f triage.Finding) bool { return f.Line == finding.Line })
	at := slices.IndexFunc(s.trace.Sites, func(site explain.Site) bool { return site.Finding == place })
	if failure.Line == "" && at >= 0 {
		failure.Line = s.trace.Sites[at].Text
	}
	return failure
}

// failureAt redacts the line among its neighbours, which may show that it is part of a secret.
func (s *logStudy) failureAt(ctx context.Context, path string, line int) ([]draft.Failure, error) {
	const reach = 100
	var lines []string
	first := max(1, line-reach)
	err := s.read(ctx, path, func(number int, text string) {
		if number >= first && number-reach <= line {
			lines = append(lines, printable(text))
		}
	})
	if err != nil {
		return nil, err
	}
	if line-first >= len(lines) {
		return nil, usageError{fmt.Errorf("--line %d: the log has only %s", line, counted(s.report.Lines, "line"))}
	}
	failure := draft.Failure{Line: s.redactor.Lines(lines)[line-first]}
	for _, finding := range s.report.Findings {
		if finding.Line == line {
			failure.Category = finding.Category
		}
	}
	return []draft.Failure{failure}, nil
}
