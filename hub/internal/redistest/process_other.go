//go:build !linux

package redistest

import "os/exec"

// DieWithTest does nothing: only Linux can tie a process to its parent.
func DieWithTest(*exec.Cmd) {}
