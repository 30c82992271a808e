package file

import (
	"io/fs"
	"unsafe"

	"github.com/citriage/citriage/internal/rule"
)

// packPriority is the priority of a built-in rule that gives none.
const packPriority = 30

// ReadPacks returns the built-in rules, from builtin/*.yaml. It checks nothing,
// as every run of the program would pay for it: tests hold the packs to Parse.
func ReadPacks(packs fs.FS) *rule.Set {
	const room = 512
	all := &rule.Set{Entries: make([]rule.Rule, 0, room)}
	names, _ := fs.Glob(packs, "builtin/*.yaml") // fails only for a bad glob
	for _, name := range names {
		data, _ := fs.ReadFile(packs, name) // an embedded file is always there
		// Nothing writes to data, and a copy would cost a good part of the start.
		if ReadPlain(name, unsafe.String(unsafe.SliceData(data), len(data)), all) == nil {
			continue
		}
		if set, _ := Parse(name, data, &rule.Set{}); set != nil {
			all.Entries, all.Ignore = append(all.Entries, set.Entries...), append(all.Ignore, set.Ignore...)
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
	return all
}
