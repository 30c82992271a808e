package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/rules"
)

func rulesCheckCommand(proc process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check [FILE...]",
		Short: "Report every problem in rule files",
		Long: `Report every problem in rule files, as file:line:column.

A FILE may be a folder, or - for standard input. Each lies over the built-in
rules and the files before it. The default is .github/triage.yaml.`,
	}
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if paths = orRepositoryFile(paths); len(paths) == 0 {
			return usageError{errors.New("there is no .github/triage.yaml here; name the files to check")}
		}
		files, err := namedRuleFiles(proc, paths)
		if err != nil {
			return err
		}
		var outcome error
		for _, file := range files {
			errs, warnings := printProblems(proc, file.problems)
			fmt.Fprintf(proc.stdout, "%s: %s\n", file.name, checkSummary(file, errs, warnings))
			if errs > 0 || *strict && warnings > 0 {
				outcome = errReported
			}
		}
		return outcome
	}
	return cmd
}

func checkSummary(file ruleFile, errs, warnings int) string {
	summary := display.Count(errs, "error")
	if errs == 0 {
		summary = "ok, " + display.Count(len(file.Entries), "rule")
	}
	if warnings > 0 {
		summary += ", " + display.Count(warnings, "warning")
	}
	return summary
}

func rulesTestCommand(proc process) *cobra.Command {
	return &cobra.Command{
		Use:   "test [FILE...]",
		Short: "Run each rule's examples",
		Long: `Check rule files, then run each rule's examples, cleaned as a real log is.

A FILE may be a folder, or - for standard input. The default is
.github/triage.yaml or, where there is none, the built-in rules.`,
		RunE: func(_ *cobra.Command, paths []string) (err error) {
			files := []ruleFile{{File: layer.Builtin(), name: "built-in rules"}}
			if paths = orRepositoryFile(paths); len(paths) > 0 {
				if files, err = namedRuleFiles(proc, paths); err != nil {
					return err
				}
			}
			for _, file := range files {
				if !testRuleFile(proc, file) {
					err = errReported
				}
			}
			return err
		},
	}
}

func testRuleFile(proc process, file ruleFile) (passed bool) {
	if errs, warnings := printProblems(proc, file.problems); errs > 0 {
		fmt.Fprintf(proc.stdout, "%s: %s; no example was run\n", file.name, checkSummary(file, errs, warnings))
		return false
	}
	entries, examples := file.Entries, 0
	for _, entry := range entries {
		examples += len(entry.Examples.Match) + len(entry.Examples.NoMatch)
	}
	if failed, _ := printProblems(proc, file.Test()); failed > 0 {
		fmt.Fprintf(proc.stdout, "%s: %d of %s failed\n", file.name, failed, display.Count(examples, "example"))
		return false
	}
	fmt.Fprintf(proc.stdout, "%s: ok, %s of %s\n", file.name, display.Count(examples, "example"), display.Count(len(entries), "rule"))
	return true
}

// orRepositoryFile returns paths or, if there are none, the rule file of the repository here.
func orRepositoryFile(paths []string) []string {
	for _, path := range []string{".github/triage.yaml", ".github/triage.yml"} {
		if _, err := os.Stat(path); len(paths) == 0 && err == nil {
			return []string{path}
		}
	}
	return paths
}

// namedRuleFiles is parseRuleFiles for a check, which must not pass by finding nothing to check.
func namedRuleFiles(proc process, paths []string) ([]ruleFile, error) {
	files, err := parseRuleFiles(proc, paths)
	if err == nil && len(files) == 0 {
		return nil, usageError{fmt.Errorf("there is no .yaml or .yml file in %s", strings.Join(paths, " or "))}
	}
	return files, err
}

func printProblems(proc process, problems []rules.Problem) (errs, warnings int) {
	for _, problem := range problems {
		fmt.Fprintln(proc.stdout, problem)
		if problem.Warning {
			warnings++
		}
	}
	return len(problems) - warnings, warnings
}
