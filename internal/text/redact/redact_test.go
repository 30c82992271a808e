package redact

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	hexadecimal "encoding/hex"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/e2e/proptest"
)

// made returns made-up random text, so that no file holds anything like a real token.
func made(from string, length int) string {
	random := rand.New(rand.NewPCG(1, uint64(length)))
	text := make([]byte, length)
	for i := range text {
		text[i] = from[random.IntN(len(from))]
	}
	return string(text)
}

const (
	hexDigits = "0123456789abcdef"
	capitals  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"
	mixed     = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
)

// cases reads a file of lines in which «...» marks what must be removed.
func cases(t testing.TB, name string) (inputs, wants []string) {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	text := strings.NewReplacer("MIXED", made(mixed, 40), "HEX", made(hexDigits, 32)).Replace(strings.TrimSpace(string(data)))
	for line := range strings.SplitSeq(text, "\n") {
		inputs = append(inputs, strings.NewReplacer("«", "", "»", "").Replace(line))
		wants = append(wants, regexp.MustCompile("«.*?»").ReplaceAllLiteralString(line, Mask))
	}
	return inputs, wants
}

func TestLines(t *testing.T) {
	for _, name := range []string{"secret.txt", "ordinary.txt"} {
		inputs, wants := cases(t, name)
		for i, input := range inputs {
			got := New(nil, nil).String(input)
			if got != wants[i] {
				t.Errorf("%s:%d:\n got %s\nwant %s", name, i+1, got, wants[i])
			} else if again := New(nil, nil).String(got); again != got {
				t.Errorf("%s:%d: a second pass made %s", name, i+1, again)
			}
		}
	}
}

func TestTokensGoWhereverTheyStand(t *testing.T) {
	tokens := []string{
		"ghp_" + made(mixed, 36), "ghs_" + made(mixed, 36), "github_pat_" + made(mixed, 22) + "_" + made(mixed, 59),
		"glpat-" + made(mixed, 20), "AKIA" + made(capitals, 16), "ASIA" + made(capitals, 16), "AIza" + made(mixed, 35),
		"ya29." + made(mixed, 80), "abc8Q~" + made(mixed, 34), "xoxb-" + made("123", 12) + "-" + made(mixed, 24),
		"sk-" + made(mixed, 48), "sk-ant-api03-" + made(mixed, 93), "hf_" + made(mixed[:52], 34), "npm_" + made(mixed, 36),
		"pypi-AgE" + made(mixed, 90), "sk_live_" + made(mixed, 24), "SG." + made(mixed, 22) + "." + made(mixed, 43),
		"dckr_pat_" + made(mixed, 27), "hvs." + made(mixed, 90), "123456789:AA" + made(mixed, 33), "11" + made(hexDigits, 32),
		"nvapi-" + made(mixed, 64), made(mixed, 14) + ".atlasv1." + made(mixed, 67), "dapi" + made(hexDigits, 32),
		"eyJ" + made(mixed, 30) + ".eyJ" + made(mixed, 700) + "." + made(mixed, 43),
	}
	for _, token := range tokens {
		for _, place := range []string{
			"%s", "got %s.", "KeyError: '%s'", `"a\n%s\n"`, "?q=%s&b=2", "a%%3D%s%%26b", "(%s)", "é%sé", "https://%s@host/x",
		} {
			if got, want := New(nil, nil).String(fmt.Sprintf(place, token)), fmt.Sprintf(place, Mask); got != want {
				t.Errorf("got %s, want %s", got, want)
			}
		}
		encoded := base64.StdEncoding.EncodeToString([]byte("x-access:" + token))
		if got := New(nil, nil).String("sent " + encoded); got != "sent "+Mask {
			t.Errorf("the base64 of %s became %s", token, got)
		}
	}
}

func TestOwnSecretsGoInEveryEncoding(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		secret := rapid.StringMatching(`[!-~][ -~]{6,40}[!-~]`).Draw(t, "secret")
		around := []byte(rapid.StringMatching(`[a-z:]{0,9}`).Draw(t, "before") + secret + rapid.StringMatching(`\n?`).Draw(t, "after"))
		quoted, _ := json.Marshal(secret)
		for _, form := range []string{
			secret, url.PathEscape(secret), url.QueryEscape(secret), string(quoted[1 : len(quoted)-1]), hexadecimal.EncodeToString(around),
			base64.StdEncoding.EncodeToString(around), base64.RawURLEncoding.EncodeToString(around),
		} {
			if got := New([]string{secret}, nil).String("→ " + form); got != "→ "+Mask {
				t.Fatalf("%s became %s", form, got)
			}
		}
	})
}

func TestGivenSecretsAndPatterns(t *testing.T) {
	patterns := []*regexp.Regexp{regexp.MustCompile(`[\w.]+\.corp\.example`), regexp.MustCompile(`q*`), regexp.MustCompile(`ACT`)}
	r := New([]string{"", " ", "test", "abcdefgh", "efghijkl\n"}, patterns)
	for input, want := range map[string]string{
		"pytest ran a test":            "pytest ran a " + Mask,
		"<abcdefghijkl>":               "<" + Mask + ">",
		"no host db.corp.example:5432": "no host " + Mask + ":5432",
		Mask:                           Mask,
		"":                             "",
	} {
		if got := r.String(input); got != want {
			t.Errorf("%q became %q, want %q", input, got, want)
		}
	}
}

func privateKey(t testing.TB, size int) []string {
	der, err := x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed([]byte(made(mixed, 32))))
	if err != nil {
		t.Fatal(err)
	}
	random := rand.NewChaCha8([32]byte{byte(size)})
	rest := make([]byte, size)
	_, _ = random.Read(rest)
	block := pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: append(der, rest...)})
	return strings.Split(strings.TrimSpace(string(block)), "\n")
}

