//go:build !linux

package pgtest

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

var stopSignal = func() os.Signal {
	if runtime.GOOS == "windows" {
		return os.Kill
	}
	return syscall.SIGQUIT
}()

func confine(*exec.Cmd, string) error { return nil }
