package jenkins

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/citriage/citriage/internal/ci"
)

const (
	maxDepth = 4
	// maxChildLogs and maxLookups bound the work for one build and all below it.
	maxChildLogs = 50
	maxLookups   = 200
)

// Logs yields a build's own log and then, depth first, those of the failing matrix
// configurations and downstream builds below it. A Text is good until the next is
// yielded; read it to its end, as that is where downstream builds are named.
func (c *Client) Logs(ctx context.Context, build ci.Build) iter.Seq[ci.BuildLog] {
	return func(yield func(ci.BuildLog) bool) {
		top, err := c.reread(ctx, build)
		if err != nil {
			yield(ci.BuildLog{Build: build, Err: err})
			return
		}
		w := walk{ctx: ctx, repo: build.Repo, yield: yield, seen: map[string]bool{strings.ToLower(top.ref.path()): true}}
		if w.visit(top, ci.BuildLog{Build: top.build(build.Repo, build.SHA)}, 0) && w.cutShort {
			reason := fmt.Sprintf("the bot reads at most %d child builds, %d levels deep", maxChildLogs, maxDepth)
			yield(ci.BuildLog{Build: build, Name: "further builds", Parent: build.Key, Err: &ci.Fault{Reason: reason, Err: ci.ErrTooLarge}})
		}
	}
}

type walk struct {
	ctx   context.Context
	repo  ci.Repo
	yield func(ci.BuildLog) bool

	seen     map[string]bool
	logs     int
	cutShort bool
}

// child is a build that its parent names, or the reason why it cannot be read.
type child struct {
	ref ref
	run *run
	err error
}

// visit reports whether the caller wants more.
func (w *walk) visit(r *run, log ci.BuildLog, depth int) bool {
	text, err := r.console(w.ctx)
	if err != nil {
		log.Err = err
		return w.yield(log)
	}
	log.Text = text
	log.Ending = func() ci.Ending {
		if log.Build.Ending == ci.Cancelled || log.Build.Ending == ci.NotBuilt {
			return cmp.Or(text.logHints.ending, log.Build.Ending)
		}
		return log.Build.Ending
	}
	more := func() bool {
		defer text.body.Close()
		return w.yield(log)
	}()
	if !more || log.Build.State == ci.Passed {
		return more
	}
	for _, child := range w.failingChildren(r, text.logHints.mentions) {
		if w.logs++; w.logs > maxChildLogs || depth == maxDepth {
			w.cutShort = true
			break
		}
		if !w.visitChild(r, child, log.Build.Key, depth+1) {
			return false
		}
	}
	return true
}

func (w *walk) visitChild(parent *run, c child, parentKey string, depth int) bool {
	log := ci.BuildLog{Name: cmp.Or(c.ref.config, c.ref.jobName()), Parent: parentKey, Err: c.err}
	if c.err != nil {
		log.Build = parent.server.link(w.repo, c.ref)
		return w.yield(log)
	}
	log.Build = c.run.build(w.repo, "")
	return w.visit(c.run, log, depth)
}

// failingChildren leaves out aborted children when another has failed, which is why they were.
func (w *walk) failingChildren(parent *run, mentions []mention) []child {
	var failed, aborted []child
	for _, at := range parent.candidates(mentions) {
		if len(w.seen) > maxLookups {
			w.cutShort = true
			break
		}
		c, isNew := w.lookUp(parent, at)
		if !isNew {
			continue
		}
		if c.err != nil {
			failed = append(failed, c)
		} else if state, ending := c.run.outcome(); state == ci.Failed {
			failed = append(failed, c)
		} else if ending == ci.Cancelled {
			aborted = append(aborted, c)
		}
	}
	if len(failed) == 0 && parent.Result == "ABORTED" {
		return aborted
	}
	return failed
}

func (w *walk) firstVisit(at ref) bool {
	key := strings.ToLower(at.path())
	defer func() { w.seen[key] = true }()
	return !w.seen[key]
}

func (w *walk) lookUp(parent *run, at ref) (c child, isNew bool) {
	if !w.firstVisit(at) {
		return child{}, false
	}
	s := parent.server
	r, err := s.fetch(w.ctx, at)
	if errors.Is(err, ci.ErrNotFound) && at.config == "" {
		if named, listErr := s.byDisplayNames(w.ctx, at); named.valid() {
			return w.lookUp(parent, named)
		} else if listErr != nil && !ci.IsPermanent(listErr) {
			err = listErr
		}
	}
	if err == nil && !r.startedBy(parent) {
		err = &ci.Fault{Reason: "Jenkins does not show that this job started that build", Err: ci.ErrUntrusted}
	}
	if err == nil && w.repo != "" {
		err = s.checkMap(w.repo, at)
		if state, _ := r.outcome(); err != nil && state != ci.Failed {
			return child{}, false
		}
	}
	return child{at, r, err}, true
}

// candidates lists the builds that the API or the log names, but for those known to have passed.
func (r *run) candidates(mentions []mention) []ref {
	// A matrix also lists the last run of each configuration that this build left out.
	linked := slices.DeleteFunc(slices.Clone(r.Runs), func(l linkedRun) bool { return l.Number != r.Number })
	linked = append(linked, r.SubBuilds...)
	var refs []ref
	for _, action := range r.Actions {
		linked = append(linked, action.TriggeredBuilds...)
		for _, named := range action.DownstreamBuilds {
			refs = append(refs, refOfName(named.JobFullName, strconv.FormatInt(named.BuildNumber, 10)))
		}
	}
	for _, l := range linked {
		if l.Result != "SUCCESS" {
			refs = append(refs, r.server.refOfURL(l.URL))
		}
	}
	for _, m := range mentions {
		if at, ok := m.ref(); ok && m.result != "SUCCESS" {
			refs = append(refs, at)
		}
	}
	return slices.DeleteFunc(refs, func(at ref) bool { return !at.valid() || at.number() == 0 })
}

// refOfURL reads a URL of the API's, which may be relative, or begin with
// a root that only Jenkins itself believes in.
func (s *server) refOfURL(link string) ref {
	if !strings.Contains(link, "://") {
		link = s.public.text + link
	}
	rest, ok := s.below(link)
	if _, parts, _ := parseLink(link); !ok {
		rest = parts[max(0, slices.Index(parts, "job")):]
	}
	return parseClassic(rest)
}

// byDisplayNames finds the job that a log calls by its own or its folders' display names.
// The ref is not valid if there is no such job under another name.
func (s *server) byDisplayNames(ctx context.Context, shown ref) (ref, error) {
	type item struct{ Name, DisplayName string }
	at := ref{run: shown.run}
	for _, name := range shown.job {
		folder, err := api[struct{ Jobs []item }](ctx, s, at.jobPath(), "jobs[name,displayName]")
		i := slices.IndexFunc(folder.Jobs, func(job item) bool { return itemName(job.DisplayName) == name })
		if i < 0 || !isName(folder.Jobs[i].Name) {
			return ref{}, err
		}
		at.job = append(at.job, folder.Jobs[i].Name)
	}
	if slices.Equal(at.job, shown.job) {
		return ref{}, nil
	}
	return at, nil
}
