package standin

import (
	"cmp"
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"
)

// Plugin is the one that checked out a build, and so how the API names its commit.
type Plugin int

// The plugins. With Git and BranchSource, a build that has a BaseSHA checks out a local merge.
const (
	Git Plugin = iota
	BranchSource
	PullRequestBuilder
)

// The classes by which Jenkins' API tells why a build was interrupted.
const (
	ByTimeout    = "org.jenkinsci.plugins.workflow.steps.TimeoutStepExecution$ExceededTimeout"
	ByUser       = "jenkins.model.CauseOfInterruption$UserInterruption"
	ByNewerBuild = "org.jenkinsci.plugins.pipeline.milestone.CancelledCause"
)

// Build describes a Jenkins build. With no Repo and no SHA, the API names no owner.
type Build struct {
	// Job is a full name, such as "acme/widgets/PR-7" or "widgets/feature%2Fx".
	Job string
	// Number is the job's next unless it is set.
	Number int
	// Result is "FAILURE" unless it is set.
	Result string
	// Interruption is ByTimeout, ByUser or ByNewerBuild.
	Interruption string
	// Log gets its "Finished:" line if it has none, unless Crashed.
	Log     string
	Crashed bool
	// Unfinished holds back the log's second half until Finish, though the API has the
	// result already. Building also holds back the result.
	Unfinished, Building bool

	Plugin       Plugin
	Repo         string
	SHA, BaseSHA string
	Branch       string
	Parameters   map[string]string
	Tests        []TestCase

	// Parent started this build, and its log says so. With Config, such as "os=linux",
	// this is a configuration of that matrix build, and has its Job and Number.
	Parent *Run
	Config string
	// At is when it ended. Both are now unless they are set.
	StartedAt, At time.Time
}

// TestCase is a case of a JUnit report. Its Status is "FAILED" unless it is set.
type TestCase struct{ Class, Name, Status, Message, Trace string }

// Run is a build that Jenkins has.
type Run struct {
	jenkins  *Jenkins
	build    Build
	children []*Run
	fetches  int
}

// Add gives Jenkins a build.
func (j *Jenkins) Add(b Build) *Run {
	j.mu.Lock()
	defer j.mu.Unlock()
	if b.Config != "" {
		b.Job, b.Number = b.Parent.build.Job+"/"+b.Config, cmp.Or(b.Number, b.Parent.build.Number)
	}
	if b.Number == 0 {
		b.Number = 1
		for _, other := range j.runs[b.Job] {
			b.Number = max(b.Number, other.build.Number+1)
		}
	}
	b.Result, b.At = cmp.Or(b.Result, "FAILURE"), orNow(b.At)
	b.StartedAt = cmp.Or(b.StartedAt, b.At)
	r := &Run{jenkins: j, build: b}
	j.runs[b.Job] = append(j.runs[b.Job], r)
	if b.Parent != nil {
		b.Parent.children = append(b.Parent.children, r)
	}
	return r
}

// URL returns the build's page.
func (r *Run) URL() string {
	names := strings.Split(r.build.Job, "/")
	config := ""
	if r.build.Config != "" {
		names, config = names[:len(names)-1], r.build.Config+"/"
	}
	link := r.jenkins.URL
	for _, name := range names {
		link += "job/" + url.PathEscape(name) + "/"
	}
	return fmt.Sprint(link, config, r.build.Number, "/")
}

// Finish ends a build that was Unfinished or Building.
func (r *Run) Finish() {
	r.jenkins.mu.Lock()
	defer r.jenkins.mu.Unlock()
	r.build.Unfinished, r.build.Building = false, false
}

// LogFetches returns how often the build's console text was served.
func (r *Run) LogFetches() int {
	r.jenkins.mu.Lock()
	defer r.jenkins.mu.Unlock()
	return r.fetches
}

func (r *Run) growing() bool { return r.build.Unfinished || r.build.Building }

func (r *Run) log() string {
	text, last := r.build.Log, "Finished: "+r.build.Result+"\n"
	if start := strings.LastIndexByte(strings.TrimRight(text, "\r\n"), '\n') + 1; strings.Contains(text[start:], "Finished: ") {
		text, last = text[:start], text[start:]
	}
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	for _, child := range r.children {
		text += child.linesInParent()
	}
	switch {
	case r.growing():
		return text[:strings.LastIndexByte(text[:len(text)/2], '\n')+1]
	case r.build.Crashed:
		return text
	}
	return text + last
}

func (r *Run) linesInParent() string {
	b := r.build
	if b.Config != "" {
		return fmt.Sprintf("%s completed with result %s\n", b.Config, b.Result)
	}
	var names []string
	for item := b.Job; item != "."; item = path.Dir(item) {
		names = append(names, r.jenkins.displayName(item))
	}
	slices.Reverse(names)
	name := fmt.Sprintf("%s #%d", strings.Join(names, " » "), b.Number)
	return fmt.Sprintf("Starting building: %s\nBuild %[1]s completed: %s\n", name, b.Result)
}
