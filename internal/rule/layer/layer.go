// Package layer stacks rule files over the built-in rules, and compiles the result.
// The bot, the commands and the playground reach a rules.File only through it.
package layer

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/text/redact"
	"github.com/citriage/citriage/rules"
	"github.com/citriage/citriage/triage"
)

// File is one valid rule file.
type File struct {
	// Entries are its rules as written, where some only change an earlier one.
	Entries []rule.Rule
	parsed  *rules.File
}

func newFile(parsed *rules.File) *File {
	if parsed == nil {
		return nil
	}
	return &File{rule.Of(parsed).Entries, parsed}
}

// Builtin returns the built-in rules as one file.
func Builtin() *File { return newFile(rules.Builtin()) }

// Test returns a problem for each of the file's examples that its rule gets wrong.
func (f *File) Test() []rules.Problem { return f.parsed.Test() }

// Stack is the files that lie over the built-in rules, the weakest first. A nil file is skipped.
type Stack []*File

// Parse reads a file that is to lie over the stack. It is nil if any problem is more than a warning.
func (s Stack) Parse(name string, data []byte) (*File, []rules.Problem) {
	parsed, problems := rules.Parse(name, data, s.files()...)
	return newFile(parsed), problems
}

func (s Stack) files() (files []*rules.File) {
	for _, f := range s {
		if f != nil {
			files = append(files, f.parsed)
		}
	}
	return files
}

func (s Stack) merge() *rules.File {
	if len(s) == 0 {
		return rules.Builtin()
	}
	return rules.Merge(rules.Builtin(), rules.Merge(s.files()...))
}

// Rules returns the rules in force. The caller must not change them.
func (s Stack) Rules() *rule.Set { return rule.Of(s.merge()) }

// Compiled is the rules in force, ready to read logs. It is safe for concurrent use.
type Compiled struct {
	*rule.Set
	// Redactor removes what a report would: known secrets, the bot's own, and the files' redact patterns.
	Redactor *redact.Redactor
	analyzer *triage.Analyzer
	secrets  []string
}

// Compile prepares the rules in force. The secrets are redacted from all that they show.
func (s Stack) Compile(secrets []string) (*Compiled, error) {
	merged := s.merge()
	set := rule.Of(merged)
	patterns, patternErr := set.Redactions()
	analyzer, err := triage.New(merged)
	if err = cmp.Or(err, patternErr); err != nil {
		return nil, fmt.Errorf("compile the rules: %w", err)
	}
	return &Compiled{set, redact.New(secrets, patterns), analyzer, secrets}, nil
}

// Analyze is triage.Analyzer.Analyze with the secrets.
func (c *Compiled) Analyze(ctx context.Context, log io.Reader, options triage.Options) (*triage.Report, error) {
	options.Secrets = c.secrets
	return c.analyzer.Analyze(ctx, log, options)
}

// Explain is triage.Analyzer.Explain with the secrets.
func (c *Compiled) Explain(ctx context.Context, log io.Reader, options triage.Options) (*triage.Report, *triage.Trace, error) {
	options.Secrets = c.secrets
	return c.analyzer.Explain(ctx, log, options)
}
