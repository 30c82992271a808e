// Package pgtest runs throwaway PostgreSQL servers for tests, from local binaries.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

var errMissing = errors.New("PostgreSQL is not installed: no initdb on the PATH or in /usr/lib/postgresql")

// Server listens on loopback and takes only its own password.
type Server struct {
	binaries, dir string
	password      string
	port          int
	process       *exec.Cmd
	exited        chan error
}

// Start returns a server that ends with the test, or skips the test if PostgreSQL is not installed.
func Start(t testing.TB) *Server {
	t.Helper()
	server, err := New()
	Require(t, err)
	t.Cleanup(server.Close)
	return server
}

// Require skips or fails the test for an error of New.
func Require(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, errMissing) {
		t.Skip(err)
	} else if err != nil {
		t.Fatal(err)
	}
}

// New starts a server for tests to share. The caller must Close it.
func New() (*Server, error) {
	initdb, err := exec.LookPath("initdb")
	if err != nil {
		installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
		if len(installed) == 0 {
			return nil, errMissing
		}
		initdb = installed[len(installed)-1]
	}
	s := &Server{binaries: filepath.Dir(initdb), password: rand.Text()}
	if s.dir, err = os.MkdirTemp("", "pgtest"); err != nil {
		return nil, err
	}
	if err = s.create(); err == nil {
		err = s.Resume()
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func (s *Server) create() error {
	passwordFile := filepath.Join(s.dir, "password")
	// The folder is its owner's alone, so the file may be readable.
	if err := os.WriteFile(passwordFile, []byte(s.password), 0o644); err != nil {
		return err
	}
	initdb, err := s.command("initdb", "-U", "test", "-A", "password", "--pwfile", passwordFile, "-E", "UTF8", "--no-locale", "--no-sync")
	if err != nil {
		return err
	}
	if output, err := initdb.CombinedOutput(); err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.port = listener.Addr().(*net.TCPAddr).Port
	return listener.Close()
}

func (s *Server) command(name string, args ...string) (*exec.Cmd, error) {
	cmd := exec.Command(filepath.Join(s.binaries, name), append([]string{"-D", filepath.Join(s.dir, "data")}, args...)...)
	cmd.Dir = s.dir
	return cmd, confine(cmd, s.dir)
}

// Resume starts a stopped server again, with the same data and port.
func (s *Server) Resume() error {
	process, err := s.command("postgres", "-h", "127.0.0.1", "-p", strconv.Itoa(s.port), "-k", "", "-N", "300")
	if err != nil {
		return err
	}
	var log strings.Builder
	process.Stderr = &log
	if err := process.Start(); err != nil {
		return err
	}
	s.process, s.exited = process, make(chan error, 1)
	go func() { s.exited <- process.Wait() }()
	for deadline := time.Now().Add(2 * time.Minute); time.Now().Before(deadline); {
		if err = s.exec("SELECT 1"); err == nil {
			return nil
		}
		select {
		case err := <-s.exited:
			s.process = nil
			return fmt.Errorf("postgres: %w\n%s", err, &log)
		case <-time.After(50 * time.Millisecond):
		}
	}
	return err
}

// Stop ends the server as a crash would, and keeps its data.
func (s *Server) Stop() {
	if s.process != nil {
		_ = s.process.Process.Signal(stopSignal)
		<-s.exited
		s.process = nil
	}
}

// Close ends the server and deletes its data.
func (s *Server) Close() {
	s.Stop()
	_ = os.RemoveAll(s.dir)
}

// NewDatabase returns the URL of an empty database.
func (s *Server) NewDatabase(t testing.TB) string {
	t.Helper()
	name := "db_" + strings.ToLower(rand.Text())
	if err := s.exec("CREATE DATABASE " + name); err != nil {
		t.Fatal(err)
	}
	return s.url(name)
}

func (s *Server) url(database string) string {
	return fmt.Sprintf("postgres://test:%s@127.0.0.1:%d/%s?sslmode=disable", s.password, s.port, database)
}

func (s *Server) exec(statement string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, s.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}
