// Package stats sums up the history of jobs, for the dashboard and the terminal.
package stats

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/store"
)

// The lengths of a period, in days.
const (
	DefaultDays = 14
	MaxDays     = 366
)

const day = 24 * time.Hour

// Period is the last Days days of one repository, or of all. Days are UTC's, and today is one of them.
type Period struct {
	Repo ci.Repo
	Days int
	Now  time.Time
}

// CheckDays says why a period cannot be that long.
func CheckDays(days int) error {
	if days < 1 || days > MaxDays {
		return fmt.Errorf("a period has 1 to %d days", MaxDays)
	}
	return nil
}

// FindRepo returns the known repository of that name, whatever its letter case. No name stands for all.
func FindRepo(known []ci.Repo, name string) (ci.Repo, error) {
	if name == "" {
		return "", nil
	}
	if at := slices.IndexFunc(known, func(repo ci.Repo) bool { return strings.EqualFold(string(repo), name) }); at >= 0 {
		return known[at], nil
	}
	if len(known) == 0 {
		return "", fmt.Errorf("no job of %.200q is recorded, nor of any other repository", name)
	}
	return "", fmt.Errorf("no job of %.200q is recorded; name a repository as in %s", name, known[0])
}

// Start is the first moment of the period.
func (p Period) Start() time.Time {
	return p.Now.UTC().Truncate(day).AddDate(0, 0, 1-p.Days)
}

// Day is the start of the period's day i, counted from 0.
func (p Period) Day(i int) time.Time { return p.Start().AddDate(0, 0, i) }

// index counts a moment's day from 0. What a fast clock dated in the future counts as today.
func (p Period) index(moment time.Time) int {
	return min(int(moment.Truncate(day).Sub(p.Start())/day), p.Days-1)
}

func (p Period) scope() store.Scope { return store.Scope{Repo: p.Repo, Since: p.Start()} }

// ever is the whole history of the period's repositories.
func (p Period) ever() store.Scope { return store.Scope{Repo: p.Repo} }
