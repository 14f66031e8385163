package rig

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/internal/rig/disk"
	"github.com/tmuxsim/tmuxsim/internal/rig/memory"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/seam/host"
	"github.com/tmuxsim/tmuxsim/internal/seam/journal"
	"github.com/tmuxsim/tmuxsim/internal/text/words"
)

// A Sandbox is a private tmux with its engines, faults and journal.
type Sandbox struct {
	// World carries out commands in it.
	World *world.World
	// Folder holds it. It is nil on Memory.
	Folder *sandbox.Dir
}

// Open makes a Sandbox, which ends with Close or with this process.
func Open(o Options) (*Sandbox, error) { return open(o, "") }

// open shows the real folder work, if there is one, as the working directory on Memory.
func open(o Options, work string) (*Sandbox, error) {
	o, err := o.Resolve()
	if err != nil {
		return nil, err
	}
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	if o.Backend == Memory {
		return openInMemory(o, work)
	}
	setup := disk.Options{
		Config: sandbox.Config{
			Backend:     string(o.Backend),
			Tmux:        o.Tmux,
			TmuxVersion: o.TmuxVersion,
			Seed:        o.Seed,
			Record:      o.Record,
			PassThrough: o.PassThrough,
		},
		Root:       o.Root,
		Executable: o.Executable,
		Exclusive:  o.Exclusive,
	}
	if o.Backend == Live {
		setup.Engines = o.Engines
	}
	b, err := disk.New(setup)
	if err != nil {
		return nil, err
	}
	w := worldOf(b, o.Timeout)
	w.Live = b.Live
	return &Sandbox{World: w, Folder: b.Dir}, nil
}

func openInMemory(o Options, work string) (*Sandbox, error) {
	b, err := memory.New(o.Seed, o.TmuxVersion, work, o.Record)
	if err != nil {
		return nil, err
	}
	for name, text := range o.Files {
		if err := b.WriteFile(b.WorkDir()+"/"+name, []byte(text)); err != nil {
			return nil, err
		}
	}
	return &Sandbox{World: worldOf(b, o.Timeout)}, nil
}

// A backend plays every part of a World.
type backend interface {
	world.Clock
	world.Machine
	world.Person
	world.Stage
	world.Armoury
	world.Record
}

func worldOf(b backend, timeout time.Duration) *world.World {
	return &world.World{Clock: b, Machine: b, Person: b, Stage: b, Armoury: b, Record: b, Timeout: timeout}
}

// Attach returns the Sandbox in a folder, which another process may have made.
func Attach(dir string) (*Sandbox, error) {
	d, err := sandbox.Open(dir)
	if err != nil {
		return nil, err
	}
	b, err := disk.Attach(d)
	if err != nil {
		return nil, err
	}
	return &Sandbox{World: worldOf(b, DefaultTimeout), Folder: d}, nil
}

// Do carries out one line of a scenario, given as its words, and returns what it printed.
func (s *Sandbox) Do(ctx context.Context, words ...string) (stdout string, err error) {
	if len(words) == 0 {
		return "", world.Usage("no command")
	}
	step := world.Step{Words: words}
	if len(words) > 1 && words[0] == "!" {
		step = world.Step{Words: words[1:], Negated: true}
	}
	s.World.Remark(StepRemark(words))
	out, err := s.World.Do(ctx, step)
	err = s.World.Hide(err, words...)
	if err != nil && !world.IsSkip(err) {
		s.World.Remark(journal.Event{Kind: world.Unmet, Argv: words, Text: err.Error()})
	}
	return out.Stdout, err
}

// StepRemark is how a replay tells of a command that no scenario gave.
func StepRemark(command []string) journal.Event {
	return journal.Event{Kind: journal.Step, Argv: []string{words.Line(command...)}}
}

// Explain is Do for a caller with no report of its own: a failure comes with its evidence.
func (s *Sandbox) Explain(ctx context.Context, words ...string) (stdout string, err error) {
	stdout, err = s.Do(ctx, words...)
	if err != nil && !world.IsSkip(err) && !errors.As(err, new(world.Usage)) {
		err = s.WithEvidence(err)
	}
	return stdout, err
}

// WithEvidence adds the last screens, events and calls to a failure.
func (s *Sandbox) WithEvidence(failure error) error {
	return fmt.Errorf("%w\n\n%s", failure, strings.TrimSpace(s.World.Evidence()))
}

// Dir returns the path of the sandbox's folder, or "" on Memory.
func (s *Sandbox) Dir() string {
	if s.Folder == nil {
		return ""
	}
	return s.Folder.Root
}

// Command returns a command with the sandbox's environment, found on the sandbox's PATH.
func (s *Sandbox) Command(name string, args ...string) *exec.Cmd {
	cmd := &exec.Cmd{Args: append([]string{name}, args...), Env: s.World.Env()}
	if s.Folder == nil {
		cmd.Err = errors.New("the memory backend cannot run programs")
		return cmd
	}
	here, _ := os.Getwd() // without one, a relative name is not found
	path, err := host.LookPath(name, host.Getenv(cmd.Env, "PATH"), here)
	if err != nil {
		cmd.Err = &exec.Error{Name: name, Err: err}
	}
	cmd.Path = path
	return cmd
}

// Journal lets the engines drain their input, and returns every event so far.
func (s *Sandbox) Journal() ([]journal.Event, error) { return s.World.Settle() }

// Finish gives the run's verdict.
func (s *Sandbox) Finish() error { return s.World.Finish() }

// Close ends all that the sandbox started, and removes it, whichever process made it.
func (s *Sandbox) Close() error {
	s.World.Abandon()
	return s.World.Close()
}
