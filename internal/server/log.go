package server

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strconv"

	"github.com/sirupsen/logrus"
	logrusslog "github.com/sirupsen/logrus/hooks/slog"

	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/text/redact"
)

// NewLogger returns a logger that redacts secrets. An entry with the context of a
// piece of work also gets that work's delivery, repository and pull request.
func NewLogger(given settings.Settings, out io.Writer) *logrus.Logger {
	log := logrus.New()
	log.SetOutput(out)
	if level, err := logrus.ParseLevel(given.LogLevel); err == nil {
		log.SetLevel(level)
	}
	// With colours, logrus would print a message's control characters as they are.
	log.SetFormatter(&logrus.TextFormatter{FullTimestamp: true, DisableColors: true})
	if given.LogFormat == "json" {
		log.SetFormatter(&logrus.JSONFormatter{DisableHTMLEscape: true})
	}
	log.AddHook(logHook{redact.New(given.Secrets(), nil)})
	return log
}

type logHook struct{ redactor *redact.Redactor }

func (logHook) Levels() []logrus.Level { return logrus.AllLevels }

func (h logHook) Fire(entry *logrus.Entry) error {
	if entry.Context != nil {
		addWork(entry.Context, entry.Data)
	}
	entry.Message = h.redactor.String(entry.Message)
	for name, value := range entry.Data {
		switch value.(type) {
		case bool, int, int64, float64:
		default:
			entry.Data[name] = h.redactor.String(fmt.Sprint(value))
		}
	}
	return nil
}

func addWork(ctx context.Context, fields logrus.Fields) {
	claim, ok := claimOf(ctx)
	if !ok {
		return
	}
	fields["work"] = claim.Kind
	if claim.Delivery != "" {
		fields["delivery"] = claim.Delivery
	}
	if claim.Repo != "" {
		fields["repo"] = claim.Repo
	}
	if claim.Kind == queue.Commit {
		fields["sha"] = claim.Subject
	} else if number, err := strconv.Atoi(claim.Subject); err == nil {
		fields["pr"] = number
	}
}

// libraryLog hides what libraries tell of their normal running, at every level but trace.
func libraryLog(log *logrus.Logger) *slog.Logger {
	return slog.New(logrusslog.NewHandler(log, &logrusslog.HandlerOptions{LevelMapper: func(level slog.Level) logrus.Level {
		if level < slog.LevelWarn {
			return logrus.TraceLevel
		}
		return logrusslog.SlogLevel(level).Level()
	}}))
}
