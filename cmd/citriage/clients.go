package main

import (
	"io"

	"github.com/sirupsen/logrus"

	"github.com/citriage/citriage/internal/bot"
	"github.com/citriage/citriage/internal/service/github"
	"github.com/citriage/citriage/internal/service/jenkins"
	"github.com/citriage/citriage/internal/settings"
	"github.com/citriage/citriage/internal/text/redact"
)

// botConfig makes the clients that the settings describe. The bot it is for has no store yet.
func botConfig(s settings.Settings, log *logrus.Logger) (bot.Config, error) {
	config := bot.Config{Settings: s, Log: log, Version: version()}
	var err error
	if config.GitHub, err = github.New(s); err != nil {
		return config, usageError{err}
	}
	if config.Jenkins, err = jenkins.New(s.Jenkins); err != nil {
		return config, usageError{err}
	}
	return config, nil
}

// warningsTo returns the log of a command that runs once: a plain line for each warning.
func warningsTo(out io.Writer, s settings.Settings) *logrus.Logger {
	return &logrus.Logger{Out: out, Level: logrus.WarnLevel, Formatter: warningFormat{redact.New(s.Secrets(), nil)}}
}

type warningFormat struct{ *redact.Redactor }

func (f warningFormat) Format(entry *logrus.Entry) ([]byte, error) {
	line := "citriage: " + entry.Message
	if err, has := entry.Data[logrus.ErrorKey].(error); has {
		line += ": " + err.Error()
	}
	return []byte(f.String(line) + "\n"), nil
}
