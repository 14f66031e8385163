package process

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/seam/tty"
)

// roleVariable tells a new copy of this program what it was started for.
const roleVariable = "TMUXSIM_ENGINE_ROLE"

type role struct {
	Child *driver.Child // if it is to be one
	Depth int           // how many wrappers are above it
}

func takeRole() (r role) {
	_ = json.Unmarshal([]byte(os.Getenv(roleVariable)), &r) // with none, this is the first process
	_ = os.Unsetenv(roleVariable)
	return r
}

// again prepares another copy of this program.
func again(argv []string, r role) (*exec.Cmd, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	marker, err := json.Marshal(r)
	return &exec.Cmd{Path: self, Args: argv, Env: append(os.Environ(), roleVariable+"="+string(marker))}, err
}

// Fork returns once the child is ignoring what it should, which it says by closing its output.
func (s *system) Fork(c driver.Child) (int, error) {
	cmd, err := again([]string{s.program, "child"}, role{Child: &c})
	if err != nil {
		return 0, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: c.Detached}
	ready, err := cmd.StdoutPipe()
	if err != nil {
		return 0, err
	}
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	_, err = io.Copy(io.Discard, ready)
	go func() { _ = cmd.Wait() }() // only to reap it
	return cmd.Process.Pid, err
}

// idle is the whole life of a child.
func idle(c driver.Child) {
	caught := make(chan os.Signal, 4)
	signal.Notify(caught, ending...)
	_ = os.Stdout.Close()
	for sig := range caught {
		if sig := sig.(syscall.Signal); !slices.Contains(c.IgnoreSignals, sig) {
			syscall.Exit(die(tty.Exit{Signal: sig}))
		}
	}
}

// wrap runs the engine as a child, passes signals on to it, and ends as it does.
func wrap(argv []string, depth int) (int, error) {
	cmd, err := again(argv, role{Depth: depth})
	if err != nil {
		return 0, err
	}
	cmd.Stdin = os.Stdin
	cmd.Stdout = os.Stdout
	cmd.Stderr = os.Stderr
	caught := make(chan os.Signal, 4)
	signal.Notify(caught, ending...)
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	go func() {
		for sig := range caught {
			_ = cmd.Process.Signal(sig) // it may have ended already
		}
	}()
	if err := cmd.Wait(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		return 0, err
	}
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signaled() {
		return die(tty.Exit{Signal: status.Signal()}), nil
	}
	return cmd.ProcessState.ExitCode(), nil
}
