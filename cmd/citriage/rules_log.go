package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/explain"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/internal/text/redact"
	"github.com/citriage/citriage/triage"
)

// logStudy is an analysis that keeps its reasons, for `rules explain` and `rules draft`.
type logStudy struct {
	process
	loadRules ruleLoader
	options   triage.Options

	set      *rule.Set
	analyzer *triage.Analyzer
	redactor *redact.Redactor
	report   *triage.Report
	trace    explain.Trace
}

func newLogStudy(cmd *cobra.Command, proc process) *logStudy {
	s := &logStudy{process: proc, loadRules: addRulesFlags(cmd, proc)}
	cmd.Args = oneArgument("a log: a file, or - for standard input")
	cmd.Flags().StringArrayVar(&s.options.Jobs, "job", nil, "the job's `name`, for rules with when.jobs")
	cmd.Flags().StringVar(&s.options.Repo, "repo", "", "the repository as `owner/name`, for rules with when.repos")
	return s
}

// prepare loads the rules in force.
func (s *logStudy) prepare() error {
	file, settings, err := s.loadRules()
	if err != nil {
		return err
	}
	s.set, s.options.Secrets, s.options.MaxBytes = rule.Of(file), settings.Secrets(), settings.MaxLogBytes
	patterns, err := s.set.Redactions()
	if err != nil {
		return err
	}
	s.redactor = redact.New(s.options.Secrets, patterns)
	s.analyzer, err = triage.New(file)
	return err
}

// read analyzes the log and, if look is not nil, shows it each line as rules see it, not yet redacted.
func (s *logStudy) read(ctx context.Context, path string, look func(number int, text string)) error {
	if strings.HasPrefix(path, "http://") || strings.HasPrefix(path, "https://") {
		return usageError{errors.New("this command reads a file or -; save the log first, such as a Jenkins build's consoleText")}
	}
	file, _, err := openLog(ctx, s.process, path)
	if err != nil {
		return err
	}
	defer file.Close()
	log := io.Reader(file)
	if look != nil {
		copied, copier := io.Pipe()
		done := make(chan struct{})
		go func() {
			defer close(done)
			eachLine(copied, s.options.MaxBytes, look)
			_, _ = io.Copy(io.Discard, copied)
		}()
		defer func() { copier.Close(); <-done }()
		log = io.TeeReader(file, copier)
	}
	if s.report, err = s.analyzer.Analyze(explain.With(ctx, &s.trace), log, s.options); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// eachLine stops at an error without a word, as the analysis meets the same one.
func eachLine(log io.Reader, limit int64, look func(number int, text string)) {
	reader, err := logtext.NewReader(log, limit, logtext.ChunkSize)
	if err != nil {
		return
	}
	for chunk, err := reader.Next(); err == nil; chunk, err = reader.Next() {
		number, start := chunk.FirstLine, 0
		for line := range bytes.Lines(chunk.Text) {
			look(number, chunk.At(number, start, start+len(line)).Message())
			number, start = number+1, start+len(line)
		}
	}
}
