package format

import (
	"slices"
	"strings"
)

// pytest follows a pytest run from its first sign of a failure to its last line.
type pytest struct {
	log Log
	// runs are those being followed; parallel branches may each have one.
	runs     []*pytestRun
	sessions sessions
	// previous is the latest run that ended with failures.
	previous *pytestRun
	// interrupted is set where the latest session was stopped, whatever its totals say.
	interrupted bool
}

const maxRuns = 16

type section uint8

const (
	// progressSection comes before the first banner, while tests still run.
	progressSection section = iota
	failuresSection
	// quietSection holds warnings and reruns.
	quietSection
	// passesSection holds the output of tests that did not fail.
	passesSection
	summarySection
	// otherSection is a plugin's, such as a coverage report.
	otherSection
)

type pytestRun struct {
	log     Log
	stream  string
	folders folders
	section section
	// width is that of the banners.
	width int
	// inner is set while captured output holds the report of another run of pytest.
	inner *innerRun
	// oneLiner is set between the message of a --tb=line failure and its line.
	oneLiner bool
	// announced are the failures that -v printed as they happened.
	announced []announcement
	// failure is the block being read.
	failure *pytestFailure
	// unnamed are the tests whose whole id the summary has yet to give.
	unnamed []unnamedTest
	marks   []mark
	// tests are all that failed.
	tests []listedTest
	// blocks counts the failures that had a block, listed those in the summary.
	blocks, listed int
}

// innerRun is a run that a test started.
type innerRun struct{ hasBlocks bool }

var pytestTotals = lazy(`^=* ?(?:\d+ [a-z ]+, )*(?:\d+ [a-z ]+|no tests ran) in [\d.]+ ?s(?:econds)?(?: \([\d:]+\))? ?=*$`)

func (*pytest) Markers() []string {
	return []string{
		sessionTitle, "= failures =", "= errors =", "= short test summary", "= warnings summary", "= passes =",
		"= xfailures =", "= xpasses =", " passed in ", " passed, ", "while loading conftest", "rootdir: ", "cachedir: ", rerunTitle,
		"! keyboardinterrupt !", "! _pytest.outcomes.exit", " failed", " error", "s ===",
	}
}

func (p *pytest) Read(at *Cursor) {
	p.readInterruption(at)
	i := slices.IndexFunc(p.runs, func(run *pytestRun) bool { return strings.HasPrefix(at.Stream, run.stream) })
	if i < 0 {
		if !p.start(at) {
			return
		}
		i = len(p.runs) - 1
	}
	switch run := p.runs[i]; {
	case !run.read(at):
		run.finish()
		p.runs = slices.Delete(p.runs, i, i+1)
		p.readBounds(at, run)
	case run.section == progressSection:
		// A test may start a session in the middle of a line.
		if p.readHeader(at) {
			run.folders = p.sessions.innermost(at.Stream).folders
		}
	}
}

func (p *pytest) Following() bool { return len(p.runs) > 0 }

func (p *pytest) Finish() {
	for _, run := range p.runs {
		run.finish()
	}
	p.runs = nil
}

func (p *pytest) start(at *Cursor) bool {
	run := pytestRun{log: p.log, stream: at.Stream, folders: p.sessions.innermost(at.Stream).folders}
	title, _ := banner(at.Text, '=')
	switch {
	case p.log.Marked() || len(p.runs) == maxRuns:
		return false
	case strings.HasPrefix(at.Text, "ImportError while loading conftest"):
		run.section, run.failure = failuresSection, newPytestFailure(at, nil, folders{})
		run.failure.isLast = true
	case p.readHeader(at):
		return false
	case len(p.sessions) > 0 && announcedID(at.Text) != "":
		run.stream = withoutWorker(at.Stream)
	case sectionOf(title) == otherSection:
		if strings.Contains(at.Text, " passed in ") || strings.Contains(at.Text, " passed, ") || strings.Contains(at.Text, "s ===") {
			p.readBounds(at, &run)
		}
		return false
	}
	if sectionOf(title) == failuresSection {
		run.marks = p.sessions.innermost(at.Stream).marksAbove(at)
	}
	started := run // only now does it reach the heap
	p.runs = append(p.runs, &started)
	return true
}

func isTotals(text string) bool {
	return text != "" && (text[0] == '=' || text[0] == 'n' || isDigit(text[0])) && strings.Contains(text, " in ") &&
		pytestTotals.matches(text)
}

func countsFailures(totals string) bool {
	return strings.Contains(totals, " failed") || strings.Contains(totals, " error")
}

