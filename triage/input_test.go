package triage_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/citriage/citriage/triage"
)

func eachLine(change func(line string) string) func(string) string {
	return func(log string) string {
		var changed strings.Builder
		for line := range strings.Lines(log) {
			changed.WriteString(change(strings.TrimSuffix(line, "\n")) + "\n")
		}
		return changed.String()
	}
}

func prefixed(prefix string) func(string) string {
	return eachLine(func(line string) string { return prefix + line })
}

func coloured(escape string) func(string) string {
	return eachLine(func(line string) string {
		return escape + "[1;31m" + strings.Replace(line, "rror", "r"+escape+"[0mror", 1) + escape + "[0m"
	})
}

func utf16(order unicode.Endianness) func(string) string {
	return func(log string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(log)
		return encoded
	}
}

func gzipped(log string) string {
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, _ = io.WriteString(writer, log)
	_ = writer.Close()
	return zipped.String()
}

// variants are the ways in which a log is stored or passed on.
var variants = map[string]func(string) string{
	"CRLF":                   eachLine(func(line string) string { return line + "\r" }),
	"progress bars":          eachLine(overProgressBar),
	"colours":                coloured("\x1b"),
	"mangled colours":        coloured("\uFFFD"),
	"console notes":          prefixed("\x1b[8mha:////4BC0V3Ly+/AAAA=\x1b[0m"),
	"Timestamper, clock":     prefixed("12:01:02 "),
	"Timestamper, elapsed":   prefixed("00:01:02.345  "),
	"Timestamper, Pipeline":  prefixed("[2026-01-02T03:04:05.678Z] "),
	"Actions, with its BOMs": prefixed("\uFEFF2026-01-02T03:04:05.6789012Z "),
	"stacked timestamps":     prefixed("[2026-01-02T03:04:05.678Z] 2026-01-02 03:04:05 "),
	"NULs":                   prefixed("\x00"),
	"UTF-16LE":               utf16(unicode.LittleEndian),
	"UTF-16BE":               utf16(unicode.BigEndian),
	"no final line feed":     func(log string) string { return strings.TrimSuffix(log, "\n") },
	"gzip":                   gzipped,
}

func TestLogsAsTheyComeGiveTheSameReport(t *testing.T) {
	for _, f := range fixtures(t) {
		// A prefix on a line that is redrawn would be overwritten with it.
		log := eachLine(func(line string) string {
			line = strings.TrimRight(line, "\r")
			return line[strings.LastIndexByte(line, '\r')+1:]
		})(strings.ToValidUTF8(strings.TrimRight(string(f.log), "\n"), "?"))
		want := analyze(t, builtin(), []byte(log), f.options)
		for name, change := range variants {
			if diff := cmp.Diff(want, analyze(t, builtin(), []byte(change(log)), f.options)); diff != "" {
				t.Errorf("%s with %s (-clean +got):\n%s", f.name, name, diff)
			}
		}
	}
}

func TestOddLinesDoNotHideTheCause(t *testing.T) {
	for name, odd := range map[string]string{
		"invalid UTF-8": "caf\xe9 \xff\xfe\n",
		"a huge line":   strings.Repeat("blob ", 400_000) + "\n",
	} {
		report := analyze(t, builtin(), []byte("start\n"+odd+diskFull+"\n"+odd), triage.Options{Failed: true})
		if f := report.Findings[0]; f.Rule != "disk-full" || f.Line != 3 || report.Lines != 4 || len(asJSON(t, report)) > 4000 {
			t.Errorf("%s: %.1000s", name, asJSON(t, report))
		}
	}
}

func TestWhatIsNoLogIsRefusedByName(t *testing.T) {
	for want, input := range map[string]string{
		"login page":  "<!DOCTYPE html><html><title>Sign in [Jenkins]</title>",
		"web page":    "<html><body>Not found</body></html>",
		"zip archive": "PK\x03\x04rest",
		"binary file": strings.Repeat("\x01\x02\xff\x00\x93", 200),
	} {
		_, err := builtin().Analyze(t.Context(), strings.NewReader(input), triage.Options{})
		if !errors.Is(err, triage.ErrNotALog) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a word of a %s", err, want)
		}
	}
}

func TestAFailedReadIsNoReport(t *testing.T) {
	var err error
	// A request that the server hangs up on fails with a wrapped EOF.
	for _, cut := range []error{errors.New("connection cut"), fmt.Errorf("request: %w", io.EOF)} {
		_, err = builtin().Analyze(t.Context(), io.MultiReader(strings.NewReader(strings.Repeat("line\n", 9999)), iotest.ErrReader(cut)), triage.Options{})
		if !errors.Is(err, cut) {
			t.Errorf("got %v, want the reader's error %v", err, cut)
		}
	}
	zipped := gzipped(failedTest)
	if _, err = builtin().Analyze(t.Context(), strings.NewReader(zipped[:len(zipped)-9]), triage.Options{}); !strings.Contains(fmt.Sprint(err), "cut off") {
		t.Errorf("got %v for half a gzip file", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err = builtin().Analyze(ctx, strings.NewReader(failedTest), triage.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after the context ended", err)
	}
}

func TestPastTheLimitWhatWasReadIsReported(t *testing.T) {
	log := diskFull + "\n" + noHost + "\n"
	report := analyze(t, builtin(), []byte(gzipped(log)), triage.Options{Failed: true, MaxBytes: int64(len(diskFull) + 1)})
	if !report.Truncated || report.Lines != 1 || report.Findings[0].Rule != "disk-full" {
		t.Error(asJSON(t, report))
	}
	if analyze(t, builtin(), []byte(log), triage.Options{MaxBytes: int64(len(log))}).Truncated {
		t.Error("a log of just the limit's size is called truncated")
	}
}

func TestTheFirstOfVeryManyErrorsIsKept(t *testing.T) {
	var log strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&log, "--- FAIL: Test%s (0.00s)\n    gear_test.go:%d: no teeth on %[1]s\n", word(i), i+1)
	}
	report := analyze(t, builtin(), []byte(log.String()), triage.Options{})
	if report.Findings[0].Line != 2 || len(report.Findings)+report.Omitted != 5000 || len(report.FailedTests) != 1000 {
		t.Errorf("got line %d, %d findings, %d omitted and %d tests", report.Findings[0].Line, len(report.Findings), report.Omitted, len(report.FailedTests))
	}
}

func TestAnExcerptOutlivesTheReadBuffer(t *testing.T) {
	log := "ERROR: the gear does not mesh\n    it has no teeth\n" + strings.Repeat(strings.Repeat(".", 99)+"\n", 60_000)
	report := analyze(t, builtin(), []byte(log), triage.Options{Failed: true})
	want := []triage.ExcerptLine{{Line: 1, Text: "ERROR: the gear does not mesh"}, {Line: 2, Text: "    it has no teeth"}}
	if got := report.Findings[0].Excerpt; len(got) < 2 || !cmp.Equal(want, got[:2]) {
		t.Errorf("got %v, want it to start with %v", got, want)
	}
}

// word spells a number in letters, which no mask hides.
func word(n int) string {
	return strings.Map(func(digit rune) rune { return 'm' + digit - '0' }, fmt.Sprintf("%06d", n))
}

// overProgressBar prints a line over a bar. An empty one would leave the bar standing.
func overProgressBar(line string) string {
	if strings.TrimSpace(line) == "" {
		return line
	}
	return " 10%\r 90%\r" + line
}
