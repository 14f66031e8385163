package process

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/tmuxsim/tmuxsim/fakeengines/driver"
	"github.com/tmuxsim/tmuxsim/internal/text/outfile"
)

// system is the operating system, less the dot files in the account's real home.
// A test that passes its own HOME must not run or change a real engine's settings.
type system struct {
	program string
	private string   // the prefix of those files
	held    *os.File // the one that the engine keeps open
}

func newSystem(program string) *system {
	s := &system{program: program}
	if home := filepath.Clean(os.Getenv("HOME")); isAccountHome(home) {
		s.private = home + "/."
	}
	return s
}

// isAccountHome reads the password file itself, because os/user would link C.
func isAccountHome(dir string) bool {
	accounts, _ := os.ReadFile("/etc/passwd")
	for line := range strings.Lines(string(accounts)) {
		fields := strings.Split(line, ":")
		if len(fields) > 5 && fields[2] == strconv.Itoa(os.Getuid()) && fields[5] == dir {
			return true
		}
	}
	parent := filepath.Dir(dir)
	return parent == "/Users" || parent == "/home"
}

func (s *system) check(path string) error {
	if s.private != "" && strings.HasPrefix(filepath.Clean(path), s.private) {
		return &fs.PathError{Op: "open", Path: path, Err: fs.ErrPermission}
	}
	return nil
}

func (s *system) ReadFile(path string) ([]byte, error) {
	if err := s.check(path); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}

func (s *system) Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil && s.check(path) == nil
}

func (s *system) ReadDir(path string) (names []string, err error) {
	if err := s.check(path); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

// WriteFile replaces the file in one step, since other engines may be reading it. The file keeps its permissions.
func (s *system) WriteFile(path string, data []byte) error {
	if err := s.makeRoom(path); err != nil {
		return err
	}
	info, err := os.Lstat(path)
	switch {
	case err != nil:
		return outfile.Replace(path, data, 0o666)
	case info.Mode().IsRegular():
		return outfile.Replace(path, data, info.Mode().Perm())
	}
	return os.WriteFile(path, data, 0o666) // through a link, or to a device
}

func (s *system) AppendFile(path string, data []byte) error {
	f, err := s.openToAppend(path)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	return errors.Join(err, f.Close())
}

// change carries out a write to the engine's record.
func (s *system) change(w driver.Write) error {
	switch w.Mode {
	case driver.Replace:
		return s.WriteFile(w.Path, w.Data)
	case driver.Remove:
		if err := s.check(w.Path); err != nil {
			return err
		}
		return os.Remove(w.Path)
	case driver.Revise:
		return s.revise(w.Path, w.Revised)
	case driver.Hold:
		return s.hold(w.Path, w.Data)
	}
	return s.AppendFile(w.Path, w.Data)
}

// revise locks the file's folder, because each revision is a new file.
func (s *system) revise(path string, revised func(old []byte) []byte) error {
	if err := s.makeRoom(path); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer folder.Close() // which unlocks it
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX); err != nil {
		return err
	}
	old, err := s.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if data := revised(old); !bytes.Equal(data, old) {
		return s.WriteFile(path, data)
	}
	return nil
}

func (s *system) hold(path string, data []byte) error {
	if s.held == nil || s.held.Name() != path {
		f, err := s.openToAppend(path)
		if err != nil {
			return err
		}
		_ = s.held.Close() // there may be none
		s.held = f
	}
	_, err := s.held.Write(data)
	return err
}

func (s *system) openToAppend(path string) (*os.File, error) {
	if err := s.makeRoom(path); err != nil {
		return nil, err
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o644)
}

func (s *system) makeRoom(path string) error {
	if err := s.check(path); err != nil {
		return err
	}
	return os.MkdirAll(filepath.Dir(path), 0o755)
}
