package standin

import (
	"cmp"
	"maps"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
)

// The credentials that Jenkins knows. Unlike the API token, the password needs a crumb to post.
const (
	JenkinsUser     = "triage"
	JenkinsToken    = "standin-jenkins-token"
	JenkinsPassword = "standin-jenkins-password"

	jenkinsPath = "/jenkins/"
	crumb       = "standin-crumb"
	session     = "JSESSIONID=standin-session"
)

// Jenkins stands in for a Jenkins server that wants a sign-in.
type Jenkins struct {
	server
	// URL is the root, which has a context path.
	URL string

	anonymous    bool
	runs         map[string][]*Run
	displayNames map[string]string
	disabled     map[string]bool
	triggers     []Trigger
}

// Trigger is a build that was asked for. No Run comes of it by itself.
type Trigger struct {
	Job        string
	Parameters map[string]string
}

// StartJenkins starts a Jenkins with no jobs.
func StartJenkins() (*Jenkins, error) {
	j := &Jenkins{runs: map[string][]*Run{}, displayNames: map[string]string{}, disabled: map[string]bool{}}
	err := j.start(j.route)
	j.URL = j.origin + jenkinsPath
	return j, err
}

// AllowAnonymous lets anyone read.
func (j *Jenkins) AllowAnonymous() {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.anonymous = true
}

// SetDisplayName changes what logs call a job or folder.
func (j *Jenkins) SetDisplayName(item, name string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.displayNames[item] = name
}

// Disable makes a job refuse new builds.
func (j *Jenkins) Disable(job string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.disabled[job] = true
}

// Triggers lists the builds that were asked for.
func (j *Jenkins) Triggers() []Trigger {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.triggers)
}

func (j *Jenkins) displayName(item string) string {
	return cmp.Or(j.displayNames[item], strings.ReplaceAll(path.Base(item), "%2F", "/"))
}

func page(status int, text string) reply {
	return textReply(status, "text/html;charset=utf-8", "<html><body>"+text+"</body></html>")
}

func noPage() reply { return page(http.StatusNotFound, "Not Found") }

func (j *Jenkins) route(req *http.Request, _ *Fault) reply {
	rest, below := strings.CutPrefix(req.URL.EscapedPath(), jenkinsPath)
	r, refused := j.refuse(req, rest)
	if !below {
		r = noPage()
	} else if !refused {
		item, parts := splitItem(rest)
		r = j.serveItem(req, item, parts)
	}
	r.header.Set("X-Jenkins", "2.492.3")
	return r
}

func (j *Jenkins) refuse(req *http.Request, rest string) (r reply, refused bool) {
	name, secret, signedIn := req.BasicAuth()
	isPost := req.Method == http.MethodPost
	switch {
	case signedIn && (name != JenkinsUser || secret != JenkinsToken && secret != JenkinsPassword):
		return page(http.StatusUnauthorized, "Unauthorized"), true
	case !signedIn && (isPost || !j.anonymous) && !strings.HasPrefix(rest, "whoAmI/"):
		return page(http.StatusForbidden, "Authentication required"), true
	case isPost && secret != JenkinsToken && (req.Header.Get("Jenkins-Crumb") != crumb || req.Header.Get("Cookie") != session):
		return page(http.StatusForbidden, "No valid crumb was included in the request"), true
	}
	return reply{}, false
}

// splitItem takes the full name of a job, folder or configuration from the front of a path.
func splitItem(escaped string) (item string, rest []string) {
	rest = strings.Split(escaped, "/")
	for i, part := range rest {
		rest[i], _ = url.PathUnescape(part)
	}
	for len(rest) > 1 && rest[0] == "job" && !strings.Contains(rest[1], "/") {
		item, rest = path.Join(item, rest[1]), rest[2:]
	}
	if len(rest) > 1 && strings.Contains(rest[0], "=") {
		item, rest = path.Join(item, rest[0]), rest[1:]
	}
	return item, rest
}

