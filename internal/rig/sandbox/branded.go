package sandbox

import (
	"os"
	"os/exec"
)

// StartBranded starts a command all of whose descendants count as the sandbox's, whatever they shed.
// It is for one of several sandboxes in a process, where Guard cannot brand them all.
func (d *Dir) StartBranded(cmd *exec.Cmd) error {
	gate, opener, err := os.Pipe()
	if err != nil {
		return err
	}
	defer opener.Close()
	defer gate.Close()
	// A shell holds the command back until it has its brand.
	cmd.Args = append([]string{"sh", "-c", `read _ <&3; exec "$0" "$@" 3<&-`, cmd.Path}, cmd.Args[1:]...)
	cmd.Path = "/bin/sh"
	cmd.ExtraFiles = []*os.File{gate}
	if err := cmd.Start(); err != nil {
		return err
	}
	// Without the brand its processes are still found by descent and by their environment.
	_ = AppendJSON(d.Path(ownerFile), owner{Brand: brand(cmd.Process.Pid)})
	return nil
}
