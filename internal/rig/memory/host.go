package memory

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux/hosted"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/sim"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// simHost is the runtime's host on the simulated machine.
type simHost struct {
	*Backend
	env []string
	dir string
}

// Host returns the host of a caller with that environment and directory.
func (b *Backend) Host(env []string, dir string) host.Host { return simHost{b, env, dir} }

func (h simHost) Caller() (host.Caller, error) {
	return host.Caller{
		Pid: 2, UID: uid, Dir: h.dir, LocalDir: h.dir, Env: h.env,
		Executable: sim.Root + "/bin/tmuxsim", StateDir: home + "/.local/state/tmuxsim",
	}, nil
}

func (h simHost) Sleep(ctx context.Context, d time.Duration) error {
	h.Backend.Sleep(d)
	return ctx.Err()
}

func (h simHost) Random() string {
	var bytes [16]byte
	binary.BigEndian.PutUint64(bytes[:], h.Uint64())
	binary.BigEndian.PutUint64(bytes[8:], h.Uint64())
	return hex.EncodeToString(bytes[:])
}

// Mutex never blocks here: only one task runs at a time, and none holds it across a wait.
func (simHost) Mutex() sync.Locker { return new(sync.Mutex) }

// A lock is handed to its waiters in turn.
type lock struct{ waiting []*func() }

func (h simHost) Lock(_ context.Context, path string, timeout time.Duration) (func(), error) {
	l, held := h.locks[path]
	if !held {
		l = new(lock)
		h.locks[path] = l
	}
	unlock := func() {
		if len(l.waiting) == 0 {
			delete(h.locks, path)
			return
		}
		grant := *l.waiting[0]
		l.waiting = l.waiting[1:]
		grant()
	}
	if !held {
		return unlock, nil
	}
	err := host.ErrTimeout
	h.Park(func(wake func()) {
		var grant func()
		cancel := h.After(timeout, func() {
			l.waiting = slices.DeleteFunc(l.waiting, func(f *func()) bool { return f == &grant })
			wake()
		})
		grant = func() {
			err = nil
			cancel()
			wake()
		}
		l.waiting = append(l.waiting, &grant)
	})
	return unlock, err
}

func (simHost) Took(host.Branch)            {}
func (simHost) IsStream(string) bool        { return false }
func (simHost) IgnoreHangup()               {}
func (simHost) RealPath(path string) string { return path }

func (simHost) OpenFiles(int) []string { return nil }

func (h simHost) ReadPart(path string, offset int64, limit int) ([]byte, int64, error) {
	data, err := h.ReadFile(path)
	rest := data[min(offset, int64(len(data))):]
	return rest[:min(limit, len(rest))], int64(len(data)), err
}

func (h simHost) ListDir(path string) []string {
	names, _ := h.ReadDir(path)
	return names
}

func (h simHost) CheckDir(path string) error {
	if !h.IsDir(path) {
		return errors.New("no such file or directory")
	}
	return nil
}

func (h simHost) MakePrivateDir(path string) error {
	h.MakeDir(path)
	return nil
}

func (h simHost) Tmux(ctx context.Context, request host.Call) (host.Reply, error) {
	if err := ctx.Err(); err != nil {
		return host.Reply{}, err
	}
	c := h.newCall(hosted.Call{Args: request.Args, Env: request.Env, Dir: "/", Stdin: request.Stdin}, request.Timeout)
	called := h.Now()
	event := journal.Event{Kind: journal.Tmux, Argv: request.Args}
	f, _ := h.TakeFault(func() fault.Subject { return h.subjectOf(c.request) })
	var reply fault.Reply
	if f == nil {
		reply = c.Run()
	} else {
		event.Fault, reply = f.Spec, f.Apply(c)
	}
	if status := reply.Status; !c.timedOut {
		event.Exit = &status
	}
	event.Began = cmp.Or(c.began, called)
	_ = h.Note(event)
	return c.result(reply)
}

// subjectOf parses a call once, however often a wait repeats it.
func (h simHost) subjectOf(request hosted.Call) fault.Subject {
	last := &h.lastCall
	if request.Stdin != nil || !slices.Equal(request.Args, last.args) {
		last.args = request.Args
		last.subject = fault.Tmux(request.Args, func() []byte { return request.Stdin }, locator{h.Backend, request})
	}
	return last.subject
}

// A launch is what the real host keeps in a script and a note.
type launch struct {
	host.Launch
	progress host.Progress
}

func (h simHost) PrepareLaunch(l host.Launch) ([]string, error) {
	if l.OnExit != "" {
		h.lack("an on-exit line")
	}
	h.launches[l.Path] = &launch{Launch: l}
	return []string{launcher, l.Path}, nil
}

func (h simHost) Progress(path string) (host.Progress, error) {
	if l := h.launches[path]; l != nil {
		return l.progress, nil
	}
	return host.Progress{}, nil
}

func (h simHost) DiscardLaunch(path string) error {
	delete(h.launches, path)
	return nil
}

func (h simHost) LookPath(name, _, dir string) (string, error) {
	if h.program(name) != nil {
		return name, nil
	}
	if dir == sim.WorkDir {
		dir = h.Work
	}
	file, err := host.LookPath(name, os.Getenv("PATH"), dir)
	if err == nil {
		h.lack("the program " + name)
	}
	return file, err
}
