package ci

// VerdictKind says whose failure a cause is. It is empty where nothing is known.
type VerdictKind string

// The verdicts, in the order in which they are tried.
const (
	OnBase    VerdictKind = "on-base"
	OtherPRs  VerdictKind = "other-prs"
	Flaky     VerdictKind = "flaky"
	NotOnBase VerdictKind = "not-on-base"
)

// Verdict says whose failure a cause is, and how that is known.
type Verdict struct {
	Kind VerdictKind
	// Evidence has the base branch's build, or one build for each other
	// pull request, or the build that failed and the one that then passed.
	Evidence []Evidence
	// Fixed is a later build of the base branch that passed.
	Fixed *Evidence
	// MayBeOwn is set where the builds that show a flake may have held this pull request's commits.
	MayBeOwn bool
	// Reason says why there is no verdict.
	Reason string
}

// Evidence is a build that a verdict rests on. PR is zero for a branch's.
type Evidence struct {
	URL string
	PR  int
}

// Action is what a cause asks of whom. The most pressing for the author is the least.
type Action int

// The actions.
const (
	// Fix is for a cause that the base branch is known not to have.
	Fix Action = iota
	// Check is for a cause of which it is not known whose it is.
	Check
	Update
	Rerun
	// Ask is for trouble with the CI system that no other build is known to have.
	Ask
	// Wait is for a cause that is known to be there without this change.
	Wait
)

// Action tells what is to be done about the cause.
func (c Cause) Action() Action {
	switch kind := c.Verdict.Kind; {
	case kind == OnBase && c.Verdict.Fixed != nil:
		return Update
	case kind == OnBase, kind == OtherPRs:
		return Wait
	case kind == Flaky && !c.Verdict.MayBeOwn, c.Transient():
		return Rerun
	case c.Finding().Category == "infrastructure":
		return Ask
	case kind == NotOnBase:
		return Fix
	}
	return Check
}
