package servetest

import (
	"os/exec"
	"syscall"
)

// endWithParent keeps a test that times out from leaving its servers behind.
func endWithParent(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
