package file

import (
	"io/fs"
	"unsafe"

	"github.com/citriage/citriage/internal/rule"
)

// packPriority is the priority of a built-in rule that gives none.
const packPriority = 30

// ReadPacks returns the built-in rules, from builtin/*.yaml. It checks only their layout,
// as every run of the program would pay for more: tests hold the packs to Parse.
func ReadPacks(packs fs.FS) (*rule.Set, error) {
	const room = 512
	all := &rule.Set{Entries: make([]rule.Rule, 0, room)}
	anchors := map[string]rule.Pattern{}
	names, _ := fs.Glob(packs, "builtin/*.yaml") // fails only for a bad glob
	for _, name := range names {
		data, _ := fs.ReadFile(packs, name) // an embedded file is always there
		// Nothing writes to data, and a copy would cost a good part of the start.
		if err := ReadPlain(name, unsafe.String(unsafe.SliceData(data), len(data)), all, anchors); err != nil {
			return nil, err
		}
	}
	for i := range all.Entries {
		entry := &all.Entries[i]
		entry.Builtin = true
		if !entry.Given.Has(rule.KeyPriority) {
			entry.Priority = packPriority
		}
	}
	all.Rules, all.Retry = all.Entries, rule.DefaultRetry
	return all, nil
}
