package format

// crashShapes are the ways in which runtimes say that a program died.
var crashShapes = []shape{
	{ // C++
		kind: Crash, markers: []string{"terminate called "},
		header: lazy(`terminate called after throwing `), body: indented, needsBody: true,
	},
	{
		kind: Crash, markers: []string{"terminate called "},
		header: lazy(`(?P<message>terminate called (?:after throwing|without).*)`),
	},
	{
		kind: Crash, markers: []string{"sanitizer: "},
		header: lazy(`^(?:==\d+== ?ERROR|WARNING): (?P<message>\w+Sanitizer: .*)`), body: delimited, until: lazy(`^SUMMARY: `),
	},
	{ // the JVM
		kind: Crash, markers: []string{"a fatal error has been detected", "there is insufficient memory for the java"},
		header: lazy(`^# (?P<message>A fatal error has been detected.*|There is insufficient memory for the Java.*)`), body: commented,
	},
	{ // Rust
		kind: Exception, markers: []string{" panicked at "},
		header: lazy(`^(?:test \S+ \.\.\. )?thread '.*?' (?:\(\d+\) )?panicked at (?:(?P<file>\S+):(?P<line>\d+):\d+:$|'(?P<message>.*)', (?P<file>\S+):(?P<line>\d+)(?::\d+)?$|(?P<message>.*))`),
		body:   paragraph, until: lazy(`^note: |^make|^error|^test \S+ `), caption: panickedTest, reproduce: cargoCommand,
	},
	{ // Ruby
		kind: Exception, markers: []string{":in `", ":in '"}, needs: "': ",
		header: lazy("^(?P<file>\\S+):(?P<line>\\d+):in [`'].*?': (?P<message>.* \\([A-Z][\\w:]+\\))$"), except: lazy(`': warning: `), body: indented,
	},
	{ // Elixir
		kind: Exception, markers: []string{"** ("},
		header: lazy(`^(?P<message>\*\* \([\w. ]+\) (?:(?P<file>\S+\.exs?):(?P<line>\d+):)?.*)`), body: indented,
	},
	{ // Lua
		kind: Exception, markers: []string{"stack traceback:"}, below: lazy(`^stack traceback:$`),
		header: lazy(`^(?:\S+: )?(?P<file>\S+\.lua):(?P<line>\d+): (?P<message>.*)`), body: delimited, until: lazy(`^[^:]*$`),
	},
}

var panickedThread = lazy(`thread '(.*?)'`)

// panickedTest returns the Rust test that a panic failed. Under --nocapture only the thread's name and a later result tell.
func panickedTest(header *Cursor) string {
	const reach = 100
	thread := panickedThread.groups(header.Text)
	for w := walkFrom(header); thread != nil && w.Number < header.Number+reach && w.next(); {
		switch {
		case w.Text == "test "+thread[1]+" ... FAILED", w.Text == "FAILED" && hasAnyPrefix(header.Text, "test "+thread[1]+" "):
			return thread[1]
		case hasAnyPrefix(w.Text, "test "+thread[1]+" ", "test result: "):
			return ""
		}
	}
	return ""
}
