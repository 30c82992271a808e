package rule

import "testing"

func TestFill(t *testing.T) {
	captures := map[string]string{"name": "yaml", "trick": "{{name}}"}
	for template, want := range map[string]string{
		"Missing `{{name}}`, {{ name }}":  "Missing `yaml`, yaml",
		"{{trick}}":                       "{{name}}",
		"Missing module `{{none}}`":       "Missing module",
		"Host {{none}} is down":           "Host is down",
		"{{none}}: refused":               "refused",
		"Failed ({{none}}). Again":        "Failed. Again",
		"Run `pip install {{none}}` here": "Run `pip install ...` here",
		"${{ secrets.X }} and {{{name}}}": "${{ secrets.X }} and {yaml}",
	} {
		if got := Fill(template, captures); got != want {
			t.Errorf("%q gives %q, want %q", template, got, want)
		}
	}
}

func TestWhen(t *testing.T) {
	when := When{Jobs: []string{"*gpu*", "team/*"}, Repos: []string{"acme/*"}, Steps: []string{"py3*"}, Tests: []string{"tests/data/*.py"}}
	for name, c := range map[string]struct{ got, want bool }{
		"a star crosses the slash of a check's name": {when.AllowsJob([]string{"CI / gpu"}, "acme/shop"), true},
		"any of the job's names":                     {when.AllowsJob([]string{"ci", "team/shop"}, "Acme/Shop"), true},
		"a star stays in one folder of a path":       {when.AllowsJob([]string{"team/shop/main"}, "acme/shop"), false},
		"another repository":                         {when.AllowsJob([]string{"gpu"}, "other/shop"), false},
		"an unknown job":                             {when.AllowsJob(nil, "acme/shop"), false},
		"a test by its file":                         {when.AllowsSite("py312", "tests/data/test_a.py::test_b[x/y]"), true},
		"another step":                               {when.AllowsSite("lint", "tests/data/test_a.py::test_b"), false},
		"outside a test":                             {when.AllowsSite("py312", ""), false},
		"no limits":                                  {When{}.AllowsJob(nil, "") && When{}.AllowsSite("", ""), true},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v", name, c.got)
		}
	}
}
