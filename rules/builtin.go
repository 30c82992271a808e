package rules

import (
	"embed"
	"sync"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/rule/file"
)

//go:embed builtin/*.yaml
var packs embed.FS

// Builtin returns the rules that ship with citriage.
func Builtin() *File { return builtin() }

var builtin = sync.OnceValue(func() *File {
	set, err := file.ReadPacks(packs)
	if err != nil {
		panic(err) // the packs are part of the source
	}
	return &File{holder: rule.Hold(set)}
})
