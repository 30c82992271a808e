package redact

import "strings"

// options lists the programs whose options give no hint that a secret follows.
var options = []struct {
	program string
	// flags have a space on each side. One that ends in * is joined to its value.
	flags string
	// afterColon is set where the value is user:password.
	afterColon bool
}{
	{"curl", " -u -u* --user --user=* -U --proxy-user ", true},
	{"jenkins-cli", " -auth ", true},
	{"login", " -p -p=* ", false}, // docker, podman, helm, az, oc and more
	{"sshpass", " -p -p* ", false},
	{"mysql", " -p* ", false},
	{"mariadb", " -p* ", false},
	{"mongo", " -p ", false},
	{"redis-cli", " -a ", false},
	{"sqlcmd", " -P ", false},
	{"twine", " -p ", false},
	{"ldap", " -w ", false},
	{"nuget", " -k ", false},
	{"codecov", " -t ", false},
	{"anaconda", " -t ", false},
	{"openssl", " -k -K pass:* ", false},
	{"security", " -p -P ", false},
	{"signtool", " /p ", false},
	{"zip", " -P ", false},
	{"unzip", " -P ", false},
	{"identified", " BY by ", false}, // SQL
}

func findArguments(line, lower string, found *spans) {
	if strings.Contains(line, " -") || strings.Contains(line, `'-`) || strings.Contains(line, `"-`) ||
		strings.Contains(line, " /p ") || strings.Contains(lower, " by '") {
		findOptions(line, lower, found)
		findPiped(line, found)
	}
	for _, command := range []string{"::add-mask::", "##[add-mask]"} {
		if at := strings.Index(line, command); at >= 0 && !isPlaceholder(strings.TrimRight(line[at+len(command):], `"'`)) {
			found.add(at+len(command), len(line))
		}
	}
}

func findOptions(line, lower string, found *spans) {
	for _, option := range options {
		for at := range occurrences(lower, option.program) {
			if !letters.at(line, at-1) {
				findFlagValues(line, at, option.flags, option.afterColon, found)
				break
			}
		}
	}
}

// findPiped finds a secret that is echoed into a program's standard input.
func findPiped(line string, found *spans) {
	source, sink, _ := strings.Cut(line, "|")
	_, echoed, isEcho := strings.Cut(source, "echo ")
	if isEcho && (strings.Contains(sink, "--password-stdin") || strings.Contains(sink, "--with-token")) {
		if v := readValue(source, len(source)-len(strings.TrimPrefix(echoed, "-n "))); !isPlaceholder(v.text) {
			found.add(v.start, v.end)
		}
	}
}

// findFlagValues reads the command that starts at start, written for a shell or as a list.
func findFlagValues(line string, start int, flags string, afterColon bool, found *spans) {
	for at := blanks.skip(line, blanks.until(line, start)); at < len(line); at = blanks.skip(line, blanks.until(line, at)) {
		at = quotes.skip(line, at)
		end := blanks.until(line, at)
		from, ok := flagValue(flags, strings.TrimRight(line[at:end], `"',`))
		if !ok {
			continue
		}
		if from += at; from == at {
			from = blanks.skip(line, end)
		}
		v := readValue(line, from)
		at = max(at, v.end)
		if user, password, _ := strings.Cut(v.text, ":"); afterColon && password == "" && isOpaque(user) {
			v.end = v.start + len(user)
		} else if afterColon {
			v.start, v.text = v.end-len(password), password
		}
		if !isPlaceholder(v.text) && v.text[0] != '-' && !isPath(v.text) && !isPorts(v.text) {
			found.add(v.start, v.end)
		}
	}
}

// flagValue returns where in argument the value starts, or 0 if it is the next argument.
func flagValue(flags, argument string) (int, bool) {
	for flag := range strings.FieldsSeq(flags) {
		prefix, joined := strings.CutSuffix(flag, "*")
		if !joined && argument == flag {
			return 0, true
		}
		if joined && len(argument) > len(prefix) && strings.HasPrefix(argument, prefix) {
			return len(prefix), true
		}
	}
	return 0, false
}

// isPorts reports whether text is what -p means to ssh and docker run.
func isPorts(text string) bool {
	for port := range strings.SplitSeq(text, ":") {
		if !(digits | dot).spells(port) || len(port) > 5 && digits.spells(port) {
			return false
		}
	}
	return true
}
