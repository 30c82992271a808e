// Package dbtest runs a test on SQLite and on PostgreSQL, and checks the results of calls.
package dbtest

import (
	"path/filepath"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/citriage/citriage/internal/e2e/pgtest"
)

var (
	closePostgres  = func() {}
	sharedPostgres = sync.OnceValues(func() (*pgtest.Server, error) {
		server, err := pgtest.New()
		if err == nil {
			closePostgres = server.Close
		}
		return server, err
	})
)

// Cleanup ends the PostgreSQL that a package's tests share. Call it from TestMain, after the tests.
func Cleanup() { closePostgres() }

// Each runs the test with an empty database of each kind.
func Each(t *testing.T, test func(t *testing.T, location string)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "a b#%3F.db")) })
	t.Run("postgres", func(t *testing.T) {
		server, err := sharedPostgres()
		pgtest.Require(t, err)
		test(t, server.NewDatabase(t))
	})
}

// Check ends the test on an error.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Result holds a call's results, as in Gives(call()).Want(t, value).
type Result[T any] struct {
	value T
	err   error
}

// Gives takes a call's results.
func Gives[T any](value T, err error) Result[T] { return Result[T]{value, err} }

// Must returns the value, and ends the test on an error.
func (g Result[T]) Must(t testing.TB) T {
	t.Helper()
	Check(t, g.err)
	return g.value
}

// Want compares the value.
func (g Result[T]) Want(t testing.TB, want T) {
	t.Helper()
	if diff := cmp.Diff(want, g.Must(t), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}
