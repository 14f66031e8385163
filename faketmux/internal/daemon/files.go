package daemon

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"

	"github.com/tmuxsim/tmuxsim/faketmux/internal/server"
	"github.com/tmuxsim/tmuxsim/faketmux/internal/wire"
)

func (d *daemon) Hostname() string { return d.hostname }

// ReadFile reads no device but the null one, since that could hold the server up for ever.
func (*daemon) ReadFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && info.Mode()&os.ModeDevice != 0 {
		return nil, nil
	} else if err == nil && info.Size() > wire.MaxSize {
		return nil, syscall.EFBIG
	}
	return os.ReadFile(path)
}

func (*daemon) WriteFile(path string, data []byte, appending bool) error {
	return wire.WriteFile(path, data, appending)
}

func (*daemon) IsDir(path string) bool {
	return path != "" && unix.Access(path+"/.", unix.X_OK) == nil
}

func (*daemon) IsExecutable(path string) bool { return unix.Access(path, unix.X_OK) == nil }

// Glob is the shell's: a wildcard does not match a leading dot.
func (*daemon) Glob(pattern string) ([]string, error) {
	matches, _ := filepath.Glob(strings.ReplaceAll(pattern, "[!", "[^")) // a bad pattern matches nothing
	return slices.DeleteFunc(matches, func(path string) bool {
		return strings.HasPrefix(filepath.Base(path), ".") && !strings.HasPrefix(filepath.Base(pattern), ".")
	}), nil
}

// User reads /etc/passwd, since os/user would bring in cgo. An owner who is not
// there, as on macOS, is described by the environment.
func (d *daemon) User(name string) server.User {
	if user, ok := d.users[name]; ok {
		return user
	}
	var user server.User
	if name == "" {
		user = server.User{Name: os.Getenv("USER"), Home: os.Getenv("HOME"), ID: os.Getuid()}
	}
	accounts, _ := os.ReadFile("/etc/passwd")
	for line := range strings.Lines(string(accounts)) {
		if f := strings.Split(strings.TrimSpace(line), ":"); len(f) == 7 {
			if id, _ := strconv.Atoi(f[2]); f[0] == name || name == "" && id == user.ID {
				user = server.User{Name: f[0], Home: f[5], Shell: f[6], ID: id}
				break
			}
		}
	}
	d.users[name] = user
	return user
}
