package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/convert"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/internal/text/display"
)

func rulesImportCommand(proc process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import FILE|-",
		Short: "Convert Build Failure Analyzer or Log Parser rules",
		Long: `Convert the rules of Jenkins' Build Failure Analyzer (build-failure-analyzer.xml)
or Log Parser plugin to a rule file on standard output.

Whatever cannot be carried over is named on standard error.`,
		Example: "  citriage rules import build-failure-analyzer.xml > .github/triage.yaml",
		Args:    cobra.ExactArgs(1),
	}
	category := cmd.Flags().String("category", "test", "`category` for the rules whose own cannot be told")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		name := args[0]
		if *category = strings.ToLower(*category); !slices.Contains(rule.Categories, *category) {
			return usageError{fmt.Errorf("unknown --category %q; use one of %s", *category, strings.Join(rule.Categories, ", "))}
		}
		data, err := readImport(proc, name)
		if err != nil {
			return usageError{err}
		}
		result, err := convert.Import(data, layer.Stack{}.Rules(), *category)
		if err != nil {
			return fmt.Errorf("import %s: %w", name, err)
		}
		for _, note := range result.Notes {
			fmt.Fprintf(proc.stderr, "%s:%d: %s\n", name, note.Line, note.Message)
		}
		if result.Rules == 0 {
			return fmt.Errorf("import %s: no rule could be carried over", name)
		}
		fmt.Fprintf(proc.stderr, "Imported %s. Give each a real log line as its example, then run `citriage rules test`.\n",
			display.Count(result.Rules, "rule"))
		_, err = io.WriteString(proc.stdout, result.Text)
		return err
	}
	return cmd
}

func readImport(proc process, name string) ([]byte, error) {
	input := proc.stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	}
	return io.ReadAll(io.LimitReader(input, convert.MaxBytes+1))
}
