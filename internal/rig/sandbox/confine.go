package sandbox

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tmuxsim/tmuxsim/internal/tmux/lang"
)

// protected lists where the user's own tmux servers are.
func protected() []string {
	paths := []string{lang.SocketDir("/tmp", os.Getuid())}
	if temp := os.Getenv("TMUX_TMPDIR"); temp != "" {
		paths = append(paths, lang.SocketDir(temp, os.Getuid()))
	}
	if socket, _, _ := strings.Cut(os.Getenv("TMUX"), ","); socket != "" {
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

// Confine returns a tmux call's arguments, changed, along with this process's
// environment, so that a call for one of the user's own servers goes to the sandbox's.
func (d *Dir) Confine(args []string) []string {
	if socket, _, _ := strings.Cut(os.Getenv("TMUX"), ","); socket != "" && d.protects(socket) {
		_ = os.Unsetenv("TMUX")
		_ = os.Unsetenv("TMUX_PANE")
	}
	if temp := os.Getenv("TMUX_TMPDIR"); temp != d.Sockets {
		// tmux falls back on /tmp if the folder is missing.
		if _, err := os.Stat(temp); err != nil || d.protects(lang.SocketDir(temp, os.Getuid())) {
			_ = os.Setenv("TMUX_TMPDIR", d.Sockets)
		}
	}
	global, err := lang.ParseGlobal(args)
	socket := global.SocketPath(os.Getenv, os.Getuid())
	if err != nil || !d.protects(socket) {
		return args
	}
	own := lang.SocketDir(d.Sockets, os.Getuid())
	_ = os.Mkdir(own, 0o700)
	// The last -S wins.
	flags := args[:len(args)-len(global.Command)]
	if len(flags) > 0 && flags[len(flags)-1] == "--" {
		flags = flags[:len(flags)-1]
	}
	return slices.Concat(flags, []string{"-S", filepath.Join(own, filepath.Base(socket)), "--"}, global.Command)
}
