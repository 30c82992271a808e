package redact

import (
	"slices"
	"strings"
)

// separator is what stands between a name and its value.
type separator uint8

const (
	// assigned is NAME=value, as shells, flags and addresses write it.
	assigned separator = iota
	// declared is "name: value" or "name = value", in data, source and sentences alike.
	declared
	// flagged is "--name value".
	flagged
	// adjacent is "name value" in a sentence or a list.
	adjacent
)

// pair is a name that speaks of a secret, and the place of what follows it.
type pair struct {
	line      string
	name      span
	nameKind  nameKind
	separator separator
	from      int
}

// findNamedValues finds the values of secret-like names in any notation.
func findNamedValues(line, lower string, found *spans) {
	var names []span
	for _, stem := range stems {
		done := 0
		for at := range occurrences(lower, stem) {
			if at >= done {
				done = dotted.skip(line, at)
				names = append(names, span{dotted.skipBack(line, at), done})
			}
		}
	}
	slices.SortFunc(names, func(a, b span) int { return a.start - b.start })
	done := 0
	for _, name := range slices.Compact(names) {
		if name.end <= done || name.end-name.start > window {
			continue
		}
		// A value is judged by its start, and only a secret is read to its end.
		if p, ok := readPair(line[:min(len(line), name.end+window)], name); ok && p.isSecret() {
			p.line = line
			secret := p.extent()
			found.add(secret.start, secret.end)
			done = secret.end
		}
	}
}

func readPair(line string, name span) (pair, bool) {
	p := pair{line: line, name: name}
	var ok bool
	if p.separator, p.from, ok = readSeparator(line, name); !ok {
		return p, false
	}
	switch text := p.nameText(); {
	case p.separator == adjacent && p.named("basic"):
		p.nameKind = doubtful
	case p.separator == assigned && strings.EqualFold(text, "pass") && !digits.spells(readValue(line, p.from).text):
		p.nameKind = chosen
	case p.separator == assigned || isUpperSnake(text) || !hasAnyPrefix(text, "test_", "Test"):
		p.nameKind = kindOfName(text)
	}
	return p, p.nameKind != public
}

func readSeparator(line string, name span) (j separator, from int, ok bool) {
	closed := name.end + len(line[name.end:]) - len(strings.TrimLeft(line[name.end:], `\"']`+"`"))
	at := blanks.skip(line, closed)
	rest := line[at:]
	isFlag := line[name.start] == '-'
	if from, ok := valueField(line, at); ok {
		return declared, from, true
	}
	switch {
	case hasAnyPrefix(rest, "::", "://"):
		return 0, 0, false
	case hasAnyPrefix(rest, "=>", ":=", "?=", "==", "!="):
		// In 'token' == 'other', the quoted word is no name.
		return declared, blanks.skip(line, equals.skip(line, at+2)), closed == name.end || rest[1] == '>' || line[closed-1] == ']'
	case strings.HasPrefix(rest, "=") && at == name.end:
		return assigned, at + 1, true
	case hasAnyPrefix(rest, "=", ":"):
		return declared, blanks.skip(line, at+1), true
	case strings.HasPrefix(rest, ">") && strings.HasSuffix(line[:name.start], "<"):
		return assigned, at + 1, strings.Contains(rest, "</")
	case strings.HasPrefix(rest, ",") && closed > name.end:
		j, from = adjacent, blanks.skip(line, at+1)
	case at > closed:
		j, from = adjacent, at
	default:
		return 0, 0, false
	}
	if isFlag {
		j = flagged
	} else if strings.HasPrefix(line[from:], "is ") || strings.HasPrefix(line[from:], "is: ") {
		from = blanks.skip(line, from+len("is:"))
	}
	return j, from, true
}

// valueField reads on from a name that is itself a value, as in {"name": "TOKEN", "value": "..."}.
func valueField(line string, at int) (from int, ok bool) {
	rest, ok := strings.CutPrefix(strings.TrimLeft(line[at:], `, \"'`), "value")
	rest = strings.TrimLeft(rest, `\"'`)
	if !ok || !hasAnyPrefix(rest, ":", "=") {
		return 0, false
	}
	return blanks.skip(line, len(line)-len(rest)+1), true
}

func (p pair) nameText() string { return p.line[p.name.start:p.name.end] }

// named reports whether the name ends in this lower-case word.
func (p pair) named(ending string) bool {
	return strings.HasSuffix(strings.ToLower(p.nameText()), ending)
}

