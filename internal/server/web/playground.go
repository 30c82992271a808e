package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/citriage/citriage/internal/ci"
	"github.com/citriage/citriage/internal/rule/draft"
	"github.com/citriage/citriage/internal/store/stats"
)

const (
	maxTrials = 3
	// trialTime bounds the wait for a turn, the upload and the analysis together.
	trialTime = time.Minute
)

type playgroundPage struct {
	frame
	form
	outcome
	// Layers names the files in force below the page's own rules.
	Layers []string
	// From is the recorded failure whose excerpt the page began with.
	From *stats.Occurrence
	// Drafted is set where Rules gained a rule. Undrafted says why they did not.
	Drafted   bool
	Undrafted string
}

func (p playgroundPage) template() string {
	if p.partial {
		return "outcome"
	}
	return "playground.html"
}

// MaxUpload is the largest form, in bytes.
func (playgroundPage) MaxUpload() int { return maxForm }

// openPlayground starts empty, or with a cause's excerpt and, if asked, a rule for it.
func (d *dashboard) openPlayground(r *http.Request, f frame) (content, error) {
	page := playgroundPage{frame: f.named("playground", "Playground")}
	var failure *draft.Failure
	if f.ID != "" {
		cause, err := d.readCause(r, f)
		if err != nil {
			return nil, err
		}
		page.From, page.Repo, page.Job = &cause.Latest, cause.Latest.Repo, cause.Latest.Name
		var log strings.Builder
		for _, line := range cause.Latest.Finding.Excerpt {
			log.WriteString(line.Text + "\n")
		}
		page.Log = log.String()
		if r.URL.Query().Has("draft") && cause.Line != "" {
			failure = &draft.Failure{Line: ci.CauseLine(cause.Latest.Finding), Category: cause.Category}
		}
	}
	return d.inTurn(r, func(ctx context.Context) (content, error) { return d.play(ctx, page, failure) })
}

func (d *dashboard) runPlayground(r *http.Request, f frame) (content, error) {
	return d.inTurn(r, func(ctx context.Context) (_ content, err error) {
		page := playgroundPage{frame: f.named("playground", "Playground")}
		if page.form, err = readForm(r); err != nil {
			return nil, err
		}
		if page.Repo, err = stats.FindRepo(f.Repos, page.repo); err != nil {
			return nil, refuse(http.StatusBadRequest, "Unknown repository: %v.", err)
		}
		return d.play(ctx, page, nil)
	})
}

func (d *dashboard) inTurn(r *http.Request, work func(context.Context) (content, error)) (content, error) {
	ctx, cancel := context.WithTimeout(r.Context(), d.trialTime)
	defer cancel()
	if !d.trials.TryAcquire(1) && d.trials.Acquire(ctx, 1) != nil {
		return nil, refuse(http.StatusServiceUnavailable, "The playground is busy with %d other logs. Try again.", maxTrials)
	}
	defer d.trials.Release(1)
	page, err := work(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = refuse(http.StatusUnprocessableEntity, "This took too long. Try a shorter log or simpler patterns, or run citriage analyze.")
	}
	return page, err
}

// play adds a draft for the failure, or for the form's line, and tries the rules.
func (d *dashboard) play(ctx context.Context, page playgroundPage, failure *draft.Failure) (content, error) {
	base, err := d.rulesInForce(ctx, page.Repo)
	if err != nil {
		return nil, err
	}
	in := input{settings: d.Settings, base: base, repo: page.Repo, job: page.Job, log: page.logText()}
	if page.draftLine > 0 {
		failure = new(in.failureAt(ctx, page.Rules, page.draftLine))
	}
	if failure != nil {
		page.Rules, page.Undrafted = addDraft(base, page.Rules, *failure)
		page.Drafted = page.Undrafted == ""
	}
	page.Layers = base.names
	if page.outcome, err = in.run(ctx, page.Rules); page.FileName != "" && page.Lines == 0 && page.Refused == "" {
		page.Refused = "The log is empty."
	}
	return page, err
}

// maxForm bounds a whole form, and so a log as it is sent.
const maxForm = 32 << 20

// form is what the playground is given. None of it is stored.
type form struct {
	Log, Rules, Job string
	repo            string
	// FileName is set where upload takes the place of Log.
	FileName, upload string
	// draftLine is the line to draft a rule from, or zero.
	draftLine int
	// partial asks for the outcome alone, as the page's script keeps the fields.
	partial bool
}

func (f form) logText() string {
	if f.FileName != "" {
		return f.upload
	}
	return f.Log
}

// readForm reads in memory: the standard way would write a large upload to disk.
func readForm(r *http.Request) (f form, err error) {
	r.Body = http.MaxBytesReader(nil, r.Body, maxForm)
	parts, err := r.MultipartReader()
	if err != nil {
		return f, refuse(http.StatusUnsupportedMediaType, "Send the form as multipart/form-data.")
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a form that was cut short.
			return f, nil
		}
		var value strings.Builder
		if err == nil {
			_, err = io.Copy(&value, part)
		}
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return f, refuse(http.StatusRequestEntityTooLarge,
				"The playground takes up to %d MiB. Compress the log with gzip, or run citriage analyze on it.", maxForm>>20)
		} else if err != nil {
			return f, refuse(http.StatusBadRequest, "The form did not arrive whole. Send it again.")
		}
		f.set(part.FormName(), part.FileName(), value.String())
	}
}

func (f *form) set(name, fileName, value string) {
	switch name {
	case "log":
		f.Log = value
	case "file":
		f.FileName, f.upload = fileName, value
	case "rules":
		// Browsers send a text area's line ends as CRLF.
		f.Rules = strings.ReplaceAll(value, "\r\n", "\n")
	case "job":
		f.Job = strings.TrimSpace(value)
	case "repo":
		f.repo = value
	case "draft":
		f.draftLine, _ = strconv.Atoi(value)
	case "partial":
		f.partial = true
	}
}
