package harness

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/harness/internal/disk"
	"github.com/tmuxsim/tmuxsim/harness/internal/memory"
	"github.com/tmuxsim/tmuxsim/harness/internal/world"
	"github.com/tmuxsim/tmuxsim/internal/extend"
	"github.com/tmuxsim/tmuxsim/internal/host"
	"github.com/tmuxsim/tmuxsim/internal/journal"
	"github.com/tmuxsim/tmuxsim/internal/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/suggest"
)

// A Backend says what stands in for tmux and the engines.
type Backend string

// The backends.
const (
	// Memory runs the fake tmux and fake engines in this process, on a seeded virtual clock.
	Memory Backend = "memory"
	// Fake runs them as real processes, on real terminals.
	Fake Backend = "fake"
	// Real runs the fake engines in an installed tmux, on a private socket.
	Real Backend = "real"
	// Live runs the installed engines in an installed tmux. Only the tmuxsim command offers it.
	Live Backend = "live"
)

// DefaultTimeout bounds each operation and assertion, unless Options say otherwise.
const DefaultTimeout = 30 * time.Second

// Options say where a test or scenario runs. The zero value works.
type Options struct {
	// Backend is Fake by default.
	Backend Backend
	// Seed decides every random choice on Memory.
	Seed uint64
	// Tmux is the real tmux, for Real. The default is the one in PATH.
	Tmux string
	// TmuxVersion is the release that the fake tmux imitates. The default is 3.6a.
	TmuxVersion string
	// Timeout bounds each operation and assertion. The default is DefaultTimeout.
	Timeout time.Duration
	// Parallel says that the test is parallel, so its own environment is left
	// alone. It must then start programs with Command.
	Parallel bool
	// Executable is a tmuxsim binary to make the shims of. The default is this program.
	Executable string
	// Update rewrites a scenario's embedded files when a cmp finds them out of date.
	Update bool
	// Extend is set by the tmuxsim command. Leave it zero.
	Extend extend.Hooks
}

// An Event is one line of the journal, which records what really happened.
type Event = journal.Event

// A Sandbox is a private tmux with its engines, faults and journal. Tests use [New] instead.
type Sandbox struct {
	world *world.World
	dir   string
}

// Open makes a Sandbox, which ends with Close or with this process.
func Open(o Options) (*Sandbox, error) { return open(o, "") }

func open(o Options, work string) (*Sandbox, error) {
	if err := o.Check(); err != nil {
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
	setup.Config = sandbox.Config{Backend: string(o.Backend), Tmux: o.Tmux, TmuxVersion: o.TmuxVersion, Record: o.Extend.Record}
	if o.Backend == Live {
		setup.Engines = o.Extend.Engines
	}
	b, err := disk.New(setup)
	if err != nil {
		return nil, err
	}
	w.Backend, w.Live = b, b.Live
	return &Sandbox{w, b.Root}, nil
}

// Check fills in the defaults, and reports options that make no sense. For
// Real it also finds tmux, and the error is exec.ErrNotFound if there is none.
func (o *Options) Check() error {
	o.Backend = Backend(strings.ToLower(cmp.Or(string(o.Backend), string(Fake))))
	backends, versions := []string{string(Memory), string(Fake), string(Real), string(Live)}, faketmux.Versions()
	realTmux := o.Backend == Real || o.Backend == Live
	switch {
	case !slices.Contains(backends, string(o.Backend)):
		return fmt.Errorf("unknown backend %q%s", o.Backend, suggest.Hint(string(o.Backend), backends))
	case o.Backend == Live && o.Extend.Engines == nil:
		return errors.New("the live backend is only for `tmuxsim run`")
	case realTmux && o.TmuxVersion != "":
		return errors.New("a tmux version is for the fake tmux; choose a real one by its path")
	case realTmux:
		return o.findTmux()
	case o.Tmux != "":
		return errors.New("the path of a tmux is for the real backend")
	}
	o.TmuxVersion = strings.ToLower(cmp.Or(o.TmuxVersion, faketmux.DefaultVersion))
	if strings.TrimPrefix(o.TmuxVersion, "@") == "latest" {
		o.TmuxVersion = versions[len(versions)-1]
	}
	if !slices.Contains(versions, o.TmuxVersion) {
		return fmt.Errorf("the fake tmux has no version %q (known: %s)", o.TmuxVersion, strings.Join(versions, ", "))
	}
	return nil
}

// findTmux passes over the shims of any sandbox that this process is in.
func (o *Options) findTmux() (err error) {
	path := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(dir string) bool {
		_, err := sandbox.Open(filepath.Dir(dir))
		return err == nil
	})
	here, _ := os.Getwd()
	name := cmp.Or(o.Tmux, "tmux")
	if o.Tmux, err = host.LookPath(name, strings.Join(path, ":"), here); err != nil {
		return fmt.Errorf("the %s backend needs a real tmux: %s: %w", o.Backend, name, exec.ErrNotFound)
	}
	return nil
}

// Current returns the Sandbox that this process was started in.
func Current() (*Sandbox, error) {
	d, err := sandbox.Current()
	if err != nil {
		return nil, err
	}
	return Attach(d.Root)
}

// Attach returns the Sandbox in a folder, which another process may have made.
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
	if cmd.Path, err = host.LookPath(name, host.Getenv(cmd.Env, "PATH"), here); s.dir == "" {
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

// Close ends all that the sandbox started, and removes it.
func (s *Sandbox) Close() error {
	s.world.Abandon()
	return s.world.Close()
}
