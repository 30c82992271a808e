package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/citriage/citriage/internal/bot"
	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/rule/layer"
	"github.com/citriage/citriage/internal/service"
	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/service/jenkins"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/text/display"
	"github.com/citriage/citriage/triage"
)

// analysis is one run of `citriage analyze`.
type analysis struct {
	process
	failed    bool
	job       string
	format    string
	loadRules ruleLoader

	settings settings.Settings
	rules    layer.Stack
	progress *progress
}

func analyzeCommand(proc process) *cobra.Command {
	a := analysis{process: proc}
	cmd := &cobra.Command{
		Use:   "analyze FILE|URL|-",
		Short: "Explain why the build in a log failed",
		Long: `Explain why the build in a log failed.

The log is a file (plain or gzip), "-" for standard input, the URL of a Jenkins
build or an Actions job, or the URL of any other log. A Jenkins build is followed
to its failing children. Credentials go only to the servers that they are set for.

The exit status is 0 also when the log shows a failure.`,
		Example: `  citriage analyze console.log
  tox 2>&1 | citriage analyze --format json -
  citriage analyze https://jenkins.example.com/job/widgets/job/PR-7/3/`,
		Args: oneArgument("a log: a file, a URL, or - for standard input"),
		RunE: func(cmd *cobra.Command, args []string) error { return a.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&a.failed, "failed", false, "the build is known to have failed, whether or not the log says so")
	flags.StringVar(&a.job, "job", "", "the job's `name`, for rules with when.jobs")
	flags.StringVar(&a.format, "format", "text", "output `format`: text, json or markdown")
	a.loadRules = addRulesFlags(cmd, proc, settings.ForClients)
	return cmd
}

func oneArgument(what string) cobra.PositionalArgs {
	return func(_ *cobra.Command, args []string) error {
		if len(args) != 1 {
			return fmt.Errorf("got %s, but want one, %s", display.Count(len(args), "argument"), what)
		}
		return nil
	}
}

// collectLessOften suits the garbage collector to a short run with a small heap, unless the user has tuned it.
func collectLessOften() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(600)
		debug.SetMemoryLimit(40 << 20)
	}
}

func (a *analysis) run(cmd *cobra.Command, source string) (err error) {
	write, known := map[string]func([]ci.Log) error{"text": a.writeText, "json": a.writeJSON, "markdown": a.writeMarkdown}[a.format]
	if !known {
		return usageError{fmt.Errorf("--format %q: use text, json or markdown", a.format)}
	}
	collectLessOften()
	if a.rules, a.settings, err = a.loadRules(); err != nil {
		return err
	}
	a.progress = newProgress(a.process)
	read := a.readFile
	if strings.HasPrefix(source, "http://") || strings.HasPrefix(source, "https://") {
		read = a.readURL
	}
	logs, err := read(cmd.Context(), source)
	a.progress.erase()
	switch {
	case cmd.Context().Err() != nil:
		return errors.New("interrupted")
	case err != nil:
		return err
	}
	return write(logs)
}

// interruptible keeps a read from a terminal or a quiet pipe from outlasting ctx.
func interruptible(ctx context.Context, in io.Reader) io.ReadCloser {
	piped, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, in)
		writer.CloseWithError(err)
	}()
	return piped
}

// openLog opens a file, or standard input for "-". size is zero if it is not known.
func openLog(ctx context.Context, proc process, path string) (log io.ReadCloser, size int64, err error) {
	if path == "-" {
		return interruptible(ctx, proc.stdin), 0, nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, 0, fmt.Errorf("%s is a folder: name one log in it", path)
	} else if err == nil {
		size = info.Size()
	}
	log, err = os.Open(path)
	return log, size, err
}

func (a *analysis) readFile(ctx context.Context, path string) ([]ci.Log, error) {
	log, size, err := openLog(ctx, a.process, path)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	if path == "-" {
		path = "standard input"
	}
	return a.analyze(ctx, path, log, size)
}

func (a *analysis) analyze(ctx context.Context, name string, log io.Reader, size int64) ([]ci.Log, error) {
	compiled, err := a.rules.Compile(a.settings.Secrets())
	if err != nil {
		return nil, err
	}
	options := triage.Options{Failed: a.failed, MaxBytes: a.settings.MaxLogBytes}
	if a.job != "" {
		options.Jobs = []string{a.job}
	}
	a.progress.total = size
	report, err := compiled.Analyze(ctx, a.progress.watch(log), options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return []ci.Log{{Report: report}}, nil
}

func (a *analysis) readURL(ctx context.Context, link string) ([]ci.Log, error) {
	address, err := url.Parse(link)
	if err != nil {
		return nil, usageError{fmt.Errorf("the URL is not valid: %w", errors.Unwrap(err))}
	}
	name := address.Scheme + "://" + address.Host + address.EscapedPath()
	ctx, cancel := context.WithTimeout(ctx, a.settings.JobTimeout)
	defer cancel()
	config, err := botConfig(a.settings, warningsTo(a.stderr, a.settings))
	if err != nil {
		return nil, err
	}
	if _, _, isActions := github.ParseJobURL(link); isActions {
		if err := a.settings.CheckGitHub(); err != nil {
			return nil, usageError{fmt.Errorf("GitHub gives no log without credentials: %w", err)}
		}
	} else if !jenkins.IsBuildURL(link) {
		return a.download(ctx, name, link)
	}
	result, err := bot.New(config).ReadBuild(ctx, bot.BuildRequest{URL: link, Job: a.job, Rules: a.rules, Watch: a.progress.watch})
	if errors.Is(err, ci.ErrNotFound) && jenkins.IsBuildURL(link) && !strings.HasSuffix(address.Path, "/") {
		// An archive of logs may keep Jenkins' paths, and has no API.
		if logs, err := a.download(ctx, name, link); err == nil {
			return logs, nil
		}
	}
	switch {
	case errors.Is(err, ci.ErrUnfinished):
		return nil, fmt.Errorf("%s: the build has not finished; try again when it has", name)
	case errors.Is(err, ci.ErrDenied) && jenkins.IsBuildURL(link) && !config.Jenkins.Knows(link):
		return nil, fmt.Errorf("%s: %w\nTo log in, set CITRIAGE_JENKINS_URL, CITRIAGE_JENKINS_USER and CITRIAGE_JENKINS_TOKEN", name, err)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return result.Logs, nil
}

// download reads any other URL, with none of the settings' credentials.
func (a *analysis) download(ctx context.Context, name, link string) ([]ci.Log, error) {
	const server = service.Name("the server")
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil {
		return nil, usageError{err}
	}
	response, err := (&http.Client{Transport: service.NewTransport(server)}).Do(request)
	if err != nil {
		// The outer error repeats the URL, whose query may be a secret.
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s: the server answered %s", name, response.Status)
	}
	return a.analyze(ctx, name, response.Body, max(response.ContentLength, 0))
}
