package jenkins

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

const runTree = "number,result,building,inProgress,timestamp,duration," +
	"runs[number,url,result],subBuilds[url,result]," +
	"actions[parameters[name,value],causes[shortDescription,upstreamProject,upstreamBuild]," +
	"remoteUrls,lastBuiltRevision[SHA1,branch[name]],revision[hash,pullHash,baseHash,target[hash]]," +
	"triggeredBuilds[url,result],downstreamBuilds[jobFullName,buildNumber]]"

// run is a build as Jenkins' API describes it.
type run struct {
	server *server
	ref    ref

	Number     int64
	Result     string
	Building   bool
	InProgress bool
	// Timestamp and Duration are in milliseconds.
	Timestamp int64
	Duration  int64
	// Runs are a matrix's configurations, and SubBuilds a MultiJob's phases.
	Runs      []linkedRun
	SubBuilds []linkedRun
	Actions   []action
}

type linkedRun struct {
	Number int64
	URL    string
	Result string
}

// action has the fields of every plugin's action that the bot reads.
type action struct {
	Class             string `json:"_class"`
	Parameters        []parameter
	Causes            []cause
	RemoteURLs        []string
	LastBuiltRevision struct {
		SHA1   string
		Branch []struct{ Name string }
	}
	Revision struct {
		Hash, PullHash, BaseHash string
		Target                   struct{ Hash string }
	}
	TriggeredBuilds  []linkedRun
	DownstreamBuilds []struct {
		JobFullName string
		BuildNumber int64
	}
}

// cause is why a build started, or why it was interrupted.
type cause struct {
	Class            string `json:"_class"`
	ShortDescription string
	UpstreamProject  string
	UpstreamBuild    int64
}

type parameter struct {
	Class string `json:"_class"`
	Name  string
	Value json.RawMessage
}

// text is not ok for a password, file or other value that the API does not give as text.
func (p parameter) text() (text string, ok bool) {
	raw := string(p.Value)
	if raw == "" || raw == "null" || raw[0] == '{' || raw[0] == '[' {
		return "", false
	}
	if json.Unmarshal(p.Value, &text) != nil {
		return raw, true
	}
	return text, true
}

// fetch reads a build, and turns a permalink into its number.
func (s *server) fetch(ctx context.Context, at ref) (*run, error) {
	r, err := api[run](ctx, s, at.path(), runTree)
	if err != nil {
		return nil, err
	}
	r.server, r.ref = s, at
	if r.Number = cmp.Or(at.number(), r.Number); r.Number <= 0 {
		return nil, &ci.Fault{Reason: "the link leads to no Jenkins build", Err: ci.ErrNotFound}
	}
	r.ref.run = strconv.FormatInt(r.Number, 10)
	return &r, nil
}

func (r *run) parameter(name string) string {
	for _, action := range r.Actions {
		if i := slices.IndexFunc(action.Parameters, func(p parameter) bool { return p.Name == name }); i >= 0 {
			text, _ := action.Parameters[i].text()
			return text
		}
	}
	return ""
}

func (r *run) finished() bool { return r.Result != "" && !r.Building && !r.InProgress }

// build describes the run. sha is the commit that it is expected to have built, if any.
func (r *run) build(repo ci.Repo, sha string) ci.Build {
	build := r.server.link(repo, r.ref)
	// A job that is deleted and made again counts from 1.
	build.Key = fmt.Sprintf("%s@%d", build.URL, r.Timestamp)
	build.State, build.Ending = r.outcome()
	build.SHA, build.BaseSHA = r.commits(repo)
	if r.namesCommit(sha) {
		build.SHA = sha
	}
	if r.Timestamp > 0 {
		build.StartedAt = time.UnixMilli(r.Timestamp).UTC()
		if r.finished() {
			build.FinishedAt = time.UnixMilli(r.Timestamp + r.Duration).UTC()
		}
	}
	return build
}

// link describes a build without asking Jenkins.
func (s *server) link(repo ci.Repo, at ref) ci.Build {
	return ci.Build{Repo: repo, Job: at.jobName(), Number: at.number(), URL: s.public.text + at.path()}
}

func (r *run) commits(repo ci.Repo) (head, base string) {
	head = r.parameter("ghprbActualCommit")
	var checkedOut string
	for _, action := range r.Actions {
		revision := action.Revision
		head = cmp.Or(head, revision.PullHash, revision.Hash)
		base = cmp.Or(base, revision.BaseHash, revision.Target.Hash)
		// A Pipeline also checks out its libraries.
		if action.clones(repo) {
			checkedOut = cmp.Or(checkedOut, action.LastBuiltRevision.SHA1)
		}
	}
	return cmp.Or(head, checkedOut), base
}

func (r *run) outcome() (ci.State, ci.Ending) {
	switch {
	case !r.finished():
		return ci.Running, ""
	case r.Result == "SUCCESS":
		return ci.Passed, ""
	case r.Result == "UNSTABLE":
		return ci.Failed, ci.Unstable
	case r.Result == "NOT_BUILT":
		return ci.Skipped, cmp.Or(r.interruption(), ci.NotBuilt)
	case r.Result != "ABORTED":
		return ci.Failed, ""
	case r.interruption() == ci.TimedOut:
		return ci.Failed, ci.TimedOut
	}
	return ci.Skipped, cmp.Or(r.interruption(), ci.Cancelled)
}

func (r *run) interruption() ci.Ending {
	for _, action := range r.Actions {
		if !strings.HasSuffix(action.Class, "InterruptedBuildAction") {
			continue
		}
		for _, cause := range action.Causes {
			switch {
			case strings.HasSuffix(cause.Class, "ExceededTimeout"):
				return ci.TimedOut
			case strings.HasSuffix(cause.Class, "UserInterruption"):
				return ci.Stopped
			case strings.HasSuffix(cause.Class, "CancelledCause"), strings.HasPrefix(cause.ShortDescription, "Superseded"):
				return ci.Superseded
			}
		}
	}
	return ""
}
