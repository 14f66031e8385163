package sandbox

import (
	"errors"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// Stranger reports whether a confined call would reach a server that the sandbox did not start, and on which socket.
// It asks the kernel who listens there, so no path or link can mislead it, and the server is sent nothing.
func (d *Dir) Stranger(args []string) (socket string, found bool) {
	global, err := cmdline.Parse(args)
	if err != nil || global.Version || global.Help {
		return "", false
	}
	socket = global.SocketPath(os.Getenv, "/tmp", os.Getuid())
	pid, listening := listenerOf(socket)
	if !listening {
		return "", false
	}
	if pid == 0 { // it is in another pid namespace, so only its place can speak for it
		return socket, !d.holdsSocket(socket)
	}
	if d.startedServer(pid) {
		return "", false
	}
	// From a user namespace, no mark of a process outside can be read.
	if proc.Executable(pid) == "" && (d.holdsSocket(socket) || d.standsBetween(pid)) {
		return "", false
	}
	// A server of ours that was ending has lost its mark by now, and has closed its socket too.
	still, listening := listenerOf(socket)
	return socket, listening && (still == pid || !d.startedServer(still))
}

func (d *Dir) holdsSocket(socket string) bool {
	return strings.HasPrefix(realPath(socket), realPath(d.Sockets)+"/")
}

// standsBetween reports whether this process descends from a server that is younger than the sandbox's owner.
func (d *Dir) standsBetween(server int) bool {
	owners := ReadJSON[owner](d.Path(ownerFile))
	info, err := proc.OS{}.Process(os.Getpid())
	for err == nil && info.Pid != server {
		info, err = proc.OS{}.Process(info.Parent)
	}
	return err == nil && len(owners) > 0 && owners[0].Start != "" && info.StartedAfter(owners[0].ID)
}

// listenerOf returns the process that listens on a socket, or 0 if one does that cannot be named.
func listenerOf(socket string) (pid int, listening bool) {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	if err != nil {
		return 0, true
	}
	defer unix.Close(fd)
	if strings.HasPrefix(socket, "@") { // to tmux that is a file, and no abstract address
		socket = "./" + socket
	}
	err = unix.EINTR
	for errors.Is(err, unix.EINTR) {
		err = unix.Connect(fd, &unix.SockaddrUnix{Name: socket})
	}
	if err != nil {
		return 0, false
	}
	return peerPid(fd), true
}

// startedServer reports whether a server is the sandbox's. Nearly all have its mark, which is quick to see.
func (d *Dir) startedServer(pid int) bool {
	if slices.Contains(proc.Environ(pid), Var+"="+d.Root) {
		return true
	}
	started, _ := d.Started() // a server that cannot be shown to be ours is a stranger
	return slices.ContainsFunc(started, func(p proc.Info) bool { return p.Pid == pid })
}
