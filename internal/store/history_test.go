package store

import (
	"crypto/rand"
	"strings"
	"testing"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/dbtest"
	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store/sqldb"
	"github.com/citriage/citriage/triage"
)

func failedRun(build string, at time.Time, fingerprints ...string) ci.Run {
	run := ci.Run{
		Repo: widgets, PR: 7, Author: "ada", Branch: "main", HeadSHA: "head", BaseSHA: "base", Name: "tests", Build: build,
		FinishedAt: at, Job: ci.Job{Name: "tests", State: ci.Failed, URL: "https://ci.example/job/w/" + build, ID: 1 << 40, UpdatedAt: at},
	}
	for _, fingerprint := range fingerprints {
		run.Findings = append(run.Findings, triage.Finding{
			Rule: "disk-full", Category: "resource", Title: "Disk full", Fingerprint: fingerprint, Tests: []string{"t.py::a"},
		})
	}
	return run
}

func TestRunsAreFoundWithinTheirRepository(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		old, recent, passed := failedRun("1", epoch.Add(-2*day), "1:a"), failedRun("2", epoch, "1:a", "1:b", "1:a"), failedRun("3", epoch.Add(time.Hour))
		old.Branch, old.HeadSHA, passed.Passed = "release", "older", true
		foreign := recent
		foreign.Repo = gadgets
		for _, run := range []ci.Run{recent, old, passed, foreign} {
			dbtest.Check(t, s.RecordRun(ctx, run))
		}
		dbtest.Gives(s.RunsWithFingerprint(ctx, widgets, "1:a", time.Time{})).Want(t, []ci.Run{recent, old})
		dbtest.Gives(s.RunsWithFingerprint(ctx, widgets, "1:a", epoch)).Want(t, []ci.Run{recent})
		dbtest.Gives(s.RunsOfCommit(ctx, widgets, "head")).Want(t, []ci.Run{passed, recent})
		dbtest.Gives(s.LatestFailures(ctx, widgets, 1)).Want(t, []ci.Run{recent})
		dbtest.Gives(s.Branches(ctx, widgets, time.Time{})).Want(t, []string{"main", "release"})
		dbtest.Gives(s.Branches(ctx, widgets, epoch)).Want(t, []string{"main"})
		dbtest.Gives(s.ReposWithFingerprint(ctx, "1:b", epoch)).Want(t, []ci.Repo{widgets, gadgets})
	})
}

func TestRecordingAKnownRunReplacesOnlyItsFindings(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		dbtest.Check(t, s.RecordRun(ctx, failedRun("1", epoch, "1:a")))
		dbtest.Check(t, s.RecordRun(ctx, failedRun("1", epoch, "1:a")))
		retitled := failedRun("1", epoch, "1:a")
		retitled.Findings[0].Title = "No space"
		dbtest.Check(t, s.RecordRun(ctx, retitled))
		dbtest.Gives(s.RunsOfCommit(ctx, widgets, "head")).Want(t, []ci.Run{retitled})

		moved := failedRun("1", epoch.Add(day), "1:b")
		moved.BaseSHA = "moved"
		dbtest.Check(t, s.RecordRun(ctx, moved))
		dbtest.Gives(s.RunsWithFingerprint(ctx, widgets, "1:a", epoch)).Want(t, nil)
		dbtest.Gives(s.RunsWithFingerprint(ctx, widgets, "1:b", epoch)).Want(t, []ci.Run{failedRun("1", epoch, "1:b")})
		dbtest.Gives(sqldb.Column[string](s.Read(ctx), `SELECT test FROM failed_tests`)).Want(t, []string{"t.py::a"})
	})
}

func TestAFailureIsFlakyOnceTheSameCommitsPassLater(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		pass, otherBase := failedRun("pass", epoch), failedRun("other base", epoch.Add(-time.Hour), "1:a")
		pass.Passed, otherBase.BaseSHA = true, "older"
		for _, run := range []ci.Run{
			failedRun("told before", epoch.Add(-time.Hour), "1:a"), otherBase, pass,
			failedRun("told late", epoch.Add(-time.Minute), "1:a"), failedRun("failed later", epoch.Add(time.Hour), "1:a"),
		} {
			dbtest.Check(t, s.RecordRun(ctx, run))
		}
		dbtest.Gives(sqldb.Column[string](s.Read(ctx), `SELECT build FROM runs WHERE flaky ORDER BY build`)).Want(t, []string{"told before", "told late"})
	})
}

