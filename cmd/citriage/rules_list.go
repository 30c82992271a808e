package main

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/file"
)

func rulesListCommand(proc process) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list [WORD]",
		Short: "List the rules in force",
		Long: `List the rules in force: the built-in ones, then those of CITRIAGE_RULES and --rules.

WORD keeps the rule with that id, or else those whose id, category or title holds it.`,
		Example: "  citriage rules list docker\n  citriage rules list name-resolution --format yaml",
		Args:    cobra.MaximumNArgs(1),
	}
	format := cmd.Flags().String("format", "text", "`format` of the list: text, json or yaml")
	load := addRulesFlags(cmd, proc, 0)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if !slices.Contains([]string{"text", "json", "yaml"}, *format) {
			return usageError{fmt.Errorf("unknown --format %q; use text, json or yaml", *format)}
		}
		stack, _, err := load()
		if err != nil {
			return err
		}
		list := stack.Rules().Rules
		if len(args) > 0 {
			if list = selectRules(list, args[0]); len(list) == 0 {
				return fmt.Errorf("no rule has %q in its id, category or title", args[0])
			}
		}
		return printRules(proc.stdout, list, *format)
	}
	return cmd
}

func rulesSchemaCommand(proc process) *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of rule files, for editors",
		Example: "  citriage rules schema > .github/triage.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := io.WriteString(proc.stdout, file.Schema)
			return err
		},
	}
}

func selectRules(all []rule.Rule, word string) []rule.Rule {
	var selected []rule.Rule
	for _, r := range all {
		if r.ID == word {
			return []rule.Rule{r}
		}
		if strings.Contains(strings.ToLower(r.ID+"\n"+r.Category+"\n"+r.Title), strings.ToLower(word)) {
			selected = append(selected, r)
		}
	}
	return selected
}

func printRules(out io.Writer, list []rule.Rule, format string) error {
	switch format {
	case "json":
		return writeJSON(out, list)
	case "yaml":
		_, err := io.WriteString(out, file.Format(list...))
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tCATEGORY\tPRIORITY\tFROM\tTITLE")
	for _, r := range list {
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n", r.ID, r.Category, r.Priority, r.At.File, r.Title)
	}
	return table.Flush()
}
