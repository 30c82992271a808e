package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/internal/rule/trial"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/rules"
)

func rulesCommand(proc process) *cobra.Command {
	cmd := &cobra.Command{Use: "rules", Short: "Write, check and understand rules"}
	cmd.AddCommand(rulesCheckCommand(proc), rulesTestCommand(proc), rulesListCommand(proc), rulesSchemaCommand(proc),
		rulesImportCommand(proc), rulesExplainCommand(proc), rulesDraftCommand(proc))
	return cmd
}

// ruleFile is a file from the command line. File is nil if it is broken.
type ruleFile struct {
	*layer.File
	name     string
	problems []rules.Problem
}

// parseRuleFiles reads files, the files in folders, and "-". Each lies over those before it.
func parseRuleFiles(proc process, paths []string) ([]ruleFile, error) {
	paths, err := expandFolders(paths)
	if err != nil {
		return nil, usageError{err}
	}
	var files []ruleFile
	var earlier layer.Stack
	for _, path := range paths {
		var data []byte
		if path == "-" {
			path = "<stdin>"
			data, err = file.Read(proc.stdin)
		} else {
			data, err = file.ReadFile(path)
		}
		if err != nil {
			return nil, usageError{err}
		}
		f, problems := earlier.Parse(path, data)
		files, earlier = append(files, ruleFile{f, path, problems}), append(earlier, f)
	}
	return files, nil
}

func expandFolders(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			files = append(files, path)
			continue
		}
		names, err := file.ListFolder(path)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			files = append(files, filepath.Join(path, name))
		}
	}
	return files, nil
}

// ruleLoader returns the rules in force, and the settings that chose them.
type ruleLoader func() (layer.Stack, settings.Settings, error)

// addRulesFlags adds --rules, --config and the flags of those uses. Its loader stacks the server's folder, if
// there is one, and the files of --rules. A broken file is an error that lists its problems.
func addRulesFlags(cmd *cobra.Command, proc process, uses settings.Use) ruleLoader {
	paths := cmd.Flags().StringArray("rules", nil, "rule `file` or folder to lay over the built-in rules and CITRIAGE_RULES (repeatable)")
	settings.AddFlags(cmd.Flags(), uses)
	return func() (stack layer.Stack, s settings.Settings, err error) {
		if s, err = loadSettings(cmd, proc); err != nil {
			return nil, s, err
		}
		if s.Rules != "" {
			*paths = slices.Insert(*paths, 0, s.Rules)
		}
		files, err := parseRuleFiles(proc, *paths)
		var errs []error
		for _, f := range files {
			stack = append(stack, f.File)
			for _, problem := range f.problems {
				if !problem.Warning {
					errs = append(errs, errors.New(problem.String()))
				}
			}
		}
		if len(errs) > 0 {
			err = usageError{fmt.Errorf("the rules cannot be used:\n%w", errors.Join(errs...))}
		}
		return stack, s, err
	}
}

// logTrial is what `rules explain` and `rules draft` share: their flags, and a trial of the rules on one log.
type logTrial struct {
	process
	trial.Trial
	loadRules ruleLoader
}

func newLogTrial(cmd *cobra.Command, proc process) *logTrial {
	t := &logTrial{process: proc, loadRules: addRulesFlags(cmd, proc, 0)}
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
