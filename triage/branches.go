package triage

import (
	"slices"

	"github.com/citriage/citriage/internal/rule"
	"github.com/citriage/citriage/triage/internal/format"
	"github.com/citriage/citriage/triage/internal/wording"
)

// branch is a failed parallel branch that printed among the others, with no name on its lines.
// Its failure holds what all of them printed since the one before it failed.
type branch struct {
	*failure
	// oneTool is set where those lines show the errors of just one tool.
	oneTool bool
}

// failBranch keeps an earlier branch's name on its lines only while they show
// one tool's errors, and every branch that fails later has errors of its own.
func (s *scan) failBranch(ending format.Ending) {
	if len(s.branches) > 0 && s.branches[0].first != ending.First {
		s.branches = nil
	}
	parts := s.partsSince(ending.First)
	if n := len(s.branches); n > 0 {
		parts = s.partsSince(s.branches[n-1].last + 1)
	}
	errors := s.errorsIn(parts)
	for _, earlier := range s.branches {
		if !earlier.oneTool || len(errors) == 0 {
			s.clearName(earlier.failure)
		}
	}
	failed := s.fail(ending, parts)
	s.branches = append(s.branches[max(0, len(s.branches)-maxRankedFailures):], branch{failed, areOfOneTool(errors)})
}

// errorsIn returns the candidates that could by themselves explain a failure.
func (s *scan) errorsIn(parts []*part) []*candidate {
	var errors []*candidate
	for _, c := range s.candidates {
		if len(parts) > 0 && c.latest >= parts[0].first && !c.recovered &&
			(c.Kind != format.Line || c.wording.Kind != wording.Wrapper && (c.wording.IsError() || len(c.hits) > 0)) {
			errors = append(errors, c)
		}
	}
	return errors
}

func areOfOneTool(errors []*candidate) bool {
	if i := slices.IndexFunc(errors, func(c *candidate) bool { return c.Kind >= format.Lint }); i >= 0 {
		return !slices.ContainsFunc(errors, func(c *candidate) bool {
			return c.Kind != errors[i].Kind && (c.Kind != format.Line || len(c.hits) > 0 && c.hits[0].rule.class >= rule.Specific)
		})
	}
	return len(errors) == 0 || errors[len(errors)-1].First <= errors[0].Last+messageLines
}

// clearName takes a branch's name from its lines. The branch still counts as failed.
func (s *scan) clearName(branch *failure) {
	name, outer := branch.step, branch.outer
	if name == "" {
		return
	}
	for _, f := range s.failures {
		if f.step == name && f.first >= branch.first {
			f.step, f.ambiguous, outer = "", true, outer && f == branch
		}
	}
	s.addFailure(&failure{first: branch.first, last: branch.last, step: name, outer: outer})
}
