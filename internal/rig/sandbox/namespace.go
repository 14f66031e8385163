package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Mounts are what a command's private mount namespace changes.
type Mounts struct {
	// Hide are sockets, and folders of sockets, that the command must not reach.
	Hide []string `json:"hide,omitempty"`
	// Strict covers every installed tmux and engine with its shim.
	Strict bool `json:"strict,omitempty"`
}

// UsersServers returns the user's own socket folders in which a server listens now, and such a socket outside them.
func (d *Dir) UsersServers() []string {
	var live []string
	for _, path := range d.Protected {
		covered := slices.Contains(live, path) || slices.Contains(live, filepath.Dir(path))
		if !covered && hasServer(path) {
			live = append(live, path)
		}
	}
	return live
}

func hasServer(path string) bool {
	entries, err := os.ReadDir(path)
	if err != nil {
		_, listening := listenerOf(path)
		return listening
	}
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return entry.Type() == fs.ModeSocket && hasServer(filepath.Join(path, entry.Name()))
	})
}
