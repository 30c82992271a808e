package bot

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/rules"
)

// rulePaths are where a repository keeps its rules. The first that exists counts.
var rulePaths = []string{".github/triage.yaml", ".github/triage.yml"}

// absenceTTL is how long a missing rule file may be taken as missing still. Asking for
// one costs rate limit, so only a repository's own triage.yaml is asked for every time.
const absenceTTL = time.Hour

// safeFallback stands in for a broken file with no good version, which might have forbidden either.
const safeFallback = "version: 1\ncomment: {excerpts: false}\nretry: {auto: false}\n"

// ruleFile is a rule file as it stands now.
type ruleFile struct {
	// source is the key of its last good version, and name is for readers.
	source, name string
	// own is set for the file of the repository being triaged, which its comments may quote.
	own  bool
	data []byte
	// err is set where the file is there but cannot be read.
	err error
}

// ruleLayer is a rule file's part in a rule set.
type ruleLayer struct {
	ruleFile
	// file is nil where the file is broken and has no good version.
	file *layer.File
	// digest stands for this layer and all before it.
	digest string
	broken *ci.BrokenRules
}

type parsedFile struct {
	file     *layer.File
	problems []rules.Problem
}

// ruleSet is all layers merged and compiled.
type ruleSet struct {
	*layer.Compiled
	digest string
	// namesJobs is set if a rule's effect depends on the job's name.
	namesJobs bool
}

// loadLayers reads the rule files in force for a triage of a commit, the weakest first.
// It fails on a transient fault: going on without a file could turn a protection off.
func (b *Bot) loadLayers(ctx context.Context, repo ci.Repo, sha string) ([]ruleLayer, error) {
	var files []ruleFile
	for _, file := range b.folder.Layers() {
		files = append(files, ruleFile{source: file.Name, name: file.Name + " (on the bot's server)", data: file.Data, err: file.Err})
	}
	for _, from := range ruleSources(repo) {
		if from != repo && b.lacksRules(sourceOf(from), sha) {
			continue
		}
		file, found, err := b.fetchRules(ctx, from, from == repo)
		if err != nil {
			return nil, fmt.Errorf("read the rules of %s: %w", from, err)
		}
		if found {
			files = append(files, file)
		} else if from != repo {
			b.absentFiles.Add(absence(file.source, sha), b.now())
		}
	}
	var layers []ruleLayer
	for _, file := range files {
		next, err := b.layerOf(ctx, file, layers)
		if err != nil {
			return nil, fmt.Errorf("keep the last good rules of %s: %w", file.source, err)
		}
		layers = append(layers, next)
	}
	return layers, nil
}

func sourceOf(repo ci.Repo) string { return strings.ToLower(string(repo)) }

func ruleSources(repo ci.Repo) []ci.Repo {
	return slices.Compact([]ci.Repo{ci.Repo(repo.Owner() + "/.github"), repo})
}

// forgetAbsentRules makes the next triage look for every rule file.
func (b *Bot) forgetAbsentRules(pr ci.PR) {
	for _, from := range ruleSources(pr.Repo) {
		b.absentFiles.Remove(absence(sourceOf(from), ""))
		b.absentFiles.Remove(absence(sourceOf(from), pr.HeadSHA))
	}
}

// absence is the key of a source that had no rule file in a triage of a commit or, with no sha, of any.
func absence(source, sha string) string { return source + "@" + sha }

// lacksRules reports whether a source lately had no rule file, and no pull request has proposed one.
func (b *Bot) lacksRules(source, sha string) bool {
	missed, known := b.absentFiles.Get(absence(source, sha))
	return known && b.now().Sub(missed) < absenceTTL && !b.proposed.Contains(source)
}

