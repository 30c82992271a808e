package pgtest

import (
	"os"
	"os/exec"
	"syscall"
)

const stopSignal = syscall.SIGQUIT

// confine has the process end with the test's, and run as nobody where the
// test runs as root, which PostgreSQL refuses.
func confine(cmd *exec.Cmd, dir string) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: stopSignal}
	if os.Geteuid() != 0 {
		return nil
	}
	const nobody = 65534
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	return os.Chown(dir, nobody, nobody)
}
