package web

import (
	"context"
	"slices"
	"strings"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/rules"
)

// inForce is the rule files that the playground's own lies over, the weakest first.
type inForce struct {
	files []*rules.File
	names []string
}

// rulesInForce takes the server's files from disk, and those on GitHub as the bot last read them.
func (d *dashboard) rulesInForce(ctx context.Context, repo ci.Repo) (inForce, error) {
	var base inForce
	for _, layer := range d.folder.Layers() {
		if layer.Err == nil && base.add(layer.Name, layer.Data) {
			continue
		}
		if err := d.addLastGood(ctx, &base, layer.Name, layer.Name); err != nil {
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

func (d *dashboard) addLastGood(ctx context.Context, base *inForce, source, name string) error {
	data, err := d.Store.GoodRules(ctx, source)
	if data != nil {
		base.add(name, data)
	}
	return err
}

func (base *inForce) add(name string, data []byte) (isGood bool) {
	file, _ := rules.Parse(name, data, base.files...)
	if file != nil {
		base.files, base.names = append(base.files, file), append(base.names, name)
	}
	return file != nil
}

// parse reads the playground's text as the top layer. The file is nil if the text is blank or broken.
func (base inForce) parse(text string) (*rules.File, []rules.Problem) {
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	return rules.Parse("rules", []byte(text), base.files...)
}

// under returns all the rules with own, which may be nil, on top.
func (base inForce) under(own *rules.File) *rules.File {
	return rules.Merge(slices.Concat([]*rules.File{rules.Builtin()}, base.files, []*rules.File{own})...)
}