// fetchRules reads a repository's rule file from its default branch.
func (b *Bot) fetchRules(ctx context.Context, repo ci.Repo, own bool) (file ruleFile, found bool, err error) {
	file = ruleFile{source: sourceOf(repo), own: own}
	good, err := b.Store.GoodRules(ctx, file.source)
	if err != nil {
		return file, false, err
	}
	for i, path := range rulePaths {
		if i > 0 && good == nil && b.lacksRules(file.source, "") {
			return file, false, nil
		}
		if file.name = path; !own {
			file.name = string(repo) + "/" + path
		}
		file.data, file.err = b.GitHub.File(ctx, repo, path, "")
		switch {
		case errors.Is(file.err, ci.ErrNotFound):
		case file.err != nil && !ci.IsPermanent(file.err):
			return file, false, file.err
		default:
			b.absentFiles.Remove(absence(file.source, ""))
			return file, true, nil
		}
	}
	b.absentFiles.Add(absence(file.source, ""), b.now())
	if good == nil {
		return file, false, nil
	}
	// A file that comes back broken must not revive one that was deleted.
	return file, false, b.Store.SaveGoodRules(ctx, file.source, nil)
}

// layerOf parses a file, and falls back on its last good version.
func (b *Bot) layerOf(ctx context.Context, file ruleFile, earlier []ruleLayer) (ruleLayer, error) {
	good, err := b.Store.GoodRules(ctx, file.source)
	if err != nil {
		return ruleLayer{}, err
	}
	broken := &ci.BrokenRules{File: file.name}
	if file.err == nil {
		parsed, problems := b.parse(file, earlier)
		if parsed.file != nil {
			if good == nil || !bytes.Equal(good, file.data) {
				err = b.Store.SaveGoodRules(ctx, file.source, append([]byte{}, file.data...))
			}
			return parsed, err
		}
		first := problems[slices.IndexFunc(problems, func(p rules.Problem) bool { return !p.Warning })]
		broken.Problem.Line, file.err = first.Line, errors.New(first.String())
		if file.own {
			broken.Problem.Message = b.redactor.String(first.Message)
		}
	} else if fault, known := errors.AsType[*ci.Fault](file.err); known {
		broken.Problem.Message = fault.Reason
	}
	b.log(ctx).WithError(file.err).Warn("cannot use the rule file " + file.name)
	fallback := ruleLayer{ruleFile: file, digest: digest(digestOf(earlier), "broken")}
	if good != nil {
		file.data = good
		if parsed, _ := b.parse(file, earlier); parsed.file != nil {
			fallback, broken.LastGood = parsed, true
		}
	}
	fallback.broken = broken
	return fallback, nil
}

func digestOf(layers []ruleLayer) string {
	if len(layers) == 0 {
		return "built-in"
	}
	return layers[len(layers)-1].digest
}

func filesOf(layers []ruleLayer) layer.Stack {
	var files layer.Stack
	for _, one := range layers {
		files = append(files, one.file)
	}
	return files
}

func (b *Bot) parse(file ruleFile, earlier []ruleLayer) (ruleLayer, []rules.Problem) {
	key := digest(digestOf(earlier), "file", string(file.data))
	parsed, known := b.parsed.Get(key)
	if !known {
		parsed.file, parsed.problems = filesOf(earlier).Parse(file.name, file.data)
		b.parsed.Add(key, parsed)
	}
	return ruleLayer{ruleFile: file, file: parsed.file, digest: key}, parsed.problems
}

// compile returns the rule set of the layers, and makes it only once.
func (b *Bot) compile(ctx context.Context, layers []ruleLayer) (*ruleSet, error) {
	key := digestOf(layers)
	unlock, err := b.locks.lock(ctx, key)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if set, known := b.ruleSets.Get(key); known {
		return set, nil
	}
	files := filesOf(layers)
	if slices.Contains(files, nil) {
		last, _ := layer.Stack{}.Parse("fallback", []byte(safeFallback))
		files = append(files, last)
	}
	set, err := b.newRuleSet(files)
	if err != nil {
		return nil, err
	}
	set.digest = key
	b.ruleSets.Add(key, set)
	return set, nil
}

func (b *Bot) newRuleSet(stack layer.Stack) (*ruleSet, error) {
	compiled, err := stack.Compile(b.Settings.Secrets())
	if err != nil {
		return nil, err
	}
	return &ruleSet{Compiled: compiled, namesJobs: slices.ContainsFunc(compiled.Rules, func(r rule.Rule) bool { return len(r.When.Jobs) > 0 })}, nil
}
