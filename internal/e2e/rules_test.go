package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/citriage/citriage/internal/demo/standin"
)

const brokenRule = "rules:\n  - id: private-name\n    patern: x\n"

func retitle(title string) string {
	return "version: 1\nrules: [{id: dataset-missing, title: " + title + "}]"
}

func TestLaterLayersWin(t *testing.T) {
	w := newWorld(t)
	folder := w.file("site.yaml", "version: 1\n"+datasetRule)
	w.env["CITRIAGE_RULES"] = filepath.Dir(folder)
	pr := w.failedPR(datasetLog)
	w.expect(pr, "Dataset criteo is not mounted")
	for _, layer := range []struct {
		title string
		put   func(text string)
	}{
		{"By the server", func(text string) {
			if err := os.WriteFile(filepath.Join(filepath.Dir(folder), "zone.yaml"), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
		}},
		{"By the owner", func(text string) { w.gh.Repo("acme/.github").Commit("main", standin.Files{rulePath: text}) }},
		{"By the repository", func(text string) { w.repo.Commit("main", standin.Files{".github/triage.yml": text}) }},
	} {
		layer.put(retitle(layer.title))
		w.say(pr, "alice", "/triage")
		w.expect(pr, layer.title)
	}
}

func TestFirstRuleFileAppliesToTheNextTriage(t *testing.T) {
	for path, byPullRequest := range map[string]bool{rulePath: false, ".github/triage.yml": true} {
		t.Run(path, func(t *testing.T) {
			w := newWorld(t)
			pr := w.failedPR(datasetLog)
			files := standin.Files{path: "version: 1\n" + datasetRule}
			if byPullRequest {
				w.expect(w.repo.OpenPR(standin.NewPR{Changes: files}), "Rule change")
			}
			w.repo.Commit("main", files)
			w.fail(pr, datasetLog)
			w.expect(pr, "Dataset criteo is not mounted")
		})
	}
}

func TestOwnersFirstRuleFileAppliesToTheNextCommit(t *testing.T) {
	w := newWorld(t)
	pr := w.failedPR(datasetLog)
	w.gh.Repo("acme/.github").Commit("main", standin.Files{rulePath: "version: 1\n" + datasetRule})
	pr.Push(nil)
	w.fail(pr, datasetLog)
	w.expect(pr, "Dataset criteo is not mounted")
}

func TestHiddenExcerptsHoldInLaterLayers(t *testing.T) {
	w := newWorld(t)
	w.gh.Repo("acme/.github").Commit("main", standin.Files{rulePath: "version: 1\ncomment: {excerpts: false}"})
	w.setRules("comment: {excerpts: true, contact: '@acme/ci'}")
	pr := w.openPR("alice")
	w.build(pr, standin.Build{Log: moduleLog, Tests: []standin.TestCase{{Class: "shop.Cart", Name: "total", Message: "AssertionError: apples"}}})
	hidden := []string{"python-missing-module", "!shapely", "!py312", "!test_geo", "!shop.Cart", "!apples"}
	w.expect(pr, append(hidden, "@acme/ci")...)
	w.holds(w.say(pr, "alice", "/triage explain"), hidden...)
}

func TestBrokenFileFallsBackOnItsLastGoodVersion(t *testing.T) {
	w := newWorld(t)
	w.setRules(datasetRule + "redact: [{text: criteo}]")
	pr := w.failedPR(datasetLog)
	w.setRules(brokenRule)
	w.server.Stop()
	w.server = w.server.Again()
	w.fail(pr, datasetLog)
	w.expect(pr, "is not mounted", "!criteo", "is broken at line", "last good version")
}

func TestBrokenFileWithNoGoodVersionTurnsExcerptsAndRetriesOff(t *testing.T) {
	w := newWorld(t)
	owners := w.gh.Repo("acme/.github")
	owners.MakePrivate()
	owners.Commit("main", standin.Files{rulePath: "version: 1\nprivate_key_name: 1\n"})
	w.setRules(retryAtOnce)
	pr := w.failedPR(dnsLog)
	w.expect(pr, "name-resolution", "is broken at line 2", "excerpts and automatic retries are off", "!mirror.example.com", "!private_key_name")
	equal(w, "builds started", len(w.jenkins.Triggers()), 0)
}

func TestRulesThatCannotBeFetchedTurnNoProtectionOff(t *testing.T) {
	w := newWorld(t)
	w.setRules("comment: {excerpts: false}")
	w.gh.Inject(standin.Fault{Kind: standin.Status, On: "widgets/contents/", Status: 502, Times: 1})
	pr := w.failedPR(moduleLog)
	w.expect(pr, "python-missing-module", "!shapely")
	equal(w, "edits", pr.BotComments()[0].Edits, 0)
}

func (w *world) propose(author, text string) *standin.PR {
	return w.repo.OpenPR(standin.NewPR{Author: author, Fork: true, Changes: standin.Files{rulePath: "version: 1\n" + text}})
}

func TestRuleChangeIsReplayed(t *testing.T) {
	w := newWorld(t)
	changed, same := w.fail(w.openPR("alice"), datasetLog), w.fail(w.openPR("alice"), moduleLog)
	onMain := w.buildMain(standin.Build{Log: datasetLog})
	w.sync()
	pr := w.propose("maria", datasetRule)
	w.expect(pr, "loads and no example fails", "latest 3 failed jobs: 2 would read differently", changed.URL(), onMain.URL(),
		"would be `dataset-missing` (infrastructure, line 2)", "!"+same.URL())

	// Its own failure is read with the rules in force, and does not start the replay again.
	w.fail(pr, datasetLog)
	w.expect(pr, "CI failed", "2 would read differently", "!Dataset criteo")
	equal(w, "fetches", same.LogFetches(), 2)

	// Which rules match tells what a log holds.
	w.expect(w.propose("mallory", datasetRule), changed.URL(), "!"+onMain.URL())
	w.setRules("comment: {excerpts: false}")
	w.expect(w.propose("mallory", datasetRule), "were not replayed", "!"+changed.URL())
}

func TestReplayGoesOnWithoutALog(t *testing.T) {
	w := newWorld(t)
	w.failedPR(datasetLog)
	kept := w.fail(w.openPR("alice"), datasetLog)
	w.sync()
	w.jenkins.Inject(standin.Fault{Kind: standin.Status, Status: 502, On: "/PR-1/"})
	pr := w.propose("maria", datasetRule)
	w.expect(pr, "1 would read differently", "1 failed job could not be fetched again")
	w.say(pr, "maria", "/triage")
	equal(w, "fetches", kept.LogFetches(), 2)
}

func TestRuleChangeWithProblems(t *testing.T) {
	w := newWorld(t)
	pr := w.propose("alice", brokenRule)
	w.expect(pr, "❌ Rule change", "[line 4](", "#L4)", "patern", "once the file loads")
	pr.Push(standin.Files{rulePath: "version: 1\n" + strings.Replace(datasetRule, "[volume criteo", "[disk criteo", 1)})
	w.expect(pr, "has 1 problem", "[line 7](", "no past failure")

	w.setRules(datasetRule)
	w.fail(w.openPR("bob"), datasetLog)
	w.sync()
	w.expect(w.repo.OpenPR(standin.NewPR{Changes: standin.Files{rulePath: standin.Removed}}), "is removed", "was `dataset-missing`")
}
