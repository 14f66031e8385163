package host

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
)

const (
	maxFile = 16 << 20
	// PipeGrace bounds the wait for a client's pipes, which a server may have inherited.
	PipeGrace = 500 * time.Millisecond
)

// OS returns the real host, for a caller with the given environment and
// directory. Nil and "" mean this process's own, read at each use.
func OS(env []string, dir string) Host { return osHost{env: env, dir: dir} }

type osHost struct {
	local
	proc.OS
	env []string
	dir string
}

// Getenv looks a name up in a list of KEY=VALUE, where the last entry wins.
func Getenv(env []string, name string) string {
	for i := len(env) - 1; i >= 0; i-- {
		if entry := env[i]; len(entry) > len(name) && entry[len(name)] == '=' && entry[:len(name)] == name {
			return entry[len(name)+1:]
		}
	}
	return ""
}

func (h osHost) Caller() (Caller, error) {
	c := Caller{Pid: os.Getpid(), UID: os.Getuid(), Dir: h.dir, Env: h.env}
	if c.Env == nil {
		c.Env = os.Environ()
	}
	if c.Dir == "" {
		c.Dir, _ = os.Getwd()
	}
	c.LocalDir = c.Dir
	c.Executable, _ = os.Executable()
	if state := cmp.Or(Getenv(c.Env, "XDG_STATE_HOME"), Getenv(c.Env, "LOCALAPPDATA")); filepath.IsAbs(state) {
		c.StateDir = filepath.Join(state, "tmuxsim")
	} else if home := Getenv(c.Env, "HOME"); filepath.IsAbs(home) {
		c.StateDir = filepath.Join(home, ".local", "state", "tmuxsim")
	}
	return c, nil
}

// IgnoreHangup catches the signal instead of ignoring it, which children would inherit.
func (osHost) IgnoreHangup() { signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) }

func (osHost) CheckDir(path string) error {
	// The final dot needs both a directory and the right to enter it.
	_, err := os.Stat(path + "/.")
	return errors.Unwrap(err)
}

func (osHost) RealPath(path string) string {
	resolved, _ := filepath.EvalSymlinks(path)
	return cmp.Or(resolved, path)
}

func (osHost) MakePrivateDir(path string) error {
	if err := os.Mkdir(path, 0o700); !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(path)
	if err == nil && (!info.IsDir() || info.Mode()&0o007 != 0 || !ownedByCaller(info)) {
		return fmt.Errorf("directory %s has unsafe permissions", path)
	}
	return err
}

func (osHost) LookPath(name, path, dir string) (string, error) { return LookPath(name, path, dir) }

// LookPath is exec.LookPath for a PATH and directory that are not this process's.
func LookPath(name, path, dir string) (string, error) {
	folders := filepath.SplitList(path)
	if strings.Contains(name, "/") {
		folders = []string{""}
	}
	problem := exec.ErrNotFound
	for _, folder := range folders {
		file := filepath.Join(folder, name)
		if !filepath.IsAbs(file) {
			file = filepath.Join(dir, file)
		}
		_, err := exec.LookPath(file)
		if err == nil {
			return file, nil
		}
		if folder == "" || !errors.Is(err, fs.ErrNotExist) {
			problem = errors.Unwrap(err)
		}
	}
	return "", problem
}

func (h osHost) Tmux(ctx context.Context, c Call) (Reply, error) {
	caller, _ := h.Caller()
	program, err := LookPath(c.Program, Getenv(c.Env, "PATH"), caller.Dir)
	if err != nil {
		return Reply{}, ErrNoTmux
	}
	c.Program = program
	return run(ctx, c)
}

// run runs a program in the root directory: a tmux server keeps the directory
// that it was started in, and misbehaves once that is deleted.
func run(ctx context.Context, c Call) (Reply, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, c.Timeout, ErrTimeout)
	defer cancel()
	var stdout, stderr strings.Builder
	cmd := exec.CommandContext(ctx, c.Program, c.Args...)
	cmd.Dir = string(filepath.Separator)
	cmd.Env = c.Env
	cmd.WaitDelay = PipeGrace
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if c.Stdin != nil {
		cmd.Stdin = bytes.NewReader(c.Stdin)
	}
	if err := cmd.Start(); err != nil {
		return Reply{}, cmp.Or(context.Cause(ctx), fmt.Errorf("%w: %w", ErrNoTmux, err))
	}
	_ = cmd.Wait() // the status says all that matters
	reply := Reply{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
	if !cmd.ProcessState.Exited() {
		return reply, context.Cause(ctx)
	}
	return reply, nil
}

func (h osHost) PrepareLaunch(l Launch) ([]string, error) {
	if err := os.MkdirAll(filepath.Dir(l.Path), 0o700); err != nil {
		return nil, err
	}
	if err := os.WriteFile(l.Path+scriptSuffix, launchScript(l), 0o600); err != nil {
		return nil, errors.Join(err, h.DiscardLaunch(l.Path))
	}
	return launchWords(l.Path), nil
}

func (h osHost) Progress(path string) (Progress, error) {
	return readProgress(func() ([]byte, error) {
		note, err := os.ReadFile(path + noteSuffix)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return note, err
	}, proc.Argv)
}

func (osHost) DiscardLaunch(path string) error {
	return errors.Join(os.RemoveAll(path+scriptSuffix), os.RemoveAll(path+noteSuffix))
}
