package sandbox

import (
	"os"
	"os/exec"
	"os/signal"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

// Supervise runs a command, passes signals on to it, and returns its status as a shell would.
func Supervise(cmd *exec.Cmd, signals ...os.Signal) (int, error) {
	caught := make(chan os.Signal, 8)
	signal.Notify(caught, signals...)
	defer close(caught)
	defer signal.Stop(caught)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	go func() {
		for sig := range caught {
			_ = cmd.Process.Signal(sig) // it may have ended
		}
	}()
	_ = cmd.Wait() // the status says all that matters
	return proc.ExitStatus(cmd.ProcessState), nil
}
