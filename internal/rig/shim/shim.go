// Package shim turns any program that links it into a sandbox's tmux, engines
// and helpers, by the path that it was executed from. It does so from init, so
// that a Go test needs no TestMain.
package shim

import (
	"errors"
	"fmt"
	"os"
	"path"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
)

// OwnFailure is the exit status when tmuxsim itself is at fault.
const OwnFailure = 125

// Steered is the sandbox whose `tmuxsim` this process is, if it is not the real command.
var Steered *sandbox.Dir

func init() {
	d, name, err := sandbox.OfExecutable()
	if name == "" || name == "bin/tmuxsim" && err == nil {
		if d != nil && !d.Full {
			Steered = d
		}
		return
	}
	status := 0
	if err == nil {
		status, err = dispatch(d, name)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "tmuxsim: %s: %v\n", path.Base(name), err)
		status = OwnFailure
	}
	syscall.Exit(status) // os.Exit takes a second under the race detector
}

func dispatch(d *sandbox.Dir, name string) (int, error) {
	switch {
	case name == "libexec/"+sandbox.Janitor:
		return 0, d.Remove()
	case name == "libexec/"+sandbox.Isolator:
		return 0, d.EnterIsolation(os.Args[1:])
	case path.Base(name) == "tmux" && hosted.IsServer():
		return runFake(d, os.Args)
	case name == "libexec/tmux":
		return runBareTmux(d)
	case name == "bin/tmux":
		return runTmux(d)
	case name == "bin/ps":
		return runPS(d)
	case path.Dir(name) == "bin":
		return runProgram(d, path.Base(name))
	}
	return 0, errors.New("no such shim")
}
