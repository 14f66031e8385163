package harness

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"

	"github.com/tmuxsim/tmuxsim/internal/rig/disk"
	"github.com/tmuxsim/tmuxsim/internal/rig/extend"
	"github.com/tmuxsim/tmuxsim/internal/rig/memory"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
)

// An Event is one line of the journal, which records what really happened.
// docs/reference.md lists the kinds, with the fields that each sets.
type Event = journal.Event

// A Sandbox is a private tmux with its engines, faults and journal, for code
// that has no testing.TB: a TestMain, an Example or a tool. Tests use [New].
type Sandbox struct {
	world *world.World
	dir   string
}

// Open makes a Sandbox, which ends with Close or with this process.
func Open(o Options) (*Sandbox, error) { return open(o, "") }

func open(o Options, work string) (*Sandbox, error) {
	o, err := o.Resolve()
	if err != nil {
		return nil, err
	}
	w := &world.World{Timeout: cmp.Or(o.Timeout, DefaultTimeout)}
	if o.Backend == Memory {
		b, err := memory.New(o.Seed, o.TmuxVersion, work, o.Extend.Record)
		for name, text := range o.Extend.Files {
			err = errors.Join(err, b.WriteFile(b.WorkDir()+"/"+name, []byte(text)))
		}
		w.Backend = b
		return &Sandbox{world: w}, err
	}
	setup := disk.Options{Root: o.Extend.Root, Executable: o.Executable, Exclusive: o.Extend.Exclusive}
	setup.Config = sandbox.Config{
		Backend:     string(o.Backend),
		Tmux:        o.Tmux,
		TmuxVersion: o.TmuxVersion,
		Record:      o.Extend.Record,
	}
	if o.Backend == extend.Live {
		setup.Engines = o.Extend.Engines
	}
	b, err := disk.New(setup)
	if err != nil {
		return nil, err
	}
	w.Backend = b
	w.Live = b.Live
	return &Sandbox{w, b.Root}, nil
}

// Attach returns the Sandbox in a folder, which another process may have made.
// Under `tmuxsim exec`, that is the folder in $TMUXSIM_SANDBOX.
func Attach(dir string) (*Sandbox, error) {
	d, err := sandbox.Open(dir)
	if err != nil {
		return nil, err
	}
	b, err := disk.Attach(d)
	return &Sandbox{&world.World{Backend: b, Timeout: DefaultTimeout}, d.Root}, err
}

// Do carries out one line of a scenario, given as its words, and returns what it printed.
func (s *Sandbox) Do(ctx context.Context, words ...string) (stdout string, err error) {
	step := world.Step{Words: words}
	if len(words) > 1 && words[0] == "!" {
		step = world.Step{Words: words[1:], Negated: true}
	} else if len(words) == 0 {
		return "", extend.Usage("no command")
	}
	out, err := s.world.Do(ctx, step)
	return out.Stdout, err
}

// Dir returns the sandbox's folder. On Memory it has none.
func (s *Sandbox) Dir() string { return s.dir }

// Command returns a command with the sandbox's environment, found on the sandbox's PATH.
func (s *Sandbox) Command(name string, args ...string) *exec.Cmd {
	cmd := &exec.Cmd{Args: append([]string{name}, args...), Env: s.world.Env()}
	here, _ := os.Getwd()
	var err error
	cmd.Path, err = host.LookPath(name, host.Getenv(cmd.Env, "PATH"), here)
	if s.dir == "" {
		cmd.Err = errors.New("the memory backend cannot run programs")
	} else if err != nil {
		cmd.Err = &exec.Error{Name: name, Err: err}
	}
	return cmd
}

// Journal lets the engines drain their input, and returns every event so far.
func (s *Sandbox) Journal() ([]Event, error) { return s.world.Settle() }

// Finish reports what a run must not end with: a fault that never fired, or a
// call that the fake tmux does not support.
func (s *Sandbox) Finish() error { return s.world.Finish() }

// Close ends all that the sandbox started, and removes it, whichever process made it.
func (s *Sandbox) Close() error {
	s.world.Abandon()
	return s.world.Close()
}
