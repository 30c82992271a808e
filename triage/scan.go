package triage

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/internal/text/match"
	"github.com/citriage/citriage/triage/internal/format"
)

// scan is one analysis. It shows each line to the readers and rules whose
// literals are on it, and is the format.Log to which the readers report.
type scan struct {
	*Analyzer
	// ctx is asked before each pattern, as a user's patterns may take long over one chunk.
	ctx     context.Context
	options Options
	scanner *match.Scanner
	readers []format.Reader
	// at is the line being read, and before and after are its neighbours.
	at            logtext.Cursor
	before, after side
	// woken lists, by the automaton's index, who is to see that line.
	woken     []int32
	followers []follower

	regions regions
	collector
	timeline
	// tracer is nil unless an explanation was asked for.
	tracer *tracer
}

type follower struct {
	format.Follower
	// index is the reader's own.
	index int32
}

func newScan(ctx context.Context, a *Analyzer, options Options, trace *Trace) *scan {
	s := &scan{Analyzer: a, ctx: ctx, options: options, scanner: a.automaton.NewScanner()}
	s.readers = format.Readers(s)
	for i, reader := range s.readers {
		if f, is := reader.(format.Follower); is {
			s.followers = append(s.followers, follower{f, int32(i)})
		}
	}
	s.seen = map[string]*candidate{}
	s.open = &part{first: 1}
	if trace != nil {
		s.tracer = &tracer{trace: trace}
	}
	return s
}

// chunk visits the lines on which the automaton finds a literal, or all while a reader follows.
func (s *scan) chunk(chunk *logtext.Chunk) {
	text, occurrences := chunk.Text, s.scanner.Scan(chunk.Text)
	for start, number := 0, chunk.FirstLine; start < len(text); number++ {
		s.woken = append(s.woken[:0], s.always...)
		for _, f := range s.followers {
			if f.Following() {
				s.woken = append(s.woken, f.index)
			}
		}
		if len(s.woken) == 0 {
			if len(occurrences) == 0 {
				return
			}
			skipped := text[start:occurrences[0].Offset]
			number += bytes.Count(skipped, []byte("\n"))
			start += bytes.LastIndexByte(skipped, '\n') + 1
		}
		end := start + bytes.IndexByte(text[start:], '\n') + 1
		for ; len(occurrences) > 0 && int(occurrences[0].Offset) < end; occurrences = occurrences[1:] {
			s.wake(s.automaton.Owners(occurrences[0]))
		}
		slices.Sort(s.woken)
		s.at = chunk.At(number, start, end)
		s.visit(slices.Compact(s.woken))
		start = end
	}
}

func (s *scan) wake(owners []int32) {
	if s.woken = append(s.woken, owners...); len(s.woken) > 4*(len(s.triggers)+len(s.readers)) {
		slices.Sort(s.woken)
		s.woken = slices.Compact(s.woken)
	}
}

// visit shows the present line to those that it woke, in order.
func (s *scan) visit(woken []int32) {
	s.closeSites(s.at.Number)
	s.regions.expire(s.at.Number)
	for ; len(woken) > 0 && int(woken[0]) < len(s.readers); woken = woken[1:] {
		s.readers[woken[0]].Read(&s.at)
	}
	strong := len(woken) > 0 && int(woken[0]) == len(s.readers)
	if strong {
		woken = woken[1:]
	}
	if strong || len(woken) > 0 {
		s.checkLine(woken, strong)
	}
}

// finishReaders takes the sites that followers are still reading.
func (s *scan) finishReaders() {
	for _, f := range s.followers {
		f.Finish()
	}
}

// finish ends the log, whose last line is in chunk.
func (s *scan) finish(chunk *logtext.Chunk, lines int) {
	if lines == 0 {
		return
	}
	end := len(chunk.Text)
	s.at = chunk.At(lines, bytes.LastIndexByte(chunk.Text[:end-1], '\n')+1, end)
	s.finishReaders()
	s.closePart(lines)
}

// run reads the log, and shows each chunk to the scan by way of read.
func (s *scan) run(log io.Reader, chunkSize int, read func(*scan, *logtext.Chunk)) (*Report, error) {
	if s.options.MaxBytes < 0 {
		return nil, errors.New("triage: Options.MaxBytes is negative; use 0 for the default limit")
	}
	reader, err := logtext.NewReader(log, cmp.Or(s.options.MaxBytes, defaultMaxBytes), chunkSize)
	if notALog := new(logtext.NotALogError); errors.As(err, &notALog) {
		return nil, fmt.Errorf("%w: %s", ErrNotALog, notALog.Reason)
	} else if err != nil {
		return nil, err
	}
	var last logtext.Chunk
	for {
		if err := s.ctx.Err(); err != nil {
			return nil, err
		}
		chunk, err := reader.Next()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a read that failed.
			break
		} else if err != nil {
			return nil, err
		}
		last = chunk
		read(s, &last)
		s.leaveChunk(&last)
	}
	s.finish(&last, reader.Lines())
	report := s.report(s.conclude())
	report.Lines, report.Truncated = reader.Lines(), reader.Truncated()
	return report, nil
}