// banner returns the title of a line such as "=== title ===".
func banner(text string, rule byte) (string, bool) {
	if len(text) < len("_ x _") || text[0] != rule || text[len(text)-1] != rule {
		return "", false
	}
	title := strings.Trim(text, string(rule))
	if len(title) < 3 || title[0] != ' ' || title[len(title)-1] != ' ' || strings.Trim(title, " _") == "" {
		return "", false
	}
	return title[1 : len(title)-1], true
}

func sectionOf(title string) section {
	switch title {
	case "FAILURES", "ERRORS":
		return failuresSection
	case "short test summary info":
		return summarySection
	case "warnings summary", "warnings summary (final)":
		return quietSection
	case "PASSES", "XFAILURES", "XPASSES":
		return passesSection
	}
	return otherSection
}

// read takes the run's next line, and reports whether the run goes on.
func (r *pytestRun) read(at *Cursor) bool {
	text := at.Text
	title, isBanner := banner(text, '=')
	captured := r.failure != nil && r.failure.captured
	switch {
	case (captured || r.section == passesSection) && r.isOutput(text, title):
		if captured {
			r.log.Mark(at.Number, r.failure.read(at.Line))
		} else {
			r.log.Mark(at.Number, Quoted)
		}
	case isTotals(text):
		r.forgetAnnouncements(text)
		return false
	case title == "test session starts":
		return false
	case isBanner && (sectionOf(title) != otherSection || !captured || isPluginTitle(title)):
		r.endFailure()
		r.section, r.width = sectionOf(title), len(text)
		if strings.HasPrefix(title, "rerun test summary") {
			r.section = quietSection
		}
		r.log.Mark(at.Number, Quoted)
	case r.section == failuresSection:
		return r.readFailures(at)
	case r.section == progressSection:
		r.readProgress(at)
		return !saysKilled(text)
	case r.section == quietSection || r.section == passesSection:
		r.log.Mark(at.Number, Quoted)
		if isPluginRule(text) || strings.HasPrefix(text, "-- Docs: ") {
			r.section = otherSection
		}
	case r.section == summarySection:
		r.readSummary(at)
	}
	return true
}

// isOutput reports a line of captured output that could be taken for the report's own.
func (r *pytestRun) isOutput(text, title string) bool {
	_, isHeader := banner(text, '_')
	switch {
	case r.inner != nil && isHeader && !r.inner.hasBlocks:
		r.inner = nil // it died before its totals
		return false
	case r.inner != nil:
		kind := sectionOf(title)
		if r.inner.hasBlocks = r.inner.hasBlocks || kind == failuresSection || kind == passesSection; isTotals(text) {
			r.inner = nil
		}
		return true
	case (title != "" || isHeader) && len(text) < r.width*2/3:
		return true
	case title == "test session starts" || title == "ERRORS" || title == "FAILURES" && !r.isError():
		r.inner = &innerRun{hasBlocks: title != "test session starts"}
		return true
	}
	return r.section == failuresSection && isTotals(text) && !countsFailures(text)
}

// isError reports that the block being read stands under ERRORS, which FAILURES may follow.
func (r *pytestRun) isError() bool {
	return r.failure != nil && strings.Contains(r.failure.header.Text, "_ ERROR ")
}

func isPluginTitle(title string) bool {
	return hasAnyPrefix(title, "tests coverage", "slowest ", "rerun test summary")
}

// isPluginRule reports a line with which a plugin begins its report, with no banner before it.
func isPluginRule(text string) bool {
	title, ok := banner(text, '-')
	return ok && hasAnyPrefix(title, "coverage: ", "generated xml file", "Generated html report", "benchmark")
}

func (r *pytestRun) readFailures(at *Cursor) bool {
	title, isHeader := banner(at.Text, '_')
	switch {
	case isHeader:
		r.endFailure()
		r.failure = newPytestFailure(at, r.newTest(title, at.Number), r.folders)
	case isPluginRule(at.Text):
		r.endFailure()
		r.section = otherSection
	case r.failure == nil:
		r.log.Mark(at.Number, r.readOneLiner(at))
		return true
	case r.failure.isLast && len(r.failure.raised) > 0 && !isGutter(at.Text):
		return false // a broken conftest.py ends the run
	default:
		r.log.Mark(at.Number, r.failure.read(at.Line))
		return true
	}
	r.log.Mark(at.Number, InSite)
	return true
}

func (r *pytestRun) finish() {
	r.endFailure()
	r.useAnnouncements()
	r.useMarks()
	r.resolveIDs()
}

func (r *pytestRun) endFailure() {
	if r.failure != nil {
		r.log.Add(r.failure.finish())
		r.failure = nil
	}
}
