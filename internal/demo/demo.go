// Package demo sets up a made-up project on the stand-ins for GitHub and Jenkins.
package demo

import (
	"crypto/rand"
	_ "embed"

	"github.com/citriage/citriage/internal/demo/standin"
	"github.com/citriage/citriage/internal/settings"
)

var (
	//go:embed logs/jenkins-failed.log
	jenkinsFailed string
	//go:embed logs/jenkins-passed.log
	jenkinsPassed string
	//go:embed logs/actions-failed.log
	actionsFailed string
)

// Services is the two stand-ins, running on loopback.
type Services struct {
	GitHub  *standin.GitHub
	Jenkins *standin.Jenkins
}

// Start starts the stand-ins, empty.
func Start() (*Services, error) {
	gitHub, err := standin.StartGitHub()
	if err != nil {
		return nil, err
	}
	jenkins, err := standin.StartJenkins()
	if err != nil {
		gitHub.Close()
		return nil, err
	}
	return &Services{gitHub, jenkins}, nil
}

// Close stops the stand-ins.
func (s *Services) Close() {
	s.GitHub.Close()
	s.Jenkins.Close()
}

// Settings are those of a server on free loopback ports that talks to the stand-ins alone.
func (s *Services) Settings(database string) settings.Settings {
	chosen := settings.Defaults()
	chosen.Listen, chosen.AdminListen, chosen.Database = "127.0.0.1:0", "127.0.0.1:0", database
	chosen.GitHubAPIURL, chosen.GitHubToken, chosen.WebhookSecret = s.GitHub.APIURL, standin.Token, rand.Text()
	chosen.Jenkins = []settings.Jenkins{{URL: s.Jenkins.URL, User: standin.JenkinsUser, Token: standin.JenkinsToken}}
	chosen.LogLevel = "warning"
	return chosen
}

// FailingPR opens a pull request from a fork. Its change breaks the Jenkins job,
// and an Actions job fails on it just as on the base branch.
func (s *Services) FailingPR() *standin.PR {
	repo := s.GitHub.Repo("acme/widgets")
	base := repo.Commit(standin.DefaultBranch, standin.Files{"widgets/geometry.py": "", "tests/test_geometry.py": "", "docs/Makefile": ""})
	pr := repo.OpenPR(standin.NewPR{Number: 7, Fork: true, Changes: standin.Files{
		"widgets/geometry.py": "def outline(part):\n    from shapely import Polygon\n",
	}})

	onMain := s.Jenkins.Add(standin.Build{
		Job: "widgets/main", Number: 212, Result: "SUCCESS", Plugin: standin.BranchSource, Repo: repo.Name, SHA: base, Log: jenkinsPassed,
	})
	repo.SetStatus(base, standin.CommitStatus{Context: "jenkins/branch", State: "success", URL: onMain.URL() + "display/redirect"})
	onPR := s.Jenkins.Add(standin.Build{
		Job: "widgets/PR-7", Number: 3, Plugin: standin.BranchSource, Repo: repo.Name, SHA: pr.Head(), BaseSHA: base, Log: jenkinsFailed,
	})
	repo.SetStatus(pr.Head(), standin.CommitStatus{Context: "jenkins/pr-merge", State: "error", URL: onPR.URL() + "display/redirect"})

	docs := standin.ActionsJob{Name: "docs", Event: "push", Conclusion: "failure", Log: actionsFailed, Steps: []standin.Step{
		{Name: "Check out", Conclusion: "success"}, {Name: "Fetch the theme", Conclusion: "failure"},
	}}
	repo.SetActionsJob(base, docs)
	docs.Event = "pull_request"
	repo.SetActionsJob(pr.Head(), docs)
	repo.SetActionsJob(pr.Head(), standin.ActionsJob{Name: "package", Conclusion: "success"})
	return pr
}
