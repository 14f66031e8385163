package live

import (
	"errors"
	"os/exec"

	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
)

// ShareCommand is the hidden tmuxsim command that calls EnterShared.
const ShareCommand = "live-network"

// Share makes a command start in a private network, which its engines then share with it. So an MCP server
// or a hook reaches the command on loopback, and nothing reaches out. It does nothing where there is no Isolation.
func Share(d *sandbox.Dir, cmd *exec.Cmd) {
	if Isolation() != nil {
		return
	}
	self := d.Path("bin", "tmuxsim")
	keeps := "keep"
	if cmd.SysProcAttr == nil {
		keeps = "drop"
	}
	cmd.Args = append([]string{self, ShareCommand, keeps, cmd.Path}, cmd.Args...)
	cmd.Path = self
	cmd.SysProcAttr = withPrivateNetwork(cmd.SysProcAttr)
}

// EnterShared readies the private network that this process was started in, and becomes the command. The arguments
// are whether the command keeps this process's capabilities to set up more, its path, and its own.
func EnterShared(args []string) error {
	if len(args) < 3 {
		return errors.New("this is for `tmuxsim exec` to call")
	}
	if err := errors.Join(enterNetwork(), markShared()); err != nil {
		return err
	}
	return become(args[1], args[2:], args[0] == "keep")
}
