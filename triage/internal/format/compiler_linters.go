package format

import (
	"slices"
	"strings"

	"github.com/citriage/citriage/triage/internal/wording"
)

// toolShapes are the compilers and formatters whose errors do not start with a place.
var toolShapes = []shape{
	{ // CMake
		kind: Compile, markers: []string{"cmake error"},
		header: lazy(`^CMake Error(?: at (?P<file>\S+):(?P<line>\d+).*:$| in .*:$|: (?P<message>.+)|.*)`), body: indented,
	},
	{ // webpack
		kind: Compile, markers: []string{"error in ", "] in ./"}, needs: "ERROR",
		header: lazy(`^ERROR(?:\[\w+\])? in (?:(?P<file>\S+\.\w+)(?:[ :(](?P<line>\d+)\S*)?$|(?P<message>\S+\.\w+[:(]\d+.*))`),
		body:   paragraph, until: lazy(`^(?:ERROR|WARNING)\b|^@ |^resolve '`),
	},
	{ // Scala 3
		kind: Compile, markers: []string{" error: "}, needs: "-- ",
		header: lazy(`^-- (?P<message>(?:\[E\d+\] )?[\w ]*Error: (?P<file>\S+\.(?:scala|sc)):(?P<line>\d+):\d+)`), body: delimited, until: lazy(`^\d* *[^\d |]`),
	},
	{ // rustfmt
		kind: Lint, markers: []string{"diff in "},
		header: lazy(`^(?P<message>Diff in (?P<file>\S+\.rs)(?: at line |:)(?P<line>\d+)):$`), body: diffed,
	},
}

// readESLintRow reads a row such as "  12:3  error  message  rule", which stands under its file's name.
func readESLintRow(at *Cursor, site *Site) *Site {
	const longestList = 200
	found := eslintRow.groups(message(at.Text))
	site.Kind = Lint
	for w := walkFrom(at); w.Number > at.Number-longestList && w.previous(); {
		file := message(w.Text)
		if file != "" && isDigit(file[0]) {
			continue
		}
		if !strings.Contains(file, " ") {
			site.locate(file, number(found[1]))
			site.addRow(Row{Line: w.Line, Shown: true})
			site.Identity = file + " " + found[2]
		}
		break
	}
	site.setHead(at.Line, found[2])
	return site
}

// readLintArrow reads Ruff's "--> file:1:8", which stands under the code and message.
func readLintArrow(at *Cursor, site *Site) *Site {
	above := walkFrom(at)
	if !above.previous() || !lintCode.matches(message(above.Text)) {
		return nil
	}
	file, line, _ := arrowPlace(message(at.Text))
	site.Kind, site.First = Lint, above.Number
	site.setHead(above.Line, message(above.Text))
	site.addRow(Row{Line: at.Line, Shown: true})
	site.locate(file, line)
	site.Identity = file + " " + site.Message
	return site
}

var (
	eslintRow     = lazy(`^(\d+):\d+ +(?:error|✖) +(.*)`)
	lintCode      = lazy(`^[A-Z]+\d{3,4} `)
	shellCheckRow = lazy(`^\^-+\^? (SC\d{4}\b.*)`)
	shellCheckTop = lazy(`^In (.+) line (\d+):$`)
	rubocopSays   = lazy(`^[CRWEF]: (?:\[Correct\w+\] )?[A-Z]`)
)

// readShellCheck reads a remark that points at a line of a script, under that line and its place.
func readShellCheck(at *Cursor, site *Site) *Site {
	code, top := walkFrom(at), walkFrom(at)
	remark := shellCheckRow.groups(message(at.Text))
	if remark == nil || !code.previous() || !top.previous() || !top.previous() {
		return nil
	}
	place := shellCheckTop.groups(message(top.Text))
	if place == nil {
		return nil
	}
	site.Kind, site.First, site.Identity = Lint, top.Number, place[1]+" "+remark[1]
	site.locate(place[1], number(place[2]))
	site.addRow(Row{Line: top.Line, Shown: true})
	site.addRow(Row{Line: code.Line, Shown: true})
	site.setHead(at.Line, remark[1])
	return site
}

// readPrettier reads the verdict of prettier --check, under the files that it would change.
func readPrettier(at *Cursor, site *Site) *Site {
	site.Kind = Lint
	for w := walkFrom(at); len(site.Rows) < maxRows-1 && w.previous() && strings.HasPrefix(w.Text, "[warn] ") && !strings.Contains(message(w.Text), " "); {
		site.Rows = append(site.Rows, Row{Line: w.Line, Shown: len(site.Rows) < shownRows-1})
		site.First, site.Identity = w.Number, site.Identity+message(w.Text)+" "
	}
	slices.Reverse(site.Rows)
	site.setHead(at.Line, message(at.Text))
	return site
}

// readOCaml reads an error that stands under its place and the quoted code.
func readOCaml(at *Cursor, site *Site) *Site {
	const longestQuote = 10
	var rows []Row
	for w := walkFrom(at); len(rows) < longestQuote && w.previous(); {
		text := message(w.Text)
		rows = append(rows, Row{Line: w.Line, Shown: true})
		if wording.IsSource(text) || isPointer(text) {
			continue
		}
		if !strings.HasPrefix(text, `File "`) {
			return nil
		}
		place := ocamlPlace.groups(text)
		if place == nil {
			return nil
		}
		slices.Reverse(rows)
		site.Rows, site.First, site.Identity = rows, w.Number, place[1]+" "+at.Text
		site.locate(place[1], number(place[2]))
		site.setHead(at.Line, at.Text)
		return site
	}
	return nil
}

var ocamlPlace = lazy(`^File "(.+)", lines? (\d+)(?:-\d+)?(?:, characters \S+)?:$`)
