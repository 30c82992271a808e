package redact

import (
	"slices"
	"strings"
)

// nameKind is how strongly a name says that its value is a secret.
type nameKind uint8

const (
	public nameKind = iota
	// doubtful names, such as key, hold a secret only if the value looks generated.
	doubtful
	// issued names hold something that a machine made, such as a token.
	issued
	// chosen names hold a password, which may be any word.
	chosen
)

// stems are what every name that is not public holds, in lower case.
var stems = []string{
	"pass", "pw", "secret", "token", "key", "auth", "cred", "cookie", "bearer", "basic", "sig", "sess", "pat", "dsn", "jwt",
	"salt", "webhook", "sonar",
}

const (
	// keyKinds make a key a credential; publicKeyKinds make it no secret at all.
	keyKinds = " api access secret private priv auth account app application client consumer deploy encryption encrypt " +
		"signing master license licence subscription service admin ssh session shared storage write hmac aes crypt "
	publicKeyKinds = " public pub cache primary foreign partition sort hash idempotency restore project object host row " +
		"routing lookup unique index s3 gpg pgp apt "
	// textTokenKinds are the tokens of parsers, language models and result pages.
	textTokenKinds = " unexpected expected pad eos bos unk sep cls mask special next page continuation cancellation " +
		"cancel last current start end stop per first max min num lex "
	// aboutWords end a name whose value only describes a secret.
	aboutWords = " file files path dir keyring url uri name names id ids type types length len size count limit ttl timeout expiry " +
		"expires expiration lifetime enabled required stdin env var prompt policy helper provider store endpoint " +
		"user username method mode version arn ref hash sha sock error exception test tests field format class "
)

// kindOfName judges a name such as DB_PASSWORD, apiKey or x-auth-token.
func kindOfName(name string) nameKind {
	words := splitWords(name)
	// DB_PASSWORD_2 and TOKEN_B64 are what their first words say.
	for len(words) > 1 && (digits.spells(words[len(words)-1]) || among(" b base value plain raw str string data ", words[len(words)-1])) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return public
	}
	last, before := words[len(words)-1], ""
	if len(words) > 1 {
		before = words[len(words)-2]
	}
	if level := kindOfEnding(before, last, isUpperSnake(name)); level != public || among(aboutWords, last) {
		return level
	}
	if slices.ContainsFunc(words, func(w string) bool { return among(" password passwd secret token apikey ", w) }) {
		if isUpperSnake(name) && !strings.HasSuffix(last, "s") {
			return issued
		}
		return doubtful
	}
	return public
}

func kindOfEnding(before, last string, shouted bool) nameKind {
	switch {
	case hasAnySuffix(last, "password", "passwd", "passphrase", "passcode", "storepass", "keypass", "sshpass", "dbpass", "pgpass"):
		return chosen
	case among(" pass pwd pw psw ", last) && before != "" && !among(" old first second single multi render must should to ", before):
		if shouted || among(" db user admin root smtp mail proxy key store auth ", before) {
			return chosen
		}
		return doubtful
	case last == "pwd" && !shouted:
		return chosen
	case strings.HasSuffix(last, "token") && among(textTokenKinds, before), last == "key" && among(publicKeyKinds, before):
		return public
	case hasAnySuffix(last, "token", "secret", "apikey", "accesskey", "secretkey", "privatekey", "authkey", "authorization"),
		among(" credential credentials creds jwt cookie sessionid jsessionid phpsessid ", last),
		last == "key" && among(keyKinds, before),
		shouted && before != "" && among(" key pat auth salt ", last):
		return issued
	case among(" key pass auth oauth pat sig signature session sessid dsn salt bearer secrets tokens cookies webhook ", last),
		before == "session" && last == "id", before == "sonar" && last == "login":
		return doubtful
	}
	return public
}

// isUpperSnake reports whether name is written as environment variables are.
func isUpperSnake(name string) bool { return (uppers | digits | underscore).spells(name) }

// splitWords returns a name's words and numbers in lower case.
func splitWords(name string) []string {
	var words []string
	for start := alnum.until(name, 0); start < len(name); {
		end := digits.skip(name, start)
		if end == start {
			if end = uppers.skip(name, start); end-start > 1 && lowers.at(name, end) {
				end-- // the K of APIKey
			} else {
				end = lowers.skip(name, end)
			}
		}
		words = append(words, strings.ToLower(name[start:end]))
		start = alnum.until(name, end)
	}
	return words
}
