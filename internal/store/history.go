package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"strconv"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store/sqldb"
	"github.com/citriage/citriage/triage"
)

const (
	maxRunsWithFingerprint = 200
	// maxCountedTests keeps a run in which everything failed from swamping the counts.
	maxCountedTests = 50
)

// Result returns what SaveResult stored under the key.
func (s *Store) Result(ctx context.Context, repo ci.Repo, key string) (result ci.Result, found bool, err error) {
	found, err = s.Read(ctx).Row(`SELECT result FROM results WHERE repo = $1 AND id = $2`, repo, sqldb.IDOf(key)).Scan(jsonOf(&result))
	return result, found, err
}

// SaveResult stores what reading a job gave.
func (s *Store) SaveResult(ctx context.Context, repo ci.Repo, key string, result ci.Result) error {
	data, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return s.Exec(ctx, `INSERT INTO results (repo, id, saved_at, result) VALUES ($1, $2, $3, $4)
		ON CONFLICT (repo, id) DO UPDATE SET saved_at = excluded.saved_at, result = excluded.result`,
		repo, sqldb.IDOf(key), s.Now(), string(data))
}

// RecordRun adds a run. Of a known run it replaces Findings only.
func (s *Store) RecordRun(ctx context.Context, run ci.Run) error {
	id := sqldb.IDOf(string(run.Repo), strconv.Itoa(run.PR), run.HeadSHA, run.Name, run.Build)
	findings, err := json.Marshal(run.Findings)
	if err != nil {
		return err
	}
	// Every refresh records every finished job, so most calls have nothing to write.
	var stored string
	if _, err := s.Read(ctx).Row(`SELECT findings FROM runs WHERE id = $1`, id).Scan(&stored); err != nil || stored == string(findings) {
		return err
	}
	return s.Write(ctx, func(tx sqldb.Session) error {
		if err := insertRun(tx, id, run); err != nil {
			return err
		}
		return replaceFindings(tx, id, run, string(findings))
	})
}

func insertRun(tx sqldb.Session, id int64, run ci.Run) error {
	job, err := json.Marshal(run.Job)
	if err != nil {
		return err
	}
	built := run.CodeBuilt()
	isNew, err := tx.Change(`INSERT INTO runs
		(id, repo, pr, author, branch, head_sha, base_sha, name, build, passed, finished_at, job, built, findings, category, explained)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, '', '', FALSE) ON CONFLICT (id) DO NOTHING`,
		id, run.Repo, run.PR, run.Author, run.Branch, run.HeadSHA, run.BaseSHA, run.Name, run.Build, run.Passed, run.FinishedAt, string(job), built)
	if !isNew || built == "" {
		return err
	}
	return markFlaky(tx, run, built)
}

// markFlaky marks the failures of the run's job, on the code that it built, that a pass followed.
func markFlaky(tx sqldb.Session, run ci.Run, built string) error {
	ids, err := sqldb.Column[int64](tx, `UPDATE runs SET flaky = TRUE
		WHERE repo = $1 AND head_sha = $2 AND built = $3 AND name = $4 AND pr = $5 AND NOT passed AND NOT flaky
		AND +finished_at < (SELECT max(+finished_at) FROM runs
			WHERE repo = $1 AND head_sha = $2 AND built = $3 AND name = $4 AND pr = $5 AND passed) RETURNING id`,
		run.Repo, run.HeadSHA, built, run.Name, run.PR)
	for _, id := range ids {
		if err := tx.Exec(`UPDATE failed_tests SET flaky = TRUE WHERE run_id = $1`, id); err != nil {
			return err
		}
	}
	return err
}

func replaceFindings(tx sqldb.Session, id int64, run ci.Run, encoded string) error {
	var first triage.Finding
	if len(run.Findings) > 0 {
		first = run.Findings[0]
	}
	if err := tx.Exec(`UPDATE runs SET findings = $2, category = $3, explained = $4 WHERE id = $1`,
		id, encoded, first.Category, ci.Explained(first)); err != nil {
		return err
	}
	if err := tx.Exec(`DELETE FROM causes WHERE run_id = $1`, id); err != nil {
		return err
	}
	for i, finding := range run.Findings {
		if slices.ContainsFunc(run.Findings[:i], func(f triage.Finding) bool { return f.Fingerprint == finding.Fingerprint }) {
			continue
		}
		if err := tx.Exec(`INSERT INTO causes (run_id, repo, pr, finished_at, fingerprint, explained)
			SELECT id, repo, pr, finished_at, $2, $3 FROM runs WHERE id = $1`, id, finding.Fingerprint, ci.Explained(finding)); err != nil {
			return err
		}
	}
	return replaceTests(tx, id, run)
}