// leads reports whether the name is the first word of its line, as a key of YAML or a header is.
func (p pair) leads() bool {
	before := p.line[max(0, p.name.start-window):p.name.start]
	return (letters|equals).count(before) == 0 || strings.TrimSpace(before) == "E"
}

// isQualified reports a name such as api_token or TOKEN, which is no word of a sentence.
func (p pair) isQualified() bool {
	return isUpperSnake(p.nameText()) || underscore.count(p.nameText()) > 0
}

const authSchemes = " token digest negotiate ntlm apikey oauth bot ssws splunk aws4-hmac-sha256 "

// value returns what follows the name, less a scheme such as Bearer.
func (p pair) value() (v value, scheme string) {
	v = readValue(p.line, p.from)
	if inner := p.unwrapped(); inner > 0 {
		v = readValue(p.line, inner)
	} else if !v.quoted && strings.HasPrefix(v.text, "[") && p.separator == declared && p.line[p.from-1] == ':' {
		v = readValue(p.line, p.from+1) // as Go prints a header: Name:[value]
	}
	end := urlSafe.skip(p.line, v.start)
	if scheme = strings.ToLower(p.line[v.start:end]); blanks.at(p.line, end) &&
		(among(" bearer basic ", scheme) || among(authSchemes, scheme) && p.named("authorization")) {
		return readValue(p.line, blanks.skip(p.line, end)), scheme
	}
	if p.from > 0 && p.line[p.from-1] == '>' && p.separator == assigned {
		text, _, _ := strings.Cut(p.line[p.from:], "</")
		return value{span{p.from, p.from + len(text)}, text, true}, ""
	}
	return v, ""
}

// unwrapped returns where a quoted value starts inside a list or a wrapper, or 0.
func (p pair) unwrapped() int {
	for _, wrapper := range []string{"[", "Some(", "SecretStr(", "Secret("} {
		if inner := p.from + len(wrapper); strings.HasPrefix(p.line[p.from:], wrapper) && quotes.at(p.line, inner) {
			return inner
		}
	}
	if p.isLogin() {
		return blanks.skip(p.line, min(len(p.line), readValue(p.line, p.from+1).end+len("',")))
	}
	return 0
}

// isLogin reports whether the pair reads auth=('user', 'password').
func (p pair) isLogin() bool {
	return p.named("auth") && hasAnyPrefix(p.line[p.from:], `('`, `("`)
}

// isSecret judges the value by how strongly the name and the notation speak for it.
func (p pair) isSecret() bool {
	v, scheme := p.value()
	switch {
	case isPlaceholder(v.text), p.nameKind != chosen && isVersion(v.text), isPath(v.text) && (p.nameKind != chosen || p.named("pwd") || p.separator != assigned):
		return false
	case p.separator == adjacent:
		return p.isSecretInSentence(v)
	case p.isLogin():
		return v.quoted
	case p.nameKind == doubtful:
		// A cache's key joins a hash to several words.
		return isOpaque(v.text) && (strings.Count(v.text, "-") < 2 || isUUID(v.text) || looksEncoded(v.text))
	case isOpaque(v.text):
		return true
	case scheme != "":
		return !isProse(v.text) && !strings.HasPrefix(v.text, "realm=")
	case p.named("cookie"):
		return strings.Contains(v.text, "=") || p.separator == assigned && !isCode(v.text)
	case p.separator == flagged:
		return v.text[0] != '-' && (v.quoted || !isProse(v.text) && !isMetavariable(v.text))
	case v.quoted:
		return p.isSecretInQuotes(v)
	case p.separator == assigned:
		return isUpperSnake(p.nameText()) || !isCode(v.text) || !p.inCall(v)
	}
	return p.isSecretDeclared(v)
}

func (p pair) isSecretInQuotes(v value) bool {
	if blanks.at(v.text, 0) || hasAnyPrefix(v.text, ",", ")") {
		return false // the quote closes a string, as in input("Password: ")
	}
	if p.named("token") && p.name.end-p.name.start == len("token") && len(v.text) < 6 {
		return false // a parser's
	}
	return p.separator == assigned || !strings.Contains(v.text, " ") || !isProse(v.text)
}

// inCall reports whether name=value looks like an argument in source code.
func (p pair) inCall(v value) bool {
	before := strings.TrimRight(p.line[max(0, p.name.start-window):p.name.start], " ")
	return hasAnySuffix(before, "(", ",") || hasAnyPrefix(p.line[v.end:], ",", ")") || strings.ContainsAny(v.text, "([")
}

