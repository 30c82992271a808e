package format

import (
	"regexp"
	"strings"
)

// The commands below run one test, given the id that its runner prints.

func mavenCommand(test string) string {
	name := junitName(test)
	if end := strings.IndexAny(name, "([{ "); end >= 0 {
		name = name[:end]
	}
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 {
		return ""
	}
	if method := name[dot+1:]; method != "" && method[0] >= 'a' {
		name = name[:dot] + "#" + method
	}
	return "mvn test -Dtest=" + shellQuote(name) + " -Dsurefire.failIfNoSpecifiedTests=false"
}

func jestCommand(test string) string {
	return "npx jest -t " + shellQuote(regexp.QuoteMeta(strings.ReplaceAll(test, " › ", " ")))
}

func vitestCommand(test string) string {
	file, _, _ := strings.Cut(test, " > ")
	return "npx vitest run " + shellQuote(file)
}

func cargoCommand(test string) string {
	if strings.Contains(test, " (line ") {
		return "cargo test --doc"
	}
	return "cargo test " + shellQuote(test)
}

func ctestCommand(test string) string {
	return "ctest --output-on-failure -R " + shellQuote("^"+regexp.QuoteMeta(test)+"$")
}

func dotnetCommand(test string) string {
	name, _, _ := strings.Cut(test, "(")
	return "dotnet test --filter " + shellQuote(strings.TrimSpace(name))
}

func goCommand(test, pkg string) string {
	return "go test -run " + shellQuote("^"+strings.ReplaceAll(regexp.QuoteMeta(test), "/", "$/^")+"$") + " " + shellQuote(pkg)
}
