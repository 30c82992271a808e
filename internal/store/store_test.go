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

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/dbtest"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store/sqldb"
)

const (
	widgets ci.Repo = "acme/widgets"
	gadgets ci.Repo = "other/gadgets"
	day             = 24 * time.Hour
)

var (
	ctx   = context.Background()
	epoch = time.Date(2025, 3, 1, 12, 0, 0, 0, time.UTC)
)

func TestMain(m *testing.M) {
	m.Run()
	dbtest.Cleanup()
}

func TestReplicasMayStartTogether(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, location string) {
		var group sync.WaitGroup
		for number := range 4 {
			group.Go(func() {
				s, err := Open(ctx, location, "v1.0.0")
				if err == nil {
					err = errors.Join(queue.New(s.DB).EnqueueRefresh(ctx, widgets, number), s.Close())
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		group.Wait()
		if backlog := dbtest.Gives(queue.New(open(t, location).DB).Backlog(ctx)).Must(t); backlog.Pending != 4 {
			t.Errorf("%d tasks are stored, want 4", backlog.Pending)
		}
	})
}

func TestADatabaseOfANewerReleaseIsRefusedByName(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, location string) {
		s := open(t, location)
		for _, steps := range [][2]string{
			{`INSERT INTO citriage_migrations (version_id, is_applied) VALUES (999, TRUE)`, `DELETE FROM citriage_migrations WHERE version_id = 999`},
			{`INSERT INTO river_migration (line, version) VALUES ('main', 999)`, `DELETE FROM river_migration WHERE version = 999`},
		} {
			dbtest.Check(t, s.Exec(ctx, steps[0]))
			_, err := Open(ctx, location, "v0.9.0")
			for _, want := range []string{"newer release, citriage v1.0.0", "this is v0.9.0", s.String()} {
				if err == nil || !strings.Contains(err.Error(), want) {
					t.Errorf("got error %v, want %q in it", err, want)
				}
			}
			dbtest.Check(t, s.Exec(ctx, steps[1]))
		}
	})
}

func TestOpenErrorsNameTheCauseAndNoPassword(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	notes := filepath.Join(dir, "notes.txt")
	text := strings.Repeat("not a database\n", 100)
	dbtest.Check(t, os.WriteFile(notes, []byte(text), 0o600))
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
	dbtest.Gives(os.ReadFile(notes)).Want(t, []byte(text))
}

func TestANewFileIsItsOwnersAlone(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a b#%3F.db")
	dbtest.Check(t, open(t, path).Probe(ctx))
	for _, suffix := range []string{"", "-wal"} {
		if info := dbtest.Gives(os.Stat(path + suffix)).Must(t); info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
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
				err := s.Write(ctx, func(tx sqldb.Session) error {
					return errors.Join(tx.Exec(`INSERT INTO facts (name, value) VALUES ($1, 'test')`, strconv.Itoa(number)), want)
				})
				if !errors.Is(err, want) {
					t.Errorf("write %d: got error %v, want %v", number, err, want)
				}
			})
		}
		group.Wait()
		dbtest.Gives(sqldb.Column[int](s.Read(ctx), `SELECT count(*) FROM facts WHERE value = 'test'`)).Want(t, []int{40})
	})
}

// eachDatabase runs the test on both databases, with a clock that starts at epoch and moves only by pass.
func eachDatabase(t *testing.T, test func(t *testing.T, s *Store, pass func(time.Duration))) {
	dbtest.Each(t, func(t *testing.T, location string) {
		s := open(t, location)
		var elapsed atomic.Int64
		s.Now = func() time.Time { return epoch.Add(time.Duration(elapsed.Load())) }
		test(t, s, func(d time.Duration) { elapsed.Add(int64(d)) })
	})
}

func open(t testing.TB, location string) *Store {
	t.Helper()
	s, err := Open(ctx, location, "v1.0.0")
	dbtest.Check(t, err)
	t.Cleanup(func() { dbtest.Check(t, s.Close()) })
	return s
}
