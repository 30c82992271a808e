package format

import (
	"strings"
	"testing"
)

// madeUp reads a CI system that prints "@@ start NAME" and "@@ end NAME ok|failed".
type madeUp struct{ log Log }

func (madeUp) Markers() []string { return []string{"@@ start ", "@@ end "} }

func (m madeUp) Read(at *Cursor) {
	if step, is := strings.CutPrefix(at.Text, "@@ start "); is {
		m.log.Begin(Part{Step: step})
	} else if end, is := strings.CutPrefix(at.Text, "@@ end "); is {
		step, word, _ := strings.Cut(end, " ")
		m.log.End(Ending{Result: map[string]Result{"ok": Passed, "failed": Failed}[word], Step: step})
	}
}

// RegisterMadeUpSystem adds a CI system for one test.
func RegisterMadeUpSystem(t *testing.T) {
	known := ciSystems
	t.Cleanup(func() { ciSystems = known })
	ciSystems = append(ciSystems, ciSystem{
		reader:     func(log Log) Reader { return madeUp{log} },
		boundaries: []string{"@@ "}, notices: []string{"ERROR: job failed"}, markup: []string{"@@ "},
	})
}
