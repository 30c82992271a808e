package logtext

import (
	"bytes"
	"context"
	"io"
)

// Cursor stands on a line and can step to its neighbours, as far as Reach from
// the line where it was made. Copies move independently.
type Cursor struct {
	Line
	// text is what is within reach; the line, with its line feed, is text[start:end].
	text       []byte
	start, end int
	stampGap   int
}

// At returns a cursor on the line with that number, which is Text[start:end].
func (c *Chunk) At(number, start, end int) Cursor {
	start, end = start+c.offset, end+c.offset
	from := max(0, start-Reach)
	if from > 0 && c.around[from-1] != '\n' {
		from = find(c.around, from, '\n') + 1
	}
	text := c.around[from:min(len(c.around), end+Reach)]
	cursor := Cursor{text: text, stampGap: c.stampGap}
	cursor.moveTo(number, start-from, end-from)
	return cursor
}

func (c *Cursor) moveTo(number, start, end int) {
	c.start, c.end = start, end
	c.Line = split(string(c.text[start:end]), c.stampGap)
	c.Number = number
}

// Next moves to the following line, if there is one within reach.
func (c *Cursor) Next() bool {
	end := find(c.text, c.end, '\n')
	if end >= 0 {
		c.moveTo(c.Number+1, c.end, end+1)
	}
	return end >= 0
}

// Prev moves to the line before, if there is one within reach.
func (c *Cursor) Prev() bool {
	if c.start == 0 {
		return false
	}
	c.moveTo(c.Number-1, bytes.LastIndexByte(c.text[:c.start-1], '\n')+1, c.start)
	return true
}

// Passage is some lines of a log. It costs little until it is read.
type Passage struct {
	text     []byte
	last     int
	stampGap int
}

// Before copies the lines from number first up to the cursor's own, or the last limit bytes of them.
func (c *Cursor) Before(first, limit int) Passage {
	start := max(0, c.end-limit)
	if start > 0 && c.text[start-1] != '\n' {
		start = min(c.start, find(c.text, start, '\n')+1)
	}
	const fewLines = 200
	if wanted := c.Number - first; wanted < fewLines {
		at := c.start
		for ; wanted > 0 && at > start; wanted-- {
			at = bytes.LastIndexByte(c.text[:at-1], '\n') + 1
		}
		start = at
	} else {
		for extra := bytes.Count(c.text[start:c.start], []byte("\n")) - wanted; extra > 0; extra-- {
			start = find(c.text, start, '\n') + 1
		}
	}
	return Passage{bytes.Clone(c.text[start:c.end]), c.Number, c.stampGap}
}

// Lines returns the passage's lines.
func (p Passage) Lines() []Line {
	lines := make([]Line, 0, bytes.Count(p.text, []byte("\n")))
	for text := range bytes.Lines(p.text) {
		line := split(string(text), p.stampGap)
		line.Number = p.last - cap(lines) + len(lines) + 1
		lines = append(lines, line)
	}
	return lines
}

// Around returns the cursor's line with up to so many lines on each side, within limit bytes on each.
// Only a Clone of it outlives the chunk.
func (c *Cursor) Around(before, after, limit int) Passage {
	start, end, last := c.start, c.end, c.Number
	for ; before > 0 && start > 0; before-- {
		previous := bytes.LastIndexByte(c.text[:start-1], '\n') + 1
		if c.start-previous > limit {
			break
		}
		start = previous
	}
	for ; after > 0; after-- {
		next := find(c.text, end, '\n') + 1
		if next == 0 || next-c.end > limit {
			break
		}
		end, last = next, last+1
	}
	return Passage{c.text[start:end], last, c.stampGap}
}

// Clone returns a passage with its own copy of the text.
func (p Passage) Clone() Passage { return Passage{bytes.Clone(p.text), p.last, p.stampGap} }

// Size returns the passage's length in bytes.
func (p Passage) Size() int { return len(p.text) }

// Visitor is shown a line's number, and a way to get at the line while the call lasts.
type Visitor func(number int, at func() Cursor)

// Walk shows each line of a log to visit, up to limit bytes.
func Walk(ctx context.Context, log io.Reader, limit int64, visit Visitor) error {
	reader, err := NewReader(log, limit, ChunkSize)
	for err == nil {
		var chunk Chunk
		chunk, err = reader.Next()
		number, start, end := chunk.FirstLine, 0, 0
		at := func() Cursor { return chunk.At(number, start, end) }
		for line := range bytes.Lines(chunk.Text) {
			if start, end = end, end+len(line); ctx.Err() != nil {
				return ctx.Err()
			}
			visit(number, at)
			number++
		}
	}
	if err == io.EOF { //nolint:errorlint // A wrapped EOF is a read that failed.
		return nil
	}
	return err
}
