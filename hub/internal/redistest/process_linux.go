package redistest

import (
	"os/exec"
	"syscall"
)

// DieWithTest makes a process end with the test binary, even when a timeout skips the clean-up.
func DieWithTest(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