func TestAnyStretchOfAKeyGoes(t *testing.T) {
	for _, form := range []string{"%s", "    %s", "E   %s", "12:00:01 web | %s", `  "%s\n" +`, "%s\r"} {
		for size := 200; size < 248; size += 5 {
			key := privateKey(t, size)
			lines := []string{"loading the key"}
			for _, row := range key {
				lines = append(lines, fmt.Sprintf(form, row))
			}
			lines = append(lines, "Error: the key was refused")
			for from := range lines {
				// The last row is too short to be known when it stands alone.
				for to := from + 2; to <= len(lines); to++ {
					got := strings.Join(New(nil, nil).Lines(lines[from:to]), "\n")
					if slices.ContainsFunc(key[1:len(key)-1], func(row string) bool { return strings.Contains(got, row) }) {
						t.Fatalf("a row is left in\n%s", got)
					}
					if from == 0 && !strings.HasPrefix(got, lines[0]) || to == len(lines) && !strings.HasSuffix(got, "was refused") {
						t.Fatalf("the text around the key is lost:\n%s", got)
					}
				}
			}
		}
	}
}

func TestKeysOnOneLine(t *testing.T) {
	key := privateKey(t, 200)
	begin, end := key[0], key[len(key)-1]
	for _, separator := range []string{`\n`, `\\n`, " ", ""} {
		if got := New(nil, nil).String("bad: " + strings.Join(key, separator) + " (2)"); got != "bad: "+begin+Mask+end+" (2)" {
			t.Errorf("joined by %q: %s", separator, got)
		}
		if got := New(nil, nil).String(strings.Join(key[:3], separator)); got != begin+Mask {
			t.Errorf("with no END, joined by %q: %s", separator, got)
		}
		if got := New(nil, nil).String(strings.Join(key[2:], separator)); strings.TrimLeft(got, "=") != Mask+end {
			t.Errorf("with no BEGIN, joined by %q: %s", separator, got)
		}
	}
	if got := New(nil, nil).String("tls: " + base64.StdEncoding.EncodeToString([]byte(strings.Join(key, "\n")))); got != "tls: "+Mask {
		t.Errorf("in base64: %s", got)
	}
}

func TestBlocks(t *testing.T) {
	row := privateKey(t, 200)[2]
	for name, text := range map[string]string{
		"a certificate stays":   "-----BEGIN CERTIFICATE-----\n" + row + "\n-----END CERTIFICATE-----",
		"a cut key":             "-----BEGIN RSA PRIVATE KEY-----\n«short»\nError: cut off\nDone",
		"a PGP key":             "-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n«any text»\n«=abcd»\n-----END PGP PRIVATE KEY BLOCK-----",
		"a YAML block":          "db:\n  password: |\n    «first words»\n    «more»\n  host: db",
		"a Kubernetes variable": "- name: DB_PASSWORD\n  value: «swordfish»\n- name: DB_HOST\n  value: db",
	} {
		want := regexp.MustCompile("«.*?»").ReplaceAllLiteralString(text, Mask)
		if diff := cmp.Diff(want, New(nil, nil).String(strings.NewReplacer("«", "", "»", "").Replace(text))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// Fragments of notations, shuffled, reach more corners than random bytes do.
func TestBrokenNotationsKeepTheirLines(t *testing.T) {
	fragments := strings.Split(`token|password|Cookie|auth|Authorization|Bearer|basic|digest|name|value|is|--|-|=|:|==|=>|'|"|\|\n|(|)|[|]|<|>|</|,|;|&| | | `+
		"|\n|\n|\r|a://|@|/|%|%3D|$|b|1|8Q~|:AA|curl|-u|login|-p|echo|--password-stdin|@tcp(|jdbc:oracle:|/t/|é|"+
		"-----BEGIN PRIVATE KEY-----|-----END PRIVATE KEY-----|"+made(mixed, 64), "|")
	random := rand.New(rand.NewPCG(proptest.Seed(t), 2))
	for range 20_000 {
		text := ""
		for range random.IntN(9) {
			text += fragments[random.IntN(len(fragments))]
		}
		if got := New(nil, nil).String(text); strings.Count(got, "\n") != strings.Count(text, "\n") || !utf8.ValidString(got) {
			t.Fatalf("%q became %q", text, got)
		}
	}
}

func FuzzLines(f *testing.F) {
	inputs, _ := cases(f, "secret.txt")
	for _, input := range append(inputs, strings.Join(privateKey(f, 9), "\n")) {
		f.Add(input)
	}
	const own = "own-secret-7"
	r := New([]string{own}, nil)
	f.Fuzz(func(t *testing.T, text string) {
		for _, input := range []string{text, text + own + text} {
			got := r.String(input)
			if strings.Contains(got, own) || strings.Count(got, "\n") != strings.Count(input, "\n") {
				t.Fatalf("%q became %q", input, got)
			}
		}
	})
}

func BenchmarkLines(b *testing.B) {
	ordinary, _ := cases(b, "ordinary.txt")
	texts := map[string]string{
		"plain":    strings.Repeat("Collecting numpy>=1.21 (from shop==0.3.1) in /opt/venv/lib/python3.11/site-packages\n", 500),
		"ordinary": strings.Join(ordinary, "\n"),
	}
	// Lines at the limit of 64 KiB that are made of false starts.
	for _, unit := range []string{"key=", "token ", "a://b:", "eyJ", "curl -u ", "--BEGIN A-", "11", "pass", "%25", "sk-", "/t/", "@tcp("} {
		texts["repeated "+unit] = strings.Repeat(unit, 64<<10/len(unit))
	}
	for name, text := range texts {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				New(nil, nil).String(text)
			}
		})
	}
}
