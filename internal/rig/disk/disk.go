// Package disk is the backend of real processes: a sandbox folder whose tmux is
// the fake or a real one, and whose engines are fakes or the real ones.
package disk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tmuxsim/tmuxsim/fakeengines"
	"github.com/tmuxsim/tmuxsim/internal/rig/fault"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/shim"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/seam/proc"
	"github.com/tmuxsim/tmuxsim/internal/seam/tape"
)

const tmuxLimit = time.Minute

// Backend is one sandbox folder.
type Backend struct {
	*sandbox.Dir
	proc.OS
	// Live supplies the engines, if they are not the fakes.
	Live world.Engines

	env   []string
	close func() error
	// sampler is nil unless real tmux is recorded.
	sampler *sampler

	mutex  sync.Mutex
	reader journal.Reader
	events []journal.Event
}

// Options say how to make a sandbox.
type Options struct {
	sandbox.Config
	Root       string // of a lasting sandbox
	Executable string
	// Exclusive says that every later descendant of this process belongs to the sandbox.
	Exclusive bool
	Engines   func(*sandbox.Dir) (world.Engines, error)
}

// New makes a sandbox. Unless it is a lasting one, it ends with Close or with this process.
func New(o Options) (*Backend, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	var programs []string
	o.Full = o.Executable != ""
	if o.Engines == nil {
		programs = append(fakeengines.Names(), fakeengines.Shell)
	}
	isPassed := func(name string) bool { return slices.Contains(o.PassThrough, name) }
	o.Shadowed = slices.DeleteFunc(sandbox.Shadows(fakeengines.Names()), isPassed)
	programs = append(slices.DeleteFunc(programs, isPassed), o.Shadowed...)
	d, err := sandbox.Create(o.Root, cmp.Or(o.Executable, self), o.Config, programs)
	if err != nil {
		return nil, err
	}
	b, err := Attach(d)
	release := func() {}
	if err == nil && !d.Lasting {
		release, err = d.Guard(o.Exclusive)
	}
	if err != nil {
		return nil, errors.Join(err, d.Remove())
	}
	stopSampling := func() {}
	if b.sampler != nil && !d.Lasting {
		stopSampling = b.sampler.start()
	}
	b.close = sync.OnceValue(func() error {
		defer release()
		stopSampling()
		return d.Remove()
	})
	if o.Engines != nil {
		b.Live, err = o.Engines(d)
		if err != nil {
			return nil, errors.Join(err, b.Close())
		}
	}
	return b, nil
}

// Attach returns the Backend of a sandbox that exists.
func Attach(d *sandbox.Dir) (*Backend, error) {
	env, err := d.Environ()
	b := &Backend{Dir: d, env: env, close: d.Remove, reader: d.JournalReader()}
	if d.Record && d.Tmux != "" {
		b.sampler = &sampler{backend: b, panes: map[string]*sampled{}}
	}
	return b, err
}

// Close ends all that the sandbox started, and removes it.
func (b *Backend) Close() error { return b.close() }

// Env is the sandbox's own environment.
func (b *Backend) Env() []string { return slices.Clone(b.env) }

// WorkDir is where callers start: where this process is.
func (*Backend) WorkDir() string { return "" }

// Host returns the host of a caller with that environment and directory.
func (*Backend) Host(env []string, dir string) host.Host { return host.OS(env, dir) }

// Now is the real time.
func (*Backend) Now() time.Time { return time.Now() }

// Sleep takes real time.
func (*Backend) Sleep(d time.Duration) { time.Sleep(d) }

// Go starts a goroutine. The function that it returns waits for it.
func (*Backend) Go(f func()) (wait func()) {
	group := new(sync.WaitGroup)
	group.Go(f)
	return group.Wait
}

// Events returns the journal so far.
func (b *Backend) Events() ([]journal.Event, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	fresh, err := b.reader.Next()
	b.events = append(b.events, fresh...)
	return b.events, errors.Join(err, b.CheckJournal())
}

// Terminals returns what the panes showed, if that was recorded.
func (b *Backend) Terminals() []tape.Terminal {
	if !b.Record {
		return nil
	}
	if b.sampler != nil {
		b.sampler.round(true)
	}
	return tape.ReadAll(b.Shelf())
}

// LastScreen returns what a launch showed as it ended.
func (b *Backend) LastScreen(launch string) string {
	text, _ := os.ReadFile(b.LaunchFile(launch, "screen")) // one that was killed left none
	return string(text)
}

// Active reports whether a process is at work.
func (*Backend) Active(pid int) bool { return proc.Active(pid) }

// SocketsInUse finds the sandbox's servers by what their panes were told, so a caller's own TMUX_TMPDIR hides none.
func (b *Backend) SocketsInUse() []string {
	ours, _ := b.Started() // the journal names most servers too
	var sockets []string
	for _, p := range ours {
		if socket, _, _ := strings.Cut(host.Getenv(proc.Environ(p.Pid), "TMUX"), ","); p.Pid == p.Session {
			sockets = append(sockets, socket)
		}
	}
	return sockets
}

// Do runs a race's command.
func (b *Backend) Do(race *fault.Fault) { (&shim.Call{Dir: b.Dir, Env: b.env}).Do(race) }

// Tmux makes a call past any fault. It goes through the shim, which keeps it inside the sandbox.
func (b *Backend) Tmux(args, env []string, dir string) (host.Reply, error) {
	ctx, cancel := context.WithTimeout(context.Background(), tmuxLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, b.BareTmux(), args...)
	var stdout, stderr strings.Builder
	cmd.Dir = dir
	cmd.Env = env
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	cmd.WaitDelay = host.PipeGrace
	if err := cmd.Run(); cmd.ProcessState == nil || ctx.Err() != nil {
		return host.Reply{}, fmt.Errorf("tmux: %w", cmp.Or(ctx.Err(), err))
	}
	return host.Reply{Stdout: stdout.String(), Stderr: stderr.String(), Status: cmd.ProcessState.ExitCode()}, nil
}

// RemoveSocket deletes a socket from under its server.
func (*Backend) RemoveSocket(path string) error { return os.Remove(path) }

// Argvs returns the command line of every process that the sandbox started.
func (b *Backend) Argvs() (argvs [][]string, err error) {
	ours, err := b.Started()
	for _, p := range ours {
		argvs = append(argvs, proc.Argv(p.Pid))
	}
	return argvs, err
}
