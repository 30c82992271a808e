package ci

import (
	"strconv"
	"time"

	"github.com/citriage/citriage/triage"
)

// Run is one finished job in a repository's history.
// Repo, PR, HeadSHA, Name and Build identify it.
type Run struct {
	Repo Repo
	// PR is zero, and Author empty, for a build of a branch.
	PR     int
	Author string
	// Branch is the branch that was built, or the pull request's base.
	Branch  string
	HeadSHA string
	// BaseSHA is empty for a branch, and where the base moved during the build.
	BaseSHA string
	// Name is the job's name, with its workflow if it has one.
	Name string
	// Build tells one attempt at the job from the next.
	Build      string
	Passed     bool
	FinishedAt time.Time
	// Job is kept whole, so that its log can be fetched again.
	Job      Job
	Findings []triage.Finding
}

// Retry is a request to run a failed build again. Repo, HeadSHA and Build identify it.
type Retry struct {
	Repo    Repo
	HeadSHA string
	Build   string
	// Name is the job's name, as in Run.
	Name string
	// By is the person who asked, or empty when the bot acted by itself.
	By string
	// CommentID is the comment that asked, or zero.
	CommentID int64
	At        time.Time
}

// Command is a new comment on a pull request that may hold a /triage command.
type Command struct {
	Repo      Repo
	Number    int
	CommentID int64
	Author    string
	Body      string
	CreatedAt time.Time
}

// CodeBuilt tells apart the merges of one head commit. It is empty where the base is not known.
func (r Run) CodeBuilt() string {
	switch {
	case r.PR == 0:
		return r.HeadSHA
	case r.Job.Kind == ActionsJob:
		// Every attempt of a workflow run builds the same merge commit.
		return "run " + strconv.FormatInt(r.Job.RunID, 10)
	}
	return r.BaseSHA
}
