package redact

import (
	"encoding/base64"
	hexadecimal "encoding/hex"
	"encoding/json"
	"net/url"
	"strconv"
	"strings"
)

// ownSecret is one way to write a secret that the Redactor was given.
type ownSecret struct {
	text string
	// within is the alphabet of an encoded form, whose neighbours hold bits of the secret too.
	within alphabet
}

// shortSecret is the length below which a secret may be a part of an ordinary word.
const shortSecret = 8

func spellings(secrets []string) []ownSecret {
	var all []ownSecret
	for _, secret := range secrets {
		secret = strings.TrimSpace(secret)
		for line := range strings.Lines(secret) {
			if line = strings.TrimSpace(line); line != "" && (line == secret || !strings.HasPrefix(line, "-----")) {
				all = append(all, ownSecret{text: line})
			}
		}
		// Undoing a line's escapes would also undo those that the secret itself seems to hold.
		quoted, _ := json.Marshal(secret) // a string cannot fail
		for _, escaped := range []string{
			url.QueryEscape(secret), url.PathEscape(secret), string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(secret, " ", "+"),
		} {
			if escaped != secret {
				all = append(all, ownSecret{text: escaped})
			}
		}
		if len(secret) >= shortSecret-2 {
			all = append(all, encodings(secret)...)
		}
	}
	return all
}

// encodings returns the text that stands in the hex or base64 of any data that holds secret.
func encodings(secret string) []ownSecret {
	all := []ownSecret{{hexadecimal.EncodeToString([]byte(secret)), hex}}
	for offset := range 3 {
		encoded := base64.RawStdEncoding.EncodeToString(append(make([]byte, offset), secret...))
		// Characters at the ends depend on the neighbouring bytes.
		core := encoded[(offset*8+5)/6 : (offset+len(secret))*8/6]
		all = append(all, ownSecret{core, base64Std})
		if strings.ContainsAny(core, "+/") {
			all = append(all, ownSecret{strings.NewReplacer("+", "-", "/", "_").Replace(core), urlSafe})
		}
	}
	return all
}

func (s ownSecret) find(line string, found *spans) {
	done := 0
	for start := range occurrences(line, s.text) {
		end := start + len(s.text)
		switch {
		case end <= done:
		case s.within != 0:
			done = equals.skip(line, s.within.skip(line, end))
			found.add(s.within.skipBack(line, start), done)
		case len(s.text) >= shortSecret || !letters.at(line, start-1) && !letters.at(line, end):
			found.add(start, end)
		}
	}
}

// findEncoded looks for secrets again behind escapes and base64.
func (r *Redactor) findEncoded(line string, found *spans) {
	const layers = 2 // as in an address that is a parameter of another
	r.findEscaped(line, found, layers)
	for start, end := range base64Any.runs(line, 24) {
		plain := decodeBase64(line[start:end])
		if plain == "" {
			continue
		}
		var hidden spans
		r.find(plain, &hidden)
		if begin, ok := findArmor(plain, "BEGIN ", 0); len(hidden) > 0 || ok && begin.private {
			found.add(start, equals.skip(line, end))
		}
	}
}

func (r *Redactor) findEscaped(line string, found *spans, layers int) {
	plain, origin := unescape(line)
	if origin == nil {
		return
	}
	var hidden spans
	r.find(plain, &hidden)
	if layers > 1 {
		r.findEscaped(plain, &hidden, layers-1)
	}
	for _, s := range hidden {
		found.add(origin[s.start], origin[s.end])
	}
}

// decodeBase64 returns the text that encoded stands for, or "" if it stands for none.
func decodeBase64(encoded string) string {
	encoded = strings.TrimRight(encoded, "=")
	if uppers.count(encoded) == 0 {
		return ""
	}
	encoding := base64.RawStdEncoding
	if strings.ContainsAny(encoded, "-_") {
		encoding = base64.RawURLEncoding
	}
	plain, _ := encoding.DecodeString(encoded) // what comes before a fault is enough
	for i, c := range plain {
		if c > '~' || c < ' ' && !blanks.at(string(plain[i:i+1]), 0) {
			return ""
		}
	}
	return string(plain)
}

// unescape undoes the escapes of addresses, JSON and HTML. Origin gives each
// byte's place in line, and is nil if line has no escape.
func unescape(line string) (plain string, origin []int) {
	if !strings.Contains(line, "%") && !strings.Contains(line, `\`) && !strings.Contains(line, "&") {
		return line, nil
	}
	var text []byte
	for i := 0; i < len(line); {
		c, length := escapeAt(line[i:])
		if length > 1 && origin == nil {
			text, origin = append(text, line[:i]...), make([]int, i, len(line)+1)
			for j := range origin {
				origin[j] = j
			}
		}
		if origin != nil {
			text, origin = append(text, c), append(origin, i)
		}
		i += length
	}
	if origin == nil {
		return line, nil
	}
	return string(text), append(origin, len(line))
}

var namedEscapes = []struct {
	escape string
	c      byte
}{
	{`\n`, '\n'}, {`\r`, '\r'}, {`\t`, '\t'}, {`\/`, '/'}, {`\"`, '"'}, {`\'`, '\''}, {`\\`, '\\'},
	{"&quot;", '"'}, {"&#34;", '"'}, {"&#39;", '\''}, {"&#x27;", '\''}, {"&amp;", '&'}, {"&lt;", '<'}, {"&gt;", '>'},
}

// escapeAt returns the first byte that text stands for, and how long its spelling is.
func escapeAt(text string) (c byte, length int) {
	if text[0] != '%' && text[0] != '\\' && text[0] != '&' {
		return text[0], 1
	}
	for _, prefix := range []string{"%", `\u00`, `\x`} {
		if end := len(prefix) + 2; strings.HasPrefix(text, prefix) && end <= len(text) {
			if code, err := strconv.ParseUint(text[len(prefix):end], 16, 8); err == nil {
				return byte(code), end
			}
		}
	}
	for _, named := range namedEscapes {
		if strings.HasPrefix(text, named.escape) {
			return named.c, len(named.escape)
		}
	}
	return text[0], 1
}
