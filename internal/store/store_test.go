package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/pgtest"
)

const (
	widgets ci.Repo = "acme/widgets"
	gadgets ci.Repo = "other/gadgets"
	day             = 24 * time.Hour
)

var (
	ctx   = context.Background()
	epoch = time.Date(2025, 3, 1, 12, 0, 0, 0, time.UTC)

	closePostgres  = func() {}
	sharedPostgres = sync.OnceValues(func() (*pgtest.Server, error) {
		server, err := pgtest.New()
		if err == nil {
			closePostgres = server.Close
		}
		return server, err
	})
)

func TestMain(m *testing.M) {
	m.Run()
	closePostgres()
}

func emptyPostgres(t testing.TB) string {
	server, err := sharedPostgres()
	pgtest.Require(t, err)
	return server.NewDatabase(t)
}

// eachLocation runs the test with an empty database of each kind.
func eachLocation(t *testing.T, test func(t *testing.T, location string)) {
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) { test(t, filepath.Join(t.TempDir(), "a b#%3F.db")) })
	t.Run("postgres", func(t *testing.T) { test(t, emptyPostgres(t)) })
}

// eachDatabase runs the test on both databases, with a clock that starts at epoch and moves only by pass.
func eachDatabase(t *testing.T, test func(t *testing.T, s *Store, pass func(time.Duration))) {
	eachLocation(t, func(t *testing.T, location string) {
		s := open(t, location)
		var elapsed atomic.Int64
		s.now = func() time.Time { return epoch.Add(time.Duration(elapsed.Load())) }
		test(t, s, func(d time.Duration) { elapsed.Add(int64(d)) })
	})
}

func open(t testing.TB, location string) *Store {
	t.Helper()
	s, err := Open(ctx, location, "v1.0.0")
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// got holds a call's results, as in gives(call()).want(t, value).
type got[T any] struct {
	value T
	err   error
}

func gives[T any](value T, err error) got[T] { return got[T]{value, err} }

func (g got[T]) must(t testing.TB) T {
	t.Helper()
	check(t, g.err)
	return g.value
}

func (g got[T]) want(t testing.TB, want T) {
	t.Helper()
	if diff := cmp.Diff(want, g.must(t), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestReplicasMayStartTogether(t *testing.T) {
	eachLocation(t, func(t *testing.T, location string) {
		var group sync.WaitGroup
		for number := range 4 {
			group.Go(func() {
				s, err := Open(ctx, location, "v1.0.0")
				if err == nil {
					err = errors.Join(s.WantPR(ctx, widgets, number), s.Close())
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if backlog := gives(open(t, location).Backlog(ctx)).must(t); backlog.Pending != 4 {
			t.Errorf("%d wishes are stored, want 4", backlog.Pending)
		}
	})
}

func TestADatabaseOfANewerReleaseIsRefusedByName(t *testing.T) {
	eachLocation(t, func(t *testing.T, location string) {
		s := open(t, location)
		for _, steps := range [][2]string{
			{`INSERT INTO citriage_migrations (version_id, is_applied) VALUES (999, TRUE)`, `DELETE FROM citriage_migrations WHERE version_id = 999`},
			{`INSERT INTO river_migration (line, version) VALUES ('main', 999)`, `DELETE FROM river_migration WHERE version = 999`},
		} {
			check(t, s.exec(ctx, steps[0]))
			_, err := Open(ctx, location, "v0.9.0")
			for _, want := range []string{"newer release, citriage v1.0.0", "this is v0.9.0", s.String()} {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got error %v, want %q in it", err, want)
				}
			}
			check(t, s.exec(ctx, steps[1]))
		}
	})
}

func TestOpenErrorsNameTheCauseAndNoPassword(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	notes := filepath.Join(dir, "notes.txt")
	text := strings.Repeat("not a database\n", 100)
	check(t, os.WriteFile(notes, []byte(text), 0o600))
	for location, want := range map[string]string{
		dir:                                   "CITRIAGE_DATABASE must name a file",
		filepath.Join(dir, "missing", "x.db"): "CITRIAGE_DATABASE must name a file",
		notes:                                 "not a database",
		"postgres://u:hunter2@127.0.0.1:0/x?sslmode=maybe": "not a valid PostgreSQL URL",
	} {
		if _, err := Open(ctx, location, ""); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got error %v, want %q", location, err, want)
		}
	}
	gives(os.ReadFile(notes)).want(t, []byte(text))
}

func TestANewFileIsItsOwnersAlone(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a b#%3F.db")
	check(t, open(t, path).Probe(ctx))
	for _, suffix := range []string{"", "-wal"} {
		if info := gives(os.Stat(path + suffix)).must(t); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("%s has mode %v", info.Name(), info.Mode())
		}
	}
}

func TestAFailedWriteTakesNoOtherWithIt(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		refused := errors.New("refused")
		var group sync.WaitGroup
		for number := range 60 {
			group.Go(func() {
				var want error
				if number%3 == 0 {
					want = refused
				}
				err := s.db.write(ctx, func(tx session) error {
					return errors.Join(s.want(tx, Wish{Kind: PR, Subject: strconv.Itoa(number)}), want)
				})
				if !errors.Is(err, want) {
					t.Errorf("write %d: got error %v, want %v", number, err, want)
				}
			})
		}
		group.Wait()
		gives(column[int](s.read(ctx), `SELECT CAST(sum(wanted) AS BIGINT) FROM wishes`)).want(t, []int{40})
	})
}
