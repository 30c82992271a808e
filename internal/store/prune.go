package store

import (
	"context"
	"fmt"
	"time"
)

const (
	// workMemory outlasts GitHub's week of redeliveries, so that a command acts once.
	workMemory = 14 * 24 * time.Hour
	// pruneBatch keeps each transaction short, so that deliveries do not wait.
	pruneBatch = 200
)

// Prune deletes history that is older than keep, and the queue's records after two
// weeks. Mutes and last good rule files stay.
func (s *Store) Prune(ctx context.Context, keep time.Duration) error {
	for _, rows := range []struct {
		table, key, old string
		age             time.Duration
	}{
		{"runs", "id", "finished_at", keep},
		{"results", "repo, id", "saved_at", keep},
		{"retries", "id", "requested_at", max(keep, workMemory)},
		{"commands", "repo, pr, comment_id", "stored_at", workMemory},
		{"command_counts", "repo, pr, comment_id", "created_at", workMemory},
		{"wishes", "id", "done = wanted AND wanted_at", workMemory},
		{"marks", "repo, name", "name = '" + string(HeadsListed) + "' AND begun_at", workMemory / 2},
		{"heads", "repo, sha, pr", "seen_at", workMemory},
		{"pauses", "owner", "until_at", 0},
	} {
		// The condition is repeated for a row that changes while the statement runs.
		statement := fmt.Sprintf(`DELETE FROM %[1]s WHERE %[3]s < $1 AND (%[2]s) IN (SELECT %[2]s FROM %[1]s WHERE %[3]s < $1 LIMIT %[4]d)`,
			rows.table, rows.key, rows.old, pruneBatch)
		for more := true; more; {
			var err error
			if more, err = s.Change(ctx, statement, s.Now().Add(-rows.age)); err != nil {
				return fmt.Errorf("prune %s: %w", rows.table, err)
			}
		}
	}
	return nil
}
