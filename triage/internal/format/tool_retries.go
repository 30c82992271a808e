package format

// retries notices that a loop tries something again, in whatever words.
type retries struct{ log Log }

var (
	retryWords    = lazy(`(?i)\bretrying\b|\bwill retry\b|\btrying again\b|\bretry(?: attempt)? #?\d+ ?(?:/|of )`)
	failedAttempt = lazy(`^(?:##\[warning\])?Attempt \d+ failed\. Reason: `)
)

func (*retries) Markers() []string {
	return []string{"retrying", "retry ", "will retry", "trying again", " failed. reason: "}
}

func (r *retries) Read(at *Cursor) {
	const shortLine = 200
	switch {
	case r.log.Marked() || len(at.Text) > shortLine || at.Text == "Retrying" || isFromCI(message(at.Text)):
		// A CI system's own retries, such as Pipeline's bare "Retrying", are for its reader.
	case failedAttempt.matches(at.Text):
		r.log.End(Ending{Result: Retried})
	case retryWords.matches(at.Text):
		r.log.Retrying()
	}
}