func (p pair) isSecretDeclared(v value) bool {
	last := strings.Trim(p.line[v.end:], " \r,;}") == ""
	switch {
	case isProse(v.text), strings.Contains(v.text, "://"), strings.HasSuffix(v.text, ":"):
		return false
	case isCode(v.text):
		// A name is data where YAML or an unindented INI file would have it.
		isData := p.line[p.name.end] == ':' && (p.leads() || p.nameKind == chosen || p.isQualified()) || p.name.start == 0 && !strings.Contains(v.text, ".")
		return isData && blanks.spells(p.line[v.end:]) && dotted.spells(v.text) && !isMetavariable(v.text)
	case hasAnySuffix(p.line[:p.name.start], "/", `\`, "@"):
		return false // the end of a path, or of a package's name
	case p.nameKind == chosen:
		return last && len(v.text) >= 4 || p.leads() || mixesKinds(v.text) || hasAnyPrefix(p.line[v.end:], ",", "}", ")")
	}
	return mixesKinds(v.text) && len(v.text) >= 8 || last && (p.leads() || p.isQualified()) && len(v.text) >= 4
}

func (p pair) isSecretInSentence(v value) bool {
	before := strings.ToLower(p.line[max(0, p.name.start-window):p.name.start])
	switch {
	case p.named("bearer"):
		return len(v.text) >= 8 && mixesKinds(v.text) && !isCode(v.text) && !strings.Contains(v.text, `="`) || isOpaque(v.text)
	case p.named("basic"):
		return strings.Contains(decodeBase64(v.text), ":")
	case p.nameKind == doubtful:
		return false
	case p.nameKind == chosen && v.quoted:
		// As in SQL, but not in a list of names.
		return !strings.Contains(v.text, " ") && (mixesKinds(v.text) || !quotes.at(p.line, p.name.end) && kindOfName(v.text) == public)
	case strings.Contains(before, " set "), hasAnySuffix(before, "env ", "setx "), p.nameKind == chosen && strings.Contains(before, "login "):
		return !isProse(v.text) && !isCode(v.text) && (mixesKinds(v.text) || v.end == len(p.line) && p.nameKind == chosen)
	}
	return isOpaque(strings.TrimRight(v.text, ".:")) || p.nameKind == chosen && strings.HasSuffix(p.line[:p.from], "is ") && mixesKinds(v.text)
}

// extent returns the bytes to remove.
func (p pair) extent() span {
	v, scheme := p.value()
	severalWords := p.named("cookie") && p.separator == declared || among(" digest oauth aws4-hmac-sha256 ", scheme) ||
		p.leads() && p.nameKind == chosen && (p.separator == declared || p.named("passphrase"))
	if v.quoted || !severalWords {
		return v.span
	}
	end := len(strings.TrimRight(p.line, " \r"))
	if quotes.at(p.line, p.name.start-1) {
		end = v.start + len(strings.SplitN(p.line[v.start:end], p.line[p.name.start-1:p.name.start], 2)[0])
	} else if p.nameKind == chosen && hasAnyPrefix(p.line[v.end:], ", ", " #") {
		end = v.end
	}
	return span{v.start, max(end, v.end)}
}

// findValuesBelow finds values that stand on the lines under their name: a
// YAML block, and the "value:" of a Kubernetes variable.
func findValuesBelow(lines []string, found []spans) {
	for i := 0; i+1 < len(lines); i++ {
		key, rest, _ := strings.Cut(strings.TrimLeft(lines[i], ` -"`), ":")
		key, rest = strings.TrimSuffix(key, `"`), strings.Trim(rest, " \r\",")
		switch {
		case key == "name" && dotted.spells(rest) && kindOfName(rest) >= issued:
			if from, ok := valueField(lines[i+1], 0); ok {
				if v := readValue(lines[i+1], from); !isPlaceholder(v.text) {
					found[i+1].add(v.start, v.end)
				}
			}
		case among(" | |- |+ > >- ", rest) && dotted.spells(key) && kindOfName(key) >= issued:
			for indent := blanks.skip(lines[i], 0); i+1 < len(lines) && blanks.skip(lines[i+1], 0) > indent; i++ {
				found[i+1].add(blanks.skip(lines[i+1], 0), len(lines[i+1]))
			}
		}
	}
}
