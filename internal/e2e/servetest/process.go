package servetest

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// timeout only ends a test that hangs; no test should come near it.
const timeout = 2 * time.Minute

// Process is a server. It is killed when its test ends, and its log is shown if that failed.
type Process struct {
	t   testing.TB
	env map[string]string
	cmd *exec.Cmd
	// exited is closed once exitErr is set.
	exited          chan struct{}
	exitErr         error
	log             logBuffer
	addr, adminAddr string
}

type logBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *logBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

// Start runs a server with only these variables, and returns once it listens.
// By default it has free loopback ports, a new SQLite file, and no GitHub.
func Start(t testing.TB, env map[string]string) *Process {
	t.Helper()
	p := &Process{t: t, exited: make(chan struct{}), env: map[string]string{
		"CITRIAGE_LISTEN":         "127.0.0.1:0",
		"CITRIAGE_ADMIN_LISTEN":   "127.0.0.1:0",
		"CITRIAGE_GITHUB_API_URL": "http://127.0.0.1:0/",
		"CITRIAGE_DATABASE":       filepath.Join(t.TempDir(), "citriage.db"),
		"GORACE":                  "halt_on_error=1",
	}}
	maps.Copy(p.env, env)
	p.cmd = exec.Command(Binary(t), "serve")
	p.cmd.Dir, p.cmd.Stderr = t.TempDir(), &p.log
	for name, value := range p.env {
		p.cmd.Env = append(p.cmd.Env, name+"="+value)
	}
	endWithParent(p.cmd)
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		p.exitErr = p.cmd.Wait()
		close(p.exited)
	}()
	t.Cleanup(p.cleanUp)
	addresses := regexp.MustCompile(`admin_listen"?[=:]"([^"]+)".*\blisten"?[=:]"([^"]+)"`)
	p.Await("the server to listen", func() bool { return addresses.MatchString(p.Log()) })
	found := addresses.FindStringSubmatch(p.Log())
	p.adminAddr, p.addr = found[1], found[2]
	return p
}

func (p *Process) cleanUp() {
	p.Kill()
	if log := p.Log(); p.t.Failed() {
		p.t.Logf("the end of the server's log:\n%s", log[max(len(log)-6000, 0):])
	}
}

// Again starts another server with the same settings and database.
func (p *Process) Again() *Process {
	p.t.Helper()
	return Start(p.t, p.env)
}

// Pid is the process's id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// URL is that of a path on the public address.
func (p *Process) URL(path string) string { return "http://" + p.addr + path }

// WebhookURL is where deliveries go.
func (p *Process) WebhookURL() string { return p.URL("/webhook") }

// AdminURL is that of a path on the admin address.
func (p *Process) AdminURL(path string) string { return "http://" + p.adminAddr + path }

// Log is what the server has written to stderr so far.
func (p *Process) Log() string {
	p.log.mu.Lock()
	defer p.log.mu.Unlock()
	return p.log.text.String()
}

// Kill ends the server with SIGKILL, and fails the test if it had crashed before.
func (p *Process) Kill() {
	_ = p.cmd.Process.Kill()
	<-p.exited
	if exit, ok := errors.AsType[*exec.ExitError](p.exitErr); ok && exit.ExitCode() > 1 {
		p.t.Errorf("the server crashed: %v", exit)
	}
}

// Stop sends SIGTERM, and fails the test unless the server then ends well.
func (p *Process) Stop() {
	p.t.Helper()
	if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		p.t.Skipf("cannot send SIGTERM: %v", err)
	}
	select {
	case <-p.exited:
	case <-time.After(timeout):
		p.t.Fatal("the server does not stop")
	}
	if p.exitErr != nil {
		p.t.Fatalf("the server stopped with: %v", p.exitErr)
	}
}

// Await waits until done, and fails the test if the server ends first.
func (p *Process) Await(what string, done func() bool) {
	p.t.Helper()
	for deadline := time.Now().Add(timeout); !done(); {
		select {
		case <-p.exited:
			p.t.Fatalf("while waiting for %s, the server ended: %v", what, p.exitErr)
		case <-time.After(10 * time.Millisecond):
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("waited in vain for %s", what)
		}
	}
}

// WaitIdle waits until no work is pending. Work that waits for a retry or a log's end is pending.
func (p *Process) WaitIdle() {
	p.t.Helper()
	began := time.Now()
	p.Await("an empty queue", func() bool {
		// A scrape costs the server a few milliseconds, so a long wait asks less often.
		time.Sleep(min(time.Since(began)/4, 250*time.Millisecond))
		return strings.Contains(p.metrics(), "\ncitriage_queue_pending 0\n")
	})
}

// Metric sums the series that start with prefix, such as `citriage_work_total{kind="pr"`.
func (p *Process) Metric(prefix string) (sum float64) {
	p.t.Helper()
	for line := range strings.Lines(p.metrics()) {
		if strings.HasPrefix(line, prefix) {
			value, err := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndex(line, " "):]), 64)
			if err != nil {
				p.t.Fatal(err)
			}
			sum += value
		}
	}
	return sum
}

func (p *Process) metrics() string {
	p.t.Helper()
	resp, err := http.Get(fmt.Sprintf("http://admin:%s@%s/metrics", p.env["CITRIAGE_ADMIN_PASSWORD"], p.adminAddr))
	if err != nil {
		p.t.Fatal(err)
	}
	defer resp.Body.Close()
	text, err := io.ReadAll(resp.Body)
	if err != nil || resp.StatusCode != http.StatusOK {
		p.t.Fatalf("read /metrics: %s, %v", resp.Status, err)
	}
	return string(text)
}
