package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule/file"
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
	*rules.File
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
	var earlier []*rules.File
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
		f, problems := rules.Parse(path, data, earlier...)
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

// rulesInForce merges the built-in rules, the server's folder if there is one,
// and the files of --rules. A broken file is an error that lists its problems.
func rulesInForce(proc process, folder string, paths []string) (*rules.File, error) {
	if folder != "" {
		paths = append([]string{folder}, paths...)
	}
	if len(paths) == 0 {
		return rules.Builtin(), nil
	}
	files, err := parseRuleFiles(proc, paths)
	if err != nil {
		return nil, err
	}
	layers := []*rules.File{rules.Builtin()}
	var faults []error
	for _, f := range files {
		layers = append(layers, f.File)
		for _, problem := range f.problems {
			if !problem.Warning {
				faults = append(faults, errors.New(problem.String()))
			}
		}
	}
	if len(faults) > 0 {
		return nil, usageError{fmt.Errorf("the rules cannot be used:\n%w", errors.Join(faults...))}
	}
	return rules.Merge(layers...), nil
}

// ruleLoader returns the rules in force, and the settings that chose them.
type ruleLoader func() (*rules.File, settings.Settings, error)

// addRulesFlags adds --rules and --config.
func addRulesFlags(cmd *cobra.Command, proc process) ruleLoader {
	paths := cmd.Flags().StringArray("rules", nil, "rule `file` or folder to lay over the built-in rules and CITRIAGE_RULES (repeatable)")
	settings.AddFlags(cmd.Flags(), 0)
	return func() (*rules.File, settings.Settings, error) {
		s, err := loadSettings(cmd, proc)
		if err != nil {
			return nil, s, err
		}
		f, err := rulesInForce(proc, s.Rules, *paths)
		return f, s, err
	}
}

// counted returns "1 rule" or "2 rules".
func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
