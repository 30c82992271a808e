package redact

import "strings"

// secretPaths are addresses whose path is the credential.
var secretPaths = []string{
	"hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/",
	"discord.com/api/webhooks/", "discordapp.com/api/webhooks/",
	"webhook.office.com/webhookb2/", "outlook.office.com/webhook/", "hooks.zapier.com/hooks/catch/",
}

func findURLSecrets(line string, found *spans) {
	if strings.Contains(line, "@") {
		for at := range occurrences(line, "://") {
			findUserInfo(line, at+len("://"), found)
		}
		findDataSource(line, found)
	}
	if strings.Contains(line, "hook") {
		for _, path := range secretPaths {
			for at := range occurrences(line, path) {
				found.add(at+len(path), (urlSafe|plusSlash).skipWith(line, at+len(path), '@'))
			}
		}
	}
	for at := range occurrences(line, "/t/") {
		// A conda channel carries its token as /t/xx-UUID/.
		start := at + len("/t/")
		if end := urlSafe.skip(line, start); end-start == 39 && isUUID(line[start+3:end]) {
			found.add(start, end)
		}
	}
}

// skipWith is skip for the alphabet and one more byte, as far as a window reaches.
func (a alphabet) skipWith(s string, i int, also byte) int {
	for end := min(len(s), i+window); i < end && (s[i] == also || a.at(s, i)); {
		i++
	}
	return i
}

// findUserInfo reads the address whose authority starts at start. People paste
// passwords into addresses unescaped, so one may hold @, / or #.
func findUserInfo(line string, start int, found *spans) {
	rest := line[start:min(len(line), start+4*window)]
	rest, _, _ = strings.Cut(rest, "://")
	if end := strings.IndexAny(rest, " \t\""); end >= 0 {
		rest = rest[:end]
	}
	first := strings.IndexByte(rest, '@')
	if first < 0 {
		return
	}
	host := rest[first:]
	if end := strings.IndexAny(host, "/?,'"); end >= 0 {
		host = host[:end]
	}
	end := first + strings.LastIndexByte(host, '@')
	if !strings.ContainsAny(rest[end:first+len(host)], ".:") && strings.Contains(rest[:end], ":") {
		end = strings.LastIndexByte(rest, '@') // what followed the first was no host
	}
	user, password, hasPassword := strings.Cut(rest[:end], ":")
	port := digits.skip(password, 0)
	switch {
	case strings.ContainsAny(user, "/?#[',"), strings.HasPrefix(rest[end:], "@sha256:"):
		return
	case port > 0 && port <= 5 && port < len(password) && strings.ContainsAny(password[port:port+1], "/?#',"):
		return
	case looksGenerated(user), len(user) >= 20 && alnum.spells(user), password == "x-oauth-basic":
		found.add(start, start+len(user))
	}
	if hasPassword && !isPlaceholder(password) && password != "x-oauth-basic" {
		found.add(start+len(user)+1, start+end)
	}
}

// findDataSource reads the database addresses that have no "://".
func findDataSource(line string, found *spans) {
	for _, network := range []string{"@tcp(", "@unix("} {
		for at := range occurrences(line, network) {
			from := max(0, at-window)
			from += strings.LastIndexAny(line[from:at], " \"'") + 1
			if colon := strings.IndexByte(line[from:at], ':'); colon >= 0 {
				found.add(from+colon+1, at)
			}
		}
	}
	for at := range occurrences(line, "jdbc:oracle:") {
		login, _, hasHost := strings.Cut(line[at:min(len(line), at+window)], "@")
		if slash := strings.IndexByte(login, '/'); hasHost && slash >= 0 && !strings.Contains(login, " ") {
			found.add(at+slash+1, at+len(login))
		}
	}
}
