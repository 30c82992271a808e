package store

import (
	"context"
	"database/sql"
	"flag"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/dbtest"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store/sqldb"
	"github.com/citriage/citriage/triage"
)

// Each release that adds a migration adds a file, and no released file is ever replaced:
//
//	go test ./internal/store -run TestReleasedDatabases -write-fixture schema-2
var writeFixture = flag.String("write-fixture", "", "`name` of a database to write into "+fixtures)

const fixtures = "../../fixtures/databases"

var (
	sampleRun     = failedRun("1", epoch, "1:a")
	sampleResult  = ci.Result{StartedAt: epoch, Logs: []ci.Log{{Label: "#1", Report: &triage.Report{Findings: sampleRun.Findings}}}}
	sampleRetry   = ci.Retry{Repo: widgets, HeadSHA: "head", Build: "1", Name: "tests", By: "ada", CommentID: 3, At: epoch}
	sampleCommand = ci.Command{Repo: widgets, Number: 7, CommentID: 4, Author: "ada", Body: "/triage", CreatedAt: epoch}
)

func writeSamples(t *testing.T, path string) {
	s := open(t, filepath.Join(t.TempDir(), "new.db"))
	s.Now = func() time.Time { return epoch }
	dbtest.Check(t, s.RecordRun(ctx, sampleRun))
	dbtest.Gives(s.ClaimRetry(ctx, sampleRetry)).Want(t, true)
	dbtest.Check(t, s.SaveResult(ctx, widgets, "key", sampleResult))
	dbtest.Check(t, s.SaveGoodRules(ctx, string(widgets), []byte("version: 1\n")))
	dbtest.Check(t, s.SetMuted(ctx, widgets, 7, 2, true))
	dbtest.Check(t, s.AddHead(ctx, widgets, 7, "head"))
	dbtest.Check(t, queue.New(s.DB).EnqueueCommand(ctx, sampleCommand, "d"))
	dbtest.Check(t, queue.New(s.DB).EnqueueRefresh(ctx, widgets, 7))
	dbtest.Check(t, os.MkdirAll(fixtures, 0o755))
	db := dbtest.Gives(sql.Open("sqlite", s.String())).Must(t)
	defer db.Close()
	dbtest.Gives(db.Exec(`VACUUM INTO $1`, path)).Must(t)
}

func TestReleasedDatabasesOpenWithAllThatTheyHold(t *testing.T) {
	t.Parallel()
	if *writeFixture != "" {
		writeSamples(t, filepath.Join(fixtures, *writeFixture+".sqlite"))
	}
	const schema = `SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name`
	fresh := dbtest.Gives(sqldb.Column[string](open(t, filepath.Join(t.TempDir(), "fresh.db")).Read(ctx), schema)).Must(t)
	paths := dbtest.Gives(filepath.Glob(fixtures + "/*.sqlite")).Must(t)
	if len(paths) == 0 {
		t.Fatal("no database is in " + fixtures)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			copied := filepath.Join(t.TempDir(), "copy.db")
			dbtest.Check(t, os.WriteFile(copied, dbtest.Gives(os.ReadFile(path)).Must(t), 0o600))
			s := open(t, copied)
			// A difference means that a released migration was edited.
			dbtest.Gives(sqldb.Column[string](s.Read(ctx), schema)).Want(t, fresh)

			dbtest.Gives(s.RunsWithFingerprint(ctx, widgets, "1:a", epoch)).Want(t, []ci.Run{sampleRun})
			dbtest.Check(t, s.RecordRun(ctx, sampleRun))
			dbtest.Gives(s.Retries(ctx, widgets, "head")).Want(t, []ci.Retry{sampleRetry})
			dbtest.Gives(s.ClaimRetry(ctx, sampleRetry)).Want(t, false)
			storedResult(s, widgets, "key").Want(t, &sampleResult)
			dbtest.Gives(s.GoodRules(ctx, string(widgets))).Want(t, []byte("version: 1\n"))
			dbtest.Gives(s.Muted(ctx, widgets, 7)).Want(t, true)
			dbtest.Gives(s.PRsWithHead(ctx, widgets, "head")).Want(t, []int{7})
			dbtest.Gives(queue.New(s.DB).PendingCommands(ctx, widgets, 7, epoch)).Want(t, []ci.Command{sampleCommand})
			worked := make(chan queue.Task, 2)
			running, stop := context.WithCancel(ctx)
			wait := dbtest.Gives(queue.New(s.DB).Start(running, queue.Worker{Count: 8, Log: slog.New(slog.DiscardHandler), Handle: func(_ context.Context, claim queue.Claim) (time.Duration, error) {
				worked <- claim.Task
				return 0, nil
			}})).Must(t)
			if tasks := []queue.Task{<-worked, <-worked}; !slices.Contains(tasks, queue.PRTask(widgets, 7)) {
				t.Errorf("worked on %v", tasks)
			}
			stop()
			wait()
		})
	}
}
