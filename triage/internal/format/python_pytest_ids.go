package format

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/triage/internal/wording"
)

// unnamedTest is a failure whose header gave its name, but not its file.
type unnamedTest struct {
	name string
	// status is the word with which the summary will list it.
	status string
	test   *Test
}

// listedTest is a failed test of a run.
type listedTest struct {
	*Test
	line int
	// printed is its id as the summary or -v gave it, from the working folder.
	printed string
}

const (
	maxUnnamed = 10_000
	// searchDepth bounds the search for a summary line's block; both come in nearly the same order.
	searchDepth = 50
)

func (t *Test) name(id string) { t.ID, t.Reproduce = id, "pytest "+shellQuote(id) }

func (r *pytestRun) list(test *Test, line int, printed string) {
	if printed != "" {
		test.name(printed)
	}
	if len(r.tests) < 2*maxUnnamed {
		r.tests = append(r.tests, listedTest{test, line, printed})
	}
}

func (r *pytestRun) resolveIDs() {
	for _, test := range r.tests {
		if test.printed != "" {
			test.ID = r.folders.id(test.printed)
		}
	}
}

// withdrawFailures withdraws the failures from the line first on, which were a test's output or have been run again.
func (r *pytestRun) withdrawFailures(first int) {
	for _, test := range r.tests {
		test.Recovered = test.Recovered || test.line >= first
	}
}

// newTest reads a block's title, such as "ERROR at setup of TestCart.test_total[0]".
func (r *pytestRun) newTest(title string, line int) *Test {
	r.blocks++
	test := &Test{}
	r.list(test, line, "")
	if file, ok := strings.CutPrefix(title, "ERROR collecting "); ok {
		if file == "test session" || isWorker(file) {
			return nil
		}
		test.name(file)
		return test
	}
	status := "FAILED"
	for _, phase := range [...]string{"ERROR at setup of ", "ERROR at teardown of "} {
		if name, ok := strings.CutPrefix(title, phase); ok {
			title, status = name, "ERROR"
		}
	}
	test.ID = localID(title)
	if len(r.unnamed) < maxUnnamed {
		r.unnamed = append(r.unnamed, unnamedTest{test.ID, status, test})
	}
	return test
}

// localID turns a block's title into the part of the test's id after its file.
func localID(title string) string {
	if name, ok := strings.CutPrefix(title, "[doctest] "); ok {
		return name
	}
	name, parameters, found := strings.Cut(title, "[")
	if strings.HasSuffix(name, ".py") || strings.ContainsAny(name, `/\`) {
		return title
	}
	name, _, isSubtest := strings.Cut(name, " ")
	if name = strings.ReplaceAll(name, ".", "::"); found && !isSubtest {
		name += "[" + parameters
	}
	return name
}

// readOneLiner reads a line of the style --tb=line, and says which rules may see it.
// Since pytest 9 the message and the captured output come before the failure's own line.
func (r *pytestRun) readOneLiner(at *Cursor) Region {
	file, line, msg, ok := wording.CutLocation(at.Text)
	if r.oneLiner = !ok && (r.oneLiner || isGutter(at.Text)); r.oneLiner {
		return Output
	}
	if !ok {
		return InSite
	}
	site := &Site{Kind: TestFailure, First: at.Number, Stream: at.Stream, Test: r.newTest("", at.Number)}
	site.setHead(at.Line, msg)
	site.Rows[0].Matchable = !comparesValues(msg)
	site.locate(r.folders.file(file), line)
	r.log.Add(site)
	return InSite
}

// readSummary reads "FAILED id - message". It completes a block's id, or stands in for the block.
func (r *pytestRun) readSummary(at *Cursor) {
	status, rest := cutStatus(at.Text)
	if status != "FAILED" && status != "ERROR" {
		if !strings.HasPrefix(at.Text, "!") {
			r.log.Mark(at.Number, Quoted)
		}
		return
	}
	if r.listed++; r.complete(status, rest) {
		r.log.Mark(at.Number, Quoted)
		return
	}
	id := pytestID(rest)
	msg := strings.TrimPrefix(rest[len(id):], " - ")
	site := &Site{Kind: TestFailure, First: at.Number, Stream: at.Stream, Test: &Test{}, NoMessage: msg == ""}
	r.list(site.Test, at.Number, id)
	site.setHead(at.Line, msg)
	site.Rows[0].Matchable = msg != "" && !comparesValues(msg)
	r.log.Add(site)
	r.log.Mark(at.Number, InSite)
}

// cutStatus splits a line of the summary. A subtest's, "SUBFAILED[label] (i=1) id", counts as its test's.
func cutStatus(text string) (status, rest string) {
	if before, _, ok := strings.Cut(text, "::"); ok && strings.Contains(before, "SUBFAIL") {
		return "FAILED", text[strings.LastIndexByte(before, ' ')+1:]
	}
	status, rest, _ = strings.Cut(text, " ")
	return status, rest
}

// complete gives a listed id to its block, and reports whether the failure had one.
func (r *pytestRun) complete(status, listed string) bool {
	file, local, inFile := strings.Cut(listed, "::")
	if !inFile || strings.Contains(file, " - ") {
		return r.blocks > 0 // a file that could not be collected
	}
	near := r.unnamed[:min(len(r.unnamed), searchDepth)]
	id := pytestID(listed)
	i := slices.IndexFunc(near, func(u unnamedTest) bool {
		return u.status == status && (local == u.name || strings.HasPrefix(local, u.name+" - "))
	})
	if i >= 0 {
		id = file + "::" + near[i].name
	} else {
		i = slices.IndexFunc(r.unnamed, func(u unnamedTest) bool { return u.status == status })
	}
	if i < 0 {
		return false
	}
	r.list(r.unnamed[i].test, 0, id)
	copy(r.unnamed[1:i+1], r.unnamed[:i])
	r.unnamed = r.unnamed[1:]
	return true
}

// pytestID cuts the message from an id, whose parameters may hold " - " too.
func pytestID(listed string) string {
	id, _, _ := strings.Cut(listed, " - ")
	if !strings.Contains(id, "[") {
		return id
	}
	for end := 0; ; end++ {
		next := strings.Index(listed[end:], "] - ")
		if next < 0 {
			return listed
		}
		if end += next; strings.Count(listed[:end], "[") <= strings.Count(listed[:end], "]")+1 {
			return listed[:end+1]
		}
	}
}
