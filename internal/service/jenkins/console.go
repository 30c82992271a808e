package jenkins

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/citriage/citriage/internal/ci"
)

const (
	// tailBytes is ample for the last line, "Finished: FAILURE", and blank ones after it.
	tailBytes = 256
	// settleTime is how long after its build a log may still grow.
	settleTime = 2 * time.Minute
)

func errUnfinished() *ci.Fault {
	return &ci.Fault{Reason: "Jenkins is still writing the log", Transient: true, Err: ci.ErrUnfinished}
}

// console streams a build's log, and fails at its end unless it was whole. Jenkins
// posts a status before the log ends, and asking first would have it load the log twice.
type console struct {
	ctx      context.Context
	run      *run
	body     io.ReadCloser
	logHints logHints

	size int64
	tail tail
	err  error
}

func (r *run) console(ctx context.Context) (*console, error) {
	if !r.finished() {
		return nil, errUnfinished()
	}
	resp, err := r.server.get(ctx, r.ref.path()+"consoleText")
	if err != nil {
		return nil, err
	}
	if isWebPage(resp) {
		resp.Body.Close()
		return nil, errSignIn()
	}
	return &console{ctx: ctx, run: r, body: resp.Body}, nil
}

func (c *console) Read(p []byte) (int, error) {
	if c.err != nil {
		return 0, c.err
	}
	n, err := c.body.Read(p)
	c.size += int64(n)
	_, _ = c.tail.Write(p[:n])
	c.logHints.scan(p[:n])
	if errors.Is(err, io.EOF) && !c.tail.hasLastLine() {
		c.body.Close()
		err = c.confirmEnd()
	}
	c.err = err
	return n, err
}

// confirmEnd returns io.EOF if the log will never get its last line, as after a crash of Jenkins.
func (c *console) confirmEnd() error {
	resp, err := c.run.server.get(c.ctx, fmt.Sprintf("%slogText/progressiveText?start=%d", c.run.ref.path(), c.size))
	switch {
	case ci.IsPermanent(err) && time.Since(time.UnixMilli(c.run.Timestamp+c.run.Duration)) > settleTime:
		return io.EOF
	case ci.IsPermanent(err):
		return errUnfinished()
	case err != nil:
		return err
	}
	defer resp.Body.Close()
	return c.checkRest(resp)
}

// checkRest looks at what follows the text that was read. That is no sign of a cut
// by itself, as offsets also count the hidden notes that consoleText leaves out.
func (c *console) checkRest(resp *http.Response) error {
	if resp.Header.Get("X-More-Data") == "true" {
		return errUnfinished()
	}
	if _, err := io.Copy(&c.tail, resp.Body); err != nil {
		return err
	}
	if c.tail.hasLastLine() {
		return errUnfinished()
	}
	return io.EOF
}

// tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p[max(0, len(p)-tailBytes):]...)
	*t = append((*t)[:0], (*t)[max(0, len(*t)-tailBytes):]...)
	return len(p), nil
}

func (t *tail) hasLastLine() bool {
	text := bytes.TrimRight(*t, " \r\n")
	_, result, _ := bytes.Cut(text[bytes.LastIndexByte(text, '\n')+1:], []byte("Finished: "))
	return isResult(string(result))
}

func isResult(word string) bool {
	return slices.Contains([]string{"SUCCESS", "UNSTABLE", "FAILURE", "NOT_BUILT", "ABORTED"}, word)
}
