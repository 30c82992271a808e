package bot

import (
	"context"
	"strings"
	"testing"

	"github.com/sirupsen/logrus/hooks/test"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/demo"
	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/service/jenkins"
)

// The tests here need to step in between two of the bot's actions. Package e2e has the others.

const demoRepo = ci.Repo("acme/widgets")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func demoBot(t *testing.T) (*Bot, *demo.Services, *standin.PR) {
	services := must(demo.Start())
	t.Cleanup(services.Close)
	s := services.Settings("")
	log, _ := test.NewNullLogger()
	return New(Config{Settings: s, GitHub: must(github.New(s)), Jenkins: must(jenkins.New(s.Jenkins)), Log: log}), services, services.FailingPR()
}

func TestSlowLogDoesNotHoldBackTheFirstComment(t *testing.T) {
	b, services, pr := demoBot(t)
	services.Jenkins.Inject(standin.Fault{Kind: standin.Stall})
	ctx, stop := context.WithCancel(t.Context())
	b.earlyCommentDelay, b.OnComment = 0, func(context.Context, string) { stop() }
	if _, err := b.Refresh(ctx, demoRepo, pr.Number); err == nil {
		t.Error("a refresh that was cut short reports no error")
	}
	if comments := pr.BotComments(); len(comments) != 1 || !strings.Contains(comments[0].Body, "log still to be read") {
		t.Errorf("comments: %v", comments)
	}
}

func TestNothingIsSaidOfACommitThatIsNoLongerTheHead(t *testing.T) {
	b, _, pr := demoBot(t)
	draft := must(b.Draft(t.Context(), must(b.GitHub.PR(t.Context(), demoRepo, pr.Number)), nil))
	pr.Push(nil)
	if err := draft.Post(t.Context()); err != nil || len(pr.BotComments()) > 0 || !strings.Contains(draft.Body(), "CI failed") {
		t.Errorf("error %v, comments %v", err, pr.BotComments())
	}
}

func TestRuleSetIsCompiledOnceForAllRepositories(t *testing.T) {
	b, services, _ := demoBot(t)
	compiled := func(repo, text string) *ruleSet {
		services.GitHub.Repo(repo).Commit("main", standin.Files{rulePaths[0]: text})
		return must(b.compile(t.Context(), must(b.loadLayers(t.Context(), ci.Repo(repo), ""))))
	}
	first := compiled("acme/a", "version: 1\n")
	if compiled("acme/b", "version: 1\n") != first || compiled("acme/b", "version: 1\nignore: [{text: noise}]\n") == first {
		t.Error("the cache does not go by the files' content")
	}
}
