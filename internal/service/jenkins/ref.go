package jenkins

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	maxURLBytes   = 4096
	lastCompleted = "lastCompletedBuild"
)

// ref names a build on one server. Requests are made from a ref, never from the
// URL that it was read from, which a stranger may have chosen.
type ref struct {
	// job holds the names from the top folder down, as Jenkins spells them:
	// the job of the branch feature/x is feature%2Fx.
	job []string
	// config is a matrix configuration, such as "os=linux,py=3.12".
	config string
	// run is a number or a permalink. It is empty in a link to a job.
	run string
}

// jobName is what Jenkins calls the full name of the job or configuration.
func (r ref) jobName() string {
	return strings.TrimSuffix(strings.Join(r.job, "/")+"/"+r.config, "/")
}

func (r ref) jobPath() string {
	var path strings.Builder
	for _, name := range r.job {
		path.WriteString("job/" + url.PathEscape(name) + "/")
	}
	return path.String()
}

// path is escaped, relative to the server's root, and ends with a slash.
func (r ref) path() string {
	path := r.jobPath()
	if r.config != "" {
		path += strings.ReplaceAll(url.PathEscape(r.config), "%2C", ",") + "/"
	}
	return path + r.run + "/"
}

func (r ref) number() int64 {
	number, _ := strconv.ParseUint(r.run, 10, 31)
	return int64(number)
}

func (r ref) valid() bool {
	return len(r.job) > 0 && !slices.ContainsFunc(r.job, func(name string) bool { return !isName(name) })
}

func isName(name string) bool {
	return strings.Trim(name, ". ") != "" && !strings.ContainsAny(name, `/\;`) && !strings.ContainsFunc(name, unicode.IsControl)
}

// refOfName reads a job's full name, as the API gives it.
func refOfName(fullName, run string) ref {
	r := ref{job: strings.Split(strings.Trim(fullName, "/"), "/"), run: run}
	if last := len(r.job) - 1; last > 0 && isConfig(r.job[last]) {
		r.job, r.config = r.job[:last], r.job[last]
	}
	return r
}

// itemName spells a branch's name as the name of its job.
func itemName(branch string) string {
	if !strings.ContainsAny(branch, `/\#?[]`) {
		return branch
	}
	return strings.NewReplacer("/", "%2F", `\`, "%5C", "#", "%23", "?", "%3F", "[", "%5B", "]", "%5D").Replace(branch)
}

// segments splits a URL's path and unescapes each part once. It refuses a path that climbs.
func segments(link *url.URL) (parts []string, ok bool) {
	escaped := link.RawPath
	if escaped == "" {
		escaped = link.EscapedPath()
	}
	for part := range strings.SplitSeq(escaped, "/") {
		part, err := url.PathUnescape(part)
		if err != nil || climbs(part) {
			return nil, false
		}
		if part != "" && part != "." {
			parts = append(parts, part)
		}
	}
	return parts, true
}

// climbs also sees the forms that proxies and servlet containers take for "..".
func climbs(part string) bool {
	return slices.Contains(strings.FieldsFunc(part, func(r rune) bool { return r == '/' || r == '\\' || r == ';' }), "..")
}

// parseRefs reads the path below a server's root. It returns the builds that
// it may mean, the likelier first, or none if it leads to no job.
func parseRefs(parts []string) []ref {
	refs := []ref{parseClassic(parts)}
	if len(parts) > 3 && parts[0] == "blue" && parts[1] == "organizations" {
		refs = parseBlueOcean(parts[3:])
	}
	return slices.DeleteFunc(refs, func(r ref) bool { return !r.valid() })
}

func parseClassic(parts []string) ref {
	var r ref
	if i := slices.Index(parts, "my-views"); i == 1 && parts[0] == "me" || i == 2 && parts[0] == "user" {
		parts = parts[i+1:]
	}
	for ; len(parts) > 1 && (parts[0] == "job" || parts[0] == "view"); parts = parts[2:] {
		if parts[0] == "job" {
			r.job = append(r.job, itemName(parts[1]))
		}
	}
	// A matrix configuration may stand before the number or after it.
	for _, part := range parts {
		if run := parseRun(part); run != "" && r.run == "" {
			r.run = run
		} else if isConfig(itemName(part)) && r.config == "" {
			r.config = itemName(part)
		} else {
			break
		}
	}
	return r
}

// parseBlueOcean reads <pipeline>/detail/<branch, or the job's name again>/<number>.
func parseBlueOcean(parts []string) []ref {
	job := strings.Split(parts[0], "/")
	if len(parts) < 4 || parts[1] != "detail" {
		return []ref{{job: job}}
	}
	run := parseRun(parts[3])
	branch := ref{job: append(slices.Clone(job), itemName(parts[2])), run: run}
	if parts[2] != job[len(job)-1] {
		return []ref{branch}
	}
	return []ref{{job: job, run: run}, branch}
}

func parseRun(part string) string {
	if number, err := strconv.ParseUint(part, 10, 31); err == nil && number > 0 {
		return strconv.FormatUint(number, 10)
	}
	switch part {
	case "lastBuild", lastCompleted, "lastFailedBuild", "lastStableBuild",
		"lastSuccessfulBuild", "lastUnstableBuild", "lastUnsuccessfulBuild":
		return part
	}
	return ""
}

func isConfig(part string) bool { return strings.Index(part, "=") > 0 && isName(part) }

// parseLink takes an absolute web address of a sane length.
func parseLink(text string) (link *url.URL, parts []string, ok bool) {
	link, err := url.Parse(strings.TrimSpace(text))
	if err != nil || len(text) > maxURLBytes || link.Host == "" || link.Scheme != "http" && link.Scheme != "https" {
		return nil, nil, false
	}
	parts, ok = segments(link)
	return link, parts, ok
}

// guessRoot finds where a build's URL leaves the root of a server that is not configured.
func guessRoot(text string) (root string, ok bool) {
	link, parts, ok := parseLink(text)
	if !ok {
		return "", false
	}
	root = link.Scheme + "://" + link.Host + "/"
	for i, part := range parts {
		if refs := parseRefs(parts[i:]); len(refs) > 0 && refs[0].run != "" {
			return root, true
		}
		root += url.PathEscape(part) + "/"
	}
	return "", false
}

// IsBuildURL reports whether a URL has the shape of a Jenkins build's, on any server.
// That of a file which the build archived has not.
func IsBuildURL(link string) bool {
	_, ok := guessRoot(link)
	return ok && !strings.Contains(link, "/artifact/")
}
