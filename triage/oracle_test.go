package triage

import (
	"bytes"
	"context"

	"github.com/citriage/citriage/internal/text/logtext"
	"github.com/citriage/citriage/triage/internal/format"
)

// AnalyzeSlowly is the oracle: it shows every line to every reader and rule, with no automaton.
func (a *Analyzer) AnalyzeSlowly(ctx context.Context, log []byte, options Options) (*Report, error) {
	everyone := make([]int32, len(format.Readers(nil))+1+len(a.triggers))
	for i := range everyone {
		everyone[i] = int32(i)
	}
	return newScan(ctx, a, options, nil).run(bytes.NewReader(log), logtext.ChunkSize, func(s *scan, chunk *logtext.Chunk) {
		start, number := 0, chunk.FirstLine
		for line := range bytes.Lines(chunk.Text) {
			s.at = chunk.At(number, start, start+len(line))
			s.visit(everyone)
			start, number = start+len(line), number+1
		}
	})
}

// AnalyzeInChunks is Analyze with reads of the given size.
func (a *Analyzer) AnalyzeInChunks(ctx context.Context, log []byte, options Options, size int) (*Report, error) {
	return newScan(ctx, a, options, nil).run(bytes.NewReader(log), size, (*scan).chunk)
}
