// Package proptest seeds property tests. The seed is 1, so that every run is the
// same, unless RAPID_SEED gives another; RAPID_SEED=0 takes a fresh one.
package proptest

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// Flags on the command line are parsed later, and so still win.
func init() {
	_ = flag.Set("rapid.seed", cmp.Or(os.Getenv("RAPID_SEED"), "1"))
	_ = flag.Set("rapid.nofailfile", "true")
}

// Check is rapid.Check with that seed.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	_ = os.Getenv("RAPID_SEED") // so that `go test` does not answer from its cache
	rapid.Check(t, property)
}

// Seed returns the seed for a test that draws its own values.
func Seed(t *testing.T) uint64 {
	seed, _ := strconv.ParseUint(flag.Lookup("rapid.seed").Value.String(), 10, 64)
	seed = cmp.Or(seed, rand.Uint64())
	t.Logf("RAPID_SEED=%d", seed)
	return seed
}