func TestAnyTextCanBeStored(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		odd := "\x00\xff'$1"
		for range 400 {
			odd += rand.Text()
		}
		run := failedRun(odd, epoch, "1:a")
		run.Name, run.Findings[0].Title, run.Findings[0].Tests = odd, odd, []string{odd}
		dbtest.Check(t, s.RecordRun(ctx, run))
		stored := dbtest.Gives(s.RunsOfCommit(ctx, widgets, "head")).Must(t)[0]
		if !strings.HasSuffix(stored.Name, odd[2:]) {
			t.Errorf("the name came back as %q", stored.Name)
		}
		dbtest.Check(t, s.RecordRun(ctx, stored))
		dbtest.Gives(s.ClaimRetry(ctx, ci.Retry{Repo: widgets, Build: odd})).Want(t, true)
		dbtest.Check(t, s.SaveResult(ctx, widgets, odd, ci.Result{}))
	})
}

func storedResult(s *Store, repo ci.Repo, key string) dbtest.Result[*ci.Result] {
	result, found, err := s.Result(ctx, repo, key)
	if !found {
		return dbtest.Gives[*ci.Result](nil, err)
	}
	return dbtest.Gives(&result, err)
}

func TestResultsAreKeptPerRepository(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		result := ci.Result{StartedAt: epoch, Logs: []ci.Log{{Label: "#1", Report: &triage.Report{Lines: 3}}}}
		dbtest.Check(t, s.SaveResult(ctx, widgets, "k", ci.Result{}))
		dbtest.Check(t, s.SaveResult(ctx, widgets, "k", result))
		storedResult(s, widgets, "k").Want(t, &result)
		storedResult(s, gadgets, "k").Want(t, nil)
	})
}

func TestCountCommand(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		for _, step := range []struct {
			number, id, minute int
			allowed            bool
			want               int
		}{
			{7, 1, 0, true, 0}, {7, 2, 30, true, 1}, {7, 3, 30, false, 0}, {8, 4, 30, true, 0},
			{7, 5, 30, true, 2}, {7, 2, 30, true, 1}, {7, 6, 61, true, 2},
		} {
			at := epoch.Add(time.Duration(step.minute) * time.Minute)
			dbtest.Gives(s.CountCommand(ctx, ci.Command{Repo: widgets, Number: step.number, CommentID: int64(step.id), CreatedAt: at}, step.allowed)).Want(t, step.want)
		}
	})
}

func TestTheLatestCommentDecidesAMute(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		dbtest.Check(t, s.SetMuted(ctx, widgets, 7, 20, true))
		dbtest.Check(t, s.SetMuted(ctx, widgets, 7, 10, false))
		dbtest.Gives(s.Muted(ctx, widgets, 7)).Want(t, true)
		dbtest.Gives(s.Muted(ctx, gadgets, 7)).Want(t, false)
		dbtest.Check(t, s.SetMuted(ctx, widgets, 7, 30, false))
		dbtest.Gives(s.Muted(ctx, widgets, 7)).Want(t, false)
	})
}

func TestABuildHasOneRetry(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		retry := ci.Retry{Repo: widgets, HeadSHA: "head", Build: "1", Name: "tests", By: "ada", CommentID: 1 << 40, At: epoch}
		dbtest.Gives(s.ClaimRetry(ctx, retry)).Want(t, true)
		dbtest.Gives(s.ClaimRetry(ctx, retry)).Want(t, false)
		dbtest.Gives(s.Retries(ctx, widgets, "head")).Want(t, []ci.Retry{retry})
		dbtest.Gives(s.Retries(ctx, gadgets, "head")).Want(t, nil)
		dbtest.Check(t, s.ReleaseRetry(ctx, retry))
		dbtest.Gives(s.ClaimRetry(ctx, retry)).Want(t, true)
	})
}

