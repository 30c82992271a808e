package web

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/e2e/pgtest"
	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/internal/store"
	"github.com/citriage/citriage/internal/store/sqldb"
	"github.com/citriage/citriage/triage"
)

const (
	benchJobs = 100_000
	benchDays = 90
)

// BenchmarkPages asks for each page over a history of 100,000 jobs, all within the period.
func BenchmarkPages(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { benchmarkPages(b, filepath.Join(b.TempDir(), "history.db")) })
	b.Run("postgres", func(b *testing.B) { benchmarkPages(b, pgtest.Start(b).NewDatabase(b)) })
}

func benchmarkPages(b *testing.B, database string) {
	s := newSite(b, database)
	recordBusyHistory(b, s.Store, now)
	if sqldb.IsURL(database) {
		// A server's autovacuum does this in the course of 90 days.
		if _, err := connect(b, database).Exec(b.Context(), "VACUUM ANALYZE"); err != nil {
			b.Fatal(err)
		}
	}
	for _, page := range [][2]string{
		{"overview", "/?"},
		{"unexplained", "/unexplained?"},
		{"cause", "/cause?id=" + benchFingerprint(0)},
		{"draft", "/playground?draft=1&id=" + benchFingerprint(1)},
	} {
		for _, scope := range [][2]string{{"all", ""}, {"busiest", "acme/repo0"}} {
			b.Run(page[0]+"/"+scope[0], func(b *testing.B) {
				var slowest time.Duration
				for b.Loop() {
					start := time.Now()
					s.get(fmt.Sprint(page[1], "&days=", benchDays, "&repo=", scope[1])).status(http.StatusOK)
					slowest = max(slowest, time.Since(start))
				}
				b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
			})
		}
	}
}

func connect(b *testing.B, url string) *pgx.Conn {
	conn, err := pgx.Connect(b.Context(), url)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func benchFingerprint(cause uint64) string { return fmt.Sprintf("1:%016x", cause*0x9e3779b97f4a7c15) }

// recordBusyHistory records benchJobs jobs of ten repositories, over half of them in the first. Two in
// five fail, with one to three of 20,000 causes, some far more often than others; a fifth of those are flaky.
func recordBusyHistory(b *testing.B, db *store.Store, now time.Time) {
	random := rand.New(rand.NewPCG(1, 2))
	causes := rand.NewZipf(random, 1.1, 2, 20_000)
	var writers errgroup.Group
	writers.SetLimit(64)
	for n := 0; n < benchJobs; n++ {
		run := ci.Run{
			Repo: ci.Repo(fmt.Sprint("acme/repo", max(random.IntN(20)-10, 0))), PR: 1 + n/12, Author: "ada", Branch: "main",
			HeadSHA: fmt.Sprintf("%040x", n), BaseSHA: "base", Name: "tests", Build: "1", Passed: random.IntN(100) >= 44,
			FinishedAt: now.Add(-time.Minute - time.Duration(benchJobs-n)*((benchDays-1)*24*time.Hour/benchJobs)),
			Job:        ci.Job{Name: "tests", URL: fmt.Sprint("https://ci.example/job/tests/", n)},
		}
		runs := []ci.Run{run}
		if !run.Passed {
			for range 1 + random.IntN(5)/3 + random.IntN(5)/4 {
				runs[0].Findings = append(runs[0].Findings, benchFinding(causes.Uint64(), random))
			}
			if random.IntN(5) == 0 && n+1 < benchJobs {
				run.Build, run.Passed, run.FinishedAt = "2", true, run.FinishedAt.Add(time.Second)
				runs, n = append(runs, run), n+1
			}
		}
		for _, run := range runs {
			writers.Go(func() error {
				err := db.RecordRun(context.Background(), run)
				return err
			})
		}
	}
	if err := writers.Wait(); err != nil {
		b.Fatal(err)
	}
}

func benchFinding(cause uint64, random *rand.Rand) triage.Finding {
	finding := triage.Finding{
		Fingerprint: benchFingerprint(cause), Category: "unknown", Title: fmt.Sprint("Cause ", cause), Line: 5,
		Tests: []string{fmt.Sprintf("tests/test_parts.py::test_%d", random.IntN(2000))},
	}
	if cause%4 != 1 {
		finding.Rule, finding.Category = "a-rule", rule.Categories[cause%uint64(len(rule.Categories))]
	}
	for line := range 10 {
		finding.Excerpt = append(finding.Excerpt, triage.ExcerptLine{Line: line, Text: "the part's outline does not close at the seam between two faces"})
	}
	return finding
}
