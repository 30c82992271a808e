package rank

// These are all the weights of the ranking. They share one scale, on which a line that
// opens with "error:" has 42 and a failed test 110. They are set by hand, and judged
// by the figures in docs/accuracy.md.
const (
	// A site that a tool declared a failure outweighs any mere line. A test says most, as its
	// runner names both what failed and why; a linter's complaint is the likeliest to be allowed.
	failedTest        = 110
	crash             = 95
	compileError      = 90
	testWithNoMessage = 80
	lintError         = 75
	// An exception may have been caught and logged, so it stays below Certain.
	exception         = 62
	specificException = 68
	// wrapperException only says that a child process failed, whose own message is better.
	wrapperException = 24
	// trustedLine is above all but a failed test: its maintainer knows the project, and we do not.
	trustedLine = 100

	// Any other line counts by its wording: the firmer its label, the more.
	failedItem    = 44
	labelledError = 42
	inlineError   = 38
	locatedError  = 32
	bareComplaint = 24
	// Some tools log a fatal error as a warning, and some builds fail on a compiler's warning.
	errorAsWarning = 18
	locatedWarning = 16
	// A wrapper that names what failed says a little more than a line that says nothing.
	namingWrapper = 12
	plainLine     = 10
	warning       = 6
	wrapper       = 3
	progress      = 2
	echo          = 1
	// complaintWord is added for each word such as "cannot", as it shows that the line gives a reason.
	complaintWord = 4
	// In a warning it counts for less.
	warningWord = 3
	// relistedBonus is for a failed item that the step's closing list names again, and so is known to count.
	relistedBonus = 12

	// A rule lifts a line to at least the weight of its class, and by ruleBonus in any case.
	broadLine    = 35
	specificLine = 50
	decisiveLine = 58
	ruleBonus    = 2
	// wordingShare of its own weight is added, so that of two such lines the firmer wins.
	wordingShare = 0.1
	// broadWrapper is a tool's closing line, which its rule makes no more of a reason.
	broadWrapper = 25
	// A catch-all's line beats a plain one, and loses to any with an error label.
	catchAllLeast, catchAllMost = 12, 30

	// distanceCost is taken for each doubling of the distance, counted in steps of distanceUnit,
	// because a build most often stops soon after its cause.
	distanceCost = 4.5
	distanceUnit = 3
	// Only this share of it is taken where a tool goes on after a failure: a
	// runner to its other tests, a compiler or a script to the rest of a list, a crash to its dump.
	testDecay  = 0.2
	listDecay  = 0.6
	crashDecay = 0.7

	// A later line adds this much distance. New work counts most, as it shows that the build went on.
	echoDistance     = 4
	progressDistance = 2
	plainDistance    = 1
	siteDistance     = 0.3
	wrapperDistance  = 0.02

	// recoveredPenalty is for a line after which its tool went on and succeeded.
	recoveredPenalty = 30
	// retriedPenalty is for an attempt that was not the last.
	retriedPenalty = 14
	// followerPenalty is for an error just after another, of which it is most often the effect.
	followerPenalty = 7
	// An auxiliary step, such as an upload, seldom fails a build; a post-build step runs after it has failed.
	auxiliaryPenalty = 22
	postBuildPenalty = 60

	// laterCommandPenalty is for each command that ran afterwards, as a shell stops at the one
	// that fails. Past a few it grows only by farCommandPenalty, which keeps the parts in order.
	laterCommandPenalty, fewCommands = 14, 3
	farCommandPenalty, manyCommands  = 0.1, 50
	// A script may go on after one of its own commands has failed, so those count for less.
	nestedCommandShare = 0.6
	// Where a tool is known to have failed, the question is only whether the build allowed it. Later
	// commands then count by failedToolShare, and the lines after it by each doubling of laterLineUnit.
	failedToolShare              = 0.25
	laterLineCost, laterLineUnit = 2, 30
	// retriedPartPenalty puts a failed attempt behind the one that followed it.
	retriedPartPenalty = 4

	// laterFailurePenalty is for each of up to fewFailures steps that failed before: the first often causes the rest.
	laterFailurePenalty, fewFailures = 12, 2
	// outerPenalty is for a step that may have failed only because one inside it did.
	outerPenalty = 25
	// allowedPenalty is for a step after which several passed, as they do only where its failure is allowed.
	allowedPenalty, severalSteps = 24, 3

	// Certain is the score from which a cause needs no other support, and Likely that of a line with an error label.
	Certain = 70
	Likely  = 36
	// SiteMargin is how far behind the best a declared failure of another kind may be, and still be reported.
	SiteMargin = 30
	// An excerpt also shows the lines within AlternativeMargin of the best, or within SureMargin of a well supported one.
	AlternativeMargin = 20
	SureMargin        = 8
	// A line's wording must weigh more than Telling to be shown as an alternative. At a step's end
	// Closing is enough, or ClosingBesideSite where a tool has declared the cause.
	Telling           = 18
	Closing           = 9
	ClosingBesideSite = 27
	// These distances count as a step's end: VeryEnd for a decisive cause, NearEnd for a program's own
	// last lines, and ToolEnd with those that a tool adds around them. A well supported cause may stand at FarEnd.
	VeryEnd = 3
	NearEnd = 5
	ToolEnd = 10
	FarEnd  = 15
)
