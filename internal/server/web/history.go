package web

import (
	"cmp"
	"errors"
	"net/http"
	"strconv"

	"github.com/citriage/citriage/internal/queue"
	"github.com/citriage/citriage/internal/store/stats"
	"github.com/citriage/citriage/internal/text/display"
)

// How many rows a page shows.
const (
	topRows         = 10
	unexplainedRows = 50
	occurrenceRows  = 25
)

type overviewPage struct {
	frame
	stats.Overview
	Chart chart
	// Work is the first of Stuck.
	Work []queue.Failure
}

func (overviewPage) template() string { return "overview.html" }

func (d *dashboard) overview(r *http.Request, f frame) (content, error) {
	overview, err := stats.ReadOverview(r.Context(), d.Store, f.Period, topRows)
	if err != nil {
		return nil, err
	}
	work := overview.Stuck[:min(len(overview.Stuck), topRows)]
	return overviewPage{f.named("", "Overview"), overview, newChart(f.Period, overview.Categories), work}, nil
}

type unexplainedPage struct {
	frame
	Causes []stats.Cause
	// Full is set where rarer causes may have been left out.
	Full bool
}

func (unexplainedPage) template() string { return "unexplained.html" }

func (d *dashboard) unexplained(r *http.Request, f frame) (content, error) {
	causes, err := stats.Unexplained(r.Context(), d.Store, f.Period, unexplainedRows)
	return unexplainedPage{f.named("unexplained", "Unexplained"), causes, len(causes) == unexplainedRows}, err
}

type causePage struct {
	frame
	Cause       stats.Cause
	Chart       chart
	Occurrences []stats.Occurrence
	// Newer and Older link to the pages beside this one, if there are any.
	Newer, Older string
}

func (causePage) template() string { return "cause.html" }

func (d *dashboard) cause(r *http.Request, f frame) (content, error) {
	cause, err := d.readCause(r, f)
	if err != nil {
		return nil, err
	}
	lastPage := max((cause.Jobs+occurrenceRows-1)/occurrenceRows, 1)
	number, _ := strconv.Atoi(cmp.Or(r.URL.Query().Get("page"), "1"))
	if number < 1 || number > lastPage {
		return nil, refuse(http.StatusNotFound, "There is no such page: the occurrences fill %s.", display.Count(lastPage, "page"))
	}
	page := causePage{
		frame: f.named("cause", cause.Title), Cause: cause,
		Chart: newChart(f.Period, []stats.Category{{Name: cause.Category, Daily: cause.Daily}}),
	}
	if number > 1 {
		page.Newer = f.Link("cause", "id", f.ID, "page", strconv.Itoa(number-1))
	}
	if number < lastPage {
		page.Older = f.Link("cause", "id", f.ID, "page", strconv.Itoa(number+1))
	}
	page.Occurrences, err = stats.Occurrences(r.Context(), d.Store, f.Period, f.ID, (number-1)*occurrenceRows, occurrenceRows)
	return page, err
}

func (d *dashboard) readCause(r *http.Request, f frame) (stats.Cause, error) {
	cause, err := stats.ReadCause(r.Context(), d.Store, f.Period, f.ID)
	if errors.Is(err, stats.ErrNoCause) {
		err = refuse(http.StatusNotFound, "No recorded job of %s has the cause %.40q. History is kept for %s.",
			cmp.Or(string(f.Repo), "any repository"), f.ID, display.Count(int(d.Settings.History.Hours()/24), "day"))
	}
	return cause, err
}
