package display

import (
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/citriage/citriage/internal/e2e/proptest"
)

func TestExamples(t *testing.T) {
	for _, c := range [][2]string{
		{Printable("a\x1b[2J\u202eb\r\nc\u2028d\te\u00a0f\xff"), "a[2Jb  c d\te\u00a0f\uFFFD"},
		{Shorten("tests/test_cart.py::test_total", 20), "tests/tes … _total"},
		{Truncate("the shard is sealed, for good", 22), "the shard is sealed..."},
		{Truncate("склад закрыт", 12), "склад закрыт"},
		{Count(1, "job") + ", " + Count(1825, "line"), "1 job, 1,825 lines"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestShortenKeepsTheLimitAndWholeCharacters(t *testing.T) {
	proptest.Check(t, func(t *rapid.T) {
		text, limit := strings.Repeat(rapid.String().Draw(t, "text"), 3), rapid.IntRange(10, 40).Draw(t, "limit")
		if short := Shorten(text, limit); len(short) > limit || !utf8.ValidString(short) || len(text) <= limit && short != text {
			t.Fatalf("got %q", short)
		}
	})
}
