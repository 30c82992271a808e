package fingerprint

import (
	"strings"
	"testing"
)

func TestTheSameCauseInAnotherRun(t *testing.T) {
	for _, pair := range [][2]string{
		{"timed out after 12.5s at 2026-01-02T03:04:05Z", "timed out after 130s at 2026-11-12T13:14:15Z"},
		{"on Mon Jan 5 it broke", "on Tue Feb 17 it broke"},
		{"Tried to allocate 20.00 MiB (7.5 GiB free)", "Tried to allocate 1.50 GiB (900 MiB free)"},
		{"<Connection object at 0x7f54d659dc90>", "<Connection object at 0x7fe472a7a1f0>"},
		{"request 3f2504e0-4f89-11d3-9a0c-0305e82c3301 failed", "request abcdefab-cdef-abcd-efab-cdefabcdefab failed"},
		{"commit 1acb54c is unknown", "commit 9f2c41d07a is unknown"},
		{"cannot reach 10.0.0.7:5432", "cannot reach 192.168.1.20:49153"},
		{"cannot open /tmp/jenkins123.sh", "cannot open /tmp/tmpab_cd.sh"},
		{"/var/jenkins/workspace/pr-12/src/a.c:10:2: error: no gear", `C:\ws\main\src\a.c:14:7: error: no gear`},
		{"worker 'gw0' crashed", "worker 'gw3' crashed"},
		{"GET https://api.example.com/v1?sig=abc failed", "GET https://api.example.com/v1?sig=xyz failed"},
		{"a   b\tc ", "a b c"},
	} {
		if Of(pair[0]) != Of(pair[1]) {
			t.Errorf("%q differs from %q", Mask(pair[0]), Mask(pair[1]))
		}
	}
}

func TestDifferentCauses(t *testing.T) {
	for _, pair := range [][2]string{
		{"No module named 'yaml'", "No module named 'toml'"},
		{"HTTPError: 400 Client Error", "HTTPError: 404 Client Error"},
		{"The requested URL returned error: 401", "The requested URL returned error: 503"},
		{"exit code 1", "exit code 137"},
		{"[Errno 2]", "[Errno 13]"},
		{"error C2143", "error C4430"},
		{"no distribution for torch==1.13.1", "no distribution for torch==2.1.0"},
		{"libcudart.so.11.0 is missing", "libcudart.so.12 is missing"},
		{"cannot open /data/train.csv", "cannot open /data/test.csv"},
		{"src/a/util.c: error", "src/b/util.c: error"},
		{"Could not resolve host: a.example.com", "Could not resolve host: b.example.com"},
	} {
		if Of(pair[0]) == Of(pair[1]) {
			t.Errorf("%q and %q are both %q", pair[0], pair[1], Mask(pair[0]))
		}
	}
}

func TestOrderAndRepeatsDoNotCount(t *testing.T) {
	if Of("a", "b", "a") != Of("b", "a") || Of("a", "b") == Of("a") {
		t.Error("a set's fingerprint must depend on just its members")
	}
}

// Stored history holds these values. If this fails, the version must change.
func TestVersionOne(t *testing.T) {
	const want = "1:38754688804d1e80"
	if got := Of("OSError: [Errno 28] No space left on device: '/ci/out/model-3.bin' after 12.5 GiB"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzMask(f *testing.F) {
	f.Add(`at /tmp/x.py:12 C:\a\b 0x7f 3f2504e0-4f89-11d3-9a0c-0305e82c3301 a?b=c ==1.2`)
	f.Fuzz(func(t *testing.T, text string) {
		if masked := Mask(text); len(masked) > len(text) || strings.ContainsAny(masked, "\n\t") {
			t.Errorf("%q became %q", text, masked)
		}
	})
}
