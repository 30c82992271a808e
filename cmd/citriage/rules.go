package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule/file"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/internal/settings"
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

// rulesInForce stacks the server's folder, if there is one, and the files of --rules.
// A broken file is an error that lists its problems.
func rulesInForce(proc process, folder string, paths []string) (layer.Stack, error) {
	if folder != "" {
		paths = append([]string{folder}, paths...)
	}
	files, err := parseRuleFiles(proc, paths)
	if err != nil {
		return nil, err
	}
	var stack layer.Stack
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
		return nil, usageError{fmt.Errorf("the rules cannot be used:\n%w", errors.Join(errs...))}
	}
	return stack, nil
}

// ruleLoader returns the rules in force, and the settings that chose them.
type ruleLoader func() (layer.Stack, settings.Settings, error)

// addRulesFlags adds --rules and --config.
func addRulesFlags(cmd *cobra.Command, proc process) ruleLoader {
	paths := cmd.Flags().StringArray("rules", nil, "rule `file` or folder to lay over the built-in rules and CITRIAGE_RULES (repeatable)")
	settings.AddFlags(cmd.Flags(), 0)
	return func() (layer.Stack, settings.Settings, error) {
		s, err := loadSettings(cmd, proc)
		if err != nil {
			return nil, s, err
		}
		stack, err := rulesInForce(proc, s.Rules, *paths)
		return stack, s, err
	}
}
