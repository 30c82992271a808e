package web

import (
	"context"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/rules"
)

// baseRules is the rule files that the playground's own lies over, the weakest first.
type baseRules struct {
	stack layer.Stack
	names []string
}

// rulesInForce takes the server's files from disk, and those on GitHub as the bot last read them.
func (d *dashboard) rulesInForce(ctx context.Context, repo ci.Repo) (baseRules, error) {
	var base baseRules
	for _, saved := range d.folder.Layers() {
		if saved.Err == nil && base.add(saved.Name, saved.Data) {
			continue
		}
		if err := d.addLastGood(ctx, &base, saved.Name, saved.Name); err != nil {
			return base, err
		}
	}
	if repo == "" {
		return base, nil
	}
	for _, from := range slices.Compact([]string{repo.Owner() + "/.github", string(repo)}) {
		if err := d.addLastGood(ctx, &base, strings.ToLower(from), from); err != nil {
			return base, err
		}
	}
	return base, nil
}

func (d *dashboard) addLastGood(ctx context.Context, base *baseRules, source, name string) error {
	data, err := d.Store.GoodRules(ctx, source)
	if data != nil {
		base.add(name, data)
	}
	return err
}

func (base *baseRules) add(name string, data []byte) (isGood bool) {
	file, _ := base.stack.Parse(name, data)
	if file != nil {
		base.stack, base.names = append(base.stack, file), append(base.names, name)
	}
	return file != nil
}

// parse reads the playground's text as the top layer. The file is nil if the text is blank or broken.
func (base baseRules) parse(text string) (*layer.File, []rules.Problem) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	return base.stack.Parse("rules", []byte(text))
}

// under returns all the layers with own, which may be nil, on top.
func (base baseRules) under(own *layer.File) layer.Stack {
	return append(slices.Clone(base.stack), own)
}
