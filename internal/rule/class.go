package rule

// Class is how much a rule's match says about a failure. A rule file gives it by the
// rule's priority; the number itself only decides between rules at one site.
type Class uint8

// The classes, from the one that says least. The zero Class stands for no rule.
const (
	// CatchAll rules only report that something failed, as an exit code does.
	CatchAll Class = iota + 1
	// Phrase rules are built-in ones that know a common phrase. They give a category where
	// there would be none, but make no line likelier, and yield to whatever else is known.
	Phrase
	// Broad rules name a whole family of failures.
	Broad
	// Specific rules name one kind of cause.
	Specific
	// Decisive rules name a cause that ends a step by itself, such as a time-out.
	Decisive
	// Trusted rules are a user's specific ones. They mark a failure on any line of a failed step.
	Trusted
)

// The least priority of a class.
const (
	BroadPriority    = 10
	specificPriority = 25
	decisivePriority = 35
)

// Class returns the rule's class.
func (r *Rule) Class() Class {
	switch {
	case r.Priority < BroadPriority:
		return CatchAll
	case r.Priority == BroadPriority && r.Builtin:
		return Phrase
	case r.Priority < specificPriority:
		return Broad
	case !r.Builtin:
		return Trusted
	case r.Priority < decisivePriority:
		return Specific
	}
	return Decisive
}
