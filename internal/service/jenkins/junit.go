package jenkins

import (
	"context"
	"errors"

	"github.com/citriage/citriage/internal/ci"
)

const (
	maxTestFailures = 1000
	suitesTree      = "suites[cases[className,name,status,errorDetails,errorStackTrace]]"
)

type testReport struct {
	Suites []struct {
		Cases []struct{ ClassName, Name, Status, ErrorDetails, ErrorStackTrace string }
	}
	// ChildReports are those of a matrix's configurations or of Maven modules.
	ChildReports []struct{ Result testReport }
}

// TestFailures lists up to 1,000 failed cases of a build's JUnit report, if it has one.
func (c *Client) TestFailures(ctx context.Context, build ci.Build) ([]ci.TestFailure, error) {
	s, refs, err := c.locate(build.URL, build.Repo == "")
	if err != nil {
		return nil, err
	}
	report, err := api[testReport](ctx, s, refs[0].path()+"testReport/", suitesTree+",childReports[result["+suitesTree+"]]")
	if errors.Is(err, ci.ErrNotFound) {
		return nil, nil
	}
	failures := report.failures()
	return failures[:min(len(failures), maxTestFailures)], err
}

func (r testReport) failures() []ci.TestFailure {
	var failures []ci.TestFailure
	for _, suite := range r.Suites {
		for _, test := range suite.Cases {
			if test.Status == "FAILED" || test.Status == "REGRESSION" {
				failures = append(failures, ci.TestFailure{
					Class: test.ClassName, Name: test.Name, Message: test.ErrorDetails, Trace: test.ErrorStackTrace,
				})
			}
		}
	}
	for _, child := range r.ChildReports {
		failures = append(failures, child.Result.failures()...)
	}
	return failures
}