func TestGoodRulesTellEmptyFromNone(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		for _, data := range [][]byte{{}, []byte("\xff\xfev\x00"), []byte("12"), nil} {
			dbtest.Check(t, s.SaveGoodRules(ctx, "a.yaml", data))
			if stored := dbtest.Gives(s.GoodRules(ctx, "a.yaml")).Must(t); string(stored) != string(data) || (stored == nil) != (data == nil) {
				t.Errorf("stored %#v, got back %#v", data, stored)
			}
		}
	})
}

func TestHeadsAndMarks(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, _ func(time.Duration)) {
		for _, number := range []int{8, 7, 7} {
			dbtest.Check(t, s.AddHead(ctx, widgets, number, "head"))
		}
		dbtest.Gives(s.PRsWithHead(ctx, widgets, "head")).Want(t, []int{7, 8})
		dbtest.Gives(s.PRsWithHead(ctx, gadgets, "head")).Want(t, nil)
		dbtest.Check(t, s.ForgetHeads(ctx, widgets, 7))
		dbtest.Gives(s.PRsWithHead(ctx, widgets, "head")).Want(t, []int{8})

		dbtest.Check(t, s.Advance(ctx, widgets, Swept, epoch))
		dbtest.Check(t, s.Advance(ctx, widgets, Swept, epoch.Add(-day)))
		dbtest.Gives(s.Mark(ctx, widgets, Swept)).Want(t, epoch)
		dbtest.Gives(s.Mark(ctx, widgets, Delivered)).Want(t, time.Time{})
		dbtest.Gives(s.Marked(ctx, Swept, epoch)).Want(t, []ci.Repo{widgets})
	})
}

func TestPrune(t *testing.T) {
	eachDatabase(t, func(t *testing.T, s *Store, pass func(time.Duration)) {
		dbtest.Check(t, s.SetMuted(ctx, widgets, 7, 1, true))
		dbtest.Check(t, queue.New(s.DB).EnqueueRefresh(ctx, widgets, 7))
		dbtest.Check(t, s.SaveResult(ctx, widgets, "old", ci.Result{}))
		dbtest.Check(t, s.Advance(ctx, widgets, HeadsListed, epoch))
		dbtest.Check(t, s.Write(ctx, func(tx sqldb.Session) (err error) {
			for number := 0; number <= pruneBatch && err == nil; number++ {
				err = tx.Exec(`INSERT INTO heads (repo, sha, pr, seen_at) VALUES ($1, 'head', $2, $3)`, widgets, number, epoch)
			}
			return err
		}))
		kept := failedRun("2", epoch.Add(2*day), "1:a")
		for _, run := range []ci.Run{failedRun("1", epoch, "1:a", "1:b"), kept} {
			dbtest.Check(t, s.RecordRun(ctx, run))
		}
		pass(91 * day)
		dbtest.Check(t, s.SaveResult(ctx, widgets, "new", ci.Result{}))
		dbtest.Check(t, s.Prune(ctx, 90*day))

		dbtest.Gives(s.RunsOfCommit(ctx, widgets, "head")).Want(t, []ci.Run{kept})
		dbtest.Gives(sqldb.Column[int](s.Read(ctx), `SELECT count(*) FROM causes UNION ALL SELECT count(*) FROM failed_tests`)).Want(t, []int{1, 1})
		storedResult(s, widgets, "old").Want(t, nil)
		storedResult(s, widgets, "new").Want(t, &ci.Result{})
		dbtest.Gives(s.PRsWithHead(ctx, widgets, "head")).Want(t, nil)
		dbtest.Gives(s.Mark(ctx, widgets, HeadsListed)).Want(t, time.Time{})
		dbtest.Gives(s.Muted(ctx, widgets, 7)).Want(t, true)
		dbtest.Gives(queue.New(s.DB).Backlog(ctx)).Want(t, queue.Backlog{Pending: 1, Age: 91 * day})
	})
}
