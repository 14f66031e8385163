package proc

import (
	"os"
	"syscall"
)

// ExitStatus returns how a child ended, as a shell would give it: 128+N after signal N.
func ExitStatus(state *os.ProcessState) int {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}
