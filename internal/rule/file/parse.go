// Package file reads the YAML rule format. It reports every problem of a
// file in one pass, each with its position and with what would work instead.
package file

import (
	"fmt"
	"slices"
	"time"

	"go.yaml.in/yaml/v4"

	_ "embed"

	"github.com/citriage/citriage/internal/rule"
)

// The limits of one file.
const (
	MaxBytes = 1 << 20
	MaxRules = 2000

	maxProblems   = 200
	maxRetries    = 10
	maxRetryDelay = 24 * time.Hour
	maxContact    = 200
)

// parser holds what is known while one file is read.
type parser struct {
	name  string
	lines []string
	set   rule.Set
	// known holds the rules of earlier layers, which this file may change.
	known map[string]*rule.Rule
	// seen holds the line of each id in this file.
	seen map[string]int
	// rule is the id of the rule being read, for its problems.
	rule string
	// steps counts the instructions of all regular expressions so far.
	steps int

	report           rule.Reporter
	errors, warnings int
}

// Parse reads a rule file that lies over the rules of earlier. The set is nil
// if any problem is more than a warning.
func Parse(name string, data []byte, earlier *rule.Set, report rule.Reporter) *rule.Set {
	known := rule.Resolve(earlier.Entries)
	p := &parser{name: name, report: report, known: make(map[string]*rule.Rule, len(known)), seen: map[string]int{}}
	for i := range known {
		p.known[known[i].ID] = &known[i]
	}
	if root := p.document(data); root != nil {
		p.file(root)
	}
	if p.errors > 0 {
		return nil
	}
	return rule.Merge(&p.set)
}

func (p *parser) file(root *yaml.Node) {
	if root.Kind == yaml.SequenceNode {
		p.errorf(root, "the file is a list; put the line `rules:` above it")
		return
	}
	if !p.version(root) {
		return
	}
	fields := p.fields(root, fileShape)
	entries := p.list(fields["rules"])
	if len(entries) > MaxRules {
		p.errorf(entries[MaxRules], "the file has %d rules; the limit is %d", len(entries), MaxRules)
		return
	}
	for _, entry := range entries {
		p.entry(entry)
	}
	p.set.Ignore = p.patterns(fields["ignore"], ignoreShape)
	p.set.Redact = p.patterns(fields["redact"], redactShape)
	p.disable(fields["disable"])
	p.comment(p.fields(fields["comment"], commentShape))
	p.retry(p.fields(fields["retry"], retryShape))
}

// version reports whether the file's keys are ones that this release can judge.
func (p *parser) version(root *yaml.Node) bool {
	n := lookup(root, "version")
	if isNull(n) || slices.Contains([]string{"1", "1.0", "v1"}, n.Value) {
		return true
	}
	p.errorf(n, "this citriage reads only `version: 1`; write that, or upgrade citriage if the file is for a later release")
	return false
}

func (p *parser) disable(list *yaml.Node) {
	for _, n := range p.list(list) {
		id := n.Value
		if !validID(id) || isNull(n) {
			p.errorf(n, "disable lists whole ids of rules, such as [name-resolution, disk-full]; found %s", describe(n))
		} else if p.known[id] == nil && p.seen[id] == 0 {
			p.warnf(n, "disable names %q, but no rule has that id%s", id, p.suggestID(id))
		}
		p.set.Disable = append(p.set.Disable, id)
	}
}

func (p *parser) comment(fields map[string]*yaml.Node) {
	if n := fields["excerpts"]; n != nil {
		p.set.HideExcerpts = !p.boolean(n, "excerpts")
	}
	if n := fields["contact"]; n != nil {
		p.set.Contact = p.line(n, "contact", maxContact)
		p.set.Given |= rule.KeyContact
	}
}

func (p *parser) retry(fields map[string]*yaml.Node) {
	if n := fields["auto"]; n != nil {
		p.set.Retry.Auto = p.boolean(n, "auto")
		p.set.Given |= rule.KeyRetryAuto
	}
	if n := fields["max"]; n != nil {
		p.set.Retry.Max = p.number(n, "max", 0, maxRetries)
		p.set.Given |= rule.KeyRetryMax
	}
	if n := fields["delay"]; n != nil {
		delay, err := time.ParseDuration(n.Value)
		if err != nil || delay < 0 || delay > maxRetryDelay {
			p.errorf(n, "delay must be a time with its unit, such as 30s or 5m, up to 24h; found %s", describe(n))
		}
		p.set.Retry.Delay = delay
		p.set.Given |= rule.KeyRetryDelay
	}
}

func (p *parser) errorf(at *yaml.Node, format string, args ...any) {
	p.errors++
	p.add(at, p.errors, false, fmt.Sprintf(format, args...))
}

func (p *parser) warnf(at *yaml.Node, format string, args ...any) {
	p.warnings++
	p.add(at, p.warnings, true, fmt.Sprintf(format, args...))
}

func (p *parser) add(at *yaml.Node, count int, warning bool, message string) {
	switch {
	case count <= maxProblems:
		p.report(p.position(at), p.rule, message, warning)
	case count == maxProblems+1:
		p.report(p.position(at), "", fmt.Sprintf("more than %d problems; fix these to see the rest", maxProblems), warning)
	}
}

func (p *parser) position(n *yaml.Node) rule.Position {
	return rule.Position{File: p.name, Line: n.Line, Column: n.Column}
}

// Schema is the format's JSON Schema, for editors. It cannot judge a regex, a
// placeholder or an id's uniqueness, which only Parse does.
//
//go:embed triage.schema.json
var Schema string
