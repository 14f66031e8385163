package rig

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tmuxsim/tmuxsim/faketmux"
	"github.com/tmuxsim/tmuxsim/internal/rig/sandbox"
	"github.com/tmuxsim/tmuxsim/internal/rig/script"
	"github.com/tmuxsim/tmuxsim/internal/rig/world"
	"github.com/tmuxsim/tmuxsim/internal/text/suggest"
)

// A Backend says what stands in for tmux and the engines.
type Backend string

// The backends. docs/architecture.md compares them.
const (
	Memory Backend = "memory"
	Fake   Backend = "fake"
	Real   Backend = "real"
	Live   Backend = "live"
)

// HasRealTmux reports whether the backend runs an installed tmux.
func (b Backend) HasRealTmux() bool { return b == Real || b == Live }

// DefaultTimeout bounds each operation and assertion, unless Options say otherwise.
const DefaultTimeout = 30 * time.Second

// Options say how to make a sandbox. The zero value works.
type Options struct {
	// Backend is Fake by default.
	Backend Backend
	// Seed decides every random choice on Memory, and which calls a fault with chance= hits on any backend.
	Seed uint64
	// Tmux is the real tmux. The default is the one in PATH.
	Tmux string
	// TmuxVersion is the release that the fake tmux imitates.
	TmuxVersion string
	// Timeout bounds each operation and assertion.
	Timeout time.Duration
	// Executable is a tmuxsim binary to make the shims of. The default is this program.
	Executable string
	// Update rewrites a scenario's embedded files when a cmp finds them out of date.
	Update bool
	// Record keeps what the panes print, for a report.
	Record bool
	// PassThrough names engines that run as they are installed, with no fake or refusal in their place.
	PassThrough []string

	// Commands make further scenario commands, anew for each run. Each name is also a condition that holds.
	Commands map[string]func() script.Command
	// Engines supplies the real engines of each new sandbox on Live.
	Engines func(*sandbox.Dir) (world.Engines, error)
	// Root makes the sandbox a lasting one, in that folder.
	Root string
	// Exclusive says that every later descendant of this process belongs to the sandbox.
	Exclusive bool
	// Files are put in the working directory on Memory.
	Files map[string]string
}

// Resolve returns the options with their defaults filled in, or why they make no sense.
// It also finds a real tmux, and the error is exec.ErrNotFound if PATH has none.
func (o Options) Resolve() (Options, error) {
	err := o.resolve()
	return o, err
}

func (o *Options) resolve() error {
	o.Backend = Backend(strings.ToLower(cmp.Or(string(o.Backend), string(Fake))))
	backends := []string{string(Memory), string(Fake), string(Real), string(Live)}
	switch {
	case !slices.Contains(backends, string(o.Backend)):
		return fmt.Errorf("unknown backend %q%s", o.Backend, suggest.Hint(string(o.Backend), backends))
	case o.Backend == Live && o.Engines == nil:
		return errors.New("the live backend is only for `tmuxsim run` and `tmuxsim exec`")
	case o.Timeout < 0:
		return fmt.Errorf("the timeout %v is negative", o.Timeout)
	case slices.Contains(o.PassThrough, "tmux"):
		return errors.New("tmux cannot be passed through; the real backend runs the installed one, on a private socket")
	case o.Backend.HasRealTmux():
		return o.findTmux()
	case o.Tmux != "":
		return errors.New("the path of a tmux is for the real backend")
	}
	versions := faketmux.Versions()
	o.TmuxVersion = strings.ToLower(cmp.Or(o.TmuxVersion, faketmux.DefaultVersion))
	if strings.TrimPrefix(o.TmuxVersion, "@") == "latest" {
		o.TmuxVersion = versions[len(versions)-1]
	}
	if !slices.Contains(versions, o.TmuxVersion) {
		return fmt.Errorf("the fake tmux has no version %q (known: %s)", o.TmuxVersion, strings.Join(versions, ", "))
	}
	return nil
}

func (o *Options) findTmux() error {
	if o.TmuxVersion != "" {
		return errors.New("a tmux version is for the fake tmux; choose a real one by its path")
	}
	path, err := sandbox.Installed(cmp.Or(o.Tmux, "tmux"))
	if err != nil {
		return fmt.Errorf("the %s backend needs a real tmux: %w", o.Backend, err)
	}
	o.Tmux = path
	return nil
}
