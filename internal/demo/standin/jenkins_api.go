package standin

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// object is a JSON object of Jenkins' API.
type object map[string]json.RawMessage

func raw[T any](value T) json.RawMessage { return ok(value).body }

func classed(class string, fields object) object {
	fields["_class"] = raw(class)
	return fields
}

func (r *Run) api() object {
	b := r.build
	build := classed("hudson.model.FreeStyleBuild", object{
		"number": raw(b.Number), "url": raw(r.URL()), "building": raw(b.Building), "result": raw(b.Result),
		"timestamp": raw(b.StartedAt.UnixMilli()), "duration": raw(b.At.Sub(b.StartedAt).Milliseconds()),
		"actions": raw(r.actions()),
	})
	if b.Building {
		build["result"] = nil
	}
	var runs []object
	for _, child := range r.children {
		if child.build.Config != "" {
			runs = append(runs, child.api())
		}
	}
	if runs != nil {
		build["_class"], build["runs"] = raw("hudson.matrix.MatrixBuild"), raw(runs)
	}
	return build
}

func (r *Run) actions() []object {
	b := r.build
	cause := classed("hudson.triggers.SCMTrigger$SCMTriggerCause", object{"shortDescription": raw("Started by an SCM change")})
	if b.Parent != nil {
		cause = classed("hudson.model.Cause$UpstreamCause", object{
			"upstreamProject": raw(b.Parent.build.Job), "upstreamBuild": raw(b.Parent.build.Number),
		})
	}
	actions := []object{classed("hudson.model.CauseAction", object{"causes": raw([]object{cause})}), {}}
	if parameters := r.parameters(); len(parameters) > 0 {
		var values []object
		for _, name := range slices.Sorted(maps.Keys(parameters)) {
			values = append(values, parameterValue(name, parameters[name]))
		}
		actions = append(actions, classed("hudson.model.ParametersAction", object{"parameters": raw(values)}))
	}
	if b.Interruption != "" {
		causes := []object{classed(b.Interruption, object{})}
		actions = append(actions, classed("jenkins.model.InterruptedBuildAction", object{"causes": raw(causes)}))
	}
	return append(actions, r.checkout()...)
}

// The values of parameters that the API does not show.
const (
	PasswordParameter = "hudson.model.PasswordParameterValue"
	FileParameter     = "hudson.model.FileParameterValue"
)

func parameterValue(name, value string) object {
	switch value {
	case PasswordParameter, FileParameter:
		return classed(value, object{"name": raw(name)})
	case "true", "false":
		return classed("hudson.model.BooleanParameterValue", object{"name": raw(name), "value": json.RawMessage(value)})
	}
	return classed("hudson.model.StringParameterValue", object{"name": raw(name), "value": raw(value)})
}

func (r *Run) parameters() map[string]string {
	b := r.build
	parameters := map[string]string{}
	if b.Plugin == PullRequestBuilder {
		parameters = map[string]string{"ghprbActualCommit": b.SHA, "ghprbGhRepository": b.Repo, "ghprbPullId": strconv.Itoa(b.Number)}
	}
	maps.Copy(parameters, b.Parameters)
	return parameters
}

func (r *Run) checkout() []object {
	b := r.build
	var actions []object
	if b.Plugin == BranchSource {
		revision := object{"hash": raw(b.SHA)}
		if b.BaseSHA != "" || strings.Contains(b.Job, "/PR-") {
			revision = object{"pullHash": raw(b.SHA), "target": raw(object{"hash": raw(b.BaseSHA)})}
		}
		actions = append(actions, classed("jenkins.scm.api.SCMRevisionAction", object{"revision": raw(revision)}))
	}
	if b.Plugin == PullRequestBuilder || b.Repo == "" && (b.SHA == "" || b.Plugin == BranchSource) {
		return actions
	}
	built := object{"SHA1": raw(b.SHA)}
	if b.BaseSHA != "" {
		built["SHA1"] = raw(strings.Repeat("e", 40))
	}
	if b.Branch != "" {
		built["branch"] = raw([]object{{"name": raw("refs/remotes/origin/" + b.Branch)}})
	}
	remote := webURL + "/" + cmp.Or(b.Repo, "mirror") + ".git"
	return append(actions, classed("hudson.plugins.git.util.BuildData", object{"lastBuiltRevision": raw(built), "remoteUrls": raw([]string{remote})}))
}

// testReport is nil if the build published none.
func (r *Run) testReport() object {
	var cases, children []object
	for _, test := range r.build.Tests {
		cases = append(cases, object{
			"className": raw(test.Class), "name": raw(test.Name), "status": raw(cmp.Or(test.Status, "FAILED")),
			"errorDetails": raw(optional(test.Message)), "errorStackTrace": raw(optional(test.Trace)),
		})
	}
	for _, child := range r.children {
		if report := child.testReport(); report != nil && child.build.Config != "" {
			children = append(children, object{"result": raw(report)})
		}
	}
	switch {
	case children != nil:
		return classed("hudson.matrix.MatrixTestResult", object{"childReports": raw(children)})
	case cases != nil:
		return classed("hudson.tasks.junit.TestResult", object{"suites": raw([]object{{"cases": raw(cases)}})})
	}
	return nil
}

// prune keeps the fields that a tree such as "a,b[c,d]" names, so that one not asked for is missed.
func prune(value json.RawMessage, tree string) json.RawMessage {
	var items []json.RawMessage
	if json.Unmarshal(value, &items) == nil && items != nil {
		for i, item := range items {
			items[i] = prune(item, tree)
		}
		return raw(items)
	}
	var fields object
	if json.Unmarshal(value, &fields) != nil || fields == nil {
		return value
	}
	branches := splitTree(tree)
	for name, field := range fields {
		if branch, wanted := branches[name]; wanted {
			fields[name] = prune(field, branch)
		} else if name != "_class" {
			delete(fields, name)
		}
	}
	return raw(fields)
}

func splitTree(tree string) map[string]string {
	branches := map[string]string{}
	depth, start := 0, 0
	for i, r := range tree + "," {
		switch {
		case r == '[':
			depth++
		case r == ']':
			depth--
		case r == ',' && depth == 0:
			name, branch, _ := strings.Cut(tree[start:i], "[")
			branches[name], start = strings.TrimSuffix(branch, "]"), i+1
		}
	}
	return branches
}
