package triage

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/rank"
	"github.com/citriage/citriage/triage/internal/wording"
)

// These built-in rules name a site by its kind, where no rule's pattern does.
const (
	assertionRule = "assertion-failed"
	exceptionRule = "uncaught-exception"
	testRule      = "test-failed"
	compileRule   = "source-compile-error"
	lintRule      = "linter-failed"
	crashRule     = "process-crashed"
)

func (c *candidate) step() string {
	if f := c.part.failure; f != nil && f.step != "" {
		return f.step
	}
	return c.part.Step
}

func (c *candidate) category() string {
	if c.name.rule == nil {
		return "unknown"
	}
	return c.name.rule.Category
}

// nameByRule takes the best hit that the rule's when allows here.
func (s *scan) nameByRule(c *candidate) {
	for _, h := range c.hits {
		switch {
		case !c.allows(h.rule):
			s.tracer.match(h, "its when does not allow this step or test")
		case h.rule.class == rule.Phrase && c.Kind == format.Line && c.part.recoversAfter(c.latest):
			s.tracer.match(h, "it is a common phrase, and the step went on well")
		case c.InJenkins && h.rule.Builtin && h.rule.Category == "test":
			s.tracer.match(h, "Jenkins threw the exception, not the project's code")
		case c.name.rule == nil:
			c.name = h
		case h.rule != c.name.rule:
			s.tracer.match(h, "it lost to "+c.name.rule.ID)
		}
	}
}

func (c *candidate) allows(r *compiledRule) bool {
	if len(c.tests) == 0 || len(r.When.Tests) == 0 {
		return r.When.AllowsSite(c.step(), "")
	}
	return !slices.ContainsFunc(c.tests, func(test *format.Test) bool { return !r.When.AllowsSite(c.step(), test.ID) })
}

// borrowName lets a rule that matched a line of the same message name a line that none matched,
// or that only a broad rule did, as where a "Caused by" follows.
func (c *candidate) borrowName(ranked []*candidate) {
	if c.Kind != format.Line || c.class() >= rule.Specific {
		return
	}
	least := rule.CatchAll
	if c.class() >= rule.Broad {
		least = rule.Specific
	}
	first, last := c.messageSpan()
	for _, other := range ranked {
		sameMessage := other.First >= first && other.First <= last && other.Stream == c.Stream
		// A rule for a tool's closing line at least says which kind of tool failed.
		closingLine := other.part == c.part && other.First > c.First && other.wording.Kind == wording.Wrapper && c.distance < rank.ToolEnd && c.name.rule == nil
		if (sameMessage || closingLine) && (c.recovered || !other.recovered) && other.class() >= least && (c.name.rule == nil || other.name.rule.Priority > c.name.rule.Priority) {
			c.name = other.name
			c.borrowed = true
		}
	}
}

// messageSpan returns the first and last line of the message that a line is part of.
// After an item of a list, a blank line starts the next item's.
func (c *candidate) messageSpan() (first, last int) {
	window := c.window()
	first, last = window[0].Number, window[len(window)-1].Number
	for _, line := range c.neighbours() {
		if c.wording.Kind == wording.FailedItem && line.Number > c.First && line.Text == "" {
			return first, min(last, line.Number)
		}
	}
	return first, last
}

// nameByKind names a candidate that no rule's pattern names better.
func (s *scan) nameByKind(c *candidate) {
	id, captures := c.kindRule()
	fallback := s.ruleByID(id)
	if fallback == nil || !fallback.When.AllowsJob(s.options.Jobs, s.options.Repo) || !c.allows(fallback) {
		return
	}
	onlyReports := c.class() == rule.CatchAll && c.name.rule.Builtin
	if c.name.rule == nil || onlyReports && c.Kind != format.Line || c.class() == rule.Phrase && c.Kind != format.Exception {
		c.name = hit{rule: fallback, line: c.head(), captures: captures}
	}
}

func (c *candidate) kindRule() (id string, captures map[string]string) {
	class, _, _ := strings.Cut(c.Message, ":")
	isClass := !strings.Contains(class, " ") && len(class) > len("Error") && (strings.HasSuffix(class, "Error") || strings.HasSuffix(class, "Exception"))
	switch {
	case c.Kind == format.Compile && !isLintCommand(c.part.Command):
		return compileRule, nil
	case c.Kind == format.Compile || c.Kind == format.Lint || c.Kind == format.Line && isLintCommand(c.part.Command) && !c.wording.IsError():
		return lintRule, nil
	case c.Kind == format.Crash:
		return crashRule, nil
	case c.isFailedTestItem():
		return testRule, nil
	case c.Kind == format.Line || c.Kind == format.Exception && (c.wording.Kind == wording.Wrapper || c.InJenkins || strings.HasPrefix(class, "hudson.")):
		return "", nil
	case format.IsAssertion(c.Message):
		return assertionRule, nil
	case isClass:
		return exceptionRule, map[string]string{"exception": class[strings.LastIndexByte(class, '.')+1:]}
	case c.Kind == format.Exception:
		return exceptionRule, nil
	}
	return testRule, nil
}

// isFailedTestItem reports a test that a runner with no reader marks as failed. ERROR may as well mark its set-up.
func (c *candidate) isFailedTestItem() bool {
	return c.Kind == format.Line && c.wording.Kind == wording.FailedItem &&
		(mentionsTests(c.Message) || mentionsTests(c.part.Command) && !strings.HasSuffix(c.Message, "ERROR"))
}

// mentionsTests reports a text with the word "test" or "tests" in it, also as part of a path or a name such as "test_cart".
func mentionsTests(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.Contains(words, "test") || slices.Contains(words, "tests")
}

// isLintCommand reports a command that only runs a linter, a formatter or a type checker.
func isLintCommand(command string) bool {
	if strings.ContainsAny(command, "&;|") {
		return false
	}
	const wordsRead = 4
	words := strings.Fields(command)
	return slices.ContainsFunc(words[:min(len(words), wordsRead)], func(word string) bool {
		word = word[strings.LastIndexByte(word, '/')+1:]
		return !slices.Contains(words, "install") && !strings.HasPrefix(word, "-") && (strings.HasSuffix(word, "lint") || strings.HasSuffix(word, "fmt") || slices.Contains([]string{
			"flake8", "ruff", "black", "isort", "mypy", "pyright", "pycodestyle", "pydocstyle", "codespell", "bandit", "prettier",
			"rubocop", "shellcheck", "clippy", "clang-format", "vet", "staticcheck", "phpcs",
		}, word))
	})
}
