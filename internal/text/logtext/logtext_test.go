package logtext

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestCleaning(t *testing.T) {
	for raw, want := range map[string]string{
		"\x1b[1;31merr\x1b[0mor\x1b(B":                  "error",
		"\x1b]8;;https://example.com\alink\x1b]8;;\a":   "link",
		"\uFFFD[31mred\uFFFD[0m ^[[1mbold":              "red bold",
		"[31mred[0m":                                    "red",
		"rate(x[5m]) and a[0m]":                         "rate(x[5m]) and a[0m]",
		"\x1b[8mha:////4BC0+/==\x1b[0m[Pipeline] sh":    "[Pipeline] sh",
		"10%\r50%\rdone\r":                              "done",
		"[2026-01-02T03:04:05.678Z] 12:00:01 text":      "text",
		"build\tRun tests\t2026-01-02T03:04:05.1Z text": "text",
		"[linux] #12 3.456 web-1  | [rank0]: text":      "text",
		"[ERROR] text":                                  "[ERROR] text",
		"[Errno 2] text":                                "[Errno 2] text",
		"E       KeyError: 'a'":                         "KeyError: 'a'",
		"12:30 is no timestamp":                         "12:30 is no timestamp",
	} {
		if got := Lines("first\n" + raw)[1]; got != want {
			t.Errorf("%q: got %q, want %q", raw, got, want)
		}
	}
}

func TestALongLineKeepsItsStartAndEnd(t *testing.T) {
	got, err := readAll([]byte("start "+strings.Repeat("filler ", 100_000)+"end\nnext"), ChunkSize)
	if err != nil || len(got) != 2 {
		t.Fatalf("got %d lines and %v", len(got), err)
	}
	if line := got[0]; len(line) > MaxLine+20 || !strings.HasPrefix(line, "1 start filler") || !strings.HasSuffix(line, "filler end") || !strings.Contains(line, clipMark) {
		t.Errorf("got %d bytes: %.40q", len(line), line)
	}
}

// readAll returns each line with its number.
func readAll(input []byte, chunkSize int) ([]string, error) {
	var lines []string
	err := visit(input, chunkSize, func(at Cursor) { lines = append(lines, fmt.Sprint(at.Number, " ", at.Text)) })
	return lines, err
}

func visit(input []byte, chunkSize int, do func(Cursor)) error {
	reader, err := NewReader(bytes.NewReader(input), 1<<26, chunkSize)
	for err == nil {
		var chunk Chunk
		chunk, err = reader.Next()
		start, number := 0, chunk.FirstLine
		for line := range bytes.Lines(chunk.Text) {
			do(chunk.At(number, start, start+len(line)))
			start, number = start+len(line), number+1
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func TestACursorReachesAcrossChunks(t *testing.T) {
	const count, steps = 6000, 200
	var log bytes.Buffer
	for i := range count {
		fmt.Fprintf(&log, "%d %s\n", i+1, strings.Repeat("x", 1000))
	}
	err := visit(log.Bytes(), 70_001, func(at Cursor) {
		if at.Number%50 != 0 {
			return
		}
		back, ahead := at, at
		for range steps {
			back.Prev()
			ahead.Next()
		}
		tail, around := at.Before(at.Number-3, 1<<20).Lines(), at.Around(2, 2, 1<<20).Lines()
		for want, got := range map[int]Line{
			max(1, at.Number-steps): back.Line, min(count, at.Number+steps): ahead.Line, at.Number - 3: tail[0], at.Number - 2: around[0],
		} {
			if got.Number != want || !strings.HasPrefix(got.Text, fmt.Sprint(want, " x")) {
				t.Fatalf("from line %d: got line %d (%.10q), want %d", at.Number, got.Number, got.Text, want)
			}
		}
	})
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzReader(f *testing.F) {
	f.Add([]byte("12:00:00 \x1b[31ma\r\n[b] c\rd\n\uFFFD[0m\x00e"), 3)
	f.Add([]byte("\xff\xfea\x00\n\x00"), 1)
	f.Fuzz(func(t *testing.T, input []byte, chunkSize int) {
		want, wantErr := readAll(input, ChunkSize)
		got, err := readAll(input, 1+max(0, chunkSize%100))
		if (err == nil) != (wantErr == nil) || err == nil && !slices.Equal(got, want) {
			t.Errorf("small reads give %q, %v; large ones %q, %v", got, err, want, wantErr)
		}
	})
}