func apiReply(req *http.Request, value object) reply {
	if value == nil {
		return noPage()
	}
	if tree := req.URL.Query().Get("tree"); tree != "" {
		return ok(prune(raw(value), tree))
	}
	return ok(value)
}

func (j *Jenkins) serveItem(req *http.Request, item string, parts []string) reply {
	switch action := strings.Join(parts, "/"); action {
	case "":
		return noPage()
	case "api/json":
		return apiReply(req, j.folder(item))
	case "whoAmI/api/json":
		name, _, signedIn := req.BasicAuth()
		return apiReply(req, object{"name": raw(cmp.Or(name, "anonymous")), "anonymous": raw(!signedIn)})
	case "crumbIssuer/api/json":
		r := apiReply(req, object{"crumb": raw(crumb), "crumbRequestField": raw("Jenkins-Crumb")})
		r.header.Set("Set-Cookie", session+"; Path=/; HttpOnly")
		return r
	case "build", "buildWithParameters":
		return j.trigger(req, item, action == "buildWithParameters")
	}
	if run := j.findRun(item, parts[0]); run != nil {
		return run.serve(req, strings.Join(parts[1:], "/"))
	}
	return noPage()
}

// folder is nil if there is no such item.
func (j *Jenkins) folder(item string) object {
	names := map[string]bool{}
	for job := range j.runs {
		if rest, inside := strings.CutPrefix("/"+job, strings.TrimSuffix("/"+item, "/")+"/"); inside {
			name, _, _ := strings.Cut(rest, "/")
			names[name] = true
		}
	}
	if item != "" && len(names) == 0 && j.runs[item] == nil {
		return nil
	}
	jobs := []object{}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		jobs = append(jobs, object{"name": raw(name), "displayName": raw(j.displayName(path.Join(item, name)))})
	}
	return object{"url": raw(j.URL), "jobs": raw(jobs)}
}

func (j *Jenkins) findRun(job, name string) *Run {
	for _, run := range slices.Backward(j.runs[job]) {
		if name == strconv.Itoa(run.build.Number) || name == "lastBuild" || name == "lastCompletedBuild" && !run.build.Building {
			return run
		}
	}
	return nil
}

func (r *Run) serve(req *http.Request, action string) reply {
	const plain = "text/plain;charset=UTF-8"
	switch action {
	case "api/json":
		return apiReply(req, r.api())
	case "testReport/api/json":
		return apiReply(req, r.testReport())
	case "display/redirect":
		return redirect(http.StatusFound, r.URL())
	case "", "console":
		return page(http.StatusOK, "Build")
	case "consoleText":
		r.fetches++
		return textReply(http.StatusOK, plain, r.log())
	case "logText/progressiveText":
		log := r.log()
		start, _ := strconv.Atoi(req.URL.Query().Get("start"))
		if start < 0 || start > len(log) {
			start = 0
		}
		progress := textReply(http.StatusOK, plain, strings.ReplaceAll(log[start:], "\n", "\r\n"))
		progress.header.Set("X-Text-Size", strconv.Itoa(len(log)))
		if r.growing() {
			progress.header.Set("X-More-Data", "true")
		}
		return progress
	}
	return noPage()
}

// trigger takes a job to have parameters if its latest build had some.
func (j *Jenkins) trigger(req *http.Request, job string, withParameters bool) reply {
	latest := j.findRun(job, "lastBuild")
	switch {
	case latest == nil:
		return noPage()
	case req.Method != http.MethodPost:
		return page(http.StatusMethodNotAllowed, "POST is required")
	case j.disabled[job]:
		return page(http.StatusConflict, job+" is not buildable")
	case req.ParseForm() != nil || withParameters != (len(latest.parameters()) > 0):
		return page(http.StatusBadRequest, "Nothing is submitted")
	}
	parameters := map[string]string{}
	for name := range req.Form {
		parameters[name] = req.Form.Get(name)
	}
	j.triggers = append(j.triggers, Trigger{job, parameters})
	return redirect(http.StatusCreated, j.URL+"queue/item/"+strconv.Itoa(len(j.triggers))+"/")
}
