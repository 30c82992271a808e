package web

import (
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
)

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
