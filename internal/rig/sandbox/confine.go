package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/cmdline"
)

// protected lists where the user's own tmux servers are.
func protected() []string {
	paths := []string{cmdline.SocketDir("/tmp", os.Getuid())}
	if temp := os.Getenv("TMUX_TMPDIR"); temp != "" {
		paths = append(paths, cmdline.SocketDir(temp, os.Getuid()))
	}
	if socket := cmdline.CurrentSocket(os.Getenv); socket != "" {
		paths = append(paths, socket)
	}
	for i, path := range paths {
		paths[i] = realPath(path)
	}
	return paths
}

// realPath resolves the folders of a path that need not exist.
func realPath(path string) string {
	path, _ = filepath.Abs(path)
	if resolved, err := filepath.EvalSymlinks(path); err == nil || path == "/" {
		return resolved
	}
	return filepath.Join(realPath(filepath.Dir(path)), filepath.Base(path))
}

func (d *Dir) protects(socket string) bool {
	if strings.HasPrefix(socket, d.Sockets+"/") && !strings.Contains(socket, "..") {
		return false
	}
	socket = realPath(socket)
	return slices.Contains(d.Protected, socket) || slices.Contains(d.Protected, filepath.Dir(socket))
}

// InUsersPane reports whether an environment's TMUX names one of the user's own servers.
func (d *Dir) InUsersPane(getenv func(string) string) bool {
	socket := cmdline.CurrentSocket(getenv)
	return socket != "" && d.protects(socket)
}

// Confine returns a tmux call's arguments, changed, along with this process's
// environment, so that a call for one of the user's own servers goes to the sandbox's.
func (d *Dir) Confine(args []string) []string {
	if d.InUsersPane(os.Getenv) {
		_ = os.Unsetenv("TMUX")
		_ = os.Unsetenv("TMUX_PANE")
	}
	if temp := os.Getenv("TMUX_TMPDIR"); temp != d.Sockets {
		// tmux falls back on /tmp if the folder is missing.
		if _, err := os.Stat(temp); err != nil || d.protects(cmdline.SocketDir(temp, os.Getuid())) {
			_ = os.Setenv("TMUX_TMPDIR", d.Sockets)
		}
	}
	global, err := cmdline.Parse(args)
	socket := global.SocketPath(os.Getenv, "/tmp", os.Getuid())
	if err != nil || !d.protects(socket) {
		return args
	}
	own := cmdline.SocketDir(d.Sockets, os.Getuid())
	_ = os.Mkdir(own, 0o700)
	// The last -S wins.
	flags := args[:len(args)-len(global.Command)]
	if len(flags) > 0 && flags[len(flags)-1] == "--" {
		flags = flags[:len(flags)-1]
	}
	return slices.Concat(flags, []string{"-S", filepath.Join(own, filepath.Base(socket)), "--"}, global.Command)
}
