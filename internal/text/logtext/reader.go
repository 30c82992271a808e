package logtext

import (
	"bytes"
	"io"
	"strings"
)

const (
	// MaxLine is the longest line that is kept whole. Of a longer one, the start and the end stay.
	MaxLine = 64 << 10
	// Reach is how far, in bytes, a cursor can move from the line where it was made.
	Reach = 256 << 10
	// ChunkSize is the usual amount of input that is cleaned and scanned at a time.
	ChunkSize = 256 << 10

	clipMark = " [...] "
	// clipSlack is how much more a clip may take, so as not to leave half of a secret.
	clipSlack = 4 << 10
	margin    = Reach + MaxLine + 1
)

// Reader yields a log as chunks of clean, whole lines. It keeps the text around
// each chunk, so what a cursor sees does not depend on where chunks end.
type Reader struct {
	input     io.Reader
	chunkSize int
	// left is how many more bytes may be read.
	left int64

	// buffer holds history up to given, clean text up to cleaned, then the start of a raw line.
	buffer         []byte
	given, cleaned int
	// lines counts those that were given out.
	lines            int
	ended, truncated bool
	stampGap         int
}

// Chunk is a run of whole lines. It is valid until the reader's next call.
type Chunk struct {
	// Text ends in a line feed.
	Text []byte
	// FirstLine is the number of its first line.
	FirstLine int

	around   []byte
	offset   int
	stampGap int
}

// NewReader reads at most limit bytes of text from input, chunkSize at a time.
// The error is a *NotALogError for a binary file or a web page.
func NewReader(input io.Reader, limit int64, chunkSize int) (*Reader, error) {
	decoded, err := decode(input)
	if err != nil {
		return nil, err
	}
	return &Reader{input: decoded, left: limit, chunkSize: chunkSize}, nil
}

// Lines returns how many lines the chunks so far have held.
func (r *Reader) Lines() int { return r.lines }

// Truncated reports whether the input went on past the limit.
func (r *Reader) Truncated() bool { return r.truncated }

// Next returns the next chunk, or io.EOF. A chunk may be empty, so that a caller
// can give up in the middle of a very long line.
func (r *Reader) Next() (Chunk, error) {
	if r.ended && r.given == r.cleaned {
		return Chunk{}, io.EOF
	}
	if err := r.fill(); err != nil {
		return Chunk{}, err
	}
	end := r.cleaned
	if !r.ended {
		end = r.given + bytes.LastIndexByte(r.buffer[r.given:max(r.given, r.cleaned-margin)], '\n') + 1
	}
	if r.lines == 0 && end > 0 {
		r.stampGap = measureStampGap(r.buffer[:min(r.cleaned, sniffSize)])
	}
	chunk := Chunk{r.buffer[r.given:end], r.lines + 1, r.buffer[:r.cleaned], r.given, r.stampGap}
	r.lines += bytes.Count(chunk.Text, []byte("\n"))
	r.given = end
	return chunk, nil
}

// fill reads a chunk and cleans the lines that are now whole.
func (r *Reader) fill() error {
	r.makeRoom()
	held := len(r.buffer)
	n, err := readFull(r.input, r.buffer[held:min(cap(r.buffer)-1, held+r.chunkSize)])
	if int64(n) > r.left {
		n, err, r.truncated = int(r.left), io.EOF, true
	}
	if err != nil && err != io.EOF { //nolint:errorlint // A wrapped EOF is a read that failed.
		return err
	}
	r.left -= int64(n)
	r.buffer, r.ended = r.buffer[:held+n], err != nil
	if r.ended && len(r.buffer) > r.cleaned && r.buffer[len(r.buffer)-1] != '\n' {
		r.buffer = append(r.buffer, '\n')
	}
	if last := bytes.LastIndexByte(r.buffer[held:], '\n'); last >= 0 {
		whole := held + last + 1
		r.cleaned += len(clean(clipLines(r.buffer[r.cleaned:whole])))
		r.buffer = append(r.buffer[:r.cleaned], r.buffer[whole:]...)
	}
	if open := r.buffer[r.cleaned:]; len(open) > 3*MaxLine {
		// What is left is still too long, so it will be clipped as the whole line would have been.
		r.buffer = append(r.buffer[:r.cleaned+MaxLine], open[len(open)-MaxLine:]...)
	}
	return nil
}

// readFull is io.ReadFull, but keeps the end of the input apart from a reader's own io.ErrUnexpectedEOF.
func readFull(input io.Reader, buffer []byte) (n int, err error) {
	for read := 0; n < len(buffer) && err == nil; n += read {
		read, err = input.Read(buffer[n:])
	}
	return n, err
}

// makeRoom grows the buffer for a log that turns out long, then recycles what no cursor can reach.
func (r *Reader) makeRoom() {
	const small, full = 32 << 10, 2*margin + 4*MaxLine + 6*ChunkSize
	room := cap(r.buffer) - len(r.buffer)
	switch {
	case r.buffer == nil:
		r.buffer = make([]byte, 0, small)
	case cap(r.buffer) == small && room < small/4:
		r.buffer = append(make([]byte, 0, full), r.buffer...)
	case cap(r.buffer) > small && room <= ChunkSize:
		forget := bytes.LastIndexByte(r.buffer[:r.given-Reach], '\n') + 1
		r.buffer = append(r.buffer[:0], r.buffer[forget:]...)
		r.given -= forget
		r.cleaned -= forget
	}
}

// clipLines shortens, in place, each line that is longer than MaxLine.
func clipLines(text []byte) []byte {
	s := squeezer{text: text}
	for start := 0; len(text)-start > MaxLine+1; {
		if last := bytes.LastIndexByte(text[start:start+MaxLine+1], '\n'); last >= 0 {
			start += last + 1
			continue
		}
		end := find(text, start, '\n')
		from, to := start+MaxLine/2-len(clipMark), end-MaxLine/2
		if space := bytes.LastIndexByte(text[from-clipSlack:from], ' '); space >= 0 {
			from += space - clipSlack
		}
		to += bytes.IndexByte(text[to:to+clipSlack], ' ') + 1
		s.drop(from+copy(text[from:], clipMark), to)
		start = end + 1
	}
	return s.rest()
}

// Lines returns the lines of a short text as rules would see them in a log.
func Lines(text string) []string {
	cleaned := clean(clipLines([]byte(strings.TrimSuffix(text, "\n") + "\n")))
	gap := measureStampGap(cleaned)
	var lines []string
	for line := range strings.Lines(string(cleaned)) {
		lines = append(lines, split(line, gap).Message())
	}
	return lines
}
