//go:build !linux

package servetest

import "os/exec"

func endWithParent(*exec.Cmd) {}
