// Package logtext turns a log's bytes into clean lines, in constant memory.
package logtext

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sniffSize is how much of the input decides whether it is a log.
const sniffSize = 8 << 10

// NotALogError says what the input is instead of a log, and what to do.
type NotALogError struct{ Reason string }

func (e *NotALogError) Error() string { return e.Reason }

// decode undoes gzip, UTF-16 with a byte order mark, and CR-only line ends, and refuses what is no log.
func decode(input io.Reader) (io.Reader, error) {
	input, head, err := sniff(input)
	if err == nil && bytes.HasPrefix(head, []byte("\x1f\x8b\x08")) {
		var unzipped io.Reader
		if unzipped, err = gzip.NewReader(input); err == nil {
			input, head, err = sniff(gzipErrors{unzipped})
		}
	}
	if err == nil {
		input, head, err = sniff(transform.NewReader(input, unicode.BOMOverride(transform.Nop)))
	}
	if err != nil {
		return nil, err
	}
	if reason := notALog(head); reason != "" {
		return nil, &NotALogError{reason}
	}
	// Only a whole input shows that it has no line feed: a long one may just open with a progress bar.
	if len(head) < sniffSize && !bytes.Contains(head, []byte("\n")) {
		return bytes.NewReader(bytes.ReplaceAll(head, []byte("\r"), []byte("\n"))), nil
	}
	return input, nil
}

func sniff(input io.Reader) (io.Reader, []byte, error) {
	buffered := bufio.NewReaderSize(input, 8*sniffSize)
	head, err := buffered.Peek(sniffSize)
	if err == io.EOF {
		return bytes.NewReader(head), head, nil
	}
	return buffered, head, err
}

type gzipErrors struct{ io.Reader }

func (g gzipErrors) Read(p []byte) (int, error) {
	n, err := g.Reader.Read(p)
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, gzip.ErrChecksum) || errors.Is(err, gzip.ErrHeader) {
		err = fmt.Errorf("the gzip data is cut off or damaged; fetch the log again: %w", err)
	}
	return n, err
}

var signatures = []struct{ magic, reason string }{
	{"PK\x03\x04", "this is a zip archive; unpack it and give one of its logs"},
	{"\x28\xb5\x2f\xfd", "this is a zstd file; decompress it first (only gzip is read as it is)"},
	{"\xfd7zXZ\x00", "this is an xz file; decompress it first (only gzip is read as it is)"},
	{"BZh91AY", "this is a bzip2 file; decompress it first (only gzip is read as it is)"},
	{"\x7fELF", "this is a binary file (a program); give the build's console text"},
	{"\x89PNG", "this is a binary file (a picture); give the build's console text"},
	{"%PDF-", "this is a binary file (a PDF); give the build's console text"},
}

func notALog(head []byte) string {
	for _, signature := range signatures {
		if bytes.HasPrefix(head, []byte(signature.magic)) {
			return signature.reason
		}
	}
	if len(head) > 262 && string(head[257:262]) == "ustar" {
		return "this is a tar archive; unpack it and give one of its logs"
	}
	if isBinary(head) {
		return "this is a binary file; give the build's console text"
	}
	page := bytes.ToLower(bytes.TrimLeft(head, "\uFEFF \t\r\n"))
	if !bytes.HasPrefix(page, []byte("<!doctype html")) && !bytes.HasPrefix(page, []byte("<html")) {
		return ""
	}
	for _, word := range []string{"login", "log in", "sign in", "signin", "authentication required"} {
		if bytes.Contains(page, []byte(word)) {
			return "this is a login page (HTML); fetch the log with credentials that may read the build"
		}
	}
	return "this is a web page (HTML); give the plain log, such as Jenkins' consoleText"
}

// isBinary counts control bytes that no terminal output has. Text in an 8-bit encoding has none.
func isBinary(head []byte) bool {
	odd, nuls := 0, bytes.Count(head, []byte{0})
	for _, c := range head {
		if c != 0 && c < 7 || 14 <= c && c < 32 && c != escape {
			odd++
		}
	}
	if nuls > 0 && nuls == len(head) {
		return len(head) < sniffSize
	}
	return odd > 4 && odd*25 > len(head)-nuls && (nuls > 0 || !utf8.Valid(head) || odd*4 > len(head))
}
