// Package early makes a sandbox's tmux call before the rest of the program has started.
//
// A sandbox's tmux is a link to a large program, and starting all its packages costs more than a whole call to real
// tmux. So this package's init offers the call to the server that it is for. The server counts it against the faults,
// carries it out and journals it, and the process exits. If none of the sandbox's servers listens there, or the
// server declines because a fault is due, nothing has happened yet. The program then starts in full, and the shim
// makes the call with the same client.
//
// Go starts next the first package, by import path, whose imports have started. Nearly every costly package waits for
// unicode, which sorts last. This one therefore runs before them as long as neither it nor its imports need unicode,
// which rules out strings, bytes and fmt. If Go ever chose another order, calls would only be slower.
package early

import (
	"os"
	"path"
	"syscall"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/client"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// SocketsLink is the link, within a sandbox whose bin/tmux is the fake, to the folder that it has in place of /tmp.
const SocketsLink = "libexec/sockets"

// Unrecorded is how the call ended, if it was made but its server died or could not journal it.
var Unrecorded *wire.Message

func init() {
	self, _ := os.Executable()
	bin := path.Dir(self)
	if path.Base(self) != "tmux" || path.Base(bin) != "bin" || len(os.Args) == 0 || wire.IsServer() {
		return
	}
	if sockets, err := os.Readlink(path.Join(path.Dir(bin), SocketsLink)); err == nil {
		offer(os.Args[1:], sockets)
	}
}

func offer(args []string, sockets string) {
	flags, err := cmdline.Parse(args)
	if err != nil || flags.Version || flags.Help {
		return
	}
	fd, err := client.Dial(flags.SocketPath(os.Getenv, sockets, os.Getuid()), sockets)
	if err != nil {
		return
	}
	switch last := client.New(fd, flags).Call(wire.Offer, args); {
	case last.Kind == wire.Declined:
		syscall.Close(fd)
	case last.M&wire.Recorded != 0:
		syscall.Exit(last.N)
	default:
		Unrecorded = &last
	}
}
