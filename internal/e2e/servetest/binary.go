// Package servetest builds the citriage binary and runs `citriage serve` for tests.
package servetest

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

var (
	buildDir string
	built    = sync.OnceValues(build)
)

// Binary returns the path of the program, built once for all of a package's tests.
// CITRIAGE_TEST_BINARY names one to use instead, such as a build with the race detector.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := built()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// Cleanup deletes what Binary built. Call it from TestMain, after the tests.
func Cleanup() {
	if buildDir != "" {
		_ = os.RemoveAll(buildDir)
	}
}

func build() (path string, err error) {
	if path := os.Getenv("CITRIAGE_TEST_BINARY"); path != "" {
		return path, nil
	}
	goMod, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("find the module: %w", err)
	}
	root := filepath.Dir(string(bytes.TrimSpace(goMod)))
	if err := touchSources(root); err != nil {
		return "", err
	}
	if buildDir, err = os.MkdirTemp("", "servetest"); err != nil {
		return "", err
	}
	// Windows needs the ending, and other systems do not mind it.
	path = filepath.Join(buildDir, "citriage.exe")
	cmd := exec.Command("go", "build", "-o", path, "./cmd/citriage")
	cmd.Dir = root
	if output, err := cmd.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build citriage: %w\n%s", err, output)
	}
	return path, nil
}

// touchSources lists every folder, so that `go test` knows that its cached result depends on their files.
func touchSources(root string) error {
	return filepath.WalkDir(root, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
}
