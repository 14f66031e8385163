package process

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// hookTimeout is how long a user's hook may run.
const hookTimeout = time.Minute

// system is the operating system, less the dot files in the account's real home.
// A test that passes its own HOME must not run or change a real engine's settings.
type system struct {
	program string
	private string // the prefix of those files
}

func newSystem(program string) system {
	s := system{program: program}
	if home := filepath.Clean(os.Getenv("HOME")); isAccountHome(home) {
		s.private = home + "/."
	}
	return s
}

// isAccountHome reads the password file itself, because os/user would link C.
func isAccountHome(dir string) bool {
	accounts, _ := os.ReadFile("/etc/passwd")
	for line := range strings.Lines(string(accounts)) {
		if fields := strings.Split(line, ":"); len(fields) > 5 && fields[2] == strconv.Itoa(os.Getuid()) && fields[5] == dir {
			return true
		}
	}
	parent := filepath.Dir(dir)
	return parent == "/Users" || parent == "/home"
}

func (s system) check(path string) error {
	if s.private != "" && strings.HasPrefix(filepath.Clean(path), s.private) {
		return &fs.PathError{Op: "open", Path: path, Err: fs.ErrPermission}
	}
	return nil
}

func (s system) ReadFile(path string) ([]byte, error) {
	if err := s.check(path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (s system) Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil && s.check(path) == nil
}

// WriteFile replaces the file in one step, since other engines may be reading it.
func (s system) WriteFile(path string, data []byte) error {
	temporary := path + ".tmp" + strconv.Itoa(os.Getpid())
	if err := s.write(temporary, os.O_TRUNC, data); err != nil {
		return err
	}
	if err := os.Rename(temporary, path); err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}

func (s system) AppendFile(path string, data []byte) error { return s.write(path, os.O_APPEND, data) }

func (s system) write(path string, mode int, data []byte) error {
	if err := s.check(path); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

func (system) Run(argv, env []string, dir string, stdin []byte) (stdout []byte, status int, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), hookTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Env = env
	cmd.Dir = dir
	cmd.Stdin = bytes.NewReader(stdin)
	cmd.WaitDelay = 100 * time.Millisecond // for a hook that leaves something running
	stdout, err = cmd.Output()
	if cmd.ProcessState == nil {
		return nil, 0, err
	}
	return stdout, cmd.ProcessState.ExitCode(), nil
}
