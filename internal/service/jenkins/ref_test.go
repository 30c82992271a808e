package jenkins

import (
	"fmt"
	"net/url"
	"path"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/e2e/proptest"
	"github.com/citriage/citriage/internal/settings"
)

const blue = "blue/organizations/jenkins/"

var shapes = map[string]string{
	"job/pr/7/":                                        "pr",
	"job/pr/7":                                         "pr",
	"job/pr/7/console":                                 "pr",
	"job/pr/7/consoleFull#L10":                         "pr",
	"/job/pr//7/testReport/junit/x=1/":                 "pr",
	"job/pr/7/display/redirect?page=tests":             "pr",
	"view/All/job/pr/7/":                               "pr",
	"me/my-views/view/all/job/pr/7/":                   "pr",
	"job/acme/job/w/job/PR-1/7/display/redirect":       "acme/w/PR-1",
	"job/acme/job/w/view/change-requests/job/PR-1/7/":  "acme/w/PR-1",
	"job/acme/job/w/job/PR-1/7/pipeline-console/?id=4": "acme/w/PR-1",
	"job/acme/job/w/job/feature%252Fx/7/":              "acme/w/feature%2Fx",
	"job/acme/job/w/job/feature%2Fx/7/":                "acme/w/feature%2Fx",
	"job/my%20job%20%C3%A9/7/":                         "my job é",
	"job/my job é/7/":                                  "my job é",
	"job/job/job/8/7/":                                 "job/8",
	"job/m/os=linux,py=3.12/7/console":                 "m/os=linux,py=3.12",
	"job/m/7/os=linux,py=3.12/":                        "m/os=linux,py=3.12",
	"job/m/./os=linux,py=3.12/7/":                      "m/os=linux,py=3.12",
	"job/m/os%3Dlinux%2Cpy%3D3.12/7/":                  "m/os=linux,py=3.12",
	blue + "pr/detail/pr/7/pipeline":                   "pr",
	blue + "acme%2Fw/detail/PR-1/7/tests":              "acme/w/PR-1",
	blue + "acme%2Fw/detail/feature%2Fx/7/":            "acme/w/feature%2Fx",
	blue + "acme%2Fw/detail/feature%252Fx/7/":          "acme/w/feature%2Fx",
	blue + "acme%2Fw/detail/w/7/pipeline/12":           "acme/w/w",
}

func TestEveryURLShapeLeadsToItsLog(t *testing.T) {
	w := newWorld(t)
	runs := map[string]*standin.Run{}
	for _, job := range shapes {
		if b := (standin.Build{Job: job, Number: 7, Log: "log of " + job}); runs[job] == nil {
			if config, isMatrix := strings.CutPrefix(job, "m/"); isMatrix {
				b.Parent, b.Config = w.add(standin.Build{Job: "m", Number: 7}), config
			}
			runs[job] = w.add(b)
		}
	}
	for shape, job := range shapes {
		build := w.build(w.URL + shape)
		same(t, []string{build.Job, build.URL, build.Key}, []string{job, runs[job].URL(), w.build(runs[job].URL()).Key})
		same(t, w.read(w.client(), build)[0].text, "log of "+job+"\nFinished: FAILURE\n")
		same(t, IsBuildURL(w.URL+shape), true)
	}
}

func TestLinksToNoBuild(t *testing.T) {
	w := newWorld(t)
	for _, shape := range []string{"", "job/pr/", "job/pr/display/redirect", "job/pr/0/", "job/pr/99999999999/", "script", blue + "pr/activity"} {
		w.refuses(w.URL+shape, ci.ErrNotFound)
		same(t, IsBuildURL(w.URL+shape), false)
	}
	same(t, len(w.Requests("")), 0)
	for _, link := range []string{"build.log", "https://github.example/a/b/actions/runs/1/job/2", w.URL + "job/pr/7/artifact/out.log"} {
		same(t, IsBuildURL(link), false)
	}
}

func offline(t interface{ Fatal(...any) }) *Client {
	c, err := New([]settings.Jenkins{{URL: "https://ci.example/jenkins"}})
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAnyJobNameSurvivesItsURL(t *testing.T) {
	name := rapid.StringOfN(rapid.RuneFrom([]rune("ajob17 .,=%2F+&é»'\"<(")), 1, 8, -1).Filter(isName)
	proptest.Check(t, func(t *rapid.T) {
		want := ref{job: rapid.SliceOfN(name, 1, 4).Draw(t, "job"), run: fmt.Sprint(rapid.IntRange(1, 1e6).Draw(t, "run"))}
		_, refs, err := offline(t).locate("https://ci.example/jenkins/"+want.path(), false)
		if err != nil || refs[0].jobName() != want.jobName() || refs[0].run != want.run {
			t.Fatalf("%s was read as %v, %v", want.path(), refs, err)
		}
	})
}

// FuzzLocate checks that whatever a link holds, what is asked for is a build below the root.
func FuzzLocate(f *testing.F) {
	for shape := range shapes {
		f.Add("https://ci.example/jenkins/" + shape)
	}
	f.Add("https://ci.example/jenkins/job/%2e%2e/..;/1/a=%2F..%2F/")
	c := offline(f)
	f.Fuzz(func(t *testing.T, link string) {
		IsBuildURL(link)
		s, refs, err := c.locate(link, false)
		if err != nil {
			return
		}
		for _, at := range refs {
			asked, err := url.Parse(s.reach.text + at.path())
			succeed(t, err)
			if asked.Host != "ci.example" || !strings.HasPrefix(asked.Path, "/jenkins/job/") || path.Clean(asked.Path)+"/" != asked.Path ||
				asked.RawQuery+asked.Fragment != "" || strings.ContainsAny(asked.Path, `;\`) {
				t.Fatalf("%q leads to %s", link, asked)
			}
			if _, again, err := c.locate(asked.String(), false); len(link) < 500 && (err != nil || again[0].path() != at.path()) {
				t.Fatalf("%s is read back as %v, %v", asked, again, err)
			}
		}
	})
}