func replaceTests(tx sqldb.Session, id int64, run ci.Run) error {
	if err := tx.Exec(`DELETE FROM failed_tests WHERE run_id = $1`, id); err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, finding := range run.Findings {
		for _, test := range finding.Tests {
			if seen[test] || len(seen) == maxCountedTests {
				continue
			}
			seen[test] = true
			if err := tx.Exec(`INSERT INTO failed_tests (run_id, repo, pr, finished_at, flaky, test_id, test, fingerprint)
				SELECT id, repo, pr, finished_at, flaky, $2, $3, $4 FROM runs WHERE id = $1`,
				id, sqldb.IDOf(string(run.Repo), test), test, finding.Fingerprint); err != nil {
				return err
			}
		}
	}
	return nil
}

// RunsWithFingerprint lists, newest first, up to 200 runs that finished since then with such a finding.
func (s *Store) RunsWithFingerprint(ctx context.Context, repo ci.Repo, fingerprint string, since time.Time) ([]ci.Run, error) {
	return s.runs(ctx, `id IN (SELECT run_id FROM causes WHERE fingerprint = $1 AND repo = $2 AND finished_at >= $3
		ORDER BY finished_at DESC LIMIT $4) ORDER BY finished_at DESC, id`, fingerprint, repo, since, maxRunsWithFingerprint)
}

// RunsOfCommit lists a commit's runs, newest first.
func (s *Store) RunsOfCommit(ctx context.Context, repo ci.Repo, headSHA string) ([]ci.Run, error) {
	// The + keeps SQLite from walking the repository's whole history in order of time.
	return s.runs(ctx, `repo = $1 AND head_sha = $2 ORDER BY +finished_at DESC, id`, repo, headSHA)
}

// LatestFailures lists failed runs that have findings, newest first.
func (s *Store) LatestFailures(ctx context.Context, repo ci.Repo, limit int) ([]ci.Run, error) {
	return s.runs(ctx, `repo = $1 AND NOT passed AND category <> '' ORDER BY finished_at DESC, id LIMIT $2`, repo, limit)
}

func (s *Store) runs(ctx context.Context, condition string, args ...any) ([]ci.Run, error) {
	return sqldb.List(s.Read(ctx), func(run *ci.Run) []any {
		return []any{
			&run.Repo, &run.PR, &run.Author, &run.Branch, &run.HeadSHA, &run.BaseSHA, &run.Name, &run.Build,
			&run.Passed, sqldb.TimeOf(&run.FinishedAt), jsonOf(&run.Job), jsonOf(&run.Findings),
		}
	}, `SELECT repo, pr, author, branch, head_sha, base_sha, name, build, passed, finished_at, job, findings
		FROM runs WHERE `+condition, args...)
}

// Branches lists the distinct values of Run.Branch since then.
func (s *Store) Branches(ctx context.Context, repo ci.Repo, since time.Time) ([]string, error) {
	return sqldb.Column[string](s.Read(ctx), `SELECT DISTINCT branch FROM runs WHERE repo = $1 AND finished_at >= $2 ORDER BY branch`, repo, since)
}

// ReposWithFingerprint lists the repositories that have had such a finding since then.
func (s *Store) ReposWithFingerprint(ctx context.Context, fingerprint string, since time.Time) ([]ci.Repo, error) {
	return sqldb.Column[ci.Repo](s.Read(ctx), `SELECT DISTINCT repo FROM causes WHERE fingerprint = $1 AND finished_at >= $2 ORDER BY repo`,
		fingerprint, since)
}

type jsonScanner[T any] struct{ place *T }

func jsonOf[T any](place *T) sql.Scanner { return jsonScanner[T]{place} }

func (j jsonScanner[T]) Scan(value any) error {
	var text sql.NullString
	if err := text.Scan(value); err != nil {
		return err
	}
	return json.Unmarshal([]byte(text.String), j.place)
}
